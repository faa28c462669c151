/* Finding where a PostgreSQL query ends. Only what can hide a semicolon is told apart. */
#include "exchange/sql/lg-subquery-private.h"

#include <string.h>

static gboolean
is_letter (char byte)
{
  return g_ascii_isalpha (byte) || byte == '_' || (guchar) byte >= 0x80;
}

/* Returns: the end of the comment at @at; or @at if there is none, or it never closes. */
static const char *
skip_comment (const char *at)
{
  guint depth = 1;

  if (g_str_has_prefix (at, "--"))
    return at + strcspn (at, "\r\n");
  if (!g_str_has_prefix (at, "/*"))
    return at;
  for (const char *inner = at + 2; *inner != '\0'; inner++)
    if (inner[0] == '/' && inner[1] == '*')
      {
        depth++;
        inner++;
      }
    else if (inner[0] == '*' && inner[1] == '/')
      {
        if (--depth == 0)
          return inner + 2;
        inner++;
      }
  return at;
}

static const char *
skip_quoted (const char *at, gboolean has_escapes)
{
  char quote = *at;

  for (at++; *at != '\0'; at++)
    if ((at[0] == quote && at[1] == quote) || (has_escapes && at[0] == '\\' && at[1] != '\0'))
      at++;
    else if (*at == quote)
      return at + 1;
  return at;
}

static const char *
skip_dollars (const char *at)
{
  const char *end = at + 1;
  g_autofree char *tag = NULL;

  while (is_letter (*end) || g_ascii_isdigit (*end))
    end++;
  if (*end != '$')
    return end;
  tag = g_strndup (at, (gsize) (end + 1 - at));
  end = strstr (end + 1, tag);
  return end != NULL ? end + strlen (tag) : at + strlen (at);
}

static const char *
skip_token (const char *at)
{
  if (*at == '\'' || *at == '"')
    return skip_quoted (at, FALSE);
  if (g_ascii_tolower (at[0]) == 'e' && at[1] == '\'')
    return skip_quoted (at + 1, TRUE);
  if (*at == '$')
    return skip_dollars (at);
  if (!is_letter (*at))
    return at + 1;
  while (is_letter (*at) || g_ascii_isdigit (*at) || *at == '$')
    at++;
  return at;
}

const char *
lg_write_subquery (const char *query, LgArena *arena)
{
  const char *start = NULL, *end = query;

  for (const char *at = query; *at != '\0';)
    if (skip_comment (at) != at)
      at = skip_comment (at);
    else if (*at == ';' || g_ascii_isspace (*at))
      at++;
    else
      {
        start = start != NULL ? start : at;
        end = at = skip_token (at);
      }
  start = start != NULL ? start : end;
  return lg_arena_printf (arena, "(%.*s\n)", (int) (end - start), start);
}
