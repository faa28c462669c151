#include "views/lg-job-questions.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-words.h"
#include "core/lg-navigation.h"
#include "core/lg-runner.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-outcome-list.h"

#define FORM_WIDTH 420

typedef struct _Question Question;

/* Its dialog owns it. */
struct _Question
{
  void (*act) (LgRunner *runner, GtkWidget *from, const Question *question);
  AdwMessageDialog *dialog;
  char *source;
  LgResult *result;
  GtkBox *form;
  LgOutcomeList *outcome;
  GtkEditable *reason;
};

static void
question_free (gpointer data)
{
  Question *question = data;

  g_free (question->source);
  g_clear_pointer (&question->result, lg_result_unref);
  g_free (question);
}

static void
on_confirmed (AdwMessageDialog *dialog, const char *response, GtkWidget *from)
{
  const Question *question = g_object_get_data (G_OBJECT (dialog), "lg-question");
  LgRunner *runner = lg_session_get_runner (lg_find_session (from));

  question->act (runner, from, question);
}

static Question *
question_new (GtkWidget *from, LgResult *result, const char *heading, const char *body,
              const char *verb)
{
  Question *question = g_new0 (Question, 1);

  question->dialog = lg_question_new (from, heading, body, verb, ADW_RESPONSE_SUGGESTED);
  question->result = result != NULL ? lg_result_ref (result) : NULL;
  g_object_set_data_full (G_OBJECT (question->dialog), "lg-question", question, question_free);
  g_signal_connect_object (question->dialog, "response::confirm", G_CALLBACK (on_confirmed), from,
                           0);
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
add_outcome (Question *question, LgMode mode)
{
  question->form = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 8, "width-request", FORM_WIDTH, "margin-top", 8, NULL);
  question->outcome = g_object_new (LG_TYPE_OUTCOME_LIST, NULL);
  lg_outcome_list_set_mode (question->outcome, mode);
  gtk_box_append (question->form, lg_wrapping_label_new (_ ("Job Run Outcome"), "heading"));
  gtk_box_append (question->form, GTK_WIDGET (question->outcome));
  adw_message_dialog_set_extra_child (question->dialog, GTK_WIDGET (question->form));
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
  GString *body = g_string_new (_ ("The outcome chosen here applies to this job only."));

  if (source->strategy == LG_STRATEGY_REPLACE)
    g_string_append_printf (body, " %s",
                            _ ("This source deletes stored rows that its files lack."));
  if (source->strategy == LG_STRATEGY_DELETE)
    g_string_append_printf (body, " %s", _ ("This source deletes the rows that its files list."));
  else if (lg_policies[source->strategy].lists_keys)
    g_string_append_printf (body, " %s", _ (lg_strategies[source->strategy].explanation));
  if (!source->guards)
    g_string_append_printf (body, " %s", _ ("Its guards are turned off."));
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
             ? g_strdup (_ ("Parents run before their children. No source is set to save changes."))
             : g_strdup_printf (_ ("Parents run before their children. Set to save changes: %s."),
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
                       NULL, NULL);
}

void
lg_ask_to_run_again (GtkWidget *from, LgResult *result)
{
  gboolean validates = result->action == LG_ACTION_VALIDATE;
  Question *question = question_new (
      from, result, _ ("Run This Job Again?"),
      validates ? _ ("The same tables are validated as they are now, against all rules.")
                : _ ("Its files are read as they are now, with today’s rules and no overrides."),
      _ ("_Run Again"));

  question->act = run_again;
  if (!validates)
    add_outcome (question, lg_outcome_resolve (result->mode));
  gtk_window_present (GTK_WINDOW (question->dialog));
}

GPtrArray *
lg_result_list_overridable (const LgResult *result, GString *names)
{
  g_autoptr (GPtrArray) codes = g_ptr_array_new_with_free_func (g_free);

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, t);

      for (guint r = 0; r < table->rules->len; r++)
        {
          const LgRuleResult *rule = g_ptr_array_index (table->rules, r);

          if (rule->failed_job && !rule->can_override)
            return g_ptr_array_new ();
          if (rule->failed_job)
            g_ptr_array_add (codes, g_strjoin (".", table->name, rule->code, NULL));
          if (rule->failed_job && names != NULL)
            g_string_append_printf (names, "%s\n", rule->name);
        }
    }
  return g_steal_pointer (&codes);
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
  g_autoptr (GPtrArray) codes = lg_result_list_overridable (question->result, NULL);
  g_autofree char *reason = dup_reason (question);

  /* Otherwise what was overridden before would stop the job again. */
  for (guint i = 0; i < question->result->overrides->len; i++)
    g_ptr_array_add (codes, g_strdup (g_ptr_array_index (question->result->overrides, i)));
  if (*reason != '\0')
    lg_runner_run_again (runner, from, question->result,
                         lg_outcome_list_get_mode (question->outcome), codes, reason);
}

void
lg_ask_to_override (GtkWidget *from, LgResult *result)
{
  g_autoptr (GString) body = g_string_new (NULL);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Why is this change intended?"),
                    "activates-default", TRUE, "margin-bottom", 8, NULL);
  Question *question;

  g_ptr_array_unref (lg_result_list_overridable (result, body));
  g_string_append_printf (body, "\n%s",
                          _ ("For one job, these findings count as warnings and their rows go "
                             "through. Your reason goes into the audit log."));
  question = question_new (from, result, _ ("Override and Run Again?"), body->str, _ ("_Override"));
  question->act = override;
  question->reason = GTK_EDITABLE (entry);
  add_outcome (question, lg_outcome_resolve (result->mode));
  lg_set_accessible_name (entry, _ ("Reason"));
  gtk_box_prepend (question->form, entry);
  gtk_box_prepend (question->form, lg_wrapping_label_new (_ ("Reason"), "heading"));
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_reason_changed), question);
  on_reason_changed (question);
  gtk_window_present (GTK_WINDOW (question->dialog));
  gtk_widget_grab_focus (entry);
}

static void
commit (LgRunner *runner, GtkWidget *from, const Question *question)
{
  lg_runner_commit (runner, from, question->result);
}

void
lg_ask_to_commit (GtkWidget *from, LgResult *result)
{
  g_autofree char *changes = lg_result_dup_change_summary (result);
  g_autofree char *body = g_strjoin (
      " ",
      result->batch != 0 ? _ (
          "This saves what the simulations of all sources that ran together showed. In this one:")
                         : _ ("This saves exactly what the simulation showed, and can be undone."),
      changes, NULL);
  Question *question =
      question_new (from, result, _ ("Commit This Simulation?"), body, _ ("C_ommit"));

  question->act = commit;
  warn_if (question, lg_result_sum_rows (result).deleted > 0);
  gtk_window_present (GTK_WINDOW (question->dialog));
}

static void
undo (LgRunner *runner, GtkWidget *from, const Question *question)
{
  lg_runner_undo (runner, from, question->result);
}

void
lg_ask_to_undo (GtkWidget *from, LgResult *result)
{
  g_autofree char *changes = lg_result_dup_change_summary (result);
  g_autofree char *body = g_strjoin (
      " ", _ ("The stored rows go back to what they were before this job."), changes, NULL);
  Question *question = question_new (from, result, _ ("Undo This Job?"), body, _ ("_Undo"));

  question->act = undo;
  warn_if (question, TRUE);
  gtk_window_present (GTK_WINDOW (question->dialog));
}
