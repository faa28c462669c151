/* Structs by their lists of fields, and the codecs of fields that hold further structs. */
#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

static gboolean
read_kind (const LgRecordType *type, JsonNode *record, const LgKind **kind, GError **error)
{
  JsonNode *node = lg_json_find (json_node_get_object (record), "kind");
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *name = NULL;

  if (node != NULL && !lg_json_read_scalar (node, &name, error))
    return lg_refuse_in (error, NULL, "kind");
  *kind = lg_kind_find (type->kinds, name);
  if (*kind != NULL)
    return TRUE;

  for (guint i = 0; type->kinds[i] != NULL; i++)
    g_ptr_array_add (names, (gpointer) type->kinds[i]->name);
  g_autofree char *known = lg_names_join (names, names->len);
  if (node == NULL)
    return lg_refuse (error, _ ("“kind” is missing. Choose one of: %s."), known);
  return lg_refuse_key (error, "kind", _ ("“%s” is not known. Choose one of: %s."), name, known);
}

static gboolean
check_keys (const LgRecordType *type, const LgKind *kind, JsonObject *object, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  for (LgFieldIter at = { type, kind }; lg_field_iter_next (&at);)
    g_ptr_array_add (keys, (gpointer) at.field->key);
  g_ptr_array_add (keys, NULL);
  return lg_json_check_keys (object, (const char *const *) keys->pdata, error);
}

static gboolean
read_field (const LgField *field, JsonObject *object, gpointer record, GError **error)
{
  JsonNode *node = lg_json_find (object, field->key);

  if (node == NULL)
    return !(field->flags & LG_FIELD_REQUIRED)
           || lg_refuse (error, _ ("“%s” is missing."), field->key);
  if (field->codec->read == NULL || field->codec->read (field, node, record, error))
    return TRUE;
  /* An item of a list names itself. */
  if (field->codec == &lg_codec_list && JSON_NODE_HOLDS_ARRAY (node))
    return FALSE;
  return lg_refuse_in (error, NULL, field->key);
}

gboolean
lg_record_read_into (const LgRecordType *type, JsonNode *node, gpointer record, GError **error)
{
  const LgKind *kind = lg_record_get_kind (type, record);

  if (!lg_json_expect (node, JSON_NODE_OBJECT, error)
      || !(type->is_result || check_keys (type, kind, json_node_get_object (node), error)))
    return FALSE;
  for (LgFieldIter at = { type, kind }; lg_field_iter_next (&at);)
    if (type->is_result)
      read_field (at.field, json_node_get_object (node), record, NULL);
    else if (!read_field (at.field, json_node_get_object (node), record, error))
      return FALSE;
  return TRUE;
}

gpointer
lg_record_read (const LgRecordType *type, JsonNode *node, GError **error)
{
  const LgKind *kind = NULL;
  if (!lg_json_expect (node, JSON_NODE_OBJECT, error)
      || (type->kind_offset > 0 && !read_kind (type, node, &kind, error)))
    return NULL;

  gpointer record = lg_record_new (type, kind);
  if (lg_record_read_into (type, node, record, error))
    return record;
  lg_record_free (type, record);
  return NULL;
}

JsonObject *
lg_record_write_into (const LgRecordType *type, gconstpointer record, const LgTable *table,
                      gboolean explicit_defaults, JsonObject *object)
{
  const LgKind *kind = lg_record_get_kind (type, record);
  gpointer defaults = lg_record_new (type, kind);

  if (type == &lg_table_record)
    table = record;
  for (LgFieldIter at = { type, kind }; lg_field_iter_next (&at);)
    {
      const LgField *field = at.field;
      gboolean always = type->is_result ? !(field->flags & LG_FIELD_OPTIONAL)
                                        : explicit_defaults || (field->flags & LG_FIELD_REQUIRED);
      g_autoptr (JsonNode) value = field->codec->write (field, record, table);
      g_autoptr (JsonNode) fallback = always ? NULL : field->codec->write (field, defaults, table);

      if (value == NULL && always && (explicit_defaults || type->is_result))
        json_object_set_null_member (object, field->key);
      else if (value != NULL && (fallback == NULL || !json_node_equal (value, fallback)))
        json_object_set_member (object, field->key, g_steal_pointer (&value));
    }
  lg_record_free (type, defaults);
  return object;
}

JsonNode *
lg_record_write (const LgRecordType *type, gconstpointer record, const LgTable *table,
                 gboolean explicit_defaults)
{
  JsonObject *object;
  JsonNode *node = lg_json_new_object (&object);

  lg_record_write_into (type, record, table, explicit_defaults, object);
  return node;
}

static JsonNode *
write_kind (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_json_new_string (LG_SLOT (const LgKind *, field, record)->name);
}

/* The kind is read before the struct is made. */
const LgCodec lg_codec_kind = { LG_SHAPE_KIND, NULL, write_kind };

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

const LgCodec lg_codec_list = { LG_SHAPE_LIST, read_list, write_list };

static gboolean
read_record (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_record_read_into (field->detail, node, LG_SLOT (gpointer, field, record), error);
}

static JsonNode *
write_record (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_record_write (field->detail, LG_SLOT (gpointer, field, record), table, FALSE);
}

const LgCodec lg_codec_record = { LG_SHAPE_RECORD, read_record, write_record };

static gboolean
read_part (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_record_read_into (field->detail, node, record, error);
}

static JsonNode *
write_part (const LgField *field, gconstpointer record, const LgTable *table)
{
  return lg_record_write (field->detail, record, table, FALSE);
}

const LgCodec lg_codec_part = { LG_SHAPE_PART, read_part, write_part };
