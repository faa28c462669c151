/* Rows of a GtkListBox, listed under headings. All text is plain. */
#pragma once

#include <gtk/gtk.h>

/* Appends a row. A heading is shown wherever @group (nullable) differs from the row before. @note
 * (nullable) goes below the title. Returns: (transfer none): the row, whose child is a GtkBox. */
GtkListBoxRow *lg_side_list_add (GtkListBox *list, const char *group, const char *title,
                                 const char *note);

/* The same, at @position. */
GtkListBoxRow *lg_side_list_insert (GtkListBox *list, int position, const char *group,
                                    const char *title, const char *note);

/* Makes @list show the headings. */
void lg_side_list_init (GtkListBox *list);

/* Puts a check button with the row's name at its start. Returns: (transfer none) */
GtkCheckButton *lg_side_list_add_check (GtkListBoxRow *row, const char *name, gboolean active);

/* Ends a list that was cut short with how many rows it lacks. */
void lg_side_list_add_rest (GtkListBox *list, guint n_more);
