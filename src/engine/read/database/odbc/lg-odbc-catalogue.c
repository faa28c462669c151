/* A table's definition, from the catalogue functions that every driver has. */
#include "read/database/odbc/lg-odbc-private.h"

/* Between the function, the schema and the table in a step's argument. */
#define SEPARATOR "\x1f"

/* The fields of their results, from 0, as the standard fixes them. */
enum
{
  SCHEMA = 1,
  TABLE = 2,
  COLUMN_NAME = 3,
  COLUMN_TYPE = 4,
  COLUMN_TYPE_NAME = 5,
  COLUMN_SIZE = 6,
  COLUMN_DIGITS = 8,
  COLUMN_NULLABLE = 10,
  COLUMN_DEFAULT = 12,
  INDEX_NAME = 5,
  INDEX_COLUMN = 8,
  INDEX_FILTER = 12,
  FOREIGN_OWN_COLUMN = 7,
  FOREIGN_NAME = 11,
  MOST_FIELDS = 13,
};

#define LIST_CHECKS                                                                                \
  "SELECT c.CONSTRAINT_NAME, c.CHECK_CLAUSE FROM INFORMATION_SCHEMA.CHECK_CONSTRAINTS c"           \
  " JOIN INFORMATION_SCHEMA.TABLE_CONSTRAINTS t ON t.CONSTRAINT_SCHEMA = c.CONSTRAINT_SCHEMA"      \
  " AND t.CONSTRAINT_NAME = c.CONSTRAINT_NAME WHERE t.TABLE_SCHEMA = %s AND t.TABLE_NAME = %s"
#define LIST_ORACLE_CHECKS                                                                         \
  "SELECT constraint_name, search_condition FROM all_constraints WHERE constraint_type = 'C'"      \
  " AND status = 'ENABLED' AND owner = %s AND table_name = %s"

static SQLRETURN
call_function (SQLHSTMT statement, const char *function, SQLWCHAR *schema, SQLWCHAR *table)
{
  SQLSMALLINT length = schema != NULL ? SQL_NTS : 0;

  if (g_str_equal (function, "tables"))
    return SQLTablesW (statement, NULL, 0, NULL, 0, NULL, 0,
                       (SQLWCHAR[]){ 'T', 'A', 'B', 'L', 'E', 0 }, SQL_NTS);
  if (g_str_equal (function, "columns"))
    return SQLColumnsW (statement, NULL, 0, schema, length, table, SQL_NTS, NULL, 0);
  if (g_str_equal (function, "key"))
    return SQLPrimaryKeysW (statement, NULL, 0, schema, length, table, SQL_NTS);
  if (g_str_equal (function, "unique"))
    return SQLStatisticsW (statement, NULL, 0, schema, length, table, SQL_NTS, SQL_INDEX_UNIQUE,
                           SQL_QUICK);
  return SQLForeignKeysW (statement, NULL, 0, NULL, 0, NULL, 0, NULL, 0, schema, length, table,
                          SQL_NTS);
}

static gboolean
step_look_up (LgOdbc *odbc)
{
  g_auto (GStrv) parts = g_strsplit (odbc->argument, SEPARATOR, 3);
  g_autofree gunichar2 *schema =
      *parts[1] != '\0' ? g_utf8_to_utf16 (parts[1], -1, NULL, NULL, NULL) : NULL;
  g_autofree gunichar2 *table = g_utf8_to_utf16 (parts[2], -1, NULL, NULL, NULL);
  SQLRETURN status;

  if (!lg_odbc_new_statement (odbc) || !lg_odbc_begin_waiting (odbc))
    return FALSE;
  status = call_function (odbc->statement, parts[0], schema, table);
  lg_odbc_end_waiting (odbc);
  return lg_odbc_check (odbc, status) && lg_odbc_describe_fields (odbc);
}

