/* Writing Table Schemas and Data Packages. */
#include "exchange/formats/frictionless/lg-frictionless-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const LgConfig *config;
  const LgTable *table;
  GHashTable *carried; /* the rules and checks that found a place */
  GPtrArray *left_out;
} Writer;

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

/* Takes @node. Returns: FALSE if the key is already in use. */
static gboolean
put_once (JsonObject *object, const char *key, JsonNode *node)
{
  g_autoptr (JsonNode) owned = node;
  if (json_object_has_member (object, key))
    return FALSE;
  json_object_set_member (object, key, g_steal_pointer (&owned));
  return TRUE;
}

static JsonNode *
make_value (const Writer *writer, const LgColumn *column, const char *literal)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell value = lg_cell_from_string (literal);

  lg_literal_resolve (literal, column->type, 0, arena, &value, NULL);
  return lg_literal_to_json (
      lg_arena_printf (arena, "%s%s",
                       lg_arena_string (arena, lg_value_display (column->type, value)),
                       column->type == LG_TYPE_DATETIME ? "Z" : ""),
      writer->table, column->name);
}

static gboolean
put_limit (const Writer *writer, const LgColumn *column, JsonObject *constraints,
           const LgLimit *limit, const char *inclusive_key, const char *exclusive_key)
{
  if (limit->literal == NULL)
    return limit->column == NULL;
  return !g_str_has_prefix (limit->literal, "${")
         && put_once (constraints, limit->inclusive ? inclusive_key : exclusive_key,
                      make_value (writer, column, limit->literal));
}

