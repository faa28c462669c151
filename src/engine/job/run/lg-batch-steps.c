/* The stages that a batch goes through before the rules see it. */
#include "job/run/lg-run-private.h"

#include "job/stages/lg-fixing-private.h"

gboolean
lg_scanner_read_values (LgScanner *scanner, LgBatch *batch, GError **error)
{
  const LgLoad *load = scanner->load;
  LgCell *nulls = NULL;

  g_array_set_size (scanner->hits, 0);
  scanner->side_ids = NULL;
  scanner->batch = batch = lg_scanner_fix (scanner, batch);
  scanner->rows.n_rows = batch->n_rows;
  scanner->rows.arena = batch->arena;
  scanner->flags = lg_arena_alloc (batch->arena, batch->n_rows);
  for (guint row = 0; row < batch->n_rows; row++)
    if (G_LIKELY (!(batch->records[row].flags & LG_RECORD_BROKEN)))
      scanner->flags[row] = 0;
    else
      scanner->flags[row] =
          LG_ROW_BROKEN | LG_ROW_REJECTED
          | (batch->records[row].flags & LG_RECORD_LABELLED_TOTAL ? LG_ROW_TOTALS : 0);
  for (guint column = 0; column < load->n_columns; column++)
    if (load->binding.header_of[column] >= 0)
      scanner->rows.texts[column] = lg_batch_column (batch, load->binding.header_of[column]);
    else
      scanner->rows.texts[column] = nulls = nulls != NULL ? nulls : lg_scanner_new_nulls (scanner);
  lg_scanner_lap (scanner, LG_STAGE_READ);

  if (!lg_scanner_transform (scanner, error))
    return FALSE;
  lg_scanner_lap (scanner, LG_STAGE_TRANSFORM);
  lg_scanner_type (scanner);
  lg_scanner_lap (scanner, LG_STAGE_TYPES);
  return TRUE;
}

gboolean
lg_scanner_prepare (LgScanner *scanner, LgBatch *batch, GError **error)
{
  if (!lg_scanner_read_values (scanner, batch, error))
    return FALSE;
  lg_scanner_identify (scanner);
  lg_scanner_match (scanner);
  lg_scanner_find_survivors (scanner);
  if (!lg_scanner_download (scanner, error) || !lg_scanner_update (scanner, error))
    return FALSE;
  lg_scanner_lap (scanner, LG_STAGE_MATCH);
  return TRUE;
}

typedef struct
{
  GPtrArray *scanners;
  LgScannerFunc func;
  gpointer data;
  LgScannerFunc see;
} Reading;

static gboolean
read_values (LgBatch *batch, guint index, gpointer reading, GError **error)
{
  return lg_scanner_read_values (((Reading *) reading)->scanners->pdata[index], batch, error);
}

static gboolean
pass_on (LgBatch *batch, guint index, gpointer data, GError **error)
{
  const Reading *reading = data;

  reading->func (reading->scanners->pdata[index], reading->data);
  return TRUE;
}

gboolean
lg_load_read_ahead (LgLoad *load, LgScannerFunc func, gpointer data, GError **error)
{
  const LgJob *job = load->job;
  g_autoptr (GPtrArray) scanners = lg_scanners_new (load);

  return lg_reader_scan (load->reader,
                         &(LgScan){ job->n_threads, job->request->max_rows, FALSE, read_values,
                                    pass_on, &(Reading){ scanners, func, data } },
                         job->cancellable, error);
}

static gboolean
prepare_and_show (LgBatch *batch, guint index, gpointer data, GError **error)
{
  const Reading *reading = data;

  if (!lg_scanner_prepare (reading->scanners->pdata[index], batch, error))
    return FALSE;
  if (reading->see != NULL)
    reading->see (reading->scanners->pdata[index], reading->data);
  return TRUE;
}

gboolean
lg_load_read_again (LgLoad *load, LgScannerFunc see, LgScannerFunc merge, gpointer data,
                    GCancellable *cancellable, GError **error)
{
  LgJob *job = load->job;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->reading_lock);
  g_autoptr (GPtrArray) scanners = lg_scanners_new (load);

  return lg_reader_scan (load->reader,
                         &(LgScan){ job->n_threads, job->request->max_rows, FALSE, prepare_and_show,
                                    pass_on, &(Reading){ scanners, merge, data, see } },
                         cancellable, error);
}
