#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

#include "value/lg-fail.h"

static gboolean
validate_operand_count (const LgTest *test, GError **error)
{
  const LgOperator *op = test->op;
  guint n_values = test->values->len;

  if (op->operands == LG_OPERANDS_NONE && (n_values > 0 || test->other != NULL))
    return lg_refuse (error, _ ("“%s” takes no value."), op->name);
  if (op->operands == LG_OPERANDS_TWO && (n_values != 2 || test->other != NULL))
    return lg_refuse (error, _ ("“%s” needs exactly two “values”."), op->name);
  if (op->operands == LG_OPERANDS_ANY_OF && n_values == 0 && test->other == NULL)
    return lg_refuse (error,
                      _ ("“%s” needs a “value”, “values” or an “other” column. To find empty "
                         "cells, use is_null."),
                      op->name);
  if (n_values > 0 && test->other != NULL)
    return lg_refuse (error, _ ("Give only one of “value”, “values” and “other”."));
  if (op->comparison == LG_COMPARISON_MATCHES && test->other != NULL)
    return lg_refuse (error, _ ("“%s” needs its pattern as a “value”, not in a column."), op->name);
  return TRUE;
}

static gboolean
validate_test (const LgTest *test, const LgTable *table, const LgColumn *column, GError **error)
{
  if (test == NULL)
    return TRUE;
  if ((test->op->types & (1U << column->type)) == 0)
    return lg_refuse_for_type (test->op->name, test->op->label, column->type, error);
  if (!validate_operand_count (test, error))
    return FALSE;
  if (test->other != NULL)
    return lg_require_comparable (table, column, "other", test->other, error);

  for (guint i = 0; i < test->values->len; i++)
    if (test->op->comparison == LG_COMPARISON_MATCHES
            ? !lg_require_pattern (test->values->pdata[i], error)
            : !lg_require_literal (test->values->pdata[i], column->type, error))
      return FALSE;
  return TRUE;
}

static gboolean
validate_leaf (const LgCondition *leaf, const LgTable *table, gboolean in_guard, GError **error)
{
  if (in_guard && leaf->kind == LG_CONDITION_TERM)
    return lg_refuse (error, _ ("A guard judges a change. Put the test under “old” or “new”."));
  if (!in_guard && leaf->kind != LG_CONDITION_TERM)
    return lg_refuse (error, _ ("Only a guard can use “old”, “new”, changed and deleted."));
  if (leaf->kind == LG_CONDITION_DELETED)
    return TRUE;

  const LgColumn *column = lg_require_column (table, "column", leaf->column, error);
  if (column == NULL)
    return FALSE;
  if (leaf->kind == LG_CONDITION_TERM && leaf->test == NULL)
    lg_refuse_missing (error, "op");
  else if (leaf->kind == LG_CONDITION_CHANGE && leaf->old_test == NULL && leaf->new_test == NULL)
    lg_refuse (error, _ ("Give a test for “old”, for “new” or for both."));
  else if (validate_test (leaf->test, table, column, error)
           && validate_test (leaf->old_test, table, column, error)
           && validate_test (leaf->new_test, table, column, error))
    return TRUE;
  return lg_refuse_in (error, _ ("term on"), column->name);
}

static gboolean
validate_at_depth (const LgCondition *condition, const LgTable *table, gboolean in_guard,
                   guint depth, GError **error)
{
  if (!lg_condition_is_group (condition))
    return validate_leaf (condition, table, in_guard, error);
  if (depth == LG_MAX_GROUP_DEPTH)
    return lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_LIMIT,
                    _ ("Groups are nested more than %d deep, which is the limit."),
                    LG_MAX_GROUP_DEPTH);
  if (condition->children->len == 0)
    return lg_refuse (error, _ ("A group is empty. Give it a term, or remove it."));

  for (guint i = 0; i < condition->children->len; i++)
    if (!validate_at_depth (condition->children->pdata[i], table, in_guard, depth + 1, error))
      return FALSE;
  return TRUE;
}

gboolean
lg_condition_validate (const LgCondition *condition, const LgTable *table, gboolean in_guard,
                       GError **error)
{
  return validate_at_depth (condition, table, in_guard, 0, error);
}
