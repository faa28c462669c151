/* Tells from a row by itself whether it may be an aside. */
#include "read/lg-asides-private.h"
#include "read/lg-clean-private.h"
#include "read/lg-sums-private.h"

static inline LgCell
get_cell (const LgBatch *batch, guint column, guint row)
{
  LgCell cell = lg_batch_column (batch, column)[row];

  return cell.len > 0 ? lg_cell_trim (cell) : LG_CELL_NULL;
}

void
lg_batch_get_trimmed_row (const LgBatch *batch, guint row, LgCell *cells)
{
  for (guint column = 0; column < batch->n_columns; column++)
    cells[column] = get_cell (batch, column, row);
}

/* -5, #1001 and /home start with a sign too. */
static gboolean
may_be_label_or_sign (const LgLabelFilter *filter, LgCell cell)
{
  if (cell.len > 1 && filter->signs[(guchar) cell.text[0]]
      && (g_ascii_isdigit (cell.text[1]) || (cell.text[0] == '/' && cell.text[1] != '/')))
    return cell.text[0] == '(' && g_ascii_isalpha (cell.text[cell.len - 2]);
  return lg_label_may_be_in (filter, cell);
}

/* An aside has a label or a sign in one of its first two filled cells, or has only one cell, or
 * lacks the text that every record has. */
G_GNUC_NO_INLINE static gboolean
is_suspect (const LgBatch *batch, const LgShape *shape, const LgLabelFilter *filter, guint row)
{
  guint n_filled = 0;

  for (guint column = 0; column < batch->n_columns && n_filled < 2; column++)
    {
      LgCell cell = get_cell (batch, column, row);

      if (cell.len > 0
          && (n_filled++ == 0 ? may_be_label_or_sign (filter, cell)
                              : lg_label_may_start (filter, cell)))
        return TRUE;
    }
  if (n_filled < 2)
    return batch->n_columns > 1;
  for (guint i = 0; i < shape->n_watched; i++)
    if (shape->watched[i] < batch->n_columns
        && lg_label_may_start (filter, get_cell (batch, shape->watched[i], row)))
      return TRUE;
  return shape->witness >= 0 && (guint) shape->witness < batch->n_columns
         && get_cell (batch, 0, row).len == 0 && get_cell (batch, shape->witness, row).len == 0;
}

guint
lg_batch_find_suspect (const LgBatch *batch, const LgShape *shape, gboolean is_trimmed, guint row)
{
  const LgLabelFilter *filter = lg_label_filter_get ();
  const LgCell *first = lg_batch_column (batch, 0);
  const LgCell *second = lg_batch_column (batch, batch->n_columns > 1);
  const guint n_rows = batch->n_rows;

  for (; row < n_rows; row++)
    {
      if (is_trimmed && shape->n_watched == 0)
        while (row < n_rows && first[row].len > 0 && second[row].len > 0
               && !(lg_label_may_be_in (filter, first[row])
                    | lg_label_may_start (filter, second[row])))
          row++;
      if (row == n_rows || is_suspect (batch, shape, filter, row))
        break;
    }
  return row;
}

/* A record may start with “# 1 fan”, and lack a value or have a faulty one. */
static gboolean
is_unlike_the_records (const LgShape *shape, const LgCell *cells, guint n_cells)
{
  LgLikeness likeness = { 0 };

  lg_likeness_add (&likeness, lg_shape_get_look (shape, 0), cells[0]);
  if (likeness.n_unlike > 0)
    return TRUE;
  for (guint column = 1; column < n_cells; column++)
    if (cells[column].len > 0 && !lg_cell_is_stand_in (cells[column]))
      lg_likeness_add (&likeness, lg_shape_get_look (shape, column), cells[column]);
  return likeness.n_unlike > likeness.n_alike;
}

