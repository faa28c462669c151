/* A file that was cut in its last cell is still well formed, and 12345 would be stored as 12. Many
 * whole files also lack a last line end, so only the stored rows can tell the two apart. */
#include "job/stages/lg-stages-private.h"

#include "read/lg-dialect.h"
#include "store/lg-stored-rows.h"

struct _LgUnended
{
  LgArena *arena;
  guint32 index;
  int column;         /* of the last cell, or -1 */
  LgCell text;        /* of that cell, before any code map */
  LgCell *values;     /* per column */
  gboolean *computed; /* per column: a transform makes it of the cell, which is not stored itself */
};

static LgCell
copy_cell (LgCell cell, LgArena *arena)
{
  return cell.text != NULL ? lg_arena_copy (arena, cell.text, cell.len) : LG_CELL_NULL;
}

static gboolean
uses_last_cell (const LgLoad *load, const LgUnended *unended, const LgTransform *transform)
{
  const LgLayout *layout = lg_reader_get_layout (load->reader);

  if (transform->at == LG_POINT_RAW)
    return lg_sql_mentions (transform->expression, layout->headers[layout->n_columns - 1]);
  for (guint i = 0; i < load->n_columns; i++)
    if ((unended->computed[i] || (int) i == unended->column)
        && lg_sql_mentions (transform->expression, lg_load_get_column_name (load, i)))
      return TRUE;
  return FALSE;
}

/* Returns: whether any column is computed. */
static gboolean
find_computed (const LgLoad *load, LgUnended *unended)
{
  const GPtrArray *transforms = load->result->input->transforms;
  gboolean found = FALSE;

  for (LgPoint at = LG_POINT_RAW; at <= LG_POINT_UPDATED; at++)
    for (guint i = 0; i < transforms->len; i++)
      {
        const LgTransform *transform = transforms->pdata[i];

        if (transform->at == at && uses_last_cell (load, unended, transform))
          found = unended->computed[lg_table_find_column (load->table, transform->column)] = TRUE;
      }
  if (unended->column < 0 || unended->computed[unended->column])
    return found;
  memset (unended->computed, 0, load->n_columns * sizeof *unended->computed);
  return FALSE;
}

LgUnended *
lg_scanner_dup_unended (const LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  LgBatch *batch = scanner->batch;
  guint row = batch->n_rows - 1;
  const LgRecord *record = &batch->records[row];
  g_autoptr (LgUnended) unended = NULL;
  LgCell text;

  if (!(record->flags & LG_RECORD_UNENDED) || (scanner->flags[row] & LG_ROW_BROKEN)
      || load->n_stored == 0 || !load->binding.has_keys)
    return NULL;
  unended = g_new (LgUnended, 1);
  unended->arena = lg_arena_new ();
  unended->index = batch->first_index + row;
  unended->column = -1;
  unended->values = lg_arena_array (unended->arena, LgCell, load->n_columns);
  unended->computed = lg_arena_array (unended->arena, gboolean, load->n_columns);
  for (guint i = load->n_columns; i-- > 0;)
    {
      unended->computed[i] = FALSE;
      if (load->binding.brought[i] && load->binding.header_of[i] == (int) batch->n_columns - 1)
        unended->column = (int) i;
    }

  text = lg_batch_column (batch, batch->n_columns - 1)[row];
  if (!find_computed (load, unended))
    {
      if (unended->column < 0)
        return NULL;
      if (scanner->rows.texts[unended->column][row].text == NULL)
        text = scanner->rows.texts[unended->column][row];
    }

  /* A null that is spelled out is whole. */
  if (text.text == NULL && !(text.flags & LG_CELL_WAS_SPACES)
      && !lg_dialect_ends_between_cells (lg_reader_get_layout (load->reader)->dialect,
                                         record->text))
    return NULL;
  unended->text = copy_cell (text, unended->arena);
  for (guint i = 0; i < load->n_columns; i++)
    unended->values[i] = copy_cell (
        (unended->computed[i] ? scanner->rows.values : scanner->incoming)[i][row], unended->arena);
  return g_steal_pointer (&unended);
}

void
lg_unended_free (LgUnended *unended)
{
  lg_arena_free (unended->arena);
  g_free (unended);
}

/* Whether the cell begins a supplier's code for the value @whole. */
static gboolean
begins_code (const LgLoad *load, const LgUnended *unended, LgCell whole, LgArena *arena)
{
  const LgLookup *lookup = lg_config_find_lookup (
      load->job->config, lg_table_get_column (load->table, unended->column)->lookup);
  const char *beginning = lg_arena_string (arena, unended->text);
  GHashTableIter iter;
  gpointer code, meaning;
  LgCell value;

  if (lookup == NULL || beginning == NULL)
    return FALSE;
  g_hash_table_iter_init (&iter, lookup->map);
  while (g_hash_table_iter_next (&iter, &code, &meaning))
    if (g_str_has_prefix (code, beginning)
        && lg_spelling_parse (&load->binding.spellings[unended->column],
                              lg_cell_from_string (meaning), arena, &value)
               == LG_PROBLEM_NONE
        && lg_cell_equal (value, whole))
      return TRUE;
  return FALSE;
}

