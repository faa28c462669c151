/* The steps that connect, prepare and execute. They run on the session's thread. */
#include "read/database/odbc/lg-odbc-private.h"

#define NAME_SIZE 1024
#define MESSAGE_SIZE 4096

G_STATIC_ASSERT (sizeof (SQLWCHAR) == sizeof (gunichar2));

/* Other drivers convert narrow text to a character set of their own, and lose what it lacks. */
gboolean
lg_odbc_is_narrow (const LgOdbc *odbc)
{
  return odbc->make->vendor == LG_VENDOR_SQLITE || odbc->make->vendor == LG_VENDOR_POSTGRES
         || odbc->make->vendor == LG_VENDOR_MYSQL;
}

/* Without the names of the layers that passed it on, on one line, and without a full stop. */
static char *
dup_tidied (const char *message)
{
  g_autofree char *text = g_utf8_make_valid (message, -1);
  g_autoptr (GRegex) noise = g_regex_new (
      "^(?:\\[[^]]*\\])*(?:ERROR: )?|;\\nError while [a-z ]+$|[.?\\s]+$|\\s+", 0, 0, NULL);

  return g_strstrip (g_regex_replace_literal (noise, text, -1, 0, " ", 0, NULL));
}

static gboolean
check_handle (LgOdbc *odbc, SQLRETURN status, SQLSMALLINT type, SQLHANDLE handle)
{
  char message[MESSAGE_SIZE] = "";
  SQLINTEGER number;
  SQLSMALLINT length;

  if (SQL_SUCCEEDED (status))
    return TRUE;
  odbc->state[0] = '\0';

  /* Warnings, of class 01, may come before the error. */
  for (SQLSMALLINT i = 1;
       SQL_SUCCEEDED (SQLGetDiagRec (type, handle, i, (SQLCHAR *) odbc->state, &number,
                                     (SQLCHAR *) message, sizeof message - 1, &length))
       && g_str_has_prefix (odbc->state, "01");)
    i++;
  g_free (odbc->message);
  odbc->message = *message != '\0' ? dup_tidied (message) : g_strdup_printf ("ODBC %d", status);
  return FALSE;
}

gboolean
lg_odbc_check_connection (LgOdbc *odbc, SQLRETURN status)
{
  return check_handle (odbc, status, SQL_HANDLE_DBC, odbc->connection);
}

gboolean
lg_odbc_check (LgOdbc *odbc, SQLRETURN status)
{
  return check_handle (odbc, status, SQL_HANDLE_STMT, odbc->statement);
}

static void
free_statement (LgOdbc *odbc)
{
  if (odbc->statement != NULL)
    SQLFreeHandle (SQL_HANDLE_STMT, g_steal_pointer (&odbc->statement));
}

gboolean
lg_odbc_step_roll_back (LgOdbc *odbc)
{
  free_statement (odbc);
  return lg_odbc_check_connection (odbc,
                                   SQLEndTran (SQL_HANDLE_DBC, odbc->connection, SQL_ROLLBACK));
}

gboolean
lg_odbc_step_disconnect (LgOdbc *odbc)
{
  if (odbc->is_connected)
    {
      lg_odbc_step_roll_back (odbc);
      SQLDisconnect (odbc->connection);
    }
  odbc->is_connected = FALSE;
  if (odbc->connection != NULL)
    SQLFreeHandle (SQL_HANDLE_DBC, g_steal_pointer (&odbc->connection));
  if (odbc->environment != NULL)
    SQLFreeHandle (SQL_HANDLE_ENV, g_steal_pointer (&odbc->environment));
  return TRUE;
}

static SQLRETURN
set_number (LgOdbc *odbc, SQLINTEGER attribute, guint value)
{
  return SQLSetConnectAttr (odbc->connection, attribute, GUINT_TO_POINTER (value), SQL_IS_UINTEGER);
}

