/* A popover with the values of a grid's column and their counts, to choose those to filter by.
 *
 * Signal: filter-changed (const LgValueFilter *filter) */
#pragma once

#include <gtk/gtk.h>

#include "value/lg-listing.h"

#define LG_TYPE_GRID_VALUES (lg_grid_values_get_type ())
G_DECLARE_FINAL_TYPE (LgGridValues, lg_grid_values, LG, GRID_VALUES, GtkPopover)

/* It counts the rows of @listing that @search and the other columns' @filters leave. */
void lg_grid_values_open (LgGridValues *self, LgListing *listing, guint column, const char *search,
                          const GPtrArray *filters);
