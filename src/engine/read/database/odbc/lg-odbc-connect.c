/* Finding an address's driver, and getting in. */
#include "read/database/odbc/lg-odbc-private.h"

#include "model/sources/lg-odbc-address.h"
#include "read/database/odbc/lg-odbc-installed.h"

#include <glib/gi18n-lib.h>

static gboolean
refuse_unknown (LgDatabase *database, const GPtrArray *installed, GError **error)
{
  const LgConnection *connection = database->connection;
  g_autofree char *data_source = lg_odbc_address_get (connection->address, "DSN");
  g_autofree char *driver = lg_odbc_address_get (connection->address, "Driver");
  g_autoptr (GString) others = g_string_new (NULL);

  for (guint i = 0; i < installed->len; i++)
    {
      const LgOdbcEntry *entry = installed->pdata[i];

      if (entry->is_data_source == (data_source != NULL))
        g_string_append_printf (others, "%s%s", others->len > 0 ? ", " : "", entry->name);
    }
  return lg_database_fail (
      database, error, LG_DATABASE_ERROR_CONNECT,
      data_source != NULL
          ? _ ("Cannot connect to “%s”: this computer has no ODBC data source “%s”. Add it to "
               "~/.odbc.ini, or name one that is there: %s.")
          : _ ("Cannot connect to “%s”: this computer has no ODBC driver “%s”. Install it, or name "
               "one that is installed: %s."),
      connection->name, data_source != NULL ? data_source : driver,
      others->len > 0 ? others->str : _ ("there is none yet"));
}

/* Returns: (transfer full): the address, with what its driver needs to keep our promises. */
static char *
dup_completed (const char *address, const LgOdbcMake *make, const char *project)
{
  g_auto (GStrv) settings = make->settings != NULL ? lg_odbc_address_split (make->settings) : NULL;
  g_autofree char *file =
      make->vendor == LG_VENDOR_SQLITE ? lg_odbc_address_get (address, make->database_key) : NULL;
  g_autofree char *path = file != NULL ? lg_database_dup_path (file, project) : NULL;
  char *completed = g_strdup (address);

  if (path != NULL)
    lg_odbc_address_set (&completed, make->database_key, path);
  for (guint i = 0; settings != NULL && settings[i] != NULL; i += 2)
    lg_odbc_address_set (&completed, settings[i], settings[i + 1]);
  return completed;
}

/* A driver may repeat the connection string in its message. */
static void
hide (char **message, const char *secret)
{
  GString *hidden = g_string_new (*message);

  if (*secret != '\0')
    g_string_replace (hidden, secret, "•••", 0);
  g_free (*message);
  *message = g_string_free (hidden, FALSE);
}

/* Outside braces, some drivers take + and % in a password for escapes. */
static gboolean
try_connecting (LgDatabase *database, const char *address, const char *password)
{
  LgOdbc *odbc = database->handle;
  g_autofree char *written = password == NULL ? NULL
                             : g_regex_match_simple ("^\\w*\\z", password, G_REGEX_RAW, 0)
                                 ? g_strdup (password)
                                 : lg_odbc_quote (password);
  g_autofree char *text = g_strconcat (address + strlen (LG_ODBC_SCHEME),
                                       written != NULL ? ";PWD=" : NULL, written, NULL);

  if (lg_odbc_run (database, lg_odbc_step_connect, text))
    return TRUE;
  if (password != NULL && !g_cancellable_is_cancelled (database->cancellable))
    {
      hide (&odbc->message, written);
      hide (&odbc->message, password);
    }
  return FALSE;
}

/* Class 28 is the standard's, but many drivers say only that they could not connect. */
static gboolean
wants_password (LgDatabase *database)
{
  const LgOdbc *odbc = database->handle;

  return !g_cancellable_is_cancelled (database->cancellable)
         && (g_str_has_prefix (odbc->state, "28")
             || g_regex_match_simple ("\\b(?:passwor[dt]|pwd)\\b", odbc->message, G_REGEX_CASELESS,
                                      0));
}

/* Returns: (transfer full): LOADGATE_PASSWORD_SHOP for the connection “shop”. */
static char *
dup_variable (const LgConnection *connection)
{
  g_autofree char *name = g_ascii_strup (connection->name, -1);

  return g_strconcat ("LOADGATE_PASSWORD_", g_strcanon (name, G_CSET_A_2_Z G_CSET_DIGITS, '_'),
                      NULL);
}

static gboolean
explain_failure (LgDatabase *database, const char *variable, GError **error)
{
  const LgOdbc *odbc = database->handle;
  const char *name = database->connection->name;

  if (g_cancellable_set_error_if_cancelled (database->cancellable, error))
    return FALSE;
  if (wants_password (database))
    return lg_database_fail (database, error, LG_DATABASE_ERROR_PASSWORD,
                             _ ("“%s” needs the right user and password: %s. Put the password in "
                                "the variable %s, or enter it when asked."),
                             name, odbc->message, variable);
  if (odbc->make->vendor == LG_VENDOR_SQLITE)
    return lg_database_fail (database, error, LG_DATABASE_ERROR_CONNECT,
                             _ ("Cannot connect to “%s”: %s. Check that its file is there."), name,
                             odbc->message);
  return lg_database_fail (database, error, LG_DATABASE_ERROR_CONNECT,
                           _ ("Cannot connect to “%s”: %s. Check the connection’s address, and "
                              "that the server is running."),
                           name, odbc->message);
}

/* Only an installed driver is loaded, so a project from elsewhere cannot name a library to run. */
gboolean
lg_odbc_connect (LgDatabase *database, const char *project, GError **error)
{
  const LgConnection *connection = database->connection;
  g_autoptr (GPtrArray) installed = lg_odbc_list_installed ();
  const LgOdbcEntry *entry = lg_odbc_find_installed (installed, connection->address);
  g_autofree char *variable = dup_variable (connection);
  g_autofree char *password = lg_password_dup_remembered (connection);
  g_autofree char *address = NULL;
  LgOdbc *odbc;
  gboolean is_in;

  if (entry == NULL)
    return refuse_unknown (database, installed, error);
  address = dup_completed (connection->address, entry->make, project);
  database->vendor = entry->make->vendor;
  database->handle = odbc = lg_odbc_new (entry->make);
  is_in = try_connecting (database, address, password != NULL ? password : g_getenv (variable));
  for (guint i = 0; i < LG_MOST_PASSWORD_QUESTIONS && !is_in && wants_password (database); i++)
    {
      const char *refusal = password != NULL ? odbc->message : NULL;

      g_free (password);
      if ((password = lg_password_ask (connection, refusal, database->cancellable)) == NULL)
        break;
      is_in = try_connecting (database, address, password);
    }
  if (!is_in)
    return explain_failure (database, variable, error);
  if (password != NULL)
    lg_password_remember (connection, password);
  return TRUE;
}
