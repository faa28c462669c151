#include "read/database/lg-sql-lexer.h"

#include <string.h>

LgLexFlags
lg_vendor_get_syntax (LgVendor vendor)
{
  static const LgLexFlags syntaxes[] = {
    [LG_VENDOR_SQLITE] = LG_LEX_BRACKETS,
    [LG_VENDOR_POSTGRES] = LG_LEX_DOLLARS | LG_LEX_NESTED_COMMENTS,
    [LG_VENDOR_MYSQL] = LG_LEX_BACKSLASHES | LG_LEX_MYSQL_COMMENTS | LG_LEX_RUN_COMMENTS,
    [LG_VENDOR_SQL_SERVER] = LG_LEX_BRACKETS | LG_LEX_NESTED_COMMENTS,
    [LG_VENDOR_SNOWFLAKE] = LG_LEX_BACKSLASHES | LG_LEX_DOLLARS,
  };

  return syntaxes[vendor];
}

static gboolean
is_letter (char byte)
{
  return g_ascii_isalpha (byte) || byte == '_' || (guchar) byte >= 0x80;
}

static gboolean
starts_line_comment (const char *at, LgLexFlags flags)
{
  if ((flags & LG_LEX_MYSQL_COMMENTS) == 0)
    return at[0] == '-' && at[1] == '-';
  return at[0] == '#' || (at[0] == '-' && at[1] == '-' && (guchar) at[2] <= ' ');
}

static gboolean
starts_block_comment (const char *at, LgLexFlags flags)
{
  return at[0] == '/' && at[1] == '*'
         && !((flags & LG_LEX_RUN_COMMENTS) != 0
              && (at[2] == '!' || (at[2] == 'M' && at[3] == '!')));
}

/* Each of these returns the end of what starts at @at, or NULL if it has none. */
static const char *
skip_block_comment (const char *at, LgLexFlags flags)
{
  guint depth = 1;

  for (at += 2; *at != '\0'; at++)
    if (at[0] == '/' && at[1] == '*' && (flags & LG_LEX_NESTED_COMMENTS) != 0)
      {
        depth++;
        at++;
      }
    else if (at[0] == '*' && at[1] == '/')
      {
        at++;
        if (--depth == 0)
          return at + 1;
      }
  return NULL;
}

static char
get_closing (char quote)
{
  return quote == '[' ? ']' : quote;
}

static gboolean
has_escapes (const char *start, LgLexFlags flags)
{
  return g_ascii_tolower (*start) == 'e'
         || ((flags & LG_LEX_BACKSLASHES) != 0 && *start != '`' && *start != '[');
}

static const char *
skip_quoted (const char *at, gboolean is_escaping)
{
  char closing = get_closing (*at);

  for (at++; *at != '\0'; at++)
    if ((at[0] == closing && at[1] == closing) || (is_escaping && at[0] == '\\' && at[1] != '\0'))
      at++;
    else if (*at == closing)
      return at + 1;
  return NULL;
}

/* Returns: the length of the $tag$ at @at, or 0. */
static gsize
measure_tag (const char *at)
{
  gsize length = 1;

  while (is_letter (at[length]) || (length > 1 && g_ascii_isdigit (at[length])))
    length++;
  return at[0] == '$' && at[length] == '$' ? length + 1 : 0;
}

static const char *
skip_dollars (const char *at)
{
  g_autofree char *tag = g_strndup (at, measure_tag (at));
  const char *closing = strstr (at + strlen (tag), tag);

  return closing != NULL ? closing + strlen (tag) : NULL;
}

static const char *
skip_number (const char *at)
{
  at += strspn (at, "0123456789");
  if (*at == '.')
    at += 1 + strspn (at + 1, "0123456789");
  if (g_ascii_tolower (*at) == 'e')
    {
      const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');

      if (g_ascii_isdigit (*digits))
        at = digits + strspn (digits, "0123456789");
    }
  return at;
}

static const char *
skip_word (const char *at)
{
  while (is_letter (*at) || g_ascii_isdigit (*at) || *at == '$')
    at++;
  return at;
}

static const char *
skip_symbol (const char *at)
{
  static const char *const pairs[] = { "<=", ">=", "<>", "!=", "::", "||" };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (at[0] == pairs[i][0] && at[1] == pairs[i][1])
      return at + 2;
  return at + 1;
}

