/* Brings the JSON Schema in line with the kinds' lists of fields: `./dev schema`. It adds and
 * removes kinds and keys. What the schema already says of a key stays, so it can be refined. */
#include <stdio.h>

#include "model/fixes/lg-fix.h"
#include "model/json/lg-fields-private.h"

static JsonNode *
describe_type (const LgField *field)
{
  static const char *const types[] = {
    [LG_SHAPE_BOOLEAN] = "{\"type\": \"boolean\"}",
    [LG_SHAPE_INT] = "{\"type\": \"integer\", \"minimum\": 0}",
    [LG_SHAPE_COUNT] = "{\"type\": \"integer\", \"minimum\": 0}",
    [LG_SHAPE_NUMBER] = "{\"type\": \"number\"}",
    [LG_SHAPE_TEXT] = "{\"type\": \"string\"}",
    [LG_SHAPE_TEXTS] = "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/literal\"}}",
    [LG_SHAPE_LIMIT] = "{\"$ref\": \"#/$defs/limit\"}",
    [LG_SHAPE_CONDITION] = "{\"$ref\": \"#/$defs/condition\"}",
    [LG_SHAPE_LIST] = NULL,
  };
  const char *type = field->codec == &lg_codec_columns     ? "{\"$ref\": \"#/$defs/names\"}"
                     : field->codec == &lg_codec_threshold ? "{\"$ref\": \"#/$defs/threshold\"}"
                     : field->codec == &lg_codec_scalar    ? "{\"$ref\": \"#/$defs/literal\"}"
                     : field->codec == &lg_codec_choice    ? NULL
                                                           : types[field->codec->shape];

  return lg_json_parse (type != NULL ? type : "{}", -1, NULL, NULL);
}

static void
complete_property (JsonObject *properties, const LgField *field)
{
  JsonObject *property;
  JsonArray *names;

  if (!json_object_has_member (properties, field->key))
    lg_json_put (properties, field->key, describe_type (field));
  property = json_object_get_object_member (properties, field->key);
  if (field->codec != &lg_codec_choice || field->detail == lg_impacts)
    return;
  lg_json_put (property, "enum", lg_json_new_array (&names));
  for (const LgChoice *choice = field->detail; choice->name != NULL; choice++)
    json_array_add_string_element (names, choice->name);
}

static void
complete_object (JsonObject *object, const LgRecordType *type, const LgKind *kind)
{
  JsonObject *properties = json_object_get_object_member (object, "properties");
  g_autoptr (GList) stale = json_object_get_members (properties);
  g_autoptr (JsonArray) required = json_array_new ();

  if (kind != NULL && (kind->flags & LG_KIND_TESTS_COLUMN))
    json_array_add_string_element (required, "column");
  for (LgFieldIter at = { type, kind }; lg_field_iter_next (&at);)
    {
      complete_property (properties, at.field);
      stale = g_list_delete_link (stale,
                                  g_list_find_custom (stale, at.field->key, (GCompareFunc) strcmp));
      if (at.field->flags & LG_FIELD_NEEDED)
        json_array_add_string_element (required, at.field->key);
    }
  for (GList *key = stale; key != NULL; key = key->next)
    json_object_remove_member (properties, key->data);
  if (kind != NULL && json_array_get_length (required) > 0)
    json_object_set_array_member (object, "required", json_array_ref (required));
}

static JsonObject *
get_property (JsonObject *object, const char *key)
{
  return json_object_get_object_member (json_object_get_object_member (object, "properties"), key);
}

/* A new kind takes the keys that all kinds have from the first alternative. */
static JsonNode *
dup_alternative (JsonArray *alternatives, const LgRecordType *type, const LgKind *kind)
{
  JsonObject *object, *properties, *constant;
  JsonNode *node;

  for (guint i = 0; i < json_array_get_length (alternatives); i++)
    if (g_str_equal (
            kind->name,
            json_object_get_string_member (
                get_property (json_array_get_object_element (alternatives, i), "kind"), "const")))
      return json_array_dup_element (alternatives, i);

  node = lg_json_new_object (&object);
  json_object_set_string_member (object, "type", "object");
  lg_json_put (object, "properties", lg_json_new_object (&properties));
  json_object_set_boolean_member (object, "additionalProperties", FALSE);
  for (LgFieldIter at = { type }; lg_field_iter_next (&at);)
    json_object_set_object_member (
        properties, at.field->key,
        json_object_ref (
            get_property (json_array_get_object_element (alternatives, 0), at.field->key)));
  lg_json_put (properties, "kind", lg_json_new_object (&constant));
  json_object_set_string_member (constant, "const", kind->name);
  return node;
}

static void
complete_kinds (JsonObject *object, const LgRecordType *type)
{
  JsonArray *names, *alternatives;
  JsonNode *node = lg_json_new_array (&alternatives);

  lg_json_put (get_property (object, "kind"), "enum", lg_json_new_array (&names));
  for (const LgKind *const *kind = type->kinds; *kind != NULL; kind++)
    {
      JsonNode *alternative =
          dup_alternative (json_object_get_array_member (object, "oneOf"), type, *kind);

      complete_object (json_node_get_object (alternative), type, *kind);
      json_array_add_element (alternatives, alternative);
      json_array_add_string_element (names, (*kind)->name);
    }
  lg_json_put (object, "oneOf", node);
}

int
main (int argc, char **argv)
{
  g_autofree char *text = NULL;
  g_autofree char *completed = NULL;
  g_autoptr (JsonNode) root = NULL;
  g_autoptr (GError) error = NULL;
  JsonObject *definitions;

  if (argc != 2 || !g_file_get_contents (argv[1], &text, NULL, &error)
      || (root = lg_json_parse (text, -1, argv[1], &error)) == NULL)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Usage: complete-schema SCHEMA");
      return 2;
    }
  definitions = json_object_get_object_member (json_node_get_object (root), "$defs");
  complete_object (json_object_get_object_member (definitions, "column"), &lg_column_record, NULL);
  complete_kinds (json_object_get_object_member (definitions, "rule"), &lg_rule_record);
  complete_kinds (json_object_get_object_member (definitions, "check"), &lg_check_record);
  complete_kinds (json_object_get_object_member (definitions, "fix"), &lg_fix_record);
  completed = lg_json_dup_text (root, TRUE);
  return printf ("%s\n", g_strchomp (completed)) < 0;
}
