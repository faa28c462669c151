#include "job/lg-job-paths.h"

#include <glob.h>

#include "read/lg-own-output.h"
#include "report/lg-output.h"
#include "store/lg-project.h"

static char *
dup_base_folder (const char *project)
{
  g_autofree char *full = project != NULL ? g_canonicalize_filename (project, NULL) : NULL;

  return full != NULL ? g_path_get_dirname (full) : g_get_current_dir ();
}

char *
lg_project_file_dup_path (const char *file, const char *project)
{
  g_autofree char *folder = dup_base_folder (project);

  return g_canonicalize_filename (file, folder);
}

char *
lg_project_file_dup_name (const char *path, const char *project)
{
  g_autofree char *base = dup_base_folder (project);
  g_autoptr (GFile) folder = g_file_new_for_path (base);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  char *relative = g_file_get_relative_path (folder, file);

  return relative != NULL ? relative : g_file_get_path (file);
}

char *
lg_input_dup_path (const LgInput *input, const char *project)
{
  return lg_project_file_dup_path (input->file, project);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

gboolean
lg_path_is_never_an_extract (const char *path, const char *pattern, const char *project)
{
  static const char *const signs[] = {
    /* Downloads and copies under way. */
    "\\.(part|partial|filepart|crdownload|opdownload|download|aria2|tmp|temp|incomplete)$",
    /* What editors, file managers and SQLite leave beside a file. */
    "^~|~$|^#.*#$|\\.(lock|lck|swp|bak)$|-(journal|wal|shm)$|^(thumbs\\.db|desktop\\.ini)$",
    /* Outputs, where the file system or a copy has lost their mark. */
    "(?<![a-z])(rejected|rejects|findings)\\.",
  };
  const GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_RAW;
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *wanted = g_path_get_basename (pattern);

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (g_regex_match_simple (signs[i], name, flags, 0)
        && !g_regex_match_simple (signs[i], wanted, flags, 0))
      return TRUE;
  return lg_own_output_is_marked (path, project)
         || (g_file_test (path, G_FILE_TEST_IS_REGULAR) && lg_project_sniff (path));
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
        && !g_file_test (matches.gl_pathv[i], G_FILE_TEST_IS_DIR)
        && !lg_path_is_never_an_extract (matches.gl_pathv[i], input->file, project))
      g_ptr_array_add (files, g_strdup (matches.gl_pathv[i]));
  globfree (&matches);
  g_ptr_array_sort (files, compare_paths);
  return files;
}

char *
lg_export_dup_table_path (const char *path, const char *table)
{
  g_autofree char *name = lg_output_dup_safe_name (table);
  const char *ending = g_str_has_suffix (path, ".xlsx") ? ".xlsx" : ".csv";
  gsize stem = strlen (path) - (g_str_has_suffix (path, ending) ? strlen (ending) : 0);

  return g_strdup_printf ("%.*s.%s%s", (int) stem, path, name, ending);
}

gsize
lg_paths_measure_shared_folder (const GPtrArray *paths)
{
  const char *first = paths->pdata[0];
  gsize length = strlen (first);

  for (guint i = 1; i < paths->len; i++)
    while (strncmp (first, paths->pdata[i], length) != 0)
      length--;
  while (length > 0 && first[length - 1] != G_DIR_SEPARATOR)
    length--;
  return length;
}
