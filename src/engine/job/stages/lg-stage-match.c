/* Matching records to stored rows, and to each other, by key. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "read/workbook/lg-sheet.h"
#include "value/lg-memory.h"

#define MOST_EXPECTED_KEYS 2e7
#define BYTES_PER_RECORD 80

static void
borrow_row (LgLoad *load, guint32 stored, const LgCell *cells, gpointer unused)
{
  lg_row_list_append (load->borrowed_values, cells);
}

static gboolean
falls_back (const LgLoad *load, guint column)
{
  return !load->binding.brought[column] || lg_load_supplies_column (load, column);
}

static gboolean
is_only_warned_of (const LgLoad *load, guint column)
{
  return lg_load_get_step (load, LG_STEP_TYPE + column)->info.impact == LG_IMPACT_WARNING;
}

static gboolean
needs_stored_value (const LgLoad *load, guint column)
{
  return falls_back (load, column) || is_only_warned_of (load, column)
         || (int) column == load->plan->country
         || lg_table_get_column (load->table, column)->countries->len > 0;
}

/* Scanners cannot query the project, so the stored values that they need are set aside first. */
static gboolean
borrow_stored_values (LgLoad *load, GError **error)
{
  LgStoredCache *cache = load->job->request->stored_cache;

  g_clear_pointer (&load->borrowed_values, lg_row_list_unref);
  g_array_set_size (load->borrowed, 0);
  if (load->n_stored == 0 || !load->binding.has_keys)
    return TRUE;
  for (guint i = 0; i < load->n_columns; i++)
    if (load->binding.compared[i]
        || (needs_stored_value (load, i) && !load->job->policy->lists_keys))
      g_array_append_val (load->borrowed, i);
  if (load->borrowed->len == 0)
    return TRUE;
  if (cache != NULL)
    load->borrowed_values = lg_stored_cache_find_values (cache, load->stored, load->borrowed);
  if (load->borrowed_values != NULL)
    return TRUE;
  load->borrowed_values = lg_row_list_new (load->borrowed->len);
  if (!lg_load_scan_stored (load, &g_array_index (load->borrowed, guint, 0), load->borrowed->len,
                            borrow_row, NULL, error)
      || !lg_row_list_seal (load->borrowed_values, error))
    return FALSE;
  if (cache != NULL)
    lg_stored_cache_keep_values (cache, load->stored, load->borrowed, load->borrowed_values);
  return TRUE;
}

/* A rule's preview runs after each edit, and most rules can be tried without the stored rows. */
static gboolean
previews_rule_on_extract_alone (const LgLoad *load)
{
  const LgJob *job = load->job;
  const char *code = job->request->only_code;
  const LgRule *rule = code != NULL ? lg_table_find_rule (load->table, code) : NULL;

  return rule != NULL && lg_rule_get_sql (rule) == NULL && load->extract != NULL
         && load->result->missing->len == 0 && load->result->input->accept->len == 0
         && load->related.download == NULL
         && memchr (load->binding.compared, TRUE, load->n_columns) == NULL && job->policy->adds_rows
         && !job->policy->deletes_lacking;
}

gboolean
lg_load_read_stored (LgLoad *load, GError **error)
{
  LgJob *job = load->job;
  LgStoredCache *cache = job->request->stored_cache;
  gboolean is_its_own_extract = job->validating && load->extract != NULL;

  /* An earlier pass has let go of the hashes. */
  if (load->stored != NULL && load->stored->hashes == NULL)
    g_clear_pointer (&load->stored, lg_row_index_free);
  if (load->stored == NULL && job->request->project != NULL && !is_its_own_extract
      && !previews_rule_on_extract_alone (load))
    {
      lg_job_report (job, load, LG_STAGE_MATCH, -1);
      load->stored = cache != NULL
                         ? lg_stored_cache_load_index (cache, job->project, load->table, error)
                         : lg_row_index_load (job->project, load->table, error);
      if (load->stored == NULL)
        return FALSE;
      load->n_stored = lg_key_set_get_size (load->stored->keys);
    }
  return borrow_stored_values (load, error);
}

