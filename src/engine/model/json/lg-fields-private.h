/* One list of fields per struct drives both reading and writing its JSON. */
#pragma once

#include "model/lg-config-json.h"
#include "model/lg-model-private.h"

typedef struct _LgField LgField;

typedef struct
{
  /* @node is never JSON's null: that leaves the default. */
  gboolean (*read) (const LgField *field, JsonNode *node, gpointer record, GError **error);
  /* Returns: NULL if there is nothing to write. @table (nullable) gives literals their types. */
  JsonNode *(*write) (const LgField *field, gconstpointer record, const LgTable *table);
} LgCodec;

struct _LgField
{
  const char *key;
  const LgCodec *codec;
  gsize offset;
  gconstpointer detail; /* a choice's LgChoice table, or a list's or record's LgRecordType */
  guint kinds;          /* 1 << kind for each kind that has it; 0 for all */
  gboolean required;
};

#define LG_SLOT(Type, field, record) G_STRUCT_MEMBER (Type, record, (field)->offset)

typedef struct
{
  const char *label;     /* marked with N_() */
  const char *name_key;  /* the key that names one in messages, or NULL */
  const LgField *fields; /* ends with a NULL key */
  const LgChoice *kinds; /* if it has a "kind" */
  gsize kind_offset;
  gpointer (*create) (int kind);
  GDestroyNotify destroy;
} LgRecordType;

gpointer lg_record_read (const LgRecordType *type, JsonNode *node, GError **error);
JsonNode *lg_record_write (const LgRecordType *type, gconstpointer record, const LgTable *table,
                           gboolean explicit_defaults);

extern const LgCodec lg_codec_string, lg_codec_scalar, lg_codec_boolean, lg_codec_count,
    lg_codec_choice, lg_codec_scalars, lg_codec_list, lg_codec_record, lg_codec_mappings,
    lg_codec_foreign_condition;

/* For an int in which -1 means "not set". */
extern const LgCodec lg_codec_optional_count, lg_codec_optional_boolean;

gboolean lg_json_expect (JsonNode *node, JsonNodeType type, GError **error);

/* Refuses any key of @object but the NULL-terminated @keys. */
gboolean lg_json_check_keys (JsonObject *object, const char *const *keys, GError **error);

/* Returns: (nullable): the member, unless it is absent or null. */
JsonNode *lg_json_find (JsonObject *object, const char *key);

gboolean lg_json_read_string (JsonNode *node, char **text, GError **error);
gboolean lg_json_read_boolean (JsonNode *node, gboolean *flag, GError **error);
gboolean lg_json_read_count (JsonNode *node, gint64 max, gint64 *count, GError **error);

/* Takes a string, a number or a boolean, as text. */
gboolean lg_json_read_scalar (JsonNode *node, char **text, GError **error);
gboolean lg_json_read_scalars (JsonNode *node, GPtrArray *texts, GError **error);

JsonNode *lg_json_new_string (const char *text); /* NULL for NULL */
JsonNode *lg_json_new_object (JsonObject **object);
JsonNode *lg_json_new_array (JsonArray **array);

/* Sets the member, unless @node is NULL. */
void lg_json_put (JsonObject *object, const char *key, JsonNode *node);

/* Returns: a number or boolean if that suits @column's type and reads back the same. */
JsonNode *lg_literal_to_json (const char *literal, const LgTable *table, const char *column);

LgCondition *lg_condition_from_json (JsonNode *node, GError **error);
JsonNode *lg_condition_to_json (const LgCondition *condition, const LgTable *table);

extern const LgRecordType lg_rule_record, lg_guard_record, lg_check_record, lg_table_record,
    lg_read_settings_record, lg_source_record;

extern const LgRecordType lg_inheritance_record, lg_pairing_record, lg_custom_key_record,
    lg_custom_reference_record, lg_acceptance_record;

/* Reads without validating. */
LgConfig *lg_config_read (JsonNode *root, GError **error);
