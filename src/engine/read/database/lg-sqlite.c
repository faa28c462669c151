/* Queries on a SQLite file. */
#include "read/database/lg-database-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <sqlite3.h>

#define STEPS_BETWEEN_CHECKS 10000
#define BUSY_NAP_US 20000
#define BUSY_NAPS 500

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

static int
is_cancelled (void *database)
{
  return g_cancellable_is_cancelled (((LgDatabase *) database)->cancellable);
}

static int
wait_for_writer (void *database, int n_naps)
{
  g_usleep (BUSY_NAP_US);
  return n_naps < BUSY_NAPS && !is_cancelled (database);
}

/* Read-only covers the file itself. These reach past it, and a pragma acts once it is prepared. */
static int
authorize (void *data, int action, const char *first, const char *second, const char *schema,
           const char *view)
{
  /* FTS5 asks this one whenever it is read. */
  if (action == SQLITE_PRAGMA)
    return second == NULL && g_str_equal (first, "data_version") ? SQLITE_OK : SQLITE_DENY;
  return action == SQLITE_ATTACH || action == SQLITE_TRANSACTION
                 || (action == SQLITE_FUNCTION && g_str_equal (second, "fts3_tokenizer"))
             ? SQLITE_DENY
             : SQLITE_OK;
}

static gboolean
open_file (LgDatabase *database, const char *project, GError **error)
{
  g_autofree char *path = lg_database_dup_path (database->connection->address, project);
  sqlite3 *db = NULL;
  int status = sqlite3_open_v2 (path, &db, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL);

  database->handle = db;
  database->vendor = LG_VENDOR_SQLITE;
  if (status == SQLITE_OK)
    {
      /* Otherwise a misspelt "name" is taken for a string, and loads as the same text in each row.
       */
      sqlite3_db_config (db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
      sqlite3_db_config (db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
      sqlite3_busy_handler (db, wait_for_writer, database);
      sqlite3_progress_handler (db, STEPS_BETWEEN_CHECKS, is_cancelled, database);

      /* The first read takes the snapshot, and finds out whether this is a database at all. */
      status = sqlite3_exec (db, "BEGIN; SELECT count(*) FROM sqlite_schema", NULL, NULL, NULL);
      sqlite3_set_authorizer (db, authorize, NULL);
    }
  return status == SQLITE_OK
         || lg_database_fail (database, error, LG_DATABASE_ERROR_CONNECT,
                              status == SQLITE_BUSY
                                  ? _ ("Cannot read %s: %s. Try again once the program that is "
                                       "writing to “%s” has finished.")
                                  : _ ("Cannot read %s: %s. Check the address of the connection "
                                       "“%s”."),
                              path, sqlite3_errstr (status), database->connection->name);
}

static gboolean
fail (LgDatabase *database, GError **error)
{
  sqlite3 *db = database->handle;

  switch (sqlite3_errcode (db))
    {
    case SQLITE_AUTH:
      return lg_database_refuse_writing (database, error);
    case SQLITE_IOERR:
    case SQLITE_CORRUPT:
      return lg_database_fail (database, error, LG_DATABASE_ERROR_LOST,
                               _ ("The file of “%s” could not be read to its end: %s. Check the "
                                  "file and its disk, and run the source again."),
                               database->connection->name, sqlite3_errmsg (db));
    default:
      return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY, "%s", sqlite3_errmsg (db));
    }
}

static sqlite3_stmt *
prepare (LgDatabase *database, const char *sql, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = NULL;
  g_autoptr (sqlite3_stmt) second = NULL;
  const char *rest = NULL;

  if (sqlite3_prepare_v2 (database->handle, sql, -1, &statement, &rest) != SQLITE_OK)
    {
      int offset = sqlite3_error_offset (database->handle);

      if (offset >= 0 && (gsize) offset <= strlen (sql))
        database->error_offset = (int) g_utf8_strlen (sql, offset);
      fail (database, error);
    }
  else if (statement == NULL || !sqlite3_stmt_readonly (statement))
    lg_database_refuse_writing (database, error);
  else if (sqlite3_prepare_v2 (database->handle, rest, -1, &second, NULL) != SQLITE_OK
           || second != NULL)
    {
      database->error_offset = (int) g_utf8_strlen (sql, rest + strspn (rest, " \t\r\n") - sql);
      lg_database_refuse_writing (database, error);
    }
  else if (sqlite3_bind_parameter_count (statement) > 0)
    lg_database_refuse_parameter (database, error);
  else
    return g_steal_pointer (&statement);
  return NULL;
}

static GStrv
describe (LgDatabase *database, const char *sql, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = prepare (database, sql, error);
  GStrv fields;

  if (statement == NULL)
    return NULL;
  fields = g_new0 (char *, sqlite3_column_count (statement) + 1);
  for (int i = 0; i < sqlite3_column_count (statement); i++)
    fields[i] = g_utf8_make_valid (sqlite3_column_name (statement, i), -1);
  return fields;
}

static LgCell
read_cell (sqlite3_stmt *statement, int column, LgArena *arena)
{
  int storage = sqlite3_column_type (statement, column);
  LgCell cell;

  if (storage == SQLITE_FLOAT && isfinite (sqlite3_column_double (statement, column)))
    cell = lg_number_from_double (sqlite3_column_double (statement, column), arena);
  else
    {
      cell.text = (const char *) sqlite3_column_text (statement, column);
      cell.len = (guint32) sqlite3_column_bytes (statement, column);
    }
  cell.flags = storage == SQLITE_INTEGER || storage == SQLITE_FLOAT ? LG_CELL_NATIVE : 0;
  return cell;
}

static gboolean
run_query (LgDatabase *database, const LgQuery *query, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = prepare (database, query->sql, error);

  if (statement == NULL)
    return FALSE;
  while (query->max_rows == 0 || database->n_rows < query->max_rows)
    {
      int status = sqlite3_step (statement);

      if (status != SQLITE_ROW)
        return status == SQLITE_DONE || fail (database, error);
      for (guint i = 0; i < database->n_fields; i++)
        database->cells[i] = read_cell (statement, (int) i, database->arena);
      if (!lg_database_deliver (database, error))
        return FALSE;
    }
  return TRUE;
}

static void
close_file (LgDatabase *database)
{
  sqlite3_close (database->handle);
}

const LgDriver lg_sqlite_driver = { open_file, describe, run_query, close_file };
