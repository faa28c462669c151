/* What reading and writing Frictionless Table Schemas share. */
#pragma once

#include "exchange/formats/lg-formats-private.h"

/* A type or format that we hold as text with a pattern rule. Lists end with a NULL type. */
typedef struct
{
  const char *type;
  const char *format; /* or NULL */
  const char *pattern;
  const char *message; /* marked with N_() */
} LgTextForm;

extern const LgTextForm lg_text_forms[];

/* Indexed by LgType: the schema's name for it, and the strptime format of its default spelling. */
extern const char *const lg_schema_types[LG_N_TYPES];
extern const char *const lg_schema_default_formats[LG_N_TYPES];

/* minLength and maxLength are pattern rules that start like this. */
#define LG_LENGTH_PATTERN_START "(?s)\\A.{"

/* Our own properties, which other tools pass over. A field's holds constraints, in plain spelling,
 * that they would refuse or misread. A resource's holds a table's name that no resource may have.
 */
#define LG_OWN_CONSTRAINTS "loadgate:constraints"
#define LG_OWN_TABLE_NAME "loadgate:table"

/* Returns: (transfer full): the converter's name for an encoding that IANA or Python calls @name.
 * One that it lacks stays as it is, for validation to refuse. */
char *lg_schema_dup_encoding (const char *name);

/* A JSON object from which members are taken, so that what remains can be reported. */
typedef struct
{
  JsonObject *object;
  GPtrArray *taken;
  char *place; /* for the list of what is left out: "Table “t”, field “f”" */
  GPtrArray *left_out;
} LgProperties;

LgProperties *lg_properties_new (JsonObject *object, GPtrArray *left_out, const char *place_format,
                                 ...) G_GNUC_PRINTF (3, 4);
void lg_properties_free (LgProperties *properties);

/* Each returns NULL if it is absent. One of another shape stays untaken. */
JsonNode *lg_properties_take (LgProperties *properties, const char *key, JsonNodeType type);
char *lg_properties_take_text (LgProperties *properties, const char *key); /* of any scalar */
GPtrArray *lg_properties_take_texts (LgProperties *properties,
                                     const char *key); /* one, or a list */
GPtrArray *lg_properties_take_values (LgProperties *properties,
                                      const char *key); /* the same, as lent JsonNodes */
gboolean lg_properties_take_flag (LgProperties *properties, const char *key, gboolean fallback);

/* Takes "description" or "title", or both, joined. */
char *lg_properties_take_description (LgProperties *properties);

/* Lists something as left out, after its place. */
void lg_properties_report (LgProperties *properties, const char *format, ...) G_GNUC_PRINTF (2, 3);
void lg_properties_report_untaken (LgProperties *properties);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgProperties, lg_properties_free)

/* Returns: (transfer full) (nullable): a schema's or field's missingValues, but for the empty one.
 */
GPtrArray *lg_schema_take_missing_values (LgProperties *properties);

/* Adds the field's column and rules to @table, and any lookup to @config. Sets @nulls to its own
 * missing values, or to NULL if it has the schema's. */
gboolean lg_schema_field_read (JsonNode *node, LgTable *table, LgConfig *config, GPtrArray **nulls,
                               GPtrArray *left_out, GError **error);

/* Writing one table's schema. */
typedef struct
{
  const LgConfig *config;
  const LgTable *table;
  GHashTable *resources; /* from a table's name to its resource's; NULL outside a package */
  GHashTable *carried;   /* the rules and checks that found a place */
  GPtrArray *left_out;
} LgSchemaWriter;

JsonNode *lg_schema_field_write (const LgSchemaWriter *writer, const LgColumn *column);

/* Returns: (transfer full): the missingValues of the table, with those of @column (nullable). */
JsonNode *lg_schema_make_missing_values (const LgTable *table, const LgColumn *column);

/* Lists the property @key of @owner as left out, if it is set. */
void lg_schema_report_property (const LgSchemaWriter *writer, const char *owner, gboolean is_set,
                                const char *key);

/* Returns: (transfer full) (nullable): @format in the directives that Python's strptime has. */
char *lg_schema_dup_format (const char *format);

/* Returns: (transfer full) (nullable): a canonical date or time as a cell in such a @format, unless
 * that would lose part of it. @zone (nullable) is that of date-times which name none. */
char *lg_schema_dup_moment (LgType type, const char *value, const char *format, GTimeZone *zone);
