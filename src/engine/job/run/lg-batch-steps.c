/* The stages that a batch goes through before the rules see it. */
#include "job/run/lg-run-private.h"

gboolean
lg_worker_read_values (LgWorker *worker, LgBatch *batch, GError **error)
{
  const LgLoad *load = worker->load;
  LgCell *nulls = NULL;

  g_array_set_size (worker->hits, 0);
  worker->side_ids = NULL;
  worker->batch = batch;
  worker->rows.n_rows = batch->n_rows;
  worker->rows.arena = batch->arena;
  worker->flags = lg_arena_alloc (batch->arena, batch->n_rows);
  for (guint row = 0; row < batch->n_rows; row++)
    worker->flags[row] =
        batch->records[row].flags & LG_RECORD_BROKEN ? LG_ROW_BROKEN | LG_ROW_REJECTED : 0;
  for (guint column = 0; column < load->n_columns; column++)
    if (load->binding.header_of[column] >= 0)
      worker->rows.texts[column] = lg_batch_column (batch, load->binding.header_of[column]);
    else
      worker->rows.texts[column] = nulls = nulls != NULL ? nulls : lg_worker_new_nulls (worker);
  lg_worker_lap (worker, LG_STAGE_READ);

  if (!lg_worker_transform (worker, error))
    return FALSE;
  lg_worker_lap (worker, LG_STAGE_TRANSFORM);
  lg_worker_type (worker);
  lg_worker_lap (worker, LG_STAGE_TYPES);
  return TRUE;
}

gboolean
lg_worker_prepare (LgWorker *worker, LgBatch *batch, GError **error)
{
  if (!lg_worker_read_values (worker, batch, error))
    return FALSE;
  lg_worker_identify (worker);
  lg_worker_match (worker);
  lg_worker_find_survivors (worker);
  if (!lg_worker_download (worker, error) || !lg_worker_update (worker, error))
    return FALSE;
  lg_worker_lap (worker, LG_STAGE_MATCH);
  return TRUE;
}

typedef struct
{
  GPtrArray *workers;
  LgWorkerFunc func;
  gpointer data;
} Reading;

static gboolean
read_values (LgBatch *batch, guint index, gpointer reading, GError **error)
{
  return lg_worker_read_values (((Reading *) reading)->workers->pdata[index], batch, error);
}

static gboolean
pass_on (LgBatch *batch, guint index, gpointer data, GError **error)
{
  const Reading *reading = data;

  reading->func (reading->workers->pdata[index], reading->data);
  return TRUE;
}

gboolean
lg_load_read_ahead (LgLoad *load, LgWorkerFunc func, gpointer data, GError **error)
{
  const LgJob *job = load->job;
  g_autoptr (GPtrArray) workers = lg_workers_new (load);

  return lg_reader_scan (load->reader,
                         &(LgScan){ job->n_threads, job->request->max_rows, FALSE, read_values,
                                    pass_on, &(Reading){ workers, func, data } },
                         job->cancellable, error);
}
