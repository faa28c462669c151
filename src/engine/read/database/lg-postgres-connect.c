/* Reaching a PostgreSQL server, and getting in. */
#include "read/database/lg-postgres-private.h"

#include <glib/gi18n-lib.h>

/* It may outlive the database, since a thread that was given up goes on until libpq returns. */
typedef struct
{
  char *address;
  char *password;
} Attempt;

static void
attempt_free (gpointer data)
{
  Attempt *attempt = data;

  g_free (attempt->address);
  g_free (attempt->password);
  g_free (attempt);
}

/* The address, its service or the environment may. With a port that cannot be, libpq gathers them
 * all and connects nowhere. */
static gboolean
sets_timeout (const char *address)
{
  PGconn *connection = PQconnectStartParams ((const char *[]){ "dbname", "port", NULL },
                                             (const char *[]){ address, "0", NULL }, TRUE);
  PQconninfoOption *options = PQconninfo (connection);
  gboolean is_set = FALSE;

  for (PQconninfoOption *option = options; option != NULL && option->keyword != NULL; option++)
    is_set |= g_str_equal (option->keyword, "connect_timeout") && option->val != NULL;
  PQconninfoFree (options);
  PQfinish (connection);
  return is_set;
}

static void
ignore_notice (void *data, const char *message)
{
}

/* Only libpq's blocking calls go on to the next host or address when one is silent. Of those, only
 * PQreset() can be told first to put the SQLSTATE of a refusal into its message. */
static void
connect_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  /* The address overrides what comes before it. Keepalives notice a network that has gone. */
  static const char *const keys[] = { "fallback_application_name",
                                      "keepalives_idle",
                                      "keepalives_interval",
                                      "connect_timeout",
                                      "dbname",
                                      "client_encoding",
                                      "password",
                                      NULL };
  const Attempt *attempt = data;
  const char *timeout =
      sets_timeout (attempt->address) ? NULL : G_STRINGIFY (LG_CONNECT_TIMEOUT_SECONDS);
  const char *values[] = { "Loadgate",        "60", "10", timeout, attempt->address, "UTF8",
                           attempt->password, NULL };
  PGconn *connection = PQconnectStartParams (keys, values, TRUE);

  if (PQstatus (connection) != CONNECTION_BAD && !g_cancellable_is_cancelled (cancellable))
    {
      PQsetNoticeProcessor (connection, ignore_notice, NULL);
      PQsetErrorVerbosity (connection, PQERRORS_VERBOSE);
      PQreset (connection);
      PQsetErrorVerbosity (connection, PQERRORS_DEFAULT);
    }
  g_task_return_pointer (task, connection, (GDestroyNotify) PQfinish);
}

/* Leaves no handle if it was cancelled. */
static gboolean
try_connecting (LgDatabase *database, const char *password)
{
  g_autoptr (GTask) task = g_task_new (NULL, database->cancellable, NULL, NULL);
  Attempt *attempt = g_new (Attempt, 1);

  PQfinish (database->handle);
  *attempt = (Attempt){ g_strdup (database->connection->address), g_strdup (password) };
  g_task_set_task_data (task, attempt, attempt_free);
  g_task_set_return_on_cancel (task, TRUE);
  g_task_run_in_thread_sync (task, connect_in_thread);
  database->handle = g_task_propagate_pointer (task, NULL);
  return PQstatus (database->handle) == CONNECTION_OK;
}

/* 28P01 is a wrong password. One that LDAP or PAM has checked fails in the same function of the
 * server with a wider code, and PgBouncer has one code for everything. */
static gboolean
wants_password (PGconn *connection)
{
  const char *message = PQerrorMessage (connection);

  return PQconnectionNeedsPassword (connection) || strstr (message, ":  28P01: ") != NULL
         || (PQconnectionUsedPassword (connection)
             && (strstr (message, " auth_failed, ") != NULL
                 || strstr (message, ":  08P01: ") != NULL));
}

static gboolean
explain_failure (LgDatabase *database, GError **error)
{
  g_autofree char *message = lg_postgres_dup_message (database->handle);
  const char *name = database->connection->name;

  if (wants_password (database->handle))
    return lg_database_fail (database, error, LG_DATABASE_ERROR_PASSWORD,
                             _ ("“%s” needs the right password: %s. Put it in ~/.pgpass or "
                                "PGPASSWORD, or enter it when asked."),
                             name, message);
  return lg_database_fail (database, error, LG_DATABASE_ERROR_CONNECT,
                           _ ("Cannot connect to “%s”: %s. Check the connection’s address, and "
                              "that the server is running."),
                           name, message);
}

gboolean
lg_postgres_connect (LgDatabase *database, GError **error)
{
  g_autofree char *password = lg_password_dup_remembered (database->connection);
  gboolean is_in = try_connecting (database, password);

  for (guint i = 0; i < LG_MOST_PASSWORD_QUESTIONS && !is_in && wants_password (database->handle);
       i++)
    {
      g_autofree char *refusal = PQconnectionNeedsPassword (database->handle)
                                     ? NULL
                                     : lg_postgres_dup_message (database->handle);

      g_free (password);
      password = lg_password_ask (database->connection, refusal, database->cancellable);
      if (password == NULL)
        break;
      is_in = try_connecting (database, password);
    }
  if (!is_in || PQsetnonblocking (database->handle, TRUE) != 0)
    return explain_failure (database, error);
  if (password != NULL)
    lg_password_remember (database->connection, password);
  return TRUE;
}
