#include "pages/jobs/details/lg-job-actions.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "core/lg-runner.h"
#include "job/recorded/lg-again.h"
#include "job/recorded/lg-commit.h"
#include "views/lg-job-questions.h"
#include "widgets/lg-fields.h"

/* The first that applies is the likeliest next step. */
typedef enum
{
  COMMIT,
  OVERRIDE,
  UNDO,
  SHOW_RELATED,
  RUN_AGAIN,
  N_ACTIONS
} Action;

static const struct
{
  const char *label;
  const char *effect;
  void (*ask) (GtkWidget *from, LgResult *result);
  const char *run_label; /* for a job of a Run All, if it acts on the whole run */
  const char *run_effect;
} actions[N_ACTIONS] = {
  [COMMIT] = { N_ ("_Commit…"), N_ ("Loads exactly what this simulation shows."), lg_ask_to_commit,
               N_ ("_Commit Whole Run…"),
               N_ ("Loads what all the simulations of its Run All show.") },
  [OVERRIDE] = { N_ ("_Override and Run Again…"),
                 N_ ("Lets an intended change through once, with a reason."), lg_ask_to_override },
  [UNDO] = { N_ ("_Undo…"), N_ ("Restores the rows that this job changed."), lg_ask_to_undo,
             N_ ("_Undo Whole Run…"),
             N_ ("Restores the rows that all the jobs of its Run All changed.") },
  [RUN_AGAIN] = { N_ ("Run _Again…"), N_ ("Repeats the job, in a mode of your choice."),
                  lg_ask_to_run_again },
};

/* Whether the project allows a job's COMMIT or UNDO. */
typedef struct
{
  gint64 job;
  Action action;
} Question;

struct _LgJobActions
{
  GtkBox parent_instance;

  GtkWidget *buttons[N_ACTIONS];
  GtkWidget *page;

  char *obstacle; /* a property */

  LgSession *session;
  LgResult *result;
  gint64 related_job; /* its commit, or the simulation that it commits; else 0 */
  LgWorker *worker;
};

G_DEFINE_FINAL_TYPE (LgJobActions, lg_job_actions, GTK_TYPE_BOX)

/* @allowed is COMMIT or UNDO if the project allows that, and else N_ACTIONS. */
static void
show_actions (LgJobActions *self, Action allowed)
{
  const LgConfig *config = lg_session_get_config (self->session);
  const gboolean applies[N_ACTIONS] = {
    [COMMIT] = allowed == COMMIT,
    [OVERRIDE] = lg_result_find_obstacle_to_overriding (self->result, config) == NULL,
    [UNDO] = allowed == UNDO,
    [SHOW_RELATED] = self->related_job != 0,
    [RUN_AGAIN] = lg_result_find_obstacle_to_running (self->result, config) == NULL,
  };
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, self->related_job);
  g_autofree char *link = g_strdup_printf (_ ("Show Job %s"), number);
  gboolean is_first = TRUE;

  gtk_button_set_label (GTK_BUTTON (self->buttons[SHOW_RELATED]), link);
  for (Action action = 0; action < N_ACTIONS; action++)
    {
      gtk_widget_set_visible (self->buttons[action], applies[action]);
      gtk_button_set_has_frame (GTK_BUTTON (self->buttons[action]), is_first);
      is_first &= !applies[action];
    }
}

static gpointer
ask_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Question *question = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL && question->action == COMMIT)
    lg_job_can_commit (project, question->job, error);
  else if (project != NULL)
    lg_job_can_undo (project, question->job, error);
  return NULL;
}

static void
on_answered (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  show_actions (owner, error == NULL ? ((Question *) input)->action : N_ACTIONS);
  g_object_set (owner, "obstacle", error != NULL ? error->message : NULL, NULL);
}

/* Returns: COMMIT or UNDO if a user would look for it on such a job, and else N_ACTIONS. */
static Action
get_expected (const LgJobRecord *record)
{
  const LgResult *result = record->result;

  if (result->saved)
    return record->undone ? N_ACTIONS : UNDO;
  return result->mode == LG_MODE_SIMULATION && result->status < LG_STATUS_SKIPPED
                 && record->committed_by == 0
             ? COMMIT
             : N_ACTIONS;
}

static void
name_buttons (LgJobActions *self, gboolean is_in_run)
{
  for (Action action = 0; action < N_ACTIONS; action++)
    {
      gboolean covers_run = is_in_run && actions[action].run_label != NULL;

      if (action != SHOW_RELATED)
        g_object_set (self->buttons[action], "label",
                      _ (covers_run ? actions[action].run_label : actions[action].label),
                      "tooltip-text",
                      _ (covers_run ? actions[action].run_effect : actions[action].effect), NULL);
    }
}

void
lg_job_actions_set_record (LgJobActions *self, const LgJobRecord *record)
{
  static const LgWorkType type = { ask_in_thread, on_answered, g_free };
  Question question;

  lg_worker_abandon (self->worker);
  g_clear_pointer (&self->result, lg_result_unref);
  if (record == NULL)
    {
      for (Action action = 0; action < N_ACTIONS; action++)
        gtk_widget_set_visible (self->buttons[action], FALSE);
      g_object_set (self, "obstacle", NULL, NULL);
      return;
    }
  name_buttons (self, record->run != 0);
  self->result = lg_result_ref (record->result);
  self->related_job = record->committed_by != 0 ? record->committed_by : record->result->commits;
  question = (Question){ record->result->job, get_expected (record) };
  if (question.action == N_ACTIONS)
    on_answered (self, &question, NULL, NULL);
  else
    lg_worker_run (self->worker, &type, lg_session_get_path (self->session),
                   g_memdup2 (&question, sizeof question));
}

const char *
lg_job_actions_get_obstacle (LgJobActions *self)
{
  return self->obstacle;
}

static void
on_clicked (LgJobActions *self, GtkWidget *button)
{
  Action action = 0;

  while (self->buttons[action] != button)
    action++;
  if (action == SHOW_RELATED)
    lg_show_job (self->page, self->related_job);
  else
    actions[action].ask (self->page, self->result);
}

void
lg_job_actions_set_up (LgJobActions *self, LgSession *session, GtkWidget *page)
{
  self->session = session;
  self->page = page;
  for (Action action = 0; action < N_ACTIONS; action++)
    if (action != SHOW_RELATED)
      g_object_bind_property (lg_runner_get_worker (lg_session_get_runner (session)), "busy",
                              self->buttons[action], "sensitive",
                              G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
}

static void
lg_job_actions_dispose (GObject *object)
{
  g_clear_pointer (&LG_JOB_ACTIONS (object)->result, lg_result_unref);
  G_OBJECT_CLASS (lg_job_actions_parent_class)->dispose (object);
}

static void
lg_job_actions_class_init (LgJobActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lg_job_actions_dispose;
  lg_class_add_field (klass, LgJobActions, obstacle, G_TYPE_STRING);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "jobactions");
}

static void
lg_job_actions_init (LgJobActions *self)
{
  self->worker = lg_worker_new (self);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER, NULL);
  for (Action action = 0; action < N_ACTIONS; action++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "use-underline", TRUE, "visible", FALSE, NULL);

      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
      gtk_box_append (GTK_BOX (self), button);
      self->buttons[action] = button;
    }
  gtk_widget_add_css_class (self->buttons[COMMIT], "suggested-action");
}
