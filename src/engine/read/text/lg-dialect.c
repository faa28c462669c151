/* A dialect's settings, and what people are told about it. */
#include "read/text/lg-csv-private.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name;
  const char *separator;
  gboolean takes_runs;
  const char *note;
} named[] = {
  { "comma", "," },
  { "tab", "\t", .note = N_ ("Cells are separated by tabs.") },
  { "\\t", "\t" },
  { "semicolon", ";", .note = N_ ("Cells are separated by semicolons.") },
  { "pipe", "|", .note = N_ ("Cells are separated by vertical bars.") },
  { "space", " ", .note = N_ ("Cells are separated by spaces.") },
  { "spaces", " ", TRUE, N_ ("Cells are separated by one or more spaces.") },
  { "  ", "  ", TRUE, N_ ("Cells are separated by two or more spaces.") },
};

static gboolean
set_separator (LgDialect *dialect, const char *setting)
{
  for (gsize i = 0; i < G_N_ELEMENTS (named); i++)
    if (g_ascii_strcasecmp (setting, named[i].name) == 0)
      {
        dialect->takes_runs = named[i].takes_runs;
        setting = named[i].separator;
        break;
      }
  return *setting != '\0' && g_utf8_validate (setting, -1, NULL)
         && g_strlcpy (dialect->separator, setting, sizeof dialect->separator)
                < sizeof dialect->separator
         && strpbrk (setting, dialect->escape == LG_ESCAPE_ALL ? "\r\n\\" : "\r\n") == NULL
         && (dialect->quote == 0 || strchr (setting, dialect->quote) == NULL);
}

static void
set_widths (LgDialect *dialect, LgText *text, GStrv widths)
{
  dialect->n_widths = g_strv_length (widths);
  dialect->widths = text->widths = g_new (guint, dialect->n_widths);
  for (guint i = 0; i < dialect->n_widths; i++)
    text->widths[i] = lg_width_parse (widths[i]);
}

gboolean
lg_dialect_from_settings (LgDialect *dialect, LgText *text, const LgReadSettings *settings,
                          GError **error)
{
  const char *quote = settings->quote != NULL ? settings->quote : "\"";
  gboolean has_quote = *quote != '\0' && g_ascii_strcasecmp (quote, "none") != 0;

  *dialect = (LgDialect){ 0 };
  if (lg_read_settings_has_widths (settings))
    {
      set_widths (dialect, text, settings->widths);
      return TRUE;
    }
  if (has_quote
      && (quote[1] != '\0' || (guchar) *quote >= 0x80 || g_ascii_isspace (*quote)
          || *quote == '\\'))
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                    _ ("%s: “%s” cannot be the quote. Set “quote” to one ASCII character, or to "
                       "“none”."),
                    text->content->name, quote);
  dialect->quote = has_quote ? *quote : '\0';
  dialect->escape = g_strcmp0 (settings->escape, "backslash") == 0 ? LG_ESCAPE_ALL : LG_ESCAPE_NONE;
  if (settings->separator == NULL || set_separator (dialect, settings->separator))
    return TRUE;
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                  _ ("%s: “%s” cannot be the separator. Set “separator” to “tab”, to “spaces”, or "
                     "to a few characters without the quote, an escape or a line end."),
                  text->content->name, settings->separator);
}

void
lg_text_use_dialect (LgText *text, const LgDialect *dialect)
{
  text->dialect = *dialect;
  text->separator = dialect->n_widths > 0 ? '\n' : dialect->separator[0];
  text->quote = dialect->quote;
  if (dialect->n_widths > 0)
    text->parse = lg_widths_parse;
  else if (dialect->separator[1] != '\0' || dialect->takes_runs
           || dialect->escape != LG_ESCAPE_NONE)
    text->parse = lg_dialect_parse;
  else
    text->parse = lg_csv_parse;
}

