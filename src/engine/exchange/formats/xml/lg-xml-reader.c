/* Reading rules, guards, checks and tables from rule XML, by way of their JSON. */
#include "exchange/formats/lg-rule-xml.h"
#include "exchange/formats/xml/lg-xml-reader-private.h"
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

static JsonNode *
read_impact (LgXmlReader *reader, const xmlNode *element, const char *text)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (lg_xml_impacts); i++)
    {
      if (strcmp (text, lg_xml_impacts[i]) == 0)
        return lg_json_new_string (lg_impacts[i].name);
      g_ptr_array_add (names, (gpointer) lg_xml_impacts[i]);
    }

  g_autofree char *known = lg_names_join (names, names->len);
  lg_xml_refuse (reader, element, _ ("“%s” is not known. Choose one of: %s."), text, known);
  return NULL;
}

static JsonNode *
read_scalar (LgXmlReader *reader, xmlNode *element, const LgField *field)
{
  LgShape shape = field->codec->shape;
  g_autofree char *text = lg_xml_dup_text (reader, element);
  gboolean flag;

  /* Text is taken exactly. Spaces around a choice or a number do not count. */
  if (text == NULL || shape == LG_SHAPE_LIMIT
      || (shape == LG_SHAPE_TEXT && field->codec != &lg_codec_word))
    return lg_json_new_string (text);
  g_strstrip (text);
  if (field->detail == lg_impacts)
    return read_impact (reader, element, text);
  if (shape != LG_SHAPE_BOOLEAN)
    return lg_json_new_string (text);
  if (!lg_xml_read_flag (reader, element, text, &flag))
    return NULL;
  return json_node_init_boolean (json_node_alloc (), flag);
}

static JsonNode *
read_limit (LgXmlReader *reader, xmlNode *element, const LgField *field)
{
  g_autoptr (GPtrArray) columns = lg_names_new ();
  JsonObject *object;

  if (xmlFirstElementChild (element) == NULL)
    return read_scalar (reader, element, field);
  if (lg_xml_get_only_child (reader, element) == NULL
      || !lg_xml_read_texts (reader, element, "Column", columns))
    return NULL;

  JsonNode *node = lg_json_new_object (&object);
  json_object_set_string_member (object, "column", columns->pdata[0]);
  return node;
}

static JsonNode *
read_condition (LgXmlReader *reader, xmlNode *element)
{
  xmlNode *child = lg_xml_get_only_child (reader, element);
  g_autoptr (LgCondition) condition = child != NULL ? lg_xml_read_condition (reader, child) : NULL;
  return lg_condition_to_json (condition, NULL);
}

static gboolean
read_header (LgXmlReader *reader, xmlNode *element, JsonObject *map)
{
  g_autofree char *header = lg_xml_dup_attribute (element, "Name");
  g_autofree char *column = lg_xml_dup_attribute (element, "Column");

  if (!lg_xml_is (element, "Header") || header == NULL || xmlFirstElementChild (element) != NULL)
    return lg_xml_refuse (reader, element,
                          _ ("<Map> holds elements like <Header Name=\"…\" Column=\"…\"/>."));
  if (json_object_has_member (map, header))
    return lg_xml_refuse (reader, element, _ ("The header “%s” is mapped twice."), header);
  json_object_set_string_member (map, header, column);
  return lg_xml_check_element (reader, element, (const char *const[]){ "Name", "Column", NULL });
}

