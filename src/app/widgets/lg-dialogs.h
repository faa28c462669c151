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

/* Shows such a dialog, and calls @confirmed if the answer is @verb. */
void lg_confirm (GtkWidget *parent, const char *heading, const char *body, const char *verb,
                 AdwResponseAppearance appearance, void (*confirmed) (gpointer owner),
                 gpointer owner);

void lg_show_message (GtkWidget *parent, const char *heading, const char *body);

/* Shows nothing for G_IO_ERROR_CANCELLED. */
void lg_show_error (GtkWidget *parent, const char *heading, const GError *error);

/* Returns: (transfer none) (nullable): the toast, which is already showing, to give it a button. */
AdwToast *lg_toast (GtkWidget *parent, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Gives a control the name that a screen reader, and a test, knows it by. */
void lg_set_accessible_name (gpointer widget, const char *name);

/* Says that the file at @path was written or, with @error, why not. */
void lg_tell_exported (GtkWidget *parent, const char *path, const GError *error);

/* Removes every row of @list. */
void lg_list_box_clear (GtkListBox *list);

/* Returns: (transfer floating): a label of plain text, aligned to the start, that wraps. */
GtkWidget *lg_wrapping_label_new (const char *text, const char *css_class);

/* Makes @page tell of @error under @title. */
void lg_status_page_set_error (AdwStatusPage *page, const char *title, const GError *error);
