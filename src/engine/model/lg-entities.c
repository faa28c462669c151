#include "model/lg-entities.h"

#include "model/lg-model-private.h"

static LgTable *
find_target (const LgConfig *config, const LgTable *table, const char *name)
{
  const LgColumn *column = lg_items_find (table->columns, name);
  return column != NULL ? lg_config_find_table (config, column->reference_table) : NULL;
}

LgTable *
lg_config_find_parent (const LgConfig *config, const LgTable *table)
{
  return find_target (config, table, table->parent);
}

LgTable *
lg_config_find_origin (const LgConfig *config, const LgTable *table)
{
  return find_target (config, table, table->inherit->from);
}

LgRole
lg_config_get_role (const LgConfig *config, const LgTable *table)
{
  const LgTable *parent = lg_config_find_parent (config, table);
  guint n_references = table->references->len;

  if (parent == NULL)
    return LG_ROLE_MAIN;
  if (g_strcmp0 (parent->custom_keys, table->name) == 0)
    return LG_ROLE_CUSTOM_KEYS;

  /* Where a row's values come from does not relate it to another entity. */
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      n_references += column->reference_table != NULL
                      && (strcmp (column->name, table->parent) == 0
                          || (g_strcmp0 (column->name, table->inherit->from) != 0
                              && g_strcmp0 (column->name, table->reference_data->link) != 0));
    }
  return n_references > 1 ? LG_ROLE_RELATIONSHIP : LG_ROLE_SUB_OBJECT;
}

int
lg_table_get_single_key (const LgTable *table)
{
  return table->key->len == 1 ? lg_table_find_column (table, table->key->pdata[0]) : -1;
}

gboolean
lg_table_generates_key (const LgTable *table)
{
  int key = lg_table_get_single_key (table);
  return key >= 0 && lg_table_get_column (table, key)->generate != NULL;
}

gboolean
lg_table_inherits_column (const LgTable *table, const char *name)
{
  for (guint i = 0; i < table->inherit->columns->len; i++)
    if (g_strcmp0 (((const LgMapping *) table->inherit->columns->pdata[i])->column, name) == 0)
      return TRUE;
  return FALSE;
}

static int
compare_tables (gconstpointer a, gconstpointer b, gpointer data)
{
  const LgConfig *config = data;
  const LgTable *first = *(const LgTable *const *) a, *second = *(const LgTable *const *) b;
  int order = (int) lg_config_get_role (config, first) - (int) lg_config_get_role (config, second);

  if (order != 0 || lg_config_get_role (config, first) == LG_ROLE_MAIN)
    return order;
  return lg_items_find_index (config->tables, lg_config_find_parent (config, first)->name)
         - lg_items_find_index (config->tables, lg_config_find_parent (config, second)->name);
}

GPtrArray *
lg_config_list_by_entity (const LgConfig *config)
{
  GPtrArray *tables = g_ptr_array_new ();

  g_ptr_array_extend (tables, config->tables, NULL, NULL);
  g_ptr_array_sort_with_data (tables, compare_tables, (gpointer) config);
  return tables;
}

void
lg_config_complete_custom_keys (LgConfig *config, const LgTable *table)
{
  static const char *const parts[] = { "system", "item", "value", NULL };
  int key = lg_table_get_single_key (table);

  if (table->custom_keys == NULL || key < 0
      || lg_config_find_table (config, table->custom_keys) != NULL)
    return;

  LgTable *keys = lg_table_new (table->custom_keys);
  g_autofree char *lower = g_ascii_strdown (table->name, -1);
  LgColumn *owner = lg_column_new (g_strv_contains (parts, lower) ? "owner" : table->name,
                                   lg_table_get_column (table, key)->type);

  for (const char *const *part = parts; *part != NULL; part++)
    {
      g_ptr_array_add (keys->columns, lg_column_new (*part, LG_TYPE_TEXT));
      g_ptr_array_add (keys->key, g_strdup (*part));
    }
  owner->required = TRUE;
  owner->reference_table = g_strdup (table->name);
  owner->reference_column = g_strdup (table->key->pdata[0]);
  keys->parent = g_strdup (owner->name);
  g_ptr_array_add (keys->columns, owner);
  g_ptr_array_add (config->tables, keys);
}

void
lg_config_keep_custom_keys (LgConfig *config, LgTable *table)
{
  if (table->custom_keys != NULL)
    return;
  table->custom_keys = g_strconcat (table->name, "_key", NULL);
  for (guint n = 2; lg_config_find_table (config, table->custom_keys) != NULL; n++)
    {
      g_free (table->custom_keys);
      table->custom_keys = g_strdup_printf ("%s_key_%u", table->name, n);
    }
  lg_config_complete_custom_keys (config, table);
}
