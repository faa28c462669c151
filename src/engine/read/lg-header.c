#include "read/lg-header-private.h"

#include <glib/gi18n-lib.h>

#include "read/lg-clean-private.h"
#include "read/lg-labels-private.h"
#include "value/types/lg-spelling.h"

#define MAX_SAMPLE_ROWS 200u
#define MAX_SAMPLE_SIZE (4u << 20)

/* Export notes that look like a part of the table are not expected to be longer than this. */
#define MAX_NOTE_ROWS 30u

static gboolean
looks_numeric (const char *text)
{
  return lg_cell_get_look (lg_cell_from_string (text)) >= LG_LOOK_NUMBER;
}

static const char *
get_cell (const LgSampleRow *row, guint column)
{
  return column < row->extent ? row->cells[column] : NULL;
}

LgCell
lg_sample_row_get_cell (const LgSampleRow *row, guint column)
{
  return lg_text_trim (lg_cell_from_string (get_cell (row, column)));
}

void
lg_sample_row_clear (LgSampleRow *row)
{
  for (guint column = 0; column < row->extent; column++)
    g_free (row->cells[column]);
  g_free ((gpointer) row->cells);
}

static void
clear_row (gpointer row)
{
  lg_sample_row_clear (row);
}

GArray *
lg_sample_new (void)
{
  GArray *sample = g_array_new (FALSE, FALSE, sizeof (LgSampleRow));

  g_array_set_clear_func (sample, clear_row);
  return sample;
}

gboolean
lg_sample_is_full (const GArray *sample, gsize size)
{
  return sample->len >= MAX_SAMPLE_ROWS || (size >= MAX_SAMPLE_SIZE && sample->len >= 2);
}

static void
renumber (GArray *sample)
{
  for (guint i = 0; i < sample->len; i++)
    g_array_index (sample, LgSampleRow, i).index = i;
}

void
lg_sample_insert (GArray *sample, guint index, const LgSampleRow *row)
{
  renumber (g_array_insert_vals (sample, index, row, 1));
}

void
lg_sample_remove (GArray *sample, guint index, guint n_rows)
{
  if (n_rows > 0)
    renumber (g_array_remove_range (sample, index, n_rows));
}

static gboolean
is_plainly_aside (const LgSampleRow *row)
{
  g_autofree LgCell *cells = g_new0 (LgCell, row->extent + 1);
  guint first = 0;
  gboolean has_digit = FALSE;
  guint64 count;

  for (guint column = row->extent; column-- > 0;)
    if ((cells[column] = lg_sample_row_get_cell (row, column)).len > 0)
      {
        first = column;
        has_digit |= strpbrk (row->cells[column], "0123456789") != NULL;
      }
  return (row->extent > 0 && lg_cells_are_rule (cells, row->extent))
         || ((has_digit || row->n_filled == 1)
             && lg_cell_get_totals_label (cells[first]) >= LG_LABEL_PLAIN)
         || (lg_cell_starts_comment (cells[0]) && lg_cell_count_words (cells[0]) > 1)
         || (row->n_filled == 1
             && (lg_cell_read_row_count (cells[first], &count)
                 || lg_cell_starts_note (cells[first])));
}

gsize
lg_sample_add (GArray *sample, const LgBatch *batch, guint row, guint64 offset)
{
  const LgRecord *record = &batch->records[row];
  guint n_cells = MIN (record->n_cells, batch->n_columns);
  LgSampleRow added = { .sample = sample,
                        .index = sample->len,
                        .position = { offset, record->row, record->line },
                        .flags = record->flags,
                        .n_cells = record->n_cells,
                        .cells = g_new0 (char *, n_cells) };
  gsize size = n_cells;

  for (guint column = 0; column < n_cells; column++)
    {
      LgCell cell = lg_batch_column (batch, column)[row];

      if (lg_cell_is_blank (cell))
        continue;
      added.cells[column] = lg_cell_dup_string (cell);
      size += cell.len;
      added.n_filled++;
      added.n_numeric += looks_numeric (added.cells[column]);
      added.extent = column + 1;
    }
  added.starts_with_quote = record->text.len > 0 && record->text.text[0] == '"';
  added.is_aside = is_plainly_aside (&added);
  g_array_append_val (sample, added);
  return size;
}

