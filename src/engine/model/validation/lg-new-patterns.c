/* A pattern that versions of PCRE2 read differently cannot be run, but a project that has one must
 * still open and be mended. So it is refused where it is new. */
#include <glib/gi18n-lib.h>

#include "model/lg-config-json.h"
#include "value/lg-pattern.h"

static const char *
get_text (JsonObject *object, const char *key)
{
  JsonNode *node = json_object_get_member (object, key);

  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
             ? json_node_get_string (node)
             : NULL;
}

/* Patterns stand in rules and in conditions of every kind, which all have one form as JSON.
 * @found takes each that is refused, with the code or name of what holds it. */
static void
find_refused (JsonNode *node, gboolean is_pattern, const char *holder, GHashTable *found)
{
  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      JsonObject *object = json_node_get_object (node);
      const char *op = get_text (object, "op"), *code = get_text (object, "code");
      const char *name = code != NULL ? code : get_text (object, "name");
      gboolean matches = op != NULL && g_str_has_suffix (op, "matches");
      JsonObjectIter members;
      JsonNode *member;
      const char *key;

      json_object_iter_init (&members, object);
      while (json_object_iter_next (&members, &key, &member))
        find_refused (member,
                      matches ? g_str_has_prefix (key, "value")
                              : code != NULL && g_str_equal (key, "pattern"),
                      name != NULL ? name : holder, found);
    }
  else if (JSON_NODE_HOLDS_ARRAY (node))
    for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
      find_refused (json_array_get_element (json_node_get_array (node), i), is_pattern, holder,
                    found);
  else if (is_pattern && json_node_get_value_type (node) == G_TYPE_STRING
           && !lg_pattern_check_has_one_meaning (json_node_get_string (node), NULL))
    g_hash_table_insert (found, json_node_dup_string (node), g_strdup (holder));
}

static GHashTable *
list_refused (const LgConfig *config)
{
  GHashTable *found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (JsonNode) root = lg_config_to_json (config);

  find_refused (root, FALSE, "", found);
  return found;
}

gboolean
lg_config_check_new_patterns (const LgConfig *config, const LgConfig *before, GError **error)
{
  g_autoptr (GHashTable) refused = list_refused (config);
  g_autoptr (GHashTable) old = g_hash_table_size (refused) > 0 ? list_refused (before) : NULL;
  gpointer pattern, holder;
  GHashTableIter patterns;

  g_hash_table_iter_init (&patterns, refused);
  while (g_hash_table_iter_next (&patterns, &pattern, &holder))
    if (!g_hash_table_contains (old, pattern) && !lg_pattern_check_has_one_meaning (pattern, error))
      {
        g_prefix_error (error, _ ("“%s”: "), (const char *) holder);
        return FALSE;
      }
  return TRUE;
}
