#include "config.h"

#include "forms/builder/lg-tree.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-form.h"

const LgChoice lg_group_parts[] = {
  { "all", N_ ("All of"), N_ ("Every one of these is true") },
  { "any", N_ ("Any of"), N_ ("At least one of these is true") },
  { "none", N_ ("None of"), N_ ("Not one of these is true") },
  { NULL },
};

static LgType
get_type (const LgTable *table, const char *column)
{
  return lg_table_get_column (table, (guint) lg_table_find_column (table, column))->type;
}

static LgTest *
first_test_new (LgType type)
{
  return lg_test_new (lg_operator_find (type == LG_TYPE_BOOLEAN ? "is_true" : "equals"));
}

LgCondition *
lg_tree_new_part (const char *part, const LgTable *table, gboolean for_guard)
{
  LgCondition *term;

  if (g_str_equal (part, LG_PART_DELETED))
    return lg_condition_new (LG_CONDITION_DELETED);
  if (!g_str_has_prefix (part, LG_PART_COLUMN))
    return lg_condition_new ((LgConditionKind) lg_choice_find (lg_group_parts, part));

  term = lg_condition_new (for_guard ? LG_CONDITION_CHANGED : LG_CONDITION_TERM);
  term->column = g_strdup (part + strlen (LG_PART_COLUMN));
  if (!for_guard)
    term->test = first_test_new (get_type (table, term->column));
  return term;
}

void
lg_tree_set_column (LgCondition *term, const LgTable *table, const char *column)
{
  LgTest **const tests[] = { &term->test, &term->old_test, &term->new_test };
  LgType type = get_type (table, column);

  for (gsize i = 0; i < G_N_ELEMENTS (tests) && type != get_type (table, term->column); i++)
    if (*tests[i] != NULL)
      {
        const LgOperator *op = (*tests[i])->op;

        lg_test_free (*tests[i]);
        *tests[i] = (op->types & (1U << type)) != 0 ? lg_test_new (op) : first_test_new (type);
      }
  lg_set_text (&term->column, column);
}

static void
append_nodes (gpointer node, gpointer nodes)
{
  g_ptr_array_add (nodes, node);
  g_ptr_array_foreach (((LgCondition *) node)->children, append_nodes, nodes);
}

GPtrArray *
lg_tree_list (LgCondition *root)
{
  GPtrArray *nodes = g_ptr_array_new ();

  append_nodes (root, nodes);
  return nodes;
}

LgPlace
lg_tree_find (LgCondition *root, const LgCondition *node)
{
  for (guint i = 0; i < root->children->len; i++)
    {
      LgCondition *child = root->children->pdata[i];
      LgPlace place = child == node ? (LgPlace){ root, i } : lg_tree_find (child, node);

      if (place.group != NULL)
        return place;
    }
  return (LgPlace){ 0 };
}

static guint
count_levels (const LgCondition *node)
{
  guint below = 0;

  for (guint i = 0; i < node->children->len; i++)
    {
      guint levels = count_levels (node->children->pdata[i]);

      below = MAX (below, levels);
    }
  return below + (lg_condition_is_group (node) ? 1 : 0);
}

gboolean
lg_tree_can_enter (LgCondition *root, LgCondition *node, const LgCondition *group)
{
  guint depth = count_levels (node);

  for (; group != NULL; group = lg_tree_find (root, group).group, depth++)
    if (group == node)
      return FALSE;
  return depth <= LG_MAX_GROUP_DEPTH;
}

void
lg_tree_put (LgCondition *root, LgCondition *node, LgPlace place)
{
  LgPlace old = lg_tree_find (root, node);

  if (old.group != NULL)
    g_ptr_array_steal_index (old.group->children, old.index);
  if (old.group == place.group && old.index < place.index)
    place.index--;
  g_ptr_array_insert (place.group->children, (int) place.index, node);
}

static LgPlace
find_nearest_group (LgPlace from)
{
  const GPtrArray *siblings = from.group->children;

  for (guint i = from.index; i-- > 0;)
    if (lg_condition_is_group (siblings->pdata[i]))
      return (LgPlace){ siblings->pdata[i], ((LgCondition *) siblings->pdata[i])->children->len };
  for (guint i = from.index + 1; i < siblings->len; i++)
    if (lg_condition_is_group (siblings->pdata[i]))
      return (LgPlace){ siblings->pdata[i], 0 };
  return (LgPlace){ 0 };
}

LgPlace
lg_tree_step (LgCondition *root, LgCondition *node, LgTreeStep step)
{
  LgPlace from = lg_tree_find (root, node), to = { 0 };

  if (from.group == NULL)
    return to;
  if (step == LG_TREE_STEP_UP && from.index > 0)
    to = (LgPlace){ from.group, from.index - 1 };
  else if (step == LG_TREE_STEP_DOWN && from.index + 1 < from.group->children->len)
    to = (LgPlace){ from.group, from.index + 2 };
  else if (step == LG_TREE_STEP_IN)
    to = find_nearest_group (from);
  else if (step == LG_TREE_STEP_OUT)
    {
      to = lg_tree_find (root, from.group);
      to.index++;
    }
  return to.group != NULL && lg_tree_can_enter (root, node, to.group) ? to : (LgPlace){ 0 };
}
