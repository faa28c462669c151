#include "store/lg-console.h"

#include <glib/gi18n-lib.h>

#include "model/kinds/lg-kinds.h"
#include "store/lg-exact-sql-private.h"
#include "store/sql/syntax/lg-sql-parser-private.h"
#include "store/lg-project-private.h"

/* Nothing binds them, so they would silently be null. */
static sqlite3_stmt *
prepare_without_parameters (LgProject *project, const char *sql, gboolean repeatable, int *offset,
                            GError **error)
{
  g_autoptr (sqlite3_stmt) statement =
      lg_sql_prepare_query_at (project, sql, repeatable, offset, error);

  if (statement == NULL || sqlite3_bind_parameter_count (statement) == 0)
    return g_steal_pointer (&statement);

  const char *name = sqlite3_bind_parameter_name (statement, 1);
  g_set_error (error, LG_STORE_ERROR, LG_STORE_ERROR_QUERY,
               _ ("The SQL has the parameter “%s”. Write a value in its place."),
               name != NULL ? name : "?");
  return NULL;
}

static gboolean
run (LgProject *project, const char *sql, guint32 max_rows, LgQueryRowFunc func, gpointer data,
     GError **error)
{
  int offset;
  g_autoptr (sqlite3_stmt) statement =
      prepare_without_parameters (project, sql, FALSE, &offset, error);

  if (statement == NULL)
    return FALSE;

  /* The first step prepares the query again if the schema has changed, so it comes first. */
  int status = sqlite3_step (statement);
  if (status != SQLITE_ROW && status != SQLITE_DONE)
    return lg_sql_fail (project, error);

  int n_columns = sqlite3_column_count (statement);
  g_auto (GStrv) columns = g_new0 (char *, n_columns + 1);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  g_autoptr (LgArena) arena = lg_arena_new ();
  for (int i = 0; i < n_columns; i++)
    columns[i] = g_utf8_make_valid (sqlite3_column_name (statement, i), -1);
  if (!func ((const char *const *) columns, NULL, data, error))
    return FALSE;
  for (guint32 n_rows = 1; status == SQLITE_ROW; n_rows++)
    {
      lg_arena_reset (arena);
      for (int i = 0; i < n_columns; i++)
        cells[i] = lg_sql_get_value (statement, i, LG_TYPE_TEXT, arena);
      if (!func ((const char *const *) columns, cells, data, error))
        return FALSE;
      status = max_rows > 0 && n_rows == max_rows ? SQLITE_DONE : sqlite3_step (statement);
    }
  return status == SQLITE_DONE || lg_sql_fail (project, error);
}

gboolean
lg_console_run (LgProject *project, const char *sql, LgQueryRowFunc func, gpointer data,
                GError **error)
{
  return run (project, sql, 0, func, data, error);
}

typedef struct
{
  GStrv titles;
  LgType *types; /* decimal until a value turns out to be text */
  LgRowList *rows;
} LgQueryResult;

static gboolean
gather_row (const char *const *columns, const LgCell *cells, gpointer data, GError **error)
{
  LgQueryResult *result = data;

  if (cells == NULL)
    {
      guint n_columns = g_strv_length ((GStrv) columns);

      result->titles = g_strdupv ((GStrv) columns);
      result->rows = lg_row_list_new (n_columns);
      result->types = g_new (LgType, n_columns);
      for (guint i = 0; i < n_columns; i++)
        result->types[i] = LG_TYPE_DECIMAL;
      return TRUE;
    }
  for (guint i = 0; columns[i] != NULL; i++)
    if (cells[i].text != NULL && !(cells[i].flags & LG_CELL_NATIVE))
      result->types[i] = LG_TYPE_TEXT;
  lg_row_list_append (result->rows, cells);
  return TRUE;
}

LgListing *
lg_console_list (LgProject *project, const char *sql, guint32 max_rows, GError **error)
{
  LgQueryResult result = { 0 };
  LgListing *listing = NULL;

  if (run (project, sql, max_rows, gather_row, &result, error)
      && lg_row_list_seal (result.rows, error))
    listing =
        lg_listing_new_for_rows ((const char *const *) result.titles, result.types, result.rows);
  g_clear_pointer (&result.rows, lg_row_list_unref);
  g_strfreev (result.titles);
  g_free (result.types);
  return listing;
}

/* Checks @part between @before and @after; @offset is within @part. */
static gboolean
check_part (LgProject *project, const char *before, const char *part, const char *after,
            gboolean repeatable, int *offset, GError **error)
{
  g_autofree char *sql = g_strconcat (before, part, after, NULL);
  int start = (int) strlen (before);
  int place;
  g_autoptr (sqlite3_stmt) statement =
      prepare_without_parameters (project, sql, repeatable, &place, error);

  if (offset != NULL)
    *offset = place >= start ? MIN (place - start, (int) strlen (part)) : -1;
  return statement != NULL;
}

gboolean
lg_console_check_query (LgProject *project, const char *sql, int *offset, GError **error)
{
  return check_part (project, "", sql, "", FALSE, offset, error);
}

