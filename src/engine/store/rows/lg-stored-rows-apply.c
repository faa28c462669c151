/* Applying a change set to the stored rows. */
#include <glib/gi18n-lib.h>

#include "store/rows/lg-index-appender-private.h"
#include "store/rows/lg-row-writer-private.h"
#include "store/lg-stored-rows.h"

#define MIN_ROWS_TO_INDEX_AFTERWARDS 1000

typedef struct
{
  LgProject *project;
  const LgTable *table;
  LgChangeSet *set;
  const guint32 *order;
  LgIndexAppender *appender; /* or NULL */
  const char *rowid_name;
  LgCell *old_cells;
  LgCell *new_cells;
  gboolean changes_keys; /* of some updated row */
} LgApplier;

static const LgChange *
get_change (const LgApplier *applier, guint position)
{
  return &g_array_index (applier->set->changes, LgChange, applier->order[position]);
}

/* A row that is deleted gives way to one that takes over its rowid. */
static int
compare_changes (gconstpointer a, gconstpointer b, gpointer changes)
{
  const LgChange *first = &g_array_index ((GArray *) changes, LgChange, *(const guint32 *) a);
  const LgChange *second = &g_array_index ((GArray *) changes, LgChange, *(const guint32 *) b);

  if (first->rowid != second->rowid)
    return first->rowid < second->rowid ? -1 : 1;
  return (second->kind == LG_CHANGE_DELETED) - (first->kind == LG_CHANGE_DELETED);
}

static guint32 *
order_by_rowid (GArray *changes)
{
  guint32 *order = g_new (guint32, changes->len);
  gboolean sorted = TRUE;

  for (guint i = 0; i < changes->len; i++)
    {
      order[i] = i;
      sorted = sorted && (i == 0 || compare_changes (&order[i - 1], &order[i], changes) < 0);
    }
  if (!sorted)
    g_qsort_with_data (order, (int) changes->len, sizeof *order, compare_changes, changes);
  return order;
}

/* Comes straight after a write has failed. Returns: FALSE. */
static gboolean
explain_repeat (const LgApplier *applier, GError **error)
{
  if (sqlite3_extended_errcode (applier->project->db) != SQLITE_CONSTRAINT_UNIQUE
      || lg_schema_blame_index (applier->project, applier->table, error))
    return FALSE;
  g_clear_error (error);
  return lg_stored_rows_fail_changed (applier->table->name, error);
}

/* Such an update is applied as a deletion and an addition, so that rows can swap keys. Leaves the
 * row's values in the applier. */
static gboolean
changes_key (LgApplier *applier, const LgChange *change)
{
  const LgChangeSet *set = applier->set;

  lg_row_list_get (set->rows, change->old_values, applier->old_cells);
  lg_row_list_get (set->rows, change->new_values, applier->new_cells);
  for (guint i = 0; i < set->n_key; i++)
    if (!lg_cell_equal (applier->old_cells[set->key[i]], applier->new_cells[set->key[i]]))
      return TRUE;
  return FALSE;
}

/* Leaving the key out spares SQLite the upkeep of its index. */
static sqlite3_stmt *
prepare_update (LgApplier *applier, GArray *columns, GError **error)
{
  g_autoptr (GString) assignments = g_string_new (NULL);

  for (guint i = 0; i < applier->set->n_columns; i++)
    if (!lg_table_is_key_column (applier->table, applier->set->columns[i])
        || applier->set->n_key == applier->set->n_columns)
      {
        g_string_append (assignments, columns->len > 0 ? ", " : "");
        lg_sql_append_name (assignments, applier->set->columns[i]);
        g_string_append (assignments, " = ?");
        g_array_append_val (columns, i);
      }
  return lg_sql_prepare (applier->project, error, "UPDATE OR FAIL main.\"%w\" SET %s WHERE %s = ?",
                         applier->table->name, assignments->str, applier->rowid_name);
}

static gboolean
delete_and_update (LgApplier *applier, GError **error)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (sqlite3_stmt) update = prepare_update (applier, columns, error);
  g_autoptr (sqlite3_stmt) delete = NULL;

  if (update == NULL
      || (delete = lg_sql_prepare (applier->project, error, "DELETE FROM main.\"%w\" WHERE %s = ?",
                                   applier->table->name, applier->rowid_name))
             == NULL)
    return FALSE;
  for (guint position = 0; position < applier->set->changes->len; position++)
    {
      const LgChange *change = get_change (applier, position);
      sqlite3_stmt *statement = delete;
      int parameter = 1;

      if (change->kind == LG_CHANGE_ADDED)
        continue;
      if (change->kind == LG_CHANGE_UPDATED && !changes_key (applier, change))
        {
          statement = update;
          for (guint i = 0; i < columns->len; i++)
            {
              guint column = g_array_index (columns, guint, i);

              lg_sql_bind_value (update, parameter++, applier->set->types[column],
                                 applier->new_cells[column]);
            }
        }
      applier->changes_keys |= change->kind == LG_CHANGE_UPDATED && statement == delete;
      sqlite3_bind_int64 (statement, parameter, change->rowid);
      if (!lg_sql_execute (applier->project, statement, error))
        return explain_repeat (applier, error);
    }
  return TRUE;
}