static gboolean
is_comment (const LgShape *shape, const LgRecord *record, const LgCell *cells, guint n_cells,
            guint n_filled)
{
  gboolean has_space = cells[0].len == 1 || memchr (cells[0].text, ' ', MIN (cells[0].len, 3));

  if (!lg_cell_starts_comment (cells[0])
      || (record->text.len > 0
          && (memchr (record->text.text, '\n', record->text.len) != NULL
              || memchr (record->text.text, '\r', record->text.len) != NULL)))
    return FALSE;
  if (!has_space)
    return !shape->has_hashes && n_filled == 1 && n_cells > 1
           && (record->n_cells == 1 || lg_cell_count_words (cells[0]) > 1);
  return (n_filled == 1 && n_cells > 1) || (record->flags & LG_RECORD_BROKEN)
         || record->n_cells < shape->extent
         || (cells[0].len > 1 && is_unlike_the_records (shape, cells, n_cells));
}

static void
suspect_totals (LgSuspect *suspect, const LgShape *shape, const LgCell *cells, guint n_cells,
                LgArena *arena)
{
  guint n_figures = 0, n_lacking = 0, n_measures = 0;

  for (guint column = suspect->first; column < n_cells && suspect->label == LG_LABEL_NONE; column++)
    if ((suspect->label = lg_cell_get_totals_label (cells[column])) != LG_LABEL_NONE)
      suspect->label_column = column;
  if (suspect->label == LG_LABEL_NONE && lg_cell_may_mark_totals (cells[suspect->first]))
    {
      suspect->label = LG_LABEL_FAINT;
      suspect->label_column = suspect->first;
    }
  if (suspect->label == LG_LABEL_NONE && (shape->witness < 0 || cells[0].len > 0))
    return;
  suspect->is_bare = TRUE;
  for (guint column = 0; column < n_cells; column++)
    {
      if (suspect->label != LG_LABEL_NONE && column == suspect->label_column)
        continue;
      if (column >= suspect->label_column && lg_cell_is_figure (cells[column], arena))
        n_figures++;
      else if (cells[column].len == 0 || lg_cell_is_filler (cells[column]))
        {
          suspect->n_gaps += lg_shape_is_usual (shape, column);
          n_lacking += (int) column == shape->witness;
        }
      else if (column < suspect->label_column)
        suspect->has_lead = TRUE;
      else if (lg_cell_is_measure (cells[column]))
        n_measures++;
      else if (lg_cell_get_totals_label (cells[column]) < LG_LABEL_PLAIN)
        suspect->is_bare = FALSE;
      if (suspect->label == LG_LABEL_NONE && !suspect->is_bare)
        return;
    }
  suspect->is_bare &= n_measures == 0 || suspect->n_gaps > 0;
  if (suspect->label == LG_LABEL_NONE ? n_figures > 0 && n_lacking > 0
                                      : n_figures > 0 || (suspect->is_bare && !suspect->has_lead))
    suspect->kind = LG_ASIDE_TOTALS;
}

/* A few words, wherever there was room for them. */
static gboolean
is_scattered (const LgShape *shape, const LgSuspect *suspect, const LgCell *cells, guint n_cells)
{
  LgLikeness likeness;

  if (suspect->first == 0 || 2 * suspect->n_filled > shape->n_usual)
    return FALSE;
  likeness = lg_shape_compare (shape, cells, n_cells);
  return likeness.n_unlike > 0 && likeness.n_alike == 0;
}

