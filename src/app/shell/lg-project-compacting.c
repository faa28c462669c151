#include "shell/lg-project-compacting.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-worker.h"
#include "store/lg-compact.h"

#define CHOICES_WIDTH 420

typedef struct
{
  GtkWidget *window;
  AdwMessageDialog *question;
  GtkCheckButton *outputs;
  GtkCheckButton *forget;
} Choices;

static void
report (double fraction, const char *text, gpointer work)
{
  lg_work_report (work, fraction, text);
}

static gpointer
compact (LgWork *work, gpointer input, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);
  LgCompacting *options = input;

  options->report = report;
  options->report_data = work;
  return project != NULL ? lg_project_compact (project, options, error) : NULL;
}

static void
on_compacted (gpointer dialog, gpointer input, gpointer compaction, const GError *error)
{
  GtkWidget *window = GTK_WIDGET (gtk_window_get_transient_for (dialog));
  g_autofree char *told = error == NULL ? lg_compaction_describe (compaction) : NULL;

  /* Even a cancelled run may have done its first steps. */
  if (lg_find_session (window) != NULL)
    lg_session_notify_data_changed (lg_find_session (window));
  if (error == NULL)
    lg_show_message (window, _ ("Project Compacted"), told);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    lg_toast (window, _ ("Compacting was cancelled. The audit log shows whether it had begun."));
  else
    lg_show_error (window, _ ("Could Not Compact the Project"), error);
  gtk_window_destroy (dialog);
}

/* The dialog stays until the work has stopped, so that the pages hear of what it did. */
static gboolean
on_progress_closed (GtkWindow *dialog, LgWorker *worker)
{
  lg_worker_cancel (worker);
  return TRUE;
}

static gboolean
clamp_fraction (GBinding *binding, const GValue *from, GValue *to, gpointer unused)
{
  g_value_set_double (to, MAX (g_value_get_double (from), 0));
  return TRUE;
}

static void
run (GtkWidget *window, const LgCompacting *options)
{
  static const LgWorkType type = { compact, on_compacted, g_free,
                                   (GDestroyNotify) lg_compaction_free };
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (window), _ ("Compacting…"), NULL);
  GtkWidget *bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, NULL);
  LgWorker *worker = lg_worker_new (dialog);

  gtk_accessible_update_property (GTK_ACCESSIBLE (bar), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Compacting…"), -1);
  g_object_bind_property (worker, "text", bar, "text", G_BINDING_DEFAULT);
  g_object_bind_property_full (worker, "fraction", bar, "fraction", G_BINDING_DEFAULT,
                               clamp_fraction, NULL, NULL, NULL);
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog), bar);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "cancel", _ ("_Cancel"));
  g_signal_connect_object (dialog, "close-request", G_CALLBACK (on_progress_closed), worker, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  lg_worker_run (worker, &type, lg_session_get_path (lg_find_session (window)),
                 g_memdup2 (options, sizeof *options));
}

static void
on_confirmed (Choices *choices)
{
  if (lg_find_session (choices->window) != NULL)
    run (choices->window,
         &(LgCompacting){ .forgets_history = gtk_check_button_get_active (choices->forget),
                          .removes_outputs = gtk_check_button_get_active (choices->outputs) });
}

static void
on_forget_toggled (Choices *choices)
{
  gboolean forgets = gtk_check_button_get_active (choices->forget);

  adw_message_dialog_set_response_appearance (
      choices->question, "confirm", forgets ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_response_label (choices->question, "confirm",
                                         forgets ? _ ("_Forget and Compact") : _ ("C_ompact"));
  adw_message_dialog_set_default_response (choices->question, forgets ? "cancel" : "confirm");
  if (forgets)
    gtk_check_button_set_active (choices->outputs, TRUE);
  gtk_widget_set_sensitive (GTK_WIDGET (choices->outputs), !forgets);
}

static GtkCheckButton *
add_choice (GtkWidget *list, const char *title, const char *subtitle)
{
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                    "activatable-widget", check, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  adw_action_row_add_prefix (row, check);
  gtk_list_box_append (GTK_LIST_BOX (list), GTK_WIDGET (row));
  return GTK_CHECK_BUTTON (check);
}

void
lg_project_compacting_start (LgWindow *window)
{
  const char *path = lg_session_get_path (lg_find_session (GTK_WIDGET (window)));
  g_autofree char *size = g_format_size (lg_project_measure (path));
  g_autofree char *body = g_strdup_printf (
      _ ("The project takes %s. Compacting gives back its free space, and removes the files of "
         "pruned simulations that were never committed. Stored rows and rules stay as they are."),
      size);
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "width-request", CHOICES_WIDTH, NULL);
  Choices *choices = g_new (Choices, 1);

  choices->window = GTK_WIDGET (window);
  choices->question = lg_question_new (GTK_WIDGET (window), _ ("Compact the Project?"), body,
                                       _ ("C_ompact"), ADW_RESPONSE_SUGGESTED);
  choices->outputs = add_choice (list, _ ("Remove All Output Files of Pruned Jobs"),
                                 _ ("Guard logs and the files of committed simulations go too."));
  choices->forget = add_choice (
      list, _ ("Forget History"),
      _ ("Erases old values, findings and output files for good. No earlier job can be undone or "
         "committed, and what is usual is learnt afresh."));
  gtk_widget_add_css_class (list, "boxed-list");
  adw_message_dialog_set_extra_child (choices->question, list);
  g_object_set_data_full (G_OBJECT (choices->question), "choices", choices, g_free);
  g_signal_connect_swapped (choices->forget, "toggled", G_CALLBACK (on_forget_toggled), choices);
  g_signal_connect_swapped (choices->question, "response::confirm", G_CALLBACK (on_confirmed),
                            choices);
  gtk_window_present (GTK_WINDOW (choices->question));
}
