/* One operator applied to one column. */
#include "model/judging/lg-predicate-private.h"

#include "value/lg-key-set.h"
#include "value/lg-pattern.h"
#include "value/types/lg-rank.h"

#define LONGEST_SEARCHED_LIST 4

struct _LgTerm
{
  const LgOperator *op;
  LgType type;
  guint column;
  int other;
  gboolean fold;
  guint n_operands;
  LgCell *operands;
  LgKeySet *set;       /* instead of searching a long list for an equal value */
  GPtrArray *patterns; /* LgPattern, one per operand */
  LgArena *arena;
};

void
lg_term_free (LgTerm *term)
{
  if (term == NULL)
    return;
  lg_key_set_free (term->set);
  g_ptr_array_unref (term->patterns);
  lg_arena_free (term->arena);
  g_free (term);
}

static gboolean
compile_operand (LgTerm *term, guint index, const char *literal, gint64 now, GError **error)
{
  LgCell *operand = &term->operands[index];

  if (term->op->comparison == LG_COMPARISON_MATCHES)
    {
      LgPattern *pattern = lg_pattern_new (literal, error);

      if (pattern != NULL)
        g_ptr_array_add (term->patterns, pattern);
      return pattern != NULL;
    }
  if (!lg_literal_resolve (literal, term->type, now, term->arena, operand, error))
    return FALSE;
  if (term->fold)
    *operand = lg_text_fold (*operand, term->arena);
  if (term->set != NULL)
    lg_key_set_add (term->set, *operand);
  return TRUE;
}

LgTerm *
lg_term_compile (const LgTest *test, const LgTable *table, guint column, gint64 now, GError **error)
{
  LgTerm *term = g_new0 (LgTerm, 1);

  term->op = test->op;
  term->type = lg_table_get_column (table, column)->type;
  term->column = column;
  term->other = lg_table_find_column (table, test->other);
  term->fold = term->type == LG_TYPE_TEXT && !test->match_case
               && test->op->operands != LG_OPERANDS_NONE
               && test->op->comparison != LG_COMPARISON_MATCHES;
  term->arena = lg_arena_new ();
  term->patterns = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_pattern_free);
  term->n_operands = test->values->len;
  term->operands = lg_arena_array (term->arena, LgCell, term->n_operands);
  if (test->op->orders == LG_ORDER_EQUAL && term->n_operands > LONGEST_SEARCHED_LIST)
    term->set = lg_key_set_new (term->n_operands);
  for (guint i = 0; i < term->n_operands; i++)
    if (!compile_operand (term, i, test->values->pdata[i], now, error))
      {
        lg_term_free (term);
        return NULL;
      }
  return term;
}

/* Going back only to the latest % is enough, and keeps this from being exponential. */
static gboolean
is_like (LgCell text, LgCell pattern)
{
  const char *t = text.text, *t_end = t + text.len, *t_retry = NULL;
  const char *p = pattern.text, *p_end = p + pattern.len, *p_retry = NULL;

  while (t < t_end)
    if (p < p_end && *p == '%')
      {
        p_retry = ++p;
        t_retry = t;
      }
    else if (p < p_end && (*p == '_' || *p == *t))
      t = *p++ == '_' ? g_utf8_next_char (t) : t + 1;
    else if (p_retry != NULL)
      {
        p = p_retry;
        t = t_retry = g_utf8_next_char (t_retry);
      }
    else
      return FALSE;
  while (p < p_end && *p == '%')
    p++;
  return p == p_end;
}

static gboolean
matches (const LgPattern *pattern, LgCell value, LgValues *rows, guint row)
{
  LgMatch match;

  if (rows->gave_up)
    return FALSE;
  match = lg_pattern_match (pattern, value);
  rows->gave_up = match == LG_MATCH_GAVE_UP;
  rows->runaway_row = row;
  return match == LG_MATCH_YES;
}

static inline gboolean
holds_for (const LgTerm *term, LgCell value, LgCell operand)
{
  int order;

  switch (term->op->comparison)
    {
    case LG_COMPARISON_CONTAINS:
      return memmem (value.text, value.len, operand.text, operand.len) != NULL;
    case LG_COMPARISON_STARTS_WITH:
      return value.len >= operand.len && memcmp (value.text, operand.text, operand.len) == 0;
    case LG_COMPARISON_ENDS_WITH:
      return value.len >= operand.len
             && memcmp (value.text + value.len - operand.len, operand.text, operand.len) == 0;
    case LG_COMPARISON_LIKE:
      return is_like (value, operand);
    default:
      if (term->op->orders == LG_ORDER_EQUAL)
        return lg_cell_equal (value, operand);
      order = lg_value_compare (term->type, value, operand);
      return (term->op->orders
              & (order < 0   ? LG_ORDER_LESS
                 : order > 0 ? LG_ORDER_GREATER
                             : LG_ORDER_EQUAL))
             != 0;
    }
}

