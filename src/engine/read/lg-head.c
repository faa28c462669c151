/* The rows at the head of a table: whether there is a header at all, whether it has several rows or
 * lacks a cell, and what is skipped below it. The sample is rewritten so that one row is the whole
 * header, and the records start with the next. */
#include "read/lg-dialect.h"
#include "read/lg-labels-private.h"
#include "read/lg-shape-private.h"

#include <glib/gi18n-lib.h>

/* Unless “header_rows” is set. */
#define MAX_HEADER_ROWS 3u

typedef struct
{
  LgReader *reader;
  GArray *sample;
  const char *name;
  const char *const *expected; /* NULL if no table is known */
  guint index;                 /* of the header, or else of the first record */
  gboolean has_header;
} Head;

static const LgSampleRow *
get_row (const Head *head, guint index)
{
  return lg_sample_get (head->sample, index);
}

static LgWeight
weigh (const Head *head, guint index, guint first)
{
  return lg_sample_weigh (head->sample, index, first, head->sample->len);
}

static gboolean
is_of_names (LgWeight weight)
{
  return weight.n_names + weight.n_series > 0 && weight.n_values == 0;
}

/* A record may have a faulty cell, but id,5,7.5,12 heads a table by size. */
static gboolean
is_of_values (LgWeight weight)
{
  return weight.n_values > 0 && 2 * weight.n_names <= weight.n_values && !weight.starts_with_name
         && weight.n_series <= weight.n_values / 2;
}

static gboolean
expects (const Head *head, const char *name)
{
  LgSampleRow alone = { .extent = 1, .cells = (char **) &name };

  return lg_sample_count_matches (&alone, head->expected) > 0;
}

static gboolean
adjoins_next (const Head *head, guint index)
{
  return index + 1 < head->sample->len && !lg_sample_follows_blank_row (head->sample, index + 1);
}

static gboolean
is_of_units (const LgSampleRow *row)
{
  guint n_units = 0;

  for (guint column = 0; column < row->extent; column++)
    n_units += lg_cell_is_unit (lg_sample_row_get_cell (row, column));
  return 2 * n_units >= row->n_filled;
}

static gboolean
is_filled_below (const Head *head, guint index, guint end, guint column)
{
  for (guint i = index + 1; i < end; i++)
    if (lg_sample_row_get_cell (get_row (head, i), column).len > 0)
      return TRUE;
  return FALSE;
}

/* A name in an upper row also covers the empty cells to its right, as a merged cell does. */
static LgSampleRow
join_rows (const Head *head, guint start, guint end)
{
  LgSampleRow joined = *get_row (head, start);
  g_autofree LgCell *covering = g_new0 (LgCell, end - start);

  for (guint i = start; i < end; i++)
    {
      joined.extent = MAX (joined.extent, get_row (head, i)->extent);
      joined.n_cells = MAX (joined.n_cells, get_row (head, i)->n_cells);
    }
  joined.cells = g_new0 (char *, joined.extent + 1);
  joined.n_filled = joined.n_numeric = 0;
  joined.is_aside = FALSE;
  for (guint column = 0; column < joined.extent; column++)
    {
      GString *name = g_string_new (NULL);
      LgCell above = LG_CELL_NULL;
      gboolean starts_group = FALSE;

      for (guint i = start; i < end; i++)
        {
          LgCell cell = lg_sample_row_get_cell (get_row (head, i), column);
          gboolean is_group = is_filled_below (head, i, end, column);

          if (cell.len > 0)
            starts_group = TRUE;
          else if (is_group && !starts_group)
            cell = covering[i - start];
          covering[i - start] = is_group ? cell : LG_CELL_NULL;
          if (cell.len == 0 || lg_cell_equal (cell, above))
            continue;
          g_string_append (name, name->len > 0 ? " " : "");
          g_string_append_len (name, cell.text, cell.len);
          above = cell;
        }
      joined.n_filled += name->len > 0;
      joined.cells[column] = g_string_free (name, name->len == 0);
    }
  return joined;
}

/* The parts stay in the sample, so that they are known if they come again. */
static void
take_joined (Head *head, guint start, guint end)
{
  LgSampleRow joined = join_rows (head, start, end);

  lg_reader_add_note (head->reader, _ ("The header is in rows %u to %u, whose names were joined."),
                      joined.position.row, get_row (head, end - 1)->position.row);
  for (guint i = start; i < end; i++)
    g_array_index (head->sample, LgSampleRow, i).is_header_part = TRUE;
  lg_sample_insert (head->sample, end, &joined);
  head->index = end;
}

