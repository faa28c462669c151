/* Holds a grid's scrolled view, and keeps its first columns in sight while the others scroll.
 *
 * GTK cannot pin a column. So this draws the left edge of the view's header and rows once more,
 * over what has scrolled there, and leads clicks and tooltips to what is seen.
 *
 * Property "covered-width": how much of the scrolled view is hidden by that. */
#pragma once

#include <adwaita.h>

#define LG_TYPE_GRID_PINS (lg_grid_pins_get_type ())
G_DECLARE_FINAL_TYPE (LgGridPins, lg_grid_pins, LG, GRID_PINS, AdwBin)

/* Of the first @n_columns, as many are pinned as fit into half of the view. */
void lg_grid_pins_set_n_columns (LgGridPins *self, guint n_columns);

/* Returns: the width of those, whether or not the view is scrolled. */
int lg_grid_pins_get_width (LgGridPins *self);

/* Returns: (nullable): the widget that is seen at this point of @self. */
GtkWidget *lg_grid_pins_pick (LgGridPins *self, double x, double y);

/* Scrolls no more than it takes to show @title. Returns: where in @self it will be seen. */
GdkRectangle lg_grid_pins_reveal_title (LgGridPins *self, GtkWidget *title);
