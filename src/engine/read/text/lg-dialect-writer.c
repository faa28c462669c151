/* Writes cells back the way that an extract has them. */
#include "read/text/lg-csv-private.h"

#include <glib/gi18n-lib.h>

/* Single quotes go around every cell, so that a file of few rows is still known by them. */
static gboolean
needs_quotes (const LgDialect *dialect, LgCell cell)
{
  gboolean found = cell.len == 0 || dialect->quote == '\'';

  for (const char *p = cell.text; p < cell.text + cell.len && !found; p++)
    found = *p == dialect->quote || lg_is_line_end (*p) || strchr (dialect->separator, *p) != NULL
            || (dialect->takes_runs && *p == '\t')
            || (dialect->escape == LG_ESCAPE_QUOTES && *p == '\\');
  return found && dialect->quote != 0;
}

static void
append_separated (const LgDialect *dialect, GString *out, LgCell cell)
{
  gboolean is_quoted = needs_quotes (dialect, cell);
  gboolean has_escapes =
      dialect->escape == LG_ESCAPE_ALL || (dialect->escape == LG_ESCAPE_QUOTES && is_quoted);

  if (is_quoted)
    g_string_append_c (out, dialect->quote);
  for (guint32 i = 0; i < cell.len; i++)
    {
      char c = cell.text[i];

      if (dialect->escape == LG_ESCAPE_ALL && (lg_is_line_end (c) || c == '\t'))
        {
          g_string_append (out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
          continue;
        }
      if (has_escapes
          && (c == '\\' || c == dialect->quote || (!is_quoted && c == dialect->separator[0])))
        g_string_append_c (out, '\\');
      else if (c == dialect->quote)
        g_string_append_c (out, c);
      g_string_append_c (out, c);
    }
  if (is_quoted)
    g_string_append_c (out, dialect->quote);
}

static gboolean
append_padded (const LgDialect *dialect, GString *out, LgCell cell, guint place)
{
  glong length = cell.len > 0 ? g_utf8_strlen (cell.text, cell.len) : 0;
  gboolean is_last = place + 1 == dialect->n_widths;

  if (length > dialect->widths[place] && !(is_last && dialect->is_aligned))
    return FALSE;
  g_string_append_len (out, cell.text, cell.len);
  for (; !is_last && length < dialect->widths[place]; length++)
    g_string_append_c (out, ' ');
  return TRUE;
}

gboolean
lg_dialect_append_row (const LgReader *reader, GString *out, const guint *columns,
                       const LgCell *cells, guint n_cells, GError **error)
{
  const LgDialect *dialect = reader->layout.dialect;

  /* The extract's empty columns are written too, where other rows or the widths count on them. */
  gboolean keeps_places = dialect->n_widths > 0 || n_cells == reader->layout.n_columns;

  for (guint place = 0, i = 0; i < n_cells; place++)
    {
      gboolean is_gap =
          keeps_places && place < (reader->kept != NULL ? reader->kept[columns[i]] : columns[i]);
      LgCell cell = is_gap ? LG_CELL_NULL : cells[i++];

      if (dialect->n_widths > 0 && !append_padded (dialect, out, cell, place))
        return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                        _ ("The rows of %s cannot be written as they were sent: “%.*s” is longer "
                           "than the width of its column."),
                        reader->name, (int) cell.len, cell.text);
      if (dialect->n_widths > 0)
        continue;
      g_string_append (out, place > 0 ? dialect->separator : "");

      /* A blank line would be no row at all, and more spaces no cell. */
      if (cell.text != NULL || (n_cells == 1 && place == 0) || dialect->takes_runs)
        append_separated (dialect, out, cell);
    }
  g_string_append (out, reader->layout.line_end);
  return TRUE;
}
