#include "model/fixes/lg-fix-trial.h"

#include "model/fixes/lg-fixer.h"
#include "model/fixes/lg-row-naming.h"
#include "model/validation/lg-validation-private.h"

#define BATCH_ROWS 4096

typedef struct
{
  LgFixTrial *trial;
  const LgBatch *batch;
} Watch;

void
lg_fix_trial_free (LgFixTrial *trial)
{
  for (guint i = 0; i < trial->n_examples; i++)
    {
      g_free (trial->before[i]);
      g_free (trial->after[i]);
    }
  g_free (trial);
}

static void
note_change (guint index, guint row, LgCell value, gpointer data)
{
  const Watch *watch = data;
  LgFixTrial *trial = watch->trial;
  LgCell before = lg_batch_column (watch->batch, 0)[row];

  trial->n_cells++;
  if (trial->n_examples == LG_N_FIX_EXAMPLES)
    return;
  for (guint i = 0; i < trial->n_examples; i++)
    if (lg_cell_equal (before, lg_cell_from_string (trial->before[i])))
      return;
  trial->before[trial->n_examples] = lg_cell_dup_string (before);
  trial->after[trial->n_examples++] = lg_cell_dup_string (value);
}

static void
fill_batch (LgBatch *batch, const LgListing *rows, guint listed, guint32 first)
{
  guint n_rows = MIN (BATCH_ROWS, lg_listing_get_n_rows (rows) - first);
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (rows));

  lg_batch_reset (batch);
  lg_batch_reserve (batch, n_rows);
  for (guint row = 0; row < n_rows; row++)
    {
      lg_listing_get_row (rows, first + row, cells);
      lg_batch_column (batch, 0)[row] = cells[listed];
      batch->records[row] = (LgRecord){ 0 };
    }
  batch->n_rows = n_rows;
}

LgFixTrial *
lg_fix_try (const LgFix *fix, const LgTable *table, const GPtrArray *headers, const LgListing *rows,
            GCancellable *cancellable, GError **error)
{
  const LgColumn *column = lg_require_column (table, "column", fix->column, error);
  guint listed = lg_headers_find_listed (headers, fix->column);
  g_autoptr (LgTable) alone = lg_table_new (table->name);
  g_autoptr (LgFixTrial) trial = g_new0 (LgFixTrial, 1);
  g_autoptr (LgBatch) batch = lg_batch_new (1);
  g_autoptr (LgFixer) fixer = NULL;
  LgSpelling spelling = { LG_TYPE_TEXT };
  int header = 0;

  if (column == NULL || !lg_kind_validate (fix->kind, fix, NULL, table, error))
    return NULL;
  g_ptr_array_add (alone->columns, lg_column_copy (column));
  g_ptr_array_add (alone->fixes, lg_fix_copy (fix));
  fixer = lg_fixer_new (alone, &header, &spelling, table->read->verbatim <= 0);
  for (guint32 first = 0; listed > 0 && first < lg_listing_get_n_rows (rows); first += BATCH_ROWS)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      fill_batch (batch, rows, listed, first);
      lg_fixer_apply (fixer, batch, note_change, &(Watch){ trial, batch });
    }
  return g_steal_pointer (&trial);
}
