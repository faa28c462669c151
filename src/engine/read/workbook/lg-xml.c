#include "read/workbook/lg-xml-private.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

#define BLOCK_SIZE (64u << 10)
#define LONGEST_NAME 256u /* with its prefix */

typedef struct
{
  LgXml *xml;
  const char *part;
  xmlParserCtxt *context;
  LgArchive *archive;
  GCancellable *cancellable;
  guint64 size;
  char *block;
  gsize n_filled;
  gsize n_used;
} Parser;

static void
fail_part (Parser *parser, const char *cause)
{
  g_autofree char *detail = g_strdup_printf ("%s: %s", parser->part, cause);

  if (parser->xml->error == NULL && !parser->xml->has_enough)
    lg_fail_damaged (&parser->xml->error, parser->xml->name, detail);
}

static gboolean
check_size (LgXml *xml, guint64 size)
{
  if (xml->max_size == 0 || size <= xml->max_size)
    return TRUE;
  return lg_fail (&xml->error, LG_READ_ERROR, LG_READ_ERROR_LIMIT, "%s: %s", xml->name,
                  xml->size_limit);
}

/* libxml2 asks for 4 KiB at a time, and stops when this fails. */
static int
read_input (void *data, char *bytes, int wanted)
{
  Parser *parser = data;
  LgXml *xml = parser->xml;
  gsize size;

  if (xml->error != NULL || xml->has_enough)
    return -1;
  if (parser->n_used == parser->n_filled)
    {
      gssize n = -1;

      if (!g_cancellable_set_error_if_cancelled (parser->cancellable, &xml->error))
        n = lg_archive_read (parser->archive, parser->block, BLOCK_SIZE, &xml->error);
      if (n < 0 || !check_size (xml, parser->size += n))
        return -1;
      parser->n_filled = n;
      parser->n_used = 0;
    }
  size = MIN ((gsize) wanted, parser->n_filled - parser->n_used);
  memcpy (bytes, parser->block + parser->n_used, size);
  parser->n_used += size;
  return (int) size;
}

static void
on_start (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
          int n_namespaces, const xmlChar **namespaces, int n_attributes, int n_defaulted,
          const xmlChar **attributes)
{
  LgXml *xml = ((Parser *) data)->xml;

  if (xml->error == NULL)
    xml->start (xml, (const char *) name, (LgAttributes){ n_attributes, attributes });
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  LgXml *xml = ((Parser *) data)->xml;

  if (xml->error == NULL && xml->end != NULL)
    xml->end (xml, (const char *) name);
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  LgXml *xml = ((Parser *) data)->xml;

  if (xml->text == NULL || xml->error != NULL)
    return;
  g_string_append_len (xml->text, (const char *) text, length);
  if (xml->text->len > LG_MAX_RECORD_SIZE)
    g_set_error (&xml->error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                 _ ("%s has a cell that is longer than the limit of 16 MiB. Shorten it."),
                 xml->name);
}

/* Workbooks have no document type, and without one no entity can be declared or fetched. */
static void
on_document_type (void *data, const xmlChar *name, const xmlChar *external, const xmlChar *system)
{
  Parser *parser = data;

  fail_part (parser, _ ("a workbook may not declare a DOCTYPE or entities"));
  xmlStopParser (parser->context);
}

#if LIBXML_VERSION >= 21200
static void
on_error (void *data, const xmlError *problem)
#else
static void
on_error (void *data, xmlError *problem)
#endif
{
  if (problem->level == XML_ERR_FATAL)
    fail_part (data, problem->message != NULL ? problem->message : "XML");
}

static void
run_parser (Parser *parser)
{
  xmlSAXHandler handler = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
    .internalSubset = on_document_type,
    .serror = on_error,
  };
  xmlStructuredErrorFunc former = xmlStructuredError;
  void *former_data = xmlStructuredErrorContext;

  /* Errors of input and encoding bypass the parser's handler, and would be printed. */
  xmlSetStructuredErrorFunc (parser, on_error);
  parser->context =
      xmlCreateIOParserCtxt (&handler, parser, read_input, NULL, parser, XML_CHAR_ENCODING_NONE);
  if (parser->context != NULL)
    xmlCtxtUseOptions (parser->context, XML_PARSE_NONET);
  if (parser->context == NULL || xmlParseDocument (parser->context) != 0)
    fail_part (parser, _ ("it is not XML"));
  xmlFreeParserCtxt (parser->context);
  xmlSetStructuredErrorFunc (former_data, former);
  xmlResetLastError ();
}

