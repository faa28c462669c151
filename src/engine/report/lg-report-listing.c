/* Any listing as a file for review. */
#include "report/lg-csv-writer.h"
#include "report/lg-report-private.h"
#include "report/xlsx/lg-xlsx-private.h"

#define ROWS_THAT_SET_WIDTHS 200

guint *
lg_report_dup_widths (const LgListing *listing)
{
  guint n_columns = lg_listing_get_n_columns (listing);
  guint32 n_rows = MIN (lg_listing_get_n_rows (listing), ROWS_THAT_SET_WIDTHS);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  guint *widths = g_new0 (guint, n_columns);

  for (guint i = 0; i < n_columns; i++)
    lg_xlsx_fit_width (&widths[i], lg_cell_from_string (lg_listing_get_titles (listing)[i]));
  for (guint32 row = 0; row < n_rows; row++)
    {
      lg_listing_get_row (listing, row, cells);
      for (guint i = 0; i < n_columns; i++)
        lg_xlsx_fit_width (&widths[i], cells[i]);
    }
  return widths;
}

static gboolean
write_as_csv (LgSink *sink, const LgListing *listing, GError **error)
{
  guint n_columns = lg_listing_get_n_columns (listing);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  GString *text = g_string_append (lg_sink_get_text (sink), LG_CSV_BOM);

  lg_csv_append_header (text, &lg_csv_review, lg_listing_get_titles (listing));
  for (guint32 row = 0; row < lg_listing_get_n_rows (listing); row++)
    {
      lg_listing_get_row (listing, row, cells);
      lg_csv_append_row (text, &lg_csv_review, cells, n_columns);
      if (!lg_sink_drain (sink, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_as_workbook (LgSink *zip, const LgListing *listing, const char *title, GError **error)
{
  guint n_columns = lg_listing_get_n_columns (listing);
  g_autoptr (LgXlsx) workbook = lg_xlsx_new (zip, LG_XLSX_MAX_ROWS);
  g_autofree guint *widths = lg_report_dup_widths (listing);
  g_autofree LgCell *values = g_new (LgCell, n_columns);
  g_autofree LgXlsxCell *cells = g_new (LgXlsxCell, n_columns);
  LgXlsxSheet sheet = { .name = title,
                        .n_columns = n_columns,
                        .titles = lg_listing_get_titles (listing),
                        .widths = widths };

  if (!lg_xlsx_start_sheet (workbook, &sheet, error))
    return FALSE;
  for (guint32 row = 0; row < lg_listing_get_n_rows (listing); row++)
    {
      lg_listing_get_row (listing, row, values);
      for (guint i = 0; i < n_columns; i++)
        cells[i] =
            (LgXlsxCell){ .value = values[i], .type = lg_listing_get_column_type (listing, i) };
      if (!lg_xlsx_add_row (workbook, cells, n_columns, error))
        return FALSE;
    }
  return lg_xlsx_finish (workbook, error);
}

gboolean
lg_report_write_listing (const char *project, LgListing *listing, const char *title,
                         const char *path, GCancellable *cancellable, GError **error)
{
  gboolean is_csv = lg_report_has_extension (path, ".csv");
  g_autoptr (LgSink) sink = NULL;

  if (!is_csv && !lg_report_has_extension (path, ".xlsx"))
    return lg_report_refuse_extension (path, ".csv, .xlsx", error);
  sink = lg_sink_open (project, path, is_csv ? LG_SINK_FILE : LG_SINK_ZIP, cancellable, error);
  return sink != NULL
         && (is_csv ? write_as_csv (sink, listing, error)
                    : write_as_workbook (sink, listing, title, error))
         && lg_sink_finish (sink, error);
}
