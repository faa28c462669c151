#include "read/text/lg-trial-private.h"

#include <glib/gi18n-lib.h>

#define ROWS_PER_READ 12u

/* A comma is the likeliest of these to be a part of the data, so it loses a tie. */
#define USUAL_SEPARATORS "\t;|,"

typedef struct
{
  LgText *text;
  LgReader *reader;
  const LgReadSettings *settings;
  LgDialect given;
  LgPosition start;
  int header_row;
  GArray *lines;            /* (nullable): made when they are first needed */
  gboolean may_have_spaces; /* each of these is a second reading, which was not taken */
  gboolean may_have_colons;
  gboolean may_have_widths;
} Search;

void
lg_trial_clear (LgTrial *trial)
{
  g_clear_pointer (&trial->sample, g_array_unref);
}

static void
take_trial (LgTrial *best, LgTrial *trial)
{
  lg_trial_clear (best);
  *best = *trial;
  trial->sample = NULL;
}

static const LgSampleRow *
get_header (const LgTrial *trial)
{
  return lg_sample_get (trial->sample, trial->header);
}

/* Samples the rows from @first_row on. */
static gboolean
read_sample (const LgText *text, LgTrial *trial, guint first_row, GError **error)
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
static void
score_trial (LgTrial *trial, const char *const *expected)
{
  const LgSampleRow *header = get_header (trial);
  guint64 n_splitting = 0;

  for (guint i = trial->header; i < trial->sample->len && header->n_cells > 1; i++)
    {
      const LgSampleRow *row = lg_sample_get (trial->sample, i);

      if (row->n_cells < 2 || (row->flags & LG_RECORD_BAD_QUOTE))
        continue;
      n_splitting++;
      trial->n_fitting += row->extent <= header->n_cells && row->n_cells >= header->extent;
    }
  trial->n_matches = lg_sample_count_matches (header, expected);
  trial->score = (guint64) trial->n_matches << 40;

  /* One column has no separator to go by, and is then taken as comma-separated. */
  if (n_splitting == 0)
    trial->score |= g_str_equal (trial->dialect.separator, ",");
  else
    trial->score |= (1024 * (n_splitting + trial->n_fitting) / trial->sample->len) << 20
                    | (trial->sample->len == 1 ? MIN (header->n_cells, LG_MAX_COLUMNS) : 0);
}

static gboolean
run_trial (const Search *search, LgDialect dialect, LgTrial *trial, GError **error)
{
  const char *const *expected = search->reader->expected;

  lg_trial_clear (trial);
  *trial = (LgTrial){ .dialect = dialect, .sample = lg_sample_new (), .end = search->start };
  lg_text_use_dialect (search->text, &dialect);
  if (!read_sample (search->text, trial, MAX (search->header_row, 0), error))
    return FALSE;
  if (trial->sample->len == 0)
    return TRUE;
  if (search->header_row < 0)
    trial->header = lg_sample_find_header (trial->sample, expected);
  score_trial (trial, expected);
  return TRUE;
}

static LgDialect
with_separator (LgDialect dialect, const char *separator, gboolean takes_runs)
{
  g_strlcpy (dialect.separator, separator, sizeof dialect.separator);
  dialect.takes_runs = takes_runs;
  return dialect;
}

static gboolean
try_usual_separators (const Search *search, LgDialect dialect, LgTrial *best, GError **error)
{
  const GString *head = search->text->head;

  for (const char *c = USUAL_SEPARATORS; *c != '\0'; c++)
    {
      g_auto (LgTrial) trial = { 0 };

      if (*c == dialect.quote || (c[1] != '\0' && memchr (head->str, *c, head->len) == NULL))
        continue;
      if (!run_trial (search, with_separator (dialect, (char[]){ *c, '\0' }, FALSE), &trial, error))
        return FALSE;
      if (best->sample == NULL || trial.score > best->score)
        take_trial (best, &trial);
    }
  return best->sample != NULL
         || run_trial (search, with_separator (dialect, ";", FALSE), best, error);
}