/* A schema's pattern must match the whole value; ours match anywhere. */
static char *
dup_whole_pattern (const char *pattern)
{
  static const char *const anchored[] = {
    "^\\^\\(\\?:((?:[^()\\\\]|\\\\.|\\((?1)\\))*)\\)\\$$", /* ^(?:…)$ around balanced brackets */
    "^\\^((?:[^|\\\\]|\\\\.)*)\\$$",                       /* ^…$ with no alternatives */
  };

  for (gsize i = 0; i < G_N_ELEMENTS (anchored); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (anchored[i], G_REGEX_DEFAULT, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      if (g_regex_match (regex, pattern, 0, &match))
        return g_match_info_fetch (match, 1);
    }
  return g_strdup_printf ("[\\s\\S]*(%s)[\\s\\S]*", pattern);
}

static gboolean
put_length (JsonObject *constraints, const char *pattern)
{
  if (!g_str_has_prefix (pattern, LG_LENGTH_PATTERN_START))
    return FALSE;

  const char *counts = pattern + strlen (LG_LENGTH_PATTERN_START);
  gboolean is_max = g_str_has_prefix (counts, "0,") && g_ascii_isdigit (counts[2]);
  char *end;
  gint64 length = g_ascii_strtoll (is_max ? counts + 2 : counts, &end, 10);
  return strcmp (end, is_max ? "}\\z" : ",}\\z") == 0
         && put_once (constraints, is_max ? "maxLength" : "minLength",
                      json_node_init_int (json_node_alloc (), length));
}

static gboolean
put_pattern (const LgColumn *column, JsonObject *field, JsonObject *constraints,
             const char *pattern)
{
  for (const LgTextForm *form = lg_text_forms; form->type != NULL; form++)
    if (strcmp (form->pattern, pattern) == 0 && !json_object_has_member (field, "format")
        && column->type == (strcmp (form->type, "year") == 0 ? LG_TYPE_INTEGER : LG_TYPE_TEXT))
      {
        json_object_set_string_member (field, "type", form->type);
        lg_json_put (field, "format", lg_json_new_string (form->format));
        return TRUE;
      }
  if (column->type != LG_TYPE_TEXT)
    return FALSE;

  g_autofree char *whole = dup_whole_pattern (pattern);
  return put_length (constraints, pattern)
         || put_once (constraints, "pattern", lg_json_new_string (whole));
}

static gboolean
put_rule (const Writer *writer, const LgColumn *column, JsonObject *field, JsonObject *constraints,
          const LgRule *rule)
{
  if (rule->kind == LG_RULE_PATTERN)
    return put_pattern (column, field, constraints, rule->pattern);
  if (rule->kind == LG_RULE_NOT_EMPTY)
    json_object_set_boolean_member (constraints, "required", TRUE);
  if (rule->kind != LG_RULE_RANGE || column->type == LG_TYPE_TEXT)
    return rule->kind == LG_RULE_NOT_EMPTY;

  gboolean has_min =
      put_limit (writer, column, constraints, &rule->min, "minimum", "exclusiveMinimum");
  gboolean has_max =
      put_limit (writer, column, constraints, &rule->max, "maximum", "exclusiveMaximum");
  return has_min && has_max;
}

static void
report_property (const Writer *writer, const char *owner, gboolean is_set, const char *key)
{
  if (is_set)
    lg_leave_out (writer->left_out, _ ("A Table Schema has no place for “%s” of “%s”."), key,
                  owner);
}

static void
put_lookup (const Writer *writer, const LgColumn *column, JsonObject *constraints)
{
  const LgLookup *lookup = lg_config_find_lookup (writer->config, column->lookup);
  JsonArray *values;

  if (lookup == NULL)
    return;
  report_property (writer, lookup->name, g_hash_table_size (lookup->map) > 0, "map");
  if (lookup->table != NULL)
    return;
  lg_json_put (constraints, "enum", lg_json_new_array (&values));
  for (guint i = 0; i < lookup->values->len; i++)
    json_array_add_element (values, make_value (writer, column, lookup->values->pdata[i]));
}

static void
put_spelling (const LgColumn *column, JsonObject *field)
{
  json_object_set_string_member (field, "type", lg_schema_types[column->type]);
  if (column->type >= LG_TYPE_DATE && column->format == NULL)
    json_object_set_string_member (field, "format", "any");
  else if (g_strcmp0 (column->format, lg_schema_default_formats[column->type]) != 0)
    json_object_set_string_member (field, "format", column->format);
  if (column->decimal_mark != ',')
    return;
  if (column->type == LG_TYPE_DECIMAL)
    json_object_set_string_member (field, "decimalChar", ",");
  json_object_set_string_member (field, "groupChar", ".");
}

static JsonNode *
make_field (const Writer *writer, const LgColumn *column)
{
  JsonObject *field, *constraints;
  JsonNode *node = lg_json_new_object (&field);
  g_autoptr (JsonNode) constraints_node = lg_json_new_object (&constraints);

  json_object_set_string_member (field, "name", column->name);
  put_spelling (column, field);
  lg_json_put (field, "description", lg_json_new_string (column->description));
  if (column->required)
    json_object_set_boolean_member (constraints, "required", TRUE);
  if (column->unique)
    json_object_set_boolean_member (constraints, "unique", TRUE);
  put_lookup (writer, column, constraints);

  /* Every constraint of a schema is an error, so a rule that only warns cannot be one. */
  for (guint i = 0; i < writer->table->rules->len; i++)
    {
      LgRule *rule = writer->table->rules->pdata[i];
      if (rule->enabled && rule->impact != LG_IMPACT_WARNING
          && g_strcmp0 (rule->column, column->name) == 0
          && put_rule (writer, column, field, constraints, rule))
        g_hash_table_add (writer->carried, rule);
    }
  if (json_object_get_size (constraints) > 0)
    lg_json_put (field, "constraints", g_steal_pointer (&constraints_node));
  return node;
}

/* Takes @own and @theirs. */
static void
add_foreign_key (const Writer *writer, JsonArray *keys, JsonNode *own, const char *target,
                 JsonNode *theirs)
{
  JsonObject *key, *reference;

  json_array_add_element (keys, lg_json_new_object (&key));
  lg_json_put (key, "fields", own);
  lg_json_put (key, "reference", lg_json_new_object (&reference));
  json_object_set_string_member (reference, "resource",
                                 strcmp (target, writer->table->name) == 0 ? "" : target);
  lg_json_put (reference, "fields", theirs);
}

static void
add_column_key (const Writer *writer, JsonArray *keys, const char *column, const char *table,
                const char *target_column)
{
  const LgTable *target = lg_config_find_table (writer->config, table);
  if (target != NULL)
    add_foreign_key (writer, keys, make_names (&column, 1), table,
                     target_column != NULL ? make_names (&target_column, 1)
                                           : make_name_list (target->key));
}

static void
put_keys (const Writer *writer, JsonObject *schema)
{
  const LgTable *table = writer->table;
  g_autoptr (JsonArray) foreign = json_array_new ();
  g_autoptr (JsonArray) unique = json_array_new ();

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      const LgLookup *lookup = lg_config_find_lookup (writer->config, column->lookup);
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
      if (check->kind != LG_CHECK_NO_DUPLICATES || !check->enabled
          || check->impact == LG_IMPACT_WARNING)
        continue;
      json_array_add_element (unique, make_name_list (check->columns));
      g_hash_table_add (writer->carried, check);
    }

  if (table->key->len > 0)
    lg_json_put (schema, "primaryKey", make_name_list (table->key));
  if (json_array_get_length (unique) > 0)
    json_object_set_array_member (schema, "uniqueKeys", g_steal_pointer (&unique));
  if (json_array_get_length (foreign) > 0)
    json_object_set_array_member (schema, "foreignKeys", g_steal_pointer (&foreign));
}

