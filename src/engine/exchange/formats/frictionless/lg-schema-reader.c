/* Reading Table Schemas and Data Packages. */
#include "exchange/formats/frictionless/lg-frictionless-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const LgRulesFile *file;
  LgConfig *config;
  GPtrArray *foreign_keys; /* for each table its list, read once all tables are there */
  GHashTable *resources;   /* from a resource's name to its table */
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

static gboolean
lists (GPtrArray *texts, const char *text)
{
  return g_ptr_array_find_with_equal_func (texts, text, g_str_equal, NULL);
}

/* A field's missing values replace the schema's, but a column's nulls add to the table's. So the
 * table keeps only those that every field has. @own has each field's, or NULL. */
static void
read_missing_values (LgProperties *schema, LgTable *table, GPtrArray *const *own)
{
  g_autoptr (GPtrArray) stated = lg_schema_take_missing_values (schema);
  g_autoptr (GPtrArray) common = lg_names_new ();

  for (guint i = 0; stated != NULL && i < stated->len; i++)
    {
      gboolean is_common = TRUE;
      for (guint column = 0; column < table->columns->len; column++)
        is_common &= own[column] == NULL || lists (own[column], stated->pdata[i]);
      if (is_common)
        g_ptr_array_add (common, g_strdup (stated->pdata[i]));
    }
  for (guint column = 0; column < table->columns->len; column++)
    {
      const GPtrArray *texts = own[column] != NULL ? own[column] : stated;
      for (guint i = 0; texts != NULL && i < texts->len; i++)
        if (!lists (common, texts->pdata[i]))
          g_ptr_array_add (lg_table_get_column (table, column)->nulls, g_strdup (texts->pdata[i]));
    }
  if (stated == NULL || stated->len == 0)
    return;
  g_ptr_array_add (common, NULL);
  table->read->nulls = (GStrv) g_ptr_array_steal (common, NULL);
}

static gboolean
read_fields (const Reader *reader, LgProperties *schema, JsonNode *fields, LgTable *table,
             GError **error)
{
  g_autofree GPtrArray **nulls = g_new0 (GPtrArray *, count_elements (fields));
  guint n_read = 0;

  while (n_read < count_elements (fields)
         && lg_schema_field_read (get_element (fields, n_read), table, reader->config,
                                  &nulls[n_read], reader->file->left_out, error))
    n_read++;
  if (n_read == count_elements (fields))
    read_missing_values (schema, table, nulls);
  else
    g_prefix_error (error, _ ("field %u: "), n_read + 1);
  for (guint i = 0; i < n_read; i++)
    g_clear_pointer (&nulls[i], g_ptr_array_unref);
  return n_read == count_elements (fields);
}

static gboolean
read_fields_match (LgProperties *schema, LgTable *table, GError **error)
{
  static const struct
  {
    const char *name;
    gboolean needs_all;
    gboolean bars_others;
    gboolean minds_order;
  } modes[] = {
    { "exact", .needs_all = TRUE, .bars_others = TRUE, .minds_order = TRUE },
    { "equal", .needs_all = TRUE, .bars_others = TRUE },
    { "subset", .needs_all = TRUE },
    { "superset", .bars_others = TRUE },
    { "partial" },
  };

  /* The standard's own JSON Schema asked for a list of one. */
  g_autoptr (GPtrArray) stated = lg_properties_take_texts (schema, "fieldsMatch");
  const char *name = stated == NULL ? "exact" : stated->len == 1 ? stated->pdata[0] : "";
  gsize mode = 0;

  while (mode < G_N_ELEMENTS (modes) && strcmp (name, modes[mode].name) != 0)
    mode++;
  if (mode == G_N_ELEMENTS (modes))
    return lg_refuse (error,
                      _ ("“fieldsMatch” must be exact, equal, subset, superset or partial."));

  if (modes[mode].needs_all)
    {
      g_autofree char *code = lg_table_make_code (table, "fields_match");
      LgRule *rule = lg_rule_new (&lg_columns_exist_rule, code);

      for (guint i = 0; i < table->columns->len; i++)
        g_ptr_array_add (LG_COLUMNS_EXIST_RULE (rule)->columns,
                         g_strdup (lg_table_get_column (table, i)->name));
      g_ptr_array_add (table->rules, rule);
    }
  if (stated != NULL && modes[mode].bars_others)
    lg_properties_report (schema, _ ("A header that is not a field gets a warning, and does not "
                                     "fail the job (fieldsMatch)."));
  if (stated != NULL && modes[mode].minds_order)
    lg_properties_report (schema, _ ("Headers are matched by name, in any order (fieldsMatch)."));
  return TRUE;
}

