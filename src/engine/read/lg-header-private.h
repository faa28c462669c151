/* Finds the header among the first rows of delimited text or of a sheet. */
#pragma once

#include "read/lg-reader-private.h"

typedef struct
{
  LgPosition position;
  guint32 flags;
  guint n_cells;
  guint n_filled;
  guint n_numeric;
  guint extent; /* up to its last cell that is not blank */
  char **cells; /* as written, @extent of them; NULL where blank */
} LgSampleRow;

/* Returns: an empty array of LgSampleRow. */
GArray *lg_sample_new (void);

/* Returns: the size of the row's text. */
gsize lg_sample_add (GArray *sample, const LgBatch *batch, guint row, guint64 offset);

/* @size is that of all its rows. */
gboolean lg_sample_is_full (const GArray *sample, gsize size);

static inline const LgSampleRow *
lg_sample_get (const GArray *sample, guint index)
{
  return &g_array_index (sample, LgSampleRow, index);
}

/* Returns: the number of cells of the rows that make up the table, looking from row @first on. */
guint lg_sample_get_usual_width (const GArray *sample, guint first);

/* Returns: how many of the row's cells are among @expected (nullable). */
guint lg_sample_count_matches (const LgSampleRow *row, const char *const *expected);

/* Returns: the index of the header in a sample that has rows. */
guint lg_sample_find_header (const GArray *sample, const char *const *expected);

/* Fails unless the sample, which starts at the row that is set as the header, has that row. */
gboolean lg_sample_check_header_row (const GArray *sample, int header_row, const char *name,
                                     GError **error);

/* Names the reader's columns after @header (NULL: there is none), and leaves out those with neither
 * a header nor data. @filled says which are known to have data; with @may_have_more, the input is
 * read to learn about the others. */
gboolean lg_reader_take_header (LgReader *reader, const LgSampleRow *header, gboolean *filled,
                                gboolean may_have_more, GCancellable *cancellable, GError **error);

/* Reports a header row that was worked out. */
void lg_reader_note_header_row (LgReader *reader);
