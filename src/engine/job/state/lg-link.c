#include "job/state/lg-link-private.h"

gboolean
lg_load_may_lose_rows (const LgLoad *load)
{
  const LgPolicy *policy = load->job->policy;

  return (policy->deletes_listed || policy->deletes_lacking)
         && (load->extract != NULL || load->plan->parent != NULL);
}

gboolean
lg_table_refers_to (const LgTable *table, const char *target, gboolean as_sub_object)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      if (g_strcmp0 (column->reference_table, target) == 0
          && (!as_sub_object || g_strcmp0 (column->name, table->parent) == 0))
        return TRUE;
    }
  for (guint i = 0; i < table->references->len && !as_sub_object; i++)
    if (g_str_equal (((const LgReference *) table->references->pdata[i])->table, target))
      return TRUE;
  return FALSE;
}

gboolean
lg_link_resolve (LgLink *link, gboolean with_stored, GError **error)
{
  guint32 n_values;

  if ((with_stored && !lg_column_index_read_stored (link->values, link->child, error))
      || (link->targets != NULL
          && !lg_column_index_read_stored (link->targets, link->parent, error)))
    return FALSE;
  n_values = lg_key_set_get_size (link->values->values);
  link->parent_ids = g_renew (guint32, link->parent_ids, n_values + 1);
  for (guint32 id = 0; id < n_values; id++)
    {
      LgCell value = lg_key_set_get (link->values->values, id);

      link->parent_ids[id] = link->targets != NULL ? lg_key_set_find (link->targets->values, value)
                                                   : lg_load_find_key (link->parent, value);
    }
  return TRUE;
}

guint32 *
lg_link_map_to_keys (const LgLink *link)
{
  const LgLoad *parent = link->parent;
  guint32 n_values = lg_key_set_get_size (link->values->values);
  guint32 *keys = g_memdup2 (link->parent_ids, sizeof (guint32) * (n_values + 1));
  g_autofree guint32 *holders = NULL;

  if (link->targets == NULL)
    return keys;
  holders = lg_ids_new (lg_key_set_get_size (link->targets->values));
  for (guint32 stored = 0; stored < parent->n_stored; stored++)
    if (link->targets->stored_ids[stored] != LG_NO_ID)
      holders[link->targets->stored_ids[stored]] = stored;
  for (guint32 record = 0; record < parent->pass.rows->len; record++)
    if (lg_load_is_accepted (parent, record) && !parent->job->policy->lists_keys
        && lg_column_index_get (link->targets, record) != LG_NO_ID)
      holders[lg_column_index_get (link->targets, record)] = lg_load_get_row (parent, record)->key;
  for (guint32 id = 0; id < n_values; id++)
    if (keys[id] != LG_NO_ID)
      keys[id] = holders[keys[id]];
  return keys;
}