static void
pack_keys (LgScanner *scanner)
{
  const GArray *key = scanner->load->plan->key;
  LgValues *rows = &scanner->rows;

  if (!scanner->load->binding.has_keys)
    {
      scanner->keys = lg_scanner_new_nulls (scanner);
      return;
    }
  scanner->keys = lg_scanner_copy_column (scanner, rows->values[lg_columns_get (key, 0)]);
  for (guint row = 0; row < rows->n_rows; row++)
    if (G_UNLIKELY (scanner->flags[row] & LG_ROW_BROKEN))
      scanner->keys[row] = LG_CELL_NULL;
    else if (key->len > 1)
      {
        for (guint i = 0; i < key->len; i++)
          scanner->cells[i] = rows->values[lg_columns_get (key, i)][row];
        scanner->keys[row] = lg_key_pack (scanner->cells, key->len, rows->arena);
      }
}

static void
fill_in_stored_values (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  LgValues *rows = &scanner->rows;
  guint8 *is_filled_in = lg_arena_alloc (rows->arena, load->borrowed->len);

  for (guint i = 0; i < load->borrowed->len; i++)
    {
      guint column = lg_columns_get (load->borrowed, i);

      is_filled_in[i] = falls_back (load, column);

      rows->values[column] = lg_scanner_copy_column (scanner, rows->values[column]);
      if (!load->binding.brought[column])
        rows->texts[column] = rows->values[column];
    }
  for (guint row = 0; row < rows->n_rows; row++)
    if (scanner->key_ids[row] != LG_NO_ID)
      {
        lg_row_list_get (load->borrowed_values, scanner->key_ids[row], scanner->cells);
        for (guint i = 0; i < load->borrowed->len; i++)
          {
            guint column = lg_columns_get (load->borrowed, i);

            if (is_filled_in[i] && rows->texts[column][row].text == NULL)
              rows->values[column][row] = scanner->cells[i];
          }
      }
}

gboolean
lg_scanner_lacks_values (const LgScanner *scanner, const GArray *columns, guint row)
{
  const LgLoad *load = scanner->load;

  if (scanner->key_ids[row] < load->n_stored || load->job->policy->adds_rows)
    return FALSE;
  for (guint i = 0; i < columns->len; i++)
    if (!lg_load_gives_column (load, lg_columns_get (columns, i)))
      return TRUE;
  return FALSE;
}

void
lg_scanner_keep_stored_values (LgScanner *scanner)
{
  LgValues *rows = &scanner->rows;

  for (guint column = 0; column < scanner->load->n_columns; column++)
    {
      const LgCell *stored;

      if (rows->problems[column] == NULL || !is_only_warned_of (scanner->load, column))
        continue;
      rows->values[column] = lg_scanner_copy_column (scanner, rows->values[column]);
      for (guint row = 0; row < rows->n_rows; row++)
        if (rows->problems[column][row] != 0
            && (stored = lg_scanner_read_stored (scanner, row)) != NULL)
          rows->values[column][row] = stored[column];
    }
}

void
lg_scanner_match (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  guint n_rows = scanner->rows.n_rows;

  pack_keys (scanner);
  scanner->key_ids = lg_arena_array (scanner->rows.arena, guint32, n_rows);
  if (load->n_stored > 0)
    lg_key_set_find_many (load->stored->keys, scanner->keys, n_rows, scanner->key_ids);
  else
    memset (scanner->key_ids, 0xFF, sizeof (guint32) * n_rows);
  if (load->borrowed_values != NULL)
    fill_in_stored_values (scanner);
}

/* Returns: how many the extract will have of what its first batch has @n; 0 if that is unknown. */
static guint32
extrapolate (const LgScanner *scanner, guint n)
{
  double share_read = scanner->batch->progress;

  if (scanner->load->job->request->max_rows > 0 || share_read <= 0)
    return 0;

  guint32 expected = (guint32) MIN (n / share_read * 1.02, MOST_EXPECTED_KEYS);
  return lg_memory_check_room ((guint64) expected * BYTES_PER_RECORD, NULL) ? expected : 0;
}

