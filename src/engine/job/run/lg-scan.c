/* One pass over an extract. Batches are judged on several threads, then merged in the extract's
 * order, so the result never depends on how many threads there are. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "job/stages/lg-fixing-private.h"
#include "job/stages/lg-noticing-private.h"
#include "job/stages/lg-sql-tables-private.h"
#include "read/lg-extract-digest.h"
#include "value/lg-memory.h"
#include "value/lg-row-packer.h"

/* What a load keeps of a record beside its key. Any batch may make its lists double. */
#define BYTES_PER_RECORD 64

typedef struct
{
  LgLoad *load;
  GPtrArray *scanners;
  GArray *runaways; /* LgRunaway, whose row is a record */
  LgUnended *unended;
} Scan;

/* In a loop of its own, the waits for memory overlap. A new row's place is left unset. */
static const LgRowHash *
gather_stored_hashes (const LgScanner *scanner)
{
  const LgRowHash *stored = scanner->load->n_stored > 0 ? scanner->load->stored->hashes : NULL;
  const guint32 *key_ids = scanner->key_ids;
  guint n_rows = scanner->rows.n_rows;
  LgRowHash *hashes = lg_arena_array (scanner->rows.arena, LgRowHash, n_rows);

  for (guint row = 0; stored != NULL && row < n_rows; row++)
    if (key_ids[row] != LG_NO_ID)
      hashes[row] = stored[key_ids[row]];
  return hashes;
}

static gboolean
has_hash (LgCell packed, const LgRowHash *wanted)
{
  LgRowHash hash = lg_row_hash (packed.text, packed.len);

  return hash.low == wanted->low && hash.high == wanted->high;
}

/* Packs each accepted row, and keeps it unless its hash is that of the stored row. */
static void
find_changed_rows (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  const LgValues *rows = &scanner->rows;
  const LgRowHash *stored_hashes = gather_stored_hashes (scanner);

  scanner->packed = lg_scanner_new_nulls (scanner);
  for (guint first = 0; first < rows->n_rows; first += LG_ROWS_PACKED_TOGETHER)
    {
      guint end = MIN (first + LG_ROWS_PACKED_TOGETHER, rows->n_rows);
      LgCell packed[LG_ROWS_PACKED_TOGETHER];

      lg_rows_pack (rows->values, load->n_columns, first, end - first, scanner->scratch, packed);
      for (guint row = first; row < end; row++)
        {
          LgCell bytes = packed[row - first];

          if (scanner->flags[row] & LG_ROW_REJECTED)
            continue;
          if (scanner->key_ids[row] == LG_NO_ID || !has_hash (bytes, &stored_hashes[row]))
            scanner->flags[row] |= LG_ROW_CHANGED;
          if ((scanner->flags[row] & LG_ROW_CHANGED) || load->pass.keeps_all_values)
            scanner->packed[row] = lg_arena_copy (rows->arena, bytes.text, bytes.len);
        }
    }
}

static gboolean
work (LgBatch *batch, guint index, gpointer data, GError **error)
{
  LgScanner *scanner = ((Scan *) data)->scanners->pdata[index];
  const LgJob *job = scanner->load->job;

  if (!lg_scanner_prepare (scanner, batch, error))
    return FALSE;
  lg_figures_see (scanner);
  lg_scanner_judge (scanner);
  lg_scanner_lap (scanner, LG_STAGE_RULES);
  scanner->packed = NULL;
  if ((job->needs_changes && !job->policy->lists_keys) || scanner->load->pass.keeps_all_values)
    find_changed_rows (scanner);
  lg_scanner_lap (scanner, LG_STAGE_CHANGES);
  return TRUE;
}

