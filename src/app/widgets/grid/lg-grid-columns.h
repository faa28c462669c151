/* The columns of a grid's view: which are shown, how wide they are, their cells and the order. */
#pragma once

#include "widgets/grid/lg-grid.h"

/* Scrolling costs time for each column, shown or not, so a wide listing is shown in parts. */
#define LG_GRID_PART_COLUMNS 30

typedef struct
{
  GtkColumnView *view;
  GArray *chosen; /* guint: the listing's columns, in all parts */
  guint n_pinned; /* the first of those, which name a row and are in every part */
  guint part;

  LgMarkFunc mark;
  gpointer mark_data;
  int compared; /* the column whose sorter was last asked */
} LgGridColumns;

void lg_grid_columns_init (LgGridColumns *columns, GtkColumnView *view);
void lg_grid_columns_clear (LgGridColumns *columns);

/* NULL chooses all of @listing's. Its key columns move to the front, unless @chosen starts with
 * another. */
void lg_grid_columns_choose (LgGridColumns *columns, LgListing *listing, const guint *chosen,
                             guint n_chosen);
guint lg_grid_columns_count_parts (const LgGridColumns *columns);

/* Returns: the part that has the listing's @column, or -1. */
int lg_grid_columns_find_part (const LgGridColumns *columns, guint column);

/* Makes the view's columns for the current part. Each later part repeats the pinned ones. */
void lg_grid_columns_build (LgGridColumns *columns, LgListing *listing);

/* Works out from @listing which columns hold numbers. Call it before the view has its rows. */
void lg_grid_columns_align (LgGridColumns *columns, LgListing *listing);

/* Marks the titles of the columns that have one of @filters (LgValueFilter). */
void lg_grid_columns_show_filters (LgGridColumns *columns, const GPtrArray *filters);

/* Returns: (nullable): the title of the listing's @column. */
GtkWidget *lg_grid_columns_find_title (LgGridColumns *columns, guint column);

/* Appends those changes in the row at @position that its cells cannot show whole. */
void lg_grid_columns_append_long_changes (LgGridColumns *columns, LgListing *listing,
                                          guint32 position, GString *text,
                                          PangoAttrList *attributes);

/* Widens columns for the first rows of @listing. */
void lg_grid_columns_fit (LgGridColumns *columns, LgListing *listing);

/* Returns: the listing's column that the view is sorted by, or -1. */
int lg_grid_columns_get_order (LgGridColumns *columns, gboolean *descending);
void lg_grid_columns_set_order (LgGridColumns *columns, int column, gboolean descending);

/* Returns: whether the view has that column; then it spans from @left to @right. */
gboolean lg_grid_columns_locate (LgGridColumns *columns, guint column, int *left, int *right);
