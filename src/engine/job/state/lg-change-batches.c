#include "job/state/lg-changes-private.h"

#include "model/results/lg-change-prefetch.h"

static void
flush (LgChangeBatch *batch, LgChangeBatchFunc func, gpointer data)
{
  if (batch->rows.n_rows > 0)
    func (batch, data);
  batch->rows.n_rows = 0;
  lg_arena_reset (batch->rows.arena);
}

void
lg_load_visit_changes (LgLoad *load, LgChangeFilter is_wanted, LgChangeBatchFunc func,
                       gpointer data)
{
  LgChangeSet *set = load->changes;
  gsize n_columns = set->n_columns;
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree LgCell *storage = g_new (LgCell, 2 * n_columns * LG_CHANGE_BATCH_ROWS);
  g_autofree LgCell **columns = g_new (LgCell *, 2 * n_columns);
  g_autofree guint8 **problems = g_new0 (guint8 *, n_columns);
  g_autofree LgCell *cells = g_new (LgCell, 2 * n_columns);
  guint8 gone[LG_CHANGE_BATCH_ROWS];
  LgChangeBatch batch = { { 0, columns, columns, problems, columns + n_columns, gone, arena } };

  for (gsize i = 0; i < 2 * n_columns; i++)
    columns[i] = storage + i * LG_CHANGE_BATCH_ROWS;
  for (guint32 position = 0; position < set->changes->len; position++)
    {
      const LgChange *change = lg_load_get_change (load, position);
      guint row = batch.rows.n_rows;

      if (!is_wanted (load, change))
        continue;
      lg_change_set_prefetch (set, position);
      batch.positions[row] = position;
      gone[row] = change->kind == LG_CHANGE_DELETED;
      lg_row_list_get (set->rows, gone[row] ? change->old_values : change->new_values, cells);
      if (change->kind == LG_CHANGE_ADDED)
        memset (cells + n_columns, 0, sizeof (LgCell) * n_columns);
      else
        lg_row_list_get (set->rows, change->old_values, cells + n_columns);
      for (gsize i = 0; i < 2 * n_columns; i++)
        columns[i][row] = cells[i];
      if (++batch.rows.n_rows < LG_CHANGE_BATCH_ROWS)
        continue;
      flush (&batch, func, data);
      if (g_cancellable_is_cancelled (load->job->cancellable))
        return;
    }
  flush (&batch, func, data);
}