/* A key that cannot be numbered is given as it was sent. */
static const char *
format_unreadable_key (LgScanner *scanner, guint row)
{
  const GArray *key = scanner->load->plan->key;

  if (!scanner->load->binding.has_keys || (scanner->flags[row] & LG_ROW_BROKEN))
    return NULL;
  for (guint i = 0; i < key->len; i++)
    scanner->cells[i] = scanner->rows.texts[lg_columns_get (key, i)][row];
  lg_key_append_json (g_string_truncate (scanner->scratch, 0), scanner->cells, key->len);
  return scanner->scratch->str;
}

static void
note_two_readings (LgScanner *scanner, const LgHit *hit)
{
  LgTableResult *result = scanner->load->result;
  LgProblem problem = scanner->rows.problems[hit->column][hit->row];
  const char *name = lg_load_get_column_name (scanner->load, hit->column);

  if (problem != LG_PROBLEM_DAY_OR_MONTH && problem != LG_PROBLEM_DECIMAL_MARK)
    return;
  for (guint i = 0; i < result->ambiguous->len; i++)
    if (g_str_equal (((const LgAmbiguity *) result->ambiguous->pdata[i])->column, name))
      return;
  lg_table_result_add_ambiguity (result, name, hit->value);
}

static void
record_hits (LgScanner *scanner, guint32 first)
{
  LgLoad *load = scanner->load;

  for (guint i = 0; i < scanner->hits->len; i++)
    {
      const LgHit *hit = &g_array_index (scanner->hits, LgHit, i);
      LgFinding finding = {
        .index = first + hit->row,
        .column = hit->column >= 0 ? lg_load_get_column_name (load, hit->column) : NULL,
        .value = hit->value,
        .message = hit->message,
        .context = hit->context,
      };

      if (scanner->key_ids[hit->row] == LG_NO_ID)
        finding.key = format_unreadable_key (scanner, hit->row);
      if (hit->step->kind == LG_STEP_TYPE)
        note_two_readings (scanner, hit);
      if (hit->step->kind == LG_STEP_TYPE && hit->ruling.effect == LG_IMPACT_WARNING
          && scanner->key_ids[hit->row] < load->n_stored)
        {
          if (load->pass.kept_cells == NULL)
            load->pass.kept_cells = lg_key_set_new (0);
          lg_key_set_add (load->pass.kept_cells, LG_CELL_NAME (finding.index, (guint) hit->column));
        }
      lg_load_record_ruled (load, hit->step, &finding, hit->ruling);
    }
}

static void
keep_trace (LgScanner *scanner, guint32 first)
{
  LgJob *job = scanner->load->job;

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    if (!(scanner->flags[row] & LG_ROW_BROKEN))
      lg_job_trace (job, first + row, scanner->trace + (gsize) row * job->n_traced_nodes);
}

static void
note_what_was_sent (const LgScanner *scanner)
{
  const LgValues *rows = &scanner->rows;

  for (guint column = 0; column < scanner->load->n_columns; column++)
    for (guint row = 0; scanner->load->pass.sent[column] != NULL && row < rows->n_rows; row++)
      {
        guint8 is_sent = rows->texts[column][row].text != NULL
                         && !lg_values_has_problem (rows, (int) column, row);

        g_byte_array_append (scanner->load->pass.sent[column], &is_sent, 1);
      }
}

