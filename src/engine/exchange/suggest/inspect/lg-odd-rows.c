/* Rows that are no records: broken ones, totals, notes and rules of dashes. */
#include "exchange/suggest/inspect/lg-study-private.h"

#define MIN_ROWS 10u
#define MIN_WORDS 3u
#define MAX_LABEL_SIZE 60u

static gboolean
is_mostly_filled (const LgProfile *profile, guint column)
{
  return profile->columns[column].n_empty <= MAX (profile->n_rows / 10, 2);
}

static gboolean
has_label_of_totals (const LgBatch *batch, guint row)
{
  for (guint column = 0; column < batch->n_columns; column++)
    {
      LgCell cell = lg_batch_column (batch, column)[row];

      if (cell.text != NULL && cell.len <= MAX_LABEL_SIZE
          && lg_header_has_word (lg_arena_string (batch->arena, cell),
                                 "total totals subtotal sum summe gesamt zwischensumme"))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_rule_of_dashes (const LgBatch *batch, guint row)
{
  for (guint column = 0; column < batch->n_columns; column++)
    {
      LgCell cell = lg_batch_column (batch, column)[row];

      for (guint32 i = 0; i < cell.len; i++)
        if (cell.len < 2 || strchr ("-=_*", cell.text[i]) == NULL)
          return FALSE;
    }
  return TRUE;
}

void
lg_mark_junk_rows (const LgProfile *profile, const LgBatch *batch, guint8 *marks)
{
  guint32 *n_filled = lg_arena_array (batch->arena, guint32, batch->n_rows);
  guint n_expected = 0;

  memset (n_filled, 0, batch->n_rows * sizeof *n_filled);
  for (guint column = 0; column < batch->n_columns && profile->n_rows >= MIN_ROWS; column++)
    {
      const LgCell *cells = lg_batch_column (batch, column);

      if (!is_mostly_filled (profile, column))
        continue;
      n_expected++;
      for (guint row = 0; row < batch->n_rows; row++)
        n_filled[row] += cells[row].text != NULL;
    }
  for (guint row = 0; row < batch->n_rows; row++)
    {
      guint32 flags = batch->records[row].flags;
      gboolean is_sparse = n_expected >= 3 && n_filled[row] <= MAX (n_expected / 4, 1);
      gboolean has_gaps = n_filled[row] < n_expected && n_filled[row] <= MAX (n_expected / 2, 2);

      if (flags & LG_RECORD_BROKEN & ~LG_RECORD_LABELLED_TOTAL)
        marks[row] = LG_ODDITY_BROKEN_ROWS;
      else if ((flags & LG_RECORD_LABELLED_TOTAL) || is_sparse
               || (has_gaps && has_label_of_totals (batch, row))
               || (n_expected > 1 && is_rule_of_dashes (batch, row)))
        marks[row] = LG_ODDITY_JUNK_ROWS;
      else
        marks[row] = LG_ODDITY_NONE;
    }
}

static gboolean
is_worded (const LgSlice *slices, guint n_columns, guint row)
{
  guint n_words = 0;

  for (guint column = 0; column < n_columns; column++)
    {
      LgCell cell = slices[column].cells[row];

      if (slices[column].values == NULL || slices[column].states[row] < LG_STATE_MISFIT)
        continue;
      if (slices[column].states[row] != LG_STATE_MISFIT || g_ascii_isdigit (cell.text[0]))
        return FALSE;
      n_words++;
    }
  return n_words >= MIN_WORDS;
}

void
lg_mark_worded_rows (LgSlice *slices, const LgBatch *batch, guint8 *marks)
{
  for (guint row = 0; row < batch->n_rows; row++)
    {
      if (!is_worded (slices, batch->n_columns, row))
        continue;
      marks[row] = LG_ODDITY_JUNK_ROWS;
      for (guint column = 0; column < batch->n_columns; column++)
        slices[column].states[row] = LG_STATE_SKIPPED;
    }
}

/* In a file of a few columns with a few values each, rows cannot help repeating. */
gboolean
lg_repeats_are_odd (const LgProfile *profile, guint32 n_repeats)
{
  double by_chance = (double) profile->n_rows * profile->n_rows / 2;

  for (guint column = 0; column < profile->n_columns; column++)
    by_chance /= MAX (profile->columns[column].n_distinct, 1);
  if (profile->n_columns == 1)
    return n_repeats > 0 && n_repeats <= 0.05 * profile->n_rows;
  return n_repeats > 0 && n_repeats >= MIN (10 * by_chance, 2 * by_chance + 0.2 * profile->n_rows);
}
