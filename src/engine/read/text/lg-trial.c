#include "read/text/lg-trial-private.h"

#include <glib/gi18n-lib.h>

#include "read/lg-labels-private.h"

#define ROWS_PER_READ 12u

void
lg_trial_clear (LgTrial *trial)
{
  g_clear_pointer (&trial->sample, g_array_unref);
}

void
lg_trial_take (LgTrial *best, LgTrial *trial)
{
  lg_trial_clear (best);
  *best = *trial;
  trial->sample = NULL;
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
  const LgSampleRow *header = lg_trial_get_header (trial);
  guint64 n_splitting = 0, n_kept_whole = 0;

  for (guint i = trial->header; i < trial->sample->len && header->n_cells > 1; i++)
    {
      const LgSampleRow *row = lg_sample_get (trial->sample, i);

      /* Runs of spaces would split “3 rows selected.”, which is no merit of theirs. */
      n_kept_whole += trial->dialect.is_aligned && row->is_aside && row->n_cells < 2;
      if (row->n_cells < 2 || (row->flags & LG_RECORD_BAD_QUOTE))
        continue;
      n_splitting++;
      trial->n_fitting += (row->extent <= header->n_cells && row->n_cells >= header->extent)
                          || lg_trial_has_row_name (trial, row);
    }
  trial->n_matches = lg_sample_count_matches (header, expected);
  trial->score = (guint64) trial->n_matches << 40;

  /* One column has no separator to go by, and is then taken as comma-separated. */
  if (n_splitting == 0)
    trial->score |= g_str_equal (trial->dialect.separator, ",");
  else
    trial->score |=
        (1024 * (n_splitting + trial->n_fitting + 2 * n_kept_whole) / trial->sample->len) << 20
        | (trial->sample->len == 1 ? MIN (header->n_cells, LG_MAX_COLUMNS) : 0);
}

/* Split at its spaces, a comment looks like a row of names. */
static void
skip_comments (LgTrial *trial)
{
  for (; trial->header + 1 < trial->sample->len; trial->header++)
    {
      const LgSampleRow *row = lg_trial_get_header (trial);

      if (!lg_cell_starts_comment (lg_sample_row_get_cell (row, 0))
          || (row->flags == 0
              && row->n_cells == lg_sample_get_usual_width (trial->sample, trial->header + 1)
              && !row[1].is_aside))
        return;
    }
}

/* Scripts write “# x y z” above their numbers, where the sign is no column. */
static void
uncomment_names (LgTrial *trial)
{
  const LgSampleRow *first = lg_trial_get_header (trial);
  LgSampleRow *row = &g_array_index (trial->sample, LgSampleRow, trial->header - 1);

  if (first->n_numeric == 0 || row->n_numeric > 0 || row->extent != first->n_cells + 1
      || row->n_filled != row->extent || !g_str_equal (row->cells[0], "#"))
    return;
  for (guint column = 1; column < row->extent; column++)
    if (lg_cell_is_of_prose (lg_sample_row_get_cell (row, column)))
      return;
  g_free (row->cells[0]);
  row->n_cells = row->n_filled = --row->extent;
  memmove ((gpointer) row->cells, (gpointer) (row->cells + 1), row->extent * sizeof (char *));
  trial->header--;
}

gboolean
lg_trial_run (const LgDialectSearch *search, LgDialect dialect, LgTrial *trial, GError **error)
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
  if (search->header_row < 0 && (dialect.takes_runs || dialect.is_aligned))
    skip_comments (trial);
  if (dialect.takes_runs && trial->header > 0)
    uncomment_names (trial);
  score_trial (trial, expected);
  return TRUE;
}

gboolean
lg_trial_has_quoted_header (const LgDialectSearch *search, const LgTrial *trial)
{
  guint64 offset = lg_trial_get_header (trial)->position.offset - search->text->start;

  return trial->dialect.quote != 0 && offset < search->text->head->len
         && search->text->head->str[offset] == trial->dialect.quote;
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
note_other_readings (const LgDialectSearch *search, const LgTrial *best)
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
  if (search->lines == NULL || lg_trial_get_header (best)->n_cells > 1 || best->n_matches > 0)
    return;
  reader->layout.is_in_doubt =
      search->may_have_colons || search->may_have_spaces || search->may_have_widths
      || (search->lines->len > 2 && get_common_length (search->lines) >= 10);
  if (search->may_have_colons)
    lg_reader_add_note (reader, "%s",
                        _ ("The file was read as one column. If colons separate its cells, set "
                           "“separator” to “:”."));
  else if (search->may_have_spaces)
    lg_reader_add_note (reader, "%s",
                        _ ("The file was read as one column. If spaces separate its cells, set "
                           "“separator” to “spaces”."));
  else if (reader->layout.is_in_doubt)
    lg_reader_add_note (reader, "%s",
                        _ ("The file was read as one column. If it has columns of fixed widths, "
                           "set “widths”."));
}

gboolean
lg_text_find_dialect (LgText *text, LgReader *reader, const LgReadSettings *settings,
                      int header_row, LgTrial *best, GError **error)
{
  LgDialectSearch search = { text, reader, settings, best->dialect, best->end, header_row };
  gboolean was_found;

  text->may_reread = settings->escape == NULL;
  was_found = lg_try_separators (&search, search.given, best, error)
              && (settings->quote != NULL || search.given.n_widths > 0
                  || lg_try_single_quotes (&search, best, error))
              && (settings->escape != NULL || lg_try_escaped_quotes (&search, best, error));
  if (was_found && best->sample->len > 0)
    note_other_readings (&search, best);
  g_clear_pointer (&search.lines, g_array_unref);
  lg_text_use_dialect (text, &best->dialect);
  return was_found;
}