static guint
count_joined_matches (const Head *head, guint start, guint end)
{
  g_auto (LgSampleRow) joined = join_rows (head, start, end);

  return lg_sample_count_matches (&joined, head->expected);
}

/* Whether no row names all the columns by itself, but together they do. */
static gboolean
need_each_other (const Head *head, guint start, guint end)
{
  g_auto (LgSampleRow) joined = join_rows (head, start, end);
  gboolean is_of_a_frame = joined.extent > 0 && joined.cells[0] == NULL
                           && lg_sample_row_has_repeats (get_row (head, start));

  if (end >= head->sample->len || lg_sample_row_has_repeats (&joined)
      || get_row (head, start)->extent < 2 || get_row (head, end - 1)->n_filled < 2
      || !is_of_names (weigh (head, end - 1, end)))
    return FALSE;
  for (guint i = start; i < end; i++)
    {
      const LgSampleRow *row = get_row (head, i);
      gboolean lacks_only_first = row->cells[0] == NULL && row->n_filled + 1 == joined.n_filled;

      if (weigh (head, i, end).n_values > 0 || row->is_aside
          || (!lg_sample_row_has_repeats (row) && !(is_of_a_frame && row->cells[0] == NULL)
              && (row->n_filled == joined.n_filled || (lacks_only_first && i == start))))
        return FALSE;
    }
  return TRUE;
}

/* A title starts in the first column, and a row that only groups columns need not. */
static gboolean
may_be_title (const Head *head, guint index, gboolean is_needed)
{
  const LgSampleRow *row = get_row (head, index);

  return row->n_filled > 0 && row->cells[0] != NULL
         && (!is_needed || lg_cell_has_title_word (lg_sample_row_get_cell (row, 0)));
}

static gboolean
are_adjoining (const Head *head, guint start, guint end)
{
  return end <= head->sample->len && lg_sample_find_block_end (head->sample, start) >= end;
}

/* Below a header of several rows, pandas gives the first column's name a row of its own. */
static gboolean
names_first_column (const Head *head, guint start, guint index)
{
  if (!adjoins_next (head, index - 1) || !adjoins_next (head, index)
      || get_row (head, index)->extent != 1)
    return FALSE;
  for (guint i = start; i < head->sample->len; i++)
    if (i != index
        && (get_row (head, i)->extent < 2 || (get_row (head, i)->cells[0] == NULL) != (i < index)))
      return FALSE;
  return lg_sample_weigh_words (head->sample, index, head->sample->len).n_names > 0;
}

static void
find_header_rows (Head *head)
{
  guint best = lg_sample_count_matches (get_row (head, head->index), head->expected);
  gboolean goes_by_names = best > 0;
  guint start = 0, end = 0;

  for (guint n_rows = 2; n_rows <= MAX_HEADER_ROWS; n_rows++)
    for (guint i = head->index - MIN (head->index, n_rows - 1); i <= head->index; i++)
      {
        guint n_matches;

        if (!are_adjoining (head, i, i + n_rows))
          continue;
        n_matches = head->expected != NULL ? count_joined_matches (head, i, i + n_rows) : 0;
        if (n_matches > best
            || (!goes_by_names && !may_be_title (head, i, end != i + n_rows)
                && need_each_other (head, i, i + n_rows)))
          {
            goes_by_names = n_matches > 0;
            best = n_matches;
            start = i;
            end = i + n_rows;
          }
      }
  if (end > 0)
    take_joined (head, start, end + names_first_column (head, start, end));
}

/* The row that was found may be any of the header's. */
static gboolean
take_header_rows (Head *head, guint n_rows, gboolean is_first_row, GError **error)
{
  guint start = head->index, end = head->index + 1;

  while (end - start < n_rows && adjoins_next (head, end - 1)
         && is_of_names (weigh (head, end, end + 1)))
    end++;
  while (end - start < n_rows && !is_first_row && start > 0 && adjoins_next (head, start - 1)
         && get_row (head, start - 1)->extent > 1)
    start--;
  if (n_rows > head->sample->len - start)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                    _ ("%s: “header_rows” is %u, but the header cannot have that many. Lower it."),
                    head->name, n_rows);
  if (is_of_values (weigh (head, start + n_rows - 1, start + n_rows)))
    return lg_fail (
        error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
        _ ("%s, row %u: this looks like data, but “header_rows” makes it a part of the header. "
           "Lower that setting."),
        head->name, get_row (head, start + n_rows - 1)->position.row);
  take_joined (head, start, start + n_rows);
  return TRUE;
}