static inline gboolean
holds_for_literals (const LgTerm *term, LgCell value, LgValues *rows, guint row)
{
  if (term->op->comparison == LG_COMPARISON_PRESENT)
    return TRUE;
  if (term->op->comparison == LG_COMPARISON_TRUE)
    return value.text[0] == '1';
  if (term->op->comparison == LG_COMPARISON_BETWEEN)
    return lg_value_compare (term->type, value, term->operands[0]) > 0
           && lg_value_compare (term->type, value, term->operands[1]) < 0;
  if (term->set != NULL)
    return lg_key_set_find (term->set, value) != LG_NO_ID;
  for (guint i = 0; i < term->n_operands; i++)
    if (term->patterns->len > 0 ? matches (term->patterns->pdata[i], value, rows, row)
                                : holds_for (term, value, term->operands[i]))
      return TRUE;
  return FALSE;
}

static inline LgTruth
truth_of (const LgTerm *term, gboolean holds)
{
  return (holds != 0) != (term->op->negated != 0) ? LG_TRUE : LG_FALSE;
}

static inline LgTruth
compare_with_other (const LgTerm *term, LgCell value, LgCell other, LgValues *rows)
{
  if (other.text == NULL)
    {
      /* Only not_equals knows what to make of it: null differs from every value, not from null. */
      if (term->op->orders != LG_ORDER_EQUAL || term->op->on_null != LG_TRUE)
        return LG_UNKNOWN;
      return value.text != NULL ? LG_TRUE : LG_FALSE;
    }
  if (value.text == NULL)
    return term->op->on_null;
  if (term->fold)
    other = lg_text_fold (other, rows->arena);
  return truth_of (term, holds_for (term, value, other));
}

static void
compare_by_rank (const LgTerm *term, const LgCell *cells, const LgCell *others, LgValues *rows,
                 guint8 *truths)
{
  const guint8 if_less = truth_of (term, (term->op->orders & LG_ORDER_LESS) != 0);
  const guint8 if_greater = truth_of (term, (term->op->orders & LG_ORDER_GREATER) != 0);

  for (guint row = 0, n_rows = rows->n_rows; row < n_rows; row++)
    {
      guint64 value = 0, other = 0;

      if (cells[row].text != NULL && others[row].text != NULL)
        {
          value = lg_value_get_rank (term->type, cells[row]);
          other = lg_value_get_rank (term->type, others[row]);
        }
      if (value == other)
        truths[row] = compare_with_other (term, cells[row], others[row], rows);
      else
        truths[row] = value < other ? if_less : if_greater;
    }
}

static void
blur (guint8 *truths, const guint8 *problems, guint n_rows)
{
  for (guint row = 0; problems != NULL && row < n_rows; row++)
    if (problems[row] != 0)
      truths[row] = LG_UNKNOWN;
}

static void
evaluate_cells (const LgTerm *term, LgValues *rows, LgCell *const *columns, guint8 *truths)
{
  const LgCell *cells = columns[term->column];

  for (guint row = 0; row < rows->n_rows; row++)
    {
      LgCell value = cells[row];

      if (term->fold && value.text != NULL)
        value = lg_text_fold (value, rows->arena);
      if (term->other >= 0)
        truths[row] = compare_with_other (term, value, columns[term->other][row], rows);
      else if (value.text == NULL)
        truths[row] = term->op->on_null;
      else
        truths[row] = truth_of (term, holds_for_literals (term, value, rows, row));
    }
}

void
lg_term_evaluate (const LgTerm *term, LgValues *rows, LgCell *const *columns, guint8 *truths)
{
  if (term->other >= 0 && term->op->orders != 0 && term->type != LG_TYPE_TEXT)
    compare_by_rank (term, columns[term->column], columns[term->other], rows, truths);
  else
    evaluate_cells (term, rows, columns, truths);
  blur (truths, rows->problems[term->column], rows->n_rows);
  if (term->other >= 0)
    blur (truths, rows->problems[term->other], rows->n_rows);
}
