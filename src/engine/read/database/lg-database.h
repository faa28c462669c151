/* An open connection to a SQLite file, a PostgreSQL server or an ODBC driver. It only reads, and
 * its queries see one snapshot where the database has them. It is for one thread at a time, and
 * every call may block. */
#pragma once

#include "model/sources/lg-connection.h"
#include "read/lg-extract.h"
#include "value/lg-listing.h"

#define LG_DATABASE_ERROR (lg_database_error_quark ())
GQuark lg_database_error_quark (void);

typedef enum
{
  LG_DATABASE_ERROR_UNBOUND,  /* the connection has no address */
  LG_DATABASE_ERROR_CONNECT,  /* it cannot be opened */
  LG_DATABASE_ERROR_STALE,    /* a table was replaced after the snapshot; its rows are not right */
  LG_DATABASE_ERROR_PASSWORD, /* the server wants one, or another */
  LG_DATABASE_ERROR_QUERY,    /* mostly with the database's own message */
  LG_DATABASE_ERROR_LOST,     /* it broke after it was opened */
} LgDatabaseError;

typedef struct _LgDatabase LgDatabase;

/* A SQLite file is relative to the folder of @project, or to the current one if that is NULL.
 * @cancellable (nullable) interrupts this call and all later ones. */
LgDatabase *lg_database_open (const LgConnection *connection, const char *project,
                              GCancellable *cancellable, GError **error);
void lg_database_close (LgDatabase *database);

/* Takes a new snapshot after LG_DATABASE_ERROR_STALE. Earlier queries' rows do not fit it. */
gboolean lg_database_renew (LgDatabase *database, GError **error);

/* Returns: (transfer full): the names of the fields that @sql would give. It is not run. */
GStrv lg_database_describe (LgDatabase *database, const char *sql, GError **error);

/* Returns: where in its SQL the last query failed, in characters from 0; or -1. */
int lg_database_get_error_offset (const LgDatabase *database);

typedef struct
{
  const char *sql;  /* one statement that returns rows */
  guint32 max_rows; /* 0: all */

  /* A hint: the database may leave out rows in which this field is before this canonical
   * date-time. The caller still has to. */
  const char *since_field;
  const char *since;
} LgQuery;

/* @cells last until it returns. Numbers, booleans, dates and times are LG_CELL_NATIVE. */
typedef gboolean (*LgRowFunc) (const LgCell *cells, gpointer data, GError **error);

/* Streams the rows to @func. Returns: TRUE only if they all came. */
gboolean lg_database_query (LgDatabase *database, const LgQuery *query, LgRowFunc func,
                            gpointer data, GError **error);

typedef gboolean (*LgRowFilterFunc) (const LgCell *cells, gpointer data);

/* Returns: (transfer full): the rows that @keep (nullable) wants, spilled to disk if many. */
LgExtract *lg_database_extract (LgDatabase *database, const char *name, const LgQuery *query,
                                LgRowFilterFunc keep, gpointer data, GError **error);

/* Asks the user, on the thread that is connecting. @refusal (nullable) is what the server said to
 * the last answer. Returns: (transfer full): the password, or NULL to give up. */
typedef char *(*LgPasswordFunc) (const LgConnection *connection, const char *refusal,
                                 GCancellable *cancellable, gpointer data);

/* Says whom the process asks when a driver's own files and variables have no password. One that
 * works stays in memory until the process ends. Call it before anything connects. */
void lg_database_set_password_func (LgPasswordFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgDatabase, lg_database_close)