static gboolean
has_spaces_after_separators (const LgSampleRow *row)
{
  return row->extent > 1 && row->cells[1] != NULL && row->cells[1][0] == ' ';
}

/* Instruments write the names and then the units, each as a comment. */
static gboolean
is_above_commented_units (const LgSampleRow *row)
{
  const LgSampleRow *next = row + 1;
  gboolean has_unit = FALSE;

  for (guint column = 0; column < next->extent; column++)
    has_unit |= lg_cell_is_unit (lg_sample_row_get_cell (next, column));
  return has_unit && row->n_filled == next->n_filled
         && lg_cell_starts_comment (lg_sample_row_get_cell (next, 0));
}

/* A title that holds the separator can be as wide as the table. */
static gboolean
is_title (const Head *head, guint index)
{
  const LgSampleRow *row = get_row (head, index), *next = row + 1;
  LgCell first = lg_sample_row_get_cell (row, 0);
  LgWeight weight;

  if (index + 2 >= head->sample->len || next->n_filled < 2 || next->n_filled < next[1].n_filled
      || next->is_aside || is_of_units (next) || is_above_commented_units (row)
      || lg_sample_row_has_repeats (next))
    return FALSE;
  weight = weigh (head, index + 1, index + 2);
  if (weight.n_values > 0 || weight.n_names + weight.n_series < weight.n_typed)
    return FALSE;
  if (has_spaces_after_separators (row) && !has_spaces_after_separators (next)
      && lg_cell_count_words (first) > 1 && (weight.n_typed > 0 || row->n_cells != next->n_cells))
    return TRUE;
  return weight.n_typed > 0
         && (row->n_cells != next->n_cells || row->n_filled < next->n_filled
             || lg_cell_has_title_word (first) || lg_cell_starts_comment (first)
             || (weight.n_typed > 1
                 && (row->n_numeric > 0
                     || lg_cell_count_words (first)
                            > lg_cell_count_words (lg_sample_row_get_cell (next, 0)))));
}

/* The fullest row may be a record, below sparse ones or a header that leaves columns unnamed. */
static void
look_above_records (Head *head)
{
  guint first = head->index;
  guint n_cells = get_row (head, first)->n_cells;

  head->has_header = FALSE;
  for (; head->index > 0 && adjoins_next (head, head->index - 1); head->index--)
    {
      const LgSampleRow *above = get_row (head, head->index - 1);
      LgWeight weight = weigh (head, head->index - 1, first);

      if (weight.n_values == 0
          && (above->n_cells != n_cells
              || lg_cell_starts_comment (lg_sample_row_get_cell (above, 0))
              || (above->extent == 1
                  && (weight.n_names > 0
                      || lg_cell_count_words (lg_sample_row_get_cell (above, 0)) > 1))))
        return;
      if (is_of_names (weight))
        {
          head->has_header = TRUE;
          head->index--;
          return;
        }
    }
}

static gboolean
expects_only_places (const Head *head)
{
  for (const char *const *name = head->expected; name != NULL && *name != NULL; name++)
    if (!g_str_has_prefix (*name, "column_"))
      return FALSE;
  return head->expected != NULL;
}

/* A line of prose above the records names no column. */
static gboolean
is_title_of_records (const Head *head)
{
  const LgSampleRow *row = get_row (head, head->index);

  return row->extent == 1 && lg_cell_count_words (lg_sample_row_get_cell (row, 0)) > 1
         && head->index + 2 < head->sample->len && row[1].n_filled > 2
         && is_of_values (weigh (head, head->index + 1, head->index + 2));
}

/* With no rows to compare it with, only its own numbers and dates can tell. */
static gboolean
is_lone_record (const Head *head)
{
  const LgSampleRow *row = get_row (head, head->index);
  guint n_years = 0;

  for (guint column = 0; column < row->extent; column++)
    n_years += lg_cell_is_year (lg_sample_row_get_cell (row, column));
  return head->sample->len == 1 && 3 * (row->n_numeric - n_years) >= row->n_filled;
}

/* For a row that no numbers or dates show to be a header or a record. */
static void
judge_words (Head *head)
{
  LgWeight words = lg_sample_weigh_words (head->sample, head->index, head->sample->len);

  if (words.n_values > 0 && words.n_names == 0)
    look_above_records (head);
  else if (words.n_names <= words.n_values && head->index + 1 < head->sample->len)
    {
      head->reader->layout.is_in_doubt = TRUE;
      lg_reader_add_note (
          head->reader,
          _ ("Row %u was taken as the header, though it is like the rows below it. If it is data, "
             "set “header_row” to 0."),
          get_row (head, head->index)->position.row);
    }
}

