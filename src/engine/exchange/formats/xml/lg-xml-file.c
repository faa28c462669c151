/* Rule XML as a file: <Tables>, one <Table>, or one rule, guard or check. */
#include "exchange/formats/lg-formats-private.h"
#include "exchange/formats/xml/lg-xml-reader-private.h"

#include <glib/gi18n-lib.h>

/* Returns: the table that the Table attribute names, else the only one, else the file's namesake.
 */
static const LgTable *
choose_table (const LgRulesFile *file, LgXmlReader *reader, xmlNode *root)
{
  g_autofree char *named = lg_xml_dup_attribute (root, "Table");
  g_autofree char *stem = lg_rules_file_dup_stem (file);
  const LgTable *table = NULL;

  xmlUnsetProp (root, (const xmlChar *) "Table");
  if (file->base != NULL && named == NULL && file->base->tables->len == 1)
    table = file->base->tables->pdata[0];
  else if (file->base != NULL)
    table = lg_items_find_any_case (file->base->tables, named != NULL ? named : stem);

  if (file->base == NULL)
    lg_xml_refuse (reader, root,
                   _ ("A single rule says nothing of its table’s columns. Import it into a "
                      "project, or use the XML of the whole table."));
  else if (table == NULL && named != NULL)
    lg_xml_refuse (reader, root, _ ("The project has no table “%s”."), named);
  else if (table == NULL)
    lg_xml_refuse (reader, root,
                   _ ("Say which table this is for, with the attribute Table=\"…\"."));
  return table;
}

static gboolean
read_single (const LgRulesFile *file, LgXmlReader *reader, xmlNode *root, const char *key,
             const LgRecordType *type, JsonArray *tables)
{
  reader->table = choose_table (file, reader, root);
  JsonNode *item = reader->table != NULL ? lg_xml_read_record (reader, root, type) : NULL;
  JsonObject *table;
  JsonArray *items;

  if (item == NULL)
    return FALSE;
  json_array_add_element (tables, lg_json_new_object (&table));
  json_object_set_string_member (table, "name", reader->table->name);
  lg_json_put (table, key, lg_json_new_array (&items));
  json_array_add_element (items, item);
  return TRUE;
}

static gboolean
read_table (LgXmlReader *reader, xmlNode *element, JsonArray *tables)
{
  JsonNode *table = lg_xml_read_record (reader, element, &lg_table_record);
  if (table != NULL)
    json_array_add_element (tables, table);
  return table != NULL;
}

static gboolean
read_need (LgXmlReader *reader, xmlNode *element, JsonArray *needs)
{
  g_autofree char *type = lg_xml_dup_attribute (element, "Type");
  g_autofree char *object = lg_xml_dup_attribute (element, "Object");
  JsonObject *need;

  json_array_add_element (needs, lg_json_new_object (&need));
  lg_json_put (need, "object_type", lg_json_new_string (type));
  lg_json_put (need, "object", lg_json_new_string (object));
  return lg_xml_check_element (reader, element, (const char *const[]){ "Type", "Object", NULL });
}

static gboolean
read_root (const LgRulesFile *file, LgXmlReader *reader, xmlNode *root, JsonArray *tables,
           JsonArray *needs)
{
  const LgKind *kind;

  for (const LgField *field = lg_table_record.fields; field->key != NULL; field++)
    if (field->codec == &lg_codec_list && ((const LgRecordType *) field->detail)->stands_alone
        && lg_xml_is_record (root, field->detail, &kind))
      return read_single (file, reader, root, field->key, field->detail, tables);
  if (lg_xml_is (root, "Table"))
    return read_table (reader, root, tables);
  if (!lg_xml_is (root, "Tables"))
    return lg_xml_refuse (reader, root,
                          _ ("<%s> is not rule XML. That starts with <Tables>, <Table>, or one "
                             "rule such as <TestRow>."),
                          root->name);

  for (xmlNode *child = xmlFirstElementChild (root); child != NULL;
       child = xmlNextElementSibling (child))
    if (!(lg_xml_is (child, "Needed") ? read_need (reader, child, needs)
                                      : read_table (reader, child, tables)))
      return FALSE;
  return lg_xml_check_element (reader, root, NULL);
}

JsonNode *
lg_xml_file_read (const LgRulesFile *file, GError **error)
{
  LgXmlReader reader = { .error = error };
  g_autoptr (xmlDoc) document = lg_xml_load (&reader, file->bytes, file->size, FALSE);
  JsonObject *config;
  JsonArray *tables, *needs;
  g_autoptr (JsonNode) node = lg_json_new_object (&config);

  json_object_set_int_member (config, "format", LG_CONFIG_FORMAT);
  lg_json_put (config, "tables", lg_json_new_array (&tables));
  lg_json_put (config, "needed", lg_json_new_array (&needs));
  if (document != NULL && read_root (file, &reader, xmlDocGetRootElement (document), tables, needs))
    return g_steal_pointer (&node);
  g_prefix_error (error, _ ("%s, line %u: "), file->path, reader.line);
  return NULL;
}
