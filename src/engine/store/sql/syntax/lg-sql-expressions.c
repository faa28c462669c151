/* Expressions, with SQLite's precedence. */
#include "store/sql/syntax/lg-sql-parser-private.h"

typedef enum
{
  LEVEL_OR,
  LEVEL_AND,
  LEVEL_NOT,
  LEVEL_TEST,
  LEVEL_ORDER,
  LEVEL_BITS,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_JOIN,
  LEVEL_COLLATE,
  N_LEVELS
} Level;

static const char *const operators[N_LEVELS] = {
  [LEVEL_OR] = " OR ",
  [LEVEL_AND] = " AND ",
  [LEVEL_NOT] = " ",
  [LEVEL_TEST] = " = == <> != IS NOT IN BETWEEN LIKE GLOB REGEXP MATCH ISNULL NOTNULL ",
  [LEVEL_ORDER] = " < <= > >= ",
  [LEVEL_BITS] = " & | << >> ",
  [LEVEL_SUM] = " + - ",
  [LEVEL_PRODUCT] = " * / % ",
  [LEVEL_JOIN] = " || -> ->> ",
  [LEVEL_COLLATE] = " COLLATE ",
};

static LgSqlNode *parse_from (LgSqlParser *parser, Level lowest);

static const char *
in_case (LgSqlParser *parser, const char *text, char (*convert) (char))
{
  char *copy = (char *) lg_arena_copy (parser->arena, text, strlen (text)).text;

  for (char *at = copy; *at != '\0'; at++)
    *at = convert (*at);
  return copy;
}

static const char *
take_in_capitals (LgSqlParser *parser)
{
  return in_case (parser, lg_parser_advance (parser), g_ascii_toupper);
}

LgSqlNode *
lg_parse_expression (LgSqlParser *parser)
{
  return parse_from (parser, LEVEL_OR);
}

void
lg_parse_expressions (LgSqlParser *parser, LgSqlNode *parent)
{
  do
    lg_parser_add (parser, parent, lg_parse_expression (parser));
  while (lg_parser_take (parser, ","));
}

/* FILTER and OVER may also be the alias of a result. */
static gboolean
take_call_clause (LgSqlParser *parser, const char *keyword)
{
  LgToken after = lg_token_read (parser->token.end, parser->arena);

  return after.type != LG_TOKEN_END && !lg_token_is (&after, " , ) FROM ")
         && lg_parser_take (parser, keyword);
}

static void
parse_call (LgSqlParser *parser, LgSqlNode *node)
{
  node->type = LG_SQL_CALL;
  node->name = in_case (parser, node->name, g_ascii_tolower);
  lg_parser_take_any (parser, " DISTINCT ALL ");
  if (!lg_parser_take (parser, "*") && !lg_token_is (&parser->token, " ) "))
    lg_parse_expressions (parser, node);
  node->n_arguments = node->n_children;
  lg_parse_orders (parser, node);
  lg_parser_expect (parser, ")");
  if (take_call_clause (parser, "FILTER"))
    {
      lg_parser_expect (parser, "(");
      lg_parse_condition (parser, "WHERE", node);
      lg_parser_expect (parser, ")");
    }
  if (!take_call_clause (parser, "OVER"))
    return;
  if (lg_token_is (&parser->token, " ( "))
    lg_parser_add (parser, node, lg_parse_window (parser));
  else
    lg_parser_expect_name (parser);
}

static void
parse_named (LgSqlParser *parser, LgSqlNode *node)
{
  node->type = LG_SQL_NAME;
  node->name = lg_parser_expect_name (parser);
  if (lg_parser_take (parser, "("))
    parse_call (parser, node);
  while (node->type == LG_SQL_NAME && lg_parser_take (parser, "."))
    {
      node->qualifier = node->name;
      if (lg_parser_take (parser, "*"))
        node->type = LG_SQL_STAR;
      else
        node->name = lg_parser_expect_name (parser);
    }
}

