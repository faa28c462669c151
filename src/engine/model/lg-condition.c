#include "model/lg-model-private.h"

LgTest *
lg_test_new (const LgOperator *op)
{
  LgTest *test = g_new0 (LgTest, 1);
  test->op = op;
  test->values = lg_names_new ();
  return test;
}

static LgTest *
copy_test (const LgTest *test)
{
  if (test == NULL)
    return NULL;
  LgTest *copy = g_memdup2 (test, sizeof *test);
  copy->values = lg_names_new ();
  for (guint i = 0; i < test->values->len; i++)
    g_ptr_array_add (copy->values, g_strdup (test->values->pdata[i]));
  copy->other = g_strdup (test->other);
  return copy;
}

void
lg_test_free (LgTest *test)
{
  if (test == NULL)
    return;
  g_ptr_array_unref (test->values);
  g_free (test->other);
  g_free (test);
}

LgCondition *
lg_condition_new (LgConditionKind kind)
{
  LgCondition *condition = g_new0 (LgCondition, 1);
  condition->kind = kind;
  condition->children = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_condition_free);
  return condition;
}

LgCondition *
lg_condition_copy (const LgCondition *condition)
{
  if (condition == NULL)
    return NULL;
  LgCondition *copy = lg_condition_new (condition->kind);
  for (guint i = 0; i < condition->children->len; i++)
    g_ptr_array_add (copy->children, lg_condition_copy (condition->children->pdata[i]));
  copy->column = g_strdup (condition->column);
  copy->test = copy_test (condition->test);
  copy->old_test = copy_test (condition->old_test);
  copy->new_test = copy_test (condition->new_test);
  return copy;
}

void
lg_condition_free (LgCondition *condition)
{
  if (condition == NULL)
    return;
  g_ptr_array_unref (condition->children);
  g_free (condition->column);
  lg_test_free (condition->test);
  lg_test_free (condition->old_test);
  lg_test_free (condition->new_test);
  g_free (condition);
}

void
lg_condition_foreach_column (LgCondition *condition, LgColumnNameFunc func, gpointer data)
{
  if (condition == NULL)
    return;

  LgTest *const tests[] = { condition->test, condition->old_test, condition->new_test };
  if (condition->column != NULL)
    func (&condition->column, data);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    if (tests[i] != NULL && tests[i]->other != NULL)
      func (&tests[i]->other, data);
  for (guint i = 0; i < condition->children->len; i++)
    lg_condition_foreach_column (condition->children->pdata[i], func, data);
}

gboolean
lg_condition_sees_deletions (const LgCondition *condition)
{
  for (guint i = 0; condition != NULL && i < condition->children->len; i++)
    if (lg_condition_sees_deletions (condition->children->pdata[i]))
      return TRUE;
  return condition != NULL && condition->kind == LG_CONDITION_DELETED;
}
