/* Groups of terms in three-valued logic. With false < unknown < true, "all" is the least truth and
 * "any" the greatest. */
#include "model/judging/lg-predicate-private.h"

struct _LgPredicate
{
  LgConditionKind kind;
  GPtrArray *children;
  guint n_nodes; /* itself and all below it */
  gboolean sees_deletions;
  int column;
  LgTerm *on_new;
  LgTerm *on_old;
};

void
lg_predicate_free (LgPredicate *predicate)
{
  if (predicate == NULL)
    return;
  g_ptr_array_unref (predicate->children);
  lg_term_free (predicate->on_new);
  lg_term_free (predicate->on_old);
  g_free (predicate);
}

LgPredicate *
lg_predicate_compile (const LgCondition *condition, const LgTable *table, gint64 now,
                      GError **error)
{
  g_autoptr (LgPredicate) predicate = g_new0 (LgPredicate, 1);
  const LgTest *new_test =
      condition->kind == LG_CONDITION_TERM ? condition->test : condition->new_test;

  predicate->kind = condition->kind;
  predicate->children = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_predicate_free);
  predicate->n_nodes = 1;
  predicate->sees_deletions = lg_condition_sees_deletions (condition);
  predicate->column = lg_table_find_column (table, condition->column);
  for (guint i = 0; i < condition->children->len; i++)
    {
      LgPredicate *child = lg_predicate_compile (condition->children->pdata[i], table, now, error);

      if (child == NULL)
        return NULL;
      g_ptr_array_add (predicate->children, child);
      predicate->n_nodes += child->n_nodes;
    }
  if (condition->kind != LG_CONDITION_TERM && condition->kind != LG_CONDITION_CHANGE)
    return g_steal_pointer (&predicate);

  if (new_test != NULL)
    {
      predicate->on_new = lg_term_compile (new_test, table, predicate->column, now, error);
      if (predicate->on_new == NULL)
        return NULL;
    }
  if (condition->kind == LG_CONDITION_CHANGE && condition->old_test != NULL)
    {
      predicate->on_old =
          lg_term_compile (condition->old_test, table, predicate->column, now, error);
      if (predicate->on_old == NULL)
        return NULL;
    }
  return g_steal_pointer (&predicate);
}

guint
lg_predicate_count_nodes (const LgPredicate *predicate)
{
  return predicate->n_nodes;
}

gboolean
lg_predicate_sees_deletions (const LgPredicate *predicate)
{
  return predicate->sees_deletions;
}

static void
combine (guint8 *truths, const guint8 *more, guint n_rows, gboolean all)
{
  for (guint row = 0; row < n_rows; row++)
    truths[row] = all ? MIN (truths[row], more[row]) : MAX (truths[row], more[row]);
}

static void
evaluate_leaf (const LgPredicate *leaf, LgValues *rows, guint8 *truths)
{
  guint n_rows = rows->n_rows;

  memset (truths, LG_TRUE, n_rows);
  if (leaf->on_new != NULL)
    lg_term_evaluate (leaf->on_new, rows, rows->values, truths);
  for (guint row = 0; rows->gone != NULL && row < n_rows; row++)
    if (leaf->kind == LG_CONDITION_DELETED)
      truths[row] = rows->gone[row] ? LG_TRUE : LG_FALSE;
    else if (rows->gone[row] && (leaf->on_new != NULL || leaf->kind == LG_CONDITION_CHANGED))
      truths[row] = LG_UNKNOWN;
    else if (leaf->kind == LG_CONDITION_CHANGED
             && lg_cell_equal (rows->old[leaf->column][row], rows->values[leaf->column][row]))
      truths[row] = LG_FALSE;
  if (leaf->on_old != NULL)
    {
      guint8 *old = lg_arena_alloc (rows->arena, n_rows);

      lg_term_evaluate (leaf->on_old, rows, rows->old, old);
      combine (truths, old, n_rows, TRUE);
    }
}

static void
evaluate (const LgPredicate *node, LgValues *rows, guint8 *truths, guint8 *trace, guint stride)
{
  guint n_rows = rows->n_rows;

  if (node->kind > LG_CONDITION_NONE)
    evaluate_leaf (node, rows, truths);
  else
    {
      guint8 *part = lg_arena_alloc (rows->arena, n_rows);
      guint number = 1;

      memset (truths, node->kind == LG_CONDITION_ALL ? LG_TRUE : LG_FALSE, n_rows);
      for (guint i = 0; i < node->children->len; i++)
        {
          const LgPredicate *child = node->children->pdata[i];

          evaluate (child, rows, part, trace != NULL ? trace + number : NULL, stride);
          combine (truths, part, n_rows, node->kind == LG_CONDITION_ALL);
          number += child->n_nodes;
        }
      for (guint row = 0; node->kind == LG_CONDITION_NONE && row < n_rows; row++)
        truths[row] = LG_TRUE - truths[row];
    }
  for (guint row = 0; trace != NULL && row < n_rows; row++)
    trace[(gsize) row * stride] = truths[row];
}

guint8 *
lg_predicate_evaluate (const LgPredicate *predicate, LgValues *rows, guint8 *trace)
{
  guint8 *truths = lg_arena_alloc (rows->arena, rows->n_rows);

  evaluate (predicate, rows, truths, trace, predicate->n_nodes);
  return truths;
}

gboolean
lg_predicate_holds (const LgPredicate *predicate, const LgCell *cells, guint n_cells,
                    LgArena *arena, gboolean *gave_up)
{
  LgValues row = { .n_rows = 1,
                   .values = lg_arena_array (arena, LgCell *, n_cells),
                   .problems = lg_arena_array (arena, guint8 *, n_cells),
                   .arena = arena };
  gboolean holds;

  for (guint i = 0; i < n_cells; i++)
    {
      row.values[i] = (LgCell *) &cells[i];
      row.problems[i] = NULL;
    }
  holds = *lg_predicate_evaluate (predicate, &row, NULL) == LG_TRUE;
  if (gave_up != NULL)
    *gave_up |= row.gave_up;
  return holds;
}
