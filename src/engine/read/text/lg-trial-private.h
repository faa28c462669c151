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
