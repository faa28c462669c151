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
gboolean lg_properties_take_flag (LgProperties *properties, const char *key, gboolean fallback);

/* Takes "description" or "title", or both, joined. */
char *lg_properties_take_description (LgProperties *properties);

/* Lists something as left out, after its place. */
void lg_properties_report (LgProperties *properties, const char *format, ...) G_GNUC_PRINTF (2, 3);
void lg_properties_report_untaken (LgProperties *properties);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgProperties, lg_properties_free)

/* Adds the field's column and rules to @table, and any lookup to @config. */
gboolean lg_schema_field_read (JsonNode *node, LgTable *table, LgConfig *config,
                               GPtrArray *left_out, GError **error);
