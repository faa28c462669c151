/* The transaction in which a connection's queries run, and whether its snapshot can be trusted.
 *
 * Rows are read as of the snapshot, but tables are found as they are now. So one that was
 * truncated, rewritten or swapped in since then looks empty (PostgreSQL's manual, “Caveats” of
 * concurrency control). Locking first cannot prevent that: only running a query shows which
 * partitions it reads, and which tables its functions do. So its locks are looked at afterwards. */
#include "read/database/lg-postgres-private.h"

#include "read/database/lg-postgres-session.h"

#define BEGIN "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;" LG_POSTGRES_SETTINGS
#define TAKE_SNAPSHOT LG_POSTGRES_TAKE_SNAPSHOT "; SAVEPOINT lg_start"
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
                        ? LG_POSTGRES_LIST_REPLACED OR_ATTACHED ")"
                        : LG_POSTGRES_LIST_REPLACED ")";
  g_autoptr (PGresult) tables =
      lg_postgres_finish (database, PQsendQuery (database->handle, sql), error);

  if (tables == NULL || PQntuples (tables) == 0)
    return tables != NULL;
  for (int i = 0; i < PQntuples (tables); i++)
    g_ptr_array_add (database->replaced, g_strdup (PQgetvalue (tables, i, 0)));
  return lg_database_fail_stale (database, PQgetvalue (tables, 0, 0), error);
}
