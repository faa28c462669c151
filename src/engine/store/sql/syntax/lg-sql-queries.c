/* Subqueries and windows. */
#include "store/sql/syntax/lg-sql-parser-private.h"

#define JOIN_WORDS " NATURAL LEFT RIGHT FULL OUTER INNER CROSS "
#define NO_ALIAS                                                                                   \
  JOIN_WORDS "JOIN ON USING INDEXED NOT FROM WHERE GROUP HAVING WINDOW ORDER LIMIT UNION "         \
             "INTERSECT EXCEPT "

gboolean
lg_parser_sees_query (const LgSqlParser *parser)
{
  return lg_token_is (&parser->token, " SELECT VALUES WITH ");
}

static LgSqlNode *
parse_within (LgSqlParser *parser, LgSqlNodeType type)
{
  return lg_parser_close (parser, lg_parser_open (parser, type, lg_parse_expression (parser)));
}

void
lg_parse_condition (LgSqlParser *parser, const char *keyword, LgSqlNode *parent)
{
  if (lg_parser_take (parser, keyword))
    lg_parser_add (parser, parent, parse_within (parser, LG_SQL_CONDITION));
}

static gboolean
take_by (LgSqlParser *parser, const char *keyword)
{
  if (!lg_parser_take (parser, keyword))
    return FALSE;
  lg_parser_expect (parser, "BY");
  return TRUE;
}

void
lg_parse_orders (LgSqlParser *parser, LgSqlNode *parent)
{
  for (gboolean more = take_by (parser, "ORDER"); more; more = lg_parser_take (parser, ","))
    {
      lg_parser_add (parser, parent, parse_within (parser, LG_SQL_ORDER));
      while (lg_parser_take_any (parser, " ASC DESC NULLS FIRST LAST "))
        continue;
    }
}

static void
parse_frame (LgSqlParser *parser, LgSqlNode *window)
{
  gboolean is_range = lg_token_is (&parser->token, " RANGE ");

  if (!lg_parser_take_any (parser, " RANGE ROWS GROUPS "))
    return;
  while (parser->stop == NULL && !lg_token_is (&parser->token, " ) "))
    if (!lg_parser_take_any (parser, " BETWEEN AND UNBOUNDED PRECEDING FOLLOWING CURRENT ROW "
                                     "EXCLUDE NO OTHERS GROUP TIES "))
      {
        lg_parser_add (parser, window, lg_parse_expression (parser));
        window->has_distance = is_range;
      }
}

LgSqlNode *
lg_parse_window (LgSqlParser *parser)
{
  LgSqlNode *window = lg_parser_open (parser, LG_SQL_WINDOW, NULL);

  lg_parser_expect (parser, "(");
  if (!lg_token_is (&parser->token, " PARTITION ORDER RANGE ROWS GROUPS ) "))
    lg_parser_expect_name (parser);
  if (take_by (parser, "PARTITION"))
    lg_parse_expressions (parser, window);
  lg_parse_orders (parser, window);
  parse_frame (parser, window);
  lg_parser_expect (parser, ")");
  return lg_parser_close (parser, window);
}

static const char *
take_alias (LgSqlParser *parser)
{
  const LgToken *token = &parser->token;

  if (lg_parser_take (parser, "AS") || token->type == LG_TOKEN_QUOTED_NAME
      || token->type == LG_TOKEN_TEXT
      || (token->type == LG_TOKEN_WORD && !lg_token_is (token, NO_ALIAS)))
    return lg_parser_expect_name (parser);
  return NULL;
}

LgSqlNode *
lg_parse_table_name (LgSqlParser *parser)
{
  LgSqlNode *table = lg_parser_open (parser, LG_SQL_TABLE, NULL);

  table->name = lg_parser_expect_name (parser);
  if (lg_parser_take (parser, "."))
    {
      table->qualifier = table->name;
      table->name = lg_parser_expect_name (parser);
    }
  if (lg_parser_take (parser, "(") && !lg_parser_take (parser, ")"))
    {
      lg_parse_expressions (parser, table);
      lg_parser_expect (parser, ")");
    }
  return lg_parser_close (parser, table);
}

static void parse_tables (LgSqlParser *parser, LgSqlNode *select);

/* The tables of a join in brackets count as the select's own. */
static void
parse_table (LgSqlParser *parser, LgSqlNode *select)
{
  gboolean is_join = FALSE;

  if (!lg_parser_take (parser, "("))
    lg_parser_add (parser, select, lg_parse_table_name (parser));
  else
    {
      is_join = !lg_parser_sees_query (parser);
      if (!is_join)
        lg_parser_add (parser, select,
                       lg_parser_close (
                           parser, lg_parser_open (parser, LG_SQL_TABLE, lg_parse_query (parser))));
      else
        parse_tables (parser, select);
      lg_parser_expect (parser, ")");
    }

  const char *alias = take_alias (parser);
  if (alias != NULL)
    {
      select->last->alias = alias;
      select->last->has_join_alias = is_join;
    }
  if (take_by (parser, "INDEXED"))
    lg_parser_expect_name (parser);
  else if (lg_parser_take (parser, "NOT"))
    lg_parser_expect (parser, "INDEXED");
}

