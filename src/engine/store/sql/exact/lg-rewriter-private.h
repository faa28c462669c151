/* Rewriting takes two walks over the tree. The first finds what kind of value each node gives. In
 * the second, each node says in what form it needs its children, and is written. */
#pragma once

#include "store/lg-exact-sql-private.h"
#include "store/sql/exact/lg-exact-functions-private.h"
#include "store/sql/syntax/lg-sql-tree-private.h"

typedef enum
{
  LG_SQL_KIND_NULL,
  LG_SQL_KIND_INTEGER, /* of 64 bits */
  LG_SQL_KIND_NUMBER,
  LG_SQL_KIND_CELL,   /* the text of a cell whose column holds numbers */
  LG_SQL_KIND_MOMENT, /* a date or a time, as text */
  LG_SQL_KIND_TEXT,
  LG_SQL_KIND_MIXED, /* only the data tells; its long numbers are marked */
} LgSqlKind;

typedef enum
{
  LG_FORM_AS_IS,
  LG_FORM_NUMBER,
  LG_FORM_NUMBER_IF_ANY, /* text that is no number stays */
  LG_FORM_TRUTH,
  LG_FORM_TEXT,
  LG_FORM_MOMENT,        /* a date or a time; text that is no cell's stays if it is none */
  LG_FORM_MOMENT_IF_ANY, /* so does a cell's */
  LG_FORM_STORED_MOMENT,
  LG_FORM_CELL_MOMENT, /* only a cell's text is read */
  LG_FORM_CELL_MOMENT_OR_NUMBER,
  LG_FORM_MARKED,
  LG_FORM_UNMARKED, /* this and the next two refuse a number that SQLite would misjudge */
  LG_FORM_SHORT,
  LG_FORM_HALVES,
  LG_FORM_SHORT_JSON, /* likewise, for the numbers in it */
} LgForm;

/* What is known of a node, or of a column. */
typedef struct
{
  LgSqlKind kind;
  int field;         /* that its text comes from, or -1 */
  gboolean is_short; /* no long number comes of it */
  gboolean has_affinity;
  gboolean is_indexed;
  gboolean is_sole_key;    /* no other column of its table is indexed */
  gboolean mixes_cells;    /* it is mixed, and LG_SQL_KIND_CELL is among its kinds */
  gboolean spells_number;  /* its text is made from a number */
  gboolean has_point;      /* the SQL puts a decimal point into its text */
  gboolean is_moment_cell; /* it may be the text of a cell whose column holds dates or times */
  const char *stored;      /* TABLE WHERE COLUMN, if it is a stored column */
  const char *name;        /* of a column */
  const LgSqlNode *node;   /* that gives a query's column; for an order, the one that it names */
  LgForm form;

  const char *column;             /* the name of the field or the table's column that it is */
  const LgSqlNode *table;         /* whose column it is */
  gboolean is_own;                /* a name that the nearest select gives */
  const LgSqlNode *compared_with; /* if an index on it could find rows by that */
  const char *term;               /* then, its SQL in the index */
  gboolean sheds_affinity;        /* so that the index on the other side is used */
  gboolean becomes_number;        /* as that affinity would have made it */
  gboolean is_common;             /* a table that WITH makes, and so hides any other of its name */
  const char *schema;             /* of a table that is searched */
  const char *copy;               /* and the temporary table that stands in for it */
  gboolean reads_copy;            /* which has got an index */
  gboolean is_question;           /* a subquery that is in no other */
  gboolean keeps_affinity;        /* it is a list, or is compared with more than one value */
  gboolean orders_numbers;        /* a compound query that may order long ones */
} LgFacts;

typedef struct
{
  sqlite3 *db;
  const LgSqlRow *row;
  LgArena *arena;
  LgFacts *facts; /* per node */
  gsize n_written;
  gboolean spells_moments;
  const LgSqlNode *difference;
  const LgSqlNode *refused;
  const char *remedy;
  GPtrArray *probes;
  gboolean writes_term;
  gboolean converts_text;    /* SQL has been written that may find text to be no number or date */
  const LgSqlNode *searched; /* the side of a join whose index the SQL is being written for */
  GPtrArray *made;           /* see LgExactSql; NULL until the SQL is written to use them */
  GError *failure;           /* in making them */
} LgRewriter;

#define lg_facts(rewriter, node) (&(rewriter)->facts[(node)->id])
#define lg_kind(rewriter, node) (lg_facts (rewriter, node)->kind)
#define lg_rewriter_printf(rewriter, ...) lg_arena_printf ((rewriter)->arena, __VA_ARGS__)

static inline gboolean
lg_sql_kind_is_number (LgSqlKind kind)
{
  return kind == LG_SQL_KIND_INTEGER || kind == LG_SQL_KIND_NUMBER;
}

/* coalesce(amount, 0) is compared as amount is. */
static inline LgSqlKind
lg_facts_get_compared_kind (const LgFacts *facts)
{
  return facts->kind == LG_SQL_KIND_MIXED && facts->mixes_cells ? LG_SQL_KIND_CELL : facts->kind;
}

#define lg_compared_kind(rewriter, node) lg_facts_get_compared_kind (lg_facts (rewriter, node))

/* lg-exact-kinds.c */
void lg_rewriter_find_kinds (LgRewriter *rewriter, const LgSqlNode *root);

