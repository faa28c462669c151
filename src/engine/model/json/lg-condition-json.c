#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

static const char *const group_keys[] = {
  [LG_CONDITION_ALL] = "all",
  [LG_CONDITION_ANY] = "any",
  [LG_CONDITION_NONE] = "none",
};

static const LgOperator *
read_operator (JsonObject *object, GError **error)
{
  JsonNode *node = lg_json_find (object, "op");
  g_autofree char *name = NULL;

  if (node != NULL && lg_json_read_scalar (node, &name, NULL) && lg_operator_find (name) != NULL)
    return lg_operator_find (name);

  guint n_operators;
  const LgOperator *operators = lg_operator_list (&n_operators);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; i < n_operators; i++)
    g_ptr_array_add (names, (gpointer) operators[i].name);
  g_autofree char *known = lg_names_join (names, n_operators);
  if (name == NULL)
    lg_refuse (error, _ ("“op” is missing. Choose one of: %s."), known);
  else
    lg_refuse (error, _ ("“%s” is not an operator. Choose one of: %s."), name, known);
  return NULL;
}

static gboolean
read_operands (JsonObject *object, LgTest *test, GError **error)
{
  JsonNode *value = lg_json_find (object, "value"), *values = lg_json_find (object, "values");
  JsonNode *other = lg_json_find (object, "other"), *match_case = lg_json_find (object, "case");
  char *literal = NULL;

  if ((value != NULL) + (values != NULL) + (other != NULL) > 1)
    return lg_refuse (error, _ ("Give only one of “value”, “values” and “other”."));
  if (match_case != NULL && !lg_json_read_boolean (match_case, &test->match_case, error))
    return lg_refuse_in (error, NULL, "case");
  if (other != NULL && !lg_json_read_string (other, &test->other, error))
    return lg_refuse_in (error, NULL, "other");
  if (values != NULL && !lg_json_read_scalars (values, test->values, error))
    return lg_refuse_in (error, NULL, "values");
  if (value != NULL && !lg_json_read_scalar (value, &literal, error))
    return lg_refuse_in (error, NULL, "value");
  if (literal != NULL)
    g_ptr_array_add (test->values, literal);
  return TRUE;
}

static gboolean
read_test (JsonObject *object, gboolean has_column, LgTest **test, GError **error)
{
  static const char *const keys[] = { "column", "op", "value", "values", "other", "case", NULL };
  if (!lg_json_check_keys (object, has_column ? keys : keys + 1, error))
    return FALSE;

  const LgOperator *op = read_operator (object, error);
  if (op == NULL)
    return FALSE;
  *test = lg_test_new (op);
  return read_operands (object, *test, error);
}

static gboolean
read_side (JsonObject *object, const char *key, LgTest **test, GError **error)
{
  JsonNode *node = lg_json_find (object, key);
  return node == NULL
         || (lg_json_expect (node, JSON_NODE_OBJECT, error)
             && read_test (json_node_get_object (node), FALSE, test, error))
         || lg_refuse_in (error, NULL, key);
}

static gboolean
read_group (JsonObject *object, LgCondition *group, GError **error)
{
  const char *key = group_keys[group->kind];
  JsonNode *node = json_object_get_member (object, key);

  if (!lg_json_check_keys (object, (const char *const[]){ key, NULL }, error))
    return FALSE;
  if (!lg_json_expect (node, JSON_NODE_ARRAY, error))
    return lg_refuse_in (error, NULL, key);

  JsonArray *array = json_node_get_array (node);
  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      LgCondition *child = lg_condition_from_json (json_array_get_element (array, i), error);
      if (child == NULL)
        {
          g_prefix_error (error, _ ("item %u of “%s”: "), i + 1, key);
          return FALSE;
        }
      g_ptr_array_add (group->children, child);
    }
  return TRUE;
}

