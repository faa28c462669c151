/* Reading stored rows. */
#include "store/lg-stored-rows.h"

#include <glib/gi18n-lib.h>

#include "store/rows/lg-row-index-private.h"
#include "store/rows/lg-row-relay-private.h"

#define MOST_RUNS_TOGETHER 128u
#define MIN_ROWS_TO_RELAY 10000

typedef struct
{
  LgProject *project;
  gboolean in_transaction;
  GString *select;        /* up to FROM; NULL if the project has no such table */
  const char *rowid_name; /* set with select */
  sqlite3_stmt *statement;
  guint n_columns;
  LgType *types;
  LgCell *cells;
  LgArena *arena;
  LgStoredRowFunc func;
  gpointer data;
  const gint64 *wanted; /* if the rowids are known: the next, and the end of them */
  const gint64 *wanted_end;
  LgRowRelay *relay; /* if that calls the function */
} LgRowCursor;

static void
cursor_clear (LgRowCursor *cursor)
{
  sqlite3_finalize (cursor->statement);
  /* Committing keeps whatever the callback wrote, and cannot fail where nothing was. */
  if (cursor->in_transaction)
    lg_project_commit (cursor->project, NULL);
  if (cursor->select != NULL)
    g_string_free (cursor->select, TRUE);
  g_clear_pointer (&cursor->arena, lg_arena_free);
  g_free (cursor->types);
  g_free (cursor->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgRowCursor, cursor_clear)

static gboolean
cursor_open (LgRowCursor *cursor, const LgTable *table, const guint *columns, guint n_columns,
             GError **error)
{
  if (cursor->project->depth == 0
      && !(cursor->in_transaction = lg_project_begin_read (cursor->project, error)))
    return FALSE;

  g_autoptr (GPtrArray) stored = lg_schema_list_columns (cursor->project, table->name, error);
  if (stored == NULL || stored->len == 0)
    return stored != NULL;
  if ((cursor->rowid_name = lg_schema_choose_rowid_name (stored, table->name, error)) == NULL)
    return FALSE;

  cursor->n_columns = columns != NULL ? n_columns : table->columns->len;
  cursor->types = g_new (LgType, cursor->n_columns);
  cursor->cells = g_new (LgCell, cursor->n_columns);
  cursor->arena = lg_arena_new ();
  cursor->select = g_string_new ("SELECT stored.");
  g_string_append (cursor->select, cursor->rowid_name);
  for (guint i = 0; i < cursor->n_columns; i++)
    {
      const LgColumn *column = lg_table_get_column (table, columns != NULL ? columns[i] : i);

      cursor->types[i] = column->type;
      g_string_append (cursor->select, ", ");
      if (lg_schema_has_column (stored, column->name))
        lg_sql_append_name (g_string_append (cursor->select, "stored."), column->name);
      else
        g_string_append (cursor->select, "NULL");
    }
  return TRUE;
}

/* Stops at a row that is not the next of those wanted. */
static gboolean
cursor_visit (LgRowCursor *cursor, GError **error)
{
  int status;

  while ((status = sqlite3_step (cursor->statement)) == SQLITE_ROW)
    {
      gint64 rowid = sqlite3_column_int64 (cursor->statement, 0);

      if (cursor->wanted != NULL)
        {
          if (cursor->wanted == cursor->wanted_end || *cursor->wanted != rowid)
            break;
          cursor->wanted++;
        }
      if (cursor->relay != NULL)
        {
          lg_row_relay_add (cursor->relay, cursor->statement);
          continue;
        }
      lg_arena_reset (cursor->arena);
      for (guint i = 0; i < cursor->n_columns; i++)
        cursor->cells[i] =
            lg_sql_get_value (cursor->statement, (int) i + 1, cursor->types[i], cursor->arena);
      if (!cursor->func (rowid, cursor->cells, cursor->data, error))
        return FALSE;
    }
  if (status != SQLITE_DONE && status != SQLITE_ROW)
    return lg_sql_fail (cursor->project, error);
  sqlite3_reset (cursor->statement);
  return TRUE;
}

static gint64
query_table (LgProject *project, const char *table, const char *aggregate, GError **error)
{
  g_autoptr (GPtrArray) stored = lg_schema_list_columns (project, table, error);
  gint64 result;

  if (stored == NULL || stored->len == 0)
    return stored != NULL ? 0 : -1;

  const char *rowid_name = lg_schema_choose_rowid_name (stored, table, error);
  if (rowid_name == NULL
      || !lg_sql_query_integer (project, &result, error, "SELECT %s(%s) FROM main.\"%w\"",
                                aggregate, g_str_equal (aggregate, "count") ? "*" : rowid_name,
                                table))
    return -1;
  return MAX (result, 0);
}

gint64
lg_stored_rows_count (LgProject *project, const char *table, GError **error)
{
  return query_table (project, table, "count", error);
}

gint64
lg_stored_rows_count_values (LgProject *project, const LgTable *table, guint column, gint64 most,
                             GError **error)
{
  gint64 count;

  return lg_sql_query_integer (
             project, &count, error,
             "SELECT count(*) FROM (SELECT 1 FROM main.\"%w\" WHERE \"%w\" <> '' LIMIT %lld)",
             table->name, lg_table_get_column (table, column)->name, most)
             ? count
             : -1;
}

gint64
lg_stored_rows_get_last_rowid (LgProject *project, const char *table, GError **error)
{
  return query_table (project, table, "max", error);
}

gboolean
lg_stored_rows_scan (LgProject *project, const LgTable *table, const guint *columns,
                     guint n_columns, guint32 max_rows, LgStoredRowFunc func, gpointer data,
                     GError **error)
{
  g_auto (LgRowCursor) cursor = { .project = project, .func = func, .data = data };

  if (!cursor_open (&cursor, table, columns, n_columns, error))
    return FALSE;
  if (cursor.select == NULL)
    return TRUE;
  cursor.statement = lg_sql_prepare (
      project, error, "%s FROM main.\"%w\" AS stored ORDER BY stored.%s LIMIT %lld",
      cursor.select->str, table->name, cursor.rowid_name, max_rows > 0 ? (gint64) max_rows : -1);
  return cursor.statement != NULL && cursor_visit (&cursor, error);
}

gboolean
lg_stored_rows_fail_changed (const char *table, GError **error)
{
  return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_NOT_FOUND,
                  _ ("The stored rows of “%s” are not as the job left or found them: another job "
                     "or program has added or deleted some. Nothing was changed."),
                  table);
}

