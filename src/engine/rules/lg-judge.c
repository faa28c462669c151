/* The steps that judge a row by its own values. Each scans a column and only notes the rows that
 * break it; findings are worded afterwards. */
#include "rules/lg-plan-private.h"

static guint
judge_type (const LgStep *step, const LgValues *rows, guint32 *hits)
{
  const guint8 *problems = rows->problems[step->column];
  guint n_hits = 0;

  for (guint row = 0; problems != NULL && row < rows->n_rows; row++)
    if (problems[row] != 0)
      hits[n_hits++] = row;
  return n_hits;
}

static guint
judge_country (const LgStep *step, const LgValues *rows, guint32 *hits)
{
  guint n_hits = 0;

  lg_key_set_find_many (step->countries, rows->values[lg_columns_get (step->columns, 1)],
                        rows->n_rows, hits);
  for (guint row = 0; row < rows->n_rows; row++)
    if (hits[row] == LG_NO_ID && rows->texts[step->column][row].text != NULL)
      hits[n_hits++] = row;
  return n_hits;
}

gboolean
lg_step_judges_rows_alone (const LgStep *step)
{
  return step->kind == LG_STEP_TYPE || step->kind == LG_STEP_COUNTRY
         || (step->judge.kind != NULL && step->judge.kind->judge != NULL
             && step->kind != LG_STEP_TABLE_LOOKUP);
}

gboolean
lg_step_judges_spelling (const LgStep *step, const LgPlan *plan)
{
  LgType type =
      step->column >= 0 ? lg_table_get_column (plan->table, step->column)->type : LG_TYPE_TEXT;

  return lg_step_has_flag (step, LG_KIND_JUDGES_SPELLING) && type != LG_TYPE_TEXT
         && type != LG_TYPE_INTEGER;
}

guint
lg_step_judge (const LgStep *step, LgValues *rows, guint32 *hits, guint8 *trace)
{
  guint n_hits, n_kept = 0;

  if (step->kind == LG_STEP_TYPE)
    return judge_type (step, rows, hits);
  if (step->kind == LG_STEP_COUNTRY)
    return judge_country (step, rows, hits);

  /* A cell with a type finding gets no other. */
  n_hits = step->judge.kind->judge (&step->judge, rows, hits, trace);
  for (guint i = 0; i < n_hits; i++)
    if (!lg_values_has_problem (rows, step->column, hits[i]))
      hits[n_kept++] = hits[i];
  return n_kept;
}

const char *
lg_step_word_finding (const LgStep *step, const LgValues *rows, guint row)
{
  const LgKind *kind = step->judge.kind;
  const char *explanation =
      kind != NULL && kind->explain != NULL && (step->rule == NULL || step->rule->message == NULL)
          ? kind->explain (&step->judge, rows, row)
          : NULL;

  if (explanation != NULL)
    return explanation;
  return lg_catalogue_fill (step->message,
                            step->column >= 0 ? rows->texts[step->column][row] : LG_CELL_NULL,
                            rows->arena);
}
