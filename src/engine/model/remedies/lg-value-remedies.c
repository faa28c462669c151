#include "model/remedies/lg-value-remedies.h"

#include "model/fixes/lg-fix.h"
#include "model/lg-column-spelling.h"
#include "model/lg-model-private.h"
#include "value/lg-bounded.h"

static LgLookup *
find_list (const LgConfig *config, const LgColumn *column)
{
  LgLookup *lookup = column != NULL ? lg_config_find_lookup (config, column->lookup) : NULL;

  return lookup != NULL && lookup->table == NULL ? lookup : NULL;
}

/* Returns: (transfer full) (nullable): the group's value as a list holds it. */
static char *
dup_literal (const LgValueGroup *group, const LgColumn *column, const LgTable *table)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgSpelling spelling = lg_column_get_spelling (column, table, 0);
  LgCell value;

  return group->value != NULL
                 && lg_spelling_parse (&spelling, lg_cell_from_string (group->value), arena, &value)
                        == LG_PROBLEM_NONE
             ? lg_cell_dup_string (value)
             : NULL;
}

static gboolean
can_be_listed (const LgValueGroup *group, const LgConfig *config, const LgColumn *column,
               const LgTable *table)
{
  const LgLookup *list = find_list (config, column);
  g_autofree char *literal = dup_literal (group, column, table);

  return g_str_has_prefix (group->rule, "lookup:") && list != NULL && literal != NULL
         && !g_ptr_array_find_with_equal_func (list->values, literal, g_str_equal, NULL);
}

/* A fix changes every cell with the value, which leaves repeats as they are. A rejected parent or
 * a row's country is not the value's fault. */
static gboolean
can_be_fixed (const LgValueGroup *group)
{
  return group->cells->len > 0 && !g_str_has_prefix (group->rule, "unique:")
         && !g_str_has_prefix (group->rule, "parent_rejected:")
         && !g_str_has_prefix (group->rule, "country:")
         && !(g_str_has_prefix (group->rule, "reference:") && strchr (group->rule, '+') != NULL);
}

static gboolean
may_be_empty (const LgColumn *column, const LgTable *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRule *rule = table->rules->pdata[i];

      if (rule->enabled && rule->kind == &lg_not_empty_rule && rule->impact != LG_IMPACT_WARNING
          && g_strcmp0 (rule->column, column->name) == 0)
        return FALSE;
    }
  return !column->required && !lg_table_is_key_column (table, column->name);
}

gboolean
lg_value_remedy_fits (LgValueRemedy remedy, const LgConfig *config, const LgTable *table,
                      const LgValueGroup *group)
{
  const LgColumn *column = lg_items_find (table->columns, group->column);

  if (column == NULL)
    return FALSE;
  switch (remedy)
    {
    case LG_VALUE_REPLACE:
      return can_be_fixed (group);
    case LG_VALUE_ADD_TO_LIST:
      return can_be_listed (group, config, column, table);
    case LG_VALUE_TREAT_AS_EMPTY:
      return can_be_fixed (group) && group->value != NULL && may_be_empty (column, table);
    default:
      return group->standings.count > 0 && lg_table_can_waive (table, group->rule)
             && lg_table_find_waived_column (table, group->rule) != NULL;
    }
}

void
lg_value_group_replace (const LgValueGroup *group, LgTable *table, const char *to)
{
  LgFix *fix = lg_fix_new_value (group->column, group->cells->pdata[0], to);

  for (guint i = 1; i < group->cells->len; i++)
    g_ptr_array_add (fix->values, g_strdup (group->cells->pdata[i]));
  lg_table_add_fix (table, fix);
}

const LgLookup *
lg_value_group_add_to_list (const LgValueGroup *group, LgConfig *config, const LgTable *table)
{
  const LgColumn *column = lg_items_find (table->columns, group->column);
  LgLookup *list = find_list (config, column);

  g_ptr_array_add (list->values, dup_literal (group, column, table));
  return list;
}

static void
add_key_part (JsonArray *parts, guint index, JsonNode *part, gpointer key)
{
  if (JSON_NODE_HOLDS_VALUE (part))
    g_ptr_array_add (key, json_node_dup_string (part));
}

LgWaiver *
lg_waiver_draft (const LgTable *table, const LgFinding *finding)
{
  g_autoptr (LgWaiver) waiver = lg_waiver_new (NULL);
  g_autoptr (JsonNode) key = finding->key != NULL ? json_from_string (finding->key, NULL) : NULL;

  if (finding->index == LG_NO_ROW || !lg_table_can_waive (table, finding->rule))
    return NULL;
  waiver->rule = g_strdup (finding->rule);
  if (lg_table_find_waived_column (table, finding->rule) != NULL)
    waiver->value = g_strdup (finding->value != NULL ? finding->value : "");
  if (key != NULL && JSON_NODE_HOLDS_ARRAY (key))
    json_array_foreach_element (json_node_get_array (key), add_key_part, waiver->key);

  /* What a finding has shortened would match no row. */
  if (lg_text_has_gap (waiver->value))
    return NULL;
  for (guint i = 0; i < waiver->key->len; i++)
    if (lg_text_has_gap (waiver->key->pdata[i]))
      return NULL;

  /* The key may be one that could not be read. */
  if (!lg_waiver_check_fit (waiver, table, NULL))
    g_ptr_array_set_size (waiver->key, 0);
  return waiver->value != NULL || waiver->key->len > 0 ? g_steal_pointer (&waiver) : NULL;
}

void
lg_config_forget_suggested_values (LgConfig *edited, const LgConfig *suggested)
{
  const LgTable *table = edited->tables->pdata[0], *bare = suggested->tables->pdata[0];

  for (guint c = 0; c < table->columns->len; c++)
    {
      const LgColumn *column = lg_table_get_column (table, c);
      const LgLookup *given = find_list (suggested, lg_items_find (bare->columns, column->name));
      LgLookup *list = find_list (edited, column);

      for (guint i = list != NULL && given != NULL ? list->values->len : 0; i-- > 0;)
        if (g_ptr_array_find_with_equal_func (given->values, list->values->pdata[i], g_str_equal,
                                              NULL))
          g_ptr_array_remove_index (list->values, i);
    }
}

static void
keep_listed_values (LgLookup *list, const LgLookup *earlier)
{
  for (guint i = 0; i < earlier->values->len; i++)
    if (!g_ptr_array_find_with_equal_func (list->values, earlier->values->pdata[i], g_str_equal,
                                           NULL))
      g_ptr_array_add (list->values, g_strdup (earlier->values->pdata[i]));
}

void
lg_config_keep_acceptances (LgConfig *config, const LgConfig *earlier)
{
  LgTable *table = config->tables->pdata[0];
  const LgTable *old = earlier->tables->pdata[0];

  for (guint i = 0; i < old->waivers->len; i++)
    lg_table_put_waiver (table, old->waivers->pdata[i], NULL);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      const LgColumn *old_column = lg_items_find (old->columns, column->name);
      LgLookup *list = find_list (config, column);
      const LgLookup *old_list = find_list (earlier, old_column);

      if (list != NULL && old_list != NULL && old_column->type == column->type)
        keep_listed_values (list, old_list);
    }
}
