/* Works out the separator and the header of delimited text, by reading its first rows each way. */
#include "read/lg-header-private.h"
#include "read/text/lg-text-private.h"

#include <glib/gi18n-lib.h>

#define ROWS_PER_READ 12u

/* A comma is the likeliest of these to be a part of the data, so it loses a tie. */
static const struct
{
  char character;
  const char *name;
  const char *note;
} separators[] = {
  { '\t', "tab", N_ ("Cells are separated by tabs.") },
  { ';', "semicolon", N_ ("Cells are separated by semicolons.") },
  { '|', "pipe", N_ ("Cells are separated by vertical bars.") },
  { ',', "comma", NULL },
};

/* The start of the text, read with one separator. */
typedef struct
{
  char separator;
  GArray *sample;
  LgPosition end;
  guint header; /* in the sample */
  guint64 score;
} Trial;

static void
trial_clear (Trial *trial)
{
  g_clear_pointer (&trial->sample, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, trial_clear)

static gboolean
is_usable (const char *setting)
{
  return strlen (setting) == 1 && (guchar) *setting < 0x80 && strchr ("\r\n", *setting) == NULL;
}

static char
parse_separator (const char *setting)
{
  for (gsize i = 0; i < G_N_ELEMENTS (separators); i++)
    if (g_ascii_strcasecmp (setting, separators[i].name) == 0)
      return separators[i].character;
  if (g_str_equal (setting, "\\t"))
    return '\t';
  if (g_ascii_strcasecmp (setting, "space") == 0)
    return ' ';
  return is_usable (setting) ? *setting : 0;
}

static gboolean
apply_settings (LgText *text, const LgReadSettings *settings, GError **error)
{
  const char *quote = settings->quote != NULL ? settings->quote : "\"";
  gboolean has_quote = *quote != '\0' && g_ascii_strcasecmp (quote, "none") != 0;

  if (has_quote && (!is_usable (quote) || g_ascii_isspace (*quote)))
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                    _ ("%s: “%s” cannot be the quote. Set “quote” to one ASCII character, or to "
                       "“none”."),
                    text->content->name, quote);
  text->quote = has_quote ? *quote : 0;
  if (settings->separator == NULL)
    return TRUE;
  text->separator = parse_separator (settings->separator);
  if (text->separator != 0 && text->separator != text->quote)
    return TRUE;
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                  _ ("%s: “%s” cannot be the separator. Set “separator” to “tab”, or to one ASCII "
                     "character other than the quote."),
                  text->content->name, settings->separator);
}

/* Returns: the position after a first line such as sep=; which may be in quotes or padded. */
static LgPosition
read_separator_line (LgText *text, const GString *head)
{
  const char *p = head->str + (head->str[0] == '"');
  LgPosition start = { text->start, 1, 1 };
  char named[] = { 0, '"', ' ', 0 };

  if (g_ascii_strncasecmp (p, "sep=", 4) != 0 || (guchar) p[4] >= 0x80
      || strchr ("\r\n", p[4]) != NULL || p[4] == text->quote || g_ascii_isalnum (p[4]))
    return start;
  named[0] = p[4];
  p += 4 + strspn (p + 4, named);
  if (*p != '\r' && *p != '\n')
    return start;
  if (text->separator == 0)
    text->separator = named[0];
  p += g_str_has_prefix (p, "\r\n") ? 2 : 1;
  return (LgPosition){ text->start + (p - head->str), 2, 2 };
}