static void
note_separator (const LgDialect *dialect, LgReader *reader)
{
  g_autoptr (GString) shown = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (named); i++)
    if (g_str_equal (named[i].separator, dialect->separator)
        && named[i].takes_runs == dialect->takes_runs)
      {
        if (named[i].note != NULL)
          lg_reader_add_note (reader, "%s", _ (named[i].note));
        return;
      }
  for (const char *p = dialect->separator; *p != '\0'; p++)
    g_string_append_printf (shown, g_ascii_iscntrl (*p) ? "U+%04X" : "%c", *p);
  lg_reader_add_note (reader, _ ("Cells are separated by “%s”."), shown->str);
}

static void
note_widths (const LgDialect *dialect, LgReader *reader)
{
  g_autoptr (GString) widths = g_string_new (NULL);

  for (guint i = 0; i < dialect->n_widths; i++)
    g_string_append_printf (widths, i > 0 ? ",%u" : "%u", dialect->widths[i]);
  lg_reader_add_note (reader, _ ("The columns are lined up with spaces. Their “widths” are %s."),
                      widths->str);
}

static char *
dup_escape_note (char quote)
{
  return g_strdup_printf (_ ("Inside quotes, \\%c was read as %c."), quote, quote);
}

void
lg_text_note_dialect (const LgText *text, LgReader *reader, const LgReadSettings *settings)
{
  const LgDialect *dialect = &text->dialect;

  if (dialect->is_aligned)
    note_widths (dialect, reader);
  else if (dialect->n_widths == 0 && settings->separator == NULL)
    note_separator (dialect, reader);
  if (dialect->quote == '\'' && settings->quote == NULL)
    lg_reader_add_note (reader, "%s", _ ("Cells are in single quotes."));
  if (dialect->escape == LG_ESCAPE_QUOTES)
    g_ptr_array_add (reader->layout.notes, dup_escape_note (dialect->quote));
}

char *
lg_text_dup_scan_note (const LgReader *reader)
{
  const LgText *text = reader->input;

  if (reader->input_class != &lg_text_class || !g_atomic_int_get (&text->met_escaped_quotes))
    return NULL;
  return dup_escape_note (text->quote);
}

gboolean
lg_dialect_ends_between_cells (const LgDialect *dialect, LgCell text)
{
  gsize size = strlen (dialect->separator);

  return text.len >= size && memcmp (text.text + text.len - size, dialect->separator, size) == 0;
}

static gboolean
has_escape (LgCell text, char escaped)
{
  for (guint32 i = 0; i + 1 < text.len; i++)
    if (text.text[i] == '\\' && text.text[++i] == escaped)
      return TRUE;
  return FALSE;
}

char *
lg_dialect_dup_fault (const LgDialect *dialect, const LgRecord *record)
{
  if (dialect->is_aligned && (record->flags & LG_RECORD_EXTRA_CELLS))
    return g_strdup (
        _ ("The row does not line up with the columns of the first rows. Fix it, or set “widths” "
           "or “separator”."));
  if (dialect->n_widths > 0 && (record->flags & LG_RECORD_EXTRA_CELLS))
    return g_strdup (_ ("The row has text beyond its last column. Remove that, or make the last of "
                        "the “widths” larger."));
  if (dialect->escape == LG_ESCAPE_ALL && (record->flags & LG_RECORD_BAD_QUOTE)
      && has_escape (record->text, '0'))
    return g_strdup (
        _ ("A cell has \\0, which stands for a NUL byte and is not text. Remove it or, "
           "if backslashes are data in this file, set “escape” to “none”."));
  if (dialect->escape == LG_ESCAPE_NONE && (record->flags & LG_RECORD_BAD_QUOTE)
      && has_escape (record->text, dialect->quote))
    return g_strdup (_ ("A quoted cell does not close properly. If the backslash before a quote "
                        "makes that a part of the text, set “escape” to “backslash”. If not, end "
                        "the cell with a quote, and double any quote inside it."));
  return NULL;
}
