#include "model/gallery/lg-ready-forms.h"

#include <glib/gi18n-lib.h>

#include "model/describe/lg-describe.h"
#include "model/kinds/lg-value-rules.h"
#include "model/lg-model-private.h"

static LgCondition *
get_term (const LgRule *rule, guint place)
{
  return LG_ROW_RULE (rule)->condition->children->pdata[place];
}

static gboolean
is_required_when (const LgRowRule *row)
{
  const LgCondition *when, *empty;

  if (!row->invalid_when || row->nulls_fail || row->condition == NULL
      || row->condition->kind != LG_CONDITION_ALL || row->condition->children->len != 2)
    return FALSE;
  when = get_term (&row->rule, 0);
  empty = get_term (&row->rule, 1);
  return when->kind == LG_CONDITION_TERM && when->test->other == NULL && !when->test->match_case
         && when->test->op->operands != LG_OPERANDS_TWO && when->test->values->len <= 1
         && empty->kind == LG_CONDITION_TERM && empty->test->op == lg_operator_find ("is_null")
         && g_strcmp0 (empty->column, row->rule.column) == 0;
}

static gboolean
is_date_order (const LgRangeRule *range, const LgTable *table)
{
  const LgColumn *column = lg_items_find (table->columns, range->rule.column);

  return column != NULL && ((LG_DATED_TYPES | 1U << LG_TYPE_TIME) & 1U << column->type)
         && range->max.column != NULL && range->min.column == NULL && range->min.literal == NULL;
}

LgReadyForm
lg_rule_get_ready_form (const LgRule *rule, const LgTable *table)
{
  if (rule->kind == &lg_row_rule && is_required_when (LG_ROW_RULE (rule)))
    return LG_READY_REQUIRED_WHEN;
  if (rule->kind == &lg_range_rule && is_date_order (LG_RANGE_RULE (rule), table))
    return LG_READY_DATE_ORDER;
  if (rule->kind == &lg_listed_rule && LG_LISTED_RULE (rule)->file == NULL)
    return LG_READY_OTHER_SHEET;
  return LG_READY_NONE;
}

LgReadyForm
lg_check_get_ready_form (const LgCheck *check)
{
  return check->kind == &lg_no_duplicates_check && LG_NO_DUPLICATES_CHECK (check)->every_row
                 && LG_NO_DUPLICATES_CHECK (check)->columns->len > 1
             ? LG_READY_UNIQUE_IN_GROUP
             : LG_READY_NONE;
}

gboolean
lg_check_can_reject (const LgCheck *check)
{
  return check->kind == &lg_no_duplicates_check;
}

const char *
lg_check_get_label (const LgCheck *check)
{
  return lg_check_get_ready_form (check) == LG_READY_UNIQUE_IN_GROUP ? _ ("Unique within a group")
                                                                     : _ (check->kind->label);
}

static void
add_term (LgCondition *group, const char *column, const char *op, const char *value)
{
  LgCondition *term = lg_condition_new (LG_CONDITION_TERM);

  term->column = g_strdup (column);
  term->test = lg_test_new (lg_operator_find (op));
  if (value != NULL)
    g_ptr_array_add (term->test->values, g_strdup (value));
  g_ptr_array_add (group->children, term);
}

LgRule *
lg_required_when_new (const char *column, const char *other, const char *value)
{
  LgRule *rule = lg_rule_new (&lg_row_rule, NULL);
  LgCondition *group = LG_ROW_RULE (rule)->condition = lg_condition_new (LG_CONDITION_ALL);

  rule->column = g_strdup (column);
  LG_ROW_RULE (rule)->invalid_when = TRUE;
  add_term (group, other, "equals", value);
  add_term (group, column, "is_null", NULL);
  return rule;
}

LgCondition *
lg_required_when_get_term (const LgRule *rule)
{
  return get_term (rule, 0);
}

void
lg_required_when_follow_column (LgRule *rule)
{
  lg_replace_string (&get_term (rule, 1)->column, rule->column);
}

LgRule *
lg_date_order_new (const char *earlier, const char *later)
{
  LgRule *rule = lg_rule_new (&lg_range_rule, NULL);

  rule->column = g_strdup (earlier);
  LG_RANGE_RULE (rule)->max.column = g_strdup (later);
  return rule;
}

char *
lg_ready_form_describe (const LgRule *rule, const LgTable *table)
{
  LgReadyForm form = lg_rule_get_ready_form (rule, table);
  g_autofree char *when =
      form == LG_READY_REQUIRED_WHEN ? lg_condition_describe (get_term (rule, 0)) : NULL;

  if (when != NULL)
    return g_strdup_printf (_ ("%s is required when %s"), rule->column, when);
  if (form != LG_READY_DATE_ORDER)
    return NULL;
  return g_strdup_printf (LG_RANGE_RULE (rule)->max.inclusive ? _ ("%s is not after %s")
                                                              : _ ("%s is before %s"),
                          rule->column, LG_RANGE_RULE (rule)->max.column);
}
