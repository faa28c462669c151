/* The JSON of each type of field. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

static gboolean
read_string (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_json_read_string (node, &LG_SLOT (char *, field, record), error);
}

static gboolean
read_scalar (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_json_read_scalar (node, &LG_SLOT (char *, field, record), error);
}

static JsonNode *
write_string (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_json_new_string (LG_SLOT (char *, field, record));
}

const LgCodec lg_codec_string = { LG_SHAPE_TEXT, read_string, write_string };
const LgCodec lg_codec_word = { LG_SHAPE_TEXT, read_string, write_string };
const LgCodec lg_codec_sql = { LG_SHAPE_TEXT, read_string, write_string };
const LgCodec lg_codec_column = { LG_SHAPE_TEXT, read_string, write_string };
const LgCodec lg_codec_table = { LG_SHAPE_TEXT, read_string, write_string };
const LgCodec lg_codec_scalar = { LG_SHAPE_TEXT, read_scalar, write_string };

static gboolean
read_boolean (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_json_read_boolean (node, &LG_SLOT (gboolean, field, record), error);
}

static JsonNode *
write_boolean (const LgField *field, gconstpointer record, const LgTable *table)
{
  return json_node_init_boolean (json_node_alloc (), LG_SLOT (gboolean, field, record) != 0);
}

static JsonNode *
write_optional_boolean (const LgField *field, gconstpointer record, const LgTable *table)
{
  return LG_SLOT (int, field, record) >= 0 ? write_boolean (field, record, table) : NULL;
}

const LgCodec lg_codec_boolean = { LG_SHAPE_BOOLEAN, read_boolean, write_boolean };
const LgCodec lg_codec_optional_boolean = { LG_SHAPE_BOOLEAN, read_boolean,
                                            write_optional_boolean };

static gboolean
read_count (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_json_read_count (node, G_MAXINT64, &LG_SLOT (gint64, field, record), error);
}

static JsonNode *
write_count (const LgField *field, gconstpointer record, const LgTable *table)
{
  gint64 count = LG_SLOT (gint64, field, record);
  return count >= 0 ? json_node_init_int (json_node_alloc (), count) : NULL;
}

static JsonNode *
write_id (const LgField *field, gconstpointer record, const LgTable *table)
{
  return LG_SLOT (gint64, field, record) > 0 ? write_count (field, record, table) : NULL;
}

const LgCodec lg_codec_count = { LG_SHAPE_COUNT, read_count, write_count };
const LgCodec lg_codec_id = { LG_SHAPE_COUNT, read_count, write_id };

static gboolean
read_optional_count (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  gint64 count;
  if (!lg_json_read_count (node, G_MAXINT, &count, error))
    return FALSE;
  LG_SLOT (int, field, record) = (int) count;
  return TRUE;
}

static JsonNode *
write_optional_count (const LgField *field, gconstpointer record, const LgTable *table)
{
  int count = LG_SLOT (int, field, record);
  return count >= 0 ? json_node_init_int (json_node_alloc (), count) : NULL;
}

const LgCodec lg_codec_optional_count = { LG_SHAPE_INT, read_optional_count, write_optional_count };

static gboolean
read_choice (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *name = NULL;
  if (!lg_json_read_scalar (node, &name, error))
    return FALSE;
  if (lg_choice_find (field->detail, name) >= 0)
    {
      LG_SLOT (int, field, record) = lg_choice_find (field->detail, name);
      return TRUE;
    }

  g_autofree char *names = lg_choice_dup_names (field->detail);
  return lg_refuse (error, _ ("“%s” is not known. Choose one of: %s."), name, names);
}

static JsonNode *
write_choice (const LgField *field, gconstpointer record, const LgTable *table)
{
  const LgChoice *choices = field->detail;
  return lg_json_new_string (choices[LG_SLOT (int, field, record)].name);
}

const LgCodec lg_codec_choice = { LG_SHAPE_INT, read_choice, write_choice };

static gboolean
read_scalars (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_json_read_scalars (node, LG_SLOT (GPtrArray *, field, record), error);
}

static JsonNode *
write_scalars (const LgField *field, gconstpointer record, const LgTable *table)
{
  const GPtrArray *texts = LG_SLOT (GPtrArray *, field, record);
  JsonArray *array;
  JsonNode *node = lg_json_new_array (&array);

  for (guint i = 0; i < texts->len; i++)
    json_array_add_string_element (array, texts->pdata[i]);
  return node;
}

const LgCodec lg_codec_scalars = { LG_SHAPE_TEXTS, read_scalars, write_scalars };
const LgCodec lg_codec_columns = { LG_SHAPE_TEXTS, read_scalars, write_scalars };

static gboolean
read_vector (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autoptr (GPtrArray) texts = lg_names_new ();
  if (!lg_json_read_scalars (node, texts, error))
    return FALSE;
  g_ptr_array_add (texts, NULL);
  LG_SLOT (GStrv, field, record) = (GStrv) g_ptr_array_steal (texts, NULL);
  return TRUE;
}

static JsonNode *
write_vector (const LgField *field, gconstpointer record, const LgTable *table)
{
  GStrv texts = LG_SLOT (GStrv, field, record);
  if (texts == NULL)
    return NULL;

  JsonArray *array;
  JsonNode *node = lg_json_new_array (&array);
  for (; *texts != NULL; texts++)
    json_array_add_string_element (array, *texts);
  return node;
}

const LgCodec lg_codec_vector = { LG_SHAPE_VECTOR, read_vector, write_vector };

static gboolean
read_percent (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *text = NULL;
  char *end;

  if (!lg_json_read_scalar (node, &text, error))
    return FALSE;
  LG_SLOT (double, field, record) = g_ascii_strtod (text, &end);
  return (end != text && (*end == '\0' || strcmp (end, "%") == 0))
         || lg_refuse (error, _ ("This must be a number, such as 75."));
}

static JsonNode *
write_percent (const LgField *field, gconstpointer record, const LgTable *table)
{
  return json_node_init_double (json_node_alloc (), LG_SLOT (double, field, record));
}

/* A binary fraction prints short; a thousandth of a second is fine enough. */
static JsonNode *
write_seconds (const LgField *field, gconstpointer record, const LgTable *table)
{
  return json_node_init_double (json_node_alloc (),
                                (double) (gint64) (LG_SLOT (double, field, record) * 1024) / 1024);
}

