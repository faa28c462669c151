/* SQLite's tokens, and the parser's steps over them. */
#include "store/sql/syntax/lg-sql-parser-private.h"

/* Trees are walked by recursion. SQLite itself takes none that is higher. */
#define MAX_HEIGHT 1200
#define MAX_DEPTH 400

gboolean
lg_sql_is_among (const char *word, const char *words)
{
  gsize size = strlen (word);

  for (const char *at = words; at[1] != '\0'; at = strchr (at + 1, ' '))
    if (g_ascii_strncasecmp (at + 1, word, size) == 0 && at[size + 1] == ' ')
      return TRUE;
  return FALSE;
}

static const char *
skip_word (const char *at)
{
  while (g_ascii_isalnum (*at) || *at == '_' || *at == '$' || (guchar) *at >= 0x80)
    at++;
  return at;
}

static const char *
skip_blanks (const char *at)
{
  for (;;)
    {
      at += strspn (at, " \t\r\n\f");
      if (g_str_has_prefix (at, "--"))
        at += strcspn (at, "\n");
      else if (g_str_has_prefix (at, "/*"))
        at = strstr (at + 2, "*/") != NULL ? strstr (at + 2, "*/") + 2 : at + strlen (at);
      else
        return at;
    }
}

static const char *
skip_number (const char *at)
{
  at += strspn (at, G_CSET_DIGITS);
  if (*at == '.')
    at += 1 + strspn (at + 1, G_CSET_DIGITS);
  if (g_ascii_tolower (at[0]) == 'e' && (at[1] == '+' || at[1] == '-'))
    at += 2;
  return skip_word (at);
}

static const char *
skip_sign (const char *at)
{
  static const char *const long_signs[] = { "->>", "->", "||", "<=", ">=",
                                            "<>",  "!=", "==", "<<", ">>" };

  for (gsize i = 0; i < G_N_ELEMENTS (long_signs); i++)
    if (g_str_has_prefix (at, long_signs[i]))
      return at + strlen (long_signs[i]);
  return at + 1;
}

static LgToken
read_quoted (LgTokenType type, const char *start, const char *quote, LgArena *arena)
{
  char closing = *quote == '[' ? ']' : *quote;
  g_autoptr (GString) text = g_string_new (NULL);
  const char *at;

  for (at = quote + 1; *at != closing || (*++at == closing && closing != ']'); at++)
    {
      if (*at == '\0')
        return (LgToken){ LG_TOKEN_UNCLOSED, start, at, "" };
      g_string_append_c (text, *at);
    }
  return (LgToken){ type, start, at, lg_arena_copy (arena, text->str, text->len).text };
}

LgToken
lg_token_read (const char *at, LgArena *arena)
{
  LgToken token;

  at = skip_blanks (at);
  if (*at == '\0')
    return (LgToken){ LG_TOKEN_END, at, at, "" };
  if (strchr ("'\"`[", *at) != NULL)
    return read_quoted (*at == '\'' ? LG_TOKEN_TEXT : LG_TOKEN_QUOTED_NAME, at, at, arena);
  if (g_ascii_tolower (at[0]) == 'x' && at[1] == '\'')
    return read_quoted (LG_TOKEN_OPAQUE, at, at + 1, arena);
  if (g_ascii_isdigit (at[at[0] == '.']))
    token = (LgToken){ LG_TOKEN_NUMBER, at, skip_number (at) };
  else if (strchr ("?:@$", *at) != NULL)
    token = (LgToken){ LG_TOKEN_OPAQUE, at, skip_word (at + 1) };
  else if (skip_word (at) > at)
    token = (LgToken){ LG_TOKEN_WORD, at, skip_word (at) };
  else
    token = (LgToken){ LG_TOKEN_SIGN, at, skip_sign (at) };
  token.text = lg_arena_copy (arena, at, (gsize) (token.end - at)).text;
  return token;
}

static gboolean
is_unquoted (const LgToken *token)
{
  return token->type == LG_TOKEN_WORD || token->type == LG_TOKEN_SIGN;
}

gboolean
lg_token_is (const LgToken *token, const char *words)
{
  return is_unquoted (token) && lg_sql_is_among (token->text, words);
}

const char *
lg_parser_advance (LgSqlParser *parser)
{
  const char *text = parser->token.text;

  if (parser->stop == NULL)
    {
      parser->taken_end = parser->token.end;
      parser->token = lg_token_read (parser->token.end, parser->arena);
    }
  return text;
}

gboolean
lg_parser_take (LgSqlParser *parser, const char *word)
{
  if (!is_unquoted (&parser->token) || g_ascii_strcasecmp (parser->token.text, word) != 0)
    return FALSE;
  lg_parser_advance (parser);
  return TRUE;
}

gboolean
lg_parser_take_any (LgSqlParser *parser, const char *words)
{
  if (!lg_token_is (&parser->token, words))
    return FALSE;
  lg_parser_advance (parser);
  return TRUE;
}

void
lg_parser_fail (LgSqlParser *parser)
{
  if (parser->stop == NULL)
    parser->stop = parser->token.start;
  parser->token.type = LG_TOKEN_END;
}

void
lg_parser_expect (LgSqlParser *parser, const char *word)
{
  if (!lg_parser_take (parser, word))
    lg_parser_fail (parser);
}

const char *
lg_parser_expect_name (LgSqlParser *parser)
{
  LgTokenType type = parser->token.type;

  if (type != LG_TOKEN_WORD && type != LG_TOKEN_QUOTED_NAME && type != LG_TOKEN_TEXT)
    lg_parser_fail (parser);
  return lg_parser_advance (parser);
}

void
lg_parser_descend (LgSqlParser *parser)
{
  if (++parser->depth > MAX_DEPTH)
    lg_parser_fail (parser);
}

LgSqlNode *
lg_parser_open (LgSqlParser *parser, LgSqlNodeType type, LgSqlNode *first)
{
  LgSqlNode *node = lg_arena_array (parser->arena, LgSqlNode, 1);

  *node = (LgSqlNode){ .type = type, .id = parser->n_nodes++, .name = "" };
  node->start = first != NULL ? first->start : parser->token.start;
  if (first != NULL)
    lg_parser_add (parser, node, first);
  return node;
}

void
lg_parser_add (LgSqlParser *parser, LgSqlNode *node, LgSqlNode *child)
{
  *(node->last != NULL ? &node->last->next : &node->first) = child;
  node->last = child;
  node->n_children++;
  node->height = MAX (node->height, child->height + 1);
  if (node->height > MAX_HEIGHT)
    lg_parser_fail (parser);
}

LgSqlNode *
lg_parser_close (LgSqlParser *parser, LgSqlNode *node)
{
  node->end = parser->taken_end;
  return node;
}
