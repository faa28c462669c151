#include "core/lg-session.h"

#include "core/lg-edits.h"
#include "core/lg-job-log.h"
#include "core/lg-runner.h"
#include "model/lg-config-json.h"
#include "store/lg-history.h"

/* What the project file held at one moment. */
typedef struct
{
  LgConfig *config;
  char *config_text;
  char *version;
  gint64 last_run; /* a recorded check changes nothing that a page would work out again */
} Snapshot;

/* A refresh, after a save if it has a configuration. */
typedef struct
{
  const LgConfig *config;
  const LgConfigChange *change;
  gboolean announced; /* data-changed has been emitted for it already */
  Snapshot snapshot;
} Visit;

struct _LgSession
{
  GObject parent_instance;

  char *path;
  char *name;
  Snapshot snapshot;
  GQueue visits; /* GTask; the first is running */

  /* Made when first asked for, because the session itself is made on another thread. */
  LgEdits *edits;
  LgRunner *runner;
  LgJobLog *job_log;
};

static guint config_changed_signal;
static guint data_changed_signal;

G_DEFINE_FINAL_TYPE (LgSession, lg_session, G_TYPE_OBJECT)

static void start_next_visit (LgSession *self);

static void
snapshot_clear (Snapshot *snapshot)
{
  g_clear_pointer (&snapshot->config, lg_config_unref);
  g_clear_pointer (&snapshot->config_text, g_free);
  g_clear_pointer (&snapshot->version, g_free);
}

static gboolean
snapshot_take (Snapshot *snapshot, LgProject *project, GError **error)
{
  g_autoptr (JsonNode) json = NULL;

  snapshot->config = lg_project_load_config (project, error);
  if (snapshot->config == NULL)
    return FALSE;
  json = lg_config_to_json (snapshot->config);
  snapshot->config_text = lg_json_dup_text (json, FALSE);
  snapshot->version = lg_project_dup_version (project, error);
  if (snapshot->version == NULL)
    return FALSE;
  snapshot->last_run = lg_history_get_last_run (project, error);
  return snapshot->last_run >= 0;
}

static void
visit_free (gpointer data)
{
  Visit *visit = data;

  snapshot_clear (&visit->snapshot);
  g_free (visit);
}

static void
visit_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Visit *visit = data;
  GError *error = NULL;
  LgProject *project = lg_project_open (LG_SESSION (source)->path, &error);
  gboolean ok = project != NULL
                && (visit->config == NULL
                    || lg_project_save_config (project, visit->config, visit->change, &error))
                && snapshot_take (&visit->snapshot, project, &error);

  g_clear_pointer (&project, lg_project_close);
  if (ok)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
adopt_snapshot (LgSession *self, Visit *visit)
{
  Snapshot before = self->snapshot;
  Snapshot *now = &visit->snapshot;
  gboolean same_config = g_str_equal (before.config_text, now->config_text);
  gboolean same_data =
      g_str_equal (before.version, now->version) && before.last_run == now->last_run;

  /* Pages may hold the configuration without a reference until config-changed. */
  if (same_config)
    {
      lg_config_unref (now->config);
      now->config = lg_config_ref (before.config);
    }
  self->snapshot = *now;
  *now = before;

  if (!same_config)
    g_signal_emit (self, config_changed_signal, 0);
  if (!same_config || (!same_data && !visit->announced))
    g_signal_emit (self, data_changed_signal, 0);
}

static void
on_visited (GObject *source, GAsyncResult *result, gpointer user_data)
{
  LgSession *self = LG_SESSION (source);
  g_autoptr (GTask) task = g_queue_peek_head (&self->visits);
  GError *error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      adopt_snapshot (self, g_task_get_task_data (task));
      g_task_return_boolean (task, TRUE);
    }
  else
    g_task_return_error (task, error);

  g_queue_pop_head (&self->visits);
  start_next_visit (self);
  g_application_release (g_application_get_default ());
}

static void
start_next_visit (LgSession *self)
{
  g_autoptr (GTask) task = NULL;

  if (g_queue_is_empty (&self->visits))
    return;
  task = g_task_new (self, NULL, on_visited, NULL);
  g_task_set_task_data (task, g_task_get_task_data (g_queue_peek_head (&self->visits)), NULL);
  g_task_run_in_thread (task, visit_in_thread);
}

static void
queue_visit (LgSession *self, Visit *visit, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);

  /* Closing the window must not lose a save that is under way. */
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, visit, visit_free);
  g_queue_push_tail (&self->visits, task);
  if (self->visits.length == 1)
    start_next_visit (self);
}

void
lg_session_save_config_async (LgSession *self, const LgConfig *config, const LgConfigChange *change,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  Visit *visit = g_new0 (Visit, 1);

  visit->config = config;
  visit->change = change;
  queue_visit (self, visit, callback, user_data);
}

gboolean
lg_session_save_config_finish (LgSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
lg_session_refresh (LgSession *self)
{
  queue_visit (self, g_new0 (Visit, 1), NULL, NULL);
}

void
lg_session_notify_data_changed (LgSession *self)
{
  Visit *visit = g_new0 (Visit, 1);

  visit->announced = TRUE;
  queue_visit (self, visit, NULL, NULL);
  g_signal_emit (self, data_changed_signal, 0);
}

char *
lg_session_dup_name_for_path (const char *path)
{
  char *name = g_filename_display_basename (path);
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

LgSession *
lg_session_open (const char *path, GError **error)
{
  g_autoptr (LgSession) self = g_object_new (LG_TYPE_SESSION, NULL);
  g_autoptr (LgProject) project = lg_project_open (path, error);

  if (project == NULL || !snapshot_take (&self->snapshot, project, error))
    return NULL;
  self->path = g_strdup (lg_project_get_path (project));
  self->name = lg_session_dup_name_for_path (self->path);
  return g_steal_pointer (&self);
}

const char *
lg_session_get_path (LgSession *self)
{
  return self->path;
}

const char *
lg_session_get_name (LgSession *self)
{
  return self->name;
}

LgConfig *
lg_session_get_config (LgSession *self)
{
  return self->snapshot.config;
}

LgEdits *
lg_session_get_edits (LgSession *self)
{
  if (self->edits == NULL)
    self->edits = lg_edits_new (self);
  return self->edits;
}

LgRunner *
lg_session_get_runner (LgSession *self)
{
  if (self->runner == NULL)
    self->runner = lg_runner_new (self);
  return self->runner;
}

LgJobLog *
lg_session_get_job_log (LgSession *self)
{
  if (self->job_log == NULL)
    self->job_log = lg_job_log_new (self);
  return self->job_log;
}

static void
lg_session_finalize (GObject *object)
{
  LgSession *self = LG_SESSION (object);

  g_clear_object (&self->edits);
  g_clear_object (&self->runner);
  g_clear_object (&self->job_log);
  g_free (self->path);
  g_free (self->name);
  snapshot_clear (&self->snapshot);
  G_OBJECT_CLASS (lg_session_parent_class)->finalize (object);
}

static void
lg_session_class_init (LgSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_session_finalize;

  config_changed_signal = g_signal_new ("config-changed", LG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
  data_changed_signal = g_signal_new ("data-changed", LG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
}

static void
lg_session_init (LgSession *self)
{
}
