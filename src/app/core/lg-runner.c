#include "core/lg-runner.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-words.h"
#include "core/lg-navigation.h"
#include "core/lg-notifications.h"
#include "job/recorded/lg-again.h"
#include "job/recorded/lg-commit.h"
#include "model/results/lg-run-summary.h"
#include "model/results/lg-verdict.h"
#include "store/lg-history.h"

/* One piece of work. Its result is a GPtrArray of LgResult. */
typedef struct
{
  LgSession *session; /* held, so that closing the project does not cut the job short */
  LgRequest *request;
  gint64 earlier; /* the job that is committed or undone */
  gint64 run;     /* the Run All that it is part of; else 0 */
  gboolean undoes;
  gboolean runs_all;
  const char *failure; /* heads the message if it cannot be done */
  LgEndedFunc ended;   /* or NULL */
  gint64 started;

  LgProgressFunc report;
  gpointer report_data;
  GMutex lock;
  GPtrArray *begun; /* names of the sources that have begun, in that order */
} Order;

struct _LgRunner
{
  GObject parent_instance;

  LgSession *session; /* owns this */
  LgWorker *worker;
  Order *order;
  char *title;
  GtkWidget *from;   /* weak */
  GtkWidget *window; /* weak */
};

G_DEFINE_FINAL_TYPE (LgRunner, lg_runner, G_TYPE_OBJECT)

static LgRequest *
request_new (LgRunner *self)
{
  return lg_request_new (LG_JOB_RUN, lg_session_get_path (self->session));
}

/* Takes @request. */
static Order *
order_new (LgRunner *self, LgRequest *request)
{
  Order *order = g_new0 (Order, 1);

  order->session = g_object_ref (self->session);
  order->request = request;
  order->failure = _ ("The Job Could Not Run");
  order->started = g_get_monotonic_time ();
  order->begun = g_ptr_array_new_with_free_func (g_free);
  g_mutex_init (&order->lock);
  return order;
}

static void
order_free (gpointer data)
{
  Order *order = data;

  lg_request_free (order->request);
  g_ptr_array_unref (order->begun);
  g_mutex_clear (&order->lock);
  g_object_unref (order->session);
  g_free (order);
}

/* The worker only samples progress, and would miss a quick source. */
static void
note_progress (const LgProgress *progress, gpointer data)
{
  Order *order = data;

  g_mutex_lock (&order->lock);
  if (progress->source != NULL
      && !g_ptr_array_find_with_equal_func (order->begun, progress->source, g_str_equal, NULL))
    g_ptr_array_add (order->begun, g_strdup (progress->source));
  g_mutex_unlock (&order->lock);
  order->report (progress, order->report_data);
}

/* Takes @result. */
static GPtrArray *
list_of (LgResult *result)
{
  GPtrArray *results = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_result_unref);

  g_ptr_array_add (results, result);
  return results;
}

static gpointer
run_in_thread (LgWork *work, gpointer input, GError **error)
{
  Order *order = input;
  LgRequest *request = order->request;
  g_autoptr (LgJob) job = NULL;
  LgStatus status;

  lg_work_watch_request (work, request);
  order->report = request->progress;
  order->report_data = request->progress_data;
  request->progress = note_progress;
  request->progress_data = order;
  if (order->runs_all)
    return lg_job_run_all (request, &status, lg_work_get_cancellable (work), error);
  job = lg_job_run (request, lg_work_get_cancellable (work), error);
  return job != NULL ? list_of (lg_result_ref (lg_job_get_result (job))) : NULL;
}

static gpointer
commit_or_undo_in_thread (LgWork *work, gpointer input, GError **error)
{
  Order *order = input;
  LgProject *project = lg_work_get_project (work, error);
  g_autoptr (LgJobRecord) record =
      project != NULL ? lg_history_load (project, order->earlier, error) : NULL;

  if (record == NULL)
    return NULL;
  order->run = record->run;
  return (order->undoes ? lg_job_undo_run : lg_job_commit_run) (project, order->earlier, error);
}

