/* Only titles and notes may be skipped above a header. A record gets there when a file is sorted
 * with its header, or joined to another, and skipping it would lose it. */
#include "read/lg-header-private.h"
#include "read/lg-labels-private.h"

#include <glib/gi18n-lib.h>

/* The table below the header. */
typedef struct
{
  const LgSampleRow *header;
  const guint8 *looks;
  guint usual_fill;
  guint32 first_adjoining; /* the row from which no blank one parts the rows from the header */
} Table;

static guint
find_median_fill (const GArray *sample, guint first)
{
  for (guint fill = 1;; fill++)
    {
      guint n_within = 0;

      for (guint i = first; i < sample->len; i++)
        n_within += lg_sample_get (sample, i)->n_filled <= fill;
      if (2 * n_within >= sample->len - first)
        return fill;
    }
}

static guint32
find_first_adjoining (const GArray *sample, guint index)
{
  while (index > 0 && !lg_sample_follows_blank_row (sample, index))
    index--;
  return lg_sample_get (sample, index)->position.row;
}

/* #1001 is an order's number, not a comment. */
static gboolean
is_labelled (const LgSampleRow *row)
{
  LgCell label = lg_sample_row_get_cell (row, 0);

  return label.len > 0
         && ((label.text[0] == '#' && !g_ascii_isdigit (label.text[1]))
             || label.text[label.len - 1] == ':');
}

static gboolean
have_same_outline (LgCell a, LgCell b)
{
  for (guint32 i = 0; i < a.len && a.len == b.len; i++)
    if (g_ascii_isdigit (a.text[i]) != g_ascii_isdigit (b.text[i]))
      return FALSE;
  return a.len == b.len;
}

/* A lone cell may be all that a record has, or a title such as 2024 or Q1. Where it is set apart
 * like a title, it must be just like one of the keys. */
static gboolean
is_like_a_key (const Table *table, const LgSampleRow *row, gboolean is_set_apart)
{
  const GArray *sample = table->header->sample;
  LgCell cell = lg_sample_row_get_cell (row, 0);

  if (table->looks[0] == LG_LOOK_WORDS || lg_cell_get_look (cell) != table->looks[0]
      || (is_set_apart && table->looks[0] == LG_LOOK_MOMENT))
    return FALSE;
  for (guint i = table->header->index + 1; i < sample->len; i++)
    if (have_same_outline (cell, lg_sample_row_get_cell (lg_sample_get (sample, i), 0)))
      return TRUE;
  return !is_set_apart && !lg_cell_is_year (cell);
}

static gboolean
is_like_a_record (const Table *table, const LgSampleRow *row)
{
  const LgSampleRow *header = table->header;
  gboolean is_as_wide = row->n_cells >= header->extent && row->extent <= header->n_cells;
  gboolean is_as_full = row->n_filled >= table->usual_fill
                        && (row->n_filled > 2 || 2 * row->n_filled > header->n_filled);
  LgLikeness first = { 0 }, all = { 0 };

  if (is_labelled (row) || row->is_aside)
    return FALSE;
  lg_likeness_add (&first, table->looks[0], lg_sample_row_get_cell (row, 0));
  for (guint column = 0; column < MIN (row->extent, header->n_cells); column++)
    lg_likeness_add (&all, table->looks[column], lg_sample_row_get_cell (row, column));

  /* A label with its value is as full as a table of two columns. */
  if (is_as_wide && is_as_full && row->n_filled <= 2)
    return all.n_unlike == 0 && (first.n_alike > 0 || row->position.row >= table->first_adjoining);
  if (is_as_wide && is_as_full)
    return all.n_unlike <= all.n_alike;
  if (row->n_filled < 2)
    return is_like_a_key (table, row, !is_as_wide || row->position.row < table->first_adjoining);
  if (all.n_unlike > 0)
    return FALSE;
  return all.n_alike > 1
         || (is_as_wide && all.n_alike > 0
             && (first.n_alike > 0
                 || (row->n_filled > 2 && 2 * row->n_filled > table->usual_fill)));
}

static gboolean
fail (const char *name, const LgSampleRow *row, guint32 header_row, GError **error)
{
  return lg_fail (
      error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
      _ ("%s, row %u: this looks like data, but stands above the header in row %u. If the file "
         "was sorted or joined to another, put one header at its top. If the rows above are "
         "only notes, set “header_row” to %u."),
      name, row->position.row, header_row, header_row);
}

gboolean
lg_sample_check_titles (const LgSampleRow *header, const char *name, GError **error)
{
  const GArray *sample = header->sample;
  guint index = header->index;
  g_autofree guint8 *looks = NULL;
  g_autoptr (LgRepeats) names = NULL;
  gboolean is_below_a_header = FALSE;
  Table table;

  if (index == 0)
    return TRUE;
  looks = lg_sample_dup_looks (sample, index + 1, header->n_cells);
  names = lg_repeats_new (header, NULL);
  table =
      (Table){ header, looks,
               index + 1 < sample->len ? find_median_fill (sample, index + 1) : header->n_filled,
               find_first_adjoining (sample, index) };
  for (guint i = 0; i < index; i++)
    {
      const LgSampleRow *row = lg_sample_get (sample, i);

      if (row->is_header_part)
        continue;

      /* What stands below an earlier header is that header's table, however narrow. */
      if (lg_repeats_is_like_header (names, row))
        is_below_a_header = TRUE;
      else if (is_below_a_header || is_like_a_record (&table, row))
        return fail (name, row, header->position.row, error);
    }
  return TRUE;
}

gboolean
lg_reader_check_titles_are_not_stored (const LgReader *reader, GError **error)
{
  const LgSampleRow *header = reader->header;
  guint index = header != NULL ? header->index : 0;
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell *cells = lg_arena_array (arena, LgCell, reader->width + 1);

  for (guint i = 0; i < index; i++)
    {
      const LgSampleRow *row = lg_sample_get (header->sample, i);

      /* A title of one word, with a blank row below it, may be a key by chance. */
      if (row->is_header_part
          || (row->n_filled == 1
              && row->position.row < find_first_adjoining (header->sample, index)))
        continue;
      for (guint column = 0; column < reader->width; column++)
        cells[column] = lg_sample_row_get_cell (row, column);
      if (lg_reader_recognise (reader, cells, arena) == LG_RECOGNISED_KEY)
        return fail (reader->name, row, header->position.row, error);
    }
  return TRUE;
}
