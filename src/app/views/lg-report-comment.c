#include "views/lg-report-comment.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "widgets/lg-basics.h"

#define FIELD_WIDTH 420

/* Its dialog owns it. */
typedef struct
{
  GtkWidget *owner; /* weak */
  LgCommentFunc given;
  GtkEditable *field;
} Question;

static void
question_free (Question *question)
{
  g_clear_weak_pointer (&question->owner);
  g_free (question);
}

static void
on_confirmed (const Question *question)
{
  if (question->owner != NULL)
    question->given (question->owner, gtk_editable_get_text (question->field));
}

void
lg_ask_for_report_comment (GtkWidget *owner, const char *comment, LgCommentFunc given)
{
  Question *question = g_new0 (Question, 1);
  AdwMessageDialog *dialog = lg_question_new (
      owner, _ ("Export Report"),
      _ ("The first page names the file, who checked it and when, and what was found. You can add "
         "a comment for whoever reads it."),
      _ ("_Export…"), ADW_RESPONSE_SUGGESTED);

  g_set_weak_pointer (&question->owner, owner);
  question->given = given;
  question->field = g_object_new (GTK_TYPE_ENTRY, "text", comment != NULL ? comment : "",
                                  "placeholder-text", _ ("Comment (optional)"), "activates-default",
                                  TRUE, "width-request", FIELD_WIDTH, NULL);
  lg_set_accessible_name (question->field, _ ("Comment"));
  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (question->field));
  g_signal_connect_swapped (dialog, "response::confirm", G_CALLBACK (on_confirmed), question);
  g_signal_connect_swapped (dialog, "destroy", G_CALLBACK (question_free), question);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (question->field));
}
