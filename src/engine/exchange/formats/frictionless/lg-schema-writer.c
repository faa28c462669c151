/* Writing Table Schemas and Data Packages. */
#include "exchange/formats/frictionless/lg-frictionless-private.h"

#include <glib/gi18n-lib.h>

static JsonNode *
make_names (const char *const *names, guint n_names)
{
  JsonArray *array;
  JsonNode *node = lg_json_new_array (&array);
  for (guint i = 0; i < n_names; i++)
    json_array_add_string_element (array, names[i]);
  return node;
}

static JsonNode *
make_name_list (const GPtrArray *names)
{
  return make_names ((const char *const *) names->pdata, names->len);
}

void
lg_schema_report_property (const LgSchemaWriter *writer, const char *owner, gboolean is_set,
                           const char *key)
{
  if (is_set)
    lg_leave_out (writer->left_out, _ ("A Table Schema has no place for “%s” of “%s”."), key,
                  owner);
}

JsonNode *
lg_schema_make_missing_values (const LgTable *table, const LgColumn *column)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  JsonArray *missing;
  JsonNode *node = lg_json_new_array (&missing);

  g_ptr_array_add (all, (gpointer) "");
  for (GStrv text = table->read->nulls; text != NULL && *text != NULL; text++)
    g_ptr_array_add (all, *text);
  if (column != NULL)
    g_ptr_array_extend (all, column->nulls, NULL, NULL);
  for (guint i = 0; i < all->len; i++)
    if (g_hash_table_add (seen, all->pdata[i]))
      json_array_add_string_element (missing, all->pdata[i]);
  return node;
}

/* Takes @own and @theirs. */
static void
add_foreign_key (const LgSchemaWriter *writer, JsonArray *keys, JsonNode *own, const char *target,
                 JsonNode *theirs)
{
  JsonObject *key, *reference;

  json_array_add_element (keys, lg_json_new_object (&key));
  lg_json_put (key, "fields", own);
  lg_json_put (key, "reference", lg_json_new_object (&reference));
  if (strcmp (target, writer->table->name) == 0)
    target = "";
  else if (writer->resources != NULL)
    target = g_hash_table_lookup (writer->resources, target);
  json_object_set_string_member (reference, "resource", target);
  lg_json_put (reference, "fields", theirs);
}

static void
add_column_key (const LgSchemaWriter *writer, JsonArray *keys, const char *column,
                const char *table, const char *target_column)
{
  const LgTable *target = lg_config_find_table (writer->config, table);
  if (target != NULL)
    add_foreign_key (writer, keys, make_names (&column, 1), table,
                     target_column != NULL ? make_names (&target_column, 1)
                                           : make_name_list (target->key));
}

static void
put_keys (const LgSchemaWriter *writer, JsonObject *schema)
{
  const LgTable *table = writer->table;
  g_autoptr (JsonArray) foreign = json_array_new ();
  g_autoptr (JsonArray) unique = json_array_new ();

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      const LgLookup *lookup = lg_config_find_lookup (writer->config, column->lookup);
      if (column->impact == LG_IMPACT_WARNING)
        continue;
      add_column_key (writer, foreign, column->name, column->reference_table,
                      column->reference_column);
      if (lookup != NULL)
        add_column_key (writer, foreign, column->name, lookup->table, lookup->column);
    }
  for (guint i = 0; i < table->references->len; i++)
    {
      const LgReference *reference = table->references->pdata[i];
      add_foreign_key (
          writer, foreign, make_name_list (reference->columns), reference->table,
          make_name_list (lg_config_find_table (writer->config, reference->table)->key));
    }
  for (guint i = 0; i < table->checks->len; i++)
    {
      LgCheck *check = table->checks->pdata[i];
      if (check->kind != &lg_no_duplicates_check || !check->enabled
          || check->impact == LG_IMPACT_WARNING)
        continue;
      json_array_add_element (unique, make_name_list (LG_NO_DUPLICATES_CHECK (check)->columns));
      g_hash_table_add (writer->carried, check);
      lg_leave_out (writer->left_out,
                    _ ("“%s.%s” is written as uniqueKeys, which some tools do not check."),
                    table->name, check->code);
    }

  if (table->key->len > 0)
    lg_json_put (schema, "primaryKey", make_name_list (table->key));
  if (json_array_get_length (unique) > 0)
    json_object_set_array_member (schema, "uniqueKeys", g_steal_pointer (&unique));
  if (json_array_get_length (foreign) > 0)
    json_object_set_array_member (schema, "foreignKeys", g_steal_pointer (&foreign));
}

