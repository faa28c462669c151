/* What a kind works with: its place in a table, a check's run, and a way to write SQL. */
#pragma once

#include <glib/gi18n-lib.h>

#include "model/describe/lg-describe.h"
#include "model/judging/lg-predicate-private.h"
#include "model/lg-finding.h"
#include "model/validation/lg-validation-private.h"
#include "value/lg-key-set.h"

/* An item, bound to its table's columns. It does not change once it is prepared. */
struct _LgJudge
{
  const LgKind *kind;
  gconstpointer item;
  const LgConfig *config;
  const LgTable *table;
  const LgColumn *column; /* its own, or the one that its "column" names; or NULL */
  int index;              /* of that column, or -1 */
  const GArray *columns;  /* guint: all that it looks at, in the order of its fields */
  gint64 now;             /* in microseconds since 1970 */
  LgArena *arena;         /* lasts as long as the judge */

  /* prepare() may set these. */
  gpointer state;
  GDestroyNotify free_state;
  LgPredicate *predicate;
};

/* Returns: the cells of its column as text: what would be stored, or how a typed value was written.
 */
static inline const LgCell *
lg_judge_get_texts (const LgJudge *judge, const LgValues *rows)
{
  return (judge->column->type == LG_TYPE_TEXT ? rows->values : rows->texts)[judge->index];
}

/* Returns: (transfer full): the values of those @literals that fit @type. */
LgKeySet *lg_judge_resolve_list (const LgJudge *judge, const GPtrArray *literals, LgType type);

/* Judges as a kind does: a value that is not in @list breaks it. */
guint lg_judge_find_unlisted (const LgJudge *judge, const LgKeySet *list, const LgValues *rows,
                              guint32 *hits);

/* The state of a `listed` rule. The runner fills it before any row is judged. */
typedef struct
{
  LgKeySet *values; /* NULL if the rule does not run */
} LgListedValues;

/* One check's run over an extract. It sees the values before any impact. */
struct _LgChecking
{
  const LgJudge *judge;
  GData **seen; /* what it keeps from batch to batch */

  /* For see(). In a message, {0} is the column's name. */
  const guint8 *broken; /* for each row of the batch, whether its cells mean nothing */
  void (*report_cell) (LgChecking *checking, guint row, int column, const char *message);

  /* For finish(). */
  guint32 n_rows;
  const gboolean *has_come;               /* for each column */
  const struct _LgDelivery *today, *last; /* if it looks back: this extract, and the last job's */
  GPtrArray *surprises;                   /* LgSurprise; NULL if there is nothing to compare with */
  const guint32 *value_ids; /* if it numbers values: for each row; LG_NO_ID if a part is null */
  guint32 n_values;
  void (*report) (LgChecking *checking, const char *column, const char *value, const char *format,
                  ...) G_GNUC_PRINTF (4, 5);
  void (*report_repeat) (LgChecking *checking, guint32 row, guint32 first_row);
  void (*report_pair) (LgChecking *checking, guint32 row, const char *name, guint32 earlier_row,
                       const char *earlier_name, const char *reason);
  const char *expected; /* the figure that the job brought for it, or NULL */

  /* finish() may set these. The runner takes the figures. */
  char *figure;
  char *last_figure;
  const char *why_not_run;
};

typedef struct _LgWriter LgWriter;

/* The expressions and functions of one dialect. All SQL lives in the arena. */
struct _LgSqlScope
{
  LgWriter *writer;
  LgArena *arena;
  const char *const *truths; /* false and true */

  /* For each column. */
  const char *const *values;
  const char *const *problems;  /* NULL, or true of a cell that is not of its type */
  const char *const *cells;     /* cleaned, but not yet typed */
  const char *const *emptiness; /* the mildest LgEmptyMode that finds the cell */

  /* See exchange/sql/lg-writer-private.h. */
  const char *(*give_up) (LgWriter *writer, const char *format, ...) G_GNUC_PRINTF (2, 3);
  const char *(*literal) (LgWriter *writer, LgType type, const char *literal);
  const char *(*list) (LgWriter *writer, const GPtrArray *parts, const char *separator);
  const char *(*shown) (LgWriter *writer, const char *cell);
  const char *(*match) (LgWriter *writer, const char *text, const char *pattern);
  const char *(*condition) (LgWriter *writer, const LgCondition *condition);
  const char *(*date_of) (LgWriter *writer, const char *moment);
  const char *(*has_fraction) (LgWriter *writer, const char *moment);
  const char *(*repeat) (LgWriter *writer, const GArray *columns, const char *among,
                         LgDuplicates which);
};

#define lg_sql(scope, ...) lg_arena_printf ((scope)->arena, __VA_ARGS__)

static inline void
lg_add_sql (GPtrArray *parts, const char *sql)
{
  g_ptr_array_add (parts, (gpointer) sql);
}

/* A cell with a type finding gets no other. @column may be -1. */
const char *lg_sql_unless_mistyped (const LgSqlScope *sql, int column, const char *condition);

/* The cell of the judge's column before typing, if a database can tell it. */
const char *lg_sql_as_written (const LgJudge *judge, const LgSqlScope *sql);

/* For descriptions. */
#define LG_MAX_LISTED 6

static inline const char *
lg_or_dots (const char *text)
{
  return text != NULL ? text : "…";
}

const char *lg_literal_word (const char *literal); /* "today" for the clock's date */
char *lg_sql_dup_line (const char *sql);           /* with single spaces */

/* Returns: (nullable): the canonical number, unless it is zero or @literal is none. */
char *lg_tolerance_dup (const char *literal);
gboolean lg_require_tolerance (const char *literal, LgType type, GError **error);
