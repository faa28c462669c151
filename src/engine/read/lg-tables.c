/* Several tables in one file or sheet, with blank rows between them. */
#include "read/lg-labels-private.h"
#include "read/lg-shape-private.h"

#include <glib/gi18n-lib.h>

#define MAX_TITLES 2u

static gboolean
could_be_header (const LgSampleRow *row)
{
  for (guint column = 0; column < row->extent; column++)
    {
      LgCell cell = lg_sample_row_get_cell (row, column);

      if (cell.len > 0
          && (lg_cell_is_stand_in (cell)
              || (lg_cell_get_look (cell) >= LG_LOOK_NUMBER && !lg_cell_is_year (cell))))
        return FALSE;
    }
  return row->n_filled > 1 && !(row->flags & LG_RECORD_BAD_QUOTE);
}

static guint
skip_titles (const GArray *sample, guint start, guint end)
{
  guint index = start;

  while (index + 1 < end && index < start + MAX_TITLES
         && lg_sample_get (sample, index)->n_filled == 1)
    index++;
  return index;
}

static gboolean
has_title_above (const GArray *sample, guint start)
{
  return start > 0 && lg_sample_get (sample, start - 1)->n_filled == 1
         && (start == 1 || lg_sample_follows_blank_row (sample, start - 1));
}

/* Whether the rows of a block are unlike the table's, in their width or in a column's look. */
static gboolean
is_unlike (const LgShape *shape, const LgShape *block)
{
  for (guint column = 0; column < MIN (shape->width, block->width); column++)
    if (shape->is_usual[column] && block->is_usual[column]
        && (shape->looks[column] >= LG_LOOK_NUMBER || block->looks[column] >= LG_LOOK_NUMBER)
        && shape->looks[column] != block->looks[column])
      return TRUE;
  return block->extent > shape->extent
         || (block->width < shape->extent && lg_shape_is_usual (shape, shape->extent - 1));
}

static gboolean
heads_words (const GArray *sample, guint index, guint end, guint n_names)
{
  LgWeight words = lg_sample_weigh_words (sample, index, end);

  return words.n_names >= n_names && words.n_values == 0;
}

LgBlock
lg_shape_judge_block (const LgShape *shape, const LgRepeats *names, const GArray *sample,
                      guint start)
{
  guint end = lg_sample_find_block_end (sample, start);
  guint index = skip_titles (sample, start, end);
  const LgSampleRow *row = lg_sample_get (sample, index);
  gboolean has_title = index > start || has_title_above (sample, start);
  g_autoptr (LgShape) block = NULL;
  gboolean has_other_width;
  LgLikeness likeness = { 0 };
  LgWeight weight;

  if (index + 1 >= end || shape->is_spaced || !could_be_header (row)
      || (names != NULL && lg_repeats_is_like_header (names, row)))
    return LG_BLOCK_RECORDS;
  for (guint column = 0; column < row->extent; column++)
    if (!lg_cell_is_year (lg_sample_row_get_cell (row, column)))
      lg_likeness_add (&likeness, lg_shape_get_look (shape, column),
                       lg_sample_row_get_cell (row, column));
  weight = lg_sample_weigh (sample, index, index + 1, end);
  if (weight.n_values > 0 || likeness.n_alike > 0)
    return LG_BLOCK_RECORDS;

  /* Rows with another number of cells would not be taken as records in any case. */
  has_other_width = row->n_cells == row[1].n_cells
                    && ((row->flags & LG_RECORD_EXTRA_CELLS) || row->extent > shape->extent
                        || row->n_cells < shape->extent);
  if (weight.n_names + weight.n_series == 0)
    {
      if (has_other_width && (has_title || likeness.n_unlike > 0))
        return LG_BLOCK_OTHER_TABLE;
      return has_other_width && index + 2 < end && row[2].n_cells == row->n_cells
                     && heads_words (sample, index, end, 1)
                 ? LG_BLOCK_SIMILAR_TABLE
                 : LG_BLOCK_RECORDS;
    }
  block = lg_shape_new (sample, row, index + 1, end);
  if (has_other_width || is_unlike (shape, block)
      || (names != NULL && lg_repeats_has_name (names, lg_sample_row_get_cell (row, 0))))
    return LG_BLOCK_OTHER_TABLE;

  /* A record may say “absent” in several columns of numbers. */
  return has_title || (weight.n_names + weight.n_series > 1 && !lg_sample_row_has_repeats (row))
             ? LG_BLOCK_SIMILAR_TABLE
             : LG_BLOCK_IN_DOUBT;
}