/* A schema asks for all of its fields or for any one, and we take headers in any order. */
static void
put_fields_match (const LgSchemaWriter *writer, JsonObject *schema)
{
  const LgTable *table = writer->table;
  g_autoptr (GHashTable) needed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) rules = g_ptr_array_new ();

  for (guint i = 0; i < table->rules->len; i++)
    {
      LgRule *rule = table->rules->pdata[i];
      if (rule->kind != &lg_columns_exist_rule || !rule->enabled
          || rule->impact == LG_IMPACT_WARNING)
        continue;
      g_ptr_array_add (rules, rule);
      for (guint column = 0; column < LG_COLUMNS_EXIST_RULE (rule)->columns->len; column++)
        g_hash_table_add (needed, LG_COLUMNS_EXIST_RULE (rule)->columns->pdata[column]);
    }
  for (guint i = 0; i < table->key->len; i++)
    g_hash_table_add (needed, table->key->pdata[i]);

  gboolean needs_all = rules->len > 0 && g_hash_table_size (needed) == table->columns->len;
  for (guint i = 0; needs_all && i < rules->len; i++)
    g_hash_table_add (writer->carried, rules->pdata[i]);
  json_object_set_string_member (schema, "fieldsMatch", needs_all ? "subset" : "partial");
}

/* Where other tools judge the same constraints in another way. */
static void
report_habits (const LgSchemaWriter *writer)
{
  const LgTable *table = writer->table;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  gboolean compares_rows = table->references->len > 0;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      compares_rows |= column->unique || column->reference_table != NULL;
      if (lg_type_is_number (column->type)
          || (column->type >= LG_TYPE_DATE && column->format == NULL))
        g_ptr_array_add (names, column->name);
    }

  g_autofree char *joined = lg_names_join (names, names->len);
  if (names->len > 0)
    lg_leave_out (writer->left_out,
                  _ ("A Table Schema cannot state every spelling that “%s” takes in %s. Other "
                     "tools may judge grouped digits and unusual dates or times differently."),
                  table->name, joined);
  if (table->read->verbatim <= 0)
    lg_leave_out (writer->left_out,
                  _ ("Other tools do not trim the cells of “%s”, or compose their accents."),
                  table->name);
  if (compares_rows)
    lg_leave_out (writer->left_out,
                  _ ("Other tools count rejected rows too, when they check the unique values and "
                     "references of “%s”."),
                  table->name);
}

/* The configuration's JSON has only what is set, so a new key cannot be lost in silence. */
static void
report_keys (const LgSchemaWriter *writer, const char *owner, JsonObject *object,
             const char *const *carried)
{
  g_autoptr (GList) keys = json_object_get_members (object);

  for (GList *key = keys; key != NULL; key = key->next)
    lg_schema_report_property (writer, owner, !g_strv_contains (carried, key->data), key->data);
}

static void
report_properties (const LgSchemaWriter *writer)
{
  static const char *const of_table[] = { "name",  "description", "key",    "columns", "references",
                                          "rules", "guards",      "checks", "read",    NULL };
  static const char *const of_column[] = { "name",         "description", "type",   "format",
                                           "decimal_mark", "required",    "unique", "lookup",
                                           "references",   "nulls",       NULL };
  const LgTable *table = writer->table;
  g_autoptr (JsonNode) json = lg_table_to_json (table, FALSE);
  JsonArray *columns = json_object_get_array_member (json_node_get_object (json), "columns");

  for (guint i = 0; i < table->columns->len; i++)
    {
      g_autofree char *owner =
          g_strconcat (table->name, ".", lg_table_get_column (table, i)->name, NULL);

      report_keys (writer, owner, json_array_get_object_element (columns, i), of_column);
    }
  report_keys (writer, table->name, json_node_get_object (json), of_table);
}

