#include "model/lg-config-diff.h"
#include "model/diff/lg-weakening-private.h"
#include "model/json/lg-fields-private.h"
#include "model/lg-config-json.h"

#define SETTINGS "settings"
#define ORDER_OF_FIXES "order_of_fixes"

/* The items of the configuration's lists, and of a table's, are objects of their own. References
 * have no name, and so count as their table's properties. */
static gboolean
lists_objects (const LgField *field)
{
  return field->codec == &lg_codec_list && field->detail != &lg_reference_record;
}

/* An object on one side of the comparison; both are NULL where it does not exist. */
typedef struct
{
  gconstpointer item;
  JsonObject *json;
} Side;

static void
difference_free (gpointer data)
{
  LgDifference *difference = data;
  g_free (difference->object);
  g_free (difference->table);
  g_free (difference->name);
  g_free (difference->before);
  g_free (difference->after);
  g_free (difference->weakening);
  g_free (difference);
}

static GPtrArray **
get_list (gconstpointer owner, const LgField *list)
{
  return G_STRUCT_MEMBER_P (owner, list->offset);
}

static guint
count_items (Side owner, const LgField *list)
{
  return owner.item != NULL && lists_objects (list) ? (*get_list (owner.item, list))->len : 0;
}

static Side
get_item (Side owner, const LgField *list, guint index)
{
  return (Side){ (*get_list (owner.item, list))->pdata[index],
                 json_array_get_object_element (
                     json_object_get_array_member (owner.json, list->key), index) };
}

static char *
dup_json (const LgRecordType *type, JsonObject *object)
{
  if (object == NULL)
    return NULL;

  g_autoptr (JsonObject) shown = json_object_new ();
  g_autoptr (GList) keys = json_object_get_members (object);
  for (GList *key = keys; key != NULL; key = key->next)
    json_object_set_member (shown, key->data, json_object_dup_member (object, key->data));
  for (const LgField *part = type->fields; type == &lg_table_record && part->key != NULL; part++)
    if (lists_objects (part))
      json_object_remove_member (shown, part->key);

  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), shown);
  return lg_json_dup_text (node, FALSE);
}

static void
add_difference (GPtrArray *differences, const LgRecordType *type, const char *table,
                const char *name, Side before, Side after)
{
  LgDifference *difference = g_new0 (LgDifference, 1);

  difference->object_type = type->label != NULL ? type->label : SETTINGS;
  difference->object = table != NULL ? g_strconcat (table, ".", name, NULL) : g_strdup (name);
  difference->table = g_strdup (table);
  difference->name = g_strdup (name);
  difference->before = dup_json (type, before.json);
  difference->after = dup_json (type, after.json);
  difference->weakening = lg_weigh (type, before.item, after.item);
  g_ptr_array_add (differences, difference);
}

static void compare_lists (GPtrArray *differences, const LgRecordType *owner, const char *table,
                           Side before, Side after);

/* Returns: the codes of @table's fixes that @other has too, in order. */
static JsonNode *
list_shared_fixes (const LgTable *table, const LgTable *other)
{
  JsonArray *codes = json_array_new ();
  JsonNode *node = json_node_new (JSON_NODE_ARRAY);

  for (guint i = 0; i < table->fixes->len; i++)
    if (lg_items_find (other->fixes, lg_item_get_name (table->fixes->pdata[i])) != NULL)
      json_array_add_string_element (codes, lg_item_get_name (table->fixes->pdata[i]));
  json_node_take_array (node, codes);
  return node;
}

/* Fixes run in their order, so a new order is a change to the table. */
static void
show_order_of_fixes (Side before, Side after)
{
  g_autoptr (JsonNode) old = list_shared_fixes (before.item, after.item);
  g_autoptr (JsonNode) now = list_shared_fixes (after.item, before.item);

  if (json_node_equal (old, now))
    return;
  json_object_set_member (before.json, ORDER_OF_FIXES, g_steal_pointer (&old));
  json_object_set_member (after.json, ORDER_OF_FIXES, g_steal_pointer (&now));
}