/* Labels with their values, which many exports start with, are no table. Without colons, they are
 * hard to tell from one of two columns of words. */
static LgBlock
judge_block_above (const GArray *sample, guint index, guint end, const LgSampleRow *later)
{
  const LgSampleRow *row = lg_sample_get (sample, index);
  g_autoptr (LgShape) shape = NULL;
  gboolean is_table;
  LgWeight weight;

  if (index + 2 >= end || !could_be_header (row))
    return LG_BLOCK_RECORDS;
  weight = lg_sample_weigh (sample, index, index + 1, end);
  shape = lg_shape_new (sample, row, index + 1, end);
  for (guint i = index; i < end; i++)
    {
      LgCell label = lg_sample_row_get_cell (lg_sample_get (sample, i), 0);

      if (label.len > 0 && (label.text[label.len - 1] == ':' || lg_cell_starts_comment (label)))
        return LG_BLOCK_RECORDS;
    }
  if (weight.n_typed == 0 && shape->n_usual == 2 && row->n_filled == 2 && later->n_filled > 2)
    return heads_words (sample, index, end, 2) ? LG_BLOCK_OTHER_TABLE : LG_BLOCK_IN_DOUBT;
  if (weight.n_typed == 0)
    is_table =
        shape->n_usual > 2 && shape->n_usual == row->n_filled && row->n_cells != later->n_cells;
  else
    is_table = weight.n_names + weight.n_series > 0 && weight.n_values == 0
               && shape->width == row->extent
               && (row->n_filled > 2 || shape->looks[0] != LG_LOOK_WORDS || end - index > 3);
  return is_table ? LG_BLOCK_OTHER_TABLE : LG_BLOCK_RECORDS;
}

static void
cut_at_next_table (GArray *sample, guint index)
{
  const LgSampleRow *header = lg_sample_get (sample, index);
  g_autoptr (LgRepeats) names = NULL;

  for (guint start = index + 2; start < sample->len; start++)
    {
      g_autoptr (LgShape) shape = NULL;
      guint end = lg_sample_find_block_end (sample, start);

      if (!lg_sample_follows_blank_row (sample, start) || start + 1 == end
          || !could_be_header (lg_sample_get (sample, skip_titles (sample, start, end))))
        continue;
      if (names == NULL)
        names = lg_repeats_new (header, NULL);
      shape = lg_shape_new (sample, header, index + 1, start);
      if (lg_shape_judge_block (shape, names, sample, start) >= LG_BLOCK_SIMILAR_TABLE)
        g_array_set_size (sample, start);
    }
}

guint
lg_reader_choose_table (LgReader *reader, GArray *sample, guint index, gboolean fits)
{
  g_autoptr (LgRepeats) names =
      index > 0 ? lg_repeats_new (lg_sample_get (sample, index), NULL) : NULL;
  guint32 first_row = 0;
  guint n_above = 0;

  for (guint start = 0, end; (end = lg_sample_find_block_end (sample, start)) <= index; start = end)
    {
      guint header = skip_titles (sample, start, end);
      guint32 row = lg_sample_get (sample, header)->position.row;
      LgBlock judged;

      if (lg_repeats_is_like_header (names, lg_sample_get (sample, header)))
        break;
      judged = judge_block_above (sample, header, end, lg_sample_get (sample, index));
      if (judged == LG_BLOCK_IN_DOUBT && !fits)
        lg_reader_add_note (reader,
                            _ ("Rows %u to %u were taken as notes. If they are the table, set "
                               "“header_row” to %u."),
                            row, lg_sample_get (sample, end - 1)->position.row, row);
      if (judged != LG_BLOCK_OTHER_TABLE)
        continue;
      if (!fits)
        {
          index = header;
          break;
        }
      if (first_row == 0)
        first_row = row;
      n_above = end;
    }
  if (n_above > 0)
    lg_reader_add_note (reader, _ ("The table in row %u has other columns, and was not read."),
                        first_row);
  lg_sample_remove (sample, 0, n_above);
  cut_at_next_table (sample, index - n_above);
  return index - n_above;
}
