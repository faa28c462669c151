/* Writing the accepted or the rejected rows of a job that has ended, by reading its extract again.
 */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "job/lg-job-paths.h"
#include "job/run/lg-fixed-rows-private.h"
#include "read/lg-dialect.h"
#include "report/lg-csv-writer.h"
#include "report/lg-output.h"

typedef struct
{
  LgLoad *load;
  LgExport what;
  GPtrArray *scanners;
  LgOutput *output;
  gboolean as_json;    /* JSON Lines, to a file named so */
  GConverter *encoder; /* back to the extract's encoding, or NULL */
  LgCsvStyle style;
  GString *text;
  GArray *columns; /* guint: those written, among the table's or, unless as stored, the extract's */
  int *places;     /* per column of the table: where it is written, or -1 */
  LgCell *cells;
  LgFixedCells *fixed; /* for accepted rows as sent; else NULL */
} Export;

/* Returns: whether the row lost any value. */
static gboolean
blank_removed_values (Export *export, guint32 index)
{
  LgFindingList *findings = export->load->result->findings;
  guint32 first, n_findings = lg_finding_list_find_row (findings, index, &first);
  gboolean blanked = FALSE;

  for (guint32 i = first; i < first + n_findings; i++)
    {
      LgFinding finding;
      int column;

      lg_finding_list_get (findings, i, &finding);
      column = lg_table_find_column (export->load->table, finding.column);
      if (finding.impact != LG_IMPACT_REMOVE_VALUE || column < 0 || export->places[column] < 0)
        continue;
      export->cells[export->places[column]] = LG_CELL_NULL;
      blanked = TRUE;
    }
  return blanked;
}

static gboolean
type_batch (LgBatch *batch, guint scanner, gpointer data, GError **error)
{
  LgScanner *own = ((Export *) data)->scanners->pdata[scanner];

  if (!lg_scanner_prepare (own, batch, error))
    return FALSE;
  lg_scanner_keep_stored_values (own);
  return TRUE;
}

static void
append_object (Export *export)
{
  const LgLayout *layout = lg_reader_get_layout (export->load->reader);

  g_string_append_c (export->text, '{');
  for (guint i = 0; i < export->columns->len; i++)
    {
      LgCell cell = export->cells[i];

      g_string_append (export->text, i > 0 ? ", " : "");
      lg_cell_append_json (
          export->text,
          lg_cell_from_string (layout->headers_as_written[lg_columns_get (export->columns, i)]));
      g_string_append (export->text, ": ");
      if (cell.text != NULL && (cell.flags & LG_CELL_NATIVE))
        g_string_append_len (export->text, cell.text, cell.len);
      else
        lg_cell_append_json (export->text, cell);
    }
  g_string_append (export->text, "}\n");
}

/* A value as stored, but never one that the same settings would read as another: in a time zone, or
 * with the dot between thousands. */
static LgCell
spell_as_stored (const LgLoad *load, guint column, LgCell value, LgArena *arena)
{
  const LgSpelling *spelling = &load->binding.spellings[column];
  const char *ending = NULL;

  if (spelling->type == LG_TYPE_DATETIME
      && (spelling->zone != NULL || load->table->read->time_zone != NULL))
    ending = "Z";
  else if (spelling->type == LG_TYPE_DECIMAL && spelling->decimal_mark == ',' && value.len > 4
           && value.text[value.len - 4] == '.')
    ending = "0";
  if (ending == NULL || value.text == NULL)
    return value;
  return lg_cell_from_string (
      lg_arena_printf (arena, "%.*s%s", (int) value.len, value.text, ending));
}

static gboolean
append_cells (Export *export, GError **error)
{
  const LgReader *reader = export->load->reader;

  if (export->what != LG_EXPORT_ACCEPTED && lg_reader_get_layout (reader)->dialect != NULL)
    return lg_dialect_append_row (reader, export->text, (const guint *) export->columns->data,
                                  export->cells, export->columns->len, error);
  lg_csv_append_row (export->text, &export->style, export->cells, export->columns->len);
  return TRUE;
}

