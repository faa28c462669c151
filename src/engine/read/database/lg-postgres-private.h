/* libpq, used only through calls that Cancel can end or leave behind. */
#pragma once

#include <libpq-fe.h>

#include "read/database/lg-database-private.h"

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PGresult, PQclear)

/* lg-postgres-connect.c. Sets the database's handle to a PGconn, asking for a password if need be.
 */
gboolean lg_postgres_connect (LgDatabase *database, GError **error);

/* lg-postgres-commands.c */

/* Returns: (transfer full): libpq's last message, on one line and without a full stop. */
char *lg_postgres_dup_message (PGconn *connection);

/* Takes all that a command answers, if it was @sent. Rows that come singly are delivered.
 * Returns: (transfer full): its last result. */
PGresult *lg_postgres_finish (LgDatabase *database, gboolean sent, GError **error);
gboolean lg_postgres_complete (LgDatabase *database, gboolean sent, GError **error);

/* @sql may be several statements, and so is never the user's. */
gboolean lg_postgres_execute (LgDatabase *database, const char *sql, GError **error);

/* Asks the server to stop a command whose answer is no longer wanted. */
void lg_postgres_interrupt (PGconn *connection);

/* lg-postgres-snapshot.c */

/* Starts the transaction, or starts it again, and sets the savepoint lg_start. */
gboolean lg_postgres_begin (LgDatabase *database, GError **error);

/* Fails with LG_DATABASE_ERROR_STALE if the snapshot is too old for what the last query read. */
gboolean lg_postgres_check_snapshot (LgDatabase *database, GError **error);
