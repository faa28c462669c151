/* Small things that every page does with GTK's own widgets. */
#pragma once

#include <adwaita.h>

/* Gives a control the name that a screen reader, and a test, knows it by. */
void lg_set_accessible_name (gpointer widget, const char *name);

/* Removes every row of @list. */
void lg_list_box_clear (GtkListBox *list);

/* Returns: (transfer floating): a label of plain text, aligned to the start. */
GtkWidget *lg_label_new (const char *text, const char *css_class);
GtkWidget *lg_wrapping_label_new (const char *text, const char *css_class);

/* Makes @page tell of @error under @title. */
void lg_status_page_set_error (AdwStatusPage *page, const char *title, const GError *error);

/* Returns: (transfer floating): a count or a short word, in a pill. */
GtkWidget *lg_badge_new (const char *text);

/* To call before children of @widget are removed. GTK leaves the focus on a removed widget until
 * the next frame, and keys are lost meanwhile. A popover that has the focus is closed.
 * Returns: whether the focus was inside @widget. */
gboolean lg_release_focus (GtkWidget *widget);

/* Returns: (nullable): the menu or drop-down inside @widget that the user is choosing from. */
GtkPopover *lg_get_open_popover (GtkWidget *widget);

/* Releases the focus only if such a popover has it. Call it before removing @widget. */
void lg_release_popover (GtkWidget *widget);

/* The dispose() of a final class with a template, or the end of it: it lets go of the template's
 * children and chains up. */
void lg_template_dispose (GObject *widget);
