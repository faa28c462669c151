/* Reaching a PostgreSQL server, and getting in. */
#include "read/database/lg-postgres-private.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_TIMEOUT_SECONDS 30
#define CHECK_CANCEL_MS 100
#define MOST_QUESTIONS 3

gboolean
lg_postgres_wait (LgDatabase *database, GIOCondition condition, gint64 deadline)
{
  GPollFD socket = { .fd = PQsocket (database->handle), .events = condition };

  do
    if (g_cancellable_is_cancelled (database->cancellable)
        || (deadline > 0 && g_get_monotonic_time () > deadline))
      return FALSE;
  while (socket.fd >= 0 && g_poll (&socket, 1, CHECK_CANCEL_MS) <= 0);
  return TRUE;
}

char *
lg_postgres_dup_message (PGconn *connection)
{
  g_autofree char *text = g_utf8_make_valid (PQerrorMessage (connection), -1);
  g_autoptr (GRegex) spaces = g_regex_new ("\\s+", 0, 0, NULL);
  char *line = g_regex_replace_literal (spaces, g_strstrip (text), -1, 0, " ", 0, NULL);

  if (g_str_has_suffix (line, ".") || g_str_has_suffix (line, "?"))
    line[strlen (line) - 1] = '\0';
  return line;
}

/* libpq leaves connect_timeout to those who poll. */
static gint64
find_deadline (PGconn *connection)
{
  PQconninfoOption *options = PQconninfo (connection);
  gint64 seconds = DEFAULT_TIMEOUT_SECONDS;

  for (PQconninfoOption *option = options; option != NULL && option->keyword != NULL; option++)
    if (g_str_equal (option->keyword, "connect_timeout") && option->val != NULL)
      seconds = CLAMP (g_ascii_strtoll (option->val, NULL, 10), 0, G_MAXINT);
  PQconninfoFree (options);
  return seconds > 0 ? g_get_monotonic_time () + seconds * G_USEC_PER_SEC : 0;
}

static void
ignore_notice (void *data, const char *message)
{
}

/* Returns: how it ended; neither OK nor FAILED if it was cancelled or took too long. */
static PostgresPollingStatusType
try_connecting (LgDatabase *database, const char *password)
{
  /* The address overrides what comes before it. Keepalives notice a network that has gone. */
  static const char *const keys[] = { "fallback_application_name",
                                      "keepalives_idle",
                                      "keepalives_interval",
                                      "dbname",
                                      "client_encoding",
                                      "password",
                                      NULL };
  const char *values[] = { "Loadgate", "60",     "10", database->connection->address,
                           "UTF8",     password, NULL };
  PostgresPollingStatusType status = PGRES_POLLING_WRITING;
  gint64 deadline;

  PQfinish (database->handle);
  database->handle = PQconnectStartParams (keys, values, TRUE);
  if (PQstatus (database->handle) == CONNECTION_BAD)
    return PGRES_POLLING_FAILED;
  PQsetNoticeProcessor (database->handle, ignore_notice, NULL);
  deadline = find_deadline (database->handle);
  while (status != PGRES_POLLING_OK && status != PGRES_POLLING_FAILED
         && lg_postgres_wait (database, status == PGRES_POLLING_READING ? G_IO_IN : G_IO_OUT,
                              deadline))
    status = PQconnectPoll (database->handle);
  return status;
}

/* libpq gives no SQLSTATE for a refusal, so its words tell a wrong password from a wrong database.
 */
static gboolean
wants_password (PGconn *connection)
{
  return PQconnectionNeedsPassword (connection)
         || (PQconnectionUsedPassword (connection)
             && strstr (PQerrorMessage (connection), "password") != NULL);
}

static gboolean
explain_failure (LgDatabase *database, PostgresPollingStatusType status, GError **error)
{
  g_autofree char *message = lg_postgres_dup_message (database->handle);
  const char *name = database->connection->name;

  if (status != PGRES_POLLING_FAILED)
    return lg_database_fail (database, error, LG_DATABASE_ERROR_CONNECT,
                             _ ("The server of “%s” did not answer in time. Check the connection’s "
                                "address and the network."),
                             name);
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
  PostgresPollingStatusType status = try_connecting (database, password);

  for (guint i = 0;
       i < MOST_QUESTIONS && status == PGRES_POLLING_FAILED && wants_password (database->handle);
       i++)
    {
      g_autofree char *refusal = PQconnectionNeedsPassword (database->handle)
                                     ? NULL
                                     : lg_postgres_dup_message (database->handle);

      g_free (password);
      password = lg_password_ask (database->connection, refusal, database->cancellable);
      if (password == NULL)
        break;
      status = try_connecting (database, password);
    }
  if (status != PGRES_POLLING_OK)
    return explain_failure (database, status, error);
  if (password != NULL)
    lg_password_remember (database->connection, password);
  return TRUE;
}