/* For a row that has none of the expected names. */
static gboolean
check_is_header (Head *head, GError **error)
{
  LgWeight weight;
  guint32 row;

  head->index += is_title_of_records (head);
  weight = weigh (head, head->index, head->index + 1);
  if (is_of_values (weight) || is_lone_record (head)
      || (expects_only_places (head) && weight.n_names == 0))
    look_above_records (head);
  else if (weight.n_names + weight.n_series + weight.n_values == 0)
    judge_words (head);
  row = get_row (head, head->index)->position.row;
  if (head->has_header)
    {
      head->reader->layout.is_in_doubt |= !is_of_values (weight) && weight.n_values > 0;
      if (!is_of_values (weight)
          && weight.n_values + (weight.n_names == 0 ? weight.n_series : 0) > 0)
        lg_reader_add_note (
            head->reader,
            _ ("Row %u was taken as the header, though it has numbers or dates. If it is data, set "
               "“header_row” to 0."),
            row);
      return TRUE;
    }

  /* Nothing shows that the cells are in the table's order. */
  if (head->expected != NULL && !expects (head, "column_1"))
    return lg_fail (
        error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
        _ ("%s, row %u: this looks like data, and no row has the names of the table’s columns. If "
           "there is no header, set “header_row” to 0 to take the cells in the table’s order. If "
           "this is the header, set it to %u."),
        head->name, row, row);
  lg_reader_add_note (
      head->reader,
      _ ("There is no header: the data starts in row %u. If that row names the columns, set "
         "“header_row” to %u."),
      row, row);
  return TRUE;
}

/* Whether every row has one cell more than the header, and starts with a name of its own. */
static gboolean
has_row_names (const Head *head, gboolean *are_quoted, gboolean *may_be_fractions)
{
  const LgSampleRow *header = get_row (head, head->index);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean fills_last = FALSE;

  *are_quoted = header->starts_with_quote;
  *may_be_fractions = head->reader->layout.dialect != NULL
                      && g_str_equal (head->reader->layout.dialect->separator, ",");
  for (guint i = head->index + 1; i < head->sample->len; i++)
    {
      const LgSampleRow *row = get_row (head, i);
      gboolean has_pair = FALSE;

      if (row->n_cells != header->n_cells + 1 || row->extent == 0 || row->cells[0] == NULL
          || !g_hash_table_add (names, row->cells[0]))
        return FALSE;
      fills_last |= row->extent == row->n_cells;
      *are_quoted &= row->starts_with_quote;
      for (guint column = 2; column < row->extent; column++)
        has_pair |=
            row->cells[column] != NULL && row->cells[column - 1] != NULL
            && row->cells[column][strspn (row->cells[column], "0123456789")] == '\0'
            && row->cells[column - 1][strspn (row->cells[column - 1], "-0123456789")] == '\0';
      *may_be_fractions &= has_pair;
    }
  return fills_last && header->n_filled == header->n_cells && header->n_cells < LG_MAX_COLUMNS
         && (header->n_cells > 1 || *are_quoted) && g_hash_table_size (names) > 1;
}

/* R writes no name above the names of the rows. But the last name may be the missing one, or each
 * row may hold a decimal comma, so a known table takes more than the count. */
static void
make_room_for_row_names (Head *head)
{
  LgSampleRow *header = &g_array_index (head->sample, LgSampleRow, head->index);
  gboolean are_quoted, may_be_fractions;

  if (!has_row_names (head, &are_quoted, &may_be_fractions))
    return;
  if (!are_quoted && (head->expected != NULL ? !expects (head, "column_1") : may_be_fractions))
    {
      lg_reader_add_note (head->reader,
                          _ ("Every row has one cell more than the header. If the first cells "
                             "only name the rows, start the header with a separator."));
      return;
    }
  header->cells = g_renew (char *, header->cells, header->extent + 1);
  memmove ((gpointer) (header->cells + 1), (gpointer) header->cells,
           header->extent * sizeof (char *));
  header->cells[0] = NULL;
  header->extent++;
  header->n_cells++;
  lg_reader_add_note (head->reader,
                      _ ("The header is one cell short, so the first column was taken to name the "
                         "rows, and is called “column_1”."));
}

/* Instruments and scripts write their header as a comment. */
static void
uncomment_header (Head *head)
{
  const LgSampleRow *header = get_row (head, head->index);
  char *name = header->extent > 0 ? header->cells[0] : NULL;
  const char *bare = name != NULL ? name + strspn (name, "# ") : NULL;

  if (name != NULL && name[0] == '#' && !expects (head, name) && expects (head, bare))
    memmove (name, bare, strlen (bare) + 1);
}

