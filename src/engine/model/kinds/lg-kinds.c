#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-size-rules.h"

extern const LgKind lg_columns_kept_check, lg_timestamps_check;

/* Menus and messages list them in this order, which has no other meaning. */
const LgKind *const lg_rule_kinds[] = {
  &lg_not_empty_rule, &lg_range_rule,   &lg_length_rule,
  &lg_digits_rule,    &lg_pattern_rule, &lg_columns_exist_rule,
  &lg_row_rule,       &lg_sql_rule,     NULL,
};

const LgKind *const lg_check_kinds[] = {
  &lg_not_empty_check, &lg_row_count_check,     &lg_columns_kept_check, &lg_null_increase_check,
  &lg_fresh_check,     &lg_no_duplicates_check, &lg_timestamps_check,   NULL,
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