static gboolean
merge (LgBatch *batch, guint index, gpointer data, GError **error)
{
  Scan *scan = data;
  LgScanner *scanner = scan->scanners->pdata[index];
  LgLoad *load = scan->load;
  guint32 first = load->pass.rows->len;

  lg_scanner_lap (scanner, LG_STAGE_READ);
  if (!lg_memory_check_room ((guint64) first * BYTES_PER_RECORD, error)
      || !lg_scanner_merge_keys (scanner, error))
    return FALSE;
  lg_scanner_count_fixes (scanner);
  note_what_was_sent (scanner);
  lg_scanner_lap (scanner, LG_STAGE_MATCH);

  if (scan->unended == NULL)
    scan->unended = lg_scanner_dup_unended (scanner);
  record_hits (scanner, first);
  if (first == 0)
    g_array_set_size (scan->runaways, 0);
  for (guint i = 0; i < scanner->runaways->len; i++)
    {
      LgRunaway runaway = g_array_index (scanner->runaways, LgRunaway, i);

      runaway.row += first;
      g_array_append_val (scan->runaways, runaway);
    }
  if (scanner->trace != NULL)
    keep_trace (scanner, first);
  lg_figures_merge (scanner);
  if (!lg_checks_see (scanner, error) || !lg_sql_tables_fill (scanner, error))
    return FALSE;
  lg_load_keep_rejected (load, batch);
  lg_scanner_lap (scanner, LG_STAGE_RULES);

  for (guint i = 0; i < load->indexes->len; i++)
    if (!lg_column_index_add (load->indexes->pdata[i], &scanner->rows, scanner->flags, error))
      return FALSE;
  for (guint row = 0; scanner->packed != NULL && row < batch->n_rows; row++)
    if (scanner->packed[row].text != NULL)
      lg_load_get_row (load, first + row)->values = lg_row_list_append_packed (
          load->changes->rows, scanner->packed[row].text, scanner->packed[row].len);
  lg_scanner_lap (scanner, LG_STAGE_CHANGES);
  lg_job_report (load->job, load, LG_STAGE_READ, batch->progress);
  return TRUE;
}

static gboolean
begin_pass (LgLoad *load, GError **error)
{
  LgJob *job = load->job;

  if (!lg_load_begin_pass (load, error))
    return FALSE;
  lg_load_select_steps (load);
  lg_load_begin_trace (load);
  if (load->extract == NULL)
    return TRUE;
  if ((job->request->kind != LG_JOB_CHECK || job->request->keeps_evidence)
      && job->request->only_code == NULL)
    load->pass.rejected = lg_row_list_new (lg_reader_get_layout (load->reader)->n_columns + 1);
  if (!lg_load_lend_recogniser (load, error))
    return FALSE;
  lg_load_judge_headers (load);
  lg_checks_prepare (load);
  return lg_figures_prepare (load, error) && lg_sql_tables_prepare (load, error);
}

/* Returns: whether some column's later cells have settled how its earlier ones are read. */
static gboolean
settle_spellings (LgLoad *load, const GPtrArray *scanners)
{
  g_autofree LgEvidence *evidence = g_new0 (LgEvidence, load->n_columns);
  gboolean beside_commas = lg_reader_get_layout (load->reader)->has_decimal_commas;
  gboolean settled = FALSE;

  for (guint column = 0; column < load->n_columns; column++)
    {
      for (guint i = 0; i < scanners->len; i++)
        lg_evidence_add (&evidence[column],
                         ((const LgScanner *) scanners->pdata[i])->evidence[column]);
      beside_commas |=
          lg_evidence_shows_decimal_commas (evidence[column])
          || (load->binding.brought[column] && load->binding.spellings[column].decimal_mark == ',');
    }
  for (guint column = 0; column < load->n_columns; column++)
    {
      evidence[column].beside_commas = beside_commas;
      if (load->binding.brought[column])
        settled |= lg_spelling_settle (&load->binding.spellings[column], evidence[column]);
    }
  return settled;
}

static void
judge_footer (LgLoad *load)
{
  g_autoptr (GArray) dropped = lg_reader_ref_dropped_records (load->reader);

  for (guint i = 0; i < dropped->len; i++)
    {
      const LgDroppedRecord *record = &g_array_index (dropped, LgDroppedRecord, i);
      g_autofree char *message = lg_dropped_record_dup_message (record);

      lg_load_record (
          load, lg_load_get_step (load, LG_STEP_FOOTER_IS_DATA),
          &(LgFinding){
              .index = LG_NO_ROW, .row = record->row, .value = record->text, .message = message });
    }
}

