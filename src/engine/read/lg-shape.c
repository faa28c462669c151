#include "read/lg-shape-private.h"

#include "read/lg-labels-private.h"

static void
watch (LgShape *shape, guint column)
{
  for (guint i = 0; i < shape->n_watched; i++)
    if (shape->watched[i] == column)
      return;
  if (shape->n_watched < LG_MAX_WATCHED)
    shape->watched[shape->n_watched++] = column;
}

static guint
find_extent (const GArray *sample, guint first, guint end)
{
  guint extent = 0;

  for (guint i = first; i < end; i++)
    extent = MAX (extent, lg_sample_get (sample, i)->extent);
  return extent;
}

LgShape *
lg_shape_new (const GArray *sample, const LgSampleRow *header, guint first, guint end)
{
  LgShape *shape = g_new0 (LgShape, 1);
  guint width = MAX (find_extent (sample, first, end), header != NULL ? header->extent : 0);
  g_autofree guint *fills = g_new0 (guint, width + 1);
  guint n_rows = 0, n_parted = 0;

  shape->width = width;
  shape->extent = header != NULL ? header->extent : width;
  shape->looks = lg_sample_dup_looks_until (sample, first, end, width);
  shape->is_usual = g_new0 (guint8, width + 1);
  for (guint i = first; i < end; i++)
    {
      const LgSampleRow *row = lg_sample_get (sample, i);
      LgCell start = lg_sample_row_get_cell (row, 0);
      gboolean counts = !row->is_aside && (row->n_filled > 1 || width == 1)
                        && lg_cell_get_totals_label (start) == LG_LABEL_NONE
                        && !lg_cell_may_mark_totals (start);

      n_rows += counts;
      n_parted += i > first && lg_sample_follows_blank_row (sample, i);
      shape->has_hashes |= counts && row->n_cells >= shape->extent && start.len > 1
                           && start.text[0] == '#' && start.text[1] != ' ';
      for (guint column = 0; column < row->extent; column++)
        {
          fills[column] += counts && row->cells[column] != NULL;
          if (column >= 2
              && lg_cell_get_totals_label (lg_sample_row_get_cell (row, column)) >= LG_LABEL_PLAIN)
            watch (shape, column);
        }
    }
  shape->is_spaced = n_parted > 2 && n_parted + 1 == end - first;
  shape->witness = -1;
  for (guint column = 0; column < width; column++)
    {
      shape->is_usual[column] = 3 * fills[column] >= 2 * n_rows && n_rows > 0;
      shape->n_usual += shape->is_usual[column];
      if (shape->witness < 0 && shape->is_usual[column] && shape->looks[column] != LG_LOOK_NUMBER)
        shape->witness = (int) column;
    }
  return shape;
}

void
lg_shape_free (LgShape *shape)
{
  g_free (shape->looks);
  g_free (shape->is_usual);
  g_free (shape);
}

LgLikeness
lg_shape_compare (const LgShape *shape, const LgCell *cells, guint n_cells)
{
  LgLikeness likeness = { 0 };

  for (guint column = 0; column < n_cells; column++)
    lg_likeness_add (&likeness, lg_shape_get_look (shape, column), cells[column]);
  return likeness;
}

guint
lg_sample_find_block_end (const GArray *sample, guint index)
{
  do
    index++;
  while (index < sample->len && !lg_sample_follows_blank_row (sample, index));
  return index;
}

static LgCell
get_stem (LgCell code)
{
  guint32 len = 0;

  while (len < code.len && !g_ascii_isdigit (code.text[len]))
    len++;
  return (LgCell){ code.text, len, 0 };
}

/* How the cells below one compare with it. */
typedef struct
{
  guint n_filled;
  guint n_equal;
  guint n_years;
  guint n_addresses;
  guint n_same_stem; /* of codes */
  guint n_as_long;
} Column;

static gboolean
is_address (LgCell cell)
{
  return cell.len > 4 && memchr (cell.text, ' ', cell.len) == NULL
         && (memchr (cell.text + 1, '@', cell.len - 1) != NULL
             || g_strstr_len (cell.text, cell.len, "://") != NULL);
}

static Column
compare_column (const LgSampleRow *row, guint column, guint first, guint end,
                const guint8 *is_repeat)
{
  LgCell own = lg_sample_row_get_cell (row, column);
  Column below = { 0 };

  for (guint i = first; i < end; i++)
    {
      LgCell cell = lg_sample_row_get_cell (lg_sample_get (row->sample, i), column);

      if (cell.len == 0 || is_repeat[i] || lg_sample_get (row->sample, i)->is_aside)
        continue;
      below.n_filled++;
      below.n_equal += lg_cell_equal (cell, own);
      below.n_years += lg_cell_is_year (cell);
      below.n_addresses += is_address (cell);
      below.n_as_long += cell.len >= own.len && memchr (cell.text, '.', cell.len) == NULL
                         && memchr (cell.text, ',', cell.len) == NULL;
      below.n_same_stem +=
          get_stem (cell).len < cell.len && lg_cell_equal (get_stem (cell), get_stem (own));
    }
  return below;
}

