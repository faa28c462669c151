#include "report/lg-csv-writer.h"

#include "value/lg-short-text.h"

#define HAS_BYTE_BELOW(word, limit) (((word) -LG_EACH_BYTE (limit)) & ~(word) &LG_EACH_BYTE (0x80))

const LgCsvStyle lg_csv_exact = { .separator = ',', .quote = '"', .line_end = "\n" };
const LgCsvStyle lg_csv_review = {
  .separator = ',', .quote = '"', .line_end = "\n", .for_review = TRUE
};

static const char *
skip_digits (const char *p, const char *end)
{
  while (p < end && (g_ascii_isdigit (*p) || *p == '.' || *p == ','))
    p++;
  return p;
}

static gboolean
is_unsigned_number (const char *start, const char *end)
{
  const char *p = skip_digits (start, end);

  if (p == start)
    return FALSE;
  if (end - p >= 2 && g_ascii_tolower (*p) == 'e')
    p = skip_digits (p + (p[1] == '+' || p[1] == '-' ? 2 : 1), end);
  return p == end;
}

static gboolean
spreadsheet_would_run (LgCell cell)
{
  const char *p = cell.text;
  const char *end = p + cell.len;

  /* An import that trims cells would uncover a formula behind spaces. */
  while (p < end && (*p == ' ' || *p == '\n'))
    p++;
  if (p == end)
    return FALSE;
  if (*p == '+' || *p == '-')
    return !is_unsigned_number (p + 1, end);
  return *p == '=' || *p == '@' || *p == '\t' || *p == '\r';
}

/* A value's own apostrophes before such text get one more, so that a reader can tell them from it.
 */
static gboolean
needs_apostrophe (LgCell cell)
{
  while (cell.len > 0 && *cell.text == '\'')
    {
      cell.text++;
      cell.len--;
    }
  return spreadsheet_would_run (cell);
}

LgCell
lg_csv_unprotect (LgCell cell)
{
  if (cell.len > 0 && *cell.text == '\'' && needs_apostrophe (cell))
    return (LgCell){ cell.text + 1, cell.len - 1, cell.flags };
  return cell;
}

static gboolean
needs_quotes (const LgCsvStyle *style, LgCell cell)
{
  /* Where spreadsheets split at semicolons, an unquoted one would start a cell of its own. */
  char other_separator = style->for_review ? ';' : style->separator;
  gboolean found = cell.len == 0;

  for (guint32 i = 0; i < cell.len; i++)
    {
      char c = cell.text[i];

      found |= (c == style->separator) | (c == other_separator) | (c == style->quote) | (c == '\n')
               | (c == '\r');
    }
  return found;
}

static void
append_doubling (GString *out, LgCell cell, char quote)
{
  const char *p = cell.text;
  const char *end = p + cell.len;
  const char *found;

  while ((found = memchr (p, quote, end - p)) != NULL)
    {
      g_string_append_len (out, p, found + 1 - p);
      g_string_append_c (out, quote);
      p = found + 1;
    }
  g_string_append_len (out, p, end - p);
}

static void
append_cell (GString *out, const LgCsvStyle *style, LgCell cell)
{
  gboolean quoted = style->quote != 0 && needs_quotes (style, cell);

  if (quoted)
    g_string_append_c (out, style->quote);
  if (style->for_review && needs_apostrophe (cell))
    g_string_append_c (out, '\'');
  if (quoted)
    {
      append_doubling (out, cell, style->quote);
      g_string_append_c (out, style->quote);
    }
  else
    g_string_append_len (out, cell.text, cell.len);
}

/* Copies @cell to @to, eight bytes at a time. Returns: FALSE if it may need more than that. */
static inline gboolean
copy_if_plain (char *to, LgCell cell, const guint64 special[3])
{
  guint64 found = 0;

  if (cell.len < sizeof found / 2 || !g_ascii_isalnum (*cell.text))
    return FALSE;
  for (guint32 done = 0; done < cell.len; done += sizeof found)
    {
      guint64 word;

      if (cell.len >= sizeof word)
        {
          guint32 at = MIN (done, cell.len - (guint32) sizeof word);

          memcpy (&word, cell.text + at, sizeof word);
          memcpy (to + at, &word, sizeof word);
        }
      else
        {
          guint32 halves[2];

          memcpy (&halves[0], cell.text, sizeof *halves);
          memcpy (&halves[1], cell.text + cell.len - sizeof *halves, sizeof *halves);
          memcpy (to, &halves[0], sizeof *halves);
          memcpy (to + cell.len - sizeof *halves, &halves[1], sizeof *halves);
          word = (guint64) halves[0] << 32 | halves[1];
        }
      found |= HAS_BYTE_BELOW (word, ' ') | HAS_BYTE_BELOW (word ^ special[0], 1)
               | HAS_BYTE_BELOW (word ^ special[1], 1) | HAS_BYTE_BELOW (word ^ special[2], 1);
    }
  return found == 0;
}

void
lg_csv_append_row (GString *out, const LgCsvStyle *style, const LgCell *cells, guint n_cells)
{
  const guint64 special[] = { LG_EACH_BYTE (style->separator), LG_EACH_BYTE (style->quote),
                              LG_EACH_BYTE (style->for_review ? ';' : style->separator) };

  for (guint i = 0; i < n_cells; i++)
    {
      if (i > 0)
        g_string_append_c (out, style->separator);
      if (out->len + cells[i].len < out->allocated_len
          && copy_if_plain (out->str + out->len, cells[i], special))
        out->len += cells[i].len;
      else if (cells[i].text != NULL)
        append_cell (out, style, cells[i]);
      else if (n_cells == 1) /* A blank line would be no row at all. */
        append_cell (out, style, lg_cell_from_string (""));
    }
  g_string_append (out, style->line_end);
}

void
lg_csv_append_header (GString *out, const LgCsvStyle *style, const char *const *headers)
{
  guint n_headers = g_strv_length ((GStrv) headers);
  g_autofree LgCell *cells = g_new (LgCell, n_headers);

  for (guint i = 0; i < n_headers; i++)
    cells[i] = lg_cell_from_string (headers[i][0] != '\0' ? headers[i] : NULL);
  lg_csv_append_row (out, style, cells, n_headers);
}
