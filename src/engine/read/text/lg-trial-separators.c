/* Chooses a separator or widths. An unusual one must make a better table than the usual four do. */
#include "read/text/lg-trial-private.h"

/* A comma is the likeliest of these to be a part of the data, so it loses a tie. */
#define USUAL_SEPARATORS "\t;|,"

static LgDialect
with_separator (LgDialect dialect, const char *separator, gboolean takes_runs)
{
  g_strlcpy (dialect.separator, separator, sizeof dialect.separator);
  dialect.takes_runs = takes_runs;
  return dialect;
}

static gboolean
try_usual_separators (const LgDialectSearch *search, LgDialect dialect, LgTrial *best,
                      GError **error)
{
  const GString *head = search->text->head;

  for (const char *c = USUAL_SEPARATORS; *c != '\0'; c++)
    {
      g_auto (LgTrial) trial = { 0 };

      if (*c == dialect.quote || (c[1] != '\0' && memchr (head->str, *c, head->len) == NULL))
        continue;
      if (!lg_trial_run (search, with_separator (dialect, (char[]){ *c, '\0' }, FALSE), &trial,
                         error))
        return FALSE;
      if (best->sample == NULL || trial.score > best->score)
        lg_trial_take (best, &trial);
    }
  return best->sample != NULL
         || lg_trial_run (search, with_separator (dialect, ";", FALSE), best, error);
}

/* Counts the columns of numbers, and with @has_moments those of dates and times too. */
static guint
count_numeric_columns (const LgTrial *trial, gboolean has_moments)
{
  guint n_cells = MIN (lg_trial_get_header (trial)->n_cells, LG_MAX_COLUMNS), n_numeric = 0;
  g_autofree guint8 *looks = lg_sample_dup_looks (trial->sample, trial->header + 1, n_cells);

  for (guint column = 0; column < n_cells; column++)
    n_numeric +=
        looks[column] == LG_LOOK_NUMBER || (has_moments && looks[column] == LG_LOOK_MOMENT);
  return n_numeric;
}

static gboolean
heads_numbers (const LgTrial *trial)
{
  return lg_trial_get_header (trial)->n_numeric == 0 && count_numeric_columns (trial, TRUE) > 0;
}

/* Whether the rows make a table of several columns, but for a few notes and faults. Lines that were
 * skipped to get there may be the header of one column, unless numbers show otherwise. */
static gboolean
is_table (const LgTrial *trial)
{
  guint n_rows = trial->sample->len - trial->header;

  if (n_rows == 0 || lg_trial_get_header (trial)->n_filled < 2 || 3 * trial->n_fitting < 2 * n_rows)
    return FALSE;
  return trial->n_matches > 1 || trial->header == 0 || heads_numbers (trial)
         || count_numeric_columns (trial, TRUE) > 2;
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

      n_ragged += row->n_cells > 1 && row->n_cells != lg_trial_get_header (trial)->n_cells
                  && !is_footer && !lg_trial_has_row_name (trial, row);
    }
  return 10 * n_ragged > trial->n_fitting;
}

/* Unlike telephone numbers, or amounts with spaces between their thousands. */
static gboolean
is_all_measurements (const LgTrial *trial)
{
  const LgSampleRow *last = lg_sample_get (trial->sample, trial->sample->len - 1);

  if (count_numeric_columns (trial, FALSE) < lg_trial_get_header (trial)->n_cells)
    return FALSE;
  for (const LgSampleRow *row = lg_trial_get_header (trial); row <= last; row++)
    for (guint column = 0; column + 1 < row->extent; column++)
      if (row->cells[column] != NULL && strchr (row->cells[column], '.') != NULL)
        return TRUE;
  return FALSE;
}

static gboolean
are_spaces_separators (const LgDialectSearch *search, const LgTrial *trial)
{
  guint n_cells = lg_trial_get_header (trial)->n_cells, n_gaps = 0;

  for (guint i = 0; i < search->lines->len; i++)
    n_gaps += lg_line_has_gap (g_array_index (search->lines, LgCell, i));
  return 2 * n_gaps > search->lines->len || is_all_measurements (trial)
         || (n_cells > 3 && 2 * count_numeric_columns (trial, TRUE) >= n_cells);
}

/* One column of times, addresses or names splits evenly at colons or spaces too. */
static gboolean
is_beyond_doubt (LgDialectSearch *search, const LgTrial *trial)
{
  const LgSampleRow *header = lg_trial_get_header (trial);
  gboolean has_colons = g_str_equal (trial->dialect.separator, ":");
  gboolean has_spaces = trial->dialect.takes_runs;

  if (trial->dialect.is_aligned && trial->n_matches < header->n_filled && has_gaps_in_cells (trial))
    {
      search->may_have_widths = TRUE;
      return FALSE;
    }
  if (has_spaces && is_ragged (trial) && trial->n_matches < header->n_filled)
    return FALSE;
  if (trial->n_matches > 1 || lg_trial_has_quoted_header (search, trial))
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
           && lg_trial_get_header (trial)->n_filled > lg_trial_get_header (best)->n_filled
           && count_numeric_columns (trial, FALSE) + 1 >= lg_trial_get_header (trial)->n_cells;

  /* As |~| does with a vertical bar. Two bars may just have an empty column between them. */
  return *shorter != '\0' && strstr (longer, shorter) != NULL
         && longer[strspn (longer, shorter)] != '\0';
}

static gboolean
try_unusual (LgDialectSearch *search, LgDialect dialect, LgTrial *best, GError **error)
{
  g_auto (LgTrial) trial = { 0 };

  if (!lg_trial_run (search, dialect, &trial, error))
    return FALSE;
  if (is_table (&trial)
      && (trial.score > best->score
          || (trial.score >> 20 == best->score >> 20 && wins_tie (&trial, best)))
      && is_beyond_doubt (search, &trial))
    lg_trial_take (best, &trial);
  return TRUE;
}

static gboolean
try_spaces (LgDialectSearch *search, LgDialect dialect, LgTrial *best, GError **error)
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

gboolean
lg_try_separators (LgDialectSearch *search, LgDialect dialect, LgTrial *best, GError **error)
{
  const LgText *text = search->text;
  g_auto (GStrv) separators = NULL;
  gboolean is_plain;

  if (dialect.separator[0] != '\0' || dialect.n_widths > 0)
    return lg_trial_run (search, dialect, best, error);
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
         || (best->n_fitting > 1 && lg_trial_get_header (best)->n_filled > 1
             && !has_gaps_in_cells (best))
         || try_spaces (search, dialect, best, error);
}
