/* The workbook that goes back to whoever sent an extract, to be mended and loaded again. */
#include <glib/gi18n-lib.h>

#include "read/lg-format.h"
#include "report/lg-report-private.h"
#include "report/xlsx/lg-supplier-private.h"

#define ROW_WIDTH 17
#define REASONS_WIDTH 100

typedef struct
{
  const LgTableResult *table;
  guint n_headers; /* of the extract's; the row's number and the reasons come after them */
  guint n_columns;
  guint *positions;     /* of each header in the listing */
  const char **columns; /* what each header was read as, or NULL */
  const char **titles;
  guint *widths;
  LgXlsxCell *cells;
  GString *reasons;
  guint32 next_finding;
  gboolean typed; /* the extract had numbers and dates of its own */
} Supplier;

static void
supplier_clear (Supplier *supplier)
{
  g_free (supplier->positions);
  g_free (supplier->columns);
  g_free (supplier->titles);
  g_free (supplier->widths);
  g_free (supplier->cells);
  g_string_free (supplier->reasons, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Supplier, supplier_clear)

static void
supplier_init (Supplier *supplier, const LgTableResult *table)
{
  guint n_listed = lg_listing_get_n_columns (table->rejected);
  g_autofree guint *widths = lg_report_dup_widths (table->rejected);
  const LgFormat *format = lg_format_find_by_ending (table->file);
  guint n = 0;

  *supplier = (Supplier){
    .table = table,
    .positions = g_new (guint, n_listed),
    .columns = g_new0 (const char *, n_listed),
    .titles = g_new0 (const char *, n_listed + 2),
    .widths = g_new (guint, n_listed + 1),
    .cells = g_new (LgXlsxCell, n_listed + 1),
    .reasons = g_string_new (NULL),
    .typed = format != NULL && format->has_typed_cells,
  };
  /* The listing starts with the row number. A file that has been round before has both of ours. */
  for (guint i = 1; i < n_listed; i++)
    {
      const char *title = lg_listing_get_titles (table->rejected)[i];

      if (g_str_equal (title, LG_ROW_HEADER) || g_str_equal (title, LG_REASONS_HEADER))
        continue;
      if (i <= table->headers->len)
        supplier->columns[n] = ((LgMapping *) g_ptr_array_index (table->headers, i - 1))->column;
      supplier->positions[n] = i;
      supplier->widths[n] = widths[i];
      supplier->titles[n++] = title;
    }
  supplier->n_headers = n;
  supplier->titles[n] = LG_ROW_HEADER;
  supplier->widths[n] = ROW_WIDTH;
  supplier->titles[n + 1] = LG_REASONS_HEADER;
  supplier->widths[n + 1] = REASONS_WIDTH;
}

static LgXlsxCell *
get_reasons_cell (const Supplier *supplier)
{
  return &supplier->cells[supplier->n_headers + 1];
}

static void
add_reason (Supplier *supplier, const char *header, const char *message)
{
  if (header != NULL && g_str_has_prefix (message, header) && message[strlen (header)] == ' ')
    header = NULL;
  g_string_append_printf (supplier->reasons, "%s%s%s%s", supplier->reasons->len > 0 ? " | " : "",
                          header != NULL ? header : "", header != NULL ? ": " : "", message);
}

static void
mark_finding (Supplier *supplier, const LgFinding *finding)
{
  LgXlsxLook look = finding->impact == LG_IMPACT_WARNING ? LG_LOOK_WARNING : LG_LOOK_BAD;
  LgXlsxCell *reasons = get_reasons_cell (supplier);
  g_autofree char *message = lg_supplier_dup_message (supplier->table, finding);
  const char *header = NULL;

  for (guint i = 0; i < supplier->n_headers; i++)
    if (supplier->columns[i] != NULL
        && lg_supplier_column_is_named (supplier->columns[i], finding->column))
      {
        header = header != NULL ? header : supplier->titles[i];
        if (supplier->cells[i].look != LG_LOOK_BAD)
          supplier->cells[i].look = look;
      }
  /* A fault of the whole row has no cell of its own to colour. */
  if (header == NULL && look == LG_LOOK_BAD)
    reasons->look = look;
  add_reason (supplier, header != NULL ? header : finding->column, message);
}

/* Both the findings and the rejected rows are in row order. */
static void
mark_row (Supplier *supplier, guint32 row)
{
  LgFindingList *findings = supplier->table->findings;

  for (; supplier->next_finding < lg_finding_list_get_size (findings); supplier->next_finding++)
    {
      LgFinding finding;

      lg_finding_list_get (findings, supplier->next_finding, &finding);
      if (finding.row > row)
        break;
      if (finding.row == row && finding.index != LG_NO_ROW && finding.waiver == NULL)
        mark_finding (supplier, &finding);
    }
}

/* For a row that has no fault of its own. */
static void
add_table_reasons (Supplier *supplier)
{
  const GPtrArray *rules = supplier->table->rules;

  for (guint i = 0; i < rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (rules, i);
      g_autofree char *message = NULL;

      if (rule->status != LG_RULE_VIOLATED || rule->overridden
          || (!rule->failed_job && rule->impact < LG_IMPACT_REMOVE_TABLE))
        continue;
      message =
          g_strdup_printf (_ ("The whole file was rejected: %s"), lg_rule_result_get_title (rule));
      add_reason (supplier, NULL, message);
    }
}

/* A workbook's fractions and dates go back as such. History does not keep which cells were text, so
 * 1.234, which as text may mean 1234, stays text: the runner has spelled it for its column. */
static LgType
get_sent_type (const Supplier *supplier, LgCell value)
{
  const char *dot = value.text != NULL ? memchr (value.text, '.', value.len) : NULL;

  if (!supplier->typed || value.text == NULL
      || (dot != NULL && dot + strlen (".234") == value.text + value.len))
    return LG_TYPE_TEXT;
  return dot != NULL ? LG_TYPE_DECIMAL : LG_TYPE_DATE;
}

static void
fill_row (Supplier *supplier, const LgCell *values)
{
  LgXlsxCell *reasons = get_reasons_cell (supplier);

  g_string_truncate (supplier->reasons, 0);
  *reasons = (LgXlsxCell){ 0 };
  supplier->cells[supplier->n_headers] =
      (LgXlsxCell){ .value = values[0], .type = LG_TYPE_INTEGER };
  for (guint i = 0; i < supplier->n_headers; i++)
    {
      LgCell value = values[supplier->positions[i]];

      supplier->cells[i] = (LgXlsxCell){ .value = value, .type = get_sent_type (supplier, value) };
    }
  if (values[0].text != NULL)
    mark_row (supplier, (guint32) g_ascii_strtoull (values[0].text, NULL, 10));
  if (supplier->reasons->len == 0)
    add_table_reasons (supplier);
  for (guint i = 0; i < supplier->n_headers; i++)
    if (!lg_xlsx_text_fits (supplier->cells[i].value))
      {
        supplier->cells[i].look = LG_LOOK_BAD;
        add_reason (supplier, supplier->titles[i],
                    _ ("This value is too long for a workbook, and is cut short here."));
      }
  reasons->value = lg_cell_from_string (supplier->reasons->str);
}

static gboolean
write_rows (Supplier *supplier, LgXlsx *workbook, guint n_footer_rows, GError **error)
{
  LgListing *rejected = supplier->table->rejected;
  g_autofree LgCell *values = g_new (LgCell, lg_listing_get_n_columns (rejected));
  LgXlsxCell footer = { .value = lg_cell_from_string (
                            _ ("End of the rows. Leave this line as it is.")) };

  for (guint32 row = 0; row < lg_listing_get_n_rows (rejected); row++)
    {
      lg_listing_get_row (rejected, row, values);
      fill_row (supplier, values);
      if (!lg_xlsx_add_row (workbook, supplier->cells, supplier->n_columns, error))
        return FALSE;
    }
  for (guint i = 0; i < n_footer_rows; i++)
    if (!lg_xlsx_add_row (workbook, &footer, 1, error))
      return FALSE;
  return TRUE;
}

/* The sheet, header row and footer are where the job's read settings will look for them again. */
static gboolean
write_workbook (const LgResult *result, const LgTableResult *table, const LgReadSettings *read,
                LgSink *zip, GError **error)
{
  g_autoptr (LgXlsx) workbook = lg_xlsx_new (zip, LG_XLSX_MAX_ROWS);
  g_auto (Supplier) supplier;
  gboolean is_named = read->sheet != NULL && !g_str_equal (read->sheet, LG_EVERY_SHEET);
  LgXlsxSheet sheet = { .name = is_named ? read->sheet : table->name,
                        .rows_above = MAX (read->header_row, 1) - 1,
                        .typed_as_text = TRUE };
  guint n_footer_rows = MAX (read->footer_rows, 0);
  /* Cells without headers go by their place, so ours could be taken for columns that were not sent.
   */
  LgSupplierGuides guides = { result, table, sheet.name,
                              read->header_row != 0 || table->missing->len == 0 };

  supplier_init (&supplier, table);
  sheet.n_columns = supplier.n_columns = supplier.n_headers + (guides.has_reasons ? 2 : 0);
  sheet.titles = read->header_row != 0 ? supplier.titles : NULL;
  sheet.widths = supplier.widths;
  if ((guint64) lg_listing_get_n_rows (table->rejected) + sheet.rows_above + n_footer_rows
      >= LG_XLSX_MAX_ROWS)
    return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT,
                    _ ("“%s” has more rejected rows than a sheet can hold. Export them as CSV."),
                    table->name);
  return lg_supplier_write_cover (workbook, &guides, error)
         && lg_xlsx_start_sheet (workbook, &sheet, error)
         && write_rows (&supplier, workbook, n_footer_rows, error)
         && lg_supplier_write_warnings (workbook, &guides, error)
         && lg_xlsx_finish (workbook, error);
}

