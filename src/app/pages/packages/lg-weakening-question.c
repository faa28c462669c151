#include "pages/packages/lg-weakening-question.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "model/lg-config-diff.h"
#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-difference-view.h"

#define MAX_LISTED 4
#define MAX_CHARACTERS 160

typedef struct
{
  GtkEditable *reason;
  void (*agreed) (GtkWidget *from, const char *reason);
} Question;

static char *
dup_reason (GtkEditable *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

static void
on_reason_changed (GtkEditable *entry, AdwMessageDialog *dialog)
{
  g_autofree char *reason = dup_reason (entry);

  adw_message_dialog_set_response_enabled (dialog, "confirm", *reason != '\0');
}

static void
on_confirmed (GObject *dialog, const char *response, GtkWidget *from)
{
  const Question *question = g_object_get_data (dialog, "question");
  g_autofree char *reason = dup_reason (question->reason);

  if (*reason != '\0')
    question->agreed (from, reason);
}

static void
list_items (GtkBox *box, const GPtrArray *weakening)
{
  guint n_more = weakening->len - MIN (weakening->len, MAX_LISTED);
  g_autofree char *more =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %u more", "and %u more", n_more), n_more);

  for (guint i = 0; i < weakening->len - n_more; i++)
    {
      const LgDifference *difference = weakening->pdata[i];
      g_autofree char *text =
          g_strdup_printf ("%s %s: %s", lg_object_type_get_label (difference->object_type),
                           difference->object, difference->weakening);
      g_autofree char *shown = lg_dup_shortened (text, MAX_CHARACTERS);

      gtk_box_append (box, lg_wrapping_label_new (shown, "warning"));
    }
  if (n_more > 0)
    gtk_box_append (box, lg_wrapping_label_new (more, "warning"));
}

void
lg_ask_to_weaken (GtkWidget *from, const GPtrArray *weakening,
                  void (*agreed) (GtkWidget *from, const char *reason))
{
  AdwMessageDialog *dialog = lg_question_new (
      from, _ ("Weaken Protection?"),
      _ ("Rows or changes that are stopped today may then get through. The audit log marks each "
         "such item, and keeps your reason."),
      _ ("_Import"), ADW_RESPONSE_DESTRUCTIVE);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  GtkEditable *reason =
      g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Why is this change intended?"),
                    "activates-default", TRUE, "margin-top", 4, NULL);
  Question *question = g_new (Question, 1);

  *question = (Question){ reason, agreed };
  g_object_set_data_full (G_OBJECT (dialog), "question", question, g_free);
  list_items (box, weakening);
  lg_set_accessible_name (reason, _ ("Reason"));
  gtk_box_append (box, GTK_WIDGET (reason));
  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (box));
  adw_message_dialog_set_default_response (dialog, "confirm");
  g_signal_connect_object (reason, "changed", G_CALLBACK (on_reason_changed), dialog, 0);
  g_signal_connect_object (dialog, "response::confirm", G_CALLBACK (on_confirmed), from, 0);
  on_reason_changed (reason, dialog);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (reason));
}
