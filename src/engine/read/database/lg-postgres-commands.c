/* Waiting for what a PostgreSQL server answers to a command, or stopping it. */
#include "read/database/lg-postgres-private.h"

#include <glib/gi18n-lib.h>

#define CHECK_CANCEL_MS 100
#define PATIENCE_TO_INTERRUPT_US (2 * G_TIME_SPAN_SECOND)

/* A refusal to connect is verbose: it has a SQLSTATE, and a line about the server's source. */
char *
lg_postgres_dup_message (PGconn *connection)
{
  g_autofree char *text = g_utf8_make_valid (PQerrorMessage (connection), -1);
  g_autoptr (GRegex) gaps =
      g_regex_new ("(?:(?<=:)  [0-9A-Z]{5}: |\\n.*\\w\\.c:\\d+$|\\s)+", G_REGEX_MULTILINE, 0, NULL);
  char *line = g_strstrip (g_regex_replace_literal (gaps, text, -1, 0, " ", 0, NULL));

  if (g_str_has_suffix (line, ".") || g_str_has_suffix (line, "?"))
    line[strlen (line) - 1] = '\0';
  return line;
}

static gboolean
lose (LgDatabase *database, GError **error)
{
  g_autofree char *message = lg_postgres_dup_message (database->handle);

  return lg_database_fail_lost (database, message, error);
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

  /* Its SQLSTATE is that of any missing privilege. */
  if (g_strcmp0 (PQresultErrorField (result, PG_DIAG_SOURCE_FUNCTION), "check_enable_rls") == 0)
    return lg_database_fail (
        database, error, LG_DATABASE_ERROR_QUERY,
        _ ("%s. Rows may be hidden from this role. Use one that sees them all, "
           "such as one with BYPASSRLS. If its share is all you want, add "
           "“%s” to the connection’s address."),
        message, "?options=-crow_security%3Don");
  if (position != NULL)
    database->error_offset = (int) g_ascii_strtoll (position, NULL, 10) - 1;
  return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                           hint != NULL ? "%s. %s" : "%s%s", message, hint != NULL ? hint : "");
}

/* Sends what is left of the command, waits for the socket, and takes in what has come. */
static gboolean
exchange (LgDatabase *database)
{
  int unsent = PQflush (database->handle);
  GPollFD socket = { PQsocket (database->handle), G_IO_IN | (unsent > 0 ? G_IO_OUT : 0) };

  /* Sending may also have read the answer. */
  if (unsent < 0 || !PQisBusy (database->handle))
    return unsent >= 0;
  do
    if (g_cancellable_is_cancelled (database->cancellable))
      return FALSE;
  while (socket.fd >= 0 && g_poll (&socket, 1, CHECK_CANCEL_MS) <= 0);
  return PQconsumeInput (database->handle);
}

/* Sets @result to NULL once the command has no more. */
static gboolean
await_result (LgDatabase *database, PGresult **result, GError **error)
{
  while (PQisBusy (database->handle))
    if (!exchange (database))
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

PGresult *
lg_postgres_finish (LgDatabase *database, gboolean sent, GError **error)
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

gboolean
lg_postgres_complete (LgDatabase *database, gboolean sent, GError **error)
{
  g_autoptr (PGresult) result = lg_postgres_finish (database, sent, error);

  return result != NULL;
}

gboolean
lg_postgres_execute (LgDatabase *database, const char *sql, GError **error)
{
  return lg_postgres_complete (database, PQsendQuery (database->handle, sql), error);
}

typedef struct
{
  PGcancel *cancel;
  GAsyncQueue *done;
} Interruption;

static gpointer
interrupt_in_thread (gpointer data)
{
  g_autofree Interruption *interruption = data;
  char message[256];

  PQcancel (interruption->cancel, message, sizeof message);
  PQfreeCancel (interruption->cancel);
  g_async_queue_push (interruption->done, GINT_TO_POINTER (TRUE));
  g_async_queue_unref (interruption->done);
  return NULL;
}

/* PQcancel() waits without end for a silent server. Not to wait at all would let the program end
 * before the request is out. */
void
lg_postgres_interrupt (PGconn *connection)
{
  PGcancel *cancel =
      PQtransactionStatus (connection) == PQTRANS_ACTIVE ? PQgetCancel (connection) : NULL;
  g_autoptr (GAsyncQueue) done = NULL;
  Interruption *interruption;

  if (cancel == NULL)
    return;
  done = g_async_queue_new ();
  interruption = g_new (Interruption, 1);
  *interruption = (Interruption){ cancel, g_async_queue_ref (done) };
  g_thread_unref (g_thread_new ("lg-interrupt", interrupt_in_thread, interruption));
  g_async_queue_timeout_pop (done, PATIENCE_TO_INTERRUPT_US);
}