/* Returns: (nullable): the window, while it still has the project open. */
static GtkWidget *
get_window (LgRunner *self)
{
  return self->window != NULL && lg_find_session (self->window) == self->session ? self->window
                                                                                 : NULL;
}

static void
tell_result (LgRunner *self, GtkWidget *window, const LgResult *result)
{
  g_autofree char *title = lg_job_dup_title (result);

  if (self->from != NULL && gtk_widget_get_mapped (self->from))
    lg_show_job (window, result->job);
  else
    lg_toast_offer_job (
        lg_toast (window, _ ("%s has ended: %s"), title, _ (lg_result_get_ending (result)->label)),
        window, _ ("_Details"), result->job);
}

static void
tell_run (LgRunner *self, GtkWidget *window, gint64 run, GPtrArray *results)
{
  g_autoptr (LgRunSummary) summary = lg_run_summary_new (results);
  g_autofree char *verdict = lg_run_summary_dup_verdict (summary);

  if (self->from != NULL && gtk_widget_get_mapped (self->from))
    lg_show_run (window, run);
  else
    lg_toast (window, "%s", verdict);
}

static void
on_done (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgRunner *self = owner;
  GPtrArray *results = result;
  const Order *order = input;
  const LgConfig *config = lg_session_get_config (self->session);
  GtkWidget *window = get_window (self);
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  self->order = NULL;
  if (order->ended != NULL && self->from != NULL && lg_find_session (self->from) == self->session)
    {
      order->ended (self->from, error == NULL ? results->pdata[0] : NULL, error);
      if (error == NULL)
        lg_session_notify_data_changed (self->session);
      return;
    }
  lg_session_notify_data_changed (self->session);
  if (error == NULL && !order->undoes)
    lg_notify_finished (config, results,
                        (double) (g_get_monotonic_time () - order->started) / G_USEC_PER_SEC);
  else if (error != NULL && !cancelled)
    lg_notify_refused (config, order->request->source, error);

  if (window == NULL)
    return;
  if (cancelled)
    lg_toast (window, "%s",
              order->runs_all ? _ ("Cancelled. Sources that had been loaded stay loaded.")
                              : _ ("Cancelled. No stored row has changed."));
  else if (error != NULL)
    lg_show_error (window, order->failure, error);
  else if (order->undoes && results->len > 1)
    lg_toast (window, "%s", _ ("Undone. The stored rows are as they were before the run."));
  else if (order->undoes)
    lg_toast (window, "%s", _ ("Undone. The stored rows are as they were before the job."));
  else if (order->run != 0)
    tell_run (self, window, order->run, results);
  else if (results->len > 1)
    tell_run (self, window, ((const LgResult *) results->pdata[0])->batch, results);
  else
    tell_result (self, window, results->pdata[0]);
}

/* Takes @order and @title. */
static void
start (LgRunner *self, GtkWidget *from, LgWorkFunc run, Order *order, char *title)
{
  LgWorkType type = { run, on_done, order_free, (GDestroyNotify) g_ptr_array_unref };

  g_free (self->title);
  self->title = title;
  self->order = order;
  g_set_weak_pointer (&self->from, from);
  g_set_weak_pointer (&self->window, lg_find_main_window (from));
  lg_worker_run (self->worker, &type, lg_session_get_path (self->session), order);
}

void
lg_runner_run (LgRunner *self, GtkWidget *from, LgRequest *request, const char *title,
               LgEndedFunc ended)
{
  Order *order = order_new (self, request);

  order->ended = ended;
  start (self, from, run_in_thread, order, g_strdup (title));
}

