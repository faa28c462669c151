/* The columns of a grid's view: which are shown, how wide they are, their cells and the order. */
#pragma once

#include "widgets/grid/lg-grid.h"

/* Scrolling costs time for each column, shown or not, so a wide listing is shown in parts. */
#define LG_GRID_PART_COLUMNS 30

typedef struct
{
  GtkColumnView *view;
  GArray *chosen; /* guint: the listing's columns, in all parts */
  guint part;

  LgMarkFunc mark;
  gpointer mark_data;
  int compared; /* the column whose sorter was last asked */
} LgGridColumns;

void lg_grid_columns_init (LgGridColumns *columns, GtkColumnView *view);
void lg_grid_columns_clear (LgGridColumns *columns);

/* NULL chooses all of @listing's. */
void lg_grid_columns_choose (LgGridColumns *columns, LgListing *listing, const guint *chosen,
                             guint n_chosen);
guint lg_grid_columns_count_parts (const LgGridColumns *columns);

/* Returns: the part that has the listing's @column, or -1. */
int lg_grid_columns_find_part (const LgGridColumns *columns, guint column);

/* Makes the view's columns for the current part. Each later part repeats the first column. */
void lg_grid_columns_build (LgGridColumns *columns, LgListing *listing);

/* Widens columns for the first rows of @listing. */
void lg_grid_columns_fit (LgGridColumns *columns, LgListing *listing);

/* Returns: the listing's column that the view is sorted by, or -1. */
int lg_grid_columns_get_order (LgGridColumns *columns, gboolean *descending);
void lg_grid_columns_set_order (LgGridColumns *columns, int column, gboolean descending);

/* Returns: whether the view has that column; then it spans from @left to @right. */
gboolean lg_grid_columns_locate (LgGridColumns *columns, guint column, int *left, int *right);
