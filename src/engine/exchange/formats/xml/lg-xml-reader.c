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
read_scalar (LgXmlReader *reader, xmlNode *element, LgXmlShape shape)
{
  g_autofree char *text = lg_xml_dup_text (reader, element);
  gboolean flag;

  if (text == NULL || shape == LG_XML_TEXT)
    return lg_json_new_string (text);
  g_strstrip (text);
  if (shape == LG_XML_IMPACT)
    return read_impact (reader, element, text);
  if (shape == LG_XML_WORD)
    return lg_json_new_string (text);
  if (!lg_xml_read_flag (reader, element, text, &flag))
    return NULL;
  return json_node_init_boolean (json_node_alloc (), flag);
}

static JsonNode *
read_limit (LgXmlReader *reader, xmlNode *element)
{
  g_autoptr (GPtrArray) columns = lg_names_new ();
  JsonObject *object;

  if (xmlFirstElementChild (element) == NULL)
    return read_scalar (reader, element, LG_XML_TEXT);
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
read_collection (LgXmlReader *reader, xmlNode *element, const LgXmlMember *member)
{
  g_autoptr (GPtrArray) texts = lg_names_new ();
  JsonObject *map = NULL;
  JsonArray *list = NULL;
  g_autoptr (JsonNode) node =
      member->shape == LG_XML_MAP ? lg_json_new_object (&map) : lg_json_new_array (&list);

  if (!lg_xml_check_element (reader, element, NULL))
    return NULL;
  if (member->shape == LG_XML_TEXTS)
    {
      if (!lg_xml_read_texts (reader, element, member->item, texts))
        return NULL;
      for (guint i = 0; i < texts->len; i++)
        json_array_add_string_element (list, texts->pdata[i]);
      return g_steal_pointer (&node);
    }

  for (xmlNode *child = xmlFirstElementChild (element); child != NULL;
       child = xmlNextElementSibling (child))
    {
      JsonNode *item = list != NULL ? lg_xml_read_record (reader, child, member->records) : NULL;
      if (item != NULL)
        json_array_add_element (list, item);
      else if (list != NULL || !read_header (reader, child, map))
        return NULL;
    }
  return g_steal_pointer (&node);
}

static JsonNode *
read_member (LgXmlReader *reader, xmlNode *element, const LgXmlMember *member)
{
  switch (member->shape)
    {
    case LG_XML_LIMIT:
      return read_limit (reader, element);
    case LG_XML_CONDITION:
      return read_condition (reader, element);
    case LG_XML_RECORD:
      return lg_xml_read_record (reader, element, member->records);
    case LG_XML_TEXTS:
    case LG_XML_MAP:
    case LG_XML_RECORDS:
      return read_collection (reader, element, member);
    default:
      return read_scalar (reader, element, member->shape);
    }
}

static gboolean
read_child (LgXmlReader *reader, xmlNode *element, const LgXmlRecord *record, JsonObject *object)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const LgXmlMember *member = record->members; member->key != NULL; member++)
    {
      if (member->shape == LG_XML_ATTRIBUTE)
        continue;
      g_ptr_array_add (names, (gpointer) member->name);
      if (!lg_xml_is (element, member->name))
        continue;
      if (json_object_has_member (object, member->key))
        return lg_xml_refuse (reader, element, _ ("<%s> is given twice."), member->name);
      lg_json_put (object, member->key, read_member (reader, element, member));
      return json_object_has_member (object, member->key);
    }
  return lg_xml_refuse_name (reader, element, names);
}

static gboolean
read_attributes (LgXmlReader *reader, xmlNode *element, const LgXmlRecord *record,
                 JsonObject *object)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const LgXmlMember *member = record->members; member->key != NULL; member++)
    if (member->shape == LG_XML_ATTRIBUTE)
      {
        g_autofree char *value = lg_xml_dup_attribute (element, member->name);
        if (value == NULL && record->type != NULL && member == record->members)
          return lg_xml_refuse (reader, element, _ ("<%s> needs the attribute %s."), record->name,
                                member->name);
        lg_json_put (object, member->key, lg_json_new_string (value));
        g_ptr_array_add (names, (gpointer) member->name);
      }
  g_ptr_array_add (names, NULL);
  return lg_xml_check_element (reader, element, (const char *const *) names->pdata);
}

/* Has the model read what there is so far; if it objects, @element is the cause. */
static gboolean
check_so_far (LgXmlReader *reader, xmlNode *element, const LgXmlRecord *record, JsonNode *node)
{
  if (record->type == NULL)
    return TRUE;

  gpointer item = lg_record_read (record->type, node, reader->error);
  if (item == NULL)
    return lg_xml_blame (reader, element);
  record->type->destroy (item);

  if (reader->table == NULL || !lg_xml_is (element, "Column"))
    return TRUE;
  const char *column = json_object_get_string_member (json_node_get_object (node), "column");
  return lg_require_column (reader->table, "column", column, reader->error) != NULL
         || lg_xml_blame (reader, element);
}

const LgXmlRecord *
lg_xml_find_record (const LgXmlRecord *records, const xmlNode *element)
{
  for (const LgXmlRecord *record = records; record->name != NULL; record++)
    if (lg_xml_is (element, record->name))
      return record;
  return NULL;
}

JsonNode *
lg_xml_read_record (LgXmlReader *reader, xmlNode *element, const LgXmlRecord *records)
{
  const LgXmlRecord *record = lg_xml_find_record (records, element);
  JsonObject *object;
  g_autoptr (JsonNode) node = lg_json_new_object (&object);

  if (record == NULL)
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new ();
      for (record = records; record->name != NULL; record++)
        g_ptr_array_add (names, (gpointer) record->name);
      lg_xml_refuse_name (reader, element, names);
      return NULL;
    }

  reader->in_guard = records == lg_xml_guards;
  lg_json_put (object, "kind", lg_json_new_string (record->kind));
  if (!read_attributes (reader, element, record, object))
    return NULL;
  for (xmlNode *child = xmlFirstElementChild (element); child != NULL;
       child = xmlNextElementSibling (child))
    if (!read_child (reader, child, record, object) || !check_so_far (reader, child, record, node))
      return NULL;
  return g_steal_pointer (&node);
}

/* Validation starts its message with the JSON key at fault, where there is one. */
static const xmlNode *
find_culprit (xmlNode *root, const LgXmlRecord *record, const GError *error)
{
  for (xmlNode *child = xmlFirstElementChild (root); child != NULL;
       child = xmlNextElementSibling (child))
    for (const LgXmlMember *member = record->members; member->key != NULL; member++)
      {
        g_autofree char *place = g_strdup_printf (_ ("“%s”: "), member->key);
        if (lg_xml_is (child, member->name) && g_str_has_prefix (error->message, place))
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
      root != NULL ? lg_xml_read_record (&reader, root, lg_xml_rules) : NULL;
  LgRule *rule = node != NULL ? lg_record_read (lg_xml_rules->type, node, &cause) : NULL;

  if (rule != NULL && table != NULL && !lg_rule_validate (rule, table, &cause))
    {
      lg_xml_blame (&reader, find_culprit (root, lg_xml_find_record (lg_xml_rules, root), cause));
      lg_xml_rules->type->destroy (g_steal_pointer (&rule));
    }
  if (line != NULL)
    *line = rule == NULL ? MAX (reader.line, 1) : 0;
  if (rule == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return rule;
}
