/* A table's rejected rows, with the reason for each. */
#pragma once

#include "model/lg-result.h"
#include "widgets/grid/lg-grid.h"

/* Returns: (transfer full): the row number, the reason, then the cells as read; or, for a job that
 * was not recorded, the findings that rejected rows. The table needs its findings. Blocks. */
LgListing *lg_rejected_rows_list (const LgTableResult *table, GCancellable *cancellable,
                                  GError **error);

/* A result does not know its table's key and types. This takes them from @widget's project. */
void lg_rejected_rows_declare (const LgTableResult *table, LgListing *rows, GtkWidget *widget);

/* Marks a cell of that listing. */
void lg_rejected_rows_mark (const LgTableResult *table, guint32 origin, guint column, LgMark *mark);

/* Returns: (transfer full) (nullable): the parts of the key of a recorded job's rejected row,
 * unless one is empty. */
GStrv lg_rejected_rows_dup_key (const LgTableResult *table, guint32 origin);
