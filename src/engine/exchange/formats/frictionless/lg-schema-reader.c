/* Reading Table Schemas and Data Packages. */
#include "exchange/formats/frictionless/lg-frictionless-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const LgRulesFile *file;
  LgConfig *config;
  GPtrArray *foreign_keys; /* for each table its list, read once all tables are there */
} Reader;

static guint
count_elements (JsonNode *list)
{
  return list != NULL ? json_array_get_length (json_node_get_array (list)) : 0;
}

static JsonNode *
get_element (JsonNode *list, guint index)
{
  return json_array_get_element (json_node_get_array (list), index);
}

static void
read_missing_values (LgProperties *schema, LgTable *table)
{
  g_autoptr (GPtrArray) texts = lg_properties_take_texts (schema, "missingValues");
  guint empty;

  if (texts == NULL)
    return;
  if (g_ptr_array_find_with_equal_func (texts, "", g_str_equal, &empty))
    g_ptr_array_remove_index (texts, empty);
  else
    lg_properties_report (schema, _ ("An empty cell is always missing, though missingValues does "
                                     "not list it."));
  if (texts->len == 0)
    return;
  g_ptr_array_add (texts, NULL);
  table->read->nulls = (GStrv) g_ptr_array_steal (texts, NULL);
}

static void
read_unique_keys (LgProperties *schema, LgTable *table)
{
  JsonNode *keys = lg_properties_take (schema, "uniqueKeys", JSON_NODE_ARRAY);

  for (guint i = 0; i < count_elements (keys); i++)
    {
      g_autoptr (LgCheck) check = lg_check_new (LG_CHECK_NO_DUPLICATES, NULL);
      if (!lg_json_read_scalars (get_element (keys, i), check->columns, NULL))
        {
          lg_properties_report (schema, _ ("Item %u of uniqueKeys is not a list of fields."),
                                i + 1);
          continue;
        }
      g_autofree char *names = lg_names_join (check->columns, check->columns->len);
      g_autofree char *name = g_strconcat ("unique ", names, NULL);
      check->code = lg_table_make_code (table, name);
      g_ptr_array_add (table->checks, g_steal_pointer (&check));
    }
}

static LgTable *
read_schema (Reader *reader, JsonObject *object, const char *name, GError **error)
{
  g_autoptr (LgProperties) schema =
      lg_properties_new (object, reader->file->left_out, _ ("Table “%s”"), name);
  JsonNode *fields = lg_properties_take (schema, "fields", JSON_NODE_ARRAY);
  JsonNode *foreign_keys = lg_properties_take (schema, "foreignKeys", JSON_NODE_ARRAY);
  GPtrArray *key = lg_properties_take_texts (schema, "primaryKey");
  LgTable *table = lg_table_new (name);

  g_ptr_array_add (reader->config->tables, table);
  g_ptr_array_add (reader->foreign_keys, foreign_keys != NULL
                                             ? json_node_ref (foreign_keys)
                                             : lg_json_new_array (&(JsonArray *){ NULL }));
  if (key != NULL)
    g_ptr_array_extend_and_steal (table->key, key);
  if (count_elements (fields) == 0 || count_elements (fields) > LG_MAX_COLUMNS)
    {
      lg_refuse (error, _ ("“fields” must be a list of 1 to 1,900 columns."));
      return NULL;
    }

  for (guint i = 0; i < count_elements (fields); i++)
    if (!lg_schema_field_read (get_element (fields, i), table, reader->config,
                               reader->file->left_out, error))
      {
        g_prefix_error (error, _ ("field %u: "), i + 1);
        return NULL;
      }
  table->description = lg_properties_take_description (schema);
  read_missing_values (schema, table);
  read_unique_keys (schema, table);
  lg_properties_report_untaken (schema);
  return table;
}

/* Returns: whether a reference from the columns @own to @target's @theirs could be added. */
static gboolean
add_reference (LgTable *table, const GPtrArray *own, const LgTable *target, GPtrArray *theirs)
{
  LgColumn *column = own->len == 1 ? lg_items_find (table->columns, own->pdata[0]) : NULL;
  if (column != NULL && column->reference_table == NULL)
    {
      column->reference_table = g_strdup (target->name);
      column->reference_column = g_strdup (theirs->pdata[0]);
      return TRUE;
    }
  if (theirs->len != target->key->len)
    return FALSE;

  LgReference *reference = lg_reference_new (target->name);
  guint position;
  for (guint i = 0; i < target->key->len; i++)
    if (g_ptr_array_find_with_equal_func (theirs, target->key->pdata[i], g_str_equal, &position))
      g_ptr_array_add (reference->columns, g_strdup (own->pdata[position]));
  if (reference->columns->len != own->len)
    {
      lg_reference_free (reference);
      return FALSE;
    }
  g_ptr_array_add (table->references, reference);
  return TRUE;
}

