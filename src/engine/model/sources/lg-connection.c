#include "model/lg-model-private.h"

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

gboolean
lg_connection_validate (const LgConnection *connection, GError **error)
{
  const char *address = connection->address;

  if (address == NULL)
    return TRUE;
  if (holds_secret (address))
    return lg_refuse (error, _ ("The address holds a password, and a project keeps none. Take it "
                                "out. Loadgate asks for it, or finds it in ~/.pgpass or "
                                "PGPASSWORD."));
  if (lg_connection_is_postgres (connection)
      || !matches ("^\\s*$|://|^\\s*(?:host|hostaddr|port|dbname|user|service) *=", address))
    return TRUE;
  return lg_refuse (error, _ ("The address must be the path of a SQLite file, or a URI such as "
                              "postgresql://user@host/database."));
}
