/* Finding the columns that a WHERE clause expects. SQLite is asked, by preparing the clause and
 * supplying whatever it misses; nothing is run. */
#include "exchange/formats/lg-formats-private.h"
#include "store/lg-sql-private.h"

#define NO_COLUMN "no such column: "
#define QUOTED_HINT "\" - should this be"
#define NO_FUNCTION "no such function: "

static void
never_called (sqlite3_context *context, int n_values, sqlite3_value **values)
{
}

static char *
dup_query (const LgTable *table, const char *sql)
{
  GString *query = g_string_new ("SELECT 1 FROM (SELECT 1");

  for (guint i = 0; i < table->columns->len; i++)
    {
      g_string_append (query, ", 1 AS ");
      lg_sql_append_name (query, lg_table_get_column (table, i)->name);
    }
  g_string_append (query, ") AS ");
  lg_sql_append_name (query, table->name);
  g_string_append_printf (query, " WHERE (%s\n)", sql);
  return g_string_free (query, FALSE);
}

/* Returns: whether it supplied something, so that another try may get further. */
static gboolean
supply (sqlite3 *db, LgTable *table, char *complaint)
{
  if (g_str_has_prefix (complaint, NO_FUNCTION))
    return sqlite3_create_function (db, complaint + strlen (NO_FUNCTION), -1, SQLITE_UTF8, NULL,
                                    never_called, NULL, NULL)
           == SQLITE_OK;
  if (!g_str_has_prefix (complaint, NO_COLUMN))
    return FALSE;

  const char *name = complaint + strlen (NO_COLUMN);
  char *hint = g_strrstr (complaint, QUOTED_HINT);
  gsize qualifier = strlen (table->name);

  /* Newer versions put a name that was in double quotes into them again, and add a hint. */
  if (hint != NULL)
    {
      *hint = '\0';
      name++;
    }
  if (g_ascii_strncasecmp (name, table->name, qualifier) == 0 && name[qualifier] == '.')
    name += qualifier + 1;
  if (lg_items_find_any_case (table->columns, name) != NULL)
    return FALSE;
  g_ptr_array_add (table->columns, lg_column_new (name, LG_TYPE_TEXT));
  return TRUE;
}

void
lg_table_add_columns_of_sql (LgTable *table, const char *sql)
{
  sqlite3 *db;
  gboolean goes_on = sqlite3_open (":memory:", &db) == SQLITE_OK
                     && sqlite3_db_config (db, SQLITE_DBCONFIG_DQS_DML, 0, NULL) == SQLITE_OK;

  for (guint tries = 0; goes_on && tries < LG_MAX_COLUMNS; tries++)
    {
      g_autofree char *query = dup_query (table, sql);
      g_autoptr (sqlite3_stmt) statement = NULL;

      if (sqlite3_prepare_v2 (db, query, -1, &statement, NULL) == SQLITE_OK)
        break;
      g_autofree char *complaint = g_strdup (sqlite3_errmsg (db));
      goes_on = supply (db, table, complaint);
    }
  sqlite3_close (db);
}