/* Samples the rows from @first_row on. */
static gboolean
read_sample (const LgText *text, Trial *trial, guint first_row, GError **error)
{
  g_autoptr (LgBatch) batch = lg_batch_new (LG_MAX_COLUMNS);
  g_autoptr (GError) failure = NULL;
  LgCursor cursor = { .batch = batch };
  GArray *sample = trial->sample;
  gsize size = 0;

  while (trial->end.offset < text->end && !lg_sample_is_full (sample, size)
         && lg_text_read (text, &cursor, &trial->end, ROWS_PER_READ, &failure))
    for (guint row = 0; row < batch->n_rows; row++)
      if (batch->records[row].row >= first_row)
        size += lg_sample_add (sample, batch, row, lg_text_locate (&cursor, &batch->records[row]));
  g_clear_pointer (&cursor.state, lg_text_class.free_state);

  /* A record may be too long with this separator only. If not, the scan reports it. */
  if (failure == NULL || (failure->code == LG_READ_ERROR_LIMIT && sample->len > 0))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

/* Known column names count most; then rows that split, and above all into as many cells as the
 * header. */
static guint64
score_trial (const Trial *trial, const char *const *expected)
{
  const LgSampleRow *header = lg_sample_get (trial->sample, trial->header);
  guint64 n_matches = lg_sample_count_matches (header, expected);
  guint64 fit = 0;

  for (guint i = trial->header; i < trial->sample->len && header->n_cells > 1; i++)
    {
      const LgSampleRow *row = lg_sample_get (trial->sample, i);

      if (row->n_cells > 1 && !(row->flags & LG_RECORD_BAD_QUOTE))
        fit += 1 + (row->extent <= header->n_cells && row->n_cells >= header->extent);
    }

  /* One column has no separator to go by, and is then taken as comma-separated. */
  if (fit == 0)
    return n_matches << 40 | (trial->separator == ',');
  return n_matches << 40 | (1024 * fit / trial->sample->len) << 20
         | (trial->sample->len == 1 ? MIN (header->n_cells, LG_MAX_COLUMNS) : 0);
}

static gboolean
try_separator (LgText *text, Trial *trial, int header_row, const char *const *expected,
               GError **error)
{
  text->separator = trial->separator;
  trial->sample = lg_sample_new ();
  if (!read_sample (text, trial, MAX (header_row, 0), error))
    return FALSE;
  if (trial->sample->len == 0)
    return TRUE;
  if (header_row < 0)
    trial->header = lg_sample_find_header (trial->sample, expected);
  trial->score = score_trial (trial, expected);
  return TRUE;
}

static gboolean
find_separator (LgText *text, const GString *head, Trial *best, int header_row,
                const char *const *expected, GError **error)
{
  LgPosition start = best->end;

  for (gsize i = 0; i < G_N_ELEMENTS (separators); i++)
    {
      g_auto (Trial) trial = { .separator = separators[i].character, .end = start };
      gboolean is_last = i + 1 == G_N_ELEMENTS (separators);

      if (trial.separator == text->quote
          || (!is_last && memchr (head->str, trial.separator, head->len) == NULL))
        continue;
      if (!try_separator (text, &trial, header_row, expected, error))
        return FALSE;
      if (best->sample == NULL || trial.score > best->score)
        {
          trial_clear (best);
          *best = trial;
          trial.sample = NULL;
        }
    }
  if (best->sample == NULL)
    {
      best->separator = ';';
      return try_separator (text, best, header_row, expected, error);
    }
  text->separator = best->separator;
  return TRUE;
}

/* The sample was read before stray quotes could be told, so the header is read again. */
static gboolean
check_header (const LgReader *reader, const LgText *text, const LgSampleRow *header, GError **error)
{
  g_autoptr (LgBatch) batch = lg_batch_new (reader->width);
  LgCursor cursor = { .batch = batch };
  LgPosition position = header->position;
  gboolean was_read;

  if (header->flags & LG_RECORD_EXTRA_CELLS)
    return lg_fail_many_columns (error, reader->name);
  if (reader->layout.header_row == 0)
    return TRUE;
  was_read = lg_text_read (text, &cursor, &position, 1, error);
  g_clear_pointer (&cursor.state, lg_text_class.free_state);
  if (!was_read || batch->n_rows == 0 || !(batch->records[0].flags & LG_RECORD_BAD_QUOTE))
    return was_read;
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
                  _ ("%s, line %u: a quoted cell in the header does not close properly. Mend it, "
                     "or check “separator” and “quote”."),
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
lay_out (LgReader *reader, LgText *text, const Trial *trial, gboolean has_header,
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
find_line_end (LgReader *reader, const LgText *text, const Trial *trial, GError **error)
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

LgFormatOpenFunc lg_csv_open;

gboolean
lg_csv_open (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
             GError **error)
{
  LgText *text = reader->input;
  const char *const *expected = reader->expected;
  g_auto (Trial) trial = { 0 };
  int header_row = settings->header_row;

  text->parse = lg_csv_parse;
  text->max_cells = G_MAXUINT;
  if (!apply_settings (text, settings, error))
    return FALSE;
  trial.end = read_separator_line (text, text->head);
  if (header_row == 1)
    header_row = (int) trial.end.row;
  trial.separator = text->separator;
  if (!(text->separator != 0
            ? try_separator (text, &trial, header_row, expected, error)
            : find_separator (text, text->head, &trial, header_row, expected, error))
      || !lg_sample_check_header_row (trial.sample, header_row, reader->name, error))
    return FALSE;
  reader->layout.separator = text->separator;
  reader->layout.quote = text->quote;
  if (trial.sample->len == 0)
    {
      lg_reader_set_headers (reader, NULL);
      return TRUE;
    }
  if (!lay_out (reader, text, &trial, header_row != 0, cancellable, error)
      || !find_line_end (reader, text, &trial, error))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (separators) && settings->separator == NULL; i++)
    if (separators[i].character == text->separator && separators[i].note != NULL)
      lg_reader_add_note (reader, "%s", _ (separators[i].note));
  if (header_row < 0 && reader->layout.header_row > 1)
    lg_reader_note_header_row (reader);
  return TRUE;
}