static JsonNode *
read_collection (LgXmlReader *reader, xmlNode *element, const LgField *field)
{
  g_autoptr (GPtrArray) texts = lg_names_new ();
  JsonObject *map = NULL;
  JsonArray *list = NULL;
  g_autoptr (JsonNode) node =
      field->codec == &lg_codec_mappings ? lg_json_new_object (&map) : lg_json_new_array (&list);

  if (!lg_xml_check_element (reader, element, NULL))
    return NULL;
  if (list != NULL && field->codec != &lg_codec_list)
    {
      if (!lg_xml_read_texts (reader, element, lg_xml_get_item_name (field), texts))
        return NULL;
      for (guint i = 0; i < texts->len; i++)
        json_array_add_string_element (list, texts->pdata[i]);
      return g_steal_pointer (&node);
    }

  for (xmlNode *child = xmlFirstElementChild (element); child != NULL;
       child = xmlNextElementSibling (child))
    {
      JsonNode *item = list != NULL ? lg_xml_read_record (reader, child, field->detail) : NULL;
      if (item != NULL)
        json_array_add_element (list, item);
      else if (list != NULL || !read_header (reader, child, map))
        return NULL;
    }
  return g_steal_pointer (&node);
}

static JsonNode *
read_member (LgXmlReader *reader, xmlNode *element, const LgField *field)
{
  switch (field->codec->shape)
    {
    case LG_SHAPE_LIMIT:
      return read_limit (reader, element, field);
    case LG_SHAPE_CONDITION:
      return read_condition (reader, element);
    case LG_SHAPE_PART:
    case LG_SHAPE_RECORD:
      return lg_xml_read_record (reader, element, field->detail);
    case LG_SHAPE_TEXTS:
    case LG_SHAPE_MAPPINGS:
    case LG_SHAPE_VECTOR:
    case LG_SHAPE_LIST:
      return read_collection (reader, element, field);
    default:
      return read_scalar (reader, element, field);
    }
}

static gboolean
read_child (LgXmlReader *reader, xmlNode *element, LgFieldIter at, JsonObject *object)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  while (lg_field_iter_next (&at))
    {
      const char *name = lg_xml_get_name (at.field), *key = at.field->key;

      if (!lg_xml_is_element (at.field))
        continue;
      g_ptr_array_add (names, (gpointer) name);
      if (!lg_xml_is (element, name))
        continue;
      if (json_object_has_member (object, key))
        return lg_xml_refuse (reader, element, _ ("<%s> is given twice."), name);
      lg_json_put (object, key, read_member (reader, element, at.field));
      return json_object_has_member (object, key);
    }
  return lg_xml_refuse_name (reader, element, names);
}

static gboolean
read_attributes (LgXmlReader *reader, xmlNode *element, LgFieldIter at, JsonObject *object)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  while (lg_field_iter_next (&at))
    if (at.field->flags & LG_FIELD_ATTRIBUTE)
      {
        const char *name = lg_xml_get_name (at.field);
        g_autofree char *value = lg_xml_dup_attribute (element, name);
        if (value == NULL && at.type->stands_alone && (at.field->flags & LG_FIELD_REQUIRED))
          return lg_xml_refuse (reader, element, _ ("<%s> needs the attribute %s."), element->name,
                                name);
        lg_json_put (object, at.field->key, lg_json_new_string (value));
        g_ptr_array_add (names, (gpointer) name);
      }
  g_ptr_array_add (names, NULL);
  return lg_xml_check_element (reader, element, (const char *const *) names->pdata);
}

/* Returns: whether its kind cannot be read without an element that has not come yet. */
static gboolean
awaits_element (const LgRecordType *type, JsonNode *node)
{
  JsonObject *object = json_node_get_object (node);
  const LgKind *kind =
      type->kind_offset > 0
          ? lg_kind_find (type->kinds, json_object_get_string_member (object, "kind"))
          : NULL;

  for (const LgField *field = kind != NULL ? kind->fields : NULL;
       field != NULL && field->key != NULL; field++)
    if ((field->flags & LG_FIELD_REQUIRED) && !json_object_has_member (object, field->key))
      return TRUE;
  return FALSE;
}

