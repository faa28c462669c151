/* Records by their lists of fields, and the codecs that several of them share. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

static gboolean
has_field (const LgField *field, int kind)
{
  return field->kinds == 0 || (field->kinds & (1U << kind)) != 0;
}

static gboolean
read_choice_name (const LgChoice *choices, JsonNode *node, int *choice, GError **error)
{
  g_autofree char *name = NULL;
  if (!lg_json_read_scalar (node, &name, error))
    return FALSE;
  *choice = lg_choice_find (choices, name);
  if (*choice >= 0)
    return TRUE;

  g_autofree char *names = lg_choice_dup_names (choices);
  return lg_refuse (error, _ ("“%s” is not known. Choose one of: %s."), name, names);
}

static gboolean
read_kind (const LgRecordType *type, JsonObject *object, int *kind, GError **error)
{
  JsonNode *node = lg_json_find (object, "kind");
  if (type->kinds == NULL)
    return TRUE;
  if (node != NULL)
    return read_choice_name (type->kinds, node, kind, error) || lg_refuse_in (error, NULL, "kind");

  g_autofree char *names = lg_choice_dup_names (type->kinds);
  return lg_refuse (error, _ ("“kind” is missing. Choose one of: %s."), names);
}

static gboolean
check_keys (const LgRecordType *type, JsonObject *object, int kind, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  for (const LgField *field = type->fields; field->key != NULL; field++)
    if (has_field (field, kind))
      g_ptr_array_add (keys, (gpointer) field->key);
  g_ptr_array_add (keys, NULL);
  return lg_json_check_keys (object, (const char *const *) keys->pdata, error);
}

static gboolean
read_fields (const LgRecordType *type, JsonObject *object, int kind, gpointer record,
             GError **error)
{
  for (const LgField *field = type->fields; field->key != NULL; field++)
    {
      JsonNode *node = lg_json_find (object, field->key);
      if (!has_field (field, kind) || (node == NULL && !field->required))
        continue;
      if (node == NULL)
        return lg_refuse (error, _ ("“%s” is missing."), field->key);
      if (field->codec->read (field, node, record, error))
        continue;
      /* An item of a list names itself. */
      if (field->codec == &lg_codec_list && JSON_NODE_HOLDS_ARRAY (node))
        return FALSE;
      return lg_refuse_in (error, NULL, field->key);
    }
  return TRUE;
}

gpointer
lg_record_read (const LgRecordType *type, JsonNode *node, GError **error)
{
  int kind = 0;
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error))
    return NULL;

  JsonObject *object = json_node_get_object (node);
  if (!read_kind (type, object, &kind, error) || !check_keys (type, object, kind, error))
    return NULL;

  gpointer record = type->create (kind);
  if (read_fields (type, object, kind, record, error))
    return record;
  type->destroy (record);
  return NULL;
}

JsonNode *
lg_record_write (const LgRecordType *type, gconstpointer record, const LgTable *table,
                 gboolean explicit_defaults)
{
  int kind = type->kinds != NULL ? G_STRUCT_MEMBER (int, record, type->kind_offset) : 0;
  gpointer defaults = type->create (kind);
  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);

  if (type == &lg_table_record)
    table = record;
  for (const LgField *field = type->fields; field->key != NULL; field++)
    {
      if (!has_field (field, kind))
        continue;
      g_autoptr (JsonNode) value = field->codec->write (field, record, table);
      g_autoptr (JsonNode) fallback = field->codec->write (field, defaults, table);
      if (value == NULL && explicit_defaults)
        json_object_set_null_member (object, field->key);
      else if (value != NULL
               && (explicit_defaults || field->required || fallback == NULL
                   || !json_node_equal (value, fallback)))
        json_object_set_member (object, field->key, g_steal_pointer (&value));
    }
  type->destroy (defaults);
  return node;
}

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

const LgCodec lg_codec_string = { read_string, write_string };
const LgCodec lg_codec_scalar = { read_scalar, write_string };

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

const LgCodec lg_codec_boolean = { read_boolean, write_boolean };
const LgCodec lg_codec_optional_boolean = { read_boolean, write_optional_boolean };

static gboolean
read_count (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_json_read_count (node, G_MAXINT64, &LG_SLOT (gint64, field, record), error);
}

static JsonNode *
write_count (const LgField *field, gconstpointer record, const LgTable *table)
{
  return json_node_init_int (json_node_alloc (), LG_SLOT (gint64, field, record));
}

const LgCodec lg_codec_count = { read_count, write_count };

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

const LgCodec lg_codec_optional_count = { read_optional_count, write_optional_count };

static gboolean
read_choice (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return read_choice_name (field->detail, node, &LG_SLOT (int, field, record), error);
}

static JsonNode *
write_choice (const LgField *field, gconstpointer record, const LgTable *table)
{
  const LgChoice *choices = field->detail;
  return lg_json_new_string (choices[LG_SLOT (int, field, record)].name);
}

const LgCodec lg_codec_choice = { read_choice, write_choice };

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

const LgCodec lg_codec_scalars = { read_scalars, write_scalars };

static gboolean
refuse_in_item (const LgRecordType *type, JsonNode *item, guint index, GError **error)
{
  JsonNode *name_node = type->name_key != NULL && JSON_NODE_HOLDS_OBJECT (item)
                            ? lg_json_find (json_node_get_object (item), type->name_key)
                            : NULL;
  g_autofree char *name = NULL;

  if (name_node != NULL && lg_json_read_string (name_node, &name, NULL))
    return lg_refuse_in (error, _ (type->label), name);
  /* Translators: a place in the configuration, such as rule 3. */
  g_prefix_error (error, _ ("%s %u: "), _ (type->label), index + 1);
  return FALSE;
}

static gboolean
read_list (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  if (!lg_json_expect (node, JSON_NODE_ARRAY, error))
    return FALSE;

  JsonArray *array = json_node_get_array (node);
  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      gpointer item = lg_record_read (field->detail, json_array_get_element (array, i), error);
      if (item == NULL)
        return refuse_in_item (field->detail, json_array_get_element (array, i), i, error);
      g_ptr_array_add (LG_SLOT (GPtrArray *, field, record), item);
    }
  return TRUE;
}

static JsonNode *
write_list (const LgField *field, gconstpointer record, const LgTable *table)
{
  const GPtrArray *items = LG_SLOT (GPtrArray *, field, record);
  JsonArray *array;
  JsonNode *node = lg_json_new_array (&array);

  for (guint i = 0; i < items->len; i++)
    json_array_add_element (array, lg_record_write (field->detail, items->pdata[i], table, FALSE));
  return node;
}

const LgCodec lg_codec_list = { read_list, write_list };

static gboolean
read_record (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  const LgRecordType *type = field->detail;
  gpointer inner = lg_record_read (type, node, error);
  if (inner == NULL)
    return FALSE;
  type->destroy (LG_SLOT (gpointer, field, record));
  LG_SLOT (gpointer, field, record) = inner;
  return TRUE;
}

static JsonNode *
write_record (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_record_write (field->detail, LG_SLOT (gpointer, field, record), table, FALSE);
}

const LgCodec lg_codec_record = { read_record, write_record };