/* Counts the columns of numbers, and with @has_moments those of dates and times too. */
static guint
count_numeric_columns (const LgTrial *trial, gboolean has_moments)
{
  guint n_cells = MIN (get_header (trial)->n_cells, LG_MAX_COLUMNS), n_numeric = 0;
  g_autofree guint8 *looks = lg_sample_dup_looks (trial->sample, trial->header + 1, n_cells);

  for (guint column = 0; column < n_cells; column++)
    n_numeric +=
        looks[column] == LG_LOOK_NUMBER || (has_moments && looks[column] == LG_LOOK_MOMENT);
  return n_numeric;
}

static gboolean
heads_numbers (const LgTrial *trial)
{
  return get_header (trial)->n_numeric == 0 && count_numeric_columns (trial, TRUE) > 0;
}

/* Whether the rows make a table of several columns, but for a few notes and faults. Lines that were
 * skipped to get there may be the header of one column, unless numbers show otherwise. */
static gboolean
is_table (const LgTrial *trial)
{
  guint n_rows = trial->sample->len - trial->header;

  if (n_rows == 0 || get_header (trial)->n_filled < 2 || 3 * trial->n_fitting < 2 * n_rows)
    return FALSE;
  return trial->n_matches > 1 || trial->header == 0 || heads_numbers (trial)
         || count_numeric_columns (trial, TRUE) > 2;
}

static gboolean
has_quoted_header (const Search *search, const LgTrial *trial)
{
  guint64 offset = get_header (trial)->position.offset - search->text->start;

  return trial->dialect.quote != 0 && offset < search->text->head->len
         && search->text->head->str[offset] == trial->dialect.quote;
}

/* A wide gap in a name, or in many cells, shows that they are several columns, which do not line
 * up. */
static gboolean
has_gaps_in_cells (const LgTrial *trial)
{
  guint n_rows = 0;

  for (guint i = trial->header; i < trial->sample->len; i++)
    {
      const LgSampleRow *row = lg_sample_get (trial->sample, i);
      gboolean has_gap = FALSE;

      for (guint column = 0; column < row->extent && row->flags == 0; column++)
        has_gap |= lg_line_has_gap (lg_sample_row_get_cell (row, column));
      if (has_gap && i == trial->header)
        return TRUE;
      n_rows += has_gap;
    }
  return 2 * n_rows > trial->sample->len - trial->header;
}

/* Where spaces are data too, even the rows that fit may have been split in the wrong places. */
static gboolean
is_ragged (const LgTrial *trial)
{
  guint n_ragged = 0;

  for (guint i = trial->header + 1; i < trial->sample->len; i++)
    {
      const LgSampleRow *row = lg_sample_get (trial->sample, i);
      gboolean is_footer = i + 1 == trial->sample->len && trial->n_fitting > 2;

      n_ragged += row->n_cells > 1 && row->n_cells != get_header (trial)->n_cells && !is_footer;
    }
  return 10 * n_ragged > trial->n_fitting;
}

/* Unlike telephone numbers, or amounts with spaces between their thousands. */
static gboolean
is_all_measurements (const LgTrial *trial)
{
  const LgSampleRow *last = lg_sample_get (trial->sample, trial->sample->len - 1);

  if (count_numeric_columns (trial, FALSE) < get_header (trial)->n_cells)
    return FALSE;
  for (const LgSampleRow *row = get_header (trial); row <= last; row++)
    for (guint column = 0; column + 1 < row->extent; column++)
      if (row->cells[column] != NULL && strchr (row->cells[column], '.') != NULL)
        return TRUE;
  return FALSE;
}

static gboolean
are_spaces_separators (const Search *search, const LgTrial *trial)
{
  guint n_cells = get_header (trial)->n_cells, n_gaps = 0;

  for (guint i = 0; i < search->lines->len; i++)
    n_gaps += lg_line_has_gap (g_array_index (search->lines, LgCell, i));
  return 2 * n_gaps > search->lines->len || is_all_measurements (trial)
         || (n_cells > 3 && 2 * count_numeric_columns (trial, TRUE) >= n_cells);
}

