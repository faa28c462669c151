/* Lays out delimited text: where its rows start, and how many cells they have. */
#include "read/text/lg-trial-private.h"

#include <glib/gi18n-lib.h>

/* Returns: the position after a first line such as sep=; which may be in quotes or padded. */
static LgPosition
read_separator_line (const LgText *text, LgDialect *dialect)
{
  const GString *head = text->head;
  const char *p = head->str + (head->str[0] == '"');
  LgPosition start = { text->start, 1, 1 };
  char named[] = { 0, '"', ' ', 0 };

  if (g_ascii_strncasecmp (p, "sep=", 4) != 0 || (guchar) p[4] >= 0x80
      || strchr ("\r\n", p[4]) != NULL || p[4] == dialect->quote || p[4] == '\\'
      || g_ascii_isalnum (p[4]))
    return start;
  named[0] = p[4];
  p += 4 + strspn (p + 4, named);
  if (*p != '\r' && *p != '\n')
    return start;
  if (dialect->separator[0] == '\0' && dialect->n_widths == 0)
    dialect->separator[0] = named[0];
  p += g_str_has_prefix (p, "\r\n") ? 2 : 1;
  return (LgPosition){ text->start + (p - head->str), 2, 2 };
}

/* The sample was read before stray quotes could be told, so the header is read again. */
static gboolean
check_header (const LgReader *reader, const LgText *text, const LgSampleRow *header, GError **error)
{
  g_autoptr (LgBatch) batch = lg_batch_new (reader->width);
  LgCursor cursor = { .batch = batch };
  LgPosition position = header->position;
  gboolean was_read;

  if ((header->flags & LG_RECORD_EXTRA_CELLS) && text->dialect.n_widths > 0)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                    _ ("%s, line %u: the line is longer than the “widths” add up to. Give a width "
                       "for every column."),
                    reader->name, header->position.line);
  if (header->flags & LG_RECORD_EXTRA_CELLS)
    return lg_fail_many_columns (error, reader->name);
  if (reader->layout.header_row == 0)
    return TRUE;
  was_read = lg_text_read (text, &cursor, &position, 1, error);
  g_clear_pointer (&cursor.state, lg_text_class.free_state);
  if (!was_read || batch->n_rows == 0 || !(batch->records[0].flags & LG_RECORD_BAD_QUOTE))
    return was_read;
  return lg_fail (
      error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
      _ ("%s, line %u: a quoted cell in the header does not close properly. Fix it, or check "
         "“separator” and “quote”."),
      reader->name, header->position.line);
}

/* Cells after the header's last name are only in order if most rows have them. In a single row they
 * are the sign of a separator in its text, which has moved the cells along. */
static void
set_widths (LgReader *reader, LgText *text, const GArray *sample, const LgSampleRow *header,
            guint first)
{
  guint usual = lg_sample_get_usual_width (sample, first);
  guint n_cells = header != NULL ? header->n_cells : usual;
  guint n_padded = 0;

  for (guint i = first; i < sample->len; i++)
    n_padded +=
        lg_sample_get (sample, i)->n_cells == usual && lg_sample_get (sample, i)->extent <= n_cells;
  reader->width = MIN (n_cells, LG_MAX_COLUMNS);
  text->min_cells = header != NULL ? header->extent : usual;
  text->max_cells =
      2 * n_padded > sample->len - first && usual >= text->min_cells ? usual : n_cells;
}

static gboolean
lay_out (LgReader *reader, LgText *text, const LgTrial *trial, gboolean has_header,
         GCancellable *cancellable, GError **error)
{
  const GArray *sample = trial->sample;
  const LgSampleRow *header = has_header ? lg_sample_get (sample, trial->header) : NULL;
  guint first = trial->header + has_header;
  LgPosition start = first < sample->len ? lg_sample_get (sample, first)->position : trial->end;
  g_autofree gboolean *filled = g_new0 (gboolean, LG_MAX_COLUMNS);

  reader->layout.header_row = has_header ? header->position.row : 0;
  set_widths (reader, text, sample, header, first);
  text->looks = lg_sample_dup_looks (sample, first, reader->width);
  if (!check_header (reader, text, lg_sample_get (sample, trial->header), error))
    return FALSE;
  lg_text_divide (text, reader, start,
                  (trial->end.offset - start.offset) / MAX (sample->len - first, 1));
  for (guint i = first; i < sample->len; i++)
    {
      const LgSampleRow *row = lg_sample_get (sample, i);

      if (row->flags == 0 && row->n_cells >= text->min_cells && row->n_cells <= text->max_cells)
        for (guint column = 0; column < row->extent; column++)
          filled[column] |= row->cells[column] != NULL;
    }
  filled[0] |= !has_header;
  return lg_reader_take_header (reader, header, filled, trial->end.offset < text->end, cancellable,
                                error);
}

/* The line end of the file is the one before its first record, as a header may hold others. */
static gboolean
find_line_end (LgReader *reader, const LgText *text, const LgTrial *trial, GError **error)
{
  guint next = trial->header + 1;
  guint64 end = next < trial->sample->len ? lg_sample_get (trial->sample, next)->position.offset
                                          : trial->end.offset;
  char bytes[2] = { 0 };

  if (end >= 2 && !lg_content_read (text->content, end - 2, bytes, 2, error))
    return FALSE;
  if (bytes[1] == '\r')
    reader->layout.line_end = "\r";
  else if (bytes[0] == '\r' && bytes[1] == '\n')
    reader->layout.line_end = "\r\n";
  return TRUE;
}

static char *
dup_first_lines (const LgText *text)
{
  const char *end;

  g_utf8_validate_len (text->head->str, text->head->len, &end);
  return g_strndup (text->head->str, end - text->head->str);
}

LgFormatOpenFunc lg_csv_open;

gboolean
lg_csv_open (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
             GError **error)
{
  LgText *text = reader->input;
  g_auto (LgTrial) trial = { 0 };
  int header_row = settings->header_row;
  gboolean has_header;

  text->max_cells = G_MAXUINT;
  if (!lg_dialect_from_settings (&trial.dialect, text, settings, error))
    return FALSE;
  trial.end = read_separator_line (text, &trial.dialect);
  if (header_row == 1)
    header_row = (int) trial.end.row;
  if (!lg_text_find_dialect (text, reader, settings, header_row, &trial, error)
      || !lg_sample_check_header_row (trial.sample, header_row, reader->name, error))
    return FALSE;
  reader->layout.dialect = &text->dialect;
  reader->layout.first_lines = text->first_lines = dup_first_lines (text);
  if (trial.sample->len == 0)
    {
      lg_reader_set_headers (reader, NULL);
      return TRUE;
    }
  if (!lg_reader_find_head (reader, trial.sample, settings, reader->name, &trial.header,
                            &has_header, error)
      || !lay_out (reader, text, &trial, has_header, cancellable, error)
      || !find_line_end (reader, text, &trial, error))
    return FALSE;

  if (trial.end.offset < text->end)
    lg_text_await_escapes (text);
  lg_text_note_dialect (text, reader, settings);
  if (header_row < 0 && reader->layout.header_row > 1)
    lg_reader_note_header_row (reader);
  return TRUE;
}
