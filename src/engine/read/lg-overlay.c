#include "read/lg-overlay.h"

#include "read/lg-asides-private.h"
#include "read/lg-clean-private.h"
#include "value/types/lg-type.h"

void
lg_reader_lay_over (LgReader *reader, const LgListing *sent, const LgListing *fixed)
{
  if (sent == fixed || lg_listing_get_n_columns (sent) != reader->layout.n_columns + 1)
    return;
  reader->sent = sent;
  reader->fixed = fixed;
}

void
lg_reader_apply_overlay (const LgReader *reader, LgBatch *batch)
{
  LgCell *sent = lg_arena_array (batch->arena, LgCell, batch->n_columns + 1);
  LgCell *fixed = lg_arena_array (batch->arena, LgCell, batch->n_columns + 1);
  guint32 n_listed = lg_listing_get_n_rows (reader->sent);

  for (guint row = 0; row < batch->n_rows && batch->first_index + row < n_listed; row++)
    {
      lg_listing_get_row (reader->sent, batch->first_index + row, sent);
      /* Fixes that settle a row of totals take it out of the listing. */
      if (batch->records[row].row > 0
          && !lg_cell_equal (sent[0], lg_number_from_int64 (batch->records[row].row, batch->arena)))
        continue;
      lg_listing_get_row (reader->fixed, batch->first_index + row, fixed);
      for (guint column = 0; column < batch->n_columns; column++)
        if (!lg_cell_equal (sent[column + 1], fixed[column + 1]))
          lg_batch_column (batch, column)[row] = fixed[column + 1];
    }
}

void
lg_reader_sum_as_fixed (LgReader *reader, LgFixBatchFunc func, gpointer data)
{
  reader->fix = func;
  reader->fix_data = data;
  g_clear_pointer (&reader->asides, lg_asides_free);
}

void
lg_reader_fix_row (const LgReader *reader, LgCell *cells, LgArena *arena)
{
  guint n_columns = reader->layout.n_columns;
  LgRecord record = { .n_cells = n_columns };
  LgBatch row = {
    n_columns,     1, 1, .cells = lg_arena_array (arena, LgCell, n_columns), .records = &record,
    .arena = arena
  };
  const LgBatch *fixed;

  for (guint column = 0; column < n_columns; column++)
    row.cells[column] = cells[reader->kept != NULL ? reader->kept[column] : column];
  if (reader->nulls != NULL)
    lg_batch_apply_nulls (&row, (const char *const *) reader->nulls);
  fixed = reader->fix (&row, reader->fix_data);
  for (guint column = 0; fixed != &row && column < n_columns; column++)
    cells[reader->kept != NULL ? reader->kept[column] : column] = *lg_batch_column (fixed, column);
}
