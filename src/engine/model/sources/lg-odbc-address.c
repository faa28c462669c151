#include "model/sources/lg-odbc-address.h"

#include <string.h>

#define SPACES " \t\r\n"

/* Returns: (transfer full) (nullable): the value at *@at, which is moved to its end. */
static char *
take_value (const char **at)
{
  const char *start = *at + strspn (*at, SPACES);
  g_autoptr (GString) value = NULL;

  if (*start != '{')
    {
      *at = start + strcspn (start, ";");
      return g_strchomp (g_strndup (start, (gsize) (*at - start)));
    }
  value = g_string_new (NULL);
  for (start++; start[0] != '}' || start[1] == '}'; start += *start == '}' ? 2 : 1)
    if (*start == '\0')
      return NULL;
    else
      g_string_append_c (value, *start);
  *at = start + 1 + strspn (start + 1, SPACES);
  return **at == ';' || **at == '\0' ? g_strdup (value->str) : NULL;
}

GStrv
lg_odbc_address_split (const char *address)
{
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();
  const char *at = address + strlen (LG_ODBC_SCHEME);

  while (*(at += strspn (at, ";" SPACES)) != '\0')
    {
      gsize length = strcspn (at, "=;{}");
      g_autofree char *key = g_strchomp (g_strndup (at, length));
      g_autofree char *value = NULL;

      if (length == 0 || at[length] != '=')
        return NULL;
      at += length + 1;
      if ((value = take_value (&at)) == NULL)
        return NULL;
      g_strv_builder_add_many (parts, key, value, NULL);
    }
  return g_strv_builder_end (parts);
}

char *
lg_odbc_address_get (const char *address, const char *key)
{
  g_auto (GStrv) parts = lg_odbc_address_split (address);

  for (guint i = 0; parts != NULL && parts[i] != NULL; i += 2)
    if (g_ascii_strcasecmp (parts[i], key) == 0)
      return g_strdup (parts[i + 1]);
  return NULL;
}

char *
lg_odbc_quote (const char *value)
{
  g_autoptr (GString) inner = g_string_new (value);

  g_string_replace (inner, "}", "}}", 0);
  return g_strconcat ("{", inner->str, "}", NULL);
}

/* Not every driver takes braces off, so only a value that needs them gets them. */
static void
append (GString *address, const char *key, const char *value)
{
  gboolean is_plain =
      strpbrk (value, ";{}=") == NULL
      && (*value == '\0' || (!g_ascii_isspace (*value) && !g_str_has_suffix (value, " ")));
  g_autofree char *written = is_plain ? g_strdup (value) : lg_odbc_quote (value);

  g_string_append_printf (address, "%s%s=%s", address->len > strlen (LG_ODBC_SCHEME) ? ";" : "",
                          key, written);
}

void
lg_odbc_address_set (char **address, const char *key, const char *value)
{
  g_auto (GStrv) parts = lg_odbc_address_split (*address);
  GString *changed = g_string_new (LG_ODBC_SCHEME);

  for (guint i = 0; parts != NULL && parts[i] != NULL; i += 2)
    if (g_ascii_strcasecmp (parts[i], key) != 0)
      append (changed, parts[i], parts[i + 1]);
    else if (value != NULL)
      append (changed, parts[i], g_steal_pointer (&value));
  if (value != NULL)
    append (changed, key, value);
  g_free (*address);
  *address = g_string_free (changed, FALSE);
}
