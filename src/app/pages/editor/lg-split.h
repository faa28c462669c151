/* Two widgets, one above the other. The upper takes the height that it needs, up to a share of the
 * whole, and the lower the rest, until the user drags the line between them. */
#pragma once

#include <gtk/gtk.h>

#define LG_TYPE_SPLIT (lg_split_get_type ())
G_DECLARE_FINAL_TYPE (LgSplit, lg_split, LG, SPLIT, GtkWidget)

LgSplit *lg_split_new (GtkWidget *upper, GtkWidget *lower);

/* Forgets where the user put the line. */
void lg_split_reset (LgSplit *self);
