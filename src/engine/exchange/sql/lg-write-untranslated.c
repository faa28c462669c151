/* An SQL rule for SQLite itself. A connection without the engine's functions is asked to prepare
 * the clause, and watched for what the clause uses; nothing is run. */
#include "exchange/sql/lg-writer-private.h"

#include <glib/gi18n-lib.h>

#include "exchange/formats/lg-formats-private.h"
#include "store/lg-exact-sql-private.h"

typedef struct
{
  LgWriter *writer;
  const LgConfig *config;
  GPtrArray *targets;
} Watch;

static gboolean
differs_in_engine (const LgWriter *writer, const char *function)
{
  static const char *const replaced[] = { "lower", "upper", NULL };
  static const char *const clocks[] = {
    "date",      "time",         "datetime",     "julianday",         "strftime",
    "unixepoch", "current_date", "current_time", "current_timestamp", NULL
  };

  return g_strv_contains (replaced, function)
         || (writer->now != 0 && g_strv_contains (clocks, function));
}

static int
watch_use (void *data, int action, const char *table_name, const char *detail, const char *database,
           const char *view)
{
  Watch *watch = data;
  const LgTable *table =
      action == SQLITE_READ ? lg_items_find_any_case (watch->config->tables, table_name) : NULL;

  if (action == SQLITE_FUNCTION && differs_in_engine (watch->writer, detail))
    lg_writer_give_up (watch->writer,
                       _ ("Its SQL calls %s(), which gives other answers outside Loadgate."),
                       detail);
  else if (table == watch->writer->table)
    lg_writer_give_up (watch->writer, _ ("Its SQL looks in its own table, where a job sees the "
                                         "stored rows and the accepted ones."));
  else if (table != NULL)
    g_ptr_array_add (watch->targets, table->name);
  return SQLITE_OK;
}

static void
create_tables (LgWriter *writer, const LgConfig *config, sqlite3 *db)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];
      g_autoptr (GPtrArray) names = g_ptr_array_new ();

      for (guint i = 0; i < table->columns->len; i++)
        g_ptr_array_add (names, (gpointer) lg_write (
                                    writer, "%s %s",
                                    lg_write_name (writer, lg_table_get_column (table, i)->name),
                                    lg_sql_get_column_type (lg_table_get_column (table, i)->type)));
      sqlite3_exec (db,
                    lg_write (writer, "CREATE TABLE %s (%s)", lg_write_name (writer, table->name),
                              lg_write_list (writer, names, ", ")),
                    NULL, NULL, NULL);
    }
}

/* In a job the column's type makes SQLite convert what is compared with it, as in code = 10. */
static const char *
write_with_affinity (LgWriter *writer, guint column, const char *value)
{
  const char *type = lg_sql_get_column_type (lg_table_get_column (writer->table, column)->type);

  return type[0] != '\0' ? lg_write (writer, "CAST(%s AS %s)", value, type) : value;
}

/* The clause sees the columns that it mentions under their own names, and nothing of ours. */
static const char *
write_subquery (LgWriter *writer, const char *clause, const char *const *values)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  for (guint i = 0; i < writer->table->columns->len; i++)
    {
      const char *name = lg_table_get_column (writer->table, i)->name;

      if (i == 0 || lg_sql_mentions (clause, name))
        g_ptr_array_add (
            columns,
            (gpointer) lg_write (writer, "%s AS %s",
                                 values != NULL ? write_with_affinity (writer, i, values[i]) : "1",
                                 lg_write_name (writer, name)));
    }
  return lg_write (writer, "EXISTS (SELECT 1 FROM (SELECT %s) AS %s WHERE (%s\n%*s))",
                   lg_write_list (writer, columns, ", "),
                   lg_write_name (writer, writer->table->name), clause, (int) writer->indent, "");
}

static const char *
replace_clocks (LgWriter *writer, const char *clause)
{
  g_autoptr (GString) sql = g_string_new (clause);

  for (LgSqlClock clock = 0; clock < LG_N_CLOCKS; clock++)
    {
      LgType type = clock == LG_CLOCK_NOW ? LG_TYPE_DATETIME : LG_TYPE_DATE;

      g_string_replace (sql, lg_write (writer, "'%s'", lg_sql_clocks[clock]),
                        lg_write_literal (writer, type, lg_sql_clocks[clock]), 0);
      if (strstr (sql->str, lg_sql_clocks[clock]) != NULL)
        lg_writer_give_up (writer,
                           _ ("Its SQL has %s inside other text. Put it in quotes of its own."),
                           lg_sql_clocks[clock]);
    }
  return lg_write (writer, "%s", sql->str);
}

/* The clause must not close the brackets around it. It cannot, if it also parses in CASE. */
static gboolean
prepares (LgWriter *writer, sqlite3 *db, const char *clause)
{
  const char *const forms[] = { clause, lg_write (writer, "CASE WHEN %s\nTHEN 1 END", clause) };

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      const char *sql = lg_write (writer, "SELECT %s", write_subquery (writer, forms[i], NULL));
      g_autoptr (sqlite3_stmt) statement = NULL;

      if (sqlite3_prepare_v2 (db, sql, -1, &statement, NULL) != SQLITE_OK)
        return FALSE;
    }
  return TRUE;
}

static void
check_exactness (LgWriter *writer, sqlite3 *db, const char *clause)
{
  const LgTable *table = writer->table;
  g_autofree LgSqlField *fields = lg_sql_fields_new (table, FALSE);
  LgSqlRow row = { { table->name },      fields,
                   table->columns->len,  .has_affinity = TRUE,
                   .is_elsewhere = TRUE, .is_condition = TRUE };
  g_auto (LgExactSql) exact = { 0 };
  g_autoptr (GError) error = NULL;

  if (!lg_exact_sql_init (&exact, db, &row, clause, NULL, &error))
    lg_writer_give_up (writer, "%s", error->message);
  else if (exact.difference != NULL)
    lg_writer_give_up (writer, _ ("Its SQL has “%s”, which is not exact outside Loadgate."),
                       exact.difference);
}

const char *
lg_write_untranslated (LgWriter *writer, const LgConfig *config, const char *clause,
                       GPtrArray *targets)
{
  Watch watch = { writer, config, targets };
  sqlite3 *db;

  clause = replace_clocks (writer, clause);
  sqlite3_open (":memory:", &db);
  sqlite3_db_config (db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
  create_tables (writer, config, db);
  sqlite3_set_authorizer (db, watch_use, &watch);
  if (!prepares (writer, db, clause))
    lg_writer_give_up (writer, _ ("SQLite cannot run its SQL outside Loadgate: %s."),
                       sqlite3_errmsg (db));
  sqlite3_set_authorizer (db, NULL, NULL);
  check_exactness (writer, db, clause);
  sqlite3_close (db);
  return write_subquery (writer, clause, writer->values);
}
