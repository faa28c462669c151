/* Only quotes, brackets and commas are followed here. What is between them is the scanner's. */
#include "read/text/lg-json-array-private.h"

#include <glib/gi18n-lib.h>

#define BLOCK_SIZE (256u << 10)

typedef enum
{
  BEFORE_ARRAY,
  BEFORE_ELEMENT,
  IN_ELEMENT,
  IN_INDENT,
  IN_STRING,
  IN_ESCAPE,
  AFTER_ELEMENT,
  AFTER_ARRAY,
} Place;

typedef struct
{
  const LgText *text;
  Place place;
  guint64 depth; /* within the element */
  guint32 line;
  char previous;

  GString *out;
  gsize element_start; /* in it */
  guint32 element_line;
} Splitter;

static gboolean
fail_at_line (const Splitter *splitter, const char *cause, GError **error)
{
  /* Translators: a file's name, a line, and a sentence on what is wrong there. */
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
                  _ ("%s, line %u: this is not a JSON array of objects. %s"),
                  splitter->text->content->name, splitter->line, cause);
}

static gboolean
check_size (const Splitter *splitter, GError **error)
{
  return splitter->out->len - splitter->element_start <= LG_MAX_RECORD_SIZE
         || lg_fail_long_record (error, splitter->text->content->name, splitter->element_line);
}

static void
start_element (Splitter *splitter)
{
  splitter->element_start = splitter->out->len;
  splitter->element_line = splitter->line;
  splitter->place = IN_ELEMENT;
  g_string_append_printf (splitter->out, "%u ", splitter->line);
}

static gboolean
end_element (Splitter *splitter, GError **error)
{
  GString *out = splitter->out;

  if (!check_size (splitter, error))
    return FALSE;
  if (!g_utf8_validate_len (out->str + splitter->element_start, out->len - splitter->element_start,
                            NULL))
    return lg_fail_to_decode (error, splitter->text->content->name, splitter->element_line,
                              splitter->text->encoding);
  g_string_append_c (out, '\n');
  splitter->element_start = out->len;
  splitter->place = AFTER_ELEMENT;
  return TRUE;
}

static inline gboolean
is_space (char c)
{
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static gboolean
take_between (Splitter *splitter, char c, GError **error)
{
  if (is_space (c))
    return TRUE;
  if (splitter->place == BEFORE_ARRAY && c != '[')
    return fail_at_line (splitter, _ ("Put the records between [ and ]."), error);
  if (splitter->place == AFTER_ARRAY)
    return fail_at_line (splitter, _ ("More follows its end. Put all records in one array."),
                         error);
  if (splitter->place == AFTER_ELEMENT && c != ',' && c != ']')
    return fail_at_line (splitter, _ ("A comma is missing, or a bracket is too many."), error);
  splitter->place = c == ']' ? AFTER_ARRAY : BEFORE_ELEMENT;
  return TRUE;
}

static gboolean
take_in_element (Splitter *splitter, char c, GError **error)
{
  GString *out = splitter->out;

  if (splitter->depth == 0 && (c == ',' || c == ']'))
    return end_element (splitter, error) && take_between (splitter, c, error);
  if (c == '\n' || c == '\r' || (splitter->place == IN_INDENT && is_space (c)))
    {
      splitter->place = IN_INDENT;
      return TRUE;
    }

  /* Lines are joined as the same value is written on one. */
  if (splitter->place == IN_INDENT && c != '}' && c != ']'
      && strchr ("{[ ", out->str[out->len - 1]) == NULL)
    g_string_append_c (out, ' ');
  g_string_append_c (out, c);
  splitter->place = c == '"' ? IN_STRING : IN_ELEMENT;
  if (c == '{' || c == '[')
    splitter->depth++;
  else if ((c == '}' || c == ']') && splitter->depth > 0 && --splitter->depth == 0)
    return end_element (splitter, error);
  return TRUE;
}

static gboolean
take_in_string (Splitter *splitter, char c, GError **error)
{
  if (c == '\n' || c == '\r')
    return fail_at_line (
        splitter, _ ("A text does not end on its line. Close it, and write a line break as \\n."),
        error);
  g_string_append_c (splitter->out, c);
  if (splitter->place == IN_ESCAPE)
    splitter->place = IN_STRING;
  else if (c == '\\' || c == '"')
    splitter->place = c == '"' ? IN_ELEMENT : IN_ESCAPE;
  return TRUE;
}

static gboolean
take_byte (Splitter *splitter, char c, GError **error)
{
  if (splitter->place == BEFORE_ELEMENT && !is_space (c) && c != ']' && c != ',')
    start_element (splitter);
  switch (splitter->place)
    {
    case IN_STRING:
    case IN_ESCAPE:
      return take_in_string (splitter, c, error);
    case IN_ELEMENT:
    case IN_INDENT:
      return take_in_element (splitter, c, error);
    default:
      return take_between (splitter, c, error);
    }
}

static gboolean
take_block (Splitter *splitter, const GString *block, GError **error)
{
  const char *end = block->str + block->len;

  for (const char *p = block->str; p < end; p++)
    {
      if (splitter->place == IN_STRING)
        {
          gsize n_plain = strcspn (p, "\"\\\n\r");

          g_string_append_len (splitter->out, p, (gssize) n_plain);
          if ((p += n_plain) == end)
            break;
        }
      if (*p == '\0')
        return lg_fail_to_decode (error, splitter->text->content->name, splitter->line,
                                  splitter->text->encoding);
      if (!take_byte (splitter, *p, error))
        return FALSE;
      splitter->line += *p == '\r' || (*p == '\n' && splitter->previous != '\r');
      splitter->previous = *p;
    }
  return check_size (splitter, error);
}

LgContent *
lg_json_array_split (const LgText *text, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgContent) lines = lg_content_new_temporary (text->content->name, error);
  g_autoptr (GString) out = g_string_new (NULL);
  Splitter splitter = { text, .line = 1, .out = out };

  if (lines == NULL)
    return NULL;
  for (guint64 offset = text->start; offset < text->end; offset += BLOCK_SIZE)
    {
      g_autoptr (GString) block =
          lg_content_peek (text->content, offset, MIN (BLOCK_SIZE, text->end - offset), error);

      if (block == NULL || g_cancellable_set_error_if_cancelled (cancellable, error)
          || !take_block (&splitter, block, error)
          || !lg_content_append (lines, out->str, splitter.element_start, error))
        return NULL;
      g_string_erase (out, 0, (gssize) splitter.element_start);
      splitter.element_start = 0;
    }
  if (!lg_content_check_unchanged (text->content, error))
    return NULL;
  if (splitter.place == AFTER_ARRAY || splitter.place == BEFORE_ARRAY
      || text->reader->extract->packed != NULL)
    return g_steal_pointer (&lines);
  if (out->len > 0)
    splitter.line = splitter.element_line;
  fail_at_line (&splitter,
                _ ("It is cut off, or a bracket does not close. Ask for the extract again."),
                error);
  return NULL;
}
