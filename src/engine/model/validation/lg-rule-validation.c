/* Validation of rules, guards and checks. */
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static gboolean
validate_code (const char *code, GError **error)
{
  if (!lg_require_text ("code", code, error))
    return FALSE;
  for (const char *at = code; *at != '\0'; at = g_utf8_next_char (at))
    if (*at != '_' && *at != '-' && !g_unichar_isalnum (g_utf8_get_char (at)))
      return lg_refuse (error, _ ("A code may have only letters, digits, “_” and “-”."));
  return TRUE;
}

static gboolean
require_some_columns (const LgTable *table, const GPtrArray *names, GError **error)
{
  if (names->len == 0)
    return lg_refuse_key (error, "columns", _ ("It needs at least one column."));
  return lg_require_columns (table, "columns", names, error);
}

static gboolean
validate_limit (const LgLimit *limit, const char *key, const LgTable *table, const LgColumn *column,
                GError **error)
{
  if (limit->column != NULL)
    return lg_require_comparable (table, column, key, limit->column, error);
  return limit->literal == NULL || lg_require_literal (limit->literal, column->type, error)
         || lg_refuse_in (error, NULL, key);
}

static gboolean
validate_range (const LgRule *rule, const LgTable *table, const LgColumn *column, GError **error)
{
  if (column->type == LG_TYPE_BOOLEAN)
    return lg_refuse_for_type ("range", lg_rule_kinds[LG_RULE_RANGE].label, column->type, error);
  if (rule->min.literal == NULL && rule->min.column == NULL && rule->max.literal == NULL
      && rule->max.column == NULL)
    return lg_refuse (error, _ ("A range needs “min”, “max” or both."));
  return validate_limit (&rule->min, "min", table, column, error)
         && validate_limit (&rule->max, "max", table, column, error);
}

static gboolean
validate_by_kind (const LgRule *rule, const LgTable *table, const LgColumn *column, GError **error)
{
  switch (rule->kind)
    {
    case LG_RULE_NOT_EMPTY:
      return TRUE;
    case LG_RULE_RANGE:
      return validate_range (rule, table, column, error);
    case LG_RULE_PATTERN:
      if (rule->pattern == NULL)
        return lg_refuse_missing (error, "pattern");
      return lg_require_pattern (rule->pattern, error);
    case LG_RULE_COLUMNS_EXIST:
      return require_some_columns (table, rule->columns, error);
    case LG_RULE_ROW:
      if (rule->condition == NULL)
        return lg_refuse (error, _ ("A row rule needs “valid_when” or “invalid_when”."));
      return lg_condition_validate (rule->condition, table, FALSE, error);
    case LG_RULE_SQL:
      return lg_require_text ("invalid_when", rule->sql, error)
             && lg_require_columns (table, "group_by", rule->group_by, error);
    }
  g_assert_not_reached ();
}

static gboolean
validate_impact (const LgRule *rule, const LgTable *table, GError **error)
{
  if (rule->kind == LG_RULE_COLUMNS_EXIST)
    return TRUE;
  if (rule->column == NULL
      && (rule->impact == LG_IMPACT_REMOVE_VALUE || rule->impact == LG_IMPACT_REMOVE_COLUMN))
    {
      lg_refuse (error, _ ("The impact %s needs a “column” to act on."),
                 lg_impacts[rule->impact].name);
      return lg_reword_for_forms (error,
                                  _ ("The impact “%s” needs a column to act on. Choose one."),
                                  _ (lg_impacts[rule->impact].label));
    }
  return lg_require_removable (table, rule->column, rule->impact, error);
}

gboolean
lg_rule_validate (const LgRule *rule, const LgTable *table, GError **error)
{
  const LgColumn *column = NULL;

  if (!validate_code (rule->code, error))
    return FALSE;
  if (lg_rule_kind_tests_column (rule->kind) || rule->column != NULL)
    {
      column = lg_require_column (table, "column", rule->column, error);
      if (column == NULL)
        return FALSE;
    }
  return validate_by_kind (rule, table, column, error) && validate_impact (rule, table, error)
         && lg_require_columns (table, "context", rule->context, error);
}

gboolean
lg_guard_validate (const LgGuard *guard, const LgTable *table, GError **error)
{
  if (!validate_code (guard->code, error))
    return FALSE;
  if (guard->threshold.count <= 0
      && (guard->threshold.percent <= 0 || guard->threshold.percent > 100))
    return lg_refuse_key (error, "threshold",
                          _ ("It must be at least one row, or a share up to 100%%."));
  if (guard->when == NULL)
    return lg_refuse_missing (error, "when");
  return lg_condition_validate (guard->when, table, TRUE, error);
}

static gboolean
require_dated_column (const LgTable *table, const char *key, const char *name, GError **error)
{
  const LgColumn *column = lg_require_column (table, key, name, error);
  if (column == NULL)
    return FALSE;
  return column->type == LG_TYPE_DATE || column->type == LG_TYPE_DATETIME
         || lg_refuse (error, _ ("“%s” must be a date or datetime column, but is of type %s."),
                       name, lg_type_get_name (column->type));
}

gboolean
lg_check_validate (const LgCheck *check, const LgTable *table, GError **error)
{
  if (!validate_code (check->code, error))
    return FALSE;
  if (check->impact != LG_IMPACT_WARNING && check->impact != LG_IMPACT_FAIL_JOB)
    return lg_refuse (error, _ ("A check’s impact is fail_job or warning, not %s."),
                      lg_impacts[check->impact].name);

  switch (check->kind)
    {
    case LG_CHECK_ROW_COUNT:
      return (isgreaterequal (check->min_percent, 0.0) && check->min_percent <= 1000)
             || lg_refuse (error, _ ("“min_percent” must be from 0 to 1000."));
    case LG_CHECK_NULL_INCREASE:
      return lg_require_column (table, "column", check->column, error) != NULL;
    case LG_CHECK_FRESH:
      return require_dated_column (table, "column", check->column, error)
             && lg_require_time_zone (check->time_zone, error);
    case LG_CHECK_NO_DUPLICATES:
      return require_some_columns (table, check->columns, error);
    case LG_CHECK_TIMESTAMPS:
      return require_dated_column (table, "created", check->created, error)
             && require_dated_column (table, "updated", check->updated, error);
    default:
      return TRUE;
    }
}
