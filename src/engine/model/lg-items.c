#include "model/lg-model-private.h"

GPtrArray *
lg_names_new (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

void
lg_names_foreach (GPtrArray *names, LgColumnNameFunc func, gpointer data)
{
  for (guint i = 0; i < names->len; i++)
    func ((char **) &names->pdata[i], data);
}

char *
lg_names_join (const GPtrArray *names, guint max_names)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < names->len && i <= max_names; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            i < max_names ? (const char *) names->pdata[i] : "…");
  return g_string_free (text, FALSE);
}

int
lg_items_find_index (const GPtrArray *items, const char *name)
{
  for (guint i = 0; name != NULL && i < items->len; i++)
    if (g_strcmp0 (lg_item_get_name (items->pdata[i]), name) == 0)
      return (int) i;
  return -1;
}

gpointer
lg_items_find (const GPtrArray *items, const char *name)
{
  int index = lg_items_find_index (items, name);
  return index >= 0 ? items->pdata[index] : NULL;
}
