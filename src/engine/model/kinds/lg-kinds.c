#include "model/kinds/lg-check-surprises.h"
#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-size-rules.h"
#include "model/kinds/lg-value-rules.h"
#include "model/kinds/lg-whole-checks.h"

extern const LgKind lg_columns_kept_check, lg_timestamps_check;

/* Menus and messages list them in this order, which has no other meaning. */
const LgKind *const lg_rule_kinds[] = {
  &lg_not_empty_rule,     &lg_range_rule,   &lg_length_rule, &lg_digits_rule,
  &lg_standard_rule,      &lg_formula_rule, &lg_listed_rule, &lg_pattern_rule,
  &lg_columns_exist_rule, &lg_row_rule,     &lg_sql_rule,    NULL,
};

const LgKind *const lg_check_kinds[] = {
  &lg_not_empty_check,
  &lg_row_count_check,
  &lg_columns_kept_check,
  &lg_null_increase_check,
  &lg_fresh_check,
  &lg_no_duplicates_check,
  &lg_near_duplicates_check,
  &lg_total_check,
  &lg_timestamps_check,
  &lg_surprises_check,
  NULL,
};

const LgKind *
lg_kind_find (const LgKind *const *kinds, const char *name)
{
  while (*kinds != NULL && g_strcmp0 ((*kinds)->name, name) != 0)
    kinds++;
  return *kinds;
}

const LgKind *
lg_built_in_check_find (const char *code)
{
  const LgKind *kind = lg_kind_find (lg_check_kinds, code);
  return kind != NULL && (kind->flags & LG_KIND_BUILT_IN) ? kind : NULL;
}

LgKeySet *
lg_judge_resolve_list (const LgJudge *judge, const GPtrArray *literals, LgType type)
{
  LgKeySet *values = lg_key_set_new (literals->len * 4);
  LgCell value;

  /* A list may serve columns of several types; what does not fit this one cannot match it. */
  for (guint i = 0; i < literals->len; i++)
    if (lg_literal_resolve (literals->pdata[i], type, judge->now, judge->arena, &value, NULL))
      lg_key_set_add (values, value);
  return values;
}

guint
lg_judge_find_unlisted (const LgJudge *judge, const LgKeySet *list, const LgValues *rows,
                        guint32 *hits)
{
  const LgCell *values = rows->values[judge->index];
  guint n_hits = 0;

  lg_key_set_find_many (list, values, rows->n_rows, hits);
  for (guint row = 0; row < rows->n_rows; row++)
    if (hits[row] == LG_NO_ID && values[row].text != NULL)
      hits[n_hits++] = row;
  return n_hits;
}

char *
lg_tolerance_dup (const char *literal)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell value;

  if (literal == NULL || !lg_literal_resolve (literal, LG_TYPE_DECIMAL, 0, arena, &value, NULL)
      || lg_cell_equal (value, lg_cell_from_string ("0")))
    return NULL;
  return lg_cell_dup_string (value);
}

gboolean
lg_require_tolerance (const char *literal, LgType type, GError **error)
{
  g_autofree char *tolerance = lg_tolerance_dup (literal);

  if (literal != NULL && !lg_require_literal (literal, LG_TYPE_DECIMAL, error))
    return lg_refuse_in (error, NULL, "tolerance");
  if (tolerance != NULL && *tolerance == '-')
    return lg_refuse_key (error, "tolerance", _ ("It cannot be below zero."));
  return tolerance == NULL || lg_type_is_number (type)
         || lg_refuse_key (error, "tolerance", _ ("Only numbers can have one."));
}

const char *
lg_sql_unless_mistyped (const LgSqlScope *sql, int column, const char *condition)
{
  const char *problem = column >= 0 ? sql->problems[column] : NULL;
  return problem != NULL ? lg_sql (sql, "(%s) AND NOT %s", condition, problem) : condition;
}

const char *
lg_sql_as_written (const LgJudge *judge, const LgSqlScope *sql)
{
  const LgColumn *column = judge->column;
  const char *text = sql->cells[judge->index];

  if (column->format != NULL || column->decimal_mark != 0
      || (column->type != LG_TYPE_TEXT && column->type != LG_TYPE_INTEGER
          && column->type != LG_TYPE_DATE))
    return sql->give_up (sql->writer, _ ("It judges how a cell was written, which a typed "
                                         "column does not keep. Use a range or a row rule."));
  return column->type != LG_TYPE_TEXT ? sql->shown (sql->writer, text) : text;
}
