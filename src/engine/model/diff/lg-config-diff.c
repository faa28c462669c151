#include "model/lg-config-diff.h"
#include "model/diff/lg-weakening-private.h"
#include "model/lg-config-json.h"

typedef struct
{
  const char *name;
  const char *key; /* of its list in the JSON */
  gsize offset;    /* of its list in the configuration or the table */
  const LgRecordType *record;
} ObjectType;

static const ObjectType settings_type = { "settings", .record = &lg_settings_record };

static const ObjectType config_lists[] = {
  { "lookup", "lookups", offsetof (LgConfig, lookups), &lg_lookup_record },
  { "table", "tables", offsetof (LgConfig, tables), &lg_table_record },
  { "connection", "connections", offsetof (LgConfig, connections), &lg_connection_record },
  { "source", "sources", offsetof (LgConfig, sources), &lg_source_record },
  { NULL },
};

static const ObjectType table_lists[] = {
  { "column", "columns", offsetof (LgTable, columns), &lg_column_record },
  { "rule", "rules", offsetof (LgTable, rules), &lg_rule_record },
  { "guard", "guards", offsetof (LgTable, guards), &lg_guard_record },
  { "check", "checks", offsetof (LgTable, checks), &lg_check_record },
  { NULL },
};

static const ObjectType *const table_type = &config_lists[1];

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
get_list (gconstpointer owner, const ObjectType *type)
{
  return G_STRUCT_MEMBER_P (owner, type->offset);
}

static guint
count_items (Side owner, const ObjectType *type)
{
  return owner.item != NULL ? (*get_list (owner.item, type))->len : 0;
}

static Side
get_item (Side owner, const ObjectType *type, guint index)
{
  return (Side){ (*get_list (owner.item, type))->pdata[index],
                 json_array_get_object_element (
                     json_object_get_array_member (owner.json, type->key), index) };
}

static char *
dup_json (const ObjectType *type, JsonObject *object)
{
  if (object == NULL)
    return NULL;

  g_autoptr (JsonObject) shown = json_object_new ();
  g_autoptr (GList) keys = json_object_get_members (object);
  for (GList *key = keys; key != NULL; key = key->next)
    json_object_set_member (shown, key->data, json_object_dup_member (object, key->data));
  for (const ObjectType *part = table_lists; type == table_type && part->name != NULL; part++)
    if (json_object_has_member (shown, part->key))
      json_object_remove_member (shown, part->key);

  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), shown);
  return lg_json_dup_text (node, FALSE);
}

static void
add_difference (GPtrArray *differences, const ObjectType *type, const char *table, const char *name,
                Side before, Side after)
{
  LgDifference *difference = g_new0 (LgDifference, 1);

  difference->object_type = type->name;
  difference->object = table != NULL ? g_strconcat (table, ".", name, NULL) : g_strdup (name);
  difference->table = g_strdup (table);
  difference->name = g_strdup (name);
  difference->before = dup_json (type, before.json);
  difference->after = dup_json (type, after.json);
  difference->weakening = lg_weigh (type->record, before.item, after.item);
  g_ptr_array_add (differences, difference);
}

static void compare_lists (GPtrArray *differences, const ObjectType *types, const char *table,
                           Side before, Side after);

static void
compare_items (GPtrArray *differences, const ObjectType *type, const char *table, Side before,
               Side after)
{
  const char *name = lg_item_get_name (after.item != NULL ? after.item : before.item);
  add_difference (differences, type, table, name, before, after);
  if (type == table_type)
    compare_lists (differences, table_lists, name, before, after);
}

static void
compare_lists (GPtrArray *differences, const ObjectType *types, const char *table, Side before,
               Side after)
{
  for (const ObjectType *type = types; type->name != NULL; type++)
    {
      guint n_before = count_items (before, type);
      g_autofree Side *olds = g_new (Side, n_before);
      g_autoptr (GHashTable) unmatched = g_hash_table_new (g_str_hash, g_str_equal);

      for (guint i = 0; i < n_before; i++)
        {
          olds[i] = get_item (before, type, i);
          g_hash_table_insert (unmatched, (gpointer) lg_item_get_name (olds[i].item), &olds[i]);
        }
      for (guint i = 0; i < count_items (after, type); i++)
        {
          Side new = get_item (after, type, i);
          const Side *old = g_hash_table_lookup (unmatched, lg_item_get_name (new.item));
          compare_items (differences, type, table, old != NULL ? *old : (Side){ NULL }, new);
          g_hash_table_remove (unmatched, lg_item_get_name (new.item));
        }
      for (guint i = 0; i < n_before; i++)
        if (g_hash_table_contains (unmatched, lg_item_get_name (olds[i].item)))
          compare_items (differences, type, table, olds[i], (Side){ NULL });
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

  add_difference (all, &settings_type, NULL, settings_type.name,
                  (Side){ before, json_node_get_object (old_settings) },
                  (Side){ after, json_node_get_object (new_settings) });
  compare_lists (all, config_lists, NULL, (Side){ before, json_node_get_object (old_json) },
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
  for (const ObjectType *type = table_lists; type->name != NULL; type++)
    {
      GPtrArray *parts = *get_list (a, type);
      *get_list (a, type) = *get_list (b, type);
      *get_list (b, type) = parts;
    }
}

/* Gives @owner the item called @name as @old_owner has it, or lacks it. */
static void
restore_item (gpointer owner, gconstpointer old_owner, const ObjectType *type, const char *name)
{
  GPtrArray *items = *get_list (owner, type);
  int index = lg_items_find_index (items, name);
  int old_index = old_owner != NULL ? lg_items_find_index (*get_list (old_owner, type), name) : -1;
  gpointer old = old_index >= 0 ? lg_record_copy (type->record,
                                                  (*get_list (old_owner, type))->pdata[old_index])
                                : NULL;

  /* A table's parts are differences of their own. */
  if (type == table_type && old != NULL && index >= 0)
    swap_parts (old, items->pdata[index]);
  if (index >= 0)
    g_ptr_array_remove_index (items, (guint) index);
  if (old != NULL)
    g_ptr_array_insert (items, index >= 0 ? index : MIN (old_index, (int) items->len), old);
}

static void
take_back (LgConfig *config, const LgConfig *before, const LgDifference *difference)
{
  LgTable *table = lg_config_find_table (config, difference->table);

  if (strcmp (difference->object_type, settings_type.name) == 0)
    {
      config->guard_adhoc_jobs = before->guard_adhoc_jobs;
      config->keep_jobs = before->keep_jobs;
    }
  for (const ObjectType *type = config_lists; type->name != NULL; type++)
    if (strcmp (type->name, difference->object_type) == 0)
      restore_item (config, before, type, difference->name);
  for (const ObjectType *type = table_lists; table != NULL && type->name != NULL; type++)
    if (strcmp (type->name, difference->object_type) == 0)
      restore_item (table, lg_config_find_table (before, difference->table), type,
                    difference->name);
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
