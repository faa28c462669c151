#include "core/lg-job-log.h"

#include "core/lg-worker.h"
#include "store/lg-job-query.h"

struct _LgJobLog
{
  GObject parent_instance;

  LgWorker *worker;
  GPtrArray *records;
  GError *error;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgJobLog, lg_job_log, G_TYPE_OBJECT)

static int
compare_jobs (gconstpointer a, gconstpointer b)
{
  gint64 first = (*(LgJobRecord *const *) a)->result->job;
  gint64 second = (*(LgJobRecord *const *) b)->result->job;

  return (first > second) - (first < second);
}

/* Takes @found (nullable). */
static gboolean
add (GPtrArray *records, GPtrArray *found)
{
  if (found != NULL)
    g_ptr_array_extend_and_steal (records, found);
  return found != NULL;
}

/* Checks and commits must not crowd out the jobs that read the source's files. */
static gboolean
add_source (LgProject *project, GPtrArray *records, const char *source, GError **error)
{
  const LgJobQuery queries[] = {
    { source, .actions = ~(1U << LG_ACTION_COMMIT | 1U << LG_ACTION_CHECK),
      .limit = LG_JOB_LOG_PER_SOURCE },
    { source, .actions = 1U << LG_ACTION_LOAD, .limit = 1 },
    { source, .actions = ~(1U << LG_ACTION_CHECK), .limit = 1 },
    { source, .limit = 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (queries); i++)
    if (!add (records, lg_history_find (project, &queries[i], error)))
      return FALSE;
  return TRUE;
}

static gpointer
list_in_thread (LgWork *work, gpointer input, GError **error)
{
  const LgJobQuery recent = { .limit = LG_JOB_LOG_RECENT };
  LgProject *project = lg_work_get_project (work, error);
  g_autoptr (GPtrArray) sources = project != NULL ? lg_history_list_sources (project, error) : NULL;
  g_autoptr (GPtrArray) records =
      sources != NULL ? lg_history_find (project, &recent, error) : NULL;

  if (records == NULL)
    return NULL;
  for (guint i = 0; i < sources->len; i++)
    if (!add_source (project, records, sources->pdata[i], error))
      return NULL;
  g_ptr_array_sort (records, compare_jobs);
  for (guint i = records->len; i-- > 1;)
    if (compare_jobs (&records->pdata[i - 1], &records->pdata[i]) == 0)
      g_ptr_array_remove_index (records, i);
  return g_steal_pointer (&records);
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
