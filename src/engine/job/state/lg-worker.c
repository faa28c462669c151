#include "job/state/lg-worker-private.h"

static void
worker_free (gpointer data)
{
  LgWorker *worker = data;

  g_free (worker->rows.texts);
  g_free (worker->rows.values);
  g_free (worker->rows.problems);
  g_free (worker->incoming);
  g_array_unref (worker->hits);
  g_ptr_array_unref (worker->gave_up);
  g_free (worker->evidence);
  g_string_free (worker->scratch, TRUE);
  g_free (worker->cells);
  g_free (worker->stored);
  g_free (worker);
}

GPtrArray *
lg_workers_new (LgLoad *load)
{
  GPtrArray *workers = g_ptr_array_new_with_free_func (worker_free);

  for (guint i = 0; i < load->job->n_threads; i++)
    {
      LgWorker *worker = g_new0 (LgWorker, 1);

      worker->load = load;
      worker->rows.texts = g_new0 (LgCell *, load->n_columns);
      worker->rows.values = g_new0 (LgCell *, load->n_columns);
      worker->rows.problems = g_new0 (guint8 *, load->n_columns);
      worker->incoming = g_new0 (LgCell *, load->n_columns);
      worker->hits = g_array_new (FALSE, FALSE, sizeof (LgHit));
      worker->gave_up = g_ptr_array_new ();
      worker->evidence = g_new0 (LgEvidence, load->n_columns);
      worker->scratch = g_string_new (NULL);
      worker->cells = g_new (LgCell, load->n_columns);
      worker->stored = g_new0 (LgCell, load->n_columns);
      worker->mark = g_get_monotonic_time ();
      g_ptr_array_add (workers, worker);
    }
  return workers;
}

void
lg_worker_lap (LgWorker *worker, LgStage stage)
{
  gint64 now = g_get_monotonic_time ();

  worker->seconds[stage] += (double) (now - worker->mark) / G_USEC_PER_SEC;
  worker->mark = now;
}

void
lg_worker_reject (LgWorker *worker, LgStepKind kind, guint row, int column, const char *value,
                  const char *message)
{
  LgHit hit = { lg_load_get_step (worker->load, kind), row, column, value, message, NULL };

  g_array_append_val (worker->hits, hit);
  worker->flags[row] |= LG_ROW_REJECTED;
}

void
lg_worker_own_column (LgWorker *worker, guint column)
{
  worker->rows.texts[column] = lg_worker_copy_column (worker, worker->rows.texts[column]);
  worker->rows.values[column] = lg_worker_copy_column (worker, worker->rows.values[column]);
}

guint8 *
lg_worker_ensure_problems (LgWorker *worker, guint column)
{
  LgValues *rows = &worker->rows;

  if (rows->problems[column] == NULL)
    rows->problems[column] = memset (lg_arena_alloc (rows->arena, rows->n_rows), 0, rows->n_rows);
  return rows->problems[column];
}

int
lg_worker_find_totals_label (const LgWorker *worker, guint row)
{
  const LgBatch *batch = worker->batch;
  int label = 0;

  if (!(batch->records[row].flags & LG_RECORD_LABELLED_TOTAL))
    return -1;
  while (label + 1 < (int) batch->n_columns && lg_batch_column (batch, label)[row].text == NULL)
    label++;
  return label;
}

const LgCell *
lg_worker_read_stored (LgWorker *worker, guint row)
{
  const LgLoad *load = worker->load;

  if (worker->key_ids[row] == LG_NO_ID || load->borrowed_values == NULL)
    return NULL;
  lg_row_list_get (load->borrowed_values, worker->key_ids[row], worker->cells);
  for (guint i = 0; i < load->borrowed->len; i++)
    worker->stored[lg_columns_get (load->borrowed, i)] = worker->cells[i];
  return worker->stored;
}