static gboolean
append_row (Export *export, const LgBatch *batch, const LgScanner *scanner, guint row,
            GError **error)
{
  const LgRecord *record = &batch->records[row];
  gboolean as_written =
      export->what != LG_EXPORT_ACCEPTED && record->text.text != NULL
      && export->columns->len == batch->n_columns
      && (export->as_json
          || (lg_reader_get_layout (export->load->reader)->format->settings & LG_TAKES_SEPARATOR));

  if (export->what != LG_EXPORT_ACCEPTED)
    lg_load_respell (export->load, batch, row, export->cells);

  /* Columns are only ever left out, so the cells move towards the front. */
  for (guint i = 0; i < export->columns->len; i++)
    {
      guint column = lg_columns_get (export->columns, i);

      export->cells[i] = export->what == LG_EXPORT_ACCEPTED ? spell_as_stored (
                             export->load, column, scanner->rows.values[column][row], batch->arena)
                                                            : export->cells[column];
    }
  if (export->what != LG_EXPORT_REJECTED && blank_removed_values (export, batch->first_index + row))
    as_written = FALSE;
  if (as_written || (export->as_json && (record->flags & LG_RECORD_BAD_JSON)))
    {
      g_string_append_len (export->text, record->text.text, record->text.len);
      g_string_append (export->text, export->style.line_end);
    }
  else if (record->flags
           & LG_RECORD_BAD_JSON) /* too few cells, so it stays rejected until mended */
    lg_csv_append_row (export->text, &export->style, &record->text, 1);
  else if (export->as_json)
    append_object (export);
  else
    return append_cells (export, error);
  return TRUE;
}

static gboolean
flush (Export *export, GError **error)
{
  GString *text = export->text;
  gboolean written = TRUE;

  if (export->encoder == NULL)
    written = lg_output_write (export->output, text->str, text->len, error);
  for (gsize done = 0, n_read = 0; export->encoder != NULL && written && done < text->len;
       done += n_read)
    {
      char bytes[16384];
      gsize n_bytes;

      written = g_converter_convert (export->encoder, text->str + done, text->len - done, bytes,
                                     sizeof bytes, G_CONVERTER_NO_FLAGS, &n_read, &n_bytes, error)
                    != G_CONVERTER_ERROR
                && lg_output_write (export->output, bytes, n_bytes, error);
    }
  g_string_truncate (text, 0);
  return written;
}

static gboolean
write_batch (LgBatch *batch, guint scanner, gpointer data, GError **error)
{
  Export *export = data;

  if (export->fixed != NULL)
    lg_fixed_cells_lay_over (export->fixed, batch);
  for (guint row = 0; row < batch->n_rows; row++)
    if (lg_load_is_accepted (export->load, batch->first_index + row)
            != (export->what == LG_EXPORT_REJECTED)
        && !append_row (export, batch, export->scanners->pdata[scanner], row, error))
      return FALSE;
  return flush (export, error);
}

/* A column that did not come is left out: empty cells would erase what is stored. */
static void
start_as_stored (Export *export)
{
  for (guint i = 0; i < export->load->n_columns; i++)
    {
      if (!lg_load_gives_column (export->load, i))
        continue;
      export->places[i] = (int) export->columns->len;
      export->cells[export->columns->len] =
          lg_cell_from_string (lg_load_get_column_name (export->load, i));
      g_array_append_val (export->columns, i);
    }
  export->style = lg_csv_exact;
}

static void
start_as_sent (Export *export)
{
  const LgLoad *load = export->load;
  const LgLayout *layout = lg_reader_get_layout (load->reader);

  for (guint i = 0; i < layout->n_columns; i++)
    {
      int column = lg_table_find_column (
          load->table, ((const LgMapping *) load->result->headers->pdata[i])->column);

      if (column >= 0 && load->binding.removed[column] && export->what != LG_EXPORT_REJECTED)
        continue;
      if (column >= 0)
        export->places[column] = (int) export->columns->len;
      export->cells[export->columns->len] = lg_cell_from_string (layout->headers_as_written[i]);
      g_array_append_val (export->columns, i);
    }
  export->style = lg_csv_exact;
  export->style.line_end = layout->line_end;
  if (layout->has_bom)
    g_string_append (export->text, LG_CSV_BOM);
}

