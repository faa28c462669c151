/* Merging a change set into the saved row index, one block at a time. */
#include "store/rows/lg-row-index-private.h"
#include "store/rows/lg-key-picker-private.h"

typedef struct
{
  LgProject *project;
  const char *table;
  LgChangeSet *changes;
  LgKeyPicker picker;
  LgCell *cells;
  LgArena *arena;
  sqlite3_stmt *select;
  LgIndexBlock before;
  guint n_passed; /* how many of its rows have been kept or dropped */
  LgIndexBlock after;
} LgIndexUpdate;

static gboolean
open_block (LgIndexUpdate *update, gint64 number, GError **error)
{
  update->before.n_rows = update->after.n_rows = update->n_passed = 0;
  update->after.number = number;
  lg_arena_reset (update->arena);
  sqlite3_bind_int64 (update->select, 1, number);

  int status = sqlite3_step (update->select);
  if (status != SQLITE_ROW && status != SQLITE_DONE)
    return lg_sql_fail (update->project, error);
  if (status == SQLITE_ROW
      && !lg_index_block_read (&update->before, update->project, update->select, error))
    return FALSE;
  for (guint i = 0; i < update->before.n_rows; i++)
    {
      LgCell *key = &update->before.keys[i];

      if (key->text != NULL)
        *key = lg_arena_copy (update->arena, key->text, key->len);
    }
  sqlite3_reset (update->select);
  return TRUE;
}

static void
keep_next_row (LgIndexUpdate *update)
{
  guint i = update->n_passed++;

  lg_index_block_append (&update->after, update->before.rowids[i], update->before.keys[i],
                         update->before.hashes[i]);
}

static gboolean
close_block (LgIndexUpdate *update, GError **error)
{
  while (update->n_passed < update->before.n_rows)
    keep_next_row (update);
  return !g_cancellable_set_error_if_cancelled (update->project->cancellable, error)
         && lg_index_block_write (&update->after, update->project, update->table, error);
}

static LgCell
get_key (LgIndexUpdate *update, guint32 values)
{
  lg_change_set_read_key_cells (update->changes, values, update->cells);
  return lg_key_picker_pick (&update->picker, update->cells, update->arena);
}

/* Returns: whether the change met the row, or the gap, that it was made for. */
static gboolean
merge_change (LgIndexUpdate *update, const LgChange *change)
{
  const LgIndexBlock *before = &update->before;
  LgIndexBlock *after = &update->after;

  while (update->n_passed < before->n_rows && before->rowids[update->n_passed] < change->rowid)
    keep_next_row (update);

  gboolean stored =
      update->n_passed < before->n_rows && before->rowids[update->n_passed] == change->rowid;
  if (stored == (change->kind == LG_CHANGE_ADDED))
    return FALSE;
  if (stored
      && !lg_cell_equal (before->keys[update->n_passed++], get_key (update, change->old_values)))
    return FALSE;
  if (change->kind == LG_CHANGE_DELETED)
    return TRUE;
  if (after->n_rows > 0 && after->rowids[after->n_rows - 1] == change->rowid)
    return FALSE;

  gsize size;
  const char *packed = lg_row_list_get_packed (update->changes->rows, change->new_values, &size);
  lg_index_block_append (after, change->rowid, get_key (update, change->new_values),
                         lg_row_hash (packed, size));
  return TRUE;
}

static gboolean
merge_changes (LgIndexUpdate *update, const guint32 *order, guint n_changes, GError **error)
{
  const GArray *changes = update->changes->changes;

  for (guint i = 0; i < n_changes; i++)
    {
      const LgChange *change = &g_array_index (changes, LgChange, order[i]);
      gint64 number = change->rowid >> LG_INDEX_BLOCK_BITS;

      if ((i == 0 || number != update->after.number)
          && !((i == 0 || close_block (update, error)) && open_block (update, number, error)))
        return FALSE;
      if (!merge_change (update, change))
        return lg_stored_rows_fail_changed (update->table, error);
    }
  return n_changes == 0 || close_block (update, error);
}

gboolean
lg_row_index_update (LgProject *project, const LgTable *table, LgChangeSet *changes,
                     const guint32 *order, guint n_changes, GError **error)
{
  g_autofree LgIndexUpdate *update = g_new0 (LgIndexUpdate, 1);
  g_autofree LgCell *cells = g_new (LgCell, changes->n_columns);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (sqlite3_stmt) select = lg_sql_prepare (
      project, error,
      "SELECT block, n_rows, data FROM main.lg_row_index WHERE table_name = %Q AND block = ?",
      table->name);

  if (select == NULL)
    return FALSE;
  update->project = project;
  update->table = table->name;
  update->changes = changes;
  update->cells = cells;
  update->arena = arena;
  update->select = select;
  lg_key_picker_init (&update->picker, table);

  gboolean ok = merge_changes (update, order, n_changes, error);
  lg_key_picker_clear (&update->picker);
  return ok
         && lg_sql_run (project, error,
                        "UPDATE main.lg_stored_tables"
                        " SET version = version + 1, indexed_version = version + 1 WHERE name = %Q",
                        table->name);
}