static gboolean
is_stored (LgProject *project, const char *table)
{
  return sqlite3_table_column_metadata (project->db, "main", table, NULL, NULL, NULL, NULL, NULL,
                                        NULL)
         == SQLITE_OK;
}

/* Only a job has TABLE__in, so each that @expression names gets a stand-in. */
static void
append_extracts (GString *with, LgProject *project, const LgTable *table, const char *expression)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (LgToken token = lg_token_read (expression, arena);
       token.type != LG_TOKEN_END && token.type != LG_TOKEN_UNCLOSED;
       token = lg_token_read (token.end, arena))
    {
      g_autofree char *name = NULL;

      if (token.type != LG_TOKEN_WORD && token.type != LG_TOKEN_QUOTED_NAME)
        continue;
      name = g_ascii_strdown (token.text, -1);
      if (!g_str_has_suffix (name, LG_EXTRACT_SUFFIX) || is_stored (project, name)
          || !g_hash_table_add (names, g_strdup (name)))
        continue;
      name[strlen (name) - strlen (LG_EXTRACT_SUFFIX)] = '\0';
      if (g_ascii_strcasecmp (name, table->name) != 0 && !is_stored (project, name))
        continue;
      lg_sql_append_name (g_string_append (with, ", "), token.text);
      lg_sql_append_name (g_string_append (with, " AS (SELECT * FROM "), name);
      g_string_append_c (with, ')');
    }
}

static gboolean
check_syntax (LgProject *project, const LgTable *table, gboolean is_rule, gboolean old_and_new,
              const char *expression, int *offset, GError **error)
{
  /* @table may not be saved yet, so a row of nulls stands in for it, also in subqueries. */
  g_autoptr (GString) select = g_string_new ("WITH ");

  lg_sql_append_name (select, table->name);
  g_string_append (select, " AS (SELECT ");
  for (guint i = 0; i < table->columns->len; i++)
    {
      g_string_append (select, i > 0 ? ", NULL AS " : "NULL AS ");
      lg_sql_append_name (select, lg_table_get_column (table, i)->name);
    }
  g_string_append (select, table->columns->len > 0 ? ")" : "1)");
  if (is_rule)
    append_extracts (select, project, table, expression);
  g_string_append (select, " SELECT 1 FROM ");
  lg_sql_append_name (select, table->name);
  if (old_and_new)
    {
      g_string_append (select, " AS old WHERE (SELECT 1 FROM ");
      lg_sql_append_name (select, table->name);
      g_string_append (select, " AS new");
    }
  g_string_append (select, " WHERE ");

  /* Only a single expression passes both bare and in brackets. */
  if (!check_part (project, select->str, expression, old_and_new ? "\n)" : "", TRUE, offset, error))
    return FALSE;
  g_string_append_c (select, '(');
  return check_part (project, select->str, expression, old_and_new ? "\n))" : "\n)", TRUE, offset,
                     error);
}

static gboolean
check_exactness (LgProject *project, const LgTable *table, LgPoint at, const char *expression,
                 int *offset, GError **error)
{
  g_autofree LgSqlField *fields = lg_sql_fields_new (table, at != LG_POINT_UPDATED);
  LgSqlRow row = { { table->name, "new" }, fields, table->columns->len, .is_elsewhere = TRUE };
  g_auto (LgExactSql) exact = { 0 };

  return lg_exact_sql_init (&exact, project->db, &row, expression, offset, error);
}

gboolean
lg_console_check_expression (LgProject *project, const LgTable *table, const char *expression,
                             int *offset, GError **error)
{
  return check_syntax (project, table, TRUE, FALSE, expression, offset, error)
         && check_exactness (project, table, LG_POINT_UPDATED, expression, offset, error);
}

gboolean
lg_console_check_transform (LgProject *project, const LgTable *table, LgPoint at,
                            const char *expression, int *offset, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (check_syntax (project, table, FALSE, at == LG_POINT_UPDATED, expression, offset, &failure)
      || (at == LG_POINT_RAW && strstr (failure->message, "no such column") != NULL))
    return check_exactness (project, table, at, expression, offset, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
lg_console_save_query (LgProject *project, const char *name, const char *sql, GError **error)
{
  if (!lg_project_begin_write (project, error))
    return FALSE;

  gboolean ok =
      sql != NULL
          ? lg_sql_run (project, error, "REPLACE INTO main.lg_saved_queries VALUES (%Q, %Q)", name,
                        sql)
          : lg_sql_run (project, error, "DELETE FROM main.lg_saved_queries WHERE name = %Q", name);
  return lg_project_end (project, ok, error);
}

GPtrArray *
lg_console_list_saved (LgProject *project, GError **error)
{
  sqlite3_stmt *query = lg_sql_prepare (
      project, error, "SELECT name, sql FROM main.lg_saved_queries ORDER BY casefold(name), name");

  return lg_sql_collect_texts (project, query, error);
}