/* Rowids that follow each other are read in one go. So are several such runs, because each start of
 * a statement opens the table again and allocates for each text. */
static sqlite3_stmt *
prepare_runs (const LgRowCursor *cursor, const char *table, guint n_runs, GError **error)
{
  g_autoptr (GString) runs = g_string_new ("(?,?)");

  for (guint i = 1; i < n_runs; i++)
    g_string_append (runs, ",(?,?)");
  return lg_sql_prepare (cursor->project, error,
                         "%s FROM (VALUES %s) AS run CROSS JOIN main.\"%w\" AS stored"
                         " NOT INDEXED WHERE stored.%s BETWEEN run.column1 AND run.column2",
                         cursor->select->str, runs->str, table, cursor->rowid_name);
}

static gboolean
visit_runs (LgRowCursor *cursor, const char *table, const gint64 *rowids, guint32 n_rowids,
            GError **error)
{
  int n_parameters = sqlite3_bind_parameter_count (cursor->statement);

  cursor->wanted = rowids;
  for (guint32 end = 0; end < n_rowids;)
    {
      sqlite3_clear_bindings (cursor->statement);
      for (int parameter = 1; parameter < n_parameters && end < n_rowids; parameter += 2)
        {
          sqlite3_bind_int64 (cursor->statement, parameter, rowids[end++]);
          while (end < n_rowids && (guint64) rowids[end] - (guint64) rowids[end - 1] == 1)
            end++;
          sqlite3_bind_int64 (cursor->statement, parameter + 1, rowids[end - 1]);
        }
      cursor->wanted_end = rowids + end;
      if (!cursor_visit (cursor, error))
        return FALSE;
      if (cursor->wanted != cursor->wanted_end)
        return lg_stored_rows_fail_changed (table, error);
    }
  return TRUE;
}

