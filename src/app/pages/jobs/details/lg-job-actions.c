#include "pages/jobs/details/lg-job-actions.h"

#include <glib/gi18n-lib.h>

#include "core/lg-runner.h"
#include "job/recorded/lg-again.h"
#include "job/recorded/lg-commit.h"
#include "views/lg-job-questions.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

/* The first that is possible is the likeliest next step; Run Again is never suggested. */
typedef enum
{
  COMMIT,
  OVERRIDE,
  UNDO,
  RUN_AGAIN,
  N_ACTIONS
} Action;

static const struct
{
  const char *title;
  const char *button;
  const char *effect;
  void (*ask) (GtkWidget *from, LgResult *result);
} actions[N_ACTIONS] = {
  [COMMIT] = { N_ ("Commit"), N_ ("_Commit…"), N_ ("Loads exactly what this simulation shows."),
               lg_ask_to_commit },
  [OVERRIDE] = { N_ ("Override and Run Again"), N_ ("_Override and Run Again…"),
                 N_ ("Lets an intended change through once, with a reason."), lg_ask_to_override },
  [UNDO] = { N_ ("Undo"), N_ ("_Undo…"), N_ ("Restores the rows that this job changed."),
             lg_ask_to_undo },
  [RUN_AGAIN] = { N_ ("Run Again"), NULL, N_ ("Repeats the job, in a mode of your choice."),
                  lg_ask_to_run_again },
};

typedef struct
{
  gint64 job;
  GError *commit;
  GError *undo;
} Refusals;

struct _LgJobActions
{
  AdwBin parent_instance;

  AdwActionRow *rows[N_ACTIONS];
  GtkWidget *page;
  GtkButton *shortcut;
  Action suggested;

  LgSession *session;
  LgResult *result;
  char *obstacles[N_ACTIONS]; /* NULL if it is possible */
  LgWorker *worker;
};

G_DEFINE_FINAL_TYPE (LgJobActions, lg_job_actions, ADW_TYPE_BIN)

static void
show_actions (LgJobActions *self)
{
  gboolean busy = lg_worker_is_busy (lg_runner_get_worker (lg_session_get_runner (self->session)));

  self->suggested = RUN_AGAIN;
  for (Action action = N_ACTIONS; action-- > 0;)
    {
      const char *obstacle = self->obstacles[action];

      if (obstacle == NULL && busy)
        obstacle = _ ("Wait for the running job to end.");
      lg_text_row_set_subtitle (self->rows[action],
                                obstacle != NULL ? obstacle : _ (actions[action].effect));
      gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (self->rows[action]), obstacle == NULL);
      if (obstacle == NULL)
        self->suggested = action;
    }

  gtk_widget_set_visible (GTK_WIDGET (self->shortcut), self->suggested != RUN_AGAIN);
  if (self->suggested != RUN_AGAIN)
    gtk_button_set_label (self->shortcut, _ (actions[self->suggested].button));
  if (self->suggested == COMMIT)
    gtk_widget_add_css_class (GTK_WIDGET (self->shortcut), "suggested-action");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->shortcut), "suggested-action");
}

static void
set_obstacle (LgJobActions *self, Action action, const char *obstacle)
{
  g_free (self->obstacles[action]);
  self->obstacles[action] = g_strdup (obstacle);
}

static void
refusals_free (gpointer data)
{
  Refusals *refusals = data;

  g_clear_error (&refusals->commit);
  g_clear_error (&refusals->undo);
  g_free (refusals);
}

static gpointer
ask_in_thread (LgWork *work, gpointer input, GError **error)
{
  Refusals *refusals = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    {
      lg_job_can_commit (project, refusals->job, &refusals->commit);
      lg_job_can_undo (project, refusals->job, &refusals->undo);
    }
  return NULL;
}

static void
on_answered (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  const Refusals *refusals = input;
  const GError *commit = error != NULL ? error : refusals->commit;
  const GError *undo = error != NULL ? error : refusals->undo;

  set_obstacle (owner, COMMIT, commit != NULL ? commit->message : NULL);
  set_obstacle (owner, UNDO, undo != NULL ? undo->message : NULL);
  show_actions (owner);
}

void
lg_job_actions_set_result (LgJobActions *self, LgResult *result)
{
  static const LgWorkType type = { ask_in_thread, on_answered, refusals_free };
  G_GNUC_UNUSED g_autoptr (LgResult) before = self->result;
  const LgConfig *config = lg_session_get_config (self->session);
  Refusals *refusals;

  lg_worker_abandon (self->worker);
  self->result = result != NULL ? lg_result_ref (result) : NULL;
  for (Action action = 0; action < N_ACTIONS; action++)
    set_obstacle (self, action, _ ("Looking at the project…"));
  if (result != NULL)
    {
      set_obstacle (self, RUN_AGAIN, lg_result_find_obstacle_to_running (result, config));
      set_obstacle (self, OVERRIDE, lg_result_find_obstacle_to_overriding (result, config));
      refusals = g_new0 (Refusals, 1);
      refusals->job = result->job;
      lg_worker_run (self->worker, &type, lg_session_get_path (self->session), refusals);
    }
  show_actions (self);
}

static void
on_row_activated (LgJobActions *self, GtkListBoxRow *row)
{
  actions[gtk_list_box_row_get_index (row)].ask (self->page, self->result);
}

static void
on_shortcut_clicked (LgJobActions *self)
{
  actions[self->suggested].ask (self->page, self->result);
}

void
lg_job_actions_set_up (LgJobActions *self, LgSession *session, GtkWidget *page, GtkButton *shortcut)
{
  self->session = session;
  self->page = page;
  self->shortcut = shortcut;
  g_signal_connect_object (shortcut, "clicked", G_CALLBACK (on_shortcut_clicked), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_runner_get_worker (lg_session_get_runner (session)), "notify::busy",
                           G_CALLBACK (show_actions), self, G_CONNECT_SWAPPED);
  lg_job_actions_set_result (self, NULL);
}

static void
lg_job_actions_finalize (GObject *object)
{
  LgJobActions *self = LG_JOB_ACTIONS (object);

  g_clear_pointer (&self->result, lg_result_unref);
  for (Action action = 0; action < N_ACTIONS; action++)
    g_free (self->obstacles[action]);
  G_OBJECT_CLASS (lg_job_actions_parent_class)->finalize (object);
}

static void
lg_job_actions_class_init (LgJobActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_job_actions_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "jobactions");
}

static void
lg_job_actions_init (LgJobActions *self)
{
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "css-classes", (const char *[]){ "boxed-list", NULL }, NULL);

  self->worker = lg_worker_new (self);
  for (Action action = 0; action < N_ACTIONS; action++)
    {
      GtkWidget *arrow = gtk_image_new_from_icon_name ("go-next-symbolic");

      self->rows[action] = lg_text_row_new (_ (actions[action].title), NULL);
      g_object_bind_property (self->rows[action], "activatable", arrow, "visible",
                              G_BINDING_SYNC_CREATE);
      adw_action_row_add_suffix (self->rows[action], arrow);
      gtk_list_box_append (list, GTK_WIDGET (self->rows[action]));
    }
  lg_set_accessible_name (list, _ ("Actions"));
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_row_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (list));
}
