/* Running a script of SQL with each database's own program. */
#pragma once

#include <gio/gio.h>

#include "exchange/sql/lg-compile.h"
#include "lg-test-support.h"

/* Ends each statement. Spark's runner splits the script here, since it takes one at a time. */
#define STATEMENT_END "\n; -- end\n"

/* Written apart from the compiler's quoting, which it would otherwise agree with. */
static inline void
append_quoted (GString *script, LgDialect dialect, const char *text, char quote)
{
  g_autoptr (GString) inner = g_string_new (text);

  if (dialect == LG_DIALECT_SPARK && quote == '"')
    quote = '`';
  else if (dialect == LG_DIALECT_SPARK)
    {
      g_string_replace (inner, "\\", "\\\\", 0);
      g_string_replace (inner, "'", "\\u0027", 0);
      g_string_replace (inner, "$", "\\u0024", 0);
    }
  g_string_replace (inner, (char[]){ quote, 0 }, (char[]){ quote, quote, 0 }, 0);

  /* These two shells drop a carriage return at the end of a line. */
  if (dialect == LG_DIALECT_SQLITE || dialect == LG_DIALECT_DUCKDB)
    g_string_replace (inner, "\r", "\r' || '", 0);
  g_string_append_printf (script, "%c%s%c", quote, inner->str, quote);
}

/* The query must not depend on how a column sorts, or on its idea of case. */
static inline const char *
get_usual_type (LgDialect dialect, LgType type)
{
  static const char *const types[LG_N_DIALECTS][LG_N_TYPES] = {
    { "TEXT COLLATE NOCASE", "INTEGER", "NUMERIC", "BOOLEAN", "TEXT", "TEXT", "TEXT" },
    { "text COLLATE loose", "bigint", "numeric", "boolean", "date", "time", "timestamp" },
    { "VARCHAR COLLATE NOCASE", "BIGINT", "DECIMAL(38, 18)", "BOOLEAN", "DATE", "TIME",
      "TIMESTAMP" },
    { "STRING COLLATE UTF8_LCASE", "BIGINT", "DECIMAL(38, 18)", "BOOLEAN", "DATE", "STRING",
      "TIMESTAMP_NTZ" },
  };

  return types[dialect][type];
}

static inline void
append_typed_column (GString *script, LgDialect dialect, const char *type, guint index)
{
  const char *collation = strstr (type, " COLLATE ");

  if (collation == NULL)
    collation = type + strlen (type);
  if (dialect == LG_DIALECT_SQLITE && g_str_equal (type, "BOOLEAN"))
    g_string_append_printf (script, "c%u = 'true'", index);
  else
    g_string_append_printf (script, "CAST(c%u AS %.*s)%s", index, (int) (collation - type), type,
                            collation);
}

/* Each session has what settings could change a verdict. Spark's are in its runner. */
static inline GString *
script_new (LgDialect dialect)
{
  static const char *const settings[LG_N_DIALECTS] = {
    "",
    ("SET client_min_messages = error; SET TIME ZONE 'Asia/Kolkata'; SET DateStyle = German;"
     " CREATE COLLATION IF NOT EXISTS loose"
     " (provider = icu, locale = 'und-u-ks-level1', deterministic = false);\n"),
    ("SET default_collation = 'nocase.noaccent'; SET default_order = 'DESC';"
     " SET TimeZone = 'Asia/Kolkata';\n"),
    "",
  };

  return g_string_new (settings[dialect]);
}

/* Makes @rows, each a GPtrArray of text, the temporary table @name. @types (nullable) has the
 * database's type for each column, or NULL for the usual one. */
static inline void
append_table (GString *script, LgDialect dialect, const char *name, const LgTable *table,
              const GPtrArray *rows, const char *const *types)
{
  if (dialect == LG_DIALECT_SPARK)
    g_string_append_printf (script, "-- table %s\nWITH v(", name);
  else
    g_string_append_printf (script, "DROP TABLE IF EXISTS %s;\nCREATE TEMP TABLE %s AS WITH v(",
                            name, name);
  for (guint i = 0; i < table->columns->len; i++)
    g_string_append_printf (script, "%sc%u", i > 0 ? ", " : "", i);
  for (guint r = 0; r < rows->len; r++)
    {
      const GPtrArray *row = rows->pdata[r];

      for (guint i = 0; i < row->len; i++)
        {
          g_string_append (script, i > 0 ? ", " : r > 0 ? "),\n(" : ") AS (VALUES (");
          if (row->pdata[i] != NULL)
            append_quoted (script, dialect, row->pdata[i], '\'');
          else
            g_string_append (script, "NULL");
        }
    }
  for (guint i = 0; i < table->columns->len; i++)
    {
      g_string_append (script, i > 0 ? ", " : "))\nSELECT ");
      append_typed_column (script, dialect,
                           types != NULL && types[i] != NULL
                               ? types[i]
                               : get_usual_type (dialect, lg_table_get_column (table, i)->type),
                           i);
      g_string_append (script, " AS ");
      append_quoted (script, dialect, lg_table_get_column (table, i)->name, '"');
    }
  g_string_append (script, " FROM v" STATEMENT_END);
}

static inline void
append_query (GString *script, const char *sql)
{
  g_string_append_printf (script, "%s" STATEMENT_END "SELECT '====='" STATEMENT_END, sql);
}

/* Returns: (transfer full): what each query gave: a line per row, with | between its cells. If
 * there is @failure, the script must fail, and that is set to what the database said. */
static inline GStrv
try_script (LgDialect dialect, const char *script, char **failure)
{
  g_autofree char *path = lg_test_write ("script.sql", script, -1);
  g_autofree char *spark = g_test_build_filename (G_TEST_DIST, "engines", "spark-cluster", NULL);
  g_autofree char *runner = g_test_build_filename (G_TEST_DIST, "engines", "run_script.py", NULL);
  const char *const commands[LG_N_DIALECTS][8] = {
    { "sqlite3", "-init", "/dev/null", "-bail", "-batch" },
    { "psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-f-" },
    { "duckdb", "-no-init", "-bail", "-list", "-noheader", "-nullvalue", "" },
    { spark, runner, path },
  };
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | (failure != NULL ? G_SUBPROCESS_FLAGS_STDERR_MERGE : 0));
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;

  g_subprocess_launcher_set_stdin_file_path (launcher, path);
  process = g_subprocess_launcher_spawnv (launcher, commands[dialect], &error);
  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (process, NULL, NULL, &output, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpint (g_subprocess_get_successful (process), ==, failure == NULL);

  /* spark-submit passes a script's errors on as its output. */
  if (failure != NULL)
    *failure = g_strdup (output);
  return g_strsplit (output, "=====\n", -1);
}

static inline GStrv
run_script (LgDialect dialect, const char *script)
{
  return try_script (dialect, script, NULL);
}

/* Adds the test for each dialect that LOADGATE_TEST_DIALECTS lists; by default for SQLite. */
static inline void
add_dialect_tests (const char *path, GTestDataFunc func)
{
  const char *listed = g_getenv ("LOADGATE_TEST_DIALECTS");

  for (int dialect = 0; dialect < LG_N_DIALECTS; dialect++)
    if (strstr (listed != NULL ? listed : "sqlite", lg_dialects[dialect].name) != NULL)
      {
        g_autofree char *whole = g_strconcat (path, "/", lg_dialects[dialect].name, NULL);

        g_test_add_data_func (whole, GINT_TO_POINTER (dialect), func);
      }
}