static gboolean
fetch (LgProject *project, const LgTable *table, const gint64 *rowids, guint32 n_rowids,
       gboolean relays, LgStoredRowFunc func, gpointer data, GError **error)
{
  g_auto (LgRowCursor) cursor = { .project = project, .func = func, .data = data };

  if (n_rowids == 0)
    return TRUE;
  if (!cursor_open (&cursor, table, NULL, 0, error))
    return FALSE;
  if (cursor.select == NULL)
    return lg_stored_rows_fail_changed (table->name, error);
  cursor.statement =
      prepare_runs (&cursor, table->name, MIN (n_rowids / 16 + 1, MOST_RUNS_TOGETHER), error);
  if (cursor.statement == NULL)
    return FALSE;
  if (relays)
    cursor.relay = lg_row_relay_new (cursor.types, cursor.n_columns, func, data);

  gboolean ok = visit_runs (&cursor, table->name, rowids, n_rowids, error);
  return (cursor.relay == NULL || lg_row_relay_finish (cursor.relay, ok ? error : NULL)) && ok;
}

gboolean
lg_stored_rows_fetch (LgProject *project, const LgTable *table, const gint64 *rowids,
                      guint32 n_rowids, LgStoredRowFunc func, gpointer data, GError **error)
{
  return fetch (project, table, rowids, n_rowids, FALSE, func, data, error);
}

gboolean
lg_stored_rows_fetch_many (LgProject *project, const LgTable *table, const gint64 *rowids,
                           guint32 n_rowids, LgStoredRowFunc func, gpointer data, GError **error)
{
  gboolean has_threads = sqlite3_limit (project->db, SQLITE_LIMIT_WORKER_THREADS, -1) > 0;

  return fetch (project, table, rowids, n_rowids, has_threads && n_rowids >= MIN_ROWS_TO_RELAY,
                func, data, error);
}

typedef struct
{
  LgRowList *rows;
  const LgType *types;
  LgCell *shown;
} LgRowLister;

static gboolean
list_row (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  LgRowLister *lister = data;
  guint n_columns = lg_row_list_get_n_cells (lister->rows);

  for (guint i = 0; i < n_columns; i++)
    lister->shown[i] = lg_value_display (lister->types[i], cells[i]);
  lg_row_list_append (lister->rows, lister->shown);
  return TRUE;
}

LgListing *
lg_stored_rows_list (LgProject *project, const LgTable *table, guint32 max_rows, GError **error)
{
  guint n_columns = table->columns->len;
  g_autoptr (LgRowList) rows = lg_row_list_new (n_columns);
  g_autofree const char **titles = g_new0 (const char *, n_columns + 1);
  g_autofree LgType *types = g_new (LgType, n_columns);
  g_autofree LgCell *shown = g_new (LgCell, n_columns);
  LgRowLister lister = { rows, types, shown };
  LgListing *listing;

  for (guint i = 0; i < n_columns; i++)
    {
      titles[i] = lg_table_get_column (table, i)->name;
      types[i] = lg_table_get_column (table, i)->type;
    }
  if (!lg_stored_rows_scan (project, table, NULL, 0, max_rows, list_row, &lister, error)
      || !lg_row_list_seal (rows, error))
    return NULL;
  listing = lg_listing_new_for_rows (titles, types, rows);
  for (guint i = 0; i < n_columns; i++)
    lg_listing_declare_column (listing, i, types[i], lg_table_is_key_column (table, titles[i]));
  return listing;
}
