/* Queries on a PostgreSQL server, in a read-only transaction that is never committed. */
#include "read/database/lg-postgres-private.h"

#include <glib/gi18n-lib.h>

/* From the server's catalogue, where they are fixed. */
enum
{
  TYPE_BOOL = 16,
  TYPE_INT8 = 20,
  TYPE_INT2 = 21,
  TYPE_INT4 = 23,
  TYPE_FLOAT4 = 700,
  TYPE_FLOAT8 = 701,
  TYPE_DATE = 1082,
  TYPE_TIME = 1083,
  TYPE_TIMESTAMP = 1114,
  TYPE_TIMESTAMPTZ = 1184,
  TYPE_NUMERIC = 1700,
};

static gboolean
lose (LgDatabase *database, GError **error)
{
  g_autofree char *message = lg_postgres_dup_message (database->handle);

  return lg_database_fail (database, error, LG_DATABASE_ERROR_LOST,
                           _ ("The connection “%s” was lost before all rows had come: %s. Run the "
                              "source again."),
                           database->connection->name, message);
}

static gboolean
explain (LgDatabase *database, const PGresult *result, GError **error)
{
  const char *severity = PQresultErrorField (result, PG_DIAG_SEVERITY_NONLOCALIZED);
  const char *position = PQresultErrorField (result, PG_DIAG_STATEMENT_POSITION);
  const char *message = PQresultErrorField (result, PG_DIAG_MESSAGE_PRIMARY);
  const char *hint = PQresultErrorField (result, PG_DIAG_MESSAGE_HINT);

  /* What is worse than an ERROR ends the session, and libpq's own errors have no severity. */
  if (g_strcmp0 (severity, "ERROR") != 0 || message == NULL)
    return lose (database, error);
  if (position != NULL)
    database->error_offset = (int) g_ascii_strtoll (position, NULL, 10) - 1;
  return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                           hint != NULL ? "%s. %s" : "%s%s", message, hint != NULL ? hint : "");
}

/* Sets @result to NULL once the command has no more. */
static gboolean
await_result (LgDatabase *database, PGresult **result, GError **error)
{
  while (PQisBusy (database->handle))
    if (!lg_postgres_wait (database, G_IO_IN, 0) || !PQconsumeInput (database->handle))
      return lose (database, error);
  *result = PQgetResult (database->handle);
  return TRUE;
}

static gboolean
is_native (Oid type)
{
  static const Oid types[] = { TYPE_BOOL,      TYPE_INT8,        TYPE_INT2,   TYPE_INT4,
                               TYPE_FLOAT4,    TYPE_FLOAT8,      TYPE_DATE,   TYPE_TIME,
                               TYPE_TIMESTAMP, TYPE_TIMESTAMPTZ, TYPE_NUMERIC };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (types[i] == type)
      return TRUE;
  return FALSE;
}

static gboolean
deliver_row (LgDatabase *database, const PGresult *row, GError **error)
{
  for (int i = 0; i < (int) database->n_fields; i++)
    {
      LgCell cell = { PQgetvalue (row, 0, i), (guint32) PQgetlength (row, 0, i), 0 };

      if (PQftype (row, i) == TYPE_BOOL)
        cell = lg_cell_from_string (cell.text[0] == 't' ? "true" : "false");
      cell.flags = is_native (PQftype (row, i)) ? LG_CELL_NATIVE : 0;
      database->cells[i] = PQgetisnull (row, 0, i) ? LG_CELL_NULL : cell;
    }
  return lg_database_deliver (database, error);
}

/* Takes all that a command answers, if it was @sent. Rows that come singly are delivered.
 * Returns: (transfer full): its last result. */
static PGresult *
finish (LgDatabase *database, gboolean sent, GError **error)
{
  g_autoptr (PGresult) last = NULL;

  if (!sent)
    {
      lose (database, error);
      return NULL;
    }
  for (;;)
    {
      g_autoptr (PGresult) result = NULL;

      if (!await_result (database, &result, error))
        return NULL;
      if (result == NULL)
        break;
      if (PQresultStatus (result) == PGRES_SINGLE_TUPLE)
        {
          if (!deliver_row (database, result, error))
            return NULL;
        }
      else if (last == NULL || PQresultStatus (last) != PGRES_FATAL_ERROR)
        {
          PQclear (last);
          last = g_steal_pointer (&result);
        }
    }
  if (PQresultStatus (last) != PGRES_FATAL_ERROR)
    return g_steal_pointer (&last);
  explain (database, last, error);
  return NULL;
}

static gboolean
complete (LgDatabase *database, gboolean sent, GError **error)
{
  g_autoptr (PGresult) result = finish (database, sent, error);

  return result != NULL;
}

/* Asks the server to stop a query whose rows are no longer wanted. */
static void
interrupt (PGconn *connection)
{
  PGcancel *cancel =
      PQtransactionStatus (connection) == PQTRANS_ACTIVE ? PQgetCancel (connection) : NULL;
  char message[256];

  if (cancel != NULL)
    PQcancel (cancel, message, sizeof message);
  PQfreeCancel (cancel);
}

