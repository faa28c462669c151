/* A listing as a list with a selection. Its items are made on request, and hold nothing. */
#pragma once

#include <gtk/gtk.h>

#include "value/lg-listing.h"

#define LG_TYPE_GRID_ROW (lg_grid_row_get_type ())
G_DECLARE_FINAL_TYPE (LgGridRow, lg_grid_row, LG, GRID_ROW, GObject)

#define LG_TYPE_GRID_MODEL (lg_grid_model_get_type ())
G_DECLARE_FINAL_TYPE (LgGridModel, lg_grid_model, LG, GRID_MODEL, GObject)

LgGridModel *lg_grid_model_new (LgListing *listing, guint n_columns_shown);

/* A new model has only its first rows, and gets the rest within moments. This brings at least the
 * first @n_rows at once. */
void lg_grid_model_offer (LgGridModel *self, guint n_rows);

LgListing *lg_grid_model_get_listing (LgGridModel *self);

LgCell lg_grid_row_get_cell (LgGridRow *self, guint column);
guint32 lg_grid_row_get_origin (LgGridRow *self);