static void
skip_rows (Head *head, guint n_rows)
{
  guint first = head->index + head->has_header, end = first;
  guint32 last_above = 0;

  if (head->has_header)
    last_above = MAX (get_row (head, head->index)->position.row,
                      get_row (head, head->index - (head->index > 0))->position.row);
  while (end < head->sample->len && get_row (head, end)->position.row - last_above <= n_rows)
    end++;
  if (end == head->sample->len && (!head->has_header || (end - first > 1 && end - first < n_rows)))
    head->reader->last_skipped_row = last_above + n_rows;
  if (end > first && is_of_values (weigh (head, end - 1, end)))
    lg_reader_add_note (head->reader,
                        _ ("Row %u looks like data, but was skipped, as “skip_rows” says."),
                        get_row (head, end - 1)->position.row);

  /* Without a header, a row must stay to give the columns. The scan drops it. */
  lg_sample_remove (head->sample, first,
                    end - first - (!head->has_header && end == head->sample->len));
}

static void
note_second_header_row (const Head *head)
{
  guint index = head->index + 1;
  const LgSampleRow *row = index + 1 < head->sample->len ? get_row (head, index) : NULL;
  LgWeight weight;

  if (row == NULL || row->is_aside || row->n_numeric > 0 || row->n_cells < row[-1].extent)
    return;
  weight = weigh (head, index, index + 1);
  if (is_of_names (weight)
      && (is_of_units (row)
          || weight.n_names >= MAX (weight.n_typed, head->expected != NULL ? 2 : 1)))
    lg_reader_add_note (
        head->reader,
        _ ("Row %u has words where the rows below it have numbers. If it gives "
           "units, set “skip_rows” to 1. If it is a part of the header, set "
           "“header_rows” to 2; if it is the whole header, set “header_row” to %u."),
        row->position.row, row->position.row);
}

/* Each page of a report may have the head again, whose words say nothing of the columns. */
static void
set_copies_aside (Head *head)
{
  guint end = MIN (head->index + MAX_HEADER_ROWS, head->sample->len);

  for (guint own = head->index - MIN (head->index, MAX_HEADER_ROWS); own < end; own++)
    for (guint i = end; i < head->sample->len && get_row (head, own)->n_numeric == 0; i++)
      if (lg_sample_rows_equal (get_row (head, own), get_row (head, i)))
        g_array_index (head->sample, LgSampleRow, i).is_aside = TRUE;
}

static gboolean
fits (const Head *head)
{
  return lg_sample_count_matches (get_row (head, head->index), head->expected) > 0;
}

static gboolean
settle_header (Head *head, const LgReadSettings *settings, GError **error)
{
  gboolean is_set = settings->header_row > 0;

  set_copies_aside (head);
  head->index = lg_reader_choose_table (head->reader, head->sample, head->index, fits (head));
  if (settings->header_rows > 1)
    return take_header_rows (head, settings->header_rows, is_set, error);
  if (settings->header_rows < 1 && settings->skip_rows <= 0)
    find_header_rows (head);
  if (head->index > 0 && get_row (head, head->index - 1)->is_header_part)
    return TRUE;
  uncomment_header (head);
  if (!is_set && !fits (head))
    {
      head->index -= head->index > 0 && is_above_commented_units (get_row (head, head->index - 1));
      while (settings->skip_rows <= 0 && is_title (head, head->index))
        head->index++;
      if (!check_is_header (head, error))
        return FALSE;
    }
  if (head->has_header)
    make_room_for_row_names (head);
  return TRUE;
}

gboolean
lg_reader_find_head (LgReader *reader, GArray *sample, const LgReadSettings *settings,
                     const char *name, guint *index, gboolean *has_header, GError **error)
{
  Head head = { reader, sample, name, reader->expected, *index, settings->header_row != 0 };

  if (head.expected != NULL && head.expected[0] == NULL)
    head.expected = NULL;
  if (head.has_header && !settle_header (&head, settings, error))
    return FALSE;
  if (settings->skip_rows > 0)
    skip_rows (&head, settings->skip_rows);
  else if (head.has_header)
    note_second_header_row (&head);
  if (reader->shape == NULL)
    reader->shape = lg_shape_new (sample, head.has_header ? get_row (&head, head.index) : NULL,
                                  head.index + head.has_header, sample->len);
  *index = head.index;
  *has_header = head.has_header;
  return TRUE;
}