guint
lg_sample_get_usual_width (const GArray *sample, guint first)
{
  guint usual = 0;
  guint64 best = 0;

  for (guint i = first; i < sample->len; i++)
    {
      guint width = lg_sample_get (sample, i)->n_cells;
      guint64 count = 0, weight;

      for (guint j = i; j < sample->len; j++)
        count +=
            lg_sample_get (sample, j)->n_cells == width && !lg_sample_get (sample, j)->is_aside;

      /* Wide rows count for more, so that a short table outweighs the lines of text above it. */
      weight = count > 1 ? count * MIN (width, 4) : 1;
      if (weight > best)
        {
          best = weight;
          usual = width;
        }
    }
  return usual;
}

guint8 *
lg_sample_dup_looks (const GArray *sample, guint first, guint width)
{
  return lg_sample_dup_looks_until (sample, first, sample->len, width);
}

guint8 *
lg_sample_dup_looks_until (const GArray *sample, guint first, guint end, guint width)
{
  guint8 *looks = g_new0 (guint8, width + 1);

  for (guint column = 0; column < width; column++)
    {
      guint counts[LG_LOOK_MOMENT + 1] = { 0 }, n_filled = 0;

      for (guint i = first; i < end; i++)
        {
          const LgSampleRow *row = lg_sample_get (sample, i);
          LgCell cell = lg_sample_row_get_cell (row, column);
          LgLook look = lg_cell_get_look (cell);

          /* A line of prose is a title or a note, unless the table has only one column. */
          if (cell.len == 0 || row->is_aside
              || (look == LG_LOOK_WORDS && row->n_filled == 1 && width > 1
                  && lg_cell_count_words (cell) > 1))
            continue;
          counts[look]++;
          n_filled++;
        }
      for (LgLook look = LG_LOOK_CODE; look <= LG_LOOK_MOMENT; look++)
        if (3 * counts[look] > 2 * n_filled)
          looks[column] = look;
    }
  return looks;
}

static GHashTable *
index_names (const char *const *names)
{
  GHashTable *keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (; names != NULL && *names != NULL; names++)
    g_hash_table_add (keys, lg_text_dup_header_key (*names));
  return keys;
}

static guint
count_matches (const LgSampleRow *row, GHashTable *keys)
{
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);

  for (guint column = 0; column < row->extent && g_hash_table_size (keys) > 0; column++)
    {
      LgCell cell = lg_cell_from_string (row->cells[column]);
      g_autofree char *name = NULL;
      g_autofree char *key = NULL;

      if (lg_cell_is_blank (cell) || cell.len > 1024)
        continue;
      name = lg_cell_dup_string (lg_cell_trim (cell));
      key = lg_text_dup_header_key (name);
      if (g_hash_table_contains (keys, key))
        g_hash_table_add (found, g_hash_table_lookup (keys, key));
    }
  return g_hash_table_size (found);
}

guint
lg_sample_count_matches (const LgSampleRow *row, const char *const *expected)
{
  g_autoptr (GHashTable) keys = index_names (expected);

  return count_matches (row, keys);
}

/* Returns: how many cells the table's fullest rows fill, not counting a few with a remark. */
static guint
count_table_columns (const GArray *sample)
{
  guint width = lg_sample_get_usual_width (sample, 0);
  guint n_rows = 0, fullest = 0;

  for (guint i = 0; i < sample->len; i++)
    n_rows += lg_sample_get (sample, i)->n_cells == width;
  for (guint i = 0; i < sample->len; i++)
    {
      const LgSampleRow *row = lg_sample_get (sample, i);
      guint n_as_full = 0;

      if (row->n_cells != width || row->n_filled <= fullest)
        continue;
      for (guint j = 0; j < sample->len; j++)
        n_as_full += lg_sample_get (sample, j)->n_filled >= row->n_filled;
      if (n_as_full > n_rows / 10)
        fullest = row->n_filled;
    }
  return fullest;
}

gboolean
lg_sample_follows_blank_row (const GArray *sample, guint index)
{
  return index > 0 && index < sample->len
         && lg_sample_get (sample, index)->position.row
                > lg_sample_get (sample, index - 1)->position.row + 1;
}

/* Whether the row is all words, with numbers or dates below one of them. */
static gboolean
heads_numbers (const GArray *sample, guint index)
{
  const LgSampleRow *row = lg_sample_get (sample, index);
  guint end = MIN (index + 4, sample->len);

  /* What follows a blank row may be something else. */
  if (lg_sample_follows_blank_row (sample, index + 3))
    end = index + 3;
  for (guint column = 0; column < row->extent && row->n_numeric == 0 && index + 1 < end; column++)
    {
      gboolean is_numeric = row->cells[column] != NULL;

      for (guint i = index + 1; i < end; i++)
        is_numeric &= looks_numeric (get_cell (lg_sample_get (sample, i), column))
                      || (i > index + 1 && lg_sample_get (sample, i)->is_aside);
      if (is_numeric)
        return TRUE;
    }
  return FALSE;
}

