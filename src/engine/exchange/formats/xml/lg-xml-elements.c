/* Parsing XML, and taking text from its elements without passing over anything. */
#include "exchange/formats/xml/lg-xml-reader-private.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

/* libxml2 goes on after an error, and its first is the one that helps. Newer versions make the
 * second parameter const, hence the cast where this is installed. */
static void
keep_first_error (void *data, const xmlError *cause)
{
  LgXmlReader *reader = ((xmlParserCtxt *) data)->_private;
  if (reader->line != 0 || cause->level < XML_ERR_ERROR || cause->message == NULL)
    return;

  g_autofree char *message = g_strstrip (g_utf8_make_valid (cause->message, -1));
  reader->line = (guint) MAX (cause->line, 1);
  g_set_error (reader->error, LG_MODEL_ERROR, LG_MODEL_ERROR_SYNTAX,
               _ ("The XML is not well formed: %s"), g_strdelimit (message, "\n", ' '));
}

/* Stops before any entity can be declared, and so expanded or fetched. */
static void
refuse_doctype (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  xmlParserCtxt *parser = data;
  LgXmlReader *reader = parser->_private;

  if (reader->line == 0)
    {
      reader->line = (guint) MAX (parser->input->line, 1);
      lg_refuse (reader->error, _ ("Rule XML has no DOCTYPE. Remove it."));
    }
  xmlStopParser (parser);
}

xmlDoc *
lg_xml_load (LgXmlReader *reader, const char *bytes, gsize size, gboolean is_text)
{
  xmlInitParser ();
  xmlParserCtxt *parser = xmlNewParserCtxt ();
  int options = XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_NOCDATA
                | (is_text ? XML_PARSE_IGNORE_ENC : 0);

  reader->line = 0;
  parser->_private = reader;
  parser->sax->serror = (xmlStructuredErrorFunc) keep_first_error;
  parser->sax->internalSubset = refuse_doctype;
  g_autoptr (xmlDoc) document =
      xmlCtxtReadMemory (parser, bytes, (int) MIN (size, G_MAXINT), NULL, NULL, options);
  xmlFreeParserCtxt (parser);

  if (reader->line != 0)
    return NULL;
  if (document != NULL && xmlDocGetRootElement (document) != NULL)
    return g_steal_pointer (&document);
  reader->line = 1;
  lg_refuse (reader->error, _ ("There is no XML element."));
  return NULL;
}

gboolean
lg_xml_blame (LgXmlReader *reader, const xmlNode *node)
{
  reader->line = (guint) MAX (xmlGetLineNo (node), 1);
  return FALSE;
}

gboolean
lg_xml_refuse (LgXmlReader *reader, const xmlNode *node, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  lg_refuse (reader->error, "%s", message);
  return lg_xml_blame (reader, node);
}

gboolean
lg_xml_refuse_name (LgXmlReader *reader, const xmlNode *node, const GPtrArray *names)
{
  g_autofree char *known = lg_names_join (names, names->len);
  if (names->len == 0)
    return lg_xml_refuse (reader, node, _ ("<%s> does not belong here."), node->name);
  return lg_xml_refuse (reader, node, _ ("<%s> does not belong here. Use one of: %s."), node->name,
                        known);
}

static gboolean
check_attributes (LgXmlReader *reader, const xmlNode *element, const char *const *attributes)
{
  for (const xmlAttr *each = element->properties; each != NULL; each = each->next)
    if (attributes == NULL || !g_strv_contains (attributes, (const char *) each->name))
      return lg_xml_refuse (reader, element, _ ("<%s> has no attribute “%s”."), element->name,
                            each->name);
  return TRUE;
}

gboolean
lg_xml_check_element (LgXmlReader *reader, const xmlNode *element, const char *const *attributes)
{
  for (const xmlNode *child = element->children; child != NULL; child = child->next)
    if (child->type == XML_TEXT_NODE && !xmlIsBlankNode (child))
      return lg_xml_refuse (reader, element,
                            _ ("<%s> holds elements only. Its text has no place here."),
                            element->name);
  return check_attributes (reader, element, attributes);
}

xmlNode *
lg_xml_get_only_child (LgXmlReader *reader, xmlNode *element)
{
  if (!lg_xml_check_element (reader, element, NULL))
    return NULL;
  if (xmlChildElementCount (element) == 1)
    return xmlFirstElementChild (element);
  lg_xml_refuse (reader, element, _ ("<%s> must hold exactly one element."), element->name);
  return NULL;
}

/* Takes @raw. */
static char *
unescape (xmlChar *raw)
{
  GString *text = g_string_new (NULL);
  for (const char *at = (const char *) raw; at != NULL && *at != '\0';)
    {
      gunichar character = lg_xml_read_escape (at);
      if (character != 0)
        g_string_append_unichar (text, character);
      else
        g_string_append_c (text, *at);
      at += character != 0 ? LG_XML_ESCAPE_LENGTH : 1;
    }
  xmlFree (raw);
  return g_string_free (text, FALSE);
}

char *
lg_xml_dup_attribute (const xmlNode *element, const char *name)
{
  xmlChar *raw = xmlGetProp (element, (const xmlChar *) name);
  return raw != NULL ? unescape (raw) : NULL;
}

char *
lg_xml_dup_text (LgXmlReader *reader, xmlNode *element)
{
  if (!check_attributes (reader, element, NULL))
    return NULL;
  if (xmlFirstElementChild (element) == NULL)
    return unescape (xmlNodeGetContent (element));
  lg_xml_refuse (reader, xmlFirstElementChild (element),
                 _ ("<%s> holds text only. Write “<” as &lt;."), element->name);
  return NULL;
}

gboolean
lg_xml_read_texts (LgXmlReader *reader, xmlNode *element, const char *item, GPtrArray *texts)
{
  for (xmlNode *child = xmlFirstElementChild (element); child != NULL;
       child = xmlNextElementSibling (child))
    {
      if (!lg_xml_is (child, item))
        return lg_xml_refuse (reader, child, _ ("<%s> does not belong here. Use one of: %s."),
                              child->name, item);
      char *text = lg_xml_dup_text (reader, child);
      if (text == NULL)
        return FALSE;
      g_ptr_array_add (texts, text);
    }
  return TRUE;
}

gboolean
lg_xml_read_flag (LgXmlReader *reader, const xmlNode *node, const char *text, gboolean *flag)
{
  *flag = g_ascii_strcasecmp (text, "true") == 0;
  return *flag || g_ascii_strcasecmp (text, "false") == 0
         || lg_xml_refuse (reader, node, _ ("“%s” must be true or false."), text);
}
