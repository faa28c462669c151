/* The JSON of tables and columns. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

static gboolean
read_type (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *name = NULL;
  if (!lg_json_read_string (node, &name, error))
    return FALSE;
  if (lg_type_from_name (name, &((LgColumn *) record)->type))
    return TRUE;

  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (LgType type = 0; type < LG_N_TYPES; type++)
    g_ptr_array_add (names, (gpointer) lg_type_get_name (type));
  g_autofree char *known = lg_names_join (names, LG_N_TYPES);
  return lg_refuse (error, _ ("“%s” is not known. Choose one of: %s."), name, known);
}

static JsonNode *
write_type (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_json_new_string (lg_type_get_name (((const LgColumn *) record)->type));
}

static const LgCodec type_codec = { read_type, write_type };

static gboolean
read_decimal_mark (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *mark = NULL;
  if (!lg_json_read_string (node, &mark, error))
    return FALSE;
  if (strcmp (mark, ".") != 0 && strcmp (mark, ",") != 0)
    return lg_refuse (error, _ ("“%s” is not a decimal mark. Use “.” or “,”."), mark);
  ((LgColumn *) record)->decimal_mark = mark[0];
  return TRUE;
}

static JsonNode *
write_decimal_mark (const LgField *field, gconstpointer record, const LgTable *table)
{
  const char mark[] = { ((const LgColumn *) record)->decimal_mark, '\0' };
  return mark[0] != '\0' ? lg_json_new_string (mark) : NULL;
}

static const LgCodec decimal_mark_codec = { read_decimal_mark, write_decimal_mark };

static gboolean
read_target (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  LgColumn *column = record;
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return FALSE;

  JsonObject *object = json_node_get_object (node);
  JsonNode *table = lg_json_find (object, "table"), *target = lg_json_find (object, "column");
  if (!lg_json_check_keys (object, (const char *const[]){ "table", "column", NULL }, error))
    return FALSE;
  if (table == NULL)
    return lg_refuse (error, _ ("“%s” is missing."), "table");
  return lg_json_read_string (table, &column->reference_table, error)
         && (target == NULL || lg_json_read_string (target, &column->reference_column, error));
}

static JsonNode *
write_target (const LgField *field, gconstpointer record, const LgTable *table)
{
  const LgColumn *column = record;
  if (column->reference_table == NULL)
    return NULL;

  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);
  lg_json_put (object, "table", lg_json_new_string (column->reference_table));
  lg_json_put (object, "column", lg_json_new_string (column->reference_column));
  return node;
}

static const LgCodec target_codec = { read_target, write_target };

static gboolean
read_ordinal (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  LgColumn *column = record;
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error)
      || !lg_json_check_keys (json_node_get_object (node),
                              (const char *const[]){ "active_when", NULL }, error))
    return FALSE;

  JsonNode *active_when = lg_json_find (json_node_get_object (node), "active_when");
  column->ordinal = TRUE;
  if (active_when != NULL)
    column->active_when = lg_condition_from_json (active_when, error);
  return active_when == NULL || column->active_when != NULL;
}

static JsonNode *
write_ordinal (const LgField *field, gconstpointer record, const LgTable *table)
{
  const LgColumn *column = record;
  if (!column->ordinal)
    return NULL;

  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);
  lg_json_put (object, "active_when", lg_condition_to_json (column->active_when, table));
  return node;
}

static const LgCodec ordinal_codec = { read_ordinal, write_ordinal };

#define COLUMN(member) offsetof (LgColumn, member)

static const LgField column_fields[] = {
  { "name", &lg_codec_string, COLUMN (name), .required = TRUE },
  { "type", &type_codec },
  { "description", &lg_codec_string, COLUMN (description) },
  { "required", &lg_codec_boolean, COLUMN (required) },
  { "zero_is_empty", &lg_codec_boolean, COLUMN (zero_is_empty) },
  { "unique", &lg_codec_boolean, COLUMN (unique) },
  { "lookup", &lg_codec_string, COLUMN (lookup) },
  { "references", &target_codec },
  { "format", &lg_codec_string, COLUMN (format) },
  { "decimal_mark", &decimal_mark_codec },
  { "nulls", &lg_codec_scalars, COLUMN (nulls) },
  { "impact", &lg_codec_choice, COLUMN (impact), lg_impacts },
  { "generate", &lg_codec_string, COLUMN (generate) },
  { "ordinal", &ordinal_codec },
  { "countries", &lg_codec_scalars, COLUMN (countries) },
  { NULL },
};

static const LgField reference_fields[] = {
  { "columns", &lg_codec_scalars, offsetof (LgReference, columns), .required = TRUE },
  { "table", &lg_codec_string, offsetof (LgReference, table), .required = TRUE },
  { NULL },
};

static gpointer
create_column (int kind)
{
  return lg_column_new (NULL, LG_TYPE_TEXT);
}

static gpointer
create_reference (int kind)
{
  return lg_reference_new (NULL);
}

static gpointer
create_table (int kind)
{
  return lg_table_new (NULL);
}

static const LgRecordType column_record = { N_ ("column"), "name", column_fields,
                                            .create = create_column,
                                            .destroy = (GDestroyNotify) lg_column_free };
static const LgRecordType reference_record = { N_ ("reference"), "table", reference_fields,
                                               .create = create_reference,
                                               .destroy = (GDestroyNotify) lg_reference_free };

#define TABLE(member) offsetof (LgTable, member)

static const LgField table_fields[] = {
  { "name", &lg_codec_string, TABLE (name), .required = TRUE },
  { "description", &lg_codec_string, TABLE (description) },
  { "key", &lg_codec_scalars, TABLE (key) },
  { "duplicates", &lg_codec_choice, TABLE (duplicates), lg_duplicates },
  { "unused", &lg_codec_boolean, TABLE (unused) },
  { "parent", &lg_codec_string, TABLE (parent) },
  { "distinct_by", &lg_codec_scalars, TABLE (distinct_by) },
  { "custom_keys", &lg_codec_string, TABLE (custom_keys) },
  { "country", &lg_codec_string, TABLE (country) },
  { "inherit", &lg_codec_record, TABLE (inherit), &lg_inheritance_record },
  { "reference_data", &lg_codec_record, TABLE (reference_data), &lg_pairing_record },
  { "references", &lg_codec_list, TABLE (references), &reference_record },
  { "read", &lg_codec_record, TABLE (read), &lg_read_settings_record },
  { "map", &lg_codec_mappings, TABLE (map) },
  { "columns", &lg_codec_list, TABLE (columns), &column_record },
  { "rules", &lg_codec_list, TABLE (rules), &lg_rule_record },
  { "guards", &lg_codec_list, TABLE (guards), &lg_guard_record },
  { "checks", &lg_codec_list, TABLE (checks), &lg_check_record },
  { NULL },
};

const LgRecordType lg_table_record = { N_ ("table"), "name", table_fields, .create = create_table,
                                       .destroy = (GDestroyNotify) lg_table_free };

JsonNode *
lg_table_to_json (const LgTable *table, gboolean explicit_defaults)
{
  return lg_record_write (&lg_table_record, table, table, explicit_defaults);
}
