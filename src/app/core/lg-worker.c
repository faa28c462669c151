#include "core/lg-worker.h"

#include <glib/gi18n-lib.h>

#define PROGRESS_INTERVAL_MS 100

typedef struct
{
  double fraction;
  char *text;
  gboolean of_job;
  LgProgress job; /* its names are interned */
} Report;

struct _LgWork
{
  LgWorkType type;
  gpointer input;
  gpointer result;
  GError *error;
  GCancellable *cancellable;
  char *project_path;
  LgProject *project;

  GMutex lock;
  Report report;
};

struct _LgWorker
{
  GObject parent_instance;

  gpointer owner;
  gboolean takes_turns;
  LgWork *current;
  GQueue waiting; /* LgWork */
  guint timer;
  Report report;
};

enum
{
  PROP_BUSY = 1,
  PROP_FRACTION,
  PROP_TEXT,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (LgWorker, lg_worker, G_TYPE_OBJECT)

GCancellable *
lg_work_get_cancellable (LgWork *work)
{
  return work->cancellable;
}

const char *
lg_work_get_project_path (LgWork *work)
{
  return work->project_path;
}

LgProject *
lg_work_get_project (LgWork *work, GError **error)
{
  g_return_val_if_fail (work->project_path != NULL, NULL);

  if (work->project == NULL)
    {
      work->project = lg_project_open (work->project_path, error);
      if (work->project != NULL)
        lg_project_set_cancellable (work->project, work->cancellable);
    }
  return work->project;
}

void
lg_work_report (LgWork *work, double fraction, const char *text)
{
  g_mutex_lock (&work->lock);
  g_free (work->report.text);
  work->report.text = g_strdup (text);
  work->report.fraction = fraction;
  g_mutex_unlock (&work->lock);
}

static void
on_job_progress (const LgProgress *progress, gpointer data)
{
  LgWork *work = data;
  g_autofree char *rows = lg_count_format (progress->rows);
  /* Translators: a stage of a job, such as "Rules", then a number. */
  g_autofree char *text =
      g_strdup_printf (ngettext ("%s: %s row read", "%s: %s rows read", progress->rows),
                       _ (lg_stages[progress->stage].label), rows);

  lg_work_report (work, progress->fraction, text);
  g_mutex_lock (&work->lock);
  work->report.of_job = TRUE;
  work->report.job = *progress;
  work->report.job.source = g_intern_string (progress->source);
  work->report.job.table = g_intern_string (progress->table);
  g_mutex_unlock (&work->lock);
}

void
lg_work_watch_request (LgWork *work, LgRequest *request)
{
  request->progress = on_job_progress;
  request->progress_data = work;
}

static void
work_free (LgWork *work)
{
  if (work->result != NULL && work->type.free_result != NULL)
    work->type.free_result (work->result);
  if (work->input != NULL && work->type.free_input != NULL)
    work->type.free_input (work->input);
  g_clear_error (&work->error);
  g_object_unref (work->cancellable);
  g_free (work->project_path);
  g_free (work->report.text);
  g_mutex_clear (&work->lock);
  g_free (work);
}

static gboolean
publish_report (gpointer data)
{
  LgWorker *self = data;

  g_free (self->report.text);
  g_mutex_lock (&self->current->lock);
  self->report = self->current->report;
  self->report.text = g_strdup (self->report.text);
  g_mutex_unlock (&self->current->lock);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FRACTION]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TEXT]);
  return G_SOURCE_CONTINUE;
}

static void
set_current (LgWorker *self, LgWork *work)
{
  gboolean was_busy = self->current != NULL;

  g_clear_handle_id (&self->timer, g_source_remove);
  self->current = work;
  if (work != NULL)
    {
      self->timer = g_timeout_add (PROGRESS_INTERVAL_MS, publish_report, self);
      publish_report (self);
    }
  if (was_busy != (work != NULL) && self->owner != NULL)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  LgWork *work = data;

  work->result = work->type.run (work, work->input, &work->error);
  g_clear_pointer (&work->project, lg_project_close);

  /* An interrupted call may fail in its own words. One that succeeded may have saved: it stands. */
  if (work->error != NULL && g_cancellable_is_cancelled (work->cancellable))
    {
      g_clear_error (&work->error);
      g_cancellable_set_error_if_cancelled (work->cancellable, &work->error);
    }
  g_task_return_boolean (task, TRUE);
}

static void start_work (LgWorker *self, LgWork *work);

