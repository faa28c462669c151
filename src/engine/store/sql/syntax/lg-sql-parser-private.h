/* What the parts of the parser share. After the first fault no token is taken, so every loop ends
 * and no caller has to check. */
#pragma once

#include "store/sql/syntax/lg-sql-tree-private.h"

typedef enum
{
  LG_TOKEN_END,
  LG_TOKEN_WORD,
  LG_TOKEN_SIGN,
  LG_TOKEN_QUOTED_NAME,
  LG_TOKEN_TEXT,
  LG_TOKEN_NUMBER,
  LG_TOKEN_OPAQUE,
  LG_TOKEN_UNCLOSED,
} LgTokenType;

typedef struct
{
  LgTokenType type;
  const char *start;
  const char *end;
  const char *text; /* without its quotes */
} LgToken;

typedef struct
{
  LgArena *arena;
  LgToken token;         /* the next */
  const char *taken_end; /* of the one before */
  const char *stop;
  guint n_nodes;
  guint depth;
} LgSqlParser;

/* lg-sql-tokens.c */
LgToken lg_token_read (const char *at, LgArena *arena);
gboolean lg_token_is (const LgToken *token, const char *words); /* as for lg_sql_is_among() */
const char *lg_parser_advance (LgSqlParser *parser);            /* Returns: the token's text. */
gboolean lg_parser_take (LgSqlParser *parser, const char *word);
gboolean lg_parser_take_any (LgSqlParser *parser, const char *words);
void lg_parser_expect (LgSqlParser *parser, const char *word);
const char *lg_parser_expect_name (LgSqlParser *parser);
void lg_parser_fail (LgSqlParser *parser);

/* Enters a level of nesting, which the caller leaves by lowering the depth. */
void lg_parser_descend (LgSqlParser *parser);

/* A node starts at its @first child, or if that is NULL at the next token. It ends with the last
 * token that was taken when it is closed. */
LgSqlNode *lg_parser_open (LgSqlParser *parser, LgSqlNodeType type, LgSqlNode *first);
void lg_parser_add (LgSqlParser *parser, LgSqlNode *node, LgSqlNode *child);
LgSqlNode *lg_parser_close (LgSqlParser *parser, LgSqlNode *node);

/* lg-sql-expressions.c */
LgSqlNode *lg_parse_expression (LgSqlParser *parser);
void lg_parse_expressions (LgSqlParser *parser, LgSqlNode *parent);

/* lg-sql-queries.c */
gboolean lg_parser_sees_query (const LgSqlParser *parser);
LgSqlNode *lg_parse_query (LgSqlParser *parser);
LgSqlNode *lg_parse_table_name (LgSqlParser *parser);
LgSqlNode *lg_parse_window (LgSqlParser *parser);
void lg_parse_condition (LgSqlParser *parser, const char *keyword, LgSqlNode *parent);
void lg_parse_orders (LgSqlParser *parser, LgSqlNode *parent);