static LgConditionKind
find_kind (JsonObject *object)
{
  JsonNode *op = lg_json_find (object, "op");
  const char *name = op != NULL && JSON_NODE_HOLDS_VALUE (op) ? json_node_get_string (op) : NULL;

  for (gsize kind = 0; kind < G_N_ELEMENTS (group_keys); kind++)
    if (json_object_has_member (object, group_keys[kind]))
      return (LgConditionKind) kind;
  if (json_object_has_member (object, "old") || json_object_has_member (object, "new"))
    return LG_CONDITION_CHANGE;
  if (g_strcmp0 (name, "changed") == 0)
    return LG_CONDITION_CHANGED;
  return g_strcmp0 (name, "deleted") == 0 ? LG_CONDITION_DELETED : LG_CONDITION_TERM;
}

static gboolean
read_leaf (JsonObject *object, LgCondition *leaf, GError **error)
{
  JsonNode *column = lg_json_find (object, "column");

  if (column != NULL && !lg_json_read_string (column, &leaf->column, error))
    return lg_refuse_in (error, NULL, "column");
  switch (leaf->kind)
    {
    case LG_CONDITION_CHANGE:
      return lg_json_check_keys (object, (const char *const[]){ "column", "old", "new", NULL },
                                 error)
             && read_side (object, "old", &leaf->old_test, error)
             && read_side (object, "new", &leaf->new_test, error);
    case LG_CONDITION_CHANGED:
      return lg_json_check_keys (object, (const char *const[]){ "column", "op", NULL }, error);
    case LG_CONDITION_DELETED:
      return lg_json_check_keys (object, (const char *const[]){ "op", NULL }, error);
    default:
      return read_test (object, TRUE, &leaf->test, error);
    }
}

LgCondition *
lg_condition_from_json (JsonNode *node, GError **error)
{
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return NULL;

  JsonObject *object = json_node_get_object (node);
  g_autoptr (LgCondition) condition = lg_condition_new (find_kind (object));
  if (lg_condition_is_group (condition) ? !read_group (object, condition, error)
                                        : !read_leaf (object, condition, error))
    return NULL;
  return g_steal_pointer (&condition);
}

static void
write_test (JsonObject *object, const LgTest *test, const LgTable *table, const char *column)
{
  gboolean is_list = strcmp (test->op->name, "in") == 0 || strcmp (test->op->name, "not_in") == 0;

  json_object_set_string_member (object, "op", test->op->name);
  if (test->other != NULL)
    json_object_set_string_member (object, "other", test->other);
  else if (test->values->len == 1 && !is_list)
    lg_json_put (object, "value", lg_literal_to_json (test->values->pdata[0], table, column));
  else if (test->values->len > 0)
    {
      JsonArray *array;
      lg_json_put (object, "values", lg_json_new_array (&array));
      for (guint i = 0; i < test->values->len; i++)
        json_array_add_element (array, lg_literal_to_json (test->values->pdata[i], table, column));
    }
  if (test->match_case)
    json_object_set_boolean_member (object, "case", TRUE);
}

static void
write_side (JsonObject *object, const char *key, const LgTest *test, const LgTable *table,
            const char *column)
{
  JsonObject *side;
  if (test == NULL)
    return;
  lg_json_put (object, key, lg_json_new_object (&side));
  write_test (side, test, table, column);
}

JsonNode *
lg_condition_to_json (const LgCondition *condition, const LgTable *table)
{
  if (condition == NULL)
    return NULL;

  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);
  if (lg_condition_is_group (condition))
    {
      JsonArray *array;
      lg_json_put (object, group_keys[condition->kind], lg_json_new_array (&array));
      for (guint i = 0; i < condition->children->len; i++)
        json_array_add_element (array, lg_condition_to_json (condition->children->pdata[i], table));
      return node;
    }

  if (condition->kind != LG_CONDITION_DELETED)
    lg_json_put (object, "column", lg_json_new_string (condition->column));
  if (condition->kind == LG_CONDITION_CHANGE)
    {
      write_side (object, "old", condition->old_test, table, condition->column);
      write_side (object, "new", condition->new_test, table, condition->column);
    }
  else if (condition->kind != LG_CONDITION_TERM)
    json_object_set_string_member (object, "op",
                                   condition->kind == LG_CONDITION_CHANGED ? "changed" : "deleted");
  else if (condition->test != NULL)
    write_test (object, condition->test, table, condition->column);
  return node;
}
