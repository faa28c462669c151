#include "model/lg-model-private.h"

#include "model/lg-built-in-guards.h"

#define DEFAULT_MIN_PERCENT 75

LgRule *
lg_rule_new (LgRuleKind kind, const char *code)
{
  LgRule *rule = g_new0 (LgRule, 1);
  rule->code = g_strdup (code);
  rule->enabled = TRUE;
  rule->kind = kind;
  rule->impact = kind == LG_RULE_COLUMNS_EXIST ? LG_IMPACT_REMOVE_TABLE : LG_IMPACT_REMOVE_ROW;
  rule->context = lg_names_new ();
  rule->empty_mode = LG_EMPTY_WHITESPACE;
  rule->min.inclusive = TRUE;
  rule->max.inclusive = TRUE;
  rule->columns = lg_names_new ();
  rule->group_by = lg_names_new ();
  return rule;
}

LgRule *
lg_rule_copy (const LgRule *rule)
{
  if (rule == NULL)
    return NULL;
  LgRule *copy = g_memdup2 (rule, sizeof *rule);
  copy->code = g_strdup (rule->code);
  copy->name = g_strdup (rule->name);
  copy->description = g_strdup (rule->description);
  copy->column = g_strdup (rule->column);
  copy->tag = g_strdup (rule->tag);
  copy->message = g_strdup (rule->message);
  copy->min.literal = g_strdup (rule->min.literal);
  copy->min.column = g_strdup (rule->min.column);
  copy->max.literal = g_strdup (rule->max.literal);
  copy->max.column = g_strdup (rule->max.column);
  copy->pattern = g_strdup (rule->pattern);
  copy->sql = g_strdup (rule->sql);
  copy->context = lg_names_copy (rule->context);
  copy->columns = lg_names_copy (rule->columns);
  copy->group_by = lg_names_copy (rule->group_by);
  copy->condition = lg_condition_copy (rule->condition);
  return copy;
}

void
lg_rule_free (LgRule *rule)
{
  if (rule == NULL)
    return;
  g_free (rule->code);
  g_free (rule->name);
  g_free (rule->description);
  g_free (rule->column);
  g_free (rule->tag);
  g_free (rule->message);
  g_free (rule->min.literal);
  g_free (rule->min.column);
  g_free (rule->max.literal);
  g_free (rule->max.column);
  g_free (rule->pattern);
  g_free (rule->sql);
  g_ptr_array_unref (rule->context);
  g_ptr_array_unref (rule->columns);
  g_ptr_array_unref (rule->group_by);
  lg_condition_free (rule->condition);
  g_free (rule);
}

gboolean
lg_rule_kind_tests_column (LgRuleKind kind)
{
  switch (kind)
    {
    case LG_RULE_NOT_EMPTY:
    case LG_RULE_RANGE:
    case LG_RULE_PATTERN:
      return TRUE;
    case LG_RULE_COLUMNS_EXIST:
    case LG_RULE_ROW:
    case LG_RULE_SQL:
      return FALSE;
    }
  g_assert_not_reached ();
}

LgGuard *
lg_guard_new (const char *code)
{
  LgGuard *guard = g_new0 (LgGuard, 1);
  guard->code = g_strdup (code);
  guard->enabled = TRUE;
  guard->threshold.count = 1;
  return guard;
}

LgGuard *
lg_guard_copy (const LgGuard *guard)
{
  if (guard == NULL)
    return NULL;
  LgGuard *copy = g_memdup2 (guard, sizeof *guard);
  copy->code = g_strdup (guard->code);
  copy->name = g_strdup (guard->name);
  copy->description = g_strdup (guard->description);
  copy->message = g_strdup (guard->message);
  copy->when = lg_condition_copy (guard->when);
  return copy;
}

void
lg_guard_free (LgGuard *guard)
{
  if (guard == NULL)
    return;
  g_free (guard->code);
  g_free (guard->name);
  g_free (guard->description);
  g_free (guard->message);
  lg_condition_free (guard->when);
  g_free (guard);
}

LgCheck *
lg_check_new (LgCheckKind kind, const char *code)
{
  LgCheck *check = g_new0 (LgCheck, 1);
  check->code = g_strdup (code);
  check->enabled = TRUE;
  check->kind = kind;
  check->impact = LG_IMPACT_FAIL_JOB;
  check->min_percent = DEFAULT_MIN_PERCENT;
  check->columns = lg_names_new ();
  return check;
}

LgCheck *
lg_check_copy (const LgCheck *check)
{
  if (check == NULL)
    return NULL;
  LgCheck *copy = g_memdup2 (check, sizeof *check);
  copy->code = g_strdup (check->code);
  copy->name = g_strdup (check->name);
  copy->description = g_strdup (check->description);
  copy->column = g_strdup (check->column);
  copy->time_zone = g_strdup (check->time_zone);
  copy->created = g_strdup (check->created);
  copy->updated = g_strdup (check->updated);
  copy->columns = lg_names_copy (check->columns);
  return copy;
}

void
lg_check_free (LgCheck *check)
{
  if (check == NULL)
    return;
  g_free (check->code);
  g_free (check->name);
  g_free (check->description);
  g_free (check->column);
  g_free (check->time_zone);
  g_free (check->created);
  g_free (check->updated);
  g_ptr_array_unref (check->columns);
  g_free (check);
}

static void
visit_name (char **name, LgColumnNameFunc func, gpointer data)
{
  if (*name != NULL)
    func (name, data);
}

void
lg_rule_foreach_column (LgRule *rule, LgColumnNameFunc func, gpointer data)
{
  visit_name (&rule->column, func, data);
  visit_name (&rule->min.column, func, data);
  visit_name (&rule->max.column, func, data);
  lg_names_foreach (rule->context, func, data);
  lg_names_foreach (rule->columns, func, data);
  lg_names_foreach (rule->group_by, func, data);
  lg_condition_foreach_column (rule->condition, func, data);
}

void
lg_check_foreach_column (LgCheck *check, LgColumnNameFunc func, gpointer data)
{
  visit_name (&check->column, func, data);
  visit_name (&check->created, func, data);
  visit_name (&check->updated, func, data);
  lg_names_foreach (check->columns, func, data);
}

gboolean
lg_code_is_built_in (const char *code)
{
  int kind = lg_choice_find (lg_check_kinds, code);
  return (kind >= 0 && kind <= LG_CHECK_COLUMNS_KEPT) || lg_built_in_guard_find (code) != NULL;
}

gboolean
lg_code_displaces_built_in (const char *code, LgCategory category)
{
  gboolean is_guard = lg_built_in_guard_find (code) != NULL;

  return lg_code_is_built_in (code)
         && category != (is_guard ? LG_CATEGORY_GUARD : LG_CATEGORY_CHECK);
}