/* The merge is the one part of a scan that threads cannot share, and each fresh page halts it. */
static void
reserve (GArray *array, guint n_more)
{
  guint len = array->len;

  g_array_set_size (array, len + n_more);
  lg_memory_expect_random_reads (array->data,
                                 (gsize) array->len * g_array_get_element_size (array));
  g_array_set_size (array, len);
}

/* Growing step by step would cost as much as adding the keys. */
static void
expect_new_keys (LgLoad *load, guint32 n_keys)
{
  lg_key_set_free (load->pass.new_keys);
  load->pass.new_keys = lg_key_set_new (n_keys);
  reserve (load->pass.owners, n_keys);
}

static gboolean
number_new_keys (LgScanner *scanner, GError **error)
{
  LgLoad *load = scanner->load;
  guint n_rows = scanner->rows.n_rows;
  LgCell *keys = lg_arena_array (scanner->rows.arena, LgCell, n_rows);
  guint32 *ids = lg_arena_array (scanner->rows.arena, guint32, n_rows);
  guint n_owners = load->pass.owners->len;
  guint n_new = 0;

  for (guint row = 0; row < n_rows; row++)
    if (scanner->key_ids[row] == LG_NO_ID && scanner->keys[row].text != NULL)
      keys[n_new++] = scanner->keys[row];
  if (n_new == 0)
    return TRUE;
  if (scanner->batch->first_index == 0)
    expect_new_keys (load, extrapolate (scanner, n_new));
  if (!lg_key_set_reserve (load->pass.new_keys, keys, n_new, error))
    return FALSE;
  lg_key_set_add_many (load->pass.new_keys, keys, n_new, ids);
  for (guint row = 0; row < n_rows; row++)
    if (scanner->key_ids[row] == LG_NO_ID && scanner->keys[row].text != NULL)
      scanner->key_ids[row] = load->n_stored + *ids++;
  g_array_set_size (load->pass.owners, load->n_stored + lg_key_set_get_size (load->pass.new_keys));
  memset (&g_array_index (load->pass.owners, guint32, n_owners), 0xFF,
          sizeof (guint32) * (load->pass.owners->len - n_owners));
  return TRUE;
}

/* A row's own record comes before that of a row which was merged into it. */
static gboolean
takes_key_over (const LgLoad *load, guint32 record, guint32 owner)
{
  gboolean owner_is_merged = lg_load_get_merged_key (load, owner) != NULL;

  return owner_is_merged != (lg_load_get_merged_key (load, record) != NULL)
             ? owner_is_merged
             : load->table->duplicates == LG_DUPLICATES_KEEP_LAST;
}

gboolean
lg_scanner_merge_keys (LgScanner *scanner, GError **error)
{
  LgLoad *load = scanner->load;
  guint32 first = load->pass.rows->len;
  guint n_rows = scanner->rows.n_rows;
  guint32 *owners;

  lg_scanner_merge_detours (scanner);
  if (!number_new_keys (scanner, error))
    return FALSE;
  owners = (guint32 *) (gpointer) load->pass.owners->data;
  if (first == 0)
    reserve (load->pass.rows, extrapolate (scanner, n_rows));
  g_array_set_size (load->pass.rows, first + n_rows);
  for (guint row = 0; row < n_rows; row++)
    {
      const LgRecord *record = &scanner->batch->records[row];
      guint32 key = scanner->key_ids[row];

      *lg_load_get_row (load, first + row) = (LgRow){ key, record->row, record->line, LG_NO_ID };
      if (row + 16 < n_rows && scanner->key_ids[row + 16] != LG_NO_ID)
        __builtin_prefetch (&owners[scanner->key_ids[row + 16]]);
      if (key == LG_NO_ID)
        load->pass.n_unreadable_keys += !(scanner->flags[row] & LG_ROW_TOTALS);
      else if (G_LIKELY (owners[key] == LG_NO_ID))
        owners[key] = first + row;
      else
        {
          load->pass.has_duplicates = TRUE;
          if (takes_key_over (load, first + row, owners[key]))
            owners[key] = first + row;
          else
            scanner->flags[row] |= LG_ROW_REJECTED;
        }
    }
  g_array_append_vals (load->pass.flags, scanner->flags, n_rows);
  if (scanner->side_ids != NULL)
    g_array_append_vals (load->pass.side_ids, scanner->side_ids, n_rows);
  if (load->related.download != NULL)
    g_byte_array_append (load->pass.downloaded, scanner->downloaded, n_rows);
  return TRUE;
}

