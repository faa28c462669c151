#include "read/workbook/lg-sheet-texts.h"
#include "read/workbook/lg-sheet-private.h"

#include <glib/gi18n-lib.h>

#define MAX_CELLS (4u << 20)

typedef struct
{
  const char *name;
  GPtrArray *sheets;
  gboolean only_guides;
  guint64 n_cells;
} Listing;

static void
row_clear (gpointer data)
{
  g_strfreev (((LgTextRow *) data)->cells);
}

static void
sheet_free (gpointer data)
{
  g_free (((LgSheetText *) data)->name);
  g_array_unref (((LgSheetText *) data)->rows);
  g_free (data);
}

static void
start_sheet (Listing *listing, const char *name, guint width)
{
  LgSheetText sheet = { g_strdup (name), width, g_array_new (FALSE, FALSE, sizeof (LgTextRow)) };

  g_array_set_clear_func (sheet.rows, row_clear);
  g_ptr_array_add (listing->sheets, g_memdup2 (&sheet, sizeof sheet));
}

static gboolean
add_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Listing *listing = data;
  LgSheetText *sheet = listing->sheets->pdata[listing->sheets->len - 1];

  listing->n_cells += (guint64) batch->n_rows * batch->n_columns;
  if (listing->n_cells > MAX_CELLS)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                    _ ("%s has too many cells for a data dictionary. Copy the sheet that describes "
                       "the columns to a workbook of its own."),
                    listing->name);
  for (guint i = 0; i < batch->n_rows; i++)
    {
      LgTextRow row = { batch->records[i].row, g_new0 (char *, batch->n_columns + 1) };

      if (batch->records[i].flags & (LG_RECORD_EXTRA_CELLS | LG_RECORD_BAD_QUOTE))
        {
          g_free (row.cells);
          return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
                          _ ("%s, line %u: the row has too many cells or a stray quote. Put quotes "
                             "around any text that holds the separator."),
                          listing->name, batch->records[i].line);
        }
      for (guint column = 0; column < batch->n_columns; column++)
        {
          LgCell cell = lg_batch_column (batch, column)[i];

          row.cells[column] = g_strndup (cell.text != NULL ? cell.text : "", cell.len);
        }
      g_array_append_val (sheet->rows, row);
    }
  return TRUE;
}

static gboolean
add_sheet (Listing *listing, LgWorkbook *workbook, LgSheet *sheet, GError **error)
{
  g_autoptr (LgBatch) batch = NULL;
  LgSheetRows rows;
  guint step;

  if (!lg_workbook_load_sheet (workbook, sheet, NULL, error))
    return FALSE;
  rows = (LgSheetRows){ sheet->cells, workbook->strings, 0,
                        lg_row_list_get_n_rows (sheet->cells->rows) };
  batch = lg_batch_new (sheet->cells->width);
  step = lg_batch_rows_for_width (batch->n_columns);
  start_sheet (listing, sheet->name, batch->n_columns);
  for (guint32 first = 0; first < rows.end; first += step)
    {
      lg_sheet_rows_unpack (&rows, first, MIN (first + step, rows.end), batch);
      if (!add_batch (batch, 0, listing, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_workbook (Listing *listing, const LgExtract *extract, GError **error)
{
  g_autoptr (LgWorkbook) workbook = extract->format->open_workbook (extract->content, NULL, error);

  for (guint i = 0; workbook != NULL && i < workbook->sheets->len; i++)
    if ((!listing->only_guides || lg_sheet_is_guide (workbook->sheets->pdata[i]))
        && !add_sheet (listing, workbook, workbook->sheets->pdata[i], error))
      return FALSE;
  return workbook != NULL;
}

static gboolean
add_text (Listing *listing, LgExtract *extract, GError **error)
{
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  g_autoptr (LgReader) reader = NULL;

  settings->header_row = 0;
  reader = lg_reader_open (extract, settings, NULL, NULL, error);
  if (reader == NULL)
    return FALSE;
  start_sheet (listing, NULL, reader->layout.n_columns);
  return lg_reader_scan (reader, &(LgScan){ .merge = add_batch, .data = listing }, NULL, error);
}

GPtrArray *
lg_extract_list_sheet_texts (LgExtract *extract, gboolean only_guides, GError **error)
{
  g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func (sheet_free);
  Listing listing = { extract->name, sheets, only_guides };

  if (extract->format != NULL && extract->format->open_workbook != NULL
          ? add_workbook (&listing, extract, error)
          : only_guides || add_text (&listing, extract, error))
    return g_steal_pointer (&sheets);
  return NULL;
}
