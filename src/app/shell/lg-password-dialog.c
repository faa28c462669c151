#include "shell/lg-password-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "read/database/lg-database.h"
#include "widgets/lg-basics.h"

#define CHECK_CANCEL_US 100000

/* Shared by the thread that waits and the main one, and counted. */
typedef struct
{
  LgConnection *connection;
  char *refusal;
  GAsyncQueue *answers; /* a password, or "" for none */
  GtkWidget *dialog;    /* main thread only, and weak */
  GtkWidget *entry;     /* likewise, but kept: GTK still uses it once Enter has closed the dialog */
} Question;

static void
question_clear (gpointer data)
{
  Question *question = data;

  lg_connection_free (question->connection);
  g_free (question->refusal);
  g_async_queue_unref (question->answers);
  g_clear_object (&question->entry);
}

static void
question_unref (gpointer question)
{
  g_atomic_rc_box_release_full (question, question_clear);
}

static void
on_response (AdwMessageDialog *dialog, const char *response, Question *question)
{
  GtkEditable *entry = GTK_EDITABLE (question->entry);

  g_async_queue_push (
      question->answers,
      g_strdup (g_str_equal (response, "confirm") ? gtk_editable_get_text (entry) : ""));
  g_clear_weak_pointer (&question->dialog);
}

static gboolean
show_question (gpointer data)
{
  Question *question = data;
  GtkWindow *window =
      gtk_application_get_active_window (GTK_APPLICATION (g_application_get_default ()));
  g_autofree char *heading = g_strdup_printf (_ ("Password for “%s”"), question->connection->name);
  g_autofree char *body = g_strdup_printf (
      question->refusal != NULL ? _ ("%s did not take that password. Try again.")
                                : _ ("%s asks for one. It is kept only until Loadgate is closed."),
      question->connection->address);
  AdwMessageDialog *dialog;
  GtkWidget *entry;

  if (window == NULL)
    {
      g_async_queue_push (question->answers, g_strdup (""));
      return G_SOURCE_REMOVE;
    }
  entry = g_object_new (GTK_TYPE_PASSWORD_ENTRY, "show-peek-icon", TRUE, "activates-default", TRUE,
                        NULL);
  dialog =
      lg_question_new (GTK_WIDGET (window), heading, body, _ ("C_onnect"), ADW_RESPONSE_SUGGESTED);
  lg_set_accessible_name (entry, _ ("Password"));
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_set_default_response (dialog, "confirm");
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), question);
  g_object_set_data_full (G_OBJECT (dialog), "lg-question", g_atomic_rc_box_acquire (question),
                          question_unref);
  question->entry = g_object_ref (entry);
  g_set_weak_pointer (&question->dialog, GTK_WIDGET (dialog));
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
  return G_SOURCE_REMOVE;
}

static gboolean
withdraw_question (gpointer data)
{
  Question *question = data;

  if (question->dialog != NULL)
    gtk_window_close (GTK_WINDOW (question->dialog));
  return G_SOURCE_REMOVE;
}

static char *
ask (const LgConnection *connection, const char *refusal, GCancellable *cancellable, gpointer data)
{
  Question *question = g_atomic_rc_box_new (Question);
  g_autofree char *answer = NULL;

  *question = (Question){ lg_connection_copy (connection), g_strdup (refusal),
                          g_async_queue_new_full (g_free) };
  g_idle_add_full (G_PRIORITY_DEFAULT, show_question, g_atomic_rc_box_acquire (question),
                   question_unref);
  while (answer == NULL && !g_cancellable_is_cancelled (cancellable))
    answer = g_async_queue_timeout_pop (question->answers, CHECK_CANCEL_US);
  g_idle_add_full (G_PRIORITY_DEFAULT, withdraw_question, question, question_unref);
  return answer != NULL && *answer != '\0' ? g_steal_pointer (&answer) : NULL;
}

void
lg_password_dialog_init (void)
{
  lg_database_set_password_func (ask, NULL);
}
