/* Laying a file over a configuration. It is done on their JSON, which alone shows what the file
 * leaves out. */
#include "model/json/lg-fields-private.h"

static const char *const coded_lists[] = { "rules", "waivers", "guards", "checks", NULL };

static const char *
get_name (JsonNode *item, const char *name_key)
{
  return json_object_get_string_member (json_node_get_object (item), name_key);
}

/* Returns: (transfer full): @item as it is to stand in the place of @old. */
typedef JsonNode *(*CombineFunc) (JsonNode *old, JsonNode *item, gboolean prune);

/* Items keep their places, and new ones follow. One that the file has twice is there twice, for
 * validation to refuse. */
static void
merge_list (JsonObject *base, JsonObject *incoming, const char *key, const char *name_key,
            CombineFunc combine, gboolean prune)
{
  g_autoptr (GList) old_items = lg_json_list_items (base, key);
  g_autoptr (GList) new_items = lg_json_list_items (incoming, key);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);
  JsonArray *merged;
  JsonNode *node = lg_json_new_array (&merged);

  for (GList *item = new_items; item != NULL; item = item->next)
    g_hash_table_insert (by_name, (gpointer) get_name (item->data, name_key), item->data);
  for (GList *old = old_items; old != NULL; old = old->next)
    {
      JsonNode *item = g_hash_table_lookup (by_name, get_name (old->data, name_key));
      if (item != NULL && combine != NULL)
        json_array_add_element (merged, combine (old->data, item, prune));
      else
        json_array_add_element (merged, json_node_copy (item != NULL ? item : old->data));
      g_hash_table_add (placed, item);
    }
  for (GList *item = new_items; item != NULL; item = item->next)
    if (!g_hash_table_contains (placed, item->data))
      json_array_add_element (merged, json_node_copy (item->data));
  json_object_set_member (base, key, node);
}

static void
copy_members (JsonObject *base, JsonObject *incoming, gboolean with_parts)
{
  g_autoptr (GList) keys = json_object_get_members (incoming);
  for (GList *key = keys; key != NULL; key = key->next)
    if (with_parts
        || (!g_strv_contains (coded_lists, key->data) && strcmp (key->data, "columns") != 0
            && strcmp (key->data, "fixes") != 0 && strcmp (key->data, "layouts") != 0))
      json_object_set_member (base, key->data, json_object_dup_member (incoming, key->data));
}

/* Drops what is pruned, and whatever has a code that the file gives to another kind of thing. */
static void
drop_superseded (JsonObject *table, JsonObject *incoming, gboolean prune)
{
  g_autoptr (GHashTable) list_of_code = g_hash_table_new (g_str_hash, g_str_equal);

  for (const char *const *key = coded_lists; *key != NULL; key++)
    {
      g_autoptr (GList) items = lg_json_list_items (incoming, *key);
      for (GList *item = items; item != NULL; item = item->next)
        g_hash_table_insert (list_of_code, (gpointer) get_name (item->data, "code"),
                             (gpointer) *key);
    }
  for (const char *const *key = coded_lists; *key != NULL; key++)
    {
      g_autoptr (GList) items = lg_json_list_items (table, *key);
      JsonArray *kept;
      JsonNode *node = lg_json_new_array (&kept);
      for (GList *item = items; item != NULL; item = item->next)
        {
          const char *list = g_hash_table_lookup (list_of_code, get_name (item->data, "code"));
          if (list == *key || (list == NULL && !prune))
            json_array_add_element (kept, json_node_copy (item->data));
        }
      json_object_set_member (table, *key, node);
    }
}

/* What people have settled while working with a check outlasts a new version of it. */
static JsonNode *
combine_checks (JsonNode *old, JsonNode *item, gboolean prune)
{
  const LgKind *kind = lg_kind_find (lg_check_kinds, get_name (item, "kind"));
  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);

  for (const LgField *field = kind != NULL ? kind->fields : NULL;
       field != NULL && field->key != NULL; field++)
    if ((field->flags & LG_FIELD_DATA)
        && json_object_has_member (json_node_get_object (old), field->key))
      json_object_set_member (object, field->key,
                              json_object_dup_member (json_node_get_object (old), field->key));
  copy_members (object, json_node_get_object (item), TRUE);
  return node;
}

/* Fixes run in their order, so the file's take the places of their namesakes in its order. */
static void
merge_fixes (JsonObject *table, JsonObject *incoming, gboolean prune)
{
  g_autoptr (GList) old_fixes = lg_json_list_items (table, "fixes");
  g_autoptr (GList) new_fixes = lg_json_list_items (incoming, "fixes");
  g_autoptr (GHashTable) codes = g_hash_table_new (g_str_hash, g_str_equal);
  const GList *next = new_fixes;
  JsonArray *merged;
  JsonNode *node = lg_json_new_array (&merged);

  for (const GList *fix = new_fixes; fix != NULL; fix = fix->next)
    g_hash_table_add (codes, (gpointer) get_name (fix->data, "code"));
  for (const GList *old = old_fixes; old != NULL; old = old->next)
    if (next != NULL && g_hash_table_contains (codes, get_name (old->data, "code")))
      {
        json_array_add_element (merged, json_node_copy (next->data));
        next = next->next;
      }
    else if (!prune)
      json_array_add_element (merged, json_node_copy (old->data));
  for (; next != NULL; next = next->next)
    json_array_add_element (merged, json_node_copy (next->data));
  json_object_set_member (table, "fixes", node);
}

static JsonNode *
combine_tables (JsonNode *old, JsonNode *item, gboolean prune)
{
  JsonObject *table = json_node_get_object (old), *incoming = json_node_get_object (item);

  copy_members (table, incoming, FALSE);
  merge_list (table, incoming, "columns", "name", NULL, FALSE);
  merge_fixes (table, incoming, prune);
  merge_list (table, incoming, "layouts", "name", NULL, FALSE);
  drop_superseded (table, incoming, prune);
  for (const char *const *key = coded_lists; *key != NULL; key++)
    merge_list (table, incoming, *key, "code", g_str_equal (*key, "checks") ? combine_checks : NULL,
                FALSE);
  return json_node_copy (old);
}

/* A package names a connection only, and must not undo what this environment has bound it to. */
static JsonNode *
combine_connections (JsonNode *old, JsonNode *item, gboolean prune)
{
  return json_node_copy (lg_json_find (json_node_get_object (item), "address") != NULL ? item
                                                                                       : old);
}

LgConfig *
lg_config_merge (const LgConfig *base, JsonNode *incoming, gboolean prune, const char *origin,
                 GError **error)
{
  /* Read alone first: from here on its form can be trusted, and errors count its own items. */
  g_autoptr (LgConfig) alone = base != NULL ? lg_config_read (incoming, NULL) : NULL;
  if (alone == NULL)
    return lg_config_from_json (incoming, origin, error);

  g_autoptr (JsonNode) merged = lg_config_to_json (base);
  JsonObject *root = json_node_get_object (merged), *file = json_node_get_object (incoming);
  JsonNode *settings = lg_json_find (file, "settings");

  json_object_set_member (root, "settings", lg_settings_to_json (base));
  if (settings != NULL)
    copy_members (json_object_get_object_member (root, "settings"), json_node_get_object (settings),
                  TRUE);
  merge_list (root, file, "lookups", "name", NULL, FALSE);
  merge_list (root, file, "tables", "name", combine_tables, prune);
  merge_list (root, file, "connections", "name", combine_connections, FALSE);
  merge_list (root, file, "sources", "name", NULL, FALSE);
  return lg_config_from_json (merged, origin, error);
}
