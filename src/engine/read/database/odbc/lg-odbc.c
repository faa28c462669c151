/* Queries through an ODBC driver, in a transaction that is never committed. */
#include "read/database/odbc/lg-odbc-private.h"

#include "read/database/lg-postgres-session.h"

#include <glib/gi18n-lib.h>

#define MYSQL_NO_LIMIT "18446744073709551615"

gboolean
lg_odbc_call (LgDatabase *database, LgOdbcStep step, const char *argument, GError **error)
{
  const LgOdbc *odbc = database->handle;
  g_autofree char *message = NULL;

  if (lg_odbc_run (database, step, argument))
    return TRUE;
  if (g_cancellable_set_error_if_cancelled (database->cancellable, error))
    return FALSE;

  /* Class 08 is the standard's, but not every driver uses it. */
  message = g_strdup (odbc->message);
  if (step == lg_odbc_step_probe || g_str_has_prefix (odbc->state, "08")
      || !lg_odbc_run (database, lg_odbc_step_probe, NULL))
    return lg_database_fail_lost (database, message, error);
  return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY, "%s", message);
}

static gboolean
begin (LgDatabase *database, GError **error)
{
  const char *const *statements = ((const LgOdbc *) database->handle)->make->begin;

  for (; statements != NULL && *statements != NULL; statements++)
    if (!lg_odbc_call (database, lg_odbc_step_run_directly, *statements, error))
      return FALSE;
  return TRUE;
}

static gboolean
open_session (LgDatabase *database, const char *project, GError **error)
{
  return lg_odbc_connect (database, project, error) && begin (database, error);
}

static gboolean
renew (LgDatabase *database, GError **error)
{
  return lg_odbc_call (database, lg_odbc_step_roll_back, NULL, error) && begin (database, error);
}

static GStrv
describe (LgDatabase *database, const char *sql, GError **error)
{
  const LgOdbc *odbc = database->handle;
  g_autofree char *select = lg_odbc_dup_select (sql, odbc->make, &database->error_offset);
  GStrv fields;

  if (select == NULL
          ? !lg_database_refuse_writing (database, error)
          : !lg_odbc_call (database, lg_odbc_step_prepare, select, error)
                || (odbc->has_parameters && !lg_database_refuse_parameter (database, error)))
    return NULL;
  fields = g_new0 (char *, odbc->fields->len + 1);
  for (guint i = 0; i < odbc->fields->len; i++)
    fields[i] = g_strdup (g_array_index (odbc->fields, LgOdbcField, i).name);
  return fields;
}

/* The drivers for MySQL may fetch all rows first, and a server may have a limit of its own. */
static gboolean
set_limit (LgDatabase *database, guint32 max_rows, GError **error)
{
  g_autofree char *sql = max_rows > 0 ? g_strdup_printf ("SET sql_select_limit = %u", max_rows)
                                      : g_strdup ("SET sql_select_limit = " MYSQL_NO_LIMIT);

  return ((const LgOdbc *) database->handle)->make->vendor != LG_VENDOR_MYSQL
         || lg_odbc_call (database, lg_odbc_step_run_directly, sql, error);
}

/* The query has just been described. If the database will not narrow it, the caller does. */
static gboolean
prepare (LgDatabase *database, const LgQuery *query, GError **error)
{
  const LgOdbc *odbc = database->handle;
  g_autofree char *select = lg_odbc_dup_select (query->sql, odbc->make, &database->error_offset);
  g_autofree char *narrowed =
      query->since != NULL ? lg_odbc_dup_narrowed (odbc, select, query) : NULL;
  g_autofree char *some = narrowed != NULL ? lg_odbc_dup_faithful (odbc, narrowed) : NULL;
  g_autofree char *all = lg_odbc_dup_faithful (odbc, select);

  return set_limit (database, query->max_rows, error)
         && ((some != NULL && lg_odbc_run (database, lg_odbc_step_prepare, some))
             || lg_odbc_call (database, lg_odbc_step_prepare, all, error));
}

