#include "pages/jobs/lg-run-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "job/recorded/lg-commit.h"
#include "views/lg-job-questions.h"
#include "views/lg-run-figures.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-verdict.h"

typedef struct
{
  gint64 id;
  LgRecordedRun *run;
  GError *commit_refusal;
  GError *undo_refusal;
} Reading;

struct _LgRunView
{
  AdwBin parent_instance;

  AdwStatusPage *error_page;
  LgVerdict *verdict;
  AdwBin *by_source;
  AdwBin *by_table;

  LgSession *session;
  LgWorker *worker;
  gint64 id;
  LgRecordedRun *run;

  /* Properties. */
  char *state; /* "waiting", "error" or "run" */
  char *note;
  gboolean can_commit;
  gboolean can_undo;
  gboolean is_idle;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgRunView, lg_run_view, ADW_TYPE_BIN)

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  lg_recorded_run_free (reading->run);
  g_clear_error (&reading->commit_refusal);
  g_clear_error (&reading->undo_refusal);
  g_free (reading);
}

static gpointer
read_in_thread (LgWork *work, gpointer input, GError **error)
{
  Reading *reading = input;
  LgProject *project = lg_work_get_project (work, error);
  LgRecordedRun *run = reading->run =
      project != NULL ? lg_recorded_run_load (project, reading->id, error) : NULL;

  if (run != NULL && run->to_commit != 0)
    lg_job_can_commit (project, run->to_commit, &reading->commit_refusal);
  if (run != NULL && run->to_undo != 0)
    lg_job_can_undo (project, run->to_undo, &reading->undo_refusal);
  return NULL;
}

static void
show_verdict (LgRunView *self)
{
  const LgRunSummary *summary = self->run->summary;
  g_autofree char *verdict = lg_run_summary_dup_verdict (summary);
  g_autofree char *changes = lg_run_summary_dup_changes (summary);

  if (self->run->undone)
    lg_verdict_set_text (self->verdict, LG_TONE_NEUTRAL,
                         _ ("This run was undone. The figures show what it had done."), verdict);
  else
    lg_verdict_set_text (self->verdict, lg_tone_for_run (summary), verdict, changes);
}

/* Returns: (transfer full): where the run stands, and why a button is missing. */
static char *
dup_note (const LgRecordedRun *run, const Reading *reading)
{
  GString *note = g_string_new (NULL);

  if (reading->commit_refusal != NULL)
    g_string_printf (note, _ ("The run cannot be committed. %s"), reading->commit_refusal->message);
  else if (run->to_commit != 0)
    g_string_assign (note, _ ("What was simulated is loaded only when you commit the run."));
  else if (!run->summary->total.has_changes)
    g_string_assign (note, _ ("Nothing was loaded."));
  if (reading->undo_refusal != NULL)
    g_string_append_printf (g_string_append (note, note->len > 0 ? " " : ""),
                            _ ("The run cannot be undone. %s"), reading->undo_refusal->message);
  return g_string_free (note, FALSE);
}

static void
set_figures (AdwBin *bin, const LgRecordedRun *run, LgFiguresKind kind)
{
  lg_release_focus (GTK_WIDGET (bin));
  adw_bin_set_child (bin, lg_run_figures_new (run->summary, kind));
}

static void
on_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgRunView *self = owner;
  Reading *reading = input;

  lg_recorded_run_free (self->run);
  self->run = g_steal_pointer (&reading->run);
  if (error != NULL)
    lg_status_page_set_error (self->error_page, _ ("Could Not Read the Run"), error);
  else
    {
      g_autofree char *note = dup_note (self->run, reading);

      show_verdict (self);
      set_figures (self->by_source, self->run, LG_FIGURES_BY_SOURCE);
      set_figures (self->by_table, self->run, LG_FIGURES_BY_TABLE);
      g_object_set (self, "note", note, "can-commit",
                    self->run->to_commit != 0 && reading->commit_refusal == NULL, "can-undo",
                    self->run->to_undo != 0 && reading->undo_refusal == NULL, NULL);
    }
  g_object_set (self, "state", error != NULL ? "error" : "run", NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
reload (LgRunView *self)
{
  static const LgWorkType type = { read_in_thread, on_read, reading_free };

  if (self->id != 0)
    lg_worker_run (self->worker, &type, lg_session_get_path (self->session),
                   g_memdup2 (&(Reading){ self->id }, sizeof (Reading)));
}

void
lg_run_view_open (LgRunView *self, gint64 run)
{
  if (run != self->id)
    {
      lg_worker_abandon (self->worker);
      g_clear_pointer (&self->run, lg_recorded_run_free);
      g_object_set (self, "state", "waiting", NULL);
      g_signal_emit (self, changed_signal, 0);
    }
  self->id = run;
  reload (self);
}

const LgRecordedRun *
lg_run_view_get_run (LgRunView *self)
{
  return self->run;
}

static LgResult *
find_result (LgRunView *self, gint64 job)
{
  const GPtrArray *results = self->run->summary->results;

  for (guint i = 0; i < results->len; i++)
    if (((LgResult *) results->pdata[i])->job == job)
      return results->pdata[i];
  g_return_val_if_reached (NULL);
}

static void
on_commit_clicked (LgRunView *self)
{
  lg_ask_to_commit (GTK_WIDGET (self), find_result (self, self->run->to_commit));
}

static void
on_undo_clicked (LgRunView *self)
{
  lg_ask_to_undo (GTK_WIDGET (self), find_result (self, self->run->to_undo));
}

void
lg_run_view_set_session (LgRunView *self, LgSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "data-changed", G_CALLBACK (reload), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "config-changed", G_CALLBACK (reload), self, G_CONNECT_SWAPPED);
  g_object_bind_property (lg_runner_get_worker (lg_session_get_runner (session)), "busy", self,
                          "is-idle", G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
}

static void
lg_run_view_dispose (GObject *object)
{
  LgRunView *self = LG_RUN_VIEW (object);

  self->id = 0;
  g_clear_pointer (&self->run, lg_recorded_run_free);
  adw_bin_set_child (ADW_BIN (self), NULL);
  lg_template_dispose (object);
}

static void
lg_run_view_class_init (LgRunViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_run_view_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_RUN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  lg_class_add_field (klass, LgRunView, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgRunView, note, G_TYPE_STRING);
  lg_class_add_field (klass, LgRunView, can_commit, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgRunView, can_undo, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgRunView, is_idle, G_TYPE_BOOLEAN);
  g_type_ensure (LG_TYPE_VERDICT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-run-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgRunView, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgRunView, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgRunView, by_source);
  gtk_widget_class_bind_template_child (widget_class, LgRunView, by_table);
  gtk_widget_class_bind_template_callback (widget_class, on_commit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_undo_clicked);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
}

static void
lg_run_view_init (LgRunView *self)
{
  self->worker = lg_worker_new (self);
  g_object_set (self, "state", "waiting", NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