static const LgTable *
find_target (const Reader *reader, const LgTable *table, const char *resource)
{
  if (resource == NULL || *resource == '\0' || strcmp (resource, "self") == 0)
    return table;

  const LgTable *target = lg_items_find_any_case (reader->config->tables, resource);
  if (target == NULL && reader->file->base != NULL)
    target = lg_items_find_any_case (reader->file->base->tables, resource);
  return target;
}

static gboolean
read_foreign_key (const Reader *reader, LgTable *table, JsonNode *node)
{
  JsonNode *inner = JSON_NODE_HOLDS_OBJECT (node)
                        ? lg_json_find (json_node_get_object (node), "reference")
                        : NULL;
  if (inner == NULL || !JSON_NODE_HOLDS_OBJECT (inner))
    return FALSE;

  g_autoptr (LgProperties) key = lg_properties_new (
      json_node_get_object (node), reader->file->left_out, _ ("Table “%s”"), table->name);
  g_autoptr (LgProperties) reference =
      lg_properties_new (json_node_get_object (inner), NULL, "%s", "");
  g_autoptr (GPtrArray) own = lg_properties_take_texts (key, "fields");
  g_autoptr (GPtrArray) theirs = lg_properties_take_texts (reference, "fields");
  g_autofree char *resource = lg_properties_take_text (reference, "resource");
  if (own == NULL || theirs == NULL || own->len == 0 || own->len != theirs->len)
    return FALSE;

  const LgTable *target = find_target (reader, table, resource);
  g_autofree char *names = lg_names_join (own, own->len);
  if (target == NULL)
    lg_properties_report (key,
                          _ ("The foreign key on %s leads to “%s”, and there is no such table."),
                          names, resource);
  else if (!add_reference (table, own, target, theirs))
    lg_properties_report (key, _ ("The foreign key on %s does not lead to the whole key of “%s”."),
                          names, target->name);
  return TRUE;
}

static gboolean
read_foreign_keys (const Reader *reader, GError **error)
{
  for (guint t = 0; t < reader->config->tables->len; t++)
    {
      LgTable *table = reader->config->tables->pdata[t];
      for (guint i = 0; i < count_elements (reader->foreign_keys->pdata[t]); i++)
        if (!read_foreign_key (reader, table, get_element (reader->foreign_keys->pdata[t], i)))
          {
            lg_refuse (
                error,
                _ ("Foreign key %u needs “fields”, and a “reference” with as many “fields”."),
                i + 1);
            return lg_refuse_in (error, _ ("table"), table->name);
          }
    }
  return TRUE;
}

static void
read_dialect (LgProperties *resource, LgReadSettings *read)
{
  JsonNode *node = lg_properties_take (resource, "dialect", JSON_NODE_OBJECT);
  if (node == NULL)
    return;

  g_autoptr (LgProperties) dialect =
      lg_properties_new (json_node_get_object (node), resource->left_out, "%s", resource->place);
  read->separator = lg_properties_take_text (dialect, "delimiter");
  read->quote = lg_properties_take_text (dialect, "quoteChar");
  read->sheet = lg_properties_take_text (dialect, "sheetName");
  if (!lg_properties_take_flag (dialect, "header", TRUE))
    read->header_row = 0;

  /* Any line end is read, and cells are trimmed anyway. */
  lg_properties_take (dialect, "lineTerminator", JSON_NODE_VALUE);
  lg_properties_take (dialect, "skipInitialSpace", JSON_NODE_VALUE);
  if (!lg_properties_take_flag (dialect, "doubleQuote", TRUE))
    lg_properties_report (dialect, _ ("A doubled quote always stands for one (doubleQuote)."));
  lg_properties_report_untaken (dialect);
}

/* Importing connects nowhere, and a package has no business outside its folder. */
static gboolean
is_beside (const char *path)
{
  g_auto (GStrv) steps = g_strsplit (path, "/", -1);
  return !g_path_is_absolute (path) && strchr (path, ':') == NULL
         && !g_strv_contains ((const char *const *) steps, "..");
}