static void
record_duplicate (LgLoad *load, guint32 index, guint32 repeated)
{
  const GArray *key = load->plan->key;
  guint32 row = lg_load_get_row (load, repeated)->row;
  const char *sheet = lg_reader_find_sheet (load->reader, repeated);
  const char *value = lg_load_format_key (
      load, key, lg_load_get_key (load, lg_load_get_row (load, index)->key), load->arena);
  const char *merged = lg_load_get_merged_key (load, index);
  LgFinding finding = {
    .index = index,
    .column = lg_load_get_column_name (load, lg_columns_get (key, 0)),
    .value = value,
  };

  row = row > 0 ? row : repeated + 1;
  finding.message =
      sheet != NULL
          ? lg_arena_printf (load->arena, _ ("The key “%s” is also in row %u of “%s”."), value, row,
                             sheet)
          : lg_arena_printf (load->arena, _ ("The key “%s” is also in row %u."), value, row);
  if (merged != NULL)
    finding.message = lg_arena_printf (
        load->arena, _ ("“%s” was merged into another row. %s Remove this row from the extract."),
        merged, finding.message);
  lg_load_enforce (load, lg_load_get_step (load, LG_STEP_KEY_DUPLICATE), &finding);
}

/* A broken record has no key, and may be the survivor's own. */
static void
give_way_to_broken_record (LgLoad *load)
{
  guint32 broken = 0;

  while (broken < load->pass.rows->len
         && (*lg_load_get_flags (load, broken) & (LG_ROW_BROKEN | LG_ROW_TOTALS)) != LG_ROW_BROKEN)
    broken++;
  for (guint32 index = 0; broken < load->pass.rows->len && index < load->pass.rows->len; index++)
    {
      LgFinding finding = { .index = index, .value = lg_load_get_merged_key (load, index) };

      if (finding.value == NULL || !lg_load_is_accepted (load, index))
        continue;
      finding.message = lg_arena_printf (
          load->arena,
          _ ("“%s” was merged into another row, which may be the broken one in row %u. Fix that "
             "row, or remove this one."),
          finding.value, lg_load_get_row (load, broken)->row);
      lg_load_enforce (load, lg_load_get_step (load, LG_STEP_KEY_DUPLICATE), &finding);
    }
}

void
lg_load_judge_duplicates (LgLoad *load)
{
  g_autofree guint8 *is_repeated =
      load->pass.has_duplicates ? g_new0 (guint8, load->pass.rows->len) : NULL;
  gboolean may_take_over =
      load->table->duplicates == LG_DUPLICATES_KEEP_LAST || lg_load_has_merged_keys (load);

  for (guint32 index = 0; load->pass.has_duplicates && index < load->pass.rows->len; index++)
    {
      guint32 key, owner;

      /* Unless a later record can take a key over, every repeat is rejected already. */
      if ((!may_take_over && lg_load_is_accepted (load, index))
          || (key = lg_load_get_row (load, index)->key) == LG_NO_ID)
        continue;
      owner = lg_load_get_owner (load, key);
      if (owner == index)
        continue;
      if (load->table->duplicates == LG_DUPLICATES_REJECT_ALL && !is_repeated[owner]
          && (lg_load_get_merged_key (load, index) == NULL
              || lg_load_get_merged_key (load, owner) != NULL))
        {
          is_repeated[owner] = TRUE;
          record_duplicate (load, owner, index);
        }
      record_duplicate (load, index, owner);
    }
  if (lg_load_has_merged_keys (load))
    give_way_to_broken_record (load);
}
