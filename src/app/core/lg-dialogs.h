/* Questions and messages. @parent is any widget in the window; all text is plain, not markup.
 *
 * A callback's @owner is a GObject; the callback is not called once that is gone. */
#pragma once

#include <adwaita.h>

/* Returns: (transfer none) (nullable): the window that @widget is in. */
GtkWindow *lg_get_window (GtkWidget *widget);

/* Returns: (transfer none): a dialog with the responses "cancel" and "confirm", not yet shown, to
 * which more can be added. @verb labels the second button. */
AdwMessageDialog *lg_question_new (GtkWidget *parent, const char *heading, const char *body,
                                   const char *verb, AdwResponseAppearance appearance);

/* The same about unsaved edits: "confirm" is Save, and there is "discard" too. */
AdwMessageDialog *lg_save_question_new (GtkWidget *parent, const char *heading, const char *body);

/* Shows such a dialog, and calls @confirmed if the answer is @verb. */
void lg_confirm (GtkWidget *parent, const char *heading, const char *body, const char *verb,
                 AdwResponseAppearance appearance, void (*confirmed) (gpointer owner),
                 gpointer owner);

void lg_show_message (GtkWidget *parent, const char *heading, const char *body);

/* Shows nothing for G_IO_ERROR_CANCELLED. */
void lg_show_error (GtkWidget *parent, const char *heading, const GError *error);

/* Returns: (transfer none) (nullable): the toast, which is already showing, to give it a button. */
AdwToast *lg_toast (GtkWidget *parent, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Says that the file at @path was written or, with @error, why not. */
void lg_tell_exported (GtkWidget *parent, const char *path, const GError *error);