/* A header that comes again must not make its names look like values. */
static guint8 *
dup_repeats (const LgSampleRow *row, guint first, guint end)
{
  guint8 *is_repeat = g_new0 (guint8, end + 1);

  for (guint i = first; i < end; i++)
    {
      guint n_equal = 0;

      for (guint column = 0; column < row->extent; column++)
        n_equal +=
            row->cells[column] != NULL
            && lg_cell_equal (lg_sample_row_get_cell (row, column),
                              lg_sample_row_get_cell (lg_sample_get (row->sample, i), column));
      is_repeat[i] = row->n_numeric == 0 && 2 * n_equal > row->n_filled;
    }
  return is_repeat;
}

/* Returns: how many whole numbers end the row, if they rise in equal steps; otherwise 0. */
static guint
count_steps (const LgSampleRow *row, gint64 *start)
{
  gint64 step = 0, number = 0;
  guint n_steps = 0;

  for (guint column = row->extent; column-- > 0 && row->cells[column] != NULL; n_steps++)
    {
      if (!g_ascii_string_to_signed (row->cells[column], 10, 0, G_MAXINT, &number, NULL))
        break;
      if (n_steps == 1)
        step = *start - number;
      if (n_steps > 0 && (step <= 0 || *start - number != step))
        return 0;
      *start = number;
    }
  return n_steps;
}

/* A data frame without names has the header 0,1,2, and a table by month has land,1,2,3. */
static gboolean
is_numbered (const LgSampleRow *row, const LgSampleRow *next)
{
  gint64 start = 0, next_start = 0;
  guint n_steps = count_steps (row, &start);

  if (n_steps < 2 || n_steps < row->n_numeric)
    return FALSE;
  if (n_steps > 2 && count_steps (next, &next_start) == n_steps)
    return FALSE;
  if (n_steps == row->extent)
    return start == 0
           && !lg_cell_equal (lg_sample_row_get_cell (next, 0), lg_cell_from_string ("1"));
  return n_steps > 2 || row->cells[0] == NULL;
}

LgWeight
lg_sample_weigh (const GArray *sample, guint index, guint first, guint end)
{
  const LgSampleRow *row = lg_sample_get (sample, index);
  guint width = MAX (row->extent, find_extent (sample, first, end));
  g_autofree guint8 *looks = lg_sample_dup_looks_until (sample, first, end, width);
  g_autofree guint8 *is_repeat = dup_repeats (row, first, end);
  gboolean has_numbers = first < end && is_numbered (row, lg_sample_get (sample, first));
  guint n_years = 0, n_modest_years = 0, n_echoes = 0;
  LgWeight weight = { 0 };

  for (guint column = 0; column < width; column++)
    {
      LgCell cell = lg_sample_row_get_cell (row, column);
      LgLook look = lg_cell_get_look (cell);
      Column below;

      weight.n_typed += looks[column] != LG_LOOK_WORDS;
      if (cell.len == 0 || lg_cell_is_stand_in (cell))
        continue;
      below = compare_column (row, column, first, end, is_repeat);
      if (2 * below.n_addresses > below.n_filled)
        *(is_address (cell) ? &weight.n_values : &weight.n_names) += 1;
      else if (looks[column] == LG_LOOK_WORDS)
        n_echoes += below.n_equal;
      else if (lg_cell_is_year (cell) && 2 * below.n_years <= below.n_filled)
        {
          n_years++;
          n_modest_years += looks[column] == LG_LOOK_NUMBER && below.n_as_long > 0;
        }
      else if (look == LG_LOOK_NUMBER && has_numbers)
        weight.n_series++;
      else if (looks[column] == LG_LOOK_CODE && look != LG_LOOK_WORDS)
        weight.n_values += below.n_same_stem > 0;
      else if (look == looks[column])
        weight.n_values++;
      else
        weight.n_names += below.n_equal == 0;
      weight.starts_with_name |= column == 0 && weight.n_names > 0;
    }

  /* One 2000 among amounts is an amount. */
  if (n_years == 1 && (n_modest_years == 1 || weight.n_values > 0) && weight.n_names == 0)
    weight.n_values++;
  else
    weight.n_series += n_years;
  weight.n_values += n_echoes > 2 && weight.n_names == 0;
  return weight;
}
