#include "value/lg-batch.h"

LgBatch *
lg_batch_new (guint n_columns)
{
  LgBatch *batch = g_new0 (LgBatch, 1);

  batch->n_columns = n_columns;
  batch->arena = lg_arena_new ();
  return batch;
}

void
lg_batch_free (LgBatch *batch)
{
  if (batch == NULL)
    return;
  lg_arena_free (batch->arena);
  g_free (batch->cells);
  g_free (batch->records);
  g_free (batch);
}

void
lg_batch_reset (LgBatch *batch)
{
  batch->n_rows = 0;
  lg_arena_reset (batch->arena);
}

void
lg_batch_reserve (LgBatch *batch, guint n_rows)
{
  guint capacity;
  LgCell *cells;

  if (n_rows <= batch->capacity)
    return;

  /* An odd number of cache lines per column keeps one row's cells out of the same cache set. */
  capacity = ((MAX (n_rows, batch->capacity * 2) + 7) & ~7U) + 4;
  cells = g_new (LgCell, (gsize) capacity * MAX (batch->n_columns, 1));
  for (guint column = 0; column < batch->n_columns && batch->n_rows > 0; column++)
    memcpy (cells + (gsize) column * capacity, lg_batch_column (batch, column),
            sizeof (LgCell) * batch->n_rows);
  g_free (batch->cells);
  batch->cells = cells;
  batch->records = g_renew (LgRecord, batch->records, capacity);
  batch->capacity = capacity;
}
