/* The filters of a grid (LgValueFilter, at most one for a column), and the bar that shows them. */
#pragma once

#include <gtk/gtk.h>

#include "value/lg-listing-values.h"

GPtrArray *lg_grid_filters_new (void);

/* Returns: (transfer full): all but the one of the column @except, which may be -1. */
GPtrArray *lg_grid_filters_copy (const GPtrArray *filters, int except);

/* Returns: (nullable) */
LgValueFilter *lg_grid_filters_find (const GPtrArray *filters, guint column);

/* Puts a copy of @filter in place of its column's. One without values removes that. */
void lg_grid_filters_set (GPtrArray *filters, const LgValueFilter *filter);

/* Fills @bar with a button for each, which activates grid.clear-filter with its column. */
void lg_grid_filters_show (const GPtrArray *filters, LgListing *listing, GtkBox *bar);

/* Returns: (transfer full): @value (nullable), so that it can be told from those that look alike.
 */
char *lg_grid_dup_value_label (const char *value);
