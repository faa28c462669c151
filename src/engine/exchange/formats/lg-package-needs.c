/* What a package holds only for something else's sake. A project that lacks it gets it, and one
 * that has its own keeps that: a guard about a column is no reason to change the column. */
#include "exchange/formats/lg-formats-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const LgRulesFile *file;
  GHashTable *needed; /* "TYPE OBJECT" */
  JsonObject *own;    /* the project's configuration */
} Deferral;

static void
list_needs (JsonArray *needs, const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      const LgPackageItem *item = items->pdata[i];
      JsonObject *entry;

      if (item->needed_by == NULL)
        continue;
      json_array_add_element (needs, lg_json_new_object (&entry));
      json_object_set_string_member (entry, "object_type", item->object_type);
      json_object_set_string_member (entry, "object", item->object);
      json_object_set_string_member (entry, "needed_by", item->needed_by);
    }
}

JsonNode *
lg_package_list_needs (const LgPackage *package)
{
  JsonArray *needs;
  JsonNode *node = lg_json_new_array (&needs);

  list_needs (needs, package->items);
  list_needs (needs, package->loose_files);
  return node;
}

const char *
lg_json_find_text (JsonNode *object, const char *key)
{
  JsonNode *node = object != NULL && JSON_NODE_HOLDS_OBJECT (object)
                       ? lg_json_find (json_node_get_object (object), key)
                       : NULL;
  return node != NULL && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_string (node) : NULL;
}

static JsonNode *
find_item (JsonObject *owner, const char *key, const char *name_key, const char *name)
{
  g_autoptr (GList) items = lg_json_list_items (owner, key);

  for (GList *item = items; item != NULL; item = item->next)
    if (g_strcmp0 (lg_json_find_text (item->data, name_key), name) == 0)
      return item->data;
  return NULL;
}

/* @part is NULL unless it is a table's column, or a source's input. */
static gboolean
is_needed (const Deferral *deferral, const char *type, const char *name, const char *part)
{
  g_autofree char *label = g_strconcat (type, " ", name, part != NULL ? "." : NULL, part, NULL);

  return g_hash_table_contains (deferral->needed, label);
}

/* Returns: whether @item was any different. */
static gboolean
replace (JsonNode *item, JsonNode *own)
{
  gboolean differs = !json_node_equal (item, own);

  json_node_set_object (item, json_node_get_object (own));
  return differs;
}

/* Adds to @chosen_lookups those that the table's other columns use. */
static void
defer_columns (const Deferral *deferral, JsonNode *table, JsonNode *own, GHashTable *chosen_lookups)
{
  const char *table_name = lg_json_find_text (table, "name");
  g_autoptr (GList) columns = lg_json_list_items (json_node_get_object (table), "columns");

  for (GList *column = columns; column != NULL; column = column->next)
    {
      g_autofree char *name = g_strdup (lg_json_find_text (column->data, "name"));
      const char *lookup = lg_json_find_text (column->data, "lookup");
      JsonNode *own_column =
          own != NULL ? find_item (json_node_get_object (own), "columns", "name", name) : NULL;

      if (!is_needed (deferral, "column", table_name, name))
        {
          if (lookup != NULL)
            g_hash_table_add (chosen_lookups, g_strdup (lookup));
        }
      else if (own_column != NULL && replace (column->data, own_column))
        lg_leave_out (
            deferral->file->left_out,
            _ ("The column “%s” of “%s” stays as the project has it: the file only needs it."),
            name, table_name);
    }
}

/* What the file leaves out stays. But if it has none of the table's rules, it does not mean that
 * pruning should remove them, so the project's are put in. */
static void
defer_table (JsonObject *table, JsonObject *own)
{
  static const char *const coded[] = { "rules", "guards", "checks", NULL };
  g_autoptr (GList) keys = json_object_get_members (table);
  guint n_coded = 0;

  for (GList *key = keys; key != NULL; key = key->next)
    if (g_strv_contains (coded, key->data))
      {
        g_autoptr (GList) items = lg_json_list_items (table, key->data);

        n_coded += g_list_length (items);
      }
    else if (!g_str_equal (key->data, "name") && !g_str_equal (key->data, "columns"))
      json_object_remove_member (table, key->data);
  for (const char *const *key = coded; n_coded == 0 && *key != NULL; key++)
    lg_json_put (table, *key, json_object_dup_member (own, *key));
  lg_json_put (table, "fixes", json_object_dup_member (own, "fixes"));
  lg_json_put (table, "waivers", json_object_dup_member (own, "waivers"));
}

