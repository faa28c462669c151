/* Single JSON values, with the messages for those of a wrong type. */
#include "model/json/lg-fields-private.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

static gboolean
holds (JsonNode *node, GType type)
{
  return JSON_NODE_HOLDS_VALUE (node) && json_node_get_value_type (node) == type;
}

gboolean
lg_json_expect (JsonNode *node, JsonNodeType type, GError **error)
{
  if (json_node_get_node_type (node) == type)
    return TRUE;
  if (type == JSON_NODE_ARRAY)
    return lg_refuse (error, _ ("This must be a list, in square brackets."));
  if (type == JSON_NODE_OBJECT)
    return lg_refuse (error, _ ("This must be an object, in curly brackets."));
  return lg_refuse (error, _ ("This must be a single value: text, a number, true or false."));
}

gboolean
lg_json_check_keys (JsonObject *object, const char *const *keys, GError **error)
{
  g_autoptr (GList) members = json_object_get_members (object);
  for (GList *member = members; member != NULL; member = member->next)
    if (!g_strv_contains (keys, member->data))
      {
        g_autofree char *known = g_strjoinv (", ", (char **) keys);
        return lg_refuse (error, _ ("“%s” is not a known key here. The keys are: %s."),
                          (const char *) member->data, known);
      }
  return TRUE;
}

JsonNode *
lg_json_find (JsonObject *object, const char *key)
{
  JsonNode *node = json_object_get_member (object, key);
  return node != NULL && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

GList *
lg_json_list_items (JsonObject *owner, const char *key)
{
  JsonNode *list = lg_json_find (owner, key);

  return list != NULL && JSON_NODE_HOLDS_ARRAY (list)
             ? json_array_get_elements (json_node_get_array (list))
             : NULL;
}

gboolean
lg_json_read_string (JsonNode *node, char **text, GError **error)
{
  if (!holds (node, G_TYPE_STRING))
    return lg_refuse (error, _ ("This must be text, in double quotes."));
  lg_replace_string (text, json_node_get_string (node));
  return TRUE;
}

gboolean
lg_json_read_boolean (JsonNode *node, gboolean *flag, GError **error)
{
  if (!holds (node, G_TYPE_BOOLEAN))
    return lg_refuse (error, _ ("This must be true or false, without quotes."));
  *flag = json_node_get_boolean (node);
  return TRUE;
}

gboolean
lg_json_read_count (JsonNode *node, gint64 max, gint64 *count, GError **error)
{
  static const LgSpelling spelling = { .type = LG_TYPE_INTEGER,
                                       .decimal_mark = '.',
                                       .is_bare = TRUE };
  g_autofree char *text = NULL;
  LgCell number;

  /* The history reads thousands of these. */
  if (holds (node, G_TYPE_INT64) && (*count = json_node_get_int (node)) >= 0 && *count <= max)
    return TRUE;

  g_autoptr (LgArena) arena = lg_arena_new ();
  if (lg_json_read_scalar (node, &text, NULL)
      && lg_spelling_parse (&spelling, lg_cell_from_string (text), arena, &number)
             == LG_PROBLEM_NONE
      && lg_number_to_int64 (number, count) && *count >= 0 && *count <= max)
    return TRUE;
  return lg_refuse (error, _ ("This must be a whole number, 0 or more."));
}

gboolean
lg_json_read_scalar (JsonNode *node, char **text, GError **error)
{
  if (holds (node, G_TYPE_STRING))
    return lg_json_read_string (node, text, error);
  if (!lg_json_expect (node, JSON_NODE_VALUE, error))
    return FALSE;
  g_free (*text);
  *text = lg_json_dup_text (node, FALSE);
  return TRUE;
}

gboolean
lg_json_read_scalars (JsonNode *node, GPtrArray *texts, GError **error)
{
  if (!lg_json_expect (node, JSON_NODE_ARRAY, error))
    return FALSE;

  JsonArray *array = json_node_get_array (node);
  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      char *text = NULL;
      if (!lg_json_read_scalar (json_array_get_element (array, i), &text, error))
        {
          g_prefix_error (error, _ ("item %u: "), i + 1);
          return FALSE;
        }
      g_ptr_array_add (texts, text);
    }
  return TRUE;
}

JsonNode *
lg_json_new_string (const char *text)
{
  return text != NULL ? json_node_init_string (json_node_alloc (), text) : NULL;
}

JsonNode *
lg_json_new_object (JsonObject **object)
{
  JsonNode *node = json_node_new (JSON_NODE_OBJECT);
  *object = json_object_new ();
  json_node_take_object (node, *object);
  return node;
}

JsonNode *
lg_json_new_array (JsonArray **array)
{
  JsonNode *node = json_node_new (JSON_NODE_ARRAY);
  *array = json_array_new ();
  json_node_take_array (node, *array);
  return node;
}

void
lg_json_put (JsonObject *object, const char *key, JsonNode *node)
{
  if (node != NULL)
    json_object_set_member (object, key, node);
}

JsonNode *
lg_literal_to_json (const char *literal, const LgTable *table, const char *column)
{
  int index = table != NULL ? lg_table_find_column (table, column) : -1;
  LgType type = index >= 0 ? lg_table_get_column (table, (guint) index)->type : LG_TYPE_TEXT;

  if (lg_type_is_number (type) || type == LG_TYPE_BOOLEAN)
    {
      g_autoptr (JsonNode) bare = lg_json_parse (literal, -1, NULL, NULL);
      g_autofree char *text = NULL;
      if (bare != NULL && lg_json_read_scalar (bare, &text, NULL) && strcmp (text, literal) == 0)
        return g_steal_pointer (&bare);
    }
  return lg_json_new_string (literal);
}