/* Has the model read what there is so far; if it objects, @element is the cause. */
static gboolean
check_so_far (LgXmlReader *reader, xmlNode *element, const LgRecordType *type, JsonNode *node)
{
  if (!type->stands_alone
      || (xmlNextElementSibling (element) != NULL && awaits_element (type, node)))
    return TRUE;

  gpointer item = lg_record_read (type, node, reader->error);
  if (item == NULL)
    return lg_xml_blame (reader, element);
  type->destroy (item);

  if (reader->table == NULL || !lg_xml_is (element, "Column"))
    return TRUE;
  const char *column = json_object_get_string_member (json_node_get_object (node), "column");
  return lg_require_column (reader->table, "column", column, reader->error) != NULL
         || lg_xml_blame (reader, element);
}

gboolean
lg_xml_is_record (const xmlNode *element, const LgRecordType *type, const LgKind **kind)
{
  *kind = NULL;
  for (guint i = 0; type->kind_offset > 0 && type->kinds[i] != NULL; i++)
    if (lg_xml_is (element, type->kinds[i]->xml))
      *kind = type->kinds[i];

  /* A type without a name of its own is named by the field that holds it. */
  return type->kind_offset > 0 ? *kind != NULL
                               : type->xml == NULL || lg_xml_is (element, type->xml);
}

JsonNode *
lg_xml_read_record (LgXmlReader *reader, xmlNode *element, const LgRecordType *type)
{
  LgFieldIter fields = { type };
  JsonObject *object;
  g_autoptr (JsonNode) node = lg_json_new_object (&object);

  if (!lg_xml_is_record (element, type, &fields.kind))
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new ();
      if (type->xml != NULL)
        g_ptr_array_add (names, (gpointer) type->xml);
      for (guint i = 0; type->xml == NULL && type->kinds[i] != NULL; i++)
        g_ptr_array_add (names, (gpointer) type->kinds[i]->xml);
      lg_xml_refuse_name (reader, element, names);
      return NULL;
    }

  reader->in_guard = type == &lg_guard_record;
  if (fields.kind != NULL)
    json_object_set_string_member (object, "kind", fields.kind->name);
  if (!read_attributes (reader, element, fields, object))
    return NULL;
  for (xmlNode *child = xmlFirstElementChild (element); child != NULL;
       child = xmlNextElementSibling (child))
    if (!read_child (reader, child, fields, object) || !check_so_far (reader, child, type, node))
      return NULL;
  return g_steal_pointer (&node);
}

/* Validation starts its message with the JSON key at fault, where there is one. */
static const xmlNode *
find_culprit (xmlNode *root, const LgKind *kind, const GError *error)
{
  for (xmlNode *child = xmlFirstElementChild (root); child != NULL;
       child = xmlNextElementSibling (child))
    for (LgFieldIter at = { &lg_rule_record, kind }; lg_field_iter_next (&at);)
      {
        g_autofree char *place = g_strdup_printf (_ ("“%s”: "), at.field->key);
        if (lg_xml_is (child, lg_xml_get_name (at.field))
            && g_str_has_prefix (error->message, place))
          return child;
      }
  return root;
}

LgRule *
lg_rule_from_xml (const char *xml, const LgTable *table, guint *line, GError **error)
{
  g_autoptr (GError) cause = NULL;
  LgXmlReader reader = { .table = table, .error = &cause };
  g_autoptr (xmlDoc) document = lg_xml_load (&reader, xml, strlen (xml), TRUE);
  xmlNode *root = document != NULL ? xmlDocGetRootElement (document) : NULL;
  g_autoptr (JsonNode) node =
      root != NULL ? lg_xml_read_record (&reader, root, &lg_rule_record) : NULL;
  LgRule *rule = node != NULL ? lg_rule_from_json (node, &cause) : NULL;

  if (rule != NULL && table != NULL && !lg_rule_validate (rule, table, &cause))
    {
      lg_xml_blame (&reader, find_culprit (root, rule->kind, cause));
      g_clear_pointer (&rule, lg_rule_free);
    }
  if (line != NULL)
    *line = rule == NULL ? MAX (reader.line, 1) : 0;
  if (rule == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return rule;
}
