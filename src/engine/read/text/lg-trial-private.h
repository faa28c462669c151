/* Works out what the settings leave open about a dialect, by reading the first rows each way. */
#pragma once

#include "read/lg-header-private.h"
#include "read/text/lg-csv-private.h"

/* The start of the text, read in one dialect. */
typedef struct
{
  LgDialect dialect;
  GArray *sample;
  LgPosition end;
  guint header;    /* in the sample */
  guint n_matches; /* known column names in the header */
  guint n_fitting; /* rows from the header on that split into as many cells as it does */
  guint64 score;
} LgTrial;

void lg_trial_clear (LgTrial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgTrial, lg_trial_clear)

/* @best has the dialect as far as it is set, and its end is where the rows start. Leaves the best
 * trial there, and the text in its dialect. Adds a note about a second reading to @reader. */
gboolean lg_text_find_dialect (LgText *text, LgReader *reader, const LgReadSettings *settings,
                               int header_row, LgTrial *best, GError **error);

/* What the trials of one text share. */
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
} LgDialectSearch;

static inline const LgSampleRow *
lg_trial_get_header (const LgTrial *trial)
{
  return lg_sample_get (trial->sample, trial->header);
}

/* Whether @row has one cell more than the header, in quotes, as R writes the names of rows. */
static inline gboolean
lg_trial_has_row_name (const LgTrial *trial, const LgSampleRow *row)
{
  const LgSampleRow *header = lg_trial_get_header (trial);

  return header->starts_with_quote && row->starts_with_quote && row->n_cells == header->n_cells + 1;
}

gboolean lg_trial_run (const LgDialectSearch *search, LgDialect dialect, LgTrial *trial,
                       GError **error);

/* Moves @trial into @best. */
void lg_trial_take (LgTrial *best, LgTrial *trial);
gboolean lg_trial_has_quoted_header (const LgDialectSearch *search, const LgTrial *trial);

/* Fills @best, which has no sample yet, with the best way to separate the cells of @dialect. */
gboolean lg_try_separators (LgDialectSearch *search, LgDialect dialect, LgTrial *best,
                            GError **error);

/* Each of these replaces @best if it finds a better reading. */
gboolean lg_try_single_quotes (LgDialectSearch *search, LgTrial *best, GError **error);
gboolean lg_try_escaped_quotes (const LgDialectSearch *search, LgTrial *best, GError **error);

/* lg-dialect-hints.c: what is worth a trial. @lines are the first of the text, without blank ones
 * and comments.
 */

/* Returns: (transfer full): an array of LgCell that point into @head, each of them valid UTF-8. */
GArray *lg_split_first_lines (const char *head, gsize size, gboolean is_whole);

/* Returns: (transfer full): separators other than the usual four that many of the lines have. */
GStrv lg_lines_dup_separators (const GArray *lines);

/* Returns: (transfer full) (nullable): the widths of two or more columns that spaces line up. */
guint *lg_lines_dup_widths (const GArray *lines, guint *n_widths);

/* Returns: whether there are two spaces in a row between the words of @line. */
gboolean lg_line_has_gap (LgCell line);
