#include "job/lg-job-paths.h"

#include <glob.h>

#include "report/lg-output.h"

static char *
dup_base_folder (const char *project)
{
  g_autofree char *full = project != NULL ? g_canonicalize_filename (project, NULL) : NULL;

  return full != NULL ? g_path_get_dirname (full) : g_get_current_dir ();
}

char *
lg_input_dup_path (const LgInput *input, const char *project)
{
  g_autofree char *folder = dup_base_folder (project);

  return g_canonicalize_filename (input->file, folder);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
lg_input_list_files (const LgInput *input, const char *project)
{
  g_autofree char *path = lg_input_dup_path (input, project);
  g_autofree char *folder = dup_base_folder (project);
  g_autofree char *escaped = g_regex_escape_string (folder, -1);
  g_autofree char *pattern = g_canonicalize_filename (input->file, escaped);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);
  glob_t matches = { 0 };

  if (strpbrk (input->file, "*?[") == NULL || g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_ptr_array_add (files, g_steal_pointer (&path));
      return files;
    }
  /* glob() would sort as the locale does. */
  glob (pattern, GLOB_NOSORT, NULL, &matches);
  for (gsize i = 0; i < matches.gl_pathc; i++)
    if (g_file_test (matches.gl_pathv[i], G_FILE_TEST_EXISTS)
        && !g_file_test (matches.gl_pathv[i], G_FILE_TEST_IS_DIR))
      g_ptr_array_add (files, g_strdup (matches.gl_pathv[i]));
  globfree (&matches);
  g_ptr_array_sort (files, compare_paths);
  return files;
}

char *
lg_export_dup_table_path (const char *path, const char *table)
{
  g_autofree char *name = lg_output_dup_safe_name (table);
  gsize stem = strlen (path) - (g_str_has_suffix (path, ".csv") ? strlen (".csv") : 0);

  return g_strdup_printf ("%.*s.%s.csv", (int) stem, path, name);
}
