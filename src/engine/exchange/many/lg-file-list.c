#include "exchange/many/lg-file-list.h"

#include <glib/gi18n-lib.h>

#include "job/lg-job-paths.h"
#include "job/lg-job.h"
#include "job/sources/lg-periods.h"
#include "model/lg-model-private.h"
#include "read/lg-format.h"

#define MAX_NAMED 5

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(char *const *) a, *(char *const *) b);
}

static gboolean
has_known_ending (const char *name)
{
  const char *dot = strrchr (name, '.');
  g_autofree char *ending = dot != NULL ? g_ascii_strdown (dot + 1, -1) : NULL;

  return ending != NULL && g_strv_contains (lg_format_get_all_endings (), ending);
}

static gboolean
add_folder (GPtrArray *files, GPtrArray *passed_over, const char *folder, const char *project,
            GError **error)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, error);
  const char *name;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] == '.')
        continue;
      if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && has_known_ending (name)
          && !lg_path_is_never_an_extract (path, "", project))
        g_ptr_array_add (files, g_steal_pointer (&path));
      else
        g_ptr_array_add (passed_over, g_filename_display_name (name));
    }
  return entries != NULL;
}

static void
drop_repeats (GPtrArray *files)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < files->len;)
    if (g_hash_table_add (seen, g_canonicalize_filename (files->pdata[i], NULL)))
      i++;
    else
      g_ptr_array_remove_index (files, i);
}

GPtrArray *
lg_list_extracts (const char *const *paths, const char *project, char **note, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) passed_over = g_ptr_array_new_with_free_func (g_free);

  *note = NULL;
  for (const char *const *path = paths; *path != NULL; path++)
    if (!g_file_test (*path, G_FILE_TEST_IS_DIR))
      g_ptr_array_add (files, g_strdup (*path));
    else if (!add_folder (files, passed_over, *path, project, error))
      return NULL;
  if (files->len == 0)
    {
      g_autofree char *name = g_filename_display_name (paths[0]);

      lg_job_refuse (error, _ ("“%s” holds no data files. Folders inside it are not searched."),
                     name);
      return NULL;
    }
  g_ptr_array_sort (files, compare_names);
  drop_repeats (files);
  g_ptr_array_sort (passed_over, compare_names);
  if (passed_over->len > 0)
    {
      g_autofree char *names = lg_names_join (passed_over, MAX_NAMED);

      *note = g_strdup_printf (_ ("Left out, because they are not extracts: %s."), names);
    }
  return g_steal_pointer (&files);
}

static int
compare_periods (gconstpointer a, gconstpointer b, gpointer periods)
{
  const guint *first = g_hash_table_lookup (periods, *(char *const *) a);
  const guint *second = g_hash_table_lookup (periods, *(char *const *) b);

  return (*first > *second) - (*first < *second);
}

void
lg_paths_sort_by_period (GPtrArray *paths)
{
  g_autoptr (GHashTable) by_path = g_hash_table_new (NULL, NULL);
  g_autofree guint *periods = g_new (guint, paths->len);

  for (guint i = 0; i < paths->len; i++)
    {
      if ((periods[i] = lg_file_name_get_period (paths->pdata[i])) == 0)
        return;
      g_hash_table_insert (by_path, paths->pdata[i], &periods[i]);
    }
  g_ptr_array_sort_with_data (paths, compare_periods, by_path);
}