/* Returns: whether SQLite would by itself give the added rows their rowids, which is quicker. */
static gboolean
rowids_follow_on (const LgApplier *applier, gint64 last_rowid)
{
  for (guint position = 0; position < applier->set->changes->len; position++)
    {
      const LgChange *change = get_change (applier, position);

      if (change->kind == LG_CHANGE_ADDED && change->rowid - 1 != last_rowid++)
        return FALSE;
    }
  return !applier->changes_keys;
}

static gboolean
keys_ascend (const LgChangeSet *set, const LgCell *row, const LgCell *next_row)
{
  int order = 0;

  for (guint i = 0; order == 0 && i < set->n_key; i++)
    order = lg_value_compare (set->types[set->key[i]], row[set->key[i]], next_row[set->key[i]]);
  return order < 0;
}

/* While keys ascend, their index grows at its end, which costs a quarter of what sorting them
 * afterwards would. Once they do not, a large @first_load is quicker without the index. */
static gboolean
add_rows (LgApplier *applier, LgRowWriter *writer, gboolean first_load, GError **error)
{
  const LgChangeSet *set = applier->set;

  for (guint position = 0; position < set->changes->len; position++)
    {
      const LgChange *change = get_change (applier, position);
      LgCell *cells = lg_row_writer_get_cells (writer);

      if (applier->appender != NULL
          && !lg_index_appender_keep_up (applier->appender, position, error))
        return FALSE;
      if (change->kind == LG_CHANGE_DELETED
          || (change->kind == LG_CHANGE_UPDATED && !changes_key (applier, change)))
        continue;
      lg_row_list_get (set->rows, change->new_values, cells);
      if (first_load && position > 0 && !keys_ascend (set, applier->new_cells, cells))
        {
          first_load = FALSE;
          if (set->changes->len - position >= MIN_ROWS_TO_INDEX_AFTERWARDS
              && !lg_schema_drop_key_index (applier->project, applier->table, error))
            return FALSE;
        }
      for (guint i = 0; first_load && i < set->n_key; i++)
        applier->new_cells[set->key[i]] = cells[set->key[i]];
      if (!lg_row_writer_add (writer, change->rowid, error))
        return FALSE;
    }
  return lg_row_writer_flush (writer, error);
}

static gboolean
write_rows (LgApplier *applier, gboolean first_load, GError **error)
{
  LgProject *project = applier->project;
  const LgTable *table = applier->table;

  if (!delete_and_update (applier, error))
    return FALSE;

  gint64 last_rowid = lg_stored_rows_get_last_rowid (project, table->name, error);
  if (last_rowid < 0)
    return FALSE;

  gboolean appends = (first_load || last_rowid > 0) && rowids_follow_on (applier, last_rowid);
  g_autoptr (LgRowWriter) writer = lg_row_writer_new_for_table (
      project, table->name, table, appends ? NULL : applier->rowid_name);
  return (add_rows (applier, writer, first_load, error)
          && lg_schema_create_key_index (project, table->name, table, error))
         || explain_repeat (applier, error);
}

/* Returns: the name of the table's rowid, if the file has the table with all its columns. */
static const char *
check_table (LgProject *project, const LgTable *table, const LgChangeSet *changes, GError **error)
{
  g_autoptr (GPtrArray) stored = lg_schema_list_columns (project, table->name, error);

  if (stored == NULL)
    return NULL;
  if (table->key->len == 0 || !lg_change_set_fits (changes, table))
    {
      g_set_error (error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
                   _ ("The changes do not fit the columns and key that “%s” has now."),
                   table->name);
      return NULL;
    }
  for (guint i = 0; i < changes->n_columns; i++)
    if (!lg_schema_has_column (stored, changes->columns[i]))
      {
        g_set_error (error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
                     _ ("Another program has removed “%s” from the stored table “%s”. Restore the "
                        "project from a copy, or import its configuration again."),
                     changes->columns[i], table->name);
        return NULL;
      }
  return lg_schema_choose_rowid_name (stored, table->name, error);
}

gboolean
lg_stored_rows_apply (LgProject *project, const LgTable *table, LgChangeSet *changes,
                      GError **error)
{
  gboolean fresh;
  gint64 has_rows;
  guint first_appended;

  if (changes->changes->len == 0)
    return TRUE;

  g_autofree guint32 *order = order_by_rowid (changes->changes);
  g_autofree LgCell *cells = g_new (LgCell, 2 * (gsize) changes->n_columns);
  LgApplier applier = {
    .project = project,
    .table = table,
    .set = changes,
    .order = order,
    .rowid_name = check_table (project, table, changes, error),
    .old_cells = cells,
    .new_cells = cells + changes->n_columns,
  };
  if (applier.rowid_name == NULL || !lg_row_index_is_fresh (project, table, &fresh, error)
      || !(fresh || lg_row_index_rebuild (project, table, error))
      || !lg_index_appender_find_start (project, changes, order, &first_appended, error))
    return FALSE;

  g_autoptr (LgIndexAppender) appender =
      lg_index_appender_new (project, table, changes, order, first_appended);
  applier.appender = appender;
  return lg_row_index_update (project, table, changes, order,
                              appender != NULL ? first_appended : changes->changes->len, error)
         && lg_sql_query_integer (project, &has_rows, error, "SELECT 1 FROM main.\"%w\"",
                                  table->name)
         && write_rows (&applier, !has_rows, error);
}
