/* Rows in memory as an input. */
#include "read/lg-clean-private.h"
#include "read/lg-reader-private.h"

#define NATIVE_MARK 'n'

void
lg_query_rows_append (LgRowList *rows, const LgCell *cells, LgArena *arena)
{
  guint width = lg_row_list_get_n_cells (rows) - 1;
  LgCell *all = memcpy (lg_arena_array (arena, LgCell, width + 1), cells, width * sizeof *cells);
  char *marks = lg_arena_alloc (arena, width);

  for (guint i = 0; i < width; i++)
    marks[i] = cells[i].flags & LG_CELL_NATIVE ? NATIVE_MARK : '-';
  all[width] = (LgCell){ marks, width, 0 };
  lg_row_list_append (rows, all);
}

static void
prepare_rows (gconstpointer input, LgCursor *cursor)
{
  const LgExtract *extract = input;
  LgBatch *batch = cursor->batch;
  guint width = batch->n_columns;
  guint per_part = lg_batch_rows_for_width (width);
  guint32 first = cursor->part * per_part;
  guint n_rows = MIN (per_part, lg_row_list_get_n_rows (extract->rows) - first);
  LgCell *cells;

  lg_batch_reset (batch);
  lg_batch_reserve (batch, n_rows);
  cells = lg_arena_array (batch->arena, LgCell, lg_row_list_get_n_cells (extract->rows));
  for (guint row = 0; row < n_rows; row++)
    {
      lg_row_list_get (extract->rows, first + row, cells);
      for (guint column = 0; column < width; column++)
        {
          LgCell cell = cells[column];

          if (cell.text != NULL && cell.len == 0)
            cell = (LgCell){ NULL, 0, LG_CELL_WAS_EMPTY };
          else if (cell.text != NULL
                   && (extract->is_query ? cells[width].text[column] == NATIVE_MARK
                                         : extract->native))
            cell.flags = LG_CELL_NATIVE;
          lg_batch_column (batch, column)[row] = cell;
        }
      batch->records[row] =
          (LgRecord){ .row = extract->is_query ? first + row + 1 : 0, .n_cells = width };
    }
  batch->n_rows = n_rows;
  if (cursor->trim)
    lg_batch_trim (batch);
}

static const LgInputClass rows_class = {
  .prepare = prepare_rows,
  .free_input = (GDestroyNotify) lg_extract_unref,
};

LgFormatOpenFunc lg_rows_open;

gboolean
lg_rows_open (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
              GError **error)
{
  LgExtract *extract = reader->extract;
  guint per_part;

  reader->input_class = &rows_class;
  reader->input = lg_extract_ref (extract);
  reader->width = g_strv_length (extract->headers);
  per_part = lg_batch_rows_for_width (reader->width);
  reader->n_parts = ((guint64) lg_row_list_get_n_rows (extract->rows) + per_part - 1) / per_part;
  reader->footer_rows = 0;
  if (extract->native)
    {
      reader->verbatim = TRUE;
      g_clear_pointer (&reader->nulls, g_strfreev);
    }
  lg_reader_set_headers (reader, (const char *const *) extract->headers);
  return TRUE;
}
