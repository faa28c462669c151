#include "views/lg-job-questions.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-words.h"
#include "core/lg-navigation.h"
#include "core/lg-runner.h"
#include "job/recorded/lg-again.h"
#include "job/recorded/lg-commit.h"
#include "views/lg-run-figures.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-outcome-list.h"

#define FORM_WIDTH 420
#define FIGURES_HEIGHT 350

typedef struct _Question Question;

/* Its dialog owns it. */
struct _Question
{
  void (*act) (LgRunner *runner, GtkWidget *from, const Question *question);
  AdwMessageDialog *dialog;
  GtkWidget *from; /* weak */
  char *source;
  LgResult *result;
  GtkBox *form;
  LgOutcomeList *outcome;
  GtkEditable *reason;
  LgOverrideFunc overridden;
  GObject *owner; /* weak */
};

static void
question_free (Question *question)
{
  g_clear_weak_pointer (&question->from);
  g_clear_weak_pointer (&question->owner);
  g_free (question->source);
  g_clear_pointer (&question->result, lg_result_unref);
  g_free (question);
}

static void
on_confirmed (const Question *question)
{
  if (question->from != NULL)
    question->act (lg_session_get_runner (lg_find_session (question->from)), question->from,
                   question);
}

static Question *
question_new (GtkWidget *from, LgResult *result, const char *heading, const char *body,
              const char *verb)
{
  Question *question = g_new0 (Question, 1);

  question->dialog = lg_question_new (from, heading, body, verb, ADW_RESPONSE_SUGGESTED);
  question->result = result != NULL ? lg_result_ref (result) : NULL;
  g_set_weak_pointer (&question->from, from);
  g_signal_connect_swapped (question->dialog, "response::confirm", G_CALLBACK (on_confirmed),
                            question);
  g_signal_connect_swapped (question->dialog, "destroy", G_CALLBACK (question_free), question);
  return question;
}

static void
warn_if (Question *question, gboolean changes_rows)
{
  adw_message_dialog_set_response_appearance (question->dialog, "confirm",
                                              changes_rows ? ADW_RESPONSE_DESTRUCTIVE
                                                           : ADW_RESPONSE_SUGGESTED);
}

static void
on_outcome_changed (Question *question)
{
  warn_if (question, lg_outcome_list_get_mode (question->outcome) == LG_MODE_SAVE);
}

static void
add_to_form (Question *question, const char *heading, gpointer control)
{
  if (question->form == NULL)
    {
      question->form =
          g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                        "width-request", FORM_WIDTH, "margin-top", 8, NULL);
      adw_message_dialog_set_extra_child (question->dialog, GTK_WIDGET (question->form));
    }
  gtk_box_append (question->form, lg_wrapping_label_new (heading, "heading"));
  gtk_box_append (question->form, control);
}

static void
add_outcome (Question *question, LgMode mode)
{
  question->outcome = g_object_new (LG_TYPE_OUTCOME_LIST, NULL);
  lg_outcome_list_set_mode (question->outcome, mode);
  add_to_form (question, _ ("Mode"), question->outcome);
  g_signal_connect_swapped (question->outcome, "changed", G_CALLBACK (on_outcome_changed),
                            question);
  on_outcome_changed (question);
}

static void
start (LgRunner *runner, GtkWidget *from, const Question *question)
{
  lg_runner_run_source (runner, from, question->source,
                        lg_outcome_list_get_mode (question->outcome));
}

static char *
describe_source (const LgSource *source)
{
  GString *body = g_string_new (_ ("The mode chosen here applies to this job only."));

  if (source->strategy == LG_STRATEGY_REPLACE)
    g_string_append_printf (body, " %s",
                            _ ("This source deletes stored rows that its files lack."));
  if (source->strategy == LG_STRATEGY_DELETE)
    g_string_append_printf (body, " %s", _ ("This source deletes the rows that its files list."));
  else if (lg_policies[source->strategy].lists_keys)
    g_string_append_printf (body, " %s", _ (lg_strategies[source->strategy].explanation));
  if (!source->guards)
    g_string_append_printf (body, " %s", _ ("Its guards are switched off."));
  return g_string_free (body, FALSE);
}