LgSuspect
lg_row_suspect (const LgShape *shape, const LgRecord *record, const LgCell *cells, guint n_cells,
                LgArena *arena)
{
  LgSuspect suspect = { LG_ASIDE_NONE };
  gboolean is_whole = !(record->flags & LG_RECORD_BROKEN & ~LG_RECORD_MISSING_CELLS);
  gboolean has_lines = shape->width > 0; /* JSON has none but its records, and no shape */
  LgCell first;

  for (guint column = n_cells; column-- > 0;)
    if (cells[column].len > 0)
      {
        suspect.first = column;
        suspect.n_filled++;
      }
  if (suspect.n_filled == 0 || (record->flags & LG_RECORD_BAD_JSON))
    return suspect;
  first = cells[suspect.first];

  if (has_lines && is_whole && lg_cells_are_rule (cells, n_cells))
    suspect.kind = LG_ASIDE_RULE;
  else if (has_lines && is_whole && suspect.n_filled == 1
           && lg_cell_read_row_count (first, &suspect.count))
    suspect.kind = LG_ASIDE_COUNT;
  else if (has_lines && suspect.first == 0
           && is_comment (shape, record, cells, n_cells, suspect.n_filled))
    suspect.kind = LG_ASIDE_COMMENT;
  else if (is_whole)
    suspect_totals (&suspect, shape, cells, n_cells, arena);

  if (suspect.kind == LG_ASIDE_TOTALS && suspect.label == LG_LABEL_FAINT
      && (suspect.n_filled == 1 || !suspect.is_bare))
    suspect.kind = LG_ASIDE_NONE;
  if (suspect.kind == LG_ASIDE_NONE && is_whole && shape->n_usual > 1
      && lg_cell_get_look (first) == LG_LOOK_WORDS
      && (suspect.n_filled == 1 || is_scattered (shape, &suspect, cells, n_cells)
          || (lg_cell_starts_note (first)
              && (suspect.n_filled < shape->n_usual
                  || lg_shape_compare (shape, cells, n_cells).n_unlike > 0))))
    suspect.kind = LG_ASIDE_NOTE;
  return suspect;
}

gboolean
lg_suspect_has_own_lead (const LgSuspect *suspect, const LgCell *cells, const LgCell *above)
{
  for (guint column = 0; suspect->has_lead && column < suspect->label_column; column++)
    if (cells[column].len > 0
        && (above == NULL
            || (above[column].len > 0 && !lg_cell_equal (cells[column], above[column]))))
      return TRUE;
  return FALSE;
}

gboolean
lg_row_may_start_table (const LgShape *shape, const LgCell *cells, guint n_cells)
{
  for (guint column = 0; column < n_cells; column++)
    if (lg_cell_get_look (cells[column]) >= LG_LOOK_NUMBER && !lg_cell_is_year (cells[column]))
      return FALSE;
  return !shape->is_spaced && shape->width > 1;
}

/* @cells has room for two rows. A note is only one at the table's end, so the batch's last row is
 * then an aside as well, or another table's. */
static gboolean
is_worth_a_search (LgBatch *batch, const LgShape *shape, guint row, LgCell *cells)
{
  LgCell *above = cells + batch->n_columns;
  LgSuspect suspect;

  lg_batch_get_trimmed_row (batch, row, cells);
  suspect = lg_row_suspect (shape, &batch->records[row], cells, batch->n_columns, batch->arena);
  if (suspect.kind == LG_ASIDE_NOTE)
    return row + 1 == batch->n_rows;
  if (suspect.kind != LG_ASIDE_TOTALS || row == 0)
    return suspect.kind != LG_ASIDE_NONE;
  lg_batch_get_trimmed_row (batch, row - 1, above);
  return !lg_suspect_has_own_lead (&suspect, cells, above)
         || lg_row_suspect (shape, &batch->records[row - 1], above, batch->n_columns, batch->arena)
                    .kind
                == LG_ASIDE_NOTE;
}

gboolean
lg_batch_may_have_aside (LgBatch *batch, const LgShape *shape, gboolean is_trimmed,
                         guint32 last_row)
{
  LgCell *cells = lg_arena_array (batch->arena, LgCell, 2 * (gsize) batch->n_columns);
  guint last = batch->n_rows - 1;
  gboolean has_blank_rows = batch->records[last].row - last_row != batch->n_rows;

  /* The input's last row is looked at whole, and any batch may hold it. */
  for (guint row = 0; row <= last; row++)
    {
      row = lg_batch_find_suspect (batch, shape, is_trimmed, row);
      row = MIN (row, last);
      if (is_worth_a_search (batch, shape, row, cells))
        return TRUE;
    }
  for (guint row = 0; row <= last && has_blank_rows; last_row = batch->records[row++].row)
    {
      if (last_row == 0 || batch->records[row].row <= last_row + 1)
        continue;
      lg_batch_get_trimmed_row (batch, row, cells);
      if (lg_row_may_start_table (shape, cells, batch->n_columns))
        return TRUE;
    }
  return FALSE;
}
