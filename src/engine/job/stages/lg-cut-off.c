/* A file that was cut in its last cell is still well formed, and 12345 would be stored as 12. Many
 * whole files also lack a last line end, so only the stored rows can tell the two apart. */
#include "job/stages/lg-stages-private.h"

#include "store/lg-stored-rows.h"

struct _LgUnended
{
  LgArena *arena;
  guint32 index;
  guint column;   /* of the last cell */
  LgCell text;    /* of that cell */
  LgCell *values; /* per column */
};

static LgCell
copy_cell (LgCell cell, LgArena *arena)
{
  return cell.text != NULL ? lg_arena_copy (arena, cell.text, cell.len) : LG_CELL_NULL;
}

LgUnended *
lg_worker_dup_unended (const LgWorker *worker)
{
  const LgLoad *load = worker->load;
  const LgBatch *batch = worker->batch;
  guint row = batch->n_rows - 1, column = 0;
  const LgRecord *record = &batch->records[row];
  LgUnended *unended;
  LgCell text;

  if (!(record->flags & LG_RECORD_UNENDED) || (worker->flags[row] & LG_ROW_BROKEN)
      || load->n_stored == 0 || !load->binding.has_keys)
    return NULL;
  while (column < load->n_columns && load->binding.header_of[column] != (int) batch->n_columns - 1)
    column++;
  if (column == load->n_columns || !load->binding.brought[column])
    return NULL;

  /* A null that is spelled out is whole. */
  text = worker->rows.texts[column][row];
  if (text.text == NULL && !(text.flags & LG_CELL_WAS_SPACES)
      && record->text.text[record->text.len - 1] != lg_reader_get_layout (load->reader)->separator)
    return NULL;

  unended = g_new (LgUnended, 1);
  unended->arena = lg_arena_new ();
  unended->index = batch->first_index + row;
  unended->column = column;
  unended->text = copy_cell (text, unended->arena);
  unended->values = lg_arena_array (unended->arena, LgCell, load->n_columns);
  for (guint i = 0; i < load->n_columns; i++)
    unended->values[i] = copy_cell (worker->incoming[i][row], unended->arena);
  return unended;
}

void
lg_unended_free (LgUnended *unended)
{
  lg_arena_free (unended->arena);
  g_free (unended);
}

static gboolean
is_beginning (const LgLoad *load, const LgUnended *unended, LgCell whole, LgArena *arena)
{
  return !lg_cell_equal (unended->values[unended->column], whole)
         && lg_spelling_is_beginning (&load->binding.spellings[unended->column], unended->text,
                                      whole, lg_reader_get_layout (load->reader)->last_cell_example,
                                      arena);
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

  search->found = is_beginning (search->load, unended, cells[unended->column], unended->arena);
  return TRUE;
}

/* Finds a row that has the record's values before its last cell. */
static gboolean
find_same_values (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Search *search = data;
  const LgLoad *load = search->load;

  for (guint i = 0; i < load->n_columns; i++)
    if (i != search->unended->column && load->binding.brought[i]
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

      if (lg_load_get_owner (load, stored) != LG_NO_ID)
        continue;
      lg_key_unpack (lg_load_get_key (load, stored), parts, key->len);
      for (guint i = 0; i < key->len && fits; i++)
        fits = lg_columns_get (key, i) == unended->column
                   ? is_beginning (load, unended, parts[i], arena)
                   : lg_cell_equal (parts[i], unended->values[lg_columns_get (key, i)]);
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
 * only cut if the rest of the record, or a row that `replace` would miss, says so. */
static gboolean
judge_key (const LgLoad *load, const LgUnended *unended, gboolean *is_cut_off, GError **error)
{
  guint32 key = lg_load_get_row (load, unended->index)->key;
  g_autoptr (GArray) longer = list_longer_keys (load, unended);
  gboolean is_own_row;

  *is_cut_off = longer->len > 0;
  if (!*is_cut_off || key >= load->n_stored || comes_earlier (load, unended->index))
    return TRUE;
  if (!search_rows (load, unended, &load->stored->rowids[key], 1, find_same_values, &is_own_row,
                    error))
    return FALSE;
  *is_cut_off = !is_own_row;
  return is_own_row || load->job->policy->deletes_lacking
         || search_rows (load, unended, &g_array_index (longer, gint64, 0), longer->len,
                         find_same_values, is_cut_off, error);
}

gboolean
lg_load_judge_unended (const LgLoad *load, const LgUnended *unended, gboolean *is_cut_off,
                       GError **error)
{
  guint32 key = lg_load_get_row (load, unended->index)->key;

  *is_cut_off = FALSE;
  if (lg_columns_contain (load->plan->key, unended->column))
    return unended->text.text == NULL || judge_key (load, unended, is_cut_off, error);
  return key >= load->n_stored || load->job->policy->lists_keys
         || search_rows (load, unended, &load->stored->rowids[key], 1, find_longer_value,
                         is_cut_off, error);
}