const LgCodec lg_codec_percent = { LG_SHAPE_NUMBER, read_percent, write_percent };
const LgCodec lg_codec_seconds = { LG_SHAPE_NUMBER, read_percent, write_seconds };

static gboolean
read_threshold (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  g_autofree char *text = NULL;
  if (!lg_json_read_scalar (node, &text, error))
    return FALSE;
  return lg_threshold_parse (text, &LG_SLOT (LgThreshold, field, record))
         || lg_refuse (error,
                       _ ("“%s” is not a threshold. Give a count of rows from 1, or a share above "
                          "0%% and up to 100%%."),
                       text);
}

static JsonNode *
write_threshold (const LgField *field, gconstpointer record, const LgTable *table)
{
  LgThreshold threshold = LG_SLOT (LgThreshold, field, record);
  if (threshold.count > 0 && threshold.percent <= 0)
    return json_node_init_int (json_node_alloc (), threshold.count);

  g_autofree char *text = lg_threshold_dup_text (threshold);
  return threshold.percent > 0 ? lg_json_new_string (text) : NULL;
}

/* It starts with its count, so it takes a default as a count does. */
const LgCodec lg_codec_threshold = { LG_SHAPE_COUNT, read_threshold, write_threshold };

static gboolean
read_limit (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  LgLimit *limit = &LG_SLOT (LgLimit, field, record);
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return lg_json_read_scalar (node, &limit->literal, error);

  JsonObject *object = json_node_get_object (node);
  if (!lg_json_check_keys (object, (const char *const[]){ "column", NULL }, error))
    return FALSE;
  if (lg_json_find (object, "column") == NULL)
    return lg_refuse (error, _ ("“%s” is missing."), "column");
  return lg_json_read_string (lg_json_find (object, "column"), &limit->column, error);
}