static gboolean
starts_block_of_words (const GArray *sample, guint index)
{
  return lg_sample_get (sample, index)->n_numeric == 0
         && lg_sample_follows_blank_row (sample, index)
         && !lg_sample_follows_blank_row (sample, index + 1);
}

/* A header may leave most of its columns unnamed, but then the row below it is plainly data. */
static gboolean
is_below_thin_header (const GArray *sample, guint index)
{
  const LgSampleRow *row = lg_sample_get (sample, index);
  const LgSampleRow *above = index > 0 ? row - 1 : NULL;

  if (above == NULL || lg_sample_follows_blank_row (sample, index) || above->n_numeric > 0)
    return FALSE;
  if (above->n_filled == 1 && get_cell (above, 0) != NULL)
    return looks_numeric (get_cell (row, 0));
  return row->n_numeric > 0 && (above->n_filled > 1 || above->extent == row->extent)
         && (looks_numeric (get_cell (row, 0)) || row->n_numeric + 1 < row->n_filled
             || get_cell (above, 0) == NULL);
}

/* Notes can be as wide as a narrow table: comment lines, or labels with their values. */
static guint
skip_wide_notes (const GArray *sample, guint first, guint n_columns)
{
  gboolean all_comments = TRUE;

  if (heads_numbers (sample, first))
    return first;
  for (guint i = first + 1; i + 1 < sample->len && i <= MAX_NOTE_ROWS; i++)
    {
      const LgSampleRow *row = lg_sample_get (sample, i);
      const char *label = get_cell (row - 1, 0);

      all_comments &= label != NULL && (label[0] == '#' || g_str_has_suffix (label, ":"));
      if (row->n_filled >= n_columns && heads_numbers (sample, i)
          && (all_comments || starts_block_of_words (sample, i)))
        return i;
    }
  return first;
}

static guint
find_header_by_shape (const GArray *sample)
{
  guint n_columns = count_table_columns (sample);
  guint wide = 0, full;

  while (2 * lg_sample_get (sample, wide)->n_filled <= n_columns && wide + 1 < sample->len)
    wide++;
  for (full = wide; lg_sample_get (sample, full)->n_filled < n_columns && full + 1 < sample->len;)
    full++;

  if (is_below_thin_header (sample, wide) && !heads_numbers (sample, full))
    return wide - 1;
  if (full > wide && full <= MAX_NOTE_ROWS && !heads_numbers (sample, wide)
      && (heads_numbers (sample, full) || starts_block_of_words (sample, full)))
    return full;
  if (full > wide && full <= MAX_NOTE_ROWS && heads_numbers (sample, full)
      && (starts_block_of_words (sample, full)
          || lg_sample_get (sample, wide)->n_cells < lg_sample_get (sample, full)->n_cells))
    return full;
  return skip_wide_notes (sample, wide, n_columns);
}

gboolean
lg_sample_rows_equal (const LgSampleRow *a, const LgSampleRow *b)
{
  for (guint column = 0; column < MAX (a->extent, b->extent); column++)
    if (!lg_cell_equal (lg_sample_row_get_cell (a, column), lg_sample_row_get_cell (b, column)))
      return FALSE;
  return TRUE;
}

gboolean
lg_sample_row_has_repeats (const LgSampleRow *row)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint column = 0; column < row->extent; column++)
    if (row->cells[column] != NULL && !g_hash_table_add (seen, row->cells[column]))
      return TRUE;
  return FALSE;
}

/* Of files that were joined, a later one may look more like a table than the first. */
static guint
find_first_copy (const GArray *sample, guint index)
{
  guint first = 0;

  while (!lg_sample_rows_equal (lg_sample_get (sample, first), lg_sample_get (sample, index)))
    first++;
  return first;
}

guint
lg_sample_find_header (const GArray *sample, const char *const *expected)
{
  g_autoptr (GHashTable) keys = index_names (expected);
  guint by_shape = find_header_by_shape (sample);
  guint header = by_shape;
  guint best = count_matches (lg_sample_get (sample, header), keys);

  for (guint i = 0; i < sample->len && best < g_hash_table_size (keys); i++)
    {
      const LgSampleRow *row = lg_sample_get (sample, i);

      /* Data may hold a column's name by chance, so a later row must be mostly names, and have far
       * more. */
      guint needed = 1 + (i < by_shape ? best : MAX (row->n_filled / 2, 2 * best));
      guint n_matches = row->n_filled - row->n_numeric >= needed ? count_matches (row, keys) : 0;

      if (n_matches >= needed)
        {
          best = n_matches;
          header = i;
        }
    }
  return find_first_copy (sample, header);
}

