/* Which file a source's input means. */
#include "job/sources/lg-sources-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <glob.h>

static int
compare_paths (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

char *
lg_job_find_input_file (const LgJob *job, const LgInput *input, GError **error)
{
  const char *project = lg_project_get_path (job->project);
  g_autofree char *folder = project != NULL ? g_path_get_dirname (project) : g_get_current_dir ();
  g_autofree char *path = g_canonicalize_filename (input->file, folder);
  g_autofree char *escaped = g_regex_escape_string (folder, -1);
  g_autofree char *pattern = g_canonicalize_filename (input->file, escaped);
  struct timespec newest_time = { 0 };
  char *newest = NULL;
  glob_t matches = { 0 };

  if (strpbrk (input->file, "*?[") == NULL || g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  /* Of files equally new the last by name wins, and glob() would sort as the locale does. */
  glob (pattern, GLOB_NOSORT, NULL, &matches);
  if (matches.gl_pathc > 0)
    qsort (matches.gl_pathv, matches.gl_pathc, sizeof *matches.gl_pathv, compare_paths);
  for (gsize i = 0; i < matches.gl_pathc; i++)
    {
      GStatBuf file;

      if (g_stat (matches.gl_pathv[i], &file) != 0 || S_ISDIR (file.st_mode)
          || file.st_mtim.tv_sec < newest_time.tv_sec
          || (file.st_mtim.tv_sec == newest_time.tv_sec
              && file.st_mtim.tv_nsec < newest_time.tv_nsec))
        continue;
      newest_time = file.st_mtim;
      g_free (newest);
      newest = g_strdup (matches.gl_pathv[i]);
    }
  globfree (&matches);
  if (newest == NULL)
    lg_job_refuse (error, _ ("No file matches %s, the input of the source “%s” for “%s”."), path,
                   job->source->name, input->table);
  return newest;
}
