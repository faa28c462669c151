#include "pages/check/lg-check-recorder.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-log.h"
#include "job/recorded/lg-evidence.h"

struct _LgCheckRecorder
{
  GObject parent_instance;

  LgSession *session;
  GtkWidget *page; /* weak */
  LgWorker *worker;
  LgResult *latest;
  LgJob *waiting; /* the latest check, unless it has been recorded or saved */
};

typedef struct
{
  LgCheckRecorder *recorder; /* held, so that closing the page does not cancel the work */
  LgJob *job;
} Recording;

G_DEFINE_FINAL_TYPE (LgCheckRecorder, lg_check_recorder, G_TYPE_OBJECT)

static void
recording_free (gpointer data)
{
  Recording *recording = data;

  lg_job_unref (recording->job);
  g_object_unref (recording->recorder);
  g_free (recording);
}

static gpointer
record_in_thread (LgWork *work, gpointer input, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_job_record_check (((Recording *) input)->job, project, lg_work_get_cancellable (work),
                         error);
  return NULL;
}

static void
on_recorded (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgCheckRecorder *self = owner;

  if (self->page == NULL)
    return;
  if (error == NULL)
    lg_job_log_reload (lg_session_get_job_log (self->session), self->session);
  else
    lg_toast (self->page, _ ("The check was not recorded. %s"), error->message);
}

static void
record_waiting (LgCheckRecorder *self)
{
  static const LgWorkType type = { record_in_thread, on_recorded, recording_free };
  Recording *recording;

  if (self->waiting == NULL)
    return;
  recording = g_new (Recording, 1);
  *recording = (Recording){ g_object_ref (self), g_steal_pointer (&self->waiting) };
  lg_worker_run (self->worker, &type, lg_session_get_path (self->session), recording);
}

static void
follow_view (LgCheckRecorder *self, LgCheckView *view)
{
  const LgCheckRun *run = lg_check_view_get_run (view);
  gboolean is_first;

  if (run == NULL || run->result == self->latest)
    return;
  is_first = self->latest == NULL || !lg_results_are_of_one_delivery (run->result, self->latest);
  if (is_first)
    record_waiting (self);
  lg_result_unref (self->latest);
  self->latest = lg_result_ref (run->result);
  lg_job_unref (self->waiting);
  self->waiting = lg_job_ref (run->job);
  if (is_first || !gtk_widget_get_mapped (self->page))
    record_waiting (self);
}

static void
follow_saving (LgCheckRecorder *self, GParamSpec *property, LgCheckSaving *saving)
{
  if (lg_check_saving_is_saved (saving))
    g_clear_pointer (&self->waiting, lg_job_unref);
}

void
lg_check_recorder_attach (LgPage *page, LgCheckView *view, LgCheckSaving *saving)
{
  LgCheckRecorder *self = g_object_new (LG_TYPE_CHECK_RECORDER, NULL);

  self->session = g_object_ref (lg_page_get_session (page));
  g_set_weak_pointer (&self->page, GTK_WIDGET (page));
  g_object_set_data_full (G_OBJECT (page), "lg-check-recorder", self, g_object_unref);
  g_signal_connect_object (view, "changed", G_CALLBACK (follow_view), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "exporting", G_CALLBACK (record_waiting), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "unmap", G_CALLBACK (record_waiting), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (saving, "notify::busy", G_CALLBACK (follow_saving), self,
                           G_CONNECT_SWAPPED);
}

static void
lg_check_recorder_finalize (GObject *object)
{
  LgCheckRecorder *self = LG_CHECK_RECORDER (object);

  g_clear_weak_pointer (&self->page);
  lg_job_unref (self->waiting);
  lg_result_unref (self->latest);
  g_object_unref (self->session);
  G_OBJECT_CLASS (lg_check_recorder_parent_class)->finalize (object);
}

static void
lg_check_recorder_class_init (LgCheckRecorderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_check_recorder_finalize;
}

static void
lg_check_recorder_init (LgCheckRecorder *self)
{
  self->worker = lg_worker_new_queue (self);
}
