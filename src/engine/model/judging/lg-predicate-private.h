/* Conditions, compiled to be evaluated on many rows at a time. */
#pragma once

#include "model/kinds/lg-kinds.h"

/* Typed rows, by the table's columns. */
struct _LgValues
{
  guint n_rows;
  LgCell **texts;     /* before typing */
  LgCell **values;    /* canonical; null where there is a problem */
  guint8 **problems;  /* an LgProblem per row; NULL for a column that has none */
  LgCell **old;       /* for guards */
  const guint8 *gone; /* for guards: whether the row is deleted */
  LgArena *arena;
  gboolean gave_up;  /* set when a pattern runs away */
  guint runaway_row; /* and then the row on which it did */
};

typedef struct _LgTerm LgTerm;

LgTerm *lg_term_compile (const LgTest *test, const LgTable *table, guint column, gint64 now,
                         GError **error);
void lg_term_free (LgTerm *term);

/* Sets an LgTruth per row. @columns are the new or the old ones of @rows. */
void lg_term_evaluate (const LgTerm *term, LgValues *rows, LgCell *const *columns, guint8 *truths);

typedef struct _LgPredicate LgPredicate;

LgPredicate *lg_predicate_compile (const LgCondition *condition, const LgTable *table, gint64 now,
                                   GError **error);
void lg_predicate_free (LgPredicate *predicate);
guint lg_predicate_count_nodes (const LgPredicate *predicate);
gboolean lg_predicate_sees_deletions (const LgPredicate *predicate);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgPredicate, lg_predicate_free)

/* Returns: an LgTruth per row, in the rows' arena. @trace (nullable) gets, row after row, the truth
 * of every node in pre-order. */
guint8 *lg_predicate_evaluate (const LgPredicate *predicate, LgValues *rows, guint8 *trace);

/* Returns: whether it is true of one row. Sets @gave_up (nullable) if a pattern runs away. */
gboolean lg_predicate_holds (const LgPredicate *predicate, const LgCell *cells, guint n_cells,
                             LgArena *arena, gboolean *gave_up);

static inline gboolean
lg_values_has_problem (const LgValues *rows, int column, guint row)
{
  return column >= 0 && rows->problems[column] != NULL && rows->problems[column][row] != 0;
}