static char *
describe_all (const LgConfig *config)
{
  g_autoptr (GString) saving = g_string_new (NULL);

  for (guint i = 0; i < config->sources->len; i++)
    {
      const LgSource *source = g_ptr_array_index (config->sources, i);

      if (source->mode == LG_MODE_SAVE)
        g_string_append_printf (saving, "%s%s", saving->len > 0 ? ", " : "", source->name);
    }
  return saving->len == 0
             ? g_strdup (_ ("Parents run before their children. No source is set to Load."))
             : g_strdup_printf (_ ("Parents run before their children. Set to Load: %s."),
                                saving->str);
}

void
lg_ask_to_start (GtkWidget *from, const LgSource *source)
{
  LgSession *session = lg_find_session (from);
  g_autofree char *heading = source != NULL
                                 ? g_strdup_printf (_ ("Start a Job for “%s”?"), source->name)
                                 : g_strdup (_ ("Run All Sources?"));
  g_autofree char *body =
      source != NULL ? describe_source (source) : describe_all (lg_session_get_config (session));
  Question *question =
      question_new (from, NULL, heading, body, source != NULL ? _ ("_Start Job") : _ ("_Run All"));

  question->act = start;
  question->source = source != NULL ? g_strdup (source->name) : NULL;
  add_outcome (question, source != NULL ? lg_outcome_resolve (source->mode) : LG_MODE_DEFAULT);
  gtk_window_present (GTK_WINDOW (question->dialog));
}

static void
run_again (LgRunner *runner, GtkWidget *from, const Question *question)
{
  lg_runner_run_again (runner, from, question->result,
                       question->outcome != NULL ? lg_outcome_list_get_mode (question->outcome)
                                                 : question->result->mode,
                       NULL);
}

void
lg_ask_to_run_again (GtkWidget *from, LgResult *result)
{
  gboolean validates = result->action == LG_ACTION_VALIDATE;
  Question *question = question_new (
      from, result, _ ("Run This Job Again?"),
      validates ? _ ("The same tables are checked as they are now, against all rules.")
                : _ ("Its files are read as they are now, with today’s rules and no overrides."),
      _ ("_Run Again"));

  question->act = run_again;
  if (!validates)
    add_outcome (question, lg_outcome_resolve (result->mode));
  gtk_window_present (GTK_WINDOW (question->dialog));
}

static char *
dup_reason (const Question *question)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (question->reason)));
}

static void
on_reason_changed (Question *question)
{
  g_autofree char *reason = dup_reason (question);

  adw_message_dialog_set_response_enabled (question->dialog, "confirm", *reason != '\0');
}

static void
override (LgRunner *runner, GtkWidget *from, const Question *question)
{
  g_autofree char *reason = dup_reason (question);

  if (*reason != '\0' && question->overridden == NULL)
    lg_runner_run_again (runner, from, question->result,
                         lg_outcome_list_get_mode (question->outcome), reason);
  else if (*reason != '\0' && question->owner != NULL)
    question->overridden (question->owner, question->result, reason);
}

static Question *
override_question_new (GtkWidget *from, LgResult *result, const char *heading,
                       const char *consequence)
{
  g_autoptr (GString) body = g_string_new (NULL);
  Question *question;

  g_ptr_array_unref (lg_result_list_overrides (result, body));
  g_string_append_printf (body, "\n%s", consequence);
  question = question_new (from, result, heading, body->str, _ ("_Override"));
  question->act = override;
  question->reason =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Why is this change intended?"),
                    "activates-default", TRUE, "margin-bottom", 8, NULL);
  lg_set_accessible_name (question->reason, _ ("Reason"));
  add_to_form (question, _ ("Reason"), question->reason);
  g_signal_connect_swapped (question->reason, "changed", G_CALLBACK (on_reason_changed), question);
  on_reason_changed (question);
  return question;
}

void
lg_ask_to_override (GtkWidget *from, LgResult *result)
{
  Question *question =
      override_question_new (from, result, _ ("Override and Run Again?"),
                             _ ("For one job, these findings count as warnings and their rows go "
                                "through. Your reason goes into the audit log."));

  add_outcome (question, lg_outcome_resolve (result->mode));
  gtk_window_present (GTK_WINDOW (question->dialog));
  gtk_widget_grab_focus (GTK_WIDGET (question->reason));
}

void
lg_ask_to_override_check (GtkWidget *from, LgResult *result, LgOverrideFunc overridden,
                          gpointer owner)
{
  Question *question = override_question_new (
      from, result, _ ("Override for This Load?"),
      _ ("The file is checked again with these findings as warnings. If you then load it, your "
         "reason goes into the audit log."));

  question->overridden = overridden;
  g_set_weak_pointer (&question->owner, owner);
  gtk_window_present (GTK_WINDOW (question->dialog));
  gtk_widget_grab_focus (GTK_WIDGET (question->reason));
}