/* Read-only is a hint, which a driver may refuse. Nothing is committed in any case. */
static gboolean
keep_from_writing (LgOdbc *odbc)
{
  SQLUSMALLINT transactions = SQL_TC_ALL;

  /* Its driver streams only while it knows of no transaction, so that is begun in SQL. */
  if (odbc->make->vendor == LG_VENDOR_SQLITE)
    return TRUE;
  set_number (odbc, SQL_ATTR_ACCESS_MODE, SQL_MODE_READ_ONLY);
  SQLGetInfo (odbc->connection, SQL_TXN_CAPABLE, &transactions, sizeof transactions, NULL);
  return transactions == SQL_TC_NONE
         || lg_odbc_check_connection (odbc,
                                      set_number (odbc, SQL_ATTR_AUTOCOMMIT, SQL_AUTOCOMMIT_OFF));
}

gboolean
lg_odbc_step_connect (LgOdbc *odbc)
{
  g_autofree gunichar2 *wide = g_utf8_to_utf16 (odbc->argument, -1, NULL, NULL, NULL);

  lg_odbc_step_disconnect (odbc);
  SQLAllocHandle (SQL_HANDLE_ENV, NULL, &odbc->environment);
  SQLSetEnvAttr (odbc->environment, SQL_ATTR_ODBC_VERSION, (SQLPOINTER) SQL_OV_ODBC3, 0);
  SQLAllocHandle (SQL_HANDLE_DBC, odbc->environment, &odbc->connection);
  set_number (odbc, SQL_ATTR_LOGIN_TIMEOUT, LG_CONNECT_TIMEOUT_SECONDS);
  odbc->is_connected = lg_odbc_check_connection (
      odbc, lg_odbc_is_narrow (odbc) || wide == NULL
                ? SQLDriverConnect (odbc->connection, NULL, (SQLCHAR *) odbc->argument, SQL_NTS,
                                    NULL, 0, NULL, SQL_DRIVER_NOPROMPT)
                : SQLDriverConnectW (odbc->connection, NULL, wide, SQL_NTS, NULL, 0, NULL,
                                     SQL_DRIVER_NOPROMPT));
  return odbc->is_connected && keep_from_writing (odbc);
}

gboolean
lg_odbc_new_statement (LgOdbc *odbc)
{
  free_statement (odbc);
  g_array_set_size (odbc->fields, 0);
  odbc->has_ended = FALSE;
  odbc->n_rows = odbc->max_rows = 0;
  return lg_odbc_check_connection (
      odbc, SQLAllocHandle (SQL_HANDLE_STMT, odbc->connection, &odbc->statement));
}

static LgOdbcForm
choose_form (const LgOdbc *odbc, SQLUSMALLINT field, SQLSMALLINT type)
{
  LgVendor vendor = odbc->make->vendor;
  char name[NAME_SIZE] = "";

  SQLColAttribute (odbc->statement, field, SQL_DESC_TYPE_NAME, name, sizeof name, NULL, NULL);

  /* A column of SQLite holds anything, whatever it is declared as. */
  if (vendor == LG_VENDOR_SQLITE)
    return g_regex_match_simple ("int|real|floa|doub|num|dec", name, G_REGEX_CASELESS, 0)
               ? LG_ODBC_NUMBER
               : LG_ODBC_TEXT;
  switch (type)
    {
    case SQL_FLOAT:
    case SQL_DOUBLE:
      return vendor == LG_VENDOR_SQL_SERVER ? LG_ODBC_PADDED_FLOAT : LG_ODBC_NUMBER;
    case SQL_TINYINT:
    case SQL_SMALLINT:
    case SQL_INTEGER:
    case SQL_BIGINT:
    case SQL_DECIMAL:
    case SQL_NUMERIC:
    case SQL_REAL:
      return LG_ODBC_NUMBER;
    case SQL_BIT:
      return LG_ODBC_BOOLEAN;
    case SQL_TYPE_TIME:
      return LG_ODBC_TIME;
    case SQL_TYPE_DATE:
    case SQL_TYPE_TIMESTAMP:
      return vendor == LG_VENDOR_MYSQL && g_ascii_strcasecmp (name, "timestamp") == 0
                 ? LG_ODBC_UTC_MOMENT
                 : LG_ODBC_MOMENT;
    case SQL_BINARY:
    case SQL_VARBINARY:
    case SQL_LONGVARBINARY:
      return LG_ODBC_BYTES;
    case SQL_GUID:
      return vendor == LG_VENDOR_POSTGRES ? LG_ODBC_UUID : LG_ODBC_TEXT;
    default:
      return LG_ODBC_TEXT;
    }
}