/* Whether the last cell, had it gone on, may have given this @column the value @whole. A transform
 * cannot be run backwards, so behind one any other value may be the whole one. */
static gboolean
may_be_cut (const LgLoad *load, const LgUnended *unended, guint column, LgCell whole,
            LgArena *arena)
{
  if (whole.text == NULL || lg_cell_equal (unended->values[column], whole))
    return FALSE;
  return unended->computed[column]
         || ((int) column == unended->column
             && (lg_spelling_is_beginning (&load->binding.spellings[column], unended->text, whole,
                                           lg_reader_get_layout (load->reader)->last_cell_example,
                                           arena)
                 || begins_code (load, unended, whole, arena)));
}

static gboolean
comes_of_last_cell (const LgUnended *unended, guint column)
{
  return (int) column == unended->column || unended->computed[column];
}

typedef struct
{
  const LgLoad *load;
  const LgUnended *unended;
  gboolean found;
} Search;

static gboolean
find_longer_value (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Search *search = data;
  const LgUnended *unended = search->unended;

  for (guint i = 0; i < search->load->n_columns; i++)
    search->found |= may_be_cut (search->load, unended, i, cells[i], unended->arena);
  return TRUE;
}

/* Finds a row that has the record's values before its last cell. */
static gboolean
find_same_values (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Search *search = data;
  const LgLoad *load = search->load;

  for (guint i = 0; i < load->n_columns; i++)
    if (!comes_of_last_cell (search->unended, i) && load->binding.brought[i]
        && !lg_cell_equal (cells[i], search->unended->values[i]))
      return TRUE;
  search->found = TRUE;
  return TRUE;
}

static gboolean
search_rows (const LgLoad *load, const LgUnended *unended, const gint64 *rowids, guint32 n_rowids,
             LgStoredRowFunc func, gboolean *found, GError **error)
{
  Search search = { load, unended, FALSE };
  gboolean done = lg_stored_rows_fetch (load->job->project, load->table, rowids, n_rowids, func,
                                        &search, error);

  *found = search.found;
  return done;
}

/* Returns: (transfer full): the rowids of the stored rows that the extract lacks, and whose key the
 * record's is the beginning of. */
static GArray *
list_longer_keys (const LgLoad *load, const LgUnended *unended)
{
  const GArray *key = load->plan->key;
  GArray *rowids = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autofree LgCell *parts = g_new (LgCell, key->len);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint32 stored = 0; stored < load->n_stored; stored++)
    {
      gboolean fits = TRUE;

      if (lg_load_get_owner (load, stored) != LG_NO_ID
          || stored == lg_load_get_row (load, unended->index)->key)
        continue;
      lg_key_unpack (lg_load_get_key (load, stored), parts, key->len);
      for (guint i = 0; i < key->len && fits; i++)
        fits = may_be_cut (load, unended, lg_columns_get (key, i), parts[i], arena)
               || lg_cell_equal (parts[i], unended->values[lg_columns_get (key, i)]);
      if (fits)
        g_array_append_val (rowids, load->stored->rowids[stored]);
      lg_arena_reset (arena);
    }
  return rowids;
}

static gboolean
comes_earlier (const LgLoad *load, guint32 index)
{
  for (guint32 i = 0; i < index; i++)
    if (lg_load_get_row (load, i)->key == lg_load_get_row (load, index)->key)
      return TRUE;
  return FALSE;
}

/* Among the keys 1 to 100, a 5 is the beginning of ten others. So a key that is stored itself is
 * only cut if the rest of the record, or a row that `replace` would miss, says so. A computed key
 * may be the beginning of any, so only the rest of the record can. */
static gboolean
judge_key (const LgLoad *load, const LgUnended *unended, gboolean is_computed, gboolean *is_cut_off,
           GError **error)
{
  guint32 key = lg_load_get_row (load, unended->index)->key;
  g_autoptr (GArray) longer = list_longer_keys (load, unended);
  gboolean is_own_row = FALSE;

  *is_cut_off = longer->len > 0;
  if (!*is_cut_off
      || (!is_computed && (key >= load->n_stored || comes_earlier (load, unended->index))))
    return TRUE;
  if (key < load->n_stored
      && !search_rows (load, unended, &load->stored->rowids[key], 1, find_same_values, &is_own_row,
                       error))
    return FALSE;
  *is_cut_off = !is_own_row;
  return is_own_row || (!is_computed && load->job->policy->deletes_lacking)
         || search_rows (load, unended, &g_array_index (longer, gint64, 0), longer->len,
                         find_same_values, is_cut_off, error);
}

gboolean
lg_load_judge_unended (const LgLoad *load, const LgUnended *unended, gboolean *is_cut_off,
                       GError **error)
{
  guint32 key = lg_load_get_row (load, unended->index)->key;

  *is_cut_off = FALSE;
  for (guint i = 0; i < load->n_columns; i++)
    if (comes_of_last_cell (unended, i) && lg_columns_contain (load->plan->key, i))
      return unended->text.text == NULL
             || judge_key (load, unended, unended->computed[i], is_cut_off, error);
  return key >= load->n_stored || load->job->policy->lists_keys
         || search_rows (load, unended, &load->stored->rowids[key], 1, find_longer_value,
                         is_cut_off, error);
}