/* The configuration's JSON has only what is set, so a new key cannot be lost in silence. */
static void
report_keys (const Writer *writer, const char *owner, JsonObject *object,
             const char *const *carried)
{
  g_autoptr (GList) keys = json_object_get_members (object);

  for (GList *key = keys; key != NULL; key = key->next)
    report_property (writer, owner, !g_strv_contains (carried, key->data), key->data);
}

static void
report_properties (const Writer *writer)
{
  static const char *const of_table[] = { "name",  "description", "key",    "columns", "references",
                                          "rules", "guards",      "checks", "read",    NULL };
  static const char *const of_column[] = { "name",         "description", "type",   "format",
                                           "decimal_mark", "required",    "unique", "lookup",
                                           "references",   NULL };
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
report_rest (const Writer *writer)
{
  const LgTable *table = writer->table;
  const GPtrArray *lists[] = { table->rules, table->guards, table->checks };
  g_autoptr (JsonNode) read = lg_record_write (&lg_read_settings_record, table->read, NULL, FALSE);

  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++)
    for (guint i = 0; i < lists[l]->len; i++)
      if (!g_hash_table_contains (writer->carried, lists[l]->pdata[i]))
        lg_leave_out (writer->left_out,
                      _ ("A Table Schema cannot express “%s.%s”, or not all of it."), table->name,
                      lg_item_get_name (lists[l]->pdata[i]));
  if (g_hash_table_size (writer->carried) > 0)
    lg_leave_out (writer->left_out,
                  _ ("The rules of “%s” that became constraints lose their codes, messages, tags "
                     "and impacts."),
                  table->name);
  report_property (
      writer, table->name,
      json_object_get_size (json_node_get_object (read)) > (table->read->nulls != NULL), "read");
}

JsonNode *
lg_table_schema_write (const LgTable *table, const LgConfig *config, GPtrArray *left_out)
{
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);
  Writer writer = { config, table, carried, left_out };
  JsonObject *schema;
  JsonArray *fields, *missing;
  JsonNode *node = lg_json_new_object (&schema);

  lg_json_put (schema, "description", lg_json_new_string (table->description));
  lg_json_put (schema, "fields", lg_json_new_array (&fields));
  for (guint i = 0; i < table->columns->len; i++)
    json_array_add_element (fields, make_field (&writer, lg_table_get_column (table, i)));
  lg_json_put (schema, "missingValues", lg_json_new_array (&missing));
  json_array_add_string_element (missing, "");
  for (GStrv text = table->read->nulls; text != NULL && *text != NULL; text++)
    if (**text != '\0')
      json_array_add_string_element (missing, *text);
  put_keys (&writer, schema);
  report_properties (&writer);
  report_rest (&writer);
  return node;
}

JsonNode *
lg_data_package_write (const LgConfig *config, GPtrArray *left_out)
{
  JsonObject *package, *resource;
  JsonArray *resources, *no_rows;
  JsonNode *node = lg_json_new_object (&package);

  lg_json_put (package, "resources", lg_json_new_array (&resources));
  for (guint i = 0; i < config->tables->len; i++)
    {
      const LgTable *table = config->tables->pdata[i];
      json_array_add_element (resources, lg_json_new_object (&resource));
      json_object_set_string_member (resource, "name", table->name);
      /* A resource must have a path or rows, and an export never has rows. */
      lg_json_put (resource, "data", lg_json_new_array (&no_rows));
      lg_json_put (resource, "schema", lg_table_schema_write (table, config, left_out));
    }
  return node;
}
