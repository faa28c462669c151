/* Turns a sheet's packed rows into batches. */
#include "read/lg-clean-private.h"
#include "read/workbook/lg-sheet-private.h"

typedef struct
{
  const char *next, *end;
  guint32 number;
  gboolean is_hidden;
} PackedRow;

static inline PackedRow
get_row (const LgSheetRows *rows, guint32 index)
{
  guint32 number;
  LgCell row;

  lg_row_list_get (rows->cells->rows, index, &row);
  memcpy (&number, row.text, sizeof number);
  return (PackedRow){ row.text + sizeof number, row.text + row.len, number & ~LG_ROW_IS_HIDDEN,
                      (number & LG_ROW_IS_HIDDEN) != 0 };
}

/* Returns: the column of the row's next cell. */
static inline guint
take_cell (const LgSheetRows *rows, PackedRow *row, LgCell *cell)
{
  LgPackedCell packed;

  memcpy (&packed, row->next, sizeof packed);
  row->next += sizeof packed;
  *cell = (LgCell){ row->next, packed.size, packed.flags };
  if (packed.is_shared)
    lg_row_list_get (rows->strings, packed.size, cell);
  else
    row->next += packed.size;
  if (cell->len == 0)
    *cell = (LgCell){ NULL, 0, LG_CELL_WAS_EMPTY };
  return packed.column;
}

static inline guint
get_place (const LgSheetRows *rows, guint column)
{
  return rows->places != NULL ? rows->places[column] : column;
}

/* Adds the row to the batch, which has room, unless it is blank. */
static void
unpack_row (const LgSheetRows *rows, guint32 index, LgBatch *batch)
{
  PackedRow row = get_row (rows, index);
  gboolean is_blank = TRUE;

  for (guint column = 0; column < batch->n_columns; column++)
    lg_batch_column (batch, column)[batch->n_rows] = LG_CELL_NULL;
  while (row.next < row.end)
    {
      LgCell cell;
      guint place = get_place (rows, take_cell (rows, &row, &cell));

      if (place < batch->n_columns)
        lg_batch_column (batch, place)[batch->n_rows] = cell;
      is_blank = is_blank && lg_cell_is_blank (cell);
    }
  if (!is_blank)
    batch->records[batch->n_rows++] = (LgRecord){ .row = row.number, .n_cells = batch->n_columns };
}

static LgCell
get_span_value (const LgSheetRows *rows, const LgSpan *span)
{
  guint32 low = rows->first, high = rows->end;

  if (span->is_unsaved)
    return (LgCell){ LG_NO_SAVED_VALUE, strlen (LG_NO_SAVED_VALUE), LG_CELL_ERROR };
  while (low < high)
    {
      guint32 middle = low + (high - low) / 2;
      PackedRow row = get_row (rows, middle);
      LgCell cell;

      while (row.number == span->first_row && row.next < row.end)
        if (take_cell (rows, &row, &cell) == span->column)
          return cell;
      if (row.number < span->first_row)
        low = middle + 1;
      else
        high = middle;
    }
  return LG_CELL_NULL;
}

/* Returns: the index of the first span that starts after this cell. */
static guint
find_span_after (const GArray *spans, guint column, guint32 row)
{
  guint low = 0, high = spans->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const LgSpan *span = &g_array_index (spans, LgSpan, middle);

      if (span->column < column || (span->column == column && span->first_row <= row))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static void
fill_column (const LgSheetRows *rows, guint column, LgBatch *batch)
{
  const GArray *spans = rows->cells->spans;
  LgCell *cells = lg_batch_column (batch, get_place (rows, column));
  const LgSpan *known = NULL;
  LgCell value = LG_CELL_NULL;

  for (guint i = 0; i < batch->n_rows; i++)
    {
      guint32 row = batch->records[i].row;
      guint after = find_span_after (spans, column, row);
      const LgSpan *span = after > 0 ? &g_array_index (spans, LgSpan, after - 1) : NULL;

      if (span == NULL || span->column != column || span->last_row < row
          || (span->first_row <= rows->header_row && !span->is_unsaved))
        continue;
      if (span != known)
        value = get_span_value (rows, span);
      known = span;
      if (value.text != NULL)
        cells[i] = value;
    }
}

/* A row with nothing of its own stays blank, or a record that is two rows high would come twice. */
void
lg_sheet_rows_unpack (const LgSheetRows *rows, guint32 first, guint32 end, LgBatch *batch)
{
  const GArray *spans = rows->cells->spans;

  lg_batch_reset (batch);
  lg_batch_reserve (batch, end - first);
  for (guint32 index = first; index < end; index++)
    unpack_row (rows, index, batch);
  for (guint i = 0; i < spans->len;)
    {
      guint column = g_array_index (spans, LgSpan, i).column;

      if (column < rows->cells->width && get_place (rows, column) < batch->n_columns)
        fill_column (rows, column, batch);
      i = find_span_after (spans, column, G_MAXUINT32);
    }
}

GArray *
lg_sheet_rows_sample (const LgSheetRows *rows, guint32 first_row)
{
  g_autoptr (LgBatch) batch = lg_batch_new (rows->cells->width);
  GArray *sample = lg_sample_new ();
  gsize size = 0;

  for (guint32 index = rows->first; index < rows->end && !lg_sample_is_full (sample, size); index++)
    {
      lg_batch_reset (batch);
      lg_batch_reserve (batch, 1);
      unpack_row (rows, index, batch);
      if (batch->n_rows > 0 && batch->records[0].row >= first_row)
        size += lg_sample_add (sample, batch, 0, index);
    }
  return sample;
}

static gboolean
is_blank_row (const LgSheetRows *rows, PackedRow row)
{
  LgCell cell = LG_CELL_NULL;

  while (row.next < row.end && lg_cell_is_blank (cell))
    take_cell (rows, &row, &cell);
  return lg_cell_is_blank (cell);
}

guint32
lg_sheet_rows_count_hidden (const LgSheetRows *rows, guint32 *first_row)
{
  guint32 count = 0;

  for (guint32 index = rows->first; index < rows->end && rows->cells->has_hidden_rows; index++)
    {
      PackedRow row = get_row (rows, index);

      if (row.is_hidden && !is_blank_row (rows, row) && count++ == 0)
        *first_row = row.number;
    }
  return count;
}
