#include "model/json/lg-fields-private.h"
#include "model/layouts/lg-upload-layout.h"

#include <glib/gi18n-lib.h>

#include "model/fixes/lg-fix.h"

#include "model/waivers/lg-waiver.h"

#define MAX_CODE_LENGTH 48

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

static const LgCodec type_codec = { LG_SHAPE_PLAIN, read_type, write_type };

static gboolean
read_decimal_mark (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *mark = NULL;
  if (!lg_json_read_string (node, &mark, error))
    return FALSE;
  if (strcmp (mark, ".") != 0 && strcmp (mark, ",") != 0)
    return lg_refuse (error, _ ("“%s” is not a decimal mark. Use “.” or “,”."), mark);
  LG_SLOT (char, field, record) = mark[0];
  return TRUE;
}

static JsonNode *
write_decimal_mark (const LgField *field, gconstpointer record, const LgTable *table)
{
  const char mark[] = { LG_SLOT (char, field, record), '\0' };
  return mark[0] != '\0' ? lg_json_new_string (mark) : NULL;
}

static const LgCodec decimal_mark_codec = { LG_SHAPE_PLAIN, read_decimal_mark, write_decimal_mark };

/* An ordinal without a condition is an empty object. */
static gboolean
read_ordinal (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  ((LgColumn *) record)->ordinal = TRUE;
  return lg_codec_part.read (field, node, record, error);
}

static JsonNode *
write_ordinal (const LgField *field, gconstpointer record, const LgTable *table)
{
  return ((const LgColumn *) record)->ordinal ? lg_codec_part.write (field, record, table) : NULL;
}

static const LgCodec ordinal_codec = { LG_SHAPE_PART, read_ordinal, write_ordinal };

#define COLUMN(member) offsetof (LgColumn, member)
#define NAMING (LG_FIELD_REQUIRED | LG_FIELD_ATTRIBUTE)

static const LgField target_fields[] = {
  { "table", &lg_codec_table, COLUMN (reference_table), .flags = NAMING },
  { "column", &lg_codec_string, COLUMN (reference_column), .flags = LG_FIELD_ATTRIBUTE },
  { NULL },
};

static const LgField ordinal_fields[] = {
  { "active_when", &lg_codec_condition, COLUMN (active_when), .label = N_ ("Ordinal") },
  { NULL },
};

static const LgRecordType target_record = { sizeof (LgColumn), .fields = target_fields };
static const LgRecordType ordinal_record = { sizeof (LgColumn), .fields = ordinal_fields };

static const LgField column_fields[] = {
  { "name", &lg_codec_column, COLUMN (name), .flags = NAMING },
  { "type", &type_codec, .flags = LG_FIELD_ATTRIBUTE },
  { "description", &lg_codec_string, COLUMN (description) },
  { NULL },
};

static const LgField last_column_fields[] = {
  { "references", &lg_codec_part, 0, &target_record, .label = N_ ("Refers to Table") },
  { "format", &lg_codec_string, COLUMN (format) },
  { "decimal_mark", &decimal_mark_codec, COLUMN (decimal_mark) },
  { "earliest_year", &lg_codec_optional_count, COLUMN (earliest_year), .initial = -1 },
  { "excel_days", &lg_codec_boolean, COLUMN (excel_days) },
  { "nulls", &lg_codec_scalars, COLUMN (nulls), .laxer = LG_LAXER_ADDED,
    .weakening = N_ ("More of its cells count as empty, and so are not checked.") },
  { "impact", &lg_codec_choice, COLUMN (impact), lg_impacts, .initial = LG_IMPACT_REMOVE_ROW },
  { "generate", &lg_codec_string, COLUMN (generate), .label = N_ ("Generated Values") },
  { "ordinal", &ordinal_codec, 0, &ordinal_record, .label = N_ ("Ordinal") },
  { "countries", &lg_codec_scalars, COLUMN (countries), .label = N_ ("Columns by Country") },
  { NULL },
};

const LgKind *const lg_constraint_kinds[] = { LG_CONSTRAINTS, NULL };

const LgRecordType lg_column_record = { LG_RECORD_OF (LgColumn, lg_column),
                                        column_fields,
                                        N_ ("column"),
                                        "name",
                                        "Column",
                                        lg_constraint_kinds,
                                        .last_fields = last_column_fields };

LgColumn *
lg_column_new (const char *name, LgType type)
{
  LgColumn *column = lg_record_new_named (&lg_column_record, NULL, name);
  column->type = type;
  return column;
}

static const LgField reference_fields[] = {
  { "columns", &lg_codec_columns, offsetof (LgReference, columns), .flags = LG_FIELD_REQUIRED },
  { "table", &lg_codec_table, offsetof (LgReference, table), .flags = NAMING },
  { NULL },
};

const LgRecordType lg_reference_record = { LG_RECORD_OF (LgReference, lg_reference),
                                           reference_fields, N_ ("reference"), "table",
                                           "Reference" };