static gboolean
export_table (LgLoad *load, LgExport what, const char *path, GCancellable *cancellable,
              GError **error)
{
  const LgLayout *layout = lg_reader_get_layout (load->reader);
  gboolean as_stored = what == LG_EXPORT_ACCEPTED;
  g_autoptr (LgOutput) output = lg_output_open_for (load->job->result->project, path, error);
  g_autoptr (GPtrArray) scanners = lg_scanners_new (load);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree int *places = (int *) lg_ids_new (load->n_columns);
  g_autofree LgCell *cells = g_new (LgCell, MAX (load->n_columns, layout->n_columns));
  gboolean as_json = !as_stored && layout->format->has_json_records
                     && lg_format_names_file (lg_format_find ("json_lines"), path);
  const char *encoding = (as_stored ? load->table->read : load->result->input->read)->encoding;
  g_autoptr (GCharsetConverter) encoder =
      encoding != NULL && (as_stored || !layout->format->exports_utf8)
          ? g_charset_converter_new (encoding, "UTF-8", NULL)
          : NULL;
  Export export = { load,  what, scanners, output, as_json, (GConverter *) encoder,
                    { 0 }, text, columns,  places, cells };
  LgScan scan = { load->job->n_threads, load->job->request->max_rows,
                  !as_stored,           as_stored ? type_batch : NULL,
                  write_batch,          &export };
  g_autoptr (LgFixedCells) fixed = NULL;

  if (output == NULL
      || (what == LG_EXPORT_ACCEPTED_AS_SENT
          && (export.fixed = fixed = lg_load_gather_fixed_cells (load, cancellable, error))
                 == NULL))
    return FALSE;
  (as_stored ? start_as_stored : start_as_sent) (&export);
  if (columns->len > 0 && !as_json && (as_stored || !lg_load_has_no_headers (load))
      && !append_cells (&export, error))
    return FALSE;
  if (!flush (&export, error) || !lg_reader_scan (load->reader, &scan, cancellable, error)
      || !lg_output_finish (output, error))
    return FALSE;
  lg_load_mark_export (load, what, path);
  return TRUE;
}

/* A file's name cannot have every character that a table's can. */
gboolean
lg_job_check_paths_differ (LgJob *job, const char *path, GError **error)
{
  g_autoptr (GHashTable) tables = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < job->n_extracts; i++)
    {
      char *table = lg_job_get_load (job, i)->table->name;
      g_autofree char *own = lg_export_dup_table_path (path, table);
      const char *other = g_hash_table_lookup (tables, own);

      if (other != NULL)
        return lg_job_refuse (
            error, _ ("The rows of “%s” and “%s” would both go to “%s”. Rename one of the tables."),
            other, table, own);
      g_hash_table_insert (tables, g_steal_pointer (&own), table);
    }
  return TRUE;
}

gboolean
lg_job_export (LgJob *job, const char *table, LgExport what, const char *path,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->reading_lock);

  if (what != LG_EXPORT_REJECTED && job->failed_at < LG_N_STAGES)
    return lg_job_refuse (error, _ ("The job was stopped or failed, so no rows are accepted."));
  if (table != NULL)
    {
      LgLoad *load = lg_job_find_extract (job, table, error);

      return load != NULL && export_table (load, what, path, cancellable, error);
    }
  if (!lg_job_check_paths_differ (job, path, error))
    return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);
      g_autofree char *own =
          job->n_extracts > 1 ? lg_export_dup_table_path (path, load->table->name) : NULL;

      if (!export_table (load, what, own != NULL ? own : path, cancellable, error))
        return FALSE;
    }
  return TRUE;
}
