/* The steps that judge a row by its own values. Each scans a column and only notes the rows that
 * break it; findings are worded afterwards. */
#include "rules/lg-plan-private.h"

typedef struct
{
  const LgStep *step;
  const LgColumn *column;
  LgValues *rows;
  guint32 *hits;
  guint8 *trace;
} Judging;

static guint
judge_type (const Judging *judging)
{
  const guint8 *problems = judging->rows->problems[judging->step->column];
  guint n_hits = 0;

  for (guint row = 0; problems != NULL && row < judging->rows->n_rows; row++)
    if (problems[row] != 0)
      judging->hits[n_hits++] = row;
  return n_hits;
}

static guint
judge_country (const Judging *judging)
{
  const LgStep *step = judging->step;
  const LgValues *rows = judging->rows;
  guint n_hits = 0;

  lg_key_set_find_many (step->allowed, rows->values[lg_columns_get (step->columns, 1)],
                        rows->n_rows, judging->hits);
  for (guint row = 0; row < rows->n_rows; row++)
    if (judging->hits[row] == LG_NO_ID && rows->texts[step->column][row].text != NULL)
      judging->hits[n_hits++] = row;
  return n_hits;
}

static guint
judge_required (const Judging *judging)
{
  const LgCell *values = judging->rows->values[judging->step->column];
  gboolean zero_is_empty = judging->column->zero_is_empty;
  guint n_hits = 0;

  for (guint row = 0; row < judging->rows->n_rows; row++)
    if (values[row].text == NULL
        || (zero_is_empty && values[row].len == 1 && values[row].text[0] == '0'))
      judging->hits[n_hits++] = row;
  return n_hits;
}

static guint
judge_lookup (const Judging *judging)
{
  const LgCell *values = judging->rows->values[judging->step->column];
  guint n_hits = 0;

  lg_key_set_find_many (judging->step->allowed, values, judging->rows->n_rows, judging->hits);
  for (guint row = 0; row < judging->rows->n_rows; row++)
    if (judging->hits[row] == LG_NO_ID && values[row].text != NULL)
      judging->hits[n_hits++] = row;
  return n_hits;
}

/* Returns: the mildest mode that finds the cell, or one beyond them all. */
static inline guint
emptiness_of (LgCell cell)
{
  if (cell.text == NULL && (cell.flags & LG_CELL_WAS_SPACES))
    return LG_EMPTY_WHITESPACE;
  if (cell.text == NULL)
    return cell.flags & LG_CELL_WAS_EMPTY ? LG_EMPTY_EMPTY : LG_EMPTY_NULL;
  if (cell.len == 0)
    return LG_EMPTY_EMPTY;
  if (!g_ascii_isgraph (cell.text[0]) && lg_text_trim (cell).len == 0)
    return LG_EMPTY_WHITESPACE;
  return LG_EMPTY_WHITESPACE + 1;
}

static guint
judge_not_empty (const Judging *judging)
{
  const LgCell *texts = judging->rows->texts[judging->step->column];
  guint n_hits = 0;

  for (guint row = 0; row < judging->rows->n_rows; row++)
    if (emptiness_of (texts[row]) <= judging->step->rule->empty_mode)
      judging->hits[n_hits++] = row;
  return n_hits;
}

/* @side is -1 for a lower bound and 1 for an upper one. */
static inline gboolean
is_beyond (const Judging *judging, const LgBound *bound, int side, LgCell value, guint row)
{
  LgCell limit = bound->column >= 0 ? judging->rows->values[bound->column][row] : bound->value;
  int order;

  if (limit.text == NULL)
    return FALSE;
  order = lg_value_compare (judging->column->type, value, limit) * side;
  return order > 0 || (order == 0 && !bound->inclusive);
}

static guint
judge_range (const Judging *judging)
{
  const LgStep *step = judging->step;
  const LgCell *values = judging->rows->values[step->column];
  guint n_hits = 0;

  for (guint row = 0; row < judging->rows->n_rows; row++)
    if (values[row].text != NULL
        && (is_beyond (judging, &step->min, -1, values[row], row)
            || is_beyond (judging, &step->max, 1, values[row], row)))
      judging->hits[n_hits++] = row;
  return n_hits;
}

static guint
judge_pattern (const Judging *judging)
{
  LgValues *rows = judging->rows;
  const LgCell *texts = rows->texts[judging->step->column];
  guint8 *matches = lg_arena_alloc (rows->arena, rows->n_rows);
  guint n_hits = 0;

  lg_pattern_match_many (judging->step->pattern, texts, rows->n_rows, matches);
  rows->gave_up |= matches[rows->n_rows - 1] == LG_MATCH_GAVE_UP;
  for (guint row = 0; row < rows->n_rows; row++)
    if (matches[row] == LG_MATCH_NO && texts[row].text != NULL)
      judging->hits[n_hits++] = row;
  return n_hits;
}

static guint
judge_row (const Judging *judging)
{
  const LgRule *rule = judging->step->rule;
  const guint8 *truths =
      lg_predicate_evaluate (judging->step->predicate, judging->rows, judging->trace);
  LgTruth breaking = rule->invalid_when ? LG_TRUE : LG_FALSE;
  guint n_hits = 0;

  for (guint row = 0; row < judging->rows->n_rows; row++)
    if (truths[row] == breaking || (truths[row] == LG_UNKNOWN && rule->nulls_fail))
      judging->hits[n_hits++] = row;
  return n_hits;
}

static guint (*const judges[LG_STEP_GUARD + 1]) (const Judging *) = {
  [LG_STEP_TYPE] = judge_type,     [LG_STEP_REQUIRED] = judge_required,
  [LG_STEP_LOOKUP] = judge_lookup, [LG_STEP_NOT_EMPTY] = judge_not_empty,
  [LG_STEP_RANGE] = judge_range,   [LG_STEP_PATTERN] = judge_pattern,
  [LG_STEP_ROW] = judge_row,       [LG_STEP_COUNTRY] = judge_country,
};

gboolean
lg_step_judges_rows_alone (const LgStep *step)
{
  return judges[step->kind] != NULL;
}

gboolean
lg_step_judges_spelling (const LgStep *step, const LgPlan *plan)
{
  LgType type =
      step->column >= 0 ? lg_table_get_column (plan->table, step->column)->type : LG_TYPE_TEXT;

  return step->kind == LG_STEP_PATTERN && type != LG_TYPE_TEXT && type != LG_TYPE_INTEGER;
}

guint
lg_step_judge (const LgStep *step, const LgTable *table, LgValues *rows, guint32 *hits,
               guint8 *trace)
{
  Judging judging = { step, step->column >= 0 ? lg_table_get_column (table, step->column) : NULL,
                      rows, hits, trace };
  guint n_hits = judges[step->kind](&judging);
  guint n_kept = 0;

  if (step->kind == LG_STEP_TYPE || step->kind == LG_STEP_COUNTRY)
    return n_hits;

  /* A cell with a type finding gets no other. */
  for (guint i = 0; i < n_hits; i++)
    if (!lg_values_has_problem (rows, step->column, hits[i]))
      hits[n_kept++] = hits[i];
  return n_kept;
}