static void
read_unique_keys (LgProperties *schema, LgTable *table)
{
  JsonNode *keys = lg_properties_take (schema, "uniqueKeys", JSON_NODE_ARRAY);

  for (guint i = 0; i < count_elements (keys); i++)
    {
      g_autoptr (LgCheck) check = lg_check_new (&lg_no_duplicates_check, NULL);
      if (!lg_json_read_scalars (get_element (keys, i), LG_NO_DUPLICATES_CHECK (check)->columns,
                                 NULL))
        {
          lg_properties_report (schema, _ ("Item %u of uniqueKeys is not a list of fields."),
                                i + 1);
          continue;
        }
      g_autofree char *names = lg_names_join (LG_NO_DUPLICATES_CHECK (check)->columns,
                                              LG_NO_DUPLICATES_CHECK (check)->columns->len);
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

  if (!read_fields (reader, schema, fields, table, error)
      || !read_fields_match (schema, table, error))
    return NULL;
  table->description = lg_properties_take_description (schema);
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
  if (resource == NULL || *resource == '\0')
    return table;

  const LgTable *target = g_hash_table_lookup (reader->resources, resource);
  if (target == NULL)
    target = lg_items_find_any_case (reader->config->tables, resource);
  if (target == NULL && strcmp (resource, "self") == 0)
    return table;
  if (target == NULL && reader->file->base != NULL)
    target = lg_items_find_any_case (reader->file->base->tables, resource);
  return target;
}

/* Returns: (transfer full) (nullable): the other package that a reference leads into. */
static char *
take_package (LgProperties *reference)
{
  static const char *const keys[] = { "package", "datapackage" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *package = lg_properties_take_text (reference, keys[i]);
      if (package != NULL && *package != '\0')
        return g_steal_pointer (&package);
      if (package == NULL && lg_json_find (reference->object, keys[i]) != NULL)
        return g_strdup ("…");
    }
  return NULL;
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
      lg_properties_new (json_node_get_object (inner), key->left_out, "%s", key->place);
  g_autoptr (GPtrArray) own = lg_properties_take_texts (key, "fields");
  g_autoptr (GPtrArray) theirs = lg_properties_take_texts (reference, "fields");
  g_autofree char *resource = lg_properties_take_text (reference, "resource");
  if (own == NULL || theirs == NULL || own->len == 0 || own->len != theirs->len)
    return FALSE;

  const LgTable *target = find_target (reader, table, resource);
  g_autofree char *names = lg_names_join (own, own->len);
  g_autofree char *package = take_package (reference);
  if (package != NULL)
    lg_properties_report (key,
                          _ ("The foreign key on %s leads into another package, “%s”, and is "
                             "not checked."),
                          names, package);
  else if (target == NULL)
    lg_properties_report (key,
                          _ ("The foreign key on %s leads to “%s”, and there is no such table."),
                          names, resource);
  else if (!add_reference (table, own, target, theirs))
    lg_properties_report (key, _ ("The foreign key on %s does not lead to the whole key of “%s”."),
                          names, target->name);
  lg_properties_take (key, "reference", JSON_NODE_OBJECT);
  lg_properties_report_untaken (key);
  lg_properties_report_untaken (reference);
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
read_header_rows (LgProperties *dialect, LgReadSettings *read)
{
  g_autoptr (GPtrArray) rows = lg_properties_take_texts (dialect, "headerRows");
  guint64 first = 0, row = 0;

  for (guint i = 0; rows != NULL && i < rows->len; i++)
    {
      if (!g_ascii_string_to_unsigned (rows->pdata[i], 10, 1, G_MAXINT, &row, NULL)
          || (i > 0 && row != first + i))
        {
          lg_properties_report (dialect,
                                _ ("The rows of a header must follow each other (headerRows)."));
          return;
        }
      first = row - i;
    }
  if (first == 0)
    return;
  read->header_row = (int) first;
  read->header_rows = (int) rows->len;
}

static void
read_escape (LgProperties *dialect, LgReadSettings *read)
{
  g_autofree char *escape = lg_properties_take_text (dialect, "escapeChar");

  if (g_strcmp0 (escape, "\\") == 0)
    read->escape = g_strdup ("backslash");
  else if (escape != NULL)
    lg_properties_report (dialect, _ ("Only a backslash can escape (escapeChar)."));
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
  read_escape (dialect, read);
  if (lg_properties_take_flag (dialect, "header", TRUE))
    read_header_rows (dialect, read);
  else
    read->header_row = 0;

  /* Any line end is read, and cells are trimmed anyway. */
  lg_properties_take (dialect, "lineTerminator", JSON_NODE_VALUE);
  lg_properties_take (dialect, "skipInitialSpace", JSON_NODE_VALUE);
  if (!lg_properties_take_flag (dialect, "doubleQuote", TRUE) && read->escape == NULL)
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
  *schema = bytes != NULL ? lg_json_parse_by_value (bytes, (gssize) size, path, error) : NULL;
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

  g_autofree char *own_name = lg_properties_take_text (resource, LG_OWN_TABLE_NAME);
  LgTable *table = read_schema (reader, json_node_get_object (schema),
                                own_name != NULL ? own_name : name, error);
  if (table == NULL)
    return lg_refuse_in (error, _ ("resource"), name);
  g_hash_table_insert (reader->resources, g_strdup (name), table);
  if (table->description == NULL)
    table->description = lg_properties_take_description (resource);

  g_autofree char *encoding = lg_properties_take_text (resource, "encoding");
  table->read->encoding = encoding != NULL ? lg_schema_dup_encoding (encoding) : NULL;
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
read_file (const LgRulesFile *file, gboolean is_package, GError **error)
{
  /* In a field's spelling the string "1.500" may be 1500, which the number 1.500 never is. */
  g_autoptr (JsonNode) root =
      lg_json_parse_by_value (file->bytes, (gssize) file->size, file->path, error);
  if (root == NULL)
    return NULL;

  JsonObject *object = json_node_get_object (root);
  g_autoptr (GHashTable) resources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (LgConfig) config = lg_config_new ();
  g_autoptr (GPtrArray) foreign_keys =
      g_ptr_array_new_with_free_func ((GDestroyNotify) json_node_unref);
  g_autofree char *stem = lg_rules_file_dup_stem (file);
  Reader reader = { file, config, foreign_keys, resources };

  if ((is_package ? read_package (&reader, object, error)
                  : read_schema (&reader, object, stem, error) != NULL)
      && read_foreign_keys (&reader, error))
    return lg_config_to_json (config);
  g_prefix_error (error, "%s: ", file->path);
  return NULL;
}

JsonNode *
lg_table_schema_read (const LgRulesFile *file, GError **error)
{
  return read_file (file, FALSE, error);
}

JsonNode *
lg_data_package_read (const LgRulesFile *file, GError **error)
{
  return read_file (file, TRUE, error);
}
