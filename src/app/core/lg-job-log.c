#include "core/lg-job-log.h"

#include "core/lg-worker.h"

struct _LgJobLog
{
  GObject parent_instance;

  LgWorker *worker;
  GPtrArray *records;
  GError *error;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgJobLog, lg_job_log, G_TYPE_OBJECT)

static gpointer
list_in_thread (LgWork *work, gpointer input, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_history_list (project, error) : NULL;
}

static void
on_listed (gpointer owner, gpointer input, gpointer records, const GError *error)
{
  LgJobLog *self = owner;
  G_GNUC_UNUSED g_autoptr (GPtrArray) before = self->records;

  g_clear_error (&self->error);
  self->error = error != NULL ? g_error_copy (error) : NULL;
  self->records = records != NULL ? g_ptr_array_ref (records) : NULL;
  g_signal_emit (self, changed_signal, 0);
}

void
lg_job_log_reload (LgJobLog *self, LgSession *session)
{
  static const LgWorkType type = { list_in_thread, on_listed, NULL,
                                   (GDestroyNotify) g_ptr_array_unref };

  lg_worker_run (self->worker, &type, lg_session_get_path (session), NULL);
}

LgJobLog *
lg_job_log_new (LgSession *session)
{
  LgJobLog *self = g_object_new (LG_TYPE_JOB_LOG, NULL);

  g_signal_connect_object (session, "data-changed", G_CALLBACK (lg_job_log_reload), self,
                           G_CONNECT_SWAPPED);
  lg_job_log_reload (self, session);
  return self;
}

GPtrArray *
lg_job_log_get_records (LgJobLog *self)
{
  return self->records;
}

const GError *
lg_job_log_get_error (LgJobLog *self)
{
  return self->error;
}

const LgJobRecord *
lg_job_log_find_last (LgJobLog *self, const char *source)
{
  for (guint i = self->records != NULL ? self->records->len : 0; i-- > 0;)
    {
      const LgJobRecord *record = g_ptr_array_index (self->records, i);

      if (g_strcmp0 (record->result->source, source) == 0
          && record->result->action != LG_ACTION_CHECK)
        return record;
    }
  return NULL;
}

const LgJobRecord *
lg_job_log_find_previous (LgJobLog *self, const LgResult *result)
{
  if (result->source == NULL && result->action != LG_ACTION_VALIDATE)
    return NULL;
  for (guint i = self->records != NULL ? self->records->len : 0; i-- > 0;)
    {
      const LgJobRecord *record = g_ptr_array_index (self->records, i);
      const LgResult *other = record->result;

      if (other->job < result->job && g_strcmp0 (other->source, result->source) == 0
          && other->action != LG_ACTION_COMMIT && other->action != LG_ACTION_CHECK
          && other->tables->len > 0
          && (other->action == LG_ACTION_VALIDATE) == (result->action == LG_ACTION_VALIDATE))
        return record;
    }
  return NULL;
}

static void
lg_job_log_finalize (GObject *object)
{
  LgJobLog *self = LG_JOB_LOG (object);

  g_clear_pointer (&self->records, g_ptr_array_unref);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (lg_job_log_parent_class)->finalize (object);
}

static void
lg_job_log_class_init (LgJobLogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_job_log_finalize;
  changed_signal = g_signal_new ("changed", LG_TYPE_JOB_LOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
lg_job_log_init (LgJobLog *self)
{
  self->worker = lg_worker_new (self);
}