/* Returns: (transfer full) (element-type GStrv): rows of MOST_FIELDS texts, empty for null. */
static GPtrArray *
collect (LgDatabase *database, LgOdbcStep step, const char *argument, GError **error)
{
  const LgOdbc *odbc = database->handle;
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  if (!lg_odbc_call (database, step, argument, error))
    return NULL;
  while (!odbc->has_ended)
    {
      if (!lg_odbc_call (database, lg_odbc_step_fetch, NULL, error))
        return NULL;
      for (guint row = 0; row < lg_odbc_count_rows (odbc); row++)
        {
          GStrv texts = g_new0 (char *, MOST_FIELDS + 1);

          for (guint i = 0; i < MOST_FIELDS; i++)
            {
              LgCell cell = i < odbc->fields->len ? lg_odbc_get_cell (odbc, row, i) : LG_CELL_NULL;

              texts[i] = g_utf8_make_valid (cell.len > 0 ? cell.text : "", cell.len);
            }
          g_ptr_array_add (rows, texts);
        }
    }
  return g_steal_pointer (&rows);
}

static GPtrArray *
look_up (LgDatabase *database, const char *function, const LgTableName *table, GError **error)
{
  g_autofree char *argument = g_strjoin (SEPARATOR, function, table->schema, table->name, NULL);

  return collect (database, step_look_up, argument, error);
}

gboolean
lg_odbc_list_tables (LgDatabase *database, GPtrArray *tables, GError **error)
{
  g_autoptr (GPtrArray) rows = look_up (database, "tables", &(LgTableName){ "", "" }, error);

  for (guint i = 0; rows != NULL && i < rows->len; i++)
    lg_table_names_add (tables, lg_cell_from_string (((GStrv) rows->pdata[i])[SCHEMA]),
                        lg_cell_from_string (((GStrv) rows->pdata[i])[TABLE]));
  return rows != NULL;
}

static void
append_name (GString *sql, const char *before, const char *name)
{
  g_autofree char *quoted = lg_sql_dup_quoted (name, '"');

  g_string_append_printf (sql, "%s%s", before, quoted);
}

/* SQL Server names a type “decimal() identity”. */
static void
append_column (GString *sql, GStrv column)
{
  gint64 type = g_ascii_strtoll (column[COLUMN_TYPE], NULL, 10);
  gboolean has_size = g_ascii_strtoll (column[COLUMN_SIZE], NULL, 10) > 0;
  const char *name = column[COLUMN_TYPE_NAME];
  gboolean is_identity = g_str_has_suffix (name, " identity");

  append_name (sql, "", column[COLUMN_NAME]);
  g_string_append_printf (sql, " %.*s", (int) strcspn (name, is_identity ? "( " : ""), name);
  if (type == SQL_CHAR || type == SQL_VARCHAR || type == SQL_WCHAR || type == SQL_WVARCHAR)
    g_string_append_printf (sql, "(%s)", has_size ? column[COLUMN_SIZE] : "max");
  else if ((type == SQL_DECIMAL || type == SQL_NUMERIC) && has_size
           && *column[COLUMN_DIGITS] != '\0')
    g_string_append_printf (sql, "(%s, %s)", column[COLUMN_SIZE], column[COLUMN_DIGITS]);
  g_string_append_printf (sql, "%s%s%s", is_identity ? " IDENTITY" : "",
                          g_str_equal (column[COLUMN_NULLABLE], "0") ? " NOT NULL" : "",
                          *column[COLUMN_DEFAULT] != '\0' ? " DEFAULT ()" : "");
}

/* The name is taken for a pattern, so other tables' columns may come too. */
static void
append_table (GString *sql, const GPtrArray *columns, const LgTableName *table)
{
  guint n_written = 0;

  append_name (sql, "CREATE TABLE ", table->name);
  g_string_append (sql, " (");
  for (guint i = 0; i < columns->len; i++)
    {
      GStrv column = columns->pdata[i];

      if (g_str_equal (column[TABLE], table->name) && g_str_equal (column[SCHEMA], table->schema))
        append_column (g_string_append (sql, n_written++ > 0 ? ", " : ""), column);
    }
  g_string_append (sql, ");\n");
}

/* The rows of one constraint agree in the field @name. Appends their @field, if @first starts one.
 */