static void
on_work_done (GObject *source, GAsyncResult *result, gpointer data)
{
  LgWorker *self = LG_WORKER (source);
  LgWork *work = data;

  if (self->current == work)
    {
      g_autoptr (GObject) owner = g_object_ref (self->owner);

      if (g_queue_is_empty (&self->waiting))
        set_current (self, NULL);
      else
        start_work (self, g_queue_pop_head (&self->waiting));
      if (work->type.done != NULL)
        work->type.done (owner, work->input, work->result, work->error);
    }
  work_free (work);
  g_application_release (g_application_get_default ());
}

static void
start_work (LgWorker *self, LgWork *work)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_work_done, work);

  set_current (self, work);
  /* A cancelled call gets the time to roll back before the program ends. */
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, work, NULL);
  g_task_run_in_thread (task, work_in_thread);
}

void
lg_worker_run (LgWorker *self, const LgWorkType *type, const char *project, gpointer input)
{
  LgWork *work = g_new0 (LgWork, 1);

  work->type = *type;
  work->input = input;
  work->cancellable = g_cancellable_new ();
  work->project_path = g_strdup (project);
  work->report.fraction = -1;
  g_mutex_init (&work->lock);

  if (self->takes_turns && self->current != NULL)
    {
      g_queue_push_tail (&self->waiting, work);
      return;
    }
  lg_worker_cancel (self);
  start_work (self, work);
}

static gpointer
run_job (LgWork *work, gpointer input, GError **error)
{
  lg_work_watch_request (work, input);
  return lg_job_run (input, work->cancellable, error);
}

void
lg_worker_run_job (LgWorker *self, LgRequest *request, LgWorkDoneFunc done)
{
  LgWorkType type = { run_job, done, (GDestroyNotify) lg_request_free,
                      (GDestroyNotify) lg_job_unref };

  lg_worker_run (self, &type, NULL, request);
}

void
lg_worker_cancel (LgWorker *self)
{
  if (self->current != NULL)
    g_cancellable_cancel (self->current->cancellable);
}

void
lg_worker_abandon (LgWorker *self)
{
  g_queue_clear_full (&self->waiting, (GDestroyNotify) work_free);
  lg_worker_cancel (self);
  set_current (self, NULL);
}

gboolean
lg_worker_is_busy (LgWorker *self)
{
  return self->current != NULL;
}

gpointer
lg_worker_get_owner (LgWorker *self)
{
  return self->owner;
}

const LgProgress *
lg_worker_get_progress (LgWorker *self)
{
  return self->current != NULL && self->report.of_job ? &self->report.job : NULL;
}

static void
on_owner_disposed (gpointer data, GObject *owner)
{
  LgWorker *self = data;

  self->owner = NULL;
  lg_worker_abandon (self);
  g_object_unref (self);
}

LgWorker *
lg_worker_new (gpointer owner)
{
  LgWorker *self = g_object_new (LG_TYPE_WORKER, NULL);

  self->owner = owner;
  g_object_weak_ref (owner, on_owner_disposed, self);
  return self;
}

LgWorker *
lg_worker_new_queue (gpointer owner)
{
  LgWorker *self = lg_worker_new (owner);

  self->takes_turns = TRUE;
  return self;
}

static void
lg_worker_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LgWorker *self = LG_WORKER (object);

  switch (id)
    {
    case PROP_BUSY:
      g_value_set_boolean (value, self->current != NULL);
      break;
    case PROP_FRACTION:
      g_value_set_double (value, CLAMP (self->report.fraction, -1, 1));
      break;
    case PROP_TEXT:
      g_value_set_string (value, self->report.text != NULL ? self->report.text : "");
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
lg_worker_finalize (GObject *object)
{
  g_free (LG_WORKER (object)->report.text);
  G_OBJECT_CLASS (lg_worker_parent_class)->finalize (object);
}

static void
lg_worker_class_init (LgWorkerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = lg_worker_get_property;
  object_class->finalize = lg_worker_finalize;

  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, flags);
  properties[PROP_FRACTION] = g_param_spec_double ("fraction", NULL, NULL, -1, 1, -1, flags);
  properties[PROP_TEXT] = g_param_spec_string ("text", NULL, NULL, "", flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
lg_worker_init (LgWorker *self)
{
  self->report.fraction = -1;
}

gpointer
lg_work_read_version (LgWork *work, gpointer unused, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_project_dup_version (project, error) : NULL;
}