static void
parse_case (LgSqlParser *parser, LgSqlNode *node)
{
  node->type = LG_SQL_CASE;
  node->has_subject = !lg_token_is (&parser->token, " WHEN ");
  if (node->has_subject)
    lg_parser_add (parser, node, lg_parse_expression (parser));
  lg_parser_expect (parser, "WHEN");
  do
    {
      lg_parser_add (parser, node, lg_parse_expression (parser));
      lg_parser_expect (parser, "THEN");
      lg_parser_add (parser, node, lg_parse_expression (parser));
    }
  while (lg_parser_take (parser, "WHEN"));
  if (lg_parser_take (parser, "ELSE"))
    lg_parser_add (parser, node, lg_parse_expression (parser));
  lg_parser_expect (parser, "END");
}

static void
parse_cast (LgSqlParser *parser, LgSqlNode *node)
{
  node->type = LG_SQL_CAST;
  lg_parser_expect (parser, "(");
  lg_parser_add (parser, node, lg_parse_expression (parser));
  lg_parser_expect (parser, "AS");
  while (parser->stop == NULL && !lg_token_is (&parser->token, " ( ) "))
    node->name =
        lg_arena_printf (parser->arena, "%s %s", node->name,
                         in_case (parser, lg_parser_expect_name (parser), g_ascii_toupper));
  if (lg_parser_take (parser, "("))
    {
      while (parser->token.type == LG_TOKEN_NUMBER || lg_token_is (&parser->token, " + - , "))
        lg_parser_advance (parser);
      lg_parser_expect (parser, ")");
    }
  lg_parser_expect (parser, ")");
}

/* What is in brackets, after the opening one. */
static void
parse_contents (LgSqlParser *parser, LgSqlNode *node)
{
  if (lg_parser_sees_query (parser))
    lg_parser_add (parser, node, lg_parse_query (parser));
  else if (node->type != LG_SQL_IN || !lg_token_is (&parser->token, " ) "))
    lg_parse_expressions (parser, node);
  lg_parser_expect (parser, ")");
}

static void
parse_prefixed (LgSqlParser *parser, LgSqlNode *node)
{
  node->name = take_in_capitals (parser);
  if (*node->name == '-' && parser->token.type == LG_TOKEN_NUMBER)
    {
      node->type = LG_SQL_NUMBER;
      node->name = lg_arena_printf (parser->arena, "-%s", lg_parser_advance (parser));
      return;
    }
  node->type = LG_SQL_PREFIX;
  lg_parser_add (parser, node, parse_from (parser, *node->name == 'N' ? LEVEL_NOT : N_LEVELS));
}

static LgSqlNode *
parse_operand (LgSqlParser *parser)
{
  LgSqlNode *node = lg_parser_open (parser, LG_SQL_NULL, NULL);
  LgTokenType type = parser->token.type;

  if (type == LG_TOKEN_NUMBER || type == LG_TOKEN_TEXT || type == LG_TOKEN_OPAQUE)
    {
      node->type = type == LG_TOKEN_NUMBER ? LG_SQL_NUMBER
                   : type == LG_TOKEN_TEXT ? LG_SQL_TEXT
                                           : LG_SQL_OPAQUE;
      node->name = lg_parser_advance (parser);
    }
  else if (lg_token_is (&parser->token, " NOT - + ~ "))
    parse_prefixed (parser, node);
  else if (lg_parser_take (parser, "CASE"))
    parse_case (parser, node);
  else if (lg_parser_take (parser, "CAST"))
    parse_cast (parser, node);
  else if (lg_parser_take (parser, "EXISTS"))
    {
      node->type = LG_SQL_EXISTS;
      lg_parser_expect (parser, "(");
      parse_contents (parser, node);
    }
  else if (lg_parser_take (parser, "("))
    {
      parse_contents (parser, node);
      node->type = node->first->type == LG_SQL_QUERY ? LG_SQL_SUBQUERY
                   : node->n_children > 1            ? LG_SQL_ROW
                                                     : LG_SQL_BRACKETS;
    }
  else if (!lg_parser_take (parser, "NULL"))
    parse_named (parser, node);
  return lg_parser_close (parser, node);
}

