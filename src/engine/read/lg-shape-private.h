/* What a table's records are like, and how other rows compare with them. */
#pragma once

#include "read/lg-header-private.h"

#define LG_MAX_WATCHED 4

struct _LgShape
{
  guint width;
  guint8 *looks;    /* LgLook per column */
  guint8 *is_usual; /* per column: nearly every record fills it */
  guint n_usual;
  guint extent;        /* up to the last column that the header or a record fills */
  int witness;         /* the first usual column that is not of numbers, or -1 */
  gboolean has_hashes; /* some records start with #, as colours and tags do */
  gboolean is_spaced;  /* a blank row follows every record */
  guint n_watched;     /* columns beyond the second in which a label of totals was seen */
  guint watched[LG_MAX_WATCHED];
};

/* Of the rows from @first up to @end. @header is nullable. */
LgShape *lg_shape_new (const GArray *sample, const LgSampleRow *header, guint first, guint end);
void lg_shape_free (LgShape *shape);

static inline LgLook
lg_shape_get_look (const LgShape *shape, guint column)
{
  return column < shape->width ? shape->looks[column] : LG_LOOK_WORDS;
}

static inline gboolean
lg_shape_is_usual (const LgShape *shape, guint column)
{
  return column < shape->width && shape->is_usual[column];
}

LgLikeness lg_shape_compare (const LgShape *shape, const LgCell *cells, guint n_cells);

/* What a row's cells are to the columns below them. */
typedef struct
{
  guint n_typed;  /* columns of numbers, dates or codes */
  guint n_names;  /* cells that could not stand in their column */
  guint n_values; /* cells that are like their column's */
  guint n_series; /* numbers that may head a column: years, or 1, 2, 3 */
  gboolean starts_with_name;
} LgWeight;

/* Compares the row at @index with those from @first up to @end. */
LgWeight lg_sample_weigh (const GArray *sample, guint index, guint first, guint end);

/* The same by weaker signs, for the rows up to @end: only names and values are counted. */
LgWeight lg_sample_weigh_words (const GArray *sample, guint index, guint end);

/* Returns: the index of the first row after @index that follows a blank one, or the length. */
guint lg_sample_find_block_end (const GArray *sample, guint index);

/* lg-tables.c */
typedef enum
{
  LG_BLOCK_RECORDS,
  LG_BLOCK_IN_DOUBT,
  LG_BLOCK_SIMILAR_TABLE, /* it has a header of its own, but its rows could be records */
  LG_BLOCK_OTHER_TABLE,
} LgBlock;

/* Judges the rows from @start, which follows a blank row, to the next blank one. @names is
 * nullable. */
LgBlock lg_shape_judge_block (const LgShape *shape, const LgRepeats *names, const GArray *sample,
                              guint start);

/* Leaves only one table in the sample: that of the header at @index if it @fits the expected
 * columns, or else the first. Returns: the index of its header. */
guint lg_reader_choose_table (LgReader *reader, GArray *sample, guint index, gboolean fits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgShape, lg_shape_free)
