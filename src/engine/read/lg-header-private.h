/* Finds the header among the first rows of delimited text or of a sheet. */
#pragma once

#include "read/lg-likeness-private.h"
#include "read/lg-reader-private.h"

struct _LgSampleRow
{
  GArray *sample; /* that it is in */
  guint index;
  LgPosition position;
  guint32 flags;
  guint n_cells;
  guint n_filled;
  guint n_numeric;
  guint extent; /* up to its last cell that is not blank */
  char **cells; /* as written, @extent of them; NULL where blank */
  gboolean starts_with_quote;
  gboolean is_aside;       /* by itself plainly no record, so it says nothing of the columns */
  gboolean is_header_part; /* of a header of several rows, which follows it joined */
};

void lg_sample_row_clear (LgSampleRow *row);

/* Returns: an empty array of LgSampleRow. */
GArray *lg_sample_new (void);

/* Returns: the size of the row's text. */
gsize lg_sample_add (GArray *sample, const LgBatch *batch, guint row, guint64 offset);

/* Takes over what @row holds. */
void lg_sample_insert (GArray *sample, guint index, const LgSampleRow *row);
void lg_sample_remove (GArray *sample, guint index, guint n_rows);

/* @size is that of all its rows. */
gboolean lg_sample_is_full (const GArray *sample, gsize size);

static inline const LgSampleRow *
lg_sample_get (const GArray *sample, guint index)
{
  return &g_array_index (sample, LgSampleRow, index);
}

/* Returns: the cell trimmed; null where it is blank. */
LgCell lg_sample_row_get_cell (const LgSampleRow *row, guint column);
gboolean lg_sample_rows_equal (const LgSampleRow *a, const LgSampleRow *b);
gboolean lg_sample_row_has_repeats (const LgSampleRow *row);
gboolean lg_sample_follows_blank_row (const GArray *sample, guint index);

/* Returns: (transfer full): for each of @width columns, the LgLook of most of its cells from row
 * @first on. */
guint8 *lg_sample_dup_looks (const GArray *sample, guint first, guint width);
guint8 *lg_sample_dup_looks_until (const GArray *sample, guint first, guint end, guint width);

/* Returns: the number of cells of the rows that make up the table, looking from row @first on. */
guint lg_sample_get_usual_width (const GArray *sample, guint first);

/* Returns: how many of the row's cells are among @expected (nullable). */
guint lg_sample_count_matches (const LgSampleRow *row, const char *const *expected);

/* Returns: the index of the header in a sample that has rows. */
guint lg_sample_find_header (const GArray *sample, const char *const *expected);

/* Fails unless the sample, which starts at the row that is set as the header, has that row. */
gboolean lg_sample_check_header_row (const GArray *sample, int header_row, const char *name,
                                     GError **error);

/* lg-head.c. @index is that of the row that was found or set as the header. Rewrites the sample,
 * which has rows, so that @index is that of the whole header, and the records start with the next
 * row; or, without @has_header, so that they start there. */
gboolean lg_reader_find_head (LgReader *reader, GArray *sample, const LgReadSettings *settings,
                              const char *name, guint *index, gboolean *has_header, GError **error);

/* Names the reader's columns after @header (NULL: there is none), and leaves out those with neither
 * a header nor data. @filled says which are known to have data; with @may_have_more, the input is
 * read to learn about the others. @header is a sampled row, or a copy with more cells. Fails if a
 * record stands above it. */
gboolean lg_reader_take_header (LgReader *reader, const LgSampleRow *header, gboolean *filled,
                                gboolean may_have_more, GCancellable *cancellable, GError **error);

/* Reports a header row that was worked out. */
void lg_reader_note_header_row (LgReader *reader);

/* lg-titles.c. Both fail if a row above the header is a record: by its looks, or by its key. */
gboolean lg_sample_check_titles (const LgSampleRow *header, const char *name, GError **error);
gboolean lg_reader_check_titles_are_not_stored (const LgReader *reader, GError **error);

/* lg-repeats.c. The sample of @header must outlive the result. */
LgRepeats *lg_repeats_new (const LgSampleRow *header, const char *const *expected);
void lg_repeats_free (LgRepeats *repeats);
gboolean lg_repeats_is_like_header (const LgRepeats *repeats, const LgSampleRow *row);
gboolean lg_repeats_has_name (const LgRepeats *repeats, LgCell name);
void lg_batch_move_rows (LgBatch *batch, guint to, guint from, guint n_rows);

/* What a scan has met so far. It starts as zeros. */
typedef struct
{
  guint32 n_dropped;
  guint32 last_header;   /* the row number of the last that was dropped */
  guint32 last_kept;     /* its row number */
  guint64 title_heights; /* bit N: that row is filled like the title N rows above the header */
} LgRepeatsSeen;

/* Drops from the cursor's batch, until @n_wanted rows are kept, those that repeat the header or a
 * title. Fails at a header with other columns, or below other titles. */
gboolean lg_reader_drop_repeats (const LgReader *reader, LgCursor *cursor, guint32 n_wanted,
                                 LgRepeatsSeen *seen, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgSampleRow, lg_sample_row_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRepeats, lg_repeats_free)
