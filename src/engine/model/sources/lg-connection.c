#include "model/lg-model-private.h"

#include "model/sources/lg-odbc-address.h"

#include <glib/gi18n-lib.h>

static const LgField fields[] = {
  { "name", &lg_codec_string, offsetof (LgConnection, name), .flags = LG_FIELD_REQUIRED },
  { "address", &lg_codec_string, offsetof (LgConnection, address), .laxer = LG_LAXER_REMOVED,
    .weakening = N_ ("Its queries go to another database.") },
  { NULL },
};

const LgRecordType lg_connection_record = { LG_RECORD_OF (LgConnection, lg_connection), fields,
                                            N_ ("connection"), "name" };

LgConnection *
lg_connection_new (const char *name, const char *address)
{
  LgConnection *connection = lg_record_new_named (&lg_connection_record, NULL, name);
  connection->address = g_strdup (address);
  return connection;
}

gboolean
lg_connection_is_postgres (const LgConnection *connection)
{
  return connection->address != NULL
         && (g_str_has_prefix (connection->address, "postgresql://")
             || g_str_has_prefix (connection->address, "postgres://"));
}

gboolean
lg_connection_is_odbc (const LgConnection *connection)
{
  return connection->address != NULL
         && g_ascii_strncasecmp (connection->address, LG_ODBC_SCHEME, strlen (LG_ODBC_SCHEME)) == 0;
}

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0);
}

/* GUri refuses some of libpq's URIs, such as those with several hosts. A password with a bare
 * slash in it is no password to libpq, but it is a secret all the same. */
static gboolean
holds_secret (const char *address)
{
  g_autofree char *decoded = g_uri_unescape_string (address, NULL);

  return matches ("://(?:[^/?:]*:[^/]*|[^/?@:]*:(?!\\d*[/?,]).*)@", address)
         || matches ("(?:^|[?&; ])\\w*(?:password|pwd|secret|_key) *=",
                     decoded != NULL ? decoded : address);
}

/* Oracle takes scott/tiger for a user, and scott/tiger@host for a server. */
static gboolean
is_odbc_secret (const char *key, const char *value)
{
  return matches ("pwd|passw|passcode|passphrase|secret|token$|(?:[_ ]|access|api|private)key$|"
                  "key_base64|keyfilecontents",
                  key)
         || holds_secret (value) || (matches ("^(?:uid|user ?id)$", key) && matches ("./.", value))
         || (matches ("^dbq$", key) && matches ("/.*@", value));
}

static gboolean
validate_odbc (const char *address, GError **error)
{
  g_auto (GStrv) parts = lg_odbc_address_split (address);
  guint n_starts = 0;

  for (guint i = 0; parts != NULL && parts[i] != NULL; i += 2)
    {
      if (is_odbc_secret (parts[i], parts[i + 1]))
        return lg_refuse (error, _ ("The address holds a password or another secret, and a project "
                                    "keeps none. Take it out. Loadgate asks for the password, or "
                                    "the driver finds it in ~/.odbc.ini."));
      if (matches ("^(?:filedsn|savefile)$", parts[i]))
        return lg_refuse (error, _ ("An ODBC address cannot use FILEDSN or SAVEFILE. Put the "
                                    "settings in the address, or in ~/.odbc.ini."));
      n_starts += matches ("^(?:dsn|driver)$", parts[i]) && *parts[i + 1] != '\0';
    }
  return n_starts == 1
         || lg_refuse (error, _ ("An ODBC address names one data source or one driver, as in "
                                 "odbc:DSN=warehouse;UID=reader or "
                                 "odbc:Driver=MariaDB Unicode;Server=host;Database=shop."));
}

gboolean
lg_connection_validate (const LgConnection *connection, GError **error)
{
  const char *address = connection->address;

  if (address == NULL)
    return TRUE;
  if (lg_connection_is_odbc (connection))
    return validate_odbc (address, error);
  if (holds_secret (address))
    return lg_refuse (error, _ ("The address holds a password, and a project keeps none. Take it "
                                "out. Loadgate asks for it, or finds it in ~/.pgpass or "
                                "PGPASSWORD."));
  if (!lg_connection_is_postgres (connection) && matches ("(?:^|;)\\s*(?:dsn|driver) *=", address))
    return lg_refuse (error,
                      _ ("This looks like an ODBC connection string. Put “odbc:” before it."));
  if (lg_connection_is_postgres (connection)
      || !matches ("^\\s*$|://|^\\s*(?:host|hostaddr|port|dbname|user|service) *=", address))
    return TRUE;
  return lg_refuse (error, _ ("The address must be the path of a SQLite file, a URI such as "
                              "postgresql://user@host/database, or an ODBC address such as "
                              "odbc:DSN=warehouse."));
}