static JsonNode *
write_limit (const LgField *field, gconstpointer record, const LgTable *table)
{
  const LgRule *rule = record;
  const LgLimit *limit = &LG_SLOT (LgLimit, field, record);
  if (limit->column == NULL)
    return limit->literal != NULL ? lg_literal_to_json (limit->literal, table, rule->column) : NULL;

  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);
  json_object_set_string_member (object, "column", limit->column);
  return node;
}

const LgCodec lg_codec_limit = { LG_SHAPE_LIMIT, read_limit, write_limit };

static gboolean
read_condition (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return (LG_SLOT (LgCondition *, field, record) = lg_condition_from_json (node, error)) != NULL;
}

static JsonNode *
write_condition (const LgField *field, gconstpointer record, const LgTable *table)
{
  /* The table at hand says nothing of another's literals, so they stay text. */
  return lg_condition_to_json (LG_SLOT (LgCondition *, field, record),
                               field->codec == &lg_codec_foreign_condition ? NULL : table);
}

const LgCodec lg_codec_condition = { LG_SHAPE_CONDITION, read_condition, write_condition };
const LgCodec lg_codec_foreign_condition = { LG_SHAPE_CONDITION, read_condition, write_condition };

static gboolean
read_mappings (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return FALSE;

  JsonObject *object = json_node_get_object (node);
  g_autoptr (GList) headers = json_object_get_members (object);
  if (json_object_get_size (object) > 10 * LG_MAX_COLUMNS)
    return lg_refuse (error, _ ("There are far more headers than a table may have columns."));
  for (GList *header = headers; header != NULL; header = header->next)
    {
      JsonNode *target = lg_json_find (object, header->data);
      g_autofree char *column = NULL;
      if (target != NULL && !lg_json_read_string (target, &column, error))
        return lg_refuse_in (error, NULL, header->data);
      lg_mappings_set (LG_SLOT (GPtrArray *, field, record), header->data, column);
    }
  return TRUE;
}

static JsonNode *
write_mappings (const LgField *field, gconstpointer record, const LgTable *table)
{
  const GPtrArray *mappings = LG_SLOT (GPtrArray *, field, record);
  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);

  for (guint i = 0; i < mappings->len; i++)
    {
      const LgMapping *mapping = mappings->pdata[i];
      json_object_set_string_member (object, mapping->header, mapping->column);
    }
  return node;
}

const LgCodec lg_codec_mappings = { LG_SHAPE_MAPPINGS, read_mappings, write_mappings };

static gboolean
read_code_map (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return FALSE;

  JsonObject *object = json_node_get_object (node);
  g_autoptr (GList) codes = json_object_get_members (object);
  for (GList *code = codes; code != NULL; code = code->next)
    {
      char *value = NULL;
      if (!lg_json_read_scalar (json_object_get_member (object, code->data), &value, error))
        return lg_refuse_in (error, NULL, code->data);
      g_hash_table_insert (LG_SLOT (GHashTable *, field, record), g_strdup (code->data), value);
    }
  return TRUE;
}

static JsonNode *
write_code_map (const LgField *field, gconstpointer record, const LgTable *table)
{
  GHashTable *map = LG_SLOT (GHashTable *, field, record);
  g_autoptr (GList) codes = g_list_sort (g_hash_table_get_keys (map), (GCompareFunc) strcmp);
  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);

  for (GList *code = codes; code != NULL; code = code->next)
    json_object_set_string_member (object, code->data, g_hash_table_lookup (map, code->data));
  return node;
}

const LgCodec lg_codec_code_map = { LG_SHAPE_CODE_MAP, read_code_map, write_code_map };