static gboolean
open_server (LgDatabase *database, const char *project, GError **error)
{
  /* The SELECT takes the snapshot, after which the transaction cannot be made writable. */
  return lg_postgres_connect (database, error)
         && complete (database,
                      PQsendQuery (database->handle,
                                   "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"
                                   "SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 1;"
                                   "SELECT 1; SAVEPOINT lg_start"),
                      error);
}

/* Going back to the savepoint clears the last query's failure, cursor and settings. Unlike
 * PQsendQuery(), preparing takes one statement only, so none can end the transaction. */
static GStrv
describe (LgDatabase *database, const char *sql, GError **error)
{
  PGconn *connection = database->handle;
  g_autoptr (PGresult) description = NULL;
  GStrv fields;

  if (!complete (database, PQsendQuery (connection, "ROLLBACK TO lg_start"), error)
      || !complete (database, PQsendPrepare (connection, "", sql, 0, NULL), error)
      || (description = finish (database, PQsendDescribePrepared (connection, ""), error)) == NULL)
    return NULL;
  fields = g_new0 (char *, PQnfields (description) + 1);
  for (int i = 0; i < PQnfields (description); i++)
    fields[i] = g_strdup (PQfname (description, i));
  return fields;
}

static Oid
find_type (const PGresult *description, const char *field)
{
  guint n_found = 0;
  Oid type = InvalidOid;

  for (int i = 0; i < PQnfields (description); i++)
    if (g_str_equal (PQfname (description, i), field) && n_found++ == 0)
      type = PQftype (description, i);
  return n_found == 1 ? type : InvalidOid;
}

/* Returns: (transfer full): the query's SQL, narrowed by its hint where that is safe. */
static char *
dup_narrowed (LgDatabase *database, const LgQuery *query, const PGresult *description)
{
  Oid type = find_type (description, query->since_field);
  g_autofree char *inner = g_strchomp (g_strdup (query->sql));
  g_autofree char *limit = NULL;
  char *field, *sql;

  if (g_str_has_suffix (inner, ";"))
    inner[strlen (inner) - 1] = '\0';

  /* Any other semicolon may be the statement's end, before a comment. */
  if ((type != TYPE_TIMESTAMPTZ && type != TYPE_TIMESTAMP && type != TYPE_DATE)
      || strchr (inner, ';') != NULL)
    return g_strdup (query->sql);

  /* No zone is a whole day from UTC. */
  limit = g_strdup_printf (type == TYPE_TIMESTAMPTZ ? "timestamptz '%sZ'"
                                                    : "timestamp '%s' - interval '1 day'",
                           query->since);
  field = PQescapeIdentifier (database->handle, query->since_field, strlen (query->since_field));
  if (field == NULL)
    return g_strdup (query->sql);
  sql = g_strdup_printf ("SELECT * FROM (%s\n) AS extract WHERE %s >= %s OR %s IS NULL", inner,
                         field, limit, field);
  PQfreemem (field);
  return sql;
}

static gboolean
send_one (LgDatabase *database, const char *sql)
{
  return PQsendQueryParams (database->handle, sql, 0, NULL, NULL, NULL, NULL, 0);
}

/* A cursor lets the server stop after the first rows. */
static char *
declare_cursor (LgDatabase *database, const char *sql, guint32 n_rows, GError **error)
{
  g_autofree char *declaration = g_strconcat ("DECLARE lg_sample NO SCROLL CURSOR FOR ", sql, NULL);

  return complete (database, send_one (database, declaration), error)
             ? g_strdup_printf ("FETCH %u FROM lg_sample", MIN (n_rows, G_MAXINT32))
             : NULL;
}

/* The query has just been described, and is still the unnamed statement. */
static gboolean
run_query (LgDatabase *database, const LgQuery *query, GError **error)
{
  g_autoptr (PGresult) description =
      finish (database, PQsendDescribePrepared (database->handle, ""), error);
  g_autofree char *narrowed = NULL;
  g_autofree char *sql = NULL;
  gboolean ok;

  if (description == NULL)
    return FALSE;
  narrowed =
      query->since != NULL ? dup_narrowed (database, query, description) : g_strdup (query->sql);
  sql = query->max_rows > 0 ? declare_cursor (database, narrowed, query->max_rows, error)
                            : g_steal_pointer (&narrowed);
  ok = sql != NULL
       && complete (database, send_one (database, sql) && PQsetSingleRowMode (database->handle),
                    error);

  /* A place would be in the SQL around the user's. */
  database->error_offset = -1;
  return ok;
}

static void
close_server (LgDatabase *database)
{
  interrupt (database->handle);
  PQfinish (database->handle);
}

const LgDriver lg_postgres_driver = { open_server, describe, run_query, close_server };
