/* Running sums of some columns, to hold a row of totals against. */
#pragma once

#include "value/lg-arena.h"

typedef struct _LgSums LgSums;

/* @columns are the indices of those to add up, and must outlive the sums. */
LgSums *lg_sums_new (const GArray *columns, gboolean prefers_commas);
void lg_sums_free (LgSums *sums);
void lg_sums_copy (LgSums *to, const LgSums *from);

/* @cells has one for each of the input's columns. What is no number counts as nothing. */
void lg_sums_add (LgSums *sums, const LgCell *cells, LgArena *arena);
gboolean lg_cell_is_figure (LgCell cell, LgArena *arena);

typedef struct
{
  guint32 n_rows;
  gboolean agrees;
  gboolean is_zero; /* all its figures are */
  int column;       /* the first whose figure is wrong, or else right; -1 if nothing was summed */
  double magnitude; /* of the sum, in the units of @distance */
  double distance;  /* of that figure from its sum */
  char sum[48];     /* spelled with the column's decimal mark */
} LgComparedSums;

/* Compares the figures of @cells, from the column @first on, with the rows that were added between
 * @from and @to. A figure may also be their number or their mean, if another is their sum. */
LgComparedSums lg_sums_compare (const LgSums *from, const LgSums *to, const LgCell *cells,
                                guint first, LgArena *arena);