/* Returns: (nullable): where the first tag in the block starts whose name begins with @name. */
static const char *
find_tag (const Parser *parser, const char *name)
{
  for (const char *found = parser->block; (found = strstr (found, name)) != NULL; found++)
    {
      const char *start = found;

      if (start > parser->block && start[-1] == ':')
        while (start > parser->block && strchr ("<>/", start[-1]) == NULL)
          start--;
      if (start > parser->block && start[-1] == '<')
        return start - 1;
    }
  return NULL;
}

/* Searching is many times quicker than parsing. Returns: whether there is anything to parse. */
static gboolean
skip_to_element (Parser *parser)
{
  LgXml *xml = parser->xml;
  const char *tag = NULL;

  while (tag == NULL)
    {
      gsize n_kept = MIN (parser->n_filled, LONGEST_NAME);
      gssize n = -1;

      memmove (parser->block, parser->block + parser->n_filled - n_kept, n_kept);
      if (!g_cancellable_set_error_if_cancelled (parser->cancellable, &xml->error))
        n = lg_archive_read (parser->archive, parser->block + n_kept, BLOCK_SIZE - n_kept - 1,
                             &xml->error);
      if (n <= 0)
        return FALSE;
      parser->n_filled = n_kept + n;
      parser->block[parser->n_filled] = '\0';

      /* UTF-16 is left to the parser. */
      tag = n_kept == 0 && strlen (parser->block) < parser->n_filled
                ? parser->block
                : find_tag (parser, xml->skips_to);
    }
  parser->n_used = tag - parser->block;
  return TRUE;
}

gboolean
lg_xml_parse (LgXml *xml, LgContent *zip, const char *part, GCancellable *cancellable,
              GError **error)
{
  static gsize is_ready;
  g_autoptr (LgArchive) archive = lg_archive_open (zip, part, error);
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  Parser parser = { xml, part, .archive = archive, .cancellable = cancellable, .block = block };

  if (archive == NULL)
    return FALSE;
  if (g_once_init_enter (&is_ready))
    {
      xmlInitParser ();
      g_once_init_leave (&is_ready, 1);
    }
  xml->name = zip->name;
  if (check_size (xml, lg_archive_get_size (archive))
      && (xml->skips_to == NULL || skip_to_element (&parser)))
    run_parser (&parser);
  if (xml->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&xml->error));
  return FALSE;
}

gboolean
lg_attributes_append (LgAttributes attributes, const char *name, GString *text)
{
  LgCell value = lg_attributes_get (attributes, name);

  /* With entities off, &#38; is the one reference that libxml2 leaves in attributes. */
  for (guint32 i = 0; i < value.len; i += value.text[i] == '&' ? strlen ("&#38;") : 1)
    g_string_append_c (text, value.text[i]);
  return value.text != NULL;
}

char *
lg_attributes_dup (LgAttributes attributes, const char *name)
{
  GString *text = g_string_new (NULL);

  return g_string_free (text, !lg_attributes_append (attributes, name, text));
}

gint64
lg_xml_parse_index (LgCell digits)
{
  gint64 value = 0;

  if (digits.len == 0 || digits.len > 9)
    return -1;
  for (guint32 i = 0; i < digits.len; i++)
    {
      if (!g_ascii_isdigit (digits.text[i]))
        return -1;
      value = value * 10 + digits.text[i] - '0';
    }
  return value;
}

#define ESCAPE_SIZE 7

/* Returns: the UTF-16 unit of the escape at @p, or 0. */
static gunichar
read_escape (const char *p)
{
  gunichar unit = 0;

  if (p[0] != '_' || p[1] != 'x')
    return 0;
  for (guint i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (p[i]))
        return 0;
      unit = unit << 4 | g_ascii_xdigit_value (p[i]);
    }
  return p[6] == '_' ? unit : 0;
}

void
lg_xml_unescape (GString *text)
{
  char *out = memchr (text->str, '_', text->len);

  if (out == NULL)
    return;
  for (const char *p = out; *p != '\0';)
    {
      gunichar c = read_escape (p);
      gunichar low = (c & 0xFC00) == 0xD800 ? read_escape (p + ESCAPE_SIZE) : 0;

      if ((low & 0xFC00) == 0xDC00)
        {
          c = 0x10000 + ((c & 0x3FF) << 10 | (low & 0x3FF));
          p += ESCAPE_SIZE;
        }
      if (c == 0 || !g_unichar_validate (c))
        *out++ = *p++;
      else
        {
          out += g_unichar_to_utf8 (c, out);
          p += ESCAPE_SIZE;
        }
    }
  g_string_truncate (text, out - text->str);
}