static LgLexeme
make (LgLexemeKind kind, const char *start, const char *end)
{
  return end != NULL ? (LgLexeme){ kind, start, end }
                     : (LgLexeme){ LG_LEXEME_UNCLOSED, start, start + strlen (start) };
}

LgLexeme
lg_lex (const char *at, LgLexFlags flags)
{
  gboolean has_dollars = (flags & LG_LEX_DOLLARS) != 0;

  for (const char *after;; at = after)
    if (g_ascii_isspace (*at))
      after = at + 1;
    else if (starts_line_comment (at, flags))
      after = at + strcspn (at, "\r\n");
    else if (!starts_block_comment (at, flags))
      break;
    else if ((after = skip_block_comment (at, flags)) == NULL)
      return make (LG_LEXEME_UNCLOSED, at, NULL);

  if (*at == '\0')
    return make (LG_LEXEME_END, at, at);
  if (*at == '\'')
    return make (LG_LEXEME_STRING, at, skip_quoted (at, has_escapes (at, flags)));
  if (at[1] == '\''
      && (g_ascii_tolower (*at) == 'n' || (has_dollars && g_ascii_tolower (*at) == 'e')))
    return make (LG_LEXEME_STRING, at, skip_quoted (at + 1, has_escapes (at, flags)));
  if (*at == '"' || *at == '`' || (*at == '[' && (flags & LG_LEX_BRACKETS) != 0))
    return make (LG_LEXEME_NAME, at, skip_quoted (at, has_escapes (at, flags)));
  if (*at == '$' && has_dollars && measure_tag (at) > 0)
    return make (LG_LEXEME_STRING, at, skip_dollars (at));
  if (g_ascii_isdigit (at[0]) || (at[0] == '.' && g_ascii_isdigit (at[1])))
    return make (LG_LEXEME_NUMBER, at, skip_number (at));
  if (is_letter (*at))
    return make (LG_LEXEME_WORD, at, skip_word (at));
  return make (LG_LEXEME_SYMBOL, at, skip_symbol (at));
}

gboolean
lg_lexeme_is (const LgLexeme *lexeme, const char *choices)
{
  gsize length = (gsize) (lexeme->end - lexeme->start);

  if (lexeme->kind != LG_LEXEME_WORD && lexeme->kind != LG_LEXEME_SYMBOL)
    return FALSE;
  for (gsize n; *choices != '\0'; choices += n + (choices[n] == ' '))
    {
      n = strcspn (choices, " ");
      if (n == length && g_ascii_strncasecmp (choices, lexeme->start, length) == 0)
        return TRUE;
    }
  return FALSE;
}

static char
unescape (char letter)
{
  static const char letters[] = "nrtb";
  const char *found = strchr (letters, letter);

  return found != NULL ? "\n\r\t\b"[found - letters] : letter;
}

char *
lg_lexeme_dup_value (const LgLexeme *lexeme, LgLexFlags flags)
{
  gsize length = (gsize) (lexeme->end - lexeme->start);
  const char *at = lexeme->start + g_ascii_isalpha (*lexeme->start);
  GString *value;
  char closing;

  if (lexeme->kind != LG_LEXEME_STRING && lexeme->kind != LG_LEXEME_NAME)
    return g_strndup (lexeme->start, length);
  if (*at == '$')
    return g_strndup (at + measure_tag (at), length - 2 * measure_tag (at));
  value = g_string_new (NULL);
  closing = get_closing (*at);
  for (at++; at < lexeme->end - 1; at++)
    if (*at == '\\' && has_escapes (lexeme->start, flags))
      g_string_append_c (value, unescape (*++at));
    else
      g_string_append_c (value, *at == closing ? *++at : *at);
  return g_string_free (value, FALSE);
}

char *
lg_sql_dup_quoted (const char *text, char quote)
{
  GString *quoted = g_string_new_len (&quote, 1);

  for (; *text != '\0'; text++)
    {
      if (*text == quote)
        g_string_append_c (quoted, quote);
      g_string_append_c (quoted, *text);
    }
  return g_string_free (g_string_append_c (quoted, quote), FALSE);
}