/* Names in brackets, after the opening one. */
static void
parse_names (LgSqlParser *parser, LgSqlNode *parent)
{
  do
    {
      LgSqlNode *name = lg_parser_open (parser, LG_SQL_NAME, NULL);

      name->name = lg_parser_expect_name (parser);
      lg_parser_add (parser, parent, lg_parser_close (parser, name));
    }
  while (lg_parser_take (parser, ","));
  lg_parser_expect (parser, ")");
}

static void
parse_tables (LgSqlParser *parser, LgSqlNode *select)
{
  lg_parser_descend (parser);
  do
    {
      parse_table (parser, select);
      lg_parse_condition (parser, "ON", select);
      if (lg_parser_take (parser, "USING"))
        {
          lg_parser_expect (parser, "(");
          parse_names (parser, select);
        }
      while (lg_parser_take_any (parser, JOIN_WORDS))
        continue;
    }
  while (lg_parser_take_any (parser, " , JOIN "));
  parser->depth--;
}

static void
parse_results (LgSqlParser *parser, LgSqlNode *select)
{
  do
    {
      LgSqlNode *result = lg_parser_open (parser, LG_SQL_RESULT, NULL);
      LgSqlNode *star = lg_parser_open (parser, LG_SQL_STAR, NULL);

      lg_parser_add (parser, result,
                     lg_parser_take (parser, "*") ? lg_parser_close (parser, star)
                                                  : lg_parse_expression (parser));
      lg_parser_add (parser, select, lg_parser_close (parser, result));
      result->takes_alias = select->name[0] == '\0';
      result->alias = take_alias (parser);
    }
  while (lg_parser_take (parser, ","));
}

static LgSqlNode *
parse_select (LgSqlParser *parser)
{
  LgSqlNode *select = lg_parser_open (parser, LG_SQL_SELECT, NULL);

  lg_parser_expect (parser, "SELECT");
  lg_parser_take_any (parser, " DISTINCT ALL ");
  parse_results (parser, select);
  if (lg_parser_take (parser, "FROM"))
    parse_tables (parser, select);
  lg_parse_condition (parser, "WHERE", select);
  if (take_by (parser, "GROUP"))
    lg_parse_expressions (parser, select);
  lg_parse_condition (parser, "HAVING", select);
  for (gboolean more = lg_parser_take (parser, "WINDOW"); more; more = lg_parser_take (parser, ","))
    {
      lg_parser_expect_name (parser);
      lg_parser_expect (parser, "AS");
      lg_parser_add (parser, select, lg_parse_window (parser));
    }
  return lg_parser_close (parser, select);
}

static LgSqlNode *
parse_row_of_values (LgSqlParser *parser)
{
  LgSqlNode *select = lg_parser_open (parser, LG_SQL_SELECT, NULL);

  select->name = "VALUES";
  lg_parser_expect (parser, "(");
  parse_results (parser, select);
  lg_parser_expect (parser, ")");
  return lg_parser_close (parser, select);
}

static LgSqlNode *
parse_common_table (LgSqlParser *parser)
{
  LgSqlNode *common = lg_parser_open (parser, LG_SQL_COMMON, NULL);

  common->name = lg_parser_expect_name (parser);
  if (lg_parser_take (parser, "("))
    parse_names (parser, common);
  while (lg_parser_take_any (parser, " AS NOT MATERIALIZED "))
    continue;
  lg_parser_expect (parser, "(");
  lg_parser_add (parser, common, lg_parse_query (parser));
  lg_parser_expect (parser, ")");
  return lg_parser_close (parser, common);
}

LgSqlNode *
lg_parse_query (LgSqlParser *parser)
{
  LgSqlNode *query = lg_parser_open (parser, LG_SQL_QUERY, NULL);

  lg_parser_descend (parser);
  for (gboolean more = lg_parser_take (parser, "WITH"); more; more = lg_parser_take (parser, ","))
    {
      lg_parser_take (parser, "RECURSIVE");
      lg_parser_add (parser, query, parse_common_table (parser));
    }
  do
    {
      lg_parser_take (parser, "ALL");
      if (!lg_parser_take (parser, "VALUES"))
        lg_parser_add (parser, query, parse_select (parser));
      else
        do
          lg_parser_add (parser, query, parse_row_of_values (parser));
        while (lg_parser_take (parser, ","));
    }
  while (lg_parser_take_any (parser, " UNION INTERSECT EXCEPT "));
  lg_parse_orders (parser, query);
  for (gboolean more = lg_parser_take (parser, "LIMIT"); more;
       more = lg_parser_take_any (parser, " , OFFSET "))
    lg_parser_add (parser, query, lg_parse_expression (parser));
  parser->depth--;
  return lg_parser_close (parser, query);
}
