#include "exchange/formats/lg-rule-xml.h"
#include "exchange/formats/xml/lg-xml-vocabulary-private.h"

#define INDENT 2

typedef struct
{
  GString *out;
  guint depth;
  gboolean in_start_tag;
} Writer;

static gboolean
is_forbidden (gunichar character)
{
  return (character < ' ' && character != '\t' && character != '\n' && character != '\r')
         || character == 0xFFFE || character == 0xFFFF;
}

/* Whether the reader would take the text for an escape, once it is written. */
static gboolean
looks_escaped (const char *text)
{
  char ended[LG_XML_ESCAPE_LENGTH + 1] = { 0 };
  memcpy (ended, text, strnlen (text, LG_XML_ESCAPE_LENGTH - 1));
  ended[LG_XML_ESCAPE_LENGTH - 1] = '_';
  return lg_xml_read_escape (ended) != 0;
}

static void
append_escaped (GString *out, const char *text, gboolean in_attribute)
{
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      if (character == '&')
        g_string_append (out, "&amp;");
      else if (character == '<')
        g_string_append (out, "&lt;");
      else if (character == '>')
        g_string_append (out, "&gt;");
      else if (is_forbidden (character) || (character == '_' && looks_escaped (at)))
        g_string_append_printf (out, "_x%04X_", character);
      else if (character == '\r' || (in_attribute && (character < ' ' || character == '"')))
        g_string_append_printf (out, "&#%u;", character);
      else
        g_string_append_unichar (out, character);
    }
}

static void
open_element (Writer *writer, const char *name)
{
  g_string_append_printf (writer->out, "%s%*s<%s", writer->in_start_tag ? ">\n" : "",
                          (int) (writer->depth++ * INDENT), "", name);
  writer->in_start_tag = TRUE;
}

static void
close_element (Writer *writer, const char *name)
{
  writer->depth--;
  if (writer->in_start_tag)
    g_string_append (writer->out, "/>\n");
  else
    g_string_append_printf (writer->out, "%*s</%s>\n", (int) (writer->depth * INDENT), "", name);
  writer->in_start_tag = FALSE;
}

static void
write_attribute (Writer *writer, const char *name, const char *value)
{
  if (value == NULL)
    return;
  g_string_append_printf (writer->out, " %s=\"", name);
  append_escaped (writer->out, value, TRUE);
  g_string_append_c (writer->out, '"');
}

static void
write_text (Writer *writer, const char *name, const char *text)
{
  open_element (writer, name);
  g_string_append_c (writer->out, '>');
  append_escaped (writer->out, text, FALSE);
  g_string_append_printf (writer->out, "</%s>\n", name);
  writer->depth--;
  writer->in_start_tag = FALSE;
}

static void
write_scalar (Writer *writer, const char *name, JsonNode *node)
{
  g_autofree char *text = NULL;
  if (lg_json_read_scalar (node, &text, NULL))
    write_text (writer, name, text);
}

static void
write_test (Writer *writer, const char *column, const LgTest *test)
{
  open_element (writer, test->op->xml_name);
  write_attribute (writer, "Column", column);
  write_attribute (writer, "OtherColumn", test->other);
  write_attribute (writer, "MatchCase", test->match_case ? "true" : NULL);
  for (guint i = 0; i < test->values->len; i++)
    write_text (writer, "Value", test->values->pdata[i]);
  close_element (writer, test->op->xml_name);
}

static void
write_side (Writer *writer, const char *name, const LgTest *test)
{
  if (test == NULL)
    return;
  open_element (writer, name);
  write_test (writer, NULL, test);
  close_element (writer, name);
}

static void
write_condition (Writer *writer, const LgCondition *condition)
{
  const char *name = lg_xml_conditions[condition->kind];

  if (condition->kind == LG_CONDITION_TERM)
    {
      write_test (writer, condition->column, condition->test);
      return;
    }
  open_element (writer, name);
  write_attribute (writer, "Column", condition->column);
  write_side (writer, "Old", condition->old_test);
  write_side (writer, "New", condition->new_test);
  for (guint i = 0; i < condition->children->len; i++)
    write_condition (writer, condition->children->pdata[i]);
  close_element (writer, name);
}

static void
write_map (Writer *writer, JsonObject *map)
{
  g_autoptr (GList) headers = json_object_get_members (map);
  for (GList *header = headers; header != NULL; header = header->next)
    {
      open_element (writer, "Header");
      write_attribute (writer, "Name", header->data);
      write_attribute (writer, "Column", json_object_get_string_member (map, header->data));
      close_element (writer, "Header");
    }
}

