#include "core/lg-new-project.h"

#include <glib/gstdio.h>

#include "core/lg-session.h"

typedef struct
{
  char *path;
  LgConfig *config;
} NewProject;

static void
new_project_free (gpointer data)
{
  NewProject *wanted = data;

  g_free (wanted->path);
  g_clear_pointer (&wanted->config, lg_config_unref);
  g_free (wanted);
}

static gpointer
create_in_thread (LgWork *work, gpointer input, GError **error)
{
  const NewProject *wanted = input;
  LgProject *project = lg_project_create (wanted->path, error);
  gboolean saved;

  if (project == NULL)
    return NULL;
  saved = wanted->config == NULL || lg_project_save_config (project, wanted->config, NULL, error);
  lg_project_close (project);
  if (saved)
    return lg_session_open (wanted->path, error);
  g_unlink (wanted->path);
  return NULL;
}

void
lg_new_project_start (LgWorker *worker, const char *path, LgConfig *config, LgWorkDoneFunc done)
{
  LgWorkType type = { create_in_thread, done, new_project_free, g_object_unref };
  NewProject *wanted = g_new (NewProject, 1);

  wanted->path = g_strdup (path);
  wanted->config = config != NULL ? lg_config_ref (config) : NULL;
  lg_worker_run (worker, &type, NULL, wanted);
}
