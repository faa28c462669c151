/* Reading and writing a struct's JSON by its list of fields. */
#pragma once

#include "model/lg-record-private.h"

gpointer lg_record_read (const LgRecordType *type, JsonNode *node, GError **error);
gboolean lg_record_read_into (const LgRecordType *type, JsonNode *node, gpointer record,
                              GError **error);
JsonNode *lg_record_write (const LgRecordType *type, gconstpointer record, const LgTable *table,
                           gboolean explicit_defaults);

/* Adds the record's members to @object. Returns: @object. */
JsonObject *lg_record_write_into (const LgRecordType *type, gconstpointer record,
                                  const LgTable *table, gboolean explicit_defaults,
                                  JsonObject *object);

gboolean lg_json_expect (JsonNode *node, JsonNodeType type, GError **error);

/* Refuses any key of @object but the NULL-terminated @keys. */
gboolean lg_json_check_keys (JsonObject *object, const char *const *keys, GError **error);

/* Returns: (nullable): the member, unless it is absent or null. */
JsonNode *lg_json_find (JsonObject *object, const char *key);

/* Returns: (transfer container): the items of the member, if it is a list. */
GList *lg_json_list_items (JsonObject *owner, const char *key);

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

/* Reads without validating. */
LgConfig *lg_config_read (JsonNode *root, GError **error);
