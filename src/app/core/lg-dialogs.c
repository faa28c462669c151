#include "core/lg-dialogs.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"

GtkWindow *
lg_get_window (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);

  return GTK_IS_WINDOW (root) ? GTK_WINDOW (root) : NULL;
}

/* An answer may close the window below. GTK 4.8 still touches that when it frees the dialog. */
static void
keep_window_below (GtkWindow *dialog)
{
  GtkWindow *below = gtk_window_get_transient_for (dialog);

  if (below != NULL)
    g_object_set_data_full (G_OBJECT (dialog), "lg-below", g_object_ref (below), g_object_unref);
}

AdwMessageDialog *
lg_question_new (GtkWidget *parent, const char *heading, const char *body, const char *verb,
                 AdwResponseAppearance appearance)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (lg_get_window (parent), heading, body));

  g_signal_connect (dialog, "response", G_CALLBACK (keep_window_below), NULL);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "confirm", verb, NULL);
  adw_message_dialog_set_response_appearance (dialog, "confirm", appearance);
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_default_response (
      dialog, appearance == ADW_RESPONSE_DESTRUCTIVE ? "cancel" : "confirm");
  return dialog;
}

AdwMessageDialog *
lg_save_question_new (GtkWidget *parent, const char *heading, const char *body)
{
  AdwMessageDialog *dialog =
      lg_question_new (parent, heading, body, _ ("_Save"), ADW_RESPONSE_SUGGESTED);

  adw_message_dialog_add_response (dialog, "discard", _ ("_Discard"));
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  return dialog;
}

void
lg_confirm (GtkWidget *parent, const char *heading, const char *body, const char *verb,
            AdwResponseAppearance appearance, void (*confirmed) (gpointer owner), gpointer owner)
{
  AdwMessageDialog *dialog = lg_question_new (parent, heading, body, verb, appearance);

  g_signal_connect_object (dialog, "response::confirm", G_CALLBACK (confirmed), owner,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
lg_show_message (GtkWidget *parent, const char *heading, const char *body)
{
  g_autofree char *text = g_utf8_make_valid (body, -1);
  GtkWidget *dialog = adw_message_dialog_new (lg_get_window (parent), heading, text);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

void
lg_show_error (GtkWidget *parent, const char *heading, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    lg_show_message (parent, heading, error->message);
}

/* A dialog with no overlay of its own shows its toasts in the window below it. */
static AdwToastOverlay *
find_toast_overlay (GtkWidget *widget)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  GtkWidget *window = lg_find_main_window (widget);

  if (overlay == NULL && window != NULL)
    overlay = adw_application_window_get_content (ADW_APPLICATION_WINDOW (window));
  return ADW_IS_TOAST_OVERLAY (overlay) ? ADW_TOAST_OVERLAY (overlay) : NULL;
}

static void
forget_toast (GObject *overlay)
{
  g_object_set_data (overlay, "lg-toast", NULL);
}

AdwToast *
lg_toast (GtkWidget *parent, const char *format, ...)
{
  AdwToastOverlay *overlay = find_toast_overlay (parent);
  g_autofree char *markup = NULL;
  AdwToast *toast;
  va_list arguments;

  if (overlay == NULL)
    return NULL;
  va_start (arguments, format);
  markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);

  /* Left in the queue, the last toast would come back after this one, as if it were newer. */
  toast = g_object_get_data (G_OBJECT (overlay), "lg-toast");
  if (toast != NULL)
    adw_toast_dismiss (toast);
  toast = adw_toast_new (markup);
  g_object_set_data (G_OBJECT (overlay), "lg-toast", toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (forget_toast), overlay,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (overlay, toast);
  return toast;
}

void
lg_tell_exported (GtkWidget *parent, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (error != NULL)
    lg_show_error (parent, _ ("Could Not Export"), error);
  else
    lg_toast (parent, _ ("Exported “%s”"), name);
}
