/* Which file a source's input means. */
#include "job/sources/lg-sources-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "job/lg-job-paths.h"

/* Of files equally new, the last by name wins. */
char *
lg_job_find_input_file (const LgJob *job, const LgInput *input, GError **error)
{
  const char *project = lg_project_get_path (job->project);
  g_autoptr (GPtrArray) files = lg_input_list_files (input, project);
  struct timespec newest_time = { 0 };
  guint newest = 0;

  if (files->len == 0)
    {
      g_autofree char *path = lg_input_dup_path (input, project);

      lg_job_refuse (error, _ ("No file matches %s, the input of the source “%s” for “%s”."), path,
                     job->source->name, input->table);
      return NULL;
    }
  for (guint i = 0; i < files->len; i++)
    {
      GStatBuf file;

      if (g_stat (files->pdata[i], &file) != 0 || file.st_mtim.tv_sec < newest_time.tv_sec
          || (file.st_mtim.tv_sec == newest_time.tv_sec
              && file.st_mtim.tv_nsec < newest_time.tv_nsec))
        continue;
      newest_time = file.st_mtim;
      newest = i;
    }
  return g_ptr_array_steal_index (files, newest);
}