static void
compare_items (GPtrArray *differences, const LgRecordType *type, const char *table, Side before,
               Side after)
{
  const char *name = lg_item_get_name (after.item != NULL ? after.item : before.item);
  if (type == &lg_table_record && before.item != NULL && after.item != NULL)
    show_order_of_fixes (before, after);
  add_difference (differences, type, table, name, before, after);
  if (type == &lg_table_record)
    compare_lists (differences, type, name, before, after);
}

static void
compare_lists (GPtrArray *differences, const LgRecordType *owner, const char *table, Side before,
               Side after)
{
  for (const LgField *list = owner->fields; list->key != NULL; list++)
    {
      guint n_before = count_items (before, list);
      g_autofree Side *olds = g_new (Side, n_before);
      g_autoptr (GHashTable) unmatched = g_hash_table_new (g_str_hash, g_str_equal);

      for (guint i = 0; i < n_before; i++)
        {
          olds[i] = get_item (before, list, i);
          g_hash_table_insert (unmatched, (gpointer) lg_item_get_name (olds[i].item), &olds[i]);
        }
      for (guint i = 0; i < count_items (after, list); i++)
        {
          Side new = get_item (after, list, i);
          const Side *old = g_hash_table_lookup (unmatched, lg_item_get_name (new.item));
          compare_items (differences, list->detail, table, old != NULL ? *old : (Side){ NULL },
                         new);
          g_hash_table_remove (unmatched, lg_item_get_name (new.item));
        }
      for (guint i = 0; i < n_before; i++)
        if (g_hash_table_contains (unmatched, lg_item_get_name (olds[i].item)))
          compare_items (differences, list->detail, table, olds[i], (Side){ NULL });
    }
}

GPtrArray *
lg_config_diff (const LgConfig *before, const LgConfig *after, gboolean with_equal)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (JsonNode) old_settings = lg_settings_to_json (before);
  g_autoptr (JsonNode) new_settings = lg_settings_to_json (after);
  g_autoptr (JsonNode) old_json = lg_config_to_json (before);
  g_autoptr (JsonNode) new_json = lg_config_to_json (after);

  add_difference (all, &lg_settings_record, NULL, SETTINGS,
                  (Side){ before, json_node_get_object (old_settings) },
                  (Side){ after, json_node_get_object (new_settings) });
  compare_lists (all, &lg_config_record, NULL, (Side){ before, json_node_get_object (old_json) },
                 (Side){ after, json_node_get_object (new_json) });

  GPtrArray *differences = g_ptr_array_new_with_free_func (difference_free);
  for (guint i = 0; i < all->len; i++)
    {
      LgDifference *difference = all->pdata[i];
      if (with_equal || g_strcmp0 (difference->before, difference->after) != 0)
        g_ptr_array_add (differences, difference);
      else
        difference_free (difference);
    }
  return differences;
}

static const LgRecordType *
find_listed_type (const LgRecordType *owner, const char *object_type)
{
  for (const LgField *list = owner->fields; list->key != NULL; list++)
    if (lists_objects (list)
        && g_strcmp0 (((const LgRecordType *) list->detail)->label, object_type) == 0)
      return list->detail;
  return NULL;
}

/* Returns: whether @json (nullable) could be read into @record. */
static gboolean
read_side (const LgRecordType *type, const char *json, gpointer *record)
{
  g_autoptr (JsonNode) node = json != NULL ? lg_json_parse (json, -1, "", NULL) : NULL;

  if (node == NULL || !JSON_NODE_HOLDS_OBJECT (node))
    return json == NULL;
  json_object_remove_member (json_node_get_object (node), ORDER_OF_FIXES);
  json_object_remove_member (json_node_get_object (node), LG_DIFFERENCE_UNCHANGED);
  *record = lg_record_read (type, node, NULL);
  return *record != NULL;
}

