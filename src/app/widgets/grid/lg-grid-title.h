/* The title of a grid's column. GTK makes it, as a box of a label and the sorting arrow, and has no
 * way to align it or add to it but through those widgets. */
#pragma once

#include <gtk/gtk.h>

/* What a title needs beside its text. */
#define LG_GRID_TITLE_ROOM 34

/* Adds the button that filters by the listing's @column. */
void lg_grid_title_set_up (GtkWidget *widget, guint column, const char *text);
void lg_grid_title_align (GtkWidget *widget, gboolean is_number);
void lg_grid_title_set_filtered (GtkWidget *widget, gboolean is_filtered);

/* Both do nothing unless @part is a title, or in one. */
void lg_grid_title_click (GtkWidget *part);
gboolean lg_grid_title_fill_tooltip (GtkWidget *part, GtkTooltip *tooltip);
