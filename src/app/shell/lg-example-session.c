#include "shell/lg-example-session.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "core/lg-session.h"
#include "exchange/example/lg-example.h"

/* So that Jobs, Output Files and the console have a simulation to show at the first start. */
static gboolean
simulate_example (LgWork *work, const char *path, GError **error)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, path);
  g_autoptr (LgJob) job = NULL;

  request->source = g_strdup ("crm");
  request->mode = LG_MODE_SIMULATION;
  job = lg_job_run (request, lg_work_get_cancellable (work), error);
  return job != NULL;
}

gpointer
lg_example_session_open (LgWork *work, gpointer path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_mkdir_with_parents (folder, 0700) != 0)
    {
      int code = errno;
      g_autofree char *name = g_filename_display_name (folder);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                   _ ("The folder “%s” could not be made: %s"), name, g_strerror (code));
      return NULL;
    }
  if (!g_file_test (path, G_FILE_TEST_EXISTS)
      && !(lg_example_create (path, lg_work_get_cancellable (work), error)
           && simulate_example (work, path, error)))
    return NULL;
  return lg_session_open (path, error);
}
