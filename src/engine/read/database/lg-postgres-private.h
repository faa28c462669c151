/* libpq, used only through calls that Cancel can end. */
#pragma once

#include <libpq-fe.h>

#include "read/database/lg-database-private.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PGresult, PQclear)

/* Sets the database's handle to a PGconn, asking for a password if need be. */
gboolean lg_postgres_connect (LgDatabase *database, GError **error);

/* Waits until the socket is ready, or until @deadline (monotonic; 0: none).
 * Returns: FALSE once it is too late, or cancelled. */
gboolean lg_postgres_wait (LgDatabase *database, GIOCondition condition, gint64 deadline);

/* Returns: (transfer full): libpq's last message, on one line and without a full stop. */
char *lg_postgres_dup_message (PGconn *connection);
