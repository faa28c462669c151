/* Going through a struct's fields. */
#pragma once

#include "model/lg-config-json.h"
#include "model/lg-model-private.h"

/* How a field is held. Only its codec's functions know more. */
typedef enum
{
  LG_SHAPE_PLAIN, /* it owns nothing */
  LG_SHAPE_BOOLEAN,
  LG_SHAPE_INT,
  LG_SHAPE_COUNT,
  LG_SHAPE_NUMBER,
  LG_SHAPE_KIND,
  LG_SHAPE_TEXT,
  LG_SHAPE_TEXTS,
  LG_SHAPE_VECTOR,
  LG_SHAPE_LIMIT,
  LG_SHAPE_CONDITION,
  LG_SHAPE_MAPPINGS,
  LG_SHAPE_CODE_MAP,
  LG_SHAPE_PART,
  LG_SHAPE_RECORD,
  LG_SHAPE_LIST,
} LgShape;

struct _LgCodec
{
  LgShape shape;
  /* @node is never JSON's null: that leaves the default. */
  gboolean (*read) (const LgField *field, JsonNode *node, gpointer record, GError **error);
  /* Returns: NULL if there is nothing to write. @table (nullable) gives literals their types. */
  JsonNode *(*write) (const LgField *field, gconstpointer record, const LgTable *table);
};

/* for (LgFieldIter at = { type, kind }; lg_field_iter_next (&at);) */
typedef struct
{
  const LgRecordType *type;
  const LgKind *kind;
  const LgField *field;
  guint n_lists;
} LgFieldIter;

gboolean lg_field_iter_next (LgFieldIter *iter);

/* Returns: NULL for a type without a "kind". */
const LgKind *lg_record_get_kind (const LgRecordType *type, gconstpointer record);

/* For a struct that is allocated in another way: give it its defaults, give a shallow copy its own
 * fields, and free its fields. */
gpointer lg_record_init (const LgRecordType *type, gpointer record);
gpointer lg_record_unshare (const LgRecordType *type, gpointer record);
void lg_record_clear (const LgRecordType *type, gpointer record);

/* As lg_record_foreach_name(), for one field. */
void lg_field_foreach_name (const LgField *field, gpointer record, const LgCodec *codec,
                            LgColumnNameFunc func, gpointer data);

/* Returns: (nullable): the label of the first field with @key, in @type or below it. */
const char *lg_record_type_find_label (const LgRecordType *type, const char *key);

extern const LgRecordType lg_config_record, lg_settings_record;