static gboolean
append_members (GString *sql, const GPtrArray *rows, guint first, guint name, guint field)
{
  GStrv start = rows->pdata[first];
  const char *before = " (";

  for (guint i = 0; i < rows->len; i++)
    {
      GStrv row = rows->pdata[i];

      if (!g_str_equal (row[name], start[name]) || !g_str_equal (row[TABLE], start[TABLE]))
        continue;
      if (i < first)
        return FALSE;
      append_name (sql, before, row[field]);
      before = ", ";
    }
  g_string_append_c (sql, ')');
  return TRUE;
}

static void
append_constraints (GString *sql, const char *function, const GPtrArray *rows, const char *table)
{
  for (guint i = 0; i < rows->len; i++)
    {
      GStrv row = rows->pdata[i];
      gsize start = sql->len;
      gboolean is_new;

      append_name (sql, "ALTER TABLE ", table);
      if (g_str_equal (function, "key"))
        is_new =
            append_members (g_string_append (sql, " ADD PRIMARY KEY"), rows, i, TABLE, COLUMN_NAME);
      else if (g_str_equal (function, "unique"))
        {
          is_new = *row[INDEX_NAME] != '\0'
                   && append_members (g_string_append (sql, " ADD UNIQUE"), rows, i, INDEX_NAME,
                                      INDEX_COLUMN);
          if (*row[INDEX_FILTER] != '\0')
            g_string_append_printf (sql, " WHERE %s", row[INDEX_FILTER]);
        }
      else
        {
          is_new = append_members (g_string_append (sql, " ADD FOREIGN KEY"), rows, i, FOREIGN_NAME,
                                   FOREIGN_OWN_COLUMN);
          append_name (sql, " REFERENCES ", row[TABLE]);
          append_members (sql, rows, i, FOREIGN_NAME, COLUMN_NAME);
        }
      g_string_append (sql, ";\n");
      if (!is_new)
        g_string_truncate (sql, start);
    }
}

/* ODBC has no function for these. Returns: whether the database told them. */
static gboolean
append_checks (LgDatabase *database, GString *sql, const LgTableName *table)
{
  g_autofree char *schema = lg_sql_dup_quoted (table->schema, '\'');
  g_autofree char *name = lg_sql_dup_quoted (table->name, '\'');
  g_autofree char *query = g_strdup_printf (
      database->vendor == LG_VENDOR_ORACLE ? LIST_ORACLE_CHECKS : LIST_CHECKS, schema, name);
  g_autoptr (GPtrArray) rows = strchr (query, '\\') == NULL
                                   ? collect (database, lg_odbc_step_run_directly, query, NULL)
                                   : NULL;

  for (guint i = 0; rows != NULL && i < rows->len; i++)
    {
      append_name (sql, "ALTER TABLE ", table->name);
      append_name (sql, " ADD CONSTRAINT ", ((GStrv) rows->pdata[i])[0]);
      g_string_append_printf (sql, " CHECK (%s\n);\n", ((GStrv) rows->pdata[i])[1]);
    }
  return rows != NULL;
}

static gboolean
script_mysql_table (LgDatabase *database, const LgTableName *table, GString *sql, GError **error)
{
  g_autofree char *schema = lg_sql_dup_quoted (table->schema, '`');
  g_autofree char *name = lg_sql_dup_quoted (table->name, '`');
  g_autofree char *show = g_strdup_printf ("SHOW CREATE TABLE %s.%s", schema, name);
  g_autoptr (GPtrArray) rows = collect (database, lg_odbc_step_run_directly, show, error);

  if (rows != NULL && rows->len > 0)
    g_string_append (sql, ((GStrv) rows->pdata[0])[1]);
  return rows != NULL;
}

gboolean
lg_odbc_script_table (LgDatabase *database, const LgTableName *table, GString *sql,
                      gboolean *lacks_checks, GError **error)
{
  static const char *const functions[] = { "columns", "key", "unique", "references" };

  if (database->vendor == LG_VENDOR_MYSQL)
    return script_mysql_table (database, table, sql, error);
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    {
      g_autoptr (GPtrArray) rows = look_up (database, functions[i], table, error);

      if (rows == NULL)
        return FALSE;
      if (i == 0)
        append_table (sql, rows, table);
      else
        append_constraints (sql, functions[i], rows, table->name);
    }
  *lacks_checks = !append_checks (database, sql, table);
  return !g_cancellable_set_error_if_cancelled (database->cancellable, error);
}