static void write_record (Writer *writer, const LgRecordType *type, const char *name,
                          JsonNode *node);

static void
write_children (Writer *writer, const LgField *field, JsonNode *node)
{
  LgShape shape = field->codec->shape;

  if (shape == LG_SHAPE_LIMIT)
    write_scalar (writer, "Column", lg_json_find (json_node_get_object (node), "column"));
  else if (shape == LG_SHAPE_MAPPINGS)
    write_map (writer, json_node_get_object (node));
  else if (shape == LG_SHAPE_CONDITION)
    {
      g_autoptr (LgCondition) condition = lg_condition_from_json (node, NULL);
      if (condition != NULL)
        write_condition (writer, condition);
    }
  else
    for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
      {
        JsonNode *item = json_array_get_element (json_node_get_array (node), i);
        if (shape == LG_SHAPE_LIST)
          write_record (writer, field->detail, NULL, item);
        else
          write_scalar (writer, lg_xml_get_item_name (field), item);
      }
}

static void
write_member (Writer *writer, const LgField *field, JsonNode *node)
{
  const char *name = lg_xml_get_name (field);

  if (field->detail == lg_impacts)
    write_text (writer, name,
                lg_xml_impacts[lg_choice_find (lg_impacts, json_node_get_string (node))]);
  else if (JSON_NODE_HOLDS_VALUE (node))
    write_scalar (writer, name, node);
  else if (field->codec->shape == LG_SHAPE_RECORD || field->codec->shape == LG_SHAPE_PART)
    write_record (writer, field->detail, name, node);
  else
    {
      open_element (writer, name);
      write_children (writer, field, node);
      close_element (writer, name);
    }
}

/* With a NULL @name, the type or its kind names the element. */
static void
write_record (Writer *writer, const LgRecordType *type, const char *name, JsonNode *node)
{
  JsonObject *object = json_node_get_object (node);
  g_autoptr (GList) keys = json_object_get_members (object);
  const LgKind *kind =
      type->kind_offset > 0
          ? lg_kind_find (type->kinds, json_object_get_string_member (object, "kind"))
          : NULL;

  if (name == NULL)
    name = kind != NULL ? kind->xml : type->xml;
  open_element (writer, name);
  for (LgFieldIter at = { type, kind }; lg_field_iter_next (&at);)
    if ((at.field->flags & LG_FIELD_ATTRIBUTE) && lg_json_find (object, at.field->key) != NULL)
      write_attribute (writer, lg_xml_get_name (at.field),
                       json_object_get_string_member (object, at.field->key));
  for (GList *key = keys; key != NULL; key = key->next)
    for (LgFieldIter at = { type, kind }; lg_field_iter_next (&at);)
      if (lg_xml_is_element (at.field) && strcmp (at.field->key, key->data) == 0)
        write_member (writer, at.field, json_object_get_member (object, at.field->key));
  close_element (writer, name);
}

/* Takes @node. */
static char *
dup_record (const LgRecordType *type, JsonNode *node)
{
  Writer writer = { g_string_new (NULL) };
  write_record (&writer, type, NULL, node);
  json_node_unref (node);
  return g_string_free (writer.out, FALSE);
}

char *
lg_rule_to_xml (const LgRule *rule)
{
  return dup_record (&lg_rule_record, lg_rule_to_json (NULL, rule));
}

char *
lg_guard_to_xml (const LgGuard *guard)
{
  return dup_record (&lg_guard_record, lg_guard_to_json (NULL, guard));
}

char *
lg_table_to_xml (const LgTable *table)
{
  return dup_record (&lg_table_record, lg_table_to_json (table, FALSE));
}

char *
lg_xml_dup_tables (JsonArray *tables, JsonArray *needs)
{
  Writer writer = { g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n") };

  open_element (&writer, "Tables");
  for (guint i = 0; i < json_array_get_length (tables); i++)
    write_record (&writer, &lg_table_record, NULL, json_array_get_element (tables, i));
  for (guint i = 0; i < json_array_get_length (needs); i++)
    {
      JsonObject *need = json_array_get_object_element (needs, i);

      open_element (&writer, "Needed");
      write_attribute (&writer, "Type", json_object_get_string_member (need, "object_type"));
      write_attribute (&writer, "Object", json_object_get_string_member (need, "object"));
      close_element (&writer, "Needed");
    }
  close_element (&writer, "Tables");
  return g_string_free (writer.out, FALSE);
}