char *
lg_difference_weigh (const char *object_type, const char *before, const char *after)
{
  const LgRecordType *type = g_strcmp0 (object_type, SETTINGS) == 0
                                 ? &lg_settings_record
                                 : find_listed_type (&lg_config_record, object_type);
  gpointer old = NULL, now = NULL;
  char *weakening = NULL;

  if (type == NULL)
    type = find_listed_type (&lg_table_record, object_type);
  if (type == NULL || (before == NULL && after == NULL))
    return NULL;
  if (read_side (type, before, &old) && read_side (type, after, &now))
    weakening = lg_weigh (type, old, now);
  if (old != NULL)
    lg_record_free (type, old);
  if (now != NULL)
    lg_record_free (type, now);
  return weakening;
}

static gboolean
is_same_object (gconstpointer a, gconstpointer b)
{
  const LgDifference *first = a, *second = b;
  return strcmp (first->object_type, second->object_type) == 0
         && g_strcmp0 (first->table, second->table) == 0 && strcmp (first->name, second->name) == 0;
}

static void
swap_parts (LgTable *a, LgTable *b)
{
  for (const LgField *list = lg_table_record.fields; list->key != NULL; list++)
    if (lists_objects (list))
      {
        GPtrArray *parts = *get_list (a, list);
        *get_list (a, list) = *get_list (b, list);
        *get_list (b, list) = parts;
      }
}

/* Gives @owner the item called @name as @old_owner has it, or lacks it. */
static void
restore_item (gpointer owner, gconstpointer old_owner, const LgField *list, const char *name)
{
  GPtrArray *items = *get_list (owner, list);
  const GPtrArray *olds = old_owner != NULL ? *get_list (old_owner, list) : NULL;
  int index = lg_items_find_index (items, name);
  int old_index = olds != NULL ? lg_items_find_index (olds, name) : -1;
  gpointer old = old_index >= 0 ? lg_record_copy (list->detail, olds->pdata[old_index]) : NULL;

  /* A table's parts are differences of their own. */
  if (list->detail == &lg_table_record && old != NULL && index >= 0)
    swap_parts (old, items->pdata[index]);
  if (index >= 0)
    g_ptr_array_remove_index (items, (guint) index);
  if (old != NULL)
    g_ptr_array_insert (items, index >= 0 ? index : MIN (old_index, (int) items->len), old);
}

static void
take_back (LgConfig *config, const LgConfig *before, const LgDifference *difference)
{
  const char *table = difference->table;
  const LgRecordType *type = table != NULL ? &lg_table_record : &lg_config_record;
  gpointer owner = table != NULL ? (gpointer) lg_config_find_table (config, table) : config;
  gconstpointer old = table != NULL ? (gconstpointer) lg_config_find_table (before, table) : before;

  if (strcmp (difference->object_type, SETTINGS) == 0)
    {
      config->guard_adhoc_jobs = before->guard_adhoc_jobs;
      config->keep_jobs = before->keep_jobs;
      config->time_limit_minutes = before->time_limit_minutes;
    }
  for (const LgField *list = type->fields; owner != NULL && list->key != NULL; list++)
    if (lists_objects (list)
        && strcmp (((const LgRecordType *) list->detail)->label, difference->object_type) == 0)
      restore_item (owner, old, list, difference->name);
}

LgConfig *
lg_config_apply_differences (const LgConfig *before, const LgConfig *after, const GPtrArray *chosen,
                             GError **error)
{
  g_autoptr (GPtrArray) differences = lg_config_diff (before, after, FALSE);
  g_autoptr (LgConfig) config = lg_config_copy (after);

  for (guint i = 0; i < differences->len; i++)
    if (!g_ptr_array_find_with_equal_func ((GPtrArray *) chosen, differences->pdata[i],
                                           is_same_object, NULL))
      take_back (config, before, differences->pdata[i]);
  return lg_config_validate (config, error) ? g_steal_pointer (&config) : NULL;
}