static void
report_rest (const LgSchemaWriter *writer)
{
  const LgTable *table = writer->table;
  const GPtrArray *lists[] = { table->rules, table->waivers, table->guards, table->checks };
  g_autoptr (JsonNode) read = lg_record_write (&lg_read_settings_record, table->read, NULL, FALSE);

  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++)
    for (guint i = 0; i < lists[l]->len; i++)
      if (!g_hash_table_contains (writer->carried, lists[l]->pdata[i]))
        lg_leave_out (writer->left_out,
                      _ ("A Table Schema cannot express “%s.%s”, or not all of it."), table->name,
                      lg_item_get_name (lists[l]->pdata[i]));
  if (g_hash_table_size (writer->carried) > 0)
    lg_leave_out (
        writer->left_out,
        _ ("The rules of “%s” that became constraints lose their codes, messages, tags and "
           "consequences."),
        table->name);
  lg_schema_report_property (
      writer, table->name,
      json_object_get_size (json_node_get_object (read)) > (table->read->nulls != NULL), "read");
}

static JsonNode *
make_schema (const LgTable *table, const LgConfig *config, GHashTable *resources,
             GPtrArray *left_out)
{
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);
  LgSchemaWriter writer = { config, table, resources, carried, left_out };
  JsonObject *schema;
  JsonArray *fields;
  JsonNode *node = lg_json_new_object (&schema);

  lg_json_put (schema, "description", lg_json_new_string (table->description));
  lg_json_put (schema, "fields", lg_json_new_array (&fields));
  for (guint i = 0; i < table->columns->len; i++)
    json_array_add_element (fields,
                            lg_schema_field_write (&writer, lg_table_get_column (table, i)));
  put_fields_match (&writer, schema);
  lg_json_put (schema, "missingValues", lg_schema_make_missing_values (table, NULL));
  put_keys (&writer, schema);
  report_properties (&writer);
  report_rest (&writer);
  report_habits (&writer);
  return node;
}

JsonNode *
lg_table_schema_write (const LgTable *table, const LgConfig *config, GPtrArray *left_out)
{
  return make_schema (table, config, NULL, left_out);
}

/* Returns: (transfer full): for each table's name, one that a resource may have. */
static GHashTable *
name_resources (const LgConfig *config)
{
  GHashTable *resources = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < config->tables->len; i++)
    {
      const char *table = lg_item_get_name (config->tables->pdata[i]);
      g_autofree char *ascii = g_str_to_ascii (table, "C");
      g_autofree char *stem =
          g_strcanon (g_ascii_strdown (ascii, -1), G_CSET_a_2_z G_CSET_DIGITS ".-", '_');
      char *name = g_strdup (stem);

      for (guint number = 2; g_hash_table_contains (taken, name); number++)
        {
          g_free (name);
          name = g_strdup_printf ("%s-%u", stem, number);
        }
      g_hash_table_add (taken, name);
      g_hash_table_insert (resources, (gpointer) table, name);
    }
  return resources;
}

JsonNode *
lg_data_package_write (const LgConfig *config, GPtrArray *left_out)
{
  g_autoptr (GHashTable) names = name_resources (config);
  JsonObject *package, *resource;
  JsonArray *resources, *no_rows;
  JsonNode *node = lg_json_new_object (&package);

  lg_json_put (package, "resources", lg_json_new_array (&resources));
  for (guint i = 0; i < config->tables->len; i++)
    {
      const LgTable *table = config->tables->pdata[i];
      const char *name = g_hash_table_lookup (names, table->name);

      json_array_add_element (resources, lg_json_new_object (&resource));
      json_object_set_string_member (resource, "name", name);
      if (strcmp (name, table->name) != 0)
        json_object_set_string_member (resource, LG_OWN_TABLE_NAME, table->name);
      /* A resource must have a path or rows, and an export never has rows. */
      lg_json_put (resource, "data", lg_json_new_array (&no_rows));
      lg_json_put (resource, "schema", make_schema (table, config, names, left_out));
    }
  return node;
}
