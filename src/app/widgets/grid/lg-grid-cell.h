/* One cell of a grid. A grid has thousands, so it is a single widget that draws itself. */
#pragma once

#include "widgets/grid/lg-grid.h"

#define LG_TYPE_GRID_CELL (lg_grid_cell_get_type ())
G_DECLARE_FINAL_TYPE (LgGridCell, lg_grid_cell, LG, GRID_CELL, GtkWidget)

/* A change that is wider than @column takes more lines. */
GtkWidget *lg_grid_cell_new (GtkColumnViewColumn *column);

/* Takes @mark's strings. */
void lg_grid_cell_set (LgGridCell *self, LgCell value, gboolean is_number, LgMark *mark);

/* Returns: whether it has more to say than it shows. */
gboolean lg_grid_cell_fill_tooltip (LgGridCell *self, GtkTooltip *tooltip);

/* Its row and column in the listing. */
void lg_grid_cell_set_place (LgGridCell *self, guint32 origin, guint column);
guint lg_grid_cell_get_place (LgGridCell *self, guint32 *origin);

/* Returns: the width in pixels that such a cell needs in @widget's font. */
int lg_grid_cell_measure (GtkWidget *widget, LgCell value, const LgMark *mark);