static gboolean
deliver_rows (LgDatabase *database, GError **error)
{
  const LgOdbc *odbc = database->handle;

  if (odbc->fields->len != database->n_fields)
    return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                             _ ("The query gave other fields than the driver had announced. Name "
                                "them in the query, and run the source again."));
  while (!odbc->has_ended)
    {
      if (!lg_odbc_call (database, lg_odbc_step_fetch, NULL, error))
        return FALSE;
      for (guint row = 0; row < lg_odbc_count_rows (odbc); row++)
        {
          for (guint i = 0; i < database->n_fields; i++)
            database->cells[i] = lg_odbc_get_cell (odbc, row, i);
          if (!lg_database_deliver (database, error))
            return FALSE;
        }
    }
  return TRUE;
}

/* Leaves the first rows of our own @sql in the session. */
static gboolean
ask (LgDatabase *database, const char *sql, GError **error)
{
  return lg_odbc_call (database, lg_odbc_step_run_directly, sql, error)
         && lg_odbc_call (database, lg_odbc_step_fetch, NULL, error);
}

static char *
dup_text (const LgOdbc *odbc, guint row, guint field)
{
  LgCell cell = lg_odbc_get_cell (odbc, row, field);

  return g_strndup (cell.len > 0 ? cell.text : "", cell.len);
}

static gboolean
check_postgres_snapshot (LgDatabase *database, GError **error)
{
  g_autofree char *table = NULL;

  if (!ask (database, LG_POSTGRES_LIST_REPLACED ")", error))
    return FALSE;
  if (lg_odbc_count_rows (database->handle) == 0)
    return TRUE;
  table = dup_text (database->handle, 0, 0);
  return lg_database_fail_stale (database, table, error);
}

/* MySQL only warns when GROUP_CONCAT() is cut, a text exceeds a packet, or a query is stopped. */
static gboolean
check_mysql_warnings (LgDatabase *database, GError **error)
{
  static const char *const cuts[] = { "1260", "1301", "1931", NULL };
  const LgOdbc *odbc = database->handle;

  if (!set_limit (database, 0, error) || !ask (database, "SHOW WARNINGS", error))
    return FALSE;
  for (guint row = 0; row < lg_odbc_count_rows (odbc); row++)
    {
      g_autofree char *code = dup_text (odbc, row, 1);
      g_autofree char *message = dup_text (odbc, row, 2);

      if (g_strv_contains (cuts, code))
        return lg_database_fail (database, error, LG_DATABASE_ERROR_QUERY,
                                 _ ("The server cut the result short: %s. Change the query, or "
                                    "have that limit raised."),
                                 message);
    }
  return TRUE;
}

/* A driver may take a broken connection for the end of the rows, so the server must answer again.
 */
static gboolean
check_whole (LgDatabase *database, GError **error)
{
  switch (((const LgOdbc *) database->handle)->make->vendor)
    {
    case LG_VENDOR_POSTGRES:
      return check_postgres_snapshot (database, error);
    case LG_VENDOR_MYSQL:
      return check_mysql_warnings (database, error);
    default:
      return lg_odbc_call (database, lg_odbc_step_probe, NULL, error);
    }
}

static gboolean
run_query (LgDatabase *database, const LgQuery *query, GError **error)
{
  if (!prepare (database, query, error))
    return FALSE;
  ((LgOdbc *) database->handle)->max_rows = query->max_rows;
  return lg_odbc_call (database, lg_odbc_step_execute, NULL, error)
         && deliver_rows (database, error) && check_whole (database, error);
}

static void
close_session (LgDatabase *database)
{
  g_clear_pointer (&database->handle, lg_odbc_close);
}

const LgDriver lg_odbc_driver = { open_session,        describe, run_query,
                                  close_session,       renew,    lg_odbc_list_tables,
                                  lg_odbc_script_table };