/* One column of times, addresses or names splits evenly at colons or spaces too. */
static gboolean
is_beyond_doubt (Search *search, const LgTrial *trial)
{
  const LgSampleRow *header = get_header (trial);
  gboolean has_colons = g_str_equal (trial->dialect.separator, ":");
  gboolean has_spaces = trial->dialect.takes_runs;

  if (trial->dialect.is_aligned && trial->n_matches < header->n_filled && has_gaps_in_cells (trial))
    {
      search->may_have_widths = TRUE;
      return FALSE;
    }
  if (has_spaces && is_ragged (trial) && trial->n_matches < header->n_filled)
    return FALSE;
  if (trial->n_matches > 1 || has_quoted_header (search, trial))
    return TRUE;
  if (trial->sample->len == 1)
    return header->n_filled > 2 && !has_colons && !has_spaces;
  if (!has_colons && !has_spaces)
    return TRUE;
  if (has_colons ? heads_numbers (trial) : are_spaces_separators (search, trial))
    return TRUE;
  search->may_have_colons |= has_colons && header->n_numeric == 0;
  search->may_have_spaces |= has_spaces;
  return FALSE;
}

/* Whether @trial, which is as good as @best, makes more sense of the same rows. */
static gboolean
wins_tie (const LgTrial *trial, const LgTrial *best)
{
  const char *longer = trial->dialect.separator, *shorter = best->dialect.separator;

  /* Numbers have no spaces in them, so columns of them may stand one space apart. */
  if (trial->dialect.takes_runs)
    return (best->dialect.is_aligned || best->dialect.takes_runs)
           && get_header (trial)->n_filled > get_header (best)->n_filled
           && count_numeric_columns (trial, FALSE) + 1 >= get_header (trial)->n_cells;

  /* As |~| does with a vertical bar. Two bars may just have an empty column between them. */
  return *shorter != '\0' && strstr (longer, shorter) != NULL
         && longer[strspn (longer, shorter)] != '\0';
}

static gboolean
try_unusual (Search *search, LgDialect dialect, LgTrial *best, GError **error)
{
  g_auto (LgTrial) trial = { 0 };

  if (!run_trial (search, dialect, &trial, error))
    return FALSE;
  if (is_table (&trial)
      && (trial.score > best->score
          || (trial.score >> 20 == best->score >> 20 && wins_tie (&trial, best)))
      && is_beyond_doubt (search, &trial))
    take_trial (best, &trial);
  return TRUE;
}

static gboolean
try_spaces (Search *search, LgDialect dialect, LgTrial *best, GError **error)
{
  LgText *text = search->text;
  LgDialect aligned = { .is_aligned = TRUE };

  /* Fixed widths would keep the quotes around cells. */
  if (text->widths == NULL && dialect.escape == LG_ESCAPE_NONE && dialect.quote != '\''
      && !g_regex_match_simple ("(*ANYCRLF)(^| )\"[^\"\r\n]*\"( |$)", text->head->str,
                                G_REGEX_RAW | G_REGEX_MULTILINE, 0))
    aligned.widths = text->widths = lg_lines_dup_widths (search->lines, &aligned.n_widths);
  return (aligned.widths == NULL || try_unusual (search, aligned, best, error))
         && try_unusual (search, with_separator (dialect, "  ", TRUE), best, error)
         && try_unusual (search, with_separator (dialect, " ", TRUE), best, error);
}