/* A file that lost its folder on export is still the one that the project reads under that name. */
static void
defer_files (const Deferral *deferral, JsonNode *source)
{
  const char *name = lg_json_find_text (source, "name");
  JsonNode *own = find_item (deferral->own, "sources", "name", name);
  g_autoptr (GList) inputs = lg_json_list_items (json_node_get_object (source), "inputs");

  for (GList *input = inputs; input != NULL; input = input->next)
    {
      const char *table = lg_json_find_text (input->data, "table");
      const char *file = lg_json_find_text (input->data, "file");
      const char *own_file =
          own != NULL ? lg_json_find_text (
              find_item (json_node_get_object (own), "inputs", "table", table), "file")
                      : NULL;
      g_autofree char *own_name = own_file != NULL ? g_path_get_basename (own_file) : NULL;

      if (file == NULL || !is_needed (deferral, "file", name, table))
        continue;
      if (g_strcmp0 (own_name, file) == 0)
        json_object_set_string_member (json_node_get_object (input->data), "file", own_file);
      else
        lg_leave_out (deferral->file->left_out,
                      _ ("The source “%s” came without the folder of “%s”, and looks for it beside "
                         "the project."),
                      name, file);
    }
}

static void
defer (const Deferral *deferral, JsonObject *root)
{
  g_autoptr (GHashTable) chosen_lookups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GList) tables = lg_json_list_items (root, "tables");
  g_autoptr (GList) lookups = lg_json_list_items (root, "lookups");
  g_autoptr (GList) sources = lg_json_list_items (root, "sources");

  for (GList *table = tables; table != NULL; table = table->next)
    {
      const char *name = lg_json_find_text (table->data, "name");
      JsonNode *own = find_item (deferral->own, "tables", "name", name);

      defer_columns (deferral, table->data, own, chosen_lookups);
      if (own != NULL && is_needed (deferral, "table", name, NULL))
        defer_table (json_node_get_object (table->data), json_node_get_object (own));
    }

  /* The values of a column that was chosen for export are part of that choice. */
  for (GList *lookup = lookups; lookup != NULL; lookup = lookup->next)
    {
      g_autofree char *name = g_strdup (lg_json_find_text (lookup->data, "name"));
      JsonNode *own = find_item (deferral->own, "lookups", "name", name);

      if (own != NULL && is_needed (deferral, "lookup", name, NULL)
          && !g_hash_table_contains (chosen_lookups, name) && replace (lookup->data, own))
        lg_leave_out (deferral->file->left_out,
                      _ ("The list “%s” stays as the project has it: the file only needs it."),
                      name);
    }
  for (GList *source = sources; source != NULL; source = source->next)
    defer_files (deferral, source->data);
}

void
lg_package_defer_to_project (const LgRulesFile *file, JsonNode *root)
{
  if (!JSON_NODE_HOLDS_OBJECT (root))
    return;

  JsonObject *object = json_node_get_object (root);
  g_autoptr (GHashTable) needed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GList) needs = lg_json_list_items (object, "needed");
  for (GList *need = needs; need != NULL; need = need->next)
    if (lg_json_find_text (need->data, "object_type") != NULL)
      g_hash_table_add (needed, g_strconcat (lg_json_find_text (need->data, "object_type"), " ",
                                             lg_json_find_text (need->data, "object"), NULL));
  json_object_remove_member (object, "needed");

  /* A file whose form cannot be trusted is left for the merge to refuse. */
  g_autoptr (LgConfig) alone =
      file->base != NULL && g_hash_table_size (needed) > 0 ? lg_config_read (root, NULL) : NULL;
  g_autoptr (JsonNode) own = alone != NULL ? lg_config_to_json (file->base) : NULL;
  if (own != NULL)
    defer (&(Deferral){ file, needed, json_node_get_object (own) }, object);
}