static void
end_scan (Scan *scan)
{
  LgLoad *load = scan->load;
  char *skipped = lg_reader_dup_scan_note (load->reader);

  if (skipped != NULL)
    g_ptr_array_add (load->result->notes, skipped);
  for (guint i = 0; i < scan->scanners->len; i++)
    for (guint stage = 0; stage < LG_N_STAGES; stage++)
      load->result->stages[stage].seconds +=
          ((LgScanner *) scan->scanners->pdata[i])->seconds[stage];
  for (guint i = 0; i < scan->runaways->len; i++)
    lg_load_fail_runaway (load, g_array_index (scan->runaways, LgRunaway, i).step,
                          g_array_index (scan->runaways, LgRunaway, i).row);
  for (guint column = 0; column < load->n_columns; column++)
    {
      const char *name = lg_load_get_column_name (load, column);
      char *note = lg_spelling_dup_note (&load->binding.spellings[column], name);

      if (note != NULL)
        g_ptr_array_add (load->result->notes, note);
      if (load->binding.removed[column])
        lg_load_add_note (load, _ ("The column “%s” is left out, as the consequence of a rule."),
                          name);
    }
  load->result->agreeing_totals = lg_reader_count_agreeing_totals (load->reader);
  judge_footer (load);
  lg_load_note_fixes (load);
  lg_load_note_transforms (load);
  lg_load_note_redirections (load);
  lg_load_judge_duplicates (load);
}

/* A job that writes its outcome has a core to spare before and after the scan, but not during it.
 */
static gboolean
scan_without_digests (LgLoad *load, const LgScan *pass, GError **error)
{
  const LgJob *job = load->job;
  gboolean pauses = job->result->mode != LG_MODE_TEST && lg_request_keeps_evidence (job->request)
                    && job->n_threads >= g_get_num_processors ();

  for (guint i = 0; pauses && i < job->n_extracts; i++)
    lg_extract_pause_sha256 (lg_job_get_load (job, i)->extract);
  if (!lg_reader_scan (load->reader, pass, job->cancellable, error))
    return FALSE;
  for (guint i = 0; pauses && i < job->n_extracts; i++)
    lg_extract_start_sha256 (lg_job_get_load (job, i)->extract);
  return TRUE;
}

/* Reads the extract, and again if its last record turns out to be cut off. */
static gboolean
read_extract (Scan *scan, GError **error)
{
  LgLoad *load = scan->load;
  LgJob *job = load->job;
  LgScan pass = { job->n_threads, job->request->max_rows, FALSE, work, merge, scan };
  gboolean was_read = scan_without_digests (load, &pass, error);
  g_autoptr (LgUnended) unended = g_steal_pointer (&scan->unended);
  gboolean is_cut_off;

  if (!was_read || unended == NULL)
    return was_read;
  if (!lg_load_judge_unended (load, unended, &is_cut_off, error))
    return FALSE;
  if (!is_cut_off)
    return TRUE;

  /* What is left of 1,234 must not pass for a decimal comma. */
  for (guint i = 0; i < scan->scanners->len; i++)
    memset (((LgScanner *) scan->scanners->pdata[i])->evidence, 0,
            sizeof (LgEvidence) * load->n_columns);
  lg_reader_set_cut_off (load->reader);
  return begin_pass (load, error) && scan_without_digests (load, &pass, error);
}

gboolean
lg_load_scan (LgLoad *load, GError **error)
{
  g_autoptr (GPtrArray) scanners = lg_scanners_new (load);
  g_autoptr (GArray) runaways = g_array_new (FALSE, FALSE, sizeof (LgRunaway));
  Scan scan = { load, scanners, runaways };

  if (!begin_pass (load, error))
    return FALSE;
  if (load->extract == NULL)
    return TRUE;
  if (!read_extract (&scan, error))
    return FALSE;
  if (!load->binding.spellings_settled && settle_spellings (load, scanners)
      && !(begin_pass (load, error) && read_extract (&scan, error)))
    return FALSE;
  load->binding.spellings_settled = TRUE;
  end_scan (&scan);
  return lg_figures_finish (load, error) && lg_checks_finish (load, error);
}
