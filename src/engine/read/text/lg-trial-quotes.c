/* Chooses between double and single quotes, and whether a backslash escapes them. */
#include "read/text/lg-trial-private.h"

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

  for (guint column = 0; column < lg_trial_get_header (trial)->extent; column++)
    n_enclosed += is_enclosed (lg_trial_get_header (trial), column);
  return 2 * n_enclosed > lg_trial_get_header (trial)->n_filled;
}

/* Or around all of a column's values. */
static gboolean
has_enclosed_column (const LgTrial *trial)
{
  for (guint column = 0; column < lg_trial_get_header (trial)->extent; column++)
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
gboolean
lg_try_single_quotes (LgDialectSearch *search, LgTrial *best, GError **error)
{
  g_auto (LgTrial) trial = { 0 };
  LgDialect dialect = search->given;

  dialect.quote = '\'';
  if (strchr (dialect.separator, '\'') != NULL || !has_cell_starting_with (best, '\''))
    return TRUE;
  if (!lg_try_separators (search, dialect, &trial, error))
    return FALSE;
  if (trial.sample->len == 0 || (lg_trial_get_header (&trial)->flags & LG_RECORD_BAD_QUOTE))
    return TRUE;
  if (trial.n_matches > best->n_matches
      || (lg_trial_has_quoted_header (search, &trial) && has_enclosed_names (best))
      || (has_neat_quotes (&trial) && !has_cell_starting_with (&trial, '"')
          && (trial.score > best->score
              || (trial.score == best->score && has_enclosed_column (best)))))
    lg_trial_take (best, &trial);
  return TRUE;
}

/* Either way a row that only the other way makes whole is read that way. So this decides about the
 * rows that both do, such as "a\\b". */
gboolean
lg_try_escaped_quotes (const LgDialectSearch *search, LgTrial *best, GError **error)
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
  was_read = lg_trial_run (search, best->dialect, &plain, error)
             && lg_trial_run (search, dialect, &trial, error);
  search->text->may_reread = TRUE;
  if (!was_read)
    return FALSE;
  return (trial.score <= plain.score && (has_bad_quote (&trial) || !has_bad_quote (&plain)))
         || lg_trial_run (search, dialect, best, error);
}
