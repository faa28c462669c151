#include "read/workbook/lg-sheet-cells-private.h"

#include <glib/gi18n-lib.h>

#define MAX_SPANS (1u << 24)

LgSheetCells *
lg_sheet_cells_new (void)
{
  LgSheetCells *cells = g_new0 (LgSheetCells, 1);

  cells->rows = lg_row_list_new (1);
  cells->spans = g_array_new (FALSE, FALSE, sizeof (LgSpan));
  return cells;
}

static void
add_span (LgSheetCells *cells, LgRange range, guint32 column, gboolean is_unsaved, LgXml *xml)
{
  LgSpan span = { range.first_row, range.last_row, column - 1, is_unsaved };

  if (cells->spans->len < MAX_SPANS)
    g_array_append_val (cells->spans, span);
  else if (xml->error == NULL)
    g_set_error (&xml->error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                 _ ("%s has more than the limit of 16 million merged cells. Unmerge them."),
                 xml->name);
}

/* Across, a merged cell is still one value, which belongs to its first column. */
void
lg_sheet_cells_merge (LgSheetCells *cells, LgRange range, LgXml *xml)
{
  if (range.last_row > range.first_row && range.first_column <= LG_MAX_COLUMNS)
    add_span (cells, range, range.first_column, FALSE, xml);
}

void
lg_sheet_cells_add_unsaved (LgSheetCells *cells, LgRange array, LgXml *xml)
{
  cells->n_unsaved++;
  for (guint32 column = array.first_column;
       array.last_row > 0 && column <= MIN (array.last_column, LG_MAX_COLUMNS); column++)
    add_span (cells, array, column, TRUE, xml);
}

void
lg_sheet_fail_long_row (guint32 number, LgXml *xml)
{
  if (xml->error == NULL)
    g_set_error (&xml->error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                 _ ("%s, row %u: the row is longer than the limit of 16 MiB. Shorten it."),
                 xml->name, number);
}

guint32
lg_sheet_cells_add_row (LgSheetCells *cells, GString *row, guint32 number, gboolean is_hidden)
{
  number |= is_hidden ? LG_ROW_IS_HIDDEN : 0;
  memcpy (row->str, &number, sizeof number);
  cells->has_hidden_rows |= is_hidden;
  return lg_row_list_append (cells->rows, &(LgCell){ row->str, row->len, 0 }) + 1;
}

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const LgSpan *one = a, *other = b;

  return one->column != other->column ? one->column - other->column
                                      : (int) one->first_row - (int) other->first_row;
}

gboolean
lg_sheet_cells_seal (LgSheetCells *cells, GError **error)
{
  g_array_sort (cells->spans, compare_spans);
  return lg_row_list_seal (cells->rows, error);
}

void
lg_sheet_cells_free (LgSheetCells *cells)
{
  lg_row_list_unref (cells->rows);
  g_array_unref (cells->spans);
  g_free (cells);
}
