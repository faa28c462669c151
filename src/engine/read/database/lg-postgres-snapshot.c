/* The transaction in which a connection's queries run, and whether its snapshot can be trusted.
 *
 * Rows are read as of the snapshot, but tables are found as they are now. So one that was
 * truncated, rewritten or swapped in since then looks empty (PostgreSQL's manual, “Caveats” of
 * concurrency control). Locking first cannot prevent that: only running a query shows which
 * partitions it reads, and which tables its functions do. So its locks are looked at afterwards. */
#include "read/database/lg-postgres-private.h"

#include <glib/gi18n-lib.h>

/* How values are written must not depend on the server, the role or the environment. */
#define BEGIN                                                                                      \
  "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"                                               \
  "SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL TimeZone = 'UTC';"     \
  "SET LOCAL bytea_output = hex; SET LOCAL extra_float_digits = 1;"                                \
  "SET LOCAL gin_fuzzy_search_limit = 0"

/* The SELECT takes the snapshot, after which the transaction cannot be made writable. With
 * row_security off, a policy gives an error and not fewer rows; the address may turn it on. */
#define TAKE_SNAPSHOT                                                                              \
  "SELECT set_config(name, 'off', true) FROM pg_settings"                                          \
  " WHERE name = 'row_security' AND source <> 'client';"                                           \
  "SAVEPOINT lg_start"

/* The catalogue's tables answer as of the snapshot, and its functions as of now. A view has no such
 * function, but its old rule names the transaction that replaced it. */
#define LIST_REPLACED                                                                              \
  "SELECT DISTINCT present.identity FROM pg_locks AS l"                                            \
  " CROSS JOIN pg_identify_object('pg_class'::regclass, l.relation, 0) AS present"                 \
  " LEFT JOIN pg_class AS c ON c.oid = l.relation"                                                 \
  " LEFT JOIN pg_namespace AS n ON n.oid = c.relnamespace"                                         \
  " WHERE l.pid = pg_backend_pid() AND l.locktype = 'relation' AND l.mode = 'AccessShareLock'"     \
  " AND present.type IN ('table', 'view', 'materialized view')"                                    \
  " AND (c.oid IS NULL"                                                                            \
  "  OR c.relfilenode <> 0 AND c.relfilenode <> pg_relation_filenode(c.oid)"                       \
  "  OR quote_ident(n.nspname) || '.' || quote_ident(c.relname) <> present.identity"               \
  "  OR EXISTS (SELECT FROM pg_rewrite AS r, txid_current_snapshot() AS s"                         \
  "   WHERE r.ev_class = c.oid AND r.ev_type = '1'"                                                \
  "   AND (age(r.xmax) <= age((txid_snapshot_xmax(s) % 4294967296)::text::xid)"                    \
  "    OR r.xmax::text IN (SELECT (txid_snapshot_xip(s) % 4294967296)::text)))"
#define OR_ATTACHED " OR NOT c.relispartition AND pg_partition_root(c.oid) <> c.oid"
#define FIRST_VERSION_WITH_PARTITION_ROOT 120000

/* A role that reads a table only through a view or its parent may not lock it, and goes without. */
static gboolean
try_locking (LgDatabase *database, const char *table, GError **error)
{
  g_autofree char *sql =
      g_strdup_printf ("SAVEPOINT lg_lock; LOCK TABLE ONLY %s IN ACCESS SHARE MODE", table);

  return lg_postgres_execute (database, sql, NULL)
         || lg_postgres_execute (database, "ROLLBACK TO lg_lock", error);
}

/* LOCK takes no snapshot, so what was replaced before cannot be replaced again. */
gboolean
lg_postgres_begin (LgDatabase *database, GError **error)
{
  gboolean is_first = PQtransactionStatus (database->handle) == PQTRANS_IDLE;

  if (!lg_postgres_execute (database, is_first ? BEGIN : "ROLLBACK;" BEGIN, error))
    return FALSE;
  for (guint i = 0; i < database->replaced->len; i++)
    if (!try_locking (database, database->replaced->pdata[i], error))
      return FALSE;
  return lg_postgres_execute (database, TAKE_SNAPSHOT, error);
}

gboolean
lg_postgres_check_snapshot (LgDatabase *database, GError **error)
{
  const char *sql = PQserverVersion (database->handle) >= FIRST_VERSION_WITH_PARTITION_ROOT
                        ? LIST_REPLACED OR_ATTACHED ")"
                        : LIST_REPLACED ")";
  g_autoptr (PGresult) tables =
      lg_postgres_finish (database, PQsendQuery (database->handle, sql), error);

  if (tables == NULL || PQntuples (tables) == 0)
    return tables != NULL;
  for (int i = 0; i < PQntuples (tables); i++)
    g_ptr_array_add (database->replaced, g_strdup (PQgetvalue (tables, i, 0)));
  return lg_database_fail (database, error, LG_DATABASE_ERROR_STALE,
                           _ ("Another session reloaded or replaced %s while “%s” was read, so "
                              "rows may be missing. Try again once it has finished."),
                           PQgetvalue (tables, 0, 0), database->connection->name);
}