static gboolean
find_separator (Search *search, LgDialect dialect, LgTrial *best, GError **error)
{
  const LgText *text = search->text;
  g_auto (GStrv) separators = NULL;
  gboolean is_plain;

  if (dialect.separator[0] != '\0' || dialect.n_widths > 0)
    return run_trial (search, dialect, best, error);
  if (!try_usual_separators (search, dialect, best, error))
    return FALSE;
  is_plain = is_table (best) && best->header + best->n_fitting == best->sample->len;
  if (best->sample->len == 0 || (is_plain && best->dialect.separator[0] != '|'))
    return TRUE;

  if (search->lines == NULL)
    search->lines = lg_split_first_lines (text->head->str, text->head->len,
                                          text->start + text->head->len == text->end);
  separators = lg_lines_dup_separators (search->lines);
  for (guint i = 0; separators[i] != NULL; i++)
    if ((!is_plain || strchr (separators[i], '|') != NULL)
        && (dialect.quote == 0 || strchr (separators[i], dialect.quote) == NULL)
        && !try_unusual (search, with_separator (dialect, separators[i], FALSE), best, error))
      return FALSE;

  /* Cells may also be padded, so that they line up although they have a separator. */
  return is_table (best)
         || (best->n_fitting > 1 && get_header (best)->n_filled > 1 && !has_gaps_in_cells (best))
         || try_spaces (search, dialect, best, error);
}

static gboolean
starts_with (const LgSampleRow *row, guint column, char quote)
{
  LgCell cell = lg_sample_row_get_cell (row, column);

  return cell.len > 0 && cell.text[0] == quote;
}

static gboolean
is_enclosed (const LgSampleRow *row, guint column)
{
  LgCell cell = lg_sample_row_get_cell (row, column);

  return cell.len > 1 && cell.text[0] == '\'' && cell.text[cell.len - 1] == '\'';
}

static gboolean
has_cell_starting_with (const LgTrial *trial, char quote)
{
  for (guint i = trial->header; i < trial->sample->len; i++)
    for (guint column = 0; column < lg_sample_get (trial->sample, i)->extent; column++)
      if (starts_with (lg_sample_get (trial->sample, i), column, quote))
        return TRUE;
  return FALSE;
}

/* Whether, in a trial that took them as data, single quotes are around most of the header's cells.
 */
static gboolean
has_enclosed_names (const LgTrial *trial)
{
  guint n_enclosed = 0;

  for (guint column = 0; column < get_header (trial)->extent; column++)
    n_enclosed += is_enclosed (get_header (trial), column);
  return 2 * n_enclosed > get_header (trial)->n_filled;
}

