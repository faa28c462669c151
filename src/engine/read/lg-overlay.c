#include "read/lg-overlay.h"

#include "read/lg-asides-private.h"
#include "read/lg-clean-private.h"
#include "value/types/lg-type.h"

static void
lay_over_row (const LgReader *reader, guint32 position, LgBatch *batch, guint row, LgCell *sent,
              LgCell *fixed)
{
  lg_listing_get_row (reader->sent, position, sent);
  lg_listing_get_row (reader->fixed, position, fixed);
  for (guint column = 0; column < batch->n_columns; column++)
    if (!lg_cell_equal (sent[column + 1], fixed[column + 1]))
      lg_batch_column (batch, column)[row] = fixed[column + 1];
}

/* While totals are judged, a row has no index yet, so it is found by its number. */
static LgBatch *
lay_over_by_number (LgBatch *one, gpointer data)
{
  const LgReader *reader = data;
  LgCell *sent = lg_arena_array (one->arena, LgCell, 2 * (one->n_columns + 1));
  LgCell wanted = lg_number_from_int64 (one->records[0].row, one->arena);
  guint32 low = 0, high = lg_listing_get_n_rows (reader->sent);

  while (low < high)
    {
      guint32 middle = low + (high - low) / 2;
      int order;

      lg_listing_get_row (reader->sent, middle, sent);
      order = sent[0].len != wanted.len ? (int) sent[0].len - (int) wanted.len
                                        : memcmp (sent[0].text, wanted.text, wanted.len);
      if (order == 0)
        {
          lay_over_row (reader, middle, one, 0, sent, sent + one->n_columns + 1);
          break;
        }
      if (order < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return one;
}

void
lg_reader_lay_over (LgReader *reader, const LgListing *sent, const LgListing *fixed)
{
  if (sent == fixed || lg_listing_get_n_columns (sent) != reader->layout.n_columns + 1)
    return;
  reader->sent = sent;
  reader->fixed = fixed;
  lg_reader_sum_as_fixed (reader, lay_over_by_number, reader);
}

void
lg_reader_apply_overlay (const LgReader *reader, LgBatch *batch)
{
  LgCell *sent = lg_arena_array (batch->arena, LgCell, batch->n_columns + 1);
  LgCell *fixed = lg_arena_array (batch->arena, LgCell, batch->n_columns + 1);
  guint32 n_listed = lg_listing_get_n_rows (reader->sent);

  for (guint row = 0; row < batch->n_rows && batch->first_index + row < n_listed; row++)
    lay_over_row (reader, batch->first_index + row, batch, row, sent, fixed);
}

void
lg_reader_sum_as_fixed (LgReader *reader, LgFixBatchFunc func, gpointer data)
{
  reader->fix = func;
  reader->fix_data = data;
  g_clear_pointer (&reader->asides, lg_asides_free);
}

void
lg_reader_fix_row (const LgReader *reader, guint32 number, LgCell *cells, LgArena *arena)
{
  guint n_columns = reader->layout.n_columns;
  LgRecord record = { .row = number, .n_cells = n_columns };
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
  for (guint column = 0; column < n_columns; column++)
    cells[reader->kept != NULL ? reader->kept[column] : column] = *lg_batch_column (fixed, column);
}
