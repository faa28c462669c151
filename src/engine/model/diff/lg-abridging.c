/* Leaving out of a difference what its long lists have in common. */
#include "model/lg-config-diff.h"
#include "model/lg-config-json.h"

#define LONGEST_WHOLE_LIST 100

typedef struct
{
  const char *name; /* in an object; else NULL */
  JsonNode *node;
  char *identity;
  gboolean is_shared;
} Item;

static void
clear_item (gpointer item)
{
  g_free (((Item *) item)->identity);
}

static void
add_item (GArray *items, const char *name, JsonNode *node)
{
  g_autofree char *json = json_node_get_value_type (node) == G_TYPE_STRING
                              ? g_strconcat ("\"", json_node_get_string (node), NULL)
                              : json_to_string (node, FALSE);
  Item item = { name, node,
                name != NULL ? g_strdup_printf ("%zu:%s%s", strlen (name), name, json)
                             : g_steal_pointer (&json) };

  g_array_append_val (items, item);
}

static GArray *
list_items (JsonNode *list)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));
  JsonObjectIter members;
  const char *name;
  JsonNode *node;

  g_array_set_clear_func (items, clear_item);
  if (JSON_NODE_HOLDS_ARRAY (list))
    for (guint i = 0; i < json_array_get_length (json_node_get_array (list)); i++)
      add_item (items, NULL, json_array_get_element (json_node_get_array (list), i));
  else
    for (json_object_iter_init_ordered (&members, json_node_get_object (list));
         json_object_iter_next_ordered (&members, &name, &node);)
      add_item (items, name, node);
  return items;
}

/* Returns: (transfer full): the identities, in order, of the @items that @others has too. */
static GPtrArray *
mark_shared (GArray *items, const GArray *others)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *shared = g_ptr_array_new ();

  for (guint i = 0; i < others->len; i++)
    {
      char *identity = g_array_index (others, Item, i).identity;

      g_hash_table_insert (
          counts, identity,
          GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, identity)) + 1));
    }
  for (guint i = 0; i < items->len; i++)
    {
      Item *item = &g_array_index (items, Item, i);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, item->identity));

      if (count == 0)
        continue;
      item->is_shared = TRUE;
      g_hash_table_insert (counts, item->identity, GUINT_TO_POINTER (count - 1));
      g_ptr_array_add (shared, item->identity);
    }
  g_ptr_array_add (shared, NULL);
  return shared;
}

static void
drop_shared (JsonNode *list, const GArray *items)
{
  g_autoptr (JsonArray) array = json_array_new ();
  g_autoptr (JsonObject) object = json_object_new ();

  for (guint i = 0; i < items->len; i++)
    {
      const Item *item = &g_array_index (items, Item, i);

      if (!item->is_shared && item->name != NULL)
        json_object_set_member (object, item->name, json_node_copy (item->node));
      else if (!item->is_shared)
        json_array_add_element (array, json_node_copy (item->node));
    }
  if (JSON_NODE_HOLDS_ARRAY (list))
    json_node_set_array (list, array);
  else
    json_node_set_object (list, object);
}

static guint
count_items (JsonNode *node)
{
  if (JSON_NODE_HOLDS_ARRAY (node))
    return json_array_get_length (json_node_get_array (node));
  return JSON_NODE_HOLDS_OBJECT (node) ? json_object_get_size (json_node_get_object (node)) : 0;
}

/* Notes under @name how many items were left out, and whether their order changed. */
static void
abridge_list (JsonNode *before, JsonNode *after, const char *name, JsonObject *notes)
{
  g_autoptr (GArray) olds = list_items (before);
  g_autoptr (GArray) news = list_items (after);
  g_autoptr (GPtrArray) old_order = mark_shared (olds, news);
  g_autoptr (GPtrArray) new_order = mark_shared (news, olds);
  JsonObject *note = json_object_new ();

  json_object_set_int_member (note, "count", old_order->len - 1);
  if (!g_strv_equal ((const char *const *) old_order->pdata,
                     (const char *const *) new_order->pdata))
    json_object_set_boolean_member (note, "reordered", TRUE);
  json_object_set_object_member (notes, name, note);
  drop_shared (before, olds);
  drop_shared (after, news);
}

static void
abridge_members (JsonObject *before, JsonObject *after, JsonObject *notes)
{
  g_autoptr (GList) names = json_object_get_members (before);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *old = json_object_get_member (before, name->data);
      JsonNode *now = json_object_get_member (after, name->data);

      if (now != NULL && JSON_NODE_TYPE (old) == JSON_NODE_TYPE (now)
          && MIN (count_items (old), count_items (now)) > LONGEST_WHOLE_LIST)
        abridge_list (old, now, name->data, notes);
    }
}

static char *
dup_with_notes (JsonNode *side, JsonObject *notes)
{
  json_object_set_object_member (json_node_get_object (side), LG_DIFFERENCE_UNCHANGED,
                                 json_object_ref (notes));
  return lg_json_dup_text (side, FALSE);
}

void
lg_difference_abridge (LgDifference *difference)
{
  if (difference->before == NULL || difference->after == NULL)
    return;

  g_autoptr (JsonNode) old = lg_json_parse (difference->before, -1, "", NULL);
  g_autoptr (JsonNode) now = lg_json_parse (difference->after, -1, "", NULL);
  g_autoptr (JsonObject) notes = json_object_new ();
  if (old != NULL && now != NULL)
    abridge_members (json_node_get_object (old), json_node_get_object (now), notes);
  if (json_object_get_size (notes) == 0)
    return;

  g_autofree char *before = dup_with_notes (old, notes);
  g_autofree char *after = dup_with_notes (now, notes);
  g_autofree char *weakening = lg_difference_weigh (difference->object_type, before, after);
  if (g_strcmp0 (weakening, difference->weakening) != 0)
    return;
  g_free (difference->before);
  g_free (difference->after);
  difference->before = g_steal_pointer (&before);
  difference->after = g_steal_pointer (&after);
}