static gboolean
describe_field (LgOdbc *odbc, SQLUSMALLINT number)
{
  char narrow[NAME_SIZE] = "";
  SQLWCHAR wide[NAME_SIZE] = { 0 };
  SQLSMALLINT length, type, scale, nullable;
  SQLULEN size;
  LgOdbcField field;

  if (!lg_odbc_check (odbc,
                      lg_odbc_is_narrow (odbc)
                          ? SQLDescribeCol (odbc->statement, number, (SQLCHAR *) narrow,
                                            NAME_SIZE - 1, &length, &type, &size, &scale, &nullable)
                          : SQLDescribeColW (odbc->statement, number, wide, NAME_SIZE - 1, &length,
                                             &type, &size, &scale, &nullable)))
    return FALSE;
  field.name = wide[0] != 0 ? g_utf16_to_utf8 (wide, -1, NULL, NULL, NULL) : NULL;
  field.name = field.name != NULL ? field.name : g_utf8_make_valid (narrow, -1);
  field.form = g_str_equal (field.name, LG_ODBC_WRITTEN_MOMENT) ? LG_ODBC_MOMENT
                                                                : choose_form (odbc, number, type);
  g_array_append_val (odbc->fields, field);
  return TRUE;
}

gboolean
lg_odbc_describe_fields (LgOdbc *odbc)
{
  SQLSMALLINT n_fields = 0;
  gboolean ok = lg_odbc_check (odbc, SQLNumResultCols (odbc->statement, &n_fields));

  g_array_set_size (odbc->fields, 0);
  for (int i = 1; ok && i <= n_fields; i++)
    ok = describe_field (odbc, (SQLUSMALLINT) i);
  return ok;
}

static gboolean
send_sql (LgOdbc *odbc, const char *sql, gboolean is_run)
{
  g_autofree gunichar2 *wide =
      lg_odbc_is_narrow (odbc) ? NULL : g_utf8_to_utf16 (sql, -1, NULL, NULL, NULL);
  SQLRETURN status;

  if (!lg_odbc_new_statement (odbc) || !lg_odbc_begin_waiting (odbc))
    return FALSE;
  if (wide != NULL)
    status = (is_run ? SQLExecDirectW : SQLPrepareW) (odbc->statement, wide, SQL_NTS);
  else
    status = (is_run ? SQLExecDirect : SQLPrepare) (odbc->statement, (SQLCHAR *) sql, SQL_NTS);
  lg_odbc_end_waiting (odbc);
  odbc->has_ended = status == SQL_NO_DATA;
  return odbc->has_ended || (lg_odbc_check (odbc, status) && lg_odbc_describe_fields (odbc));
}

gboolean
lg_odbc_step_prepare (LgOdbc *odbc)
{
  SQLSMALLINT n_parameters = 0;

  if (!send_sql (odbc, odbc->argument, FALSE))
    return FALSE;
  SQLNumParams (odbc->statement, &n_parameters);
  odbc->has_parameters = n_parameters > 0;
  return TRUE;
}

gboolean
lg_odbc_step_run_directly (LgOdbc *odbc)
{
  return send_sql (odbc, odbc->argument, TRUE);
}

/* Some drivers know the fields' types only now. */
gboolean
lg_odbc_step_execute (LgOdbc *odbc)
{
  SQLRETURN status;

  if (!lg_odbc_begin_waiting (odbc))
    return FALSE;
  status = SQLExecute (odbc->statement);
  lg_odbc_end_waiting (odbc);
  return lg_odbc_check (odbc, status) && lg_odbc_describe_fields (odbc);
}

gboolean
lg_odbc_step_probe (LgOdbc *odbc)
{
  SQLUINTEGER is_dead = SQL_CD_FALSE;

  if (odbc->make->probe != NULL)
    return send_sql (odbc, odbc->make->probe, TRUE);
  SQLGetConnectAttr (odbc->connection, SQL_ATTR_CONNECTION_DEAD, &is_dead, SQL_IS_UINTEGER, NULL);
  return is_dead == SQL_CD_FALSE || lg_odbc_check_connection (odbc, SQL_ERROR);
}
