/* Queries on a PostgreSQL server, in a read-only transaction that is never committed. */
#include "read/database/lg-postgres-private.h"

static gboolean
open_server (LgDatabase *database, const char *project, GError **error)
{
  database->vendor = LG_VENDOR_POSTGRES;
  return lg_postgres_connect (database, error) && lg_postgres_begin (database, error);
}

/* Going back to the savepoint clears the last query's failure, cursor and settings. Unlike
 * PQsendQuery(), preparing takes one statement only, so none can end the transaction. */
static GStrv
describe (LgDatabase *database, const char *sql, GError **error)
{
  PGconn *connection = database->handle;
  g_autoptr (PGresult) description = NULL;
  GStrv fields;

  if (!lg_postgres_execute (database, "ROLLBACK TO lg_start", error)
      || !lg_postgres_complete (database, PQsendPrepare (connection, "", sql, 0, NULL), error)
      || (description =
              lg_postgres_finish (database, PQsendDescribePrepared (connection, ""), error))
             == NULL)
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

  return lg_postgres_complete (database, send_one (database, declaration), error)
             ? g_strdup_printf ("FETCH %u FROM lg_sample", MIN (n_rows, G_MAXINT32))
             : NULL;
}

/* The query has just been described, and is still the unnamed statement. */
static gboolean
run_query (LgDatabase *database, const LgQuery *query, GError **error)
{
  g_autoptr (PGresult) description =
      lg_postgres_finish (database, PQsendDescribePrepared (database->handle, ""), error);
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
       && lg_postgres_complete (
           database, send_one (database, sql) && PQsetSingleRowMode (database->handle), error)
       && lg_postgres_check_snapshot (database, error);

  /* A place would be in the SQL around the user's. */
  database->error_offset = -1;
  return ok;
}

static void
close_server (LgDatabase *database)
{
  lg_postgres_interrupt (database->handle);
  PQfinish (database->handle);
}

const LgDriver lg_postgres_driver = { open_server, describe, run_query, close_server,
                                      lg_postgres_begin };