static void
commit (LgRunner *runner, GtkWidget *from, const Question *question)
{
  lg_runner_commit (runner, from, question->result);
}

static void
undo (LgRunner *runner, GtkWidget *from, const Question *question)
{
  lg_runner_undo (runner, from, question->result);
}

/* @results are all the jobs that the answer covers. */
static Question *
covering_question_new (GtkWidget *from, GPtrArray *results, const char *heading, const char *effect,
                       const char *verb)
{
  g_autoptr (LgRunSummary) summary = lg_run_summary_new (results);
  g_autofree char *changes = results->len > 1 ? lg_run_summary_dup_changes (summary)
                                              : lg_result_dup_change_summary (results->pdata[0]);
  g_autofree char *body = g_strjoin (" ", effect, changes, NULL);
  Question *question = question_new (from, results->pdata[results->len - 1], heading, body, verb);

  warn_if (question, summary->total.deleted > 0);
  if (results->len > 1)
    adw_message_dialog_set_extra_child (
        question->dialog,
        g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child",
                      lg_run_figures_new (summary, LG_FIGURES_CHANGES), "hscrollbar-policy",
                      GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                      FIGURES_HEIGHT, "width-request", FORM_WIDTH, NULL));
  return question;
}

static gpointer
plan_commit (LgWork *work, gpointer job, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_job_plan_commit (project, *(gint64 *) job, error) : NULL;
}

static void
on_commit_planned (gpointer from, gpointer job, gpointer plan, const GError *error)
{
  GPtrArray *results = plan;
  g_autofree char *together = NULL;
  Question *question;

  if (error != NULL)
    {
      lg_show_error (from, _ ("This Cannot Be Committed"), error);
      return;
    }
  together = g_strdup_printf (
      ngettext ("This loads exactly what the simulation of %u source showed, and can be undone.",
                "This loads exactly what the simulations of all %u sources showed, and can be "
                "undone in one step.",
                results->len),
      results->len);
  question = covering_question_new (
      from, results, results->len > 1 ? _ ("Commit the Whole Run?") : _ ("Commit This Simulation?"),
      results->len > 1 ? together
                       : _ ("This loads exactly what the simulation showed, and can be undone."),
      _ ("C_ommit"));
  question->act = commit;
  gtk_window_present (GTK_WINDOW (question->dialog));
}

static gpointer
plan_undo (LgWork *work, gpointer job, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_job_plan_undo (project, *(gint64 *) job, error) : NULL;
}

static void
on_undo_planned (gpointer from, gpointer job, gpointer plan, const GError *error)
{
  GPtrArray *results = plan;
  g_autofree char *together = NULL;
  Question *question;

  if (error != NULL)
    {
      lg_show_error (from, _ ("This Cannot Be Undone"), error);
      return;
    }
  together = g_strdup_printf (
      ngettext ("The stored rows go back to what they were before %u source was loaded.",
                "The stored rows go back to what they were before all %u sources were loaded.",
                results->len),
      results->len);
  question = covering_question_new (
      from, results, results->len > 1 ? _ ("Undo the Whole Run?") : _ ("Undo This Job?"),
      results->len > 1 ? together
                       : _ ("The stored rows go back to what they were before this job."),
      _ ("_Undo"));
  question->act = undo;
  warn_if (question, TRUE);
  gtk_window_present (GTK_WINDOW (question->dialog));
}

/* The figures are the engine's own account of what it would do, so they wait for it. */
static void
plan_and_ask (GtkWidget *from, const LgResult *result, LgWorkFunc plan, LgWorkDoneFunc ask)
{
  const LgWorkType type = { plan, ask, g_free, (GDestroyNotify) g_ptr_array_unref };
  LgWorker *worker = g_object_get_data (G_OBJECT (from), "lg-planner");

  if (worker == NULL)
    g_object_set_data (G_OBJECT (from), "lg-planner", worker = lg_worker_new (from));
  lg_worker_run (worker, &type, lg_find_project_path (from),
                 g_memdup2 (&result->job, sizeof result->job));
}

void
lg_ask_to_commit (GtkWidget *from, LgResult *result)
{
  plan_and_ask (from, result, plan_commit, on_commit_planned);
}

void
lg_ask_to_undo (GtkWidget *from, LgResult *result)
{
  plan_and_ask (from, result, plan_undo, on_undo_planned);
}