/* One of the tests that NOT can come before. */
static void
parse_negatable (LgSqlParser *parser, LgSqlNode *node)
{
  node->is_negated = lg_parser_take (parser, "NOT") || lg_token_is (&parser->token, " NOTNULL ");
  if (lg_parser_take_any (parser, " NULL ISNULL NOTNULL "))
    node->type = LG_SQL_IS_NULL;
  else if (lg_parser_take (parser, "IN"))
    {
      node->type = LG_SQL_IN;
      if (lg_parser_take (parser, "("))
        parse_contents (parser, node);
      else
        lg_parser_add (parser, node, lg_parse_table_name (parser));
    }
  else if (lg_parser_take (parser, "BETWEEN"))
    {
      node->type = LG_SQL_BETWEEN;
      lg_parser_add (parser, node, parse_from (parser, LEVEL_NOT));
      lg_parser_expect (parser, "AND");
      lg_parser_add (parser, node, parse_from (parser, LEVEL_ORDER));
    }
  else if (lg_token_is (&parser->token, " LIKE GLOB REGEXP MATCH "))
    {
      node->type = LG_SQL_MATCH;
      node->name = take_in_capitals (parser);
      lg_parser_add (parser, node, parse_from (parser, LEVEL_ORDER));
      if (lg_parser_take (parser, "ESCAPE"))
        lg_parser_add (parser, node, parse_from (parser, LEVEL_ORDER));
    }
  else
    lg_parser_fail (parser);
}

static const char *
take_operator (LgSqlParser *parser)
{
  gboolean differs;

  if (lg_parser_take (parser, "=="))
    return "=";
  if (lg_parser_take (parser, "!="))
    return "<>";
  if (!lg_parser_take (parser, "IS"))
    return take_in_capitals (parser);
  differs = lg_parser_take (parser, "NOT");
  if (lg_parser_take (parser, "DISTINCT"))
    {
      lg_parser_expect (parser, "FROM");
      differs = !differs;
    }
  return differs ? "IS NOT" : "IS";
}

static LgSqlNode *
parse_operation (LgSqlParser *parser, LgSqlNode *left, Level level)
{
  LgSqlNode *node = lg_parser_open (parser, LG_SQL_INFIX, left);

  if (lg_parser_take (parser, "COLLATE"))
    {
      node->type = LG_SQL_COLLATE;
      lg_parser_expect_name (parser);
    }
  else if (level == LEVEL_TEST && !lg_token_is (&parser->token, " = == <> != IS "))
    parse_negatable (parser, node);
  else
    {
      node->name = take_operator (parser);
      lg_parser_add (parser, node, parse_from (parser, level + 1));
    }
  return lg_parser_close (parser, node);
}

static LgSqlNode *
parse_from (LgSqlParser *parser, Level lowest)
{
  LgSqlNode *node;

  lg_parser_descend (parser);
  node = parse_operand (parser);
  for (Level level = lowest; level < N_LEVELS;)
    if (lg_token_is (&parser->token, operators[level]))
      {
        node = parse_operation (parser, node, level);
        level = lowest;
      }
    else
      level++;
  parser->depth--;
  return node;
}

LgSqlTree
lg_sql_parse (const char *sql, LgArena *arena)
{
  LgSqlParser parser = { arena, lg_token_read (sql, arena), sql };
  LgSqlNode *root = lg_parse_expression (&parser);

  if (parser.token.type != LG_TOKEN_END)
    lg_parser_fail (&parser);
  return (LgSqlTree){ parser.stop == NULL ? root : NULL, parser.n_nodes, parser.stop };
}
