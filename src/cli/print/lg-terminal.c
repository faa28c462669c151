#include "print/lg-terminal.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "value/lg-shortened.h"

#define MAX_VALUE_CHARACTERS 60

static const char *const style_codes[] = {
  [LG_STYLE_STRONG] = "1",     [LG_STYLE_FAINT] = "2",  [LG_STYLE_GOOD] = "1;32",
  [LG_STYLE_WARNING] = "1;33", [LG_STYLE_BAD] = "1;31",
};

gboolean
lg_terminal_is_capable (FILE *stream)
{
  return isatty (fileno (stream)) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
}

static gboolean
has_colour (FILE *stream)
{
  const char *no_color = g_getenv ("NO_COLOR");

  return (no_color == NULL || *no_color == '\0') && lg_terminal_is_capable (stream);
}

/* Line separators and overrides of direction would rearrange the line around a value. */
static gboolean
is_control (gunichar c)
{
  return g_unichar_iscntrl (c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static guint
append_escape (GString *out, gunichar c)
{
  gsize before = out->len;

  if (c == '\n' || c == '\r' || c == '\t')
    g_string_append (out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
  else if (c <= 0xff)
    g_string_append_printf (out, "\\x%02x", c);
  else
    g_string_append_printf (out, "\\u%04x", c);
  return out->len - before;
}

guint
lg_terminal_append (GString *out, LgCell text)
{
  guint width = 0;

  for (guint32 at = 0; at < text.len;)
    {
      const char *p = text.text + at;
      gunichar c = g_utf8_get_char_validated (p, text.len - at);
      gboolean valid = g_unichar_validate (c);
      guint size = valid ? g_utf8_next_char (p) - p : 1;

      if (!valid || is_control (c))
        width += append_escape (out, valid ? c : (guchar) *p);
      else
        {
          g_string_append_len (out, p, size);
          width += g_unichar_iszerowidth (c) ? 0 : g_unichar_iswide (c) ? 2 : 1;
        }
      at += size;
    }
  return width;
}

void
lg_terminal_write_code (const char *code)
{
  const char *start = code;
  gboolean to_terminal = isatty (STDOUT_FILENO);

  for (const char *p = code; to_terminal && *p != '\0'; p = g_utf8_next_char (p))
    if (*p != '\n' && is_control (g_utf8_get_char (p)))
      {
        fwrite (start, 1, p - start, stdout);
        printf ("\\u%04x", g_utf8_get_char (p));
        start = g_utf8_next_char (p);
      }
  fputs (start, stdout);
}

char *
lg_terminal_dup_value (const char *value)
{
  g_autofree char *shown = lg_dup_shown (value, MAX_VALUE_CHARACTERS);

  return shown != NULL ? g_strdup_printf (_ ("“%s”"), shown) : g_strdup (_ ("(empty)"));
}

static void print_styled (FILE *stream, LgStyle style, const char *format, va_list arguments)
    G_GNUC_PRINTF (3, 0);

static void
print_styled (FILE *stream, LgStyle style, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autoptr (GString) safe = g_string_new (NULL);

  lg_terminal_append (safe, lg_cell_from_string (text));
  if (style != LG_STYLE_PLAIN && has_colour (stream))
    fprintf (stream, "\033[%sm%s\033[0m", style_codes[style], safe->str);
  else
    fputs (safe->str, stream);
}

void
lg_print (LgStyle style, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_styled (stdout, style, format, arguments);
  va_end (arguments);
}

void
lg_print_line_end (void)
{
  putchar ('\n');
}

void
lg_print_line (LgStyle style, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_styled (stdout, style, format, arguments);
  va_end (arguments);
  lg_print_line_end ();
}

void
lg_print_message (LgStyle style, const char *format, ...)
{
  va_list arguments;

  /* Where both streams go to one log, they should keep their order. */
  fflush (stdout);
  va_start (arguments, format);
  print_styled (stderr, style, format, arguments);
  va_end (arguments);
  fputc ('\n', stderr);
}

void
lg_print_messages (const char *label, const GPtrArray *sentences)
{
  for (guint i = 0; sentences != NULL && i < sentences->len; i++)
    lg_print_message (LG_STYLE_PLAIN, "%s %s", label, (char *) g_ptr_array_index (sentences, i));
}
