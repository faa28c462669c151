#include "report/lg-markup-private.h"

#define CONTROL_PICTURES 0x2400
#define REPLACEMENT_CHARACTER 0xfffd

static const char *const entities[128] = {
  ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",   ['"'] = "&quot;",
  ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;",
};

/* What follows may be written as an escape, whose underscore would end this one. The forbidden
 * U+FFFE and U+FFFF start with 0xef. */
static gboolean
looks_like_cell_escape (const char *p, const char *end)
{
  return end - p >= 7 && p[0] == '_' && p[1] == 'x' && g_ascii_isxdigit (p[2])
         && g_ascii_isxdigit (p[3]) && g_ascii_isxdigit (p[4]) && g_ascii_isxdigit (p[5])
         && (p[6] == '_' || (guchar) p[6] < 0x20 || (guchar) p[6] == 0xef);
}

/* Returns: where the next character starts. */
static const char *
append_character (GString *out, const char *p, const char *end, gboolean in_cell)
{
  gunichar c = (guchar) *p < 0x80 ? (gunichar) *p : g_utf8_get_char_validated (p, end - p);
  gboolean forbidden = c < 0x20 || c == 0xfffe || c == 0xffff;

  if (!g_unichar_validate (c))
    {
      g_string_append_unichar (out, REPLACEMENT_CHARACTER);
      return p + 1;
    }
  if (c < G_N_ELEMENTS (entities) && entities[c] != NULL)
    g_string_append (out, entities[c]);
  else if (in_cell && (forbidden || looks_like_cell_escape (p, end)))
    g_string_append_printf (out, "_x%04X_", c);
  else if (forbidden)
    g_string_append_unichar (out, c < 0x20 ? CONTROL_PICTURES + c : REPLACEMENT_CHARACTER);
  else
    g_string_append_len (out, p, g_utf8_next_char (p) - p);
  return g_utf8_next_char (p);
}

static gboolean
is_plain (guchar c)
{
  return c >= 0x20 && c < 0x80 && c != '_' && entities[c] == NULL;
}

static void
append_escaped (GString *out, LgCell text, gboolean in_cell)
{
  const char *p = text.text;
  const char *end = p + text.len;

  while (p < end)
    {
      const char *start = p;

      while (p < end && is_plain (*p))
        p++;
      g_string_append_len (out, start, p - start);
      if (p < end)
        p = append_character (out, p, end, in_cell);
    }
}

void
lg_markup_append (GString *out, const char *text)
{
  if (text != NULL)
    append_escaped (out, lg_cell_from_string (text), FALSE);
}

void
lg_markup_append_cell (GString *out, LgCell text)
{
  if (text.text != NULL)
    append_escaped (out, text, TRUE);
}

void
lg_markup_append_format (GString *out, const char *format, ...)
{
  va_list arguments;
  const char *slot;

  va_start (arguments, format);
  for (; (slot = strstr (format, "%s")) != NULL; format = slot + 2)
    {
      g_string_append_len (out, format, slot - format);
      lg_markup_append (out, va_arg (arguments, const char *));
    }
  g_string_append (out, format);
  va_end (arguments);
}