LgSqlKind lg_cast_get_kind (const LgSqlNode *node);

/* Returns: whether the value of @node may be that of its @child, which is at @place. */
gboolean lg_node_passes_on (const LgSqlNode *node, const LgSqlNode *child, guint place);

/* Returns: (nullable): the canonical number that a literal is or spells. */
const char *lg_node_get_number (LgRewriter *rewriter, const LgSqlNode *node);

/* Returns: whether @node gives no long number. A stored column is looked at. */
gboolean lg_node_is_short (LgRewriter *rewriter, const LgSqlNode *node);

/* lg-exact-sql.c */
const char *lg_rewrite (LgRewriter *rewriter, const LgSqlNode *node, LgForm form);

/* The source of @node from @start on, with each child in the form that its facts name. */
const char *lg_rewrite_children (LgRewriter *rewriter, const LgSqlNode *node, const char *start);

/* Notes that @node needs the engine. Returns: @sql. */
const char *lg_rewriter_differ (LgRewriter *rewriter, const LgSqlNode *node, const char *sql);
const char *lg_rewriter_refuse (LgRewriter *rewriter, const LgSqlNode *node, const char *remedy);

/* Returns: a literal with the source of @node, for messages. */
const char *lg_rewrite_place (LgRewriter *rewriter, const LgSqlNode *node);
const char *lg_rewriter_quote (LgRewriter *rewriter, const char *format, const char *text);

/* lg-exact-comparisons.c */
const char *lg_rewrite_comparison (LgRewriter *rewriter, const LgSqlNode *left, const char *sign,
                                   const LgSqlNode *right);
gboolean lg_equality_converts (LgRewriter *rewriter, const LgSqlNode *left, const LgSqlNode *right);
const char *lg_rewrite_between (LgRewriter *rewriter, const LgSqlNode *node);
const char *lg_rewrite_in (LgRewriter *rewriter, const LgSqlNode *node);
const char *lg_rewrite_case (LgRewriter *rewriter, const LgSqlNode *node);
const char *lg_rewrite_nullif (LgRewriter *rewriter, const LgSqlNode *node);
const char *lg_rewrite_order (LgRewriter *rewriter, const LgSqlNode *node);

/* The terms of one index. */
typedef struct
{
  const LgSqlNode *table;
  const LgSqlNode *scope;   /* the select, or the branch of OR, that they all hold in */
  const LgSqlNode *partner; /* the table that it is joined to; NULL for the rows outside */
  GPtrArray *equal;         /* LgSqlNode */
  const LgSqlNode *range;
  gboolean descends;
} LgProbe;

/* lg-exact-probes.c */
void lg_rewriter_find_probes (LgRewriter *rewriter, const LgSqlNode *root);

/* lg-exact-copies.c. The terms are noted as the SQL is first written, and indexed after that. */
void lg_rewriter_note_term (LgRewriter *rewriter, const LgSqlNode *side, LgForm form);
void lg_rewriter_index_probes (LgRewriter *rewriter, const LgSqlNode *root);

/* Returns: @sql, which @side was written as, fitted to the index on it or on the other side. */
const char *lg_rewrite_for_index (LgRewriter *rewriter, const LgSqlNode *side, const char *sql);
const char *lg_rewrite_indexed_comparison (LgRewriter *rewriter, const LgSqlNode *node);
const char *lg_rewrite_copy (LgRewriter *rewriter, const LgSqlNode *table);
const char *lg_rewrite_name (LgRewriter *rewriter, const LgSqlNode *node);

/* lg-exact-row-order.c */

/* Returns: whether @query gives the same to @parent in whatever order it meets its rows. */
gboolean lg_query_is_order_free (const LgSqlNode *query, const LgSqlNode *parent);

/* Returns: whether @node has a part, such as a window, that can tell the order of rows. */
gboolean lg_node_shows_order (const LgSqlNode *node);

/* Returns: (nullable): the only table of @select. */
const LgSqlNode *lg_select_get_sole_table (const LgSqlNode *select);

/* Returns: whether SQLite would read one table for @select of @query, from its start on. */
gboolean lg_select_scans_table (LgRewriter *rewriter, const LgSqlNode *query,
                                const LgSqlNode *select);

/* lg-exact-answers.c */
void lg_rewriter_find_questions (LgRewriter *rewriter, const LgSqlNode *node);

/* Returns: @sql, which @node was written as, or SQL that looks its result up. */
const char *lg_rewriter_answer (LgRewriter *rewriter, const LgSqlNode *node, const char *sql);

/* Returns: a new name for a temporary table. */
const char *lg_rewriter_name_table (LgRewriter *rewriter);

/* Runs SQL that makes one. It works on all rows, even those that the expression would have kept
 * from a function, so an error in the SQL is no failure: the expression does without the table. */
gboolean lg_rewriter_try (LgRewriter *rewriter, const char *sql);

/* lg-exact-calls.c */
void lg_rewriter_find_call_kind (LgRewriter *rewriter, const LgSqlNode *node);

/* Returns: whether @node is arithmetic. */
gboolean lg_node_calculates (const LgSqlNode *node);
const char *lg_rewrite_calculation (LgRewriter *rewriter, const LgSqlNode *node);
const char *lg_rewrite_json_value (LgRewriter *rewriter, const LgSqlNode *node);
const char *lg_rewrite_call (LgRewriter *rewriter, const LgSqlNode *node);