LgReference *
lg_reference_new (const char *table)
{
  LgReference *reference = lg_record_new (&lg_reference_record, NULL);
  reference->table = g_strdup (table);
  return reference;
}

const LgChoice lg_date_orders[] = {
  { "ask", N_ ("Ask") },
  { "day_first", N_ ("Day first: 03/04 is 3 April") },
  { "month_first", N_ ("Month first: 03/04 is March 4") },
  { NULL },
};

#define TABLE(member) offsetof (LgTable, member)

static const LgField table_fields[] = {
  { "name", &lg_codec_table, TABLE (name), .flags = NAMING },
  { "description", &lg_codec_string, TABLE (description) },
  { "key", &lg_codec_columns, TABLE (key), .label = N_ ("Key") },
  { "duplicates", &lg_codec_choice, TABLE (duplicates), lg_duplicates },
  { "unused", &lg_codec_boolean, TABLE (unused), .laxer = LG_LAXER_HIGHER,
    .weakening = N_ ("It is marked as unused, so its sources are skipped when they fail.") },
  { "parent", &lg_codec_column, TABLE (parent), .label = N_ ("Parent") },
  { "distinct_by", &lg_codec_columns, TABLE (distinct_by), .label = N_ ("Relationship") },
  { "custom_keys", &lg_codec_table, TABLE (custom_keys), .label = N_ ("Custom Keys") },
  { "country", &lg_codec_column, TABLE (country), .label = N_ ("Country Column") },
  { "inherit", &lg_codec_record, TABLE (inherit), &lg_inheritance_record,
    .label = N_ ("Inheritance") },
  { "reference_data", &lg_codec_record, TABLE (reference_data), &lg_pairing_record,
    .label = N_ ("Reference Data") },
  { "references", &lg_codec_list, TABLE (references), &lg_reference_record },
  { "read", &lg_codec_record, TABLE (read), &lg_read_settings_record,
    .label = N_ ("Read Settings") },
  { "map", &lg_codec_mappings, TABLE (map), .label = N_ ("Header Mapping") },
  { "date_order", &lg_codec_choice, TABLE (date_order), lg_date_orders },
  { "decimal_mark", &decimal_mark_codec, TABLE (decimal_mark) },
  { "columns", &lg_codec_list, TABLE (columns), &lg_column_record, .label = N_ ("Columns") },
  { "fixes", &lg_codec_list, TABLE (fixes), &lg_fix_record },
  { "rules", &lg_codec_list, TABLE (rules), &lg_rule_record },
  { "waivers", &lg_codec_list, TABLE (waivers), &lg_waiver_record },
  { "guards", &lg_codec_list, TABLE (guards), &lg_guard_record },
  { "checks", &lg_codec_list, TABLE (checks), &lg_check_record },
  { "layouts", &lg_codec_list, TABLE (layouts), &lg_upload_layout_record },
  { NULL },
};

const LgRecordType lg_table_record = { LG_RECORD_OF (LgTable, lg_table),
                                       table_fields,
                                       N_ ("table"),
                                       "name",
                                       "Table",
                                       .stands_alone = TRUE };

int
lg_table_find_column (const LgTable *table, const char *name)
{
  return lg_items_find_index (table->columns, name);
}

gboolean
lg_table_is_key_column (const LgTable *table, const char *name)
{
  return name != NULL && g_ptr_array_find_with_equal_func (table->key, name, g_str_equal, NULL);
}

LgRule *
lg_table_find_rule (const LgTable *table, const char *code)
{
  return lg_items_find (table->rules, code);
}

LgGuard *
lg_table_find_guard (const LgTable *table, const char *code)
{
  return lg_items_find (table->guards, code);
}

LgCheck *
lg_table_find_check (const LgTable *table, const char *code)
{
  return lg_items_find (table->checks, code);
}

static gboolean
is_code_taken (const LgTable *table, const char *code)
{
  if (lg_items_find (table->waivers, code) != NULL)
    return TRUE;
  return lg_code_is_built_in (code) || lg_table_find_rule (table, code) != NULL
         || lg_table_find_guard (table, code) != NULL || lg_table_find_check (table, code) != NULL;
}

char *
lg_table_make_code (const LgTable *table, const char *name)
{
  g_autofree char *ascii = g_str_to_ascii (name != NULL ? name : "", "C");
  g_autoptr (GString) stem = g_string_new (NULL);

  for (const char *at = ascii; *at != '\0' && stem->len < MAX_CODE_LENGTH; at++)
    if (g_ascii_isalnum (*at))
      {
        if (stem->len > 0 && !g_ascii_isalnum (at[-1]))
          g_string_append_c (stem, '_');
        g_string_append_c (stem, g_ascii_tolower (*at));
      }
  if (stem->len == 0)
    g_string_assign (stem, "rule");

  char *code = g_strdup (stem->str);
  for (guint number = 2; is_code_taken (table, code); number++)
    {
      g_free (code);
      code = g_strdup_printf ("%s_%u", stem->str, number);
    }
  return code;
}