void
lg_runner_run_source (LgRunner *self, GtkWidget *from, const char *source, LgMode mode)
{
  Order *order = order_new (self, request_new (self));

  order->runs_all = source == NULL;
  order->request->source = g_strdup (source);
  order->request->mode = mode;
  start (self, from, run_in_thread, order,
         source != NULL ? g_strdup_printf (_ ("Running “%s”…"), source)
                        : g_strdup (_ ("Running all sources…")));
}

void
lg_runner_validate (LgRunner *self, GtkWidget *from, const GPtrArray *tables, LgOnly only)
{
  Order *order = order_new (self, request_new (self));

  for (guint i = 0; i < tables->len; i++)
    g_ptr_array_add (order->request->tables, g_strdup (tables->pdata[i]));
  order->request->only = only;
  start (self, from, run_in_thread, order, g_strdup (_ ("Checking stored rows…")));
}

void
lg_runner_run_again (LgRunner *self, GtkWidget *from, LgResult *result, LgMode mode,
                     const char *reason)
{
  Order *order =
      order_new (self, lg_request_new_again (lg_session_get_path (self->session), result));

  order->request->mode = mode;
  if (reason != NULL)
    {
      lg_request_override (order->request, result, reason);
      /* An override is for the files whose changes the user saw, and not for tomorrow's. */
      lg_request_keep_to_files (order->request, result);
    }
  start (self, from, run_in_thread, order, g_strdup (_ ("Running the job again…")));
}

void
lg_runner_commit (LgRunner *self, GtkWidget *from, LgResult *result)
{
  Order *order = order_new (self, request_new (self));

  order->earlier = result->job;
  order->failure = _ ("Nothing Was Loaded");
  start (self, from, commit_or_undo_in_thread, order, g_strdup (_ ("Committing…")));
}

void
lg_runner_undo (LgRunner *self, GtkWidget *from, LgResult *result)
{
  Order *order = order_new (self, request_new (self));

  order->earlier = result->job;
  order->failure = _ ("Nothing Was Undone");
  order->undoes = TRUE;
  start (self, from, commit_or_undo_in_thread, order, g_strdup (_ ("Undoing…")));
}

LgTurn
lg_runner_get_turn (LgRunner *self, const char *source)
{
  Order *order = lg_worker_is_busy (self->worker) ? self->order : NULL;
  LgTurn turn = LG_TURN_WAITING;
  guint position;

  if (order == NULL)
    return LG_TURN_NONE;
  if (!order->runs_all)
    return source != NULL && g_strcmp0 (order->request->source, source) == 0 ? LG_TURN_RUNNING
                                                                             : LG_TURN_NONE;
  g_mutex_lock (&order->lock);
  if (source != NULL
      && g_ptr_array_find_with_equal_func (order->begun, source, g_str_equal, &position))
    turn = position + 1 == order->begun->len ? LG_TURN_RUNNING : LG_TURN_DONE;
  g_mutex_unlock (&order->lock);
  return turn;
}

LgMode
lg_runner_get_mode (LgRunner *self)
{
  return self->order != NULL ? self->order->request->mode : LG_MODE_DEFAULT;
}

LgWorker *
lg_runner_get_worker (LgRunner *self)
{
  return self->worker;
}

const char *
lg_runner_get_title (LgRunner *self)
{
  return self->title != NULL ? self->title : "";
}

LgRunner *
lg_runner_new (LgSession *session)
{
  LgRunner *self = g_object_new (LG_TYPE_RUNNER, NULL);

  self->session = session;
  return self;
}

static void
lg_runner_finalize (GObject *object)
{
  LgRunner *self = LG_RUNNER (object);

  g_clear_weak_pointer (&self->from);
  g_clear_weak_pointer (&self->window);
  g_free (self->title);
  G_OBJECT_CLASS (lg_runner_parent_class)->finalize (object);
}

static void
lg_runner_class_init (LgRunnerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_runner_finalize;
}

static void
lg_runner_init (LgRunner *self)
{
  self->worker = lg_worker_new (self);
}