gboolean
lg_sample_check_header_row (const GArray *sample, int header_row, const char *name, GError **error)
{
  if (header_row <= 0 || (sample->len == 0 && header_row == 1)
      || (sample->len > 0 && lg_sample_get (sample, 0)->position.row == (guint) header_row))
    return TRUE;
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                  _ ("%s, row %d: there is nothing in this row. Set “header_row” to the row with "
                     "the column names, or to 0 if there is none."),
                  name, header_row);
}

static gboolean
find_filled (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  gboolean *filled = data;

  for (guint column = 0; column < batch->n_columns; column++)
    for (guint row = 0; row < batch->n_rows && !filled[column]; row++)
      filled[column] = !(batch->records[row].flags & LG_RECORD_BROKEN)
                       && !lg_cell_is_blank (lg_batch_column (batch, column)[row]);
  return TRUE;
}

/* Columns that a table ignores, or has as text, also show how the file writes its numbers. */
static gboolean
has_decimal_commas (const GArray *sample, guint first, guint usual, guint column, LgArena *arena)
{
  static const LgSpelling spelling = { .type = LG_TYPE_DECIMAL };
  LgEvidence evidence = { 0 };

  for (guint i = first; i < sample->len; i++)
    {
      const LgSampleRow *row = lg_sample_get (sample, i);
      LgCell cell = lg_sample_row_get_cell (row, column), value;
      guint8 problem;

      if (row->is_aside || row->n_cells != usual)
        continue;
      lg_spelling_parse_many (&spelling, &cell, 1, arena, &value, &problem, &evidence);
      if (problem == LG_PROBLEM_INVALID)
        return FALSE;
    }
  return lg_evidence_shows_decimal_commas (evidence);
}

static void
learn_spellings (LgReader *reader, const GArray *sample, guint first)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgLayout *layout = &reader->layout;
  guint usual = lg_sample_get_usual_width (sample, first);

  for (guint column = 0; column < reader->width && !layout->has_decimal_commas; column++)
    layout->has_decimal_commas = has_decimal_commas (sample, first, usual, column, arena);
  for (guint i = first; i < sample->len && layout->last_cell_example == NULL; i++)
    if (!lg_sample_get (sample, i)->is_aside)
      layout->last_cell_example =
          g_strdup (get_cell (lg_sample_get (sample, i), reader->width - 1));
}

gboolean
lg_reader_take_header (LgReader *reader, const LgSampleRow *header, gboolean *filled,
                       gboolean may_have_more, GCancellable *cancellable, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, reader->width + 1);
  LgLayout *layout = &reader->layout;
  guint extent = reader->width;
  gboolean has_doubt = FALSE;

  if (header != NULL)
    {
      const LgSampleRow *sampled = lg_sample_get (header->sample, header->index);

      if (!lg_sample_check_titles (sampled, reader->name, error))
        return FALSE;
      g_array_ref (header->sample);
      reader->header = sampled;
      reader->repeats = lg_repeats_new (sampled, reader->expected);
    }
  for (guint column = 0; column < reader->width; column++)
    {
      names[column] = header != NULL ? get_cell (header, column) : NULL;
      filled[column] |= names[column] != NULL;
      has_doubt |= !filled[column];
    }
  if (has_doubt && may_have_more
      && !lg_reader_survey (reader, find_filled, filled, cancellable, error))
    return FALSE;

  /* Without a header, columns are known by their place, so only the trailing ones can go. */
  while (extent > 0 && !filled[extent - 1])
    extent--;
  reader->kept = g_new0 (guint, extent + 1);
  for (guint column = 0; column < extent; column++)
    if (filled[column] || header == NULL)
      reader->kept[layout->n_columns++] = column;
  reader->width = extent;
  layout->header_row = header != NULL ? header->position.row : 0;
  lg_reader_set_headers (reader, names);
  if (header != NULL)
    learn_spellings (reader, header->sample, header->index + 1);
  return TRUE;
}

void
lg_reader_note_header_row (LgReader *reader)
{
  lg_reader_add_note (reader, _ ("The header is in row %u; the rows above it were skipped."),
                      reader->layout.header_row);
}