/* Or around all of a column's values. */
static gboolean
has_enclosed_column (const LgTrial *trial)
{
  for (guint column = 0; column < get_header (trial)->extent; column++)
    {
      guint n_filled = 0, n_enclosed = 0;

      for (guint i = trial->header + 1; i < trial->sample->len; i++)
        {
          n_filled += lg_sample_row_get_cell (lg_sample_get (trial->sample, i), column).len > 0;
          n_enclosed += is_enclosed (lg_sample_get (trial->sample, i), column);
        }
      if (n_enclosed > 1 && n_enclosed == n_filled)
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_bad_quote (const LgTrial *trial)
{
  for (guint i = trial->header; i < trial->sample->len; i++)
    if (lg_sample_get (trial->sample, i)->flags & LG_RECORD_BAD_QUOTE)
      return TRUE;
  return FALSE;
}

/* Whether every quote closes, and on its own line: two apostrophes can pair up around rows. */
static gboolean
has_neat_quotes (const LgTrial *trial)
{
  return trial->end.line == trial->end.row && !has_bad_quote (trial);
}

/* An apostrophe also starts names such as 's-Hertogenbosch, and protects codes from spreadsheets.
 */
static gboolean
try_single_quotes (Search *search, LgTrial *best, GError **error)
{
  g_auto (LgTrial) trial = { 0 };
  LgDialect dialect = search->given;

  dialect.quote = '\'';
  if (strchr (dialect.separator, '\'') != NULL || !has_cell_starting_with (best, '\''))
    return TRUE;
  if (!find_separator (search, dialect, &trial, error))
    return FALSE;
  if (trial.sample->len == 0 || (get_header (&trial)->flags & LG_RECORD_BAD_QUOTE))
    return TRUE;
  if (trial.n_matches > best->n_matches
      || (has_quoted_header (search, &trial) && has_enclosed_names (best))
      || (has_neat_quotes (&trial) && !has_cell_starting_with (&trial, '"')
          && (trial.score > best->score
              || (trial.score == best->score && has_enclosed_column (best)))))
    take_trial (best, &trial);
  return TRUE;
}

/* Either way a row that only the other way makes whole is read that way. So this decides about the
 * rows that both do, such as "a\\b". */
static gboolean
try_escaped_quotes (const Search *search, LgTrial *best, GError **error)
{
  const GString *head = search->text->head;
  const char escaped[] = { '\\', best->dialect.quote };
  g_auto (LgTrial) plain = { 0 };
  g_auto (LgTrial) trial = { 0 };
  LgDialect dialect = best->dialect;
  gboolean was_read;

  if (dialect.quote == 0 || memmem (head->str, head->len, escaped, sizeof escaped) == NULL)
    return TRUE;
  dialect.escape = LG_ESCAPE_QUOTES;
  search->text->may_reread = FALSE;
  was_read = run_trial (search, best->dialect, &plain, error)
             && run_trial (search, dialect, &trial, error);
  search->text->may_reread = TRUE;
  if (!was_read)
    return FALSE;
  return (trial.score <= plain.score && (has_bad_quote (&trial) || !has_bad_quote (&plain)))
         || run_trial (search, dialect, best, error);
}

static gboolean
has_null_escape (const LgTrial *trial)
{
  for (guint i = trial->header; i < trial->sample->len; i++)
    for (guint column = 0; column < lg_sample_get (trial->sample, i)->extent; column++)
      if (g_strcmp0 (lg_sample_get (trial->sample, i)->cells[column], "\\N") == 0)
        return TRUE;
  return FALSE;
}

/* Returns: the number of characters that each line has, or 0. */
static glong
get_common_length (const GArray *lines)
{
  glong common = 0;

  for (guint i = 0; i < lines->len; i++)
    {
      LgCell line = g_array_index (lines, LgCell, i);
      glong length = g_utf8_strlen (line.text, line.len);

      if (i > 0 && length != common)
        return 0;
      common = length;
    }
  return common;
}

static void
note_other_readings (const Search *search, const LgTrial *best)
{
  const LgReadSettings *settings = search->settings;
  LgReader *reader = search->reader;

  if (settings->escape == NULL && best->dialect.n_widths == 0 && has_null_escape (best)
      && (settings->nulls == NULL
          || !g_strv_contains ((const char *const *) settings->nulls, "\\N")))
    lg_reader_add_note (reader, "%s",
                        _ ("Some cells are \\N, and were read as that text. If the file is from "
                           "MySQL or PostgreSQL, where it means no value, set “escape” to "
                           "“backslash”."));
  if (search->lines == NULL || get_header (best)->n_cells > 1 || best->n_matches > 0)
    return;
  if (search->may_have_colons)
    lg_reader_add_note (reader, "%s",
                        _ ("The file was read as one column. If colons separate its cells, set "
                           "“separator” to “:”."));
  else if (search->may_have_spaces)
    lg_reader_add_note (reader, "%s",
                        _ ("The file was read as one column. If spaces separate its cells, set "
                           "“separator” to “spaces”."));
  else if (search->may_have_widths
           || (search->lines->len > 2 && get_common_length (search->lines) >= 10))
    lg_reader_add_note (reader, "%s",
                        _ ("The file was read as one column. If it has columns of fixed widths, "
                           "set “widths”."));
}

gboolean
lg_text_find_dialect (LgText *text, LgReader *reader, const LgReadSettings *settings,
                      int header_row, LgTrial *best, GError **error)
{
  Search search = { text, reader, settings, best->dialect, best->end, header_row };
  gboolean was_found;

  text->may_reread = settings->escape == NULL;
  was_found = find_separator (&search, search.given, best, error)
              && (settings->quote != NULL || search.given.n_widths > 0
                  || try_single_quotes (&search, best, error))
              && (settings->escape != NULL || try_escaped_quotes (&search, best, error));
  if (was_found && best->sample->len > 0)
    note_other_readings (&search, best);
  g_clear_pointer (&search.lines, g_array_unref);
  lg_text_use_dialect (text, &best->dialect);
  return was_found;
}
