/* An expression in SQLite's SQL, as a tree. Each node knows its stretch of the source, and its
 * children lie within that in order, so whatever is not a child can be copied as it was written. */
#pragma once

#include "value/lg-arena.h"

typedef enum
{
  LG_SQL_NUMBER, /* name: as written, with any minus */
  LG_SQL_TEXT,   /* name: the text */
  LG_SQL_NULL,
  LG_SQL_OPAQUE, /* a blob or a parameter */
  LG_SQL_NAME,   /* name, qualifier */
  LG_SQL_STAR,   /* qualifier */
  LG_SQL_PREFIX, /* name: NOT, -, + or ~ */
  LG_SQL_INFIX,  /* name: the operator, in capitals and one spelling: =, <>, IS, IS NOT, AND... */
  LG_SQL_MATCH,  /* name: LIKE, GLOB, REGEXP or MATCH. A third child is the escape. */
  LG_SQL_IS_NULL,
  LG_SQL_BETWEEN,
  LG_SQL_IN, /* the subject; then the members, a query or a table */
  LG_SQL_COLLATE,
  LG_SQL_CAST, /* name: the type, in capitals */
  LG_SQL_CALL, /* name, in small letters; n_arguments; then any order, condition and window */
  LG_SQL_CASE,
  LG_SQL_BRACKETS,
  LG_SQL_ROW,
  LG_SQL_EXISTS,
  LG_SQL_SUBQUERY,

  LG_SQL_QUERY,  /* common tables, selects, orders, then the limit and the offset */
  LG_SQL_COMMON, /* name; the names of its columns, then its query */
  LG_SQL_SELECT, /* also a row of VALUES */
  LG_SQL_RESULT, /* alias */
  LG_SQL_TABLE,  /* name, qualifier, alias; a query or a function's arguments */
  LG_SQL_CONDITION,
  LG_SQL_ORDER,
  LG_SQL_WINDOW,
} LgSqlNodeType;

typedef struct _LgSqlNode LgSqlNode;

struct _LgSqlNode
{
  LgSqlNodeType type;
  guint id; /* counts from 0, for what others keep about a node */
  guint height;
  const char *start;
  const char *end;
  const char *name;
  const char *qualifier;
  const char *alias;
  guint n_children;
  guint n_arguments;
  gboolean is_negated;     /* a test with NOT in it */
  gboolean has_subject;    /* CASE x WHEN */
  gboolean has_distance;   /* a window with RANGE n PRECEDING or FOLLOWING */
  gboolean takes_alias;    /* a result that is not in VALUES */
  gboolean has_join_alias; /* a table that ends a join in brackets, whose alias it has taken */
  LgSqlNode *first;
  LgSqlNode *last;
  LgSqlNode *next;
};

typedef struct
{
  LgSqlNode *root; /* NULL if it is not an expression */
  guint n_nodes;
  const char *stop; /* then, the place from which it is not */
} LgSqlTree;

/* The tree is in @arena, and points into @sql. */
LgSqlTree lg_sql_parse (const char *sql, LgArena *arena);

static inline gboolean
lg_sql_node_is (const LgSqlNode *node, LgSqlNodeType type, const char *name)
{
  return node->type == type && g_ascii_strcasecmp (node->name, name) == 0;
}

/* Returns: whether @word is among the @words, which have a space before and after each. */
gboolean lg_sql_is_among (const char *word, const char *words);