gboolean
lg_report_has_news_for_supplier (const LgTableResult *table)
{
  gboolean has_findings = table->rows.rejected > 0;

  for (guint i = 0; i < table->rules->len; i++)
    has_findings |= ((const LgRuleResult *) table->rules->pdata[i])->count > 0;
  return table->file != NULL && has_findings;
}

gboolean
lg_report_write_for_supplier (const LgResult *result, const LgTableResult *table, const char *path,
                              GCancellable *cancellable, GError **error)
{
  g_autoptr (LgReadSettings) read = lg_read_settings_new ();
  g_autoptr (LgSink) zip = NULL;
  g_autofree char *file = lg_report_dup_file_name (table);
  LgTableResult shown = *table;

  if (!lg_report_has_extension (path, ".xlsx"))
    return lg_report_refuse_extension (path, ".xlsx", error);
  if (table->rejected == NULL || table->findings == NULL || table->file == NULL)
    return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT,
                    _ ("This job kept no rejected rows of an extract for “%s”, so there is nothing "
                       "to send back."),
                    table->name);
  lg_read_settings_overlay (read, table->input != NULL ? table->input->read : NULL);
  shown.file = file;
  zip = lg_sink_open (result->project, path, LG_SINK_ZIP, cancellable, error);
  return zip != NULL && write_workbook (result, &shown, read, zip, error)
         && lg_sink_finish (zip, error);
}