/* Sets @schema to NULL if the resource has none that may be read. */
static gboolean
load_schema (const Reader *reader, LgProperties *resource, JsonNode **schema, GError **error)
{
  JsonNode *inline_schema = lg_properties_take (resource, "schema", JSON_NODE_OBJECT);
  g_autofree char *link = lg_properties_take_text (resource, "schema");

  *schema = inline_schema != NULL ? json_node_ref (inline_schema) : NULL;
  if (link == NULL || !is_beside (link))
    {
      if (link != NULL)
        lg_properties_report (resource, _ ("Its schema, %s, is not in the package’s folder."),
                              link);
      else if (*schema == NULL)
        lg_properties_report (resource, _ ("It has no schema."));
      return TRUE;
    }

  g_autofree char *folder = g_path_get_dirname (reader->file->path);
  g_autofree char *path = g_build_filename (folder, link, NULL);
  gsize size;
  g_autofree char *bytes = lg_rules_file_load (path, &size, error);
  *schema = bytes != NULL ? lg_json_parse (bytes, (gssize) size, path, error) : NULL;
  return *schema != NULL && lg_json_expect (*schema, JSON_NODE_OBJECT, error);
}

static gboolean
read_resource (Reader *reader, JsonObject *object, guint index, GError **error)
{
  JsonNode *name_node = lg_json_find (object, "name");
  g_autofree char *name = g_strdup_printf ("resource_%u", index + 1);
  if (name_node != NULL)
    lg_json_read_scalar (name_node, &name, NULL);

  g_autoptr (LgProperties) resource =
      lg_properties_new (object, reader->file->left_out, _ ("Resource “%s”"), name);
  g_autoptr (JsonNode) schema = NULL;
  if (!load_schema (reader, resource, &schema, error))
    return lg_refuse_in (error, _ ("resource"), name);
  if (schema == NULL)
    return TRUE;

  LgTable *table = read_schema (reader, json_node_get_object (schema), name, error);
  if (table == NULL)
    return lg_refuse_in (error, _ ("resource"), name);
  if (table->description == NULL)
    table->description = lg_properties_take_description (resource);
  table->read->encoding = lg_properties_take_text (resource, "encoding");
  if (g_strcmp0 (table->read->encoding, "utf-8-sig") == 0)
    lg_replace_string (&table->read->encoding, "utf-8");
  read_dialect (resource, table->read);
  lg_properties_take (resource, "name", JSON_NODE_VALUE);
  lg_properties_report_untaken (resource);
  return TRUE;
}

static gboolean
read_package (Reader *reader, JsonObject *object, GError **error)
{
  g_autoptr (LgProperties) package =
      lg_properties_new (object, reader->file->left_out, "%s", _ ("The Data Package"));
  JsonNode *resources = lg_properties_take (package, "resources", JSON_NODE_ARRAY);

  if (resources == NULL && !read_resource (reader, object, 0, error))
    return FALSE;
  for (guint i = 0; i < count_elements (resources); i++)
    if (!lg_json_expect (get_element (resources, i), JSON_NODE_OBJECT, error)
        || !read_resource (reader, json_node_get_object (get_element (resources, i)), i, error))
      return FALSE;
  if (resources != NULL)
    lg_properties_report_untaken (package);
  return reader->config->tables->len > 0
         || lg_refuse (error, _ ("No resource has a schema in this file or beside it."));
}

static JsonNode *
read_file (const LgRulesFile *file, JsonObject *object, gboolean is_package, GError **error)
{
  g_autoptr (LgConfig) config = lg_config_new ();
  g_autoptr (GPtrArray) foreign_keys =
      g_ptr_array_new_with_free_func ((GDestroyNotify) json_node_unref);
  g_autofree char *stem = lg_rules_file_dup_stem (file);
  Reader reader = { file, config, foreign_keys };

  if ((is_package ? read_package (&reader, object, error)
                  : read_schema (&reader, object, stem, error) != NULL)
      && read_foreign_keys (&reader, error))
    return lg_config_to_json (config);
  g_prefix_error (error, "%s: ", file->path);
  return NULL;
}

JsonNode *
lg_table_schema_read (const LgRulesFile *file, JsonObject *schema, GError **error)
{
  return read_file (file, schema, FALSE, error);
}

JsonNode *
lg_data_package_read (const LgRulesFile *file, JsonObject *package, GError **error)
{
  return read_file (file, package, TRUE, error);
}
