/* Runs a scan on several threads. A worker needs two turns for each batch: one to take its records
 * from the input, and one to merge them. Both go in the extract's order, and errors are raised in
 * the second, so that the first error in the extract is the one reported. */
#include "read/lg-clean-private.h"
#include "read/lg-header-private.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

/* Beyond this the turns are the bottleneck, and threads only cost memory. */
#define MAX_THREADS 16u

/* A turn usually comes within microseconds, which is less than going to sleep takes. */
#define SPINS_BEFORE_SLEEP 1000

#define ALL_RECORDS G_MAXUINT32

typedef struct
{
  LgReader *reader;
  const LgScan *scan;
  GCancellable *cancellable;
  gboolean is_survey;
  guint32 n_records; /* without the footer; ALL_RECORDS unless known */
  guint32 limit;     /* how many of them to deliver */

  GMutex mutex;
  GCond changed;
  _Atomic guint64 next_part;
  _Atomic guint64 taking;  /* the part whose turn it is */
  _Atomic guint64 merging; /* the batch whose turn it is */
  atomic_bool input_ended;
  atomic_bool failed;
  GError *error;

  /* Only for the worker that is taking. */
  LgPosition position;
  guint64 n_batches;
  guint32 n_taken;
  LgRepeatsSeen repeats;
} Pass;

typedef struct
{
  Pass *pass;
  guint index;
  GThread *thread;
  LgCursor cursor;
} Worker;

/* Returns: FALSE if the scan failed meanwhile. */
static gboolean
await_turn (Pass *pass, _Atomic guint64 *turn, guint64 mine)
{
  for (guint i = 0; i < SPINS_BEFORE_SLEEP && *turn != mine; i++)
    {
#ifdef __x86_64__
      __builtin_ia32_pause ();
#endif
    }
  if (*turn != mine)
    {
      g_mutex_lock (&pass->mutex);
      while (*turn != mine && !pass->failed)
        g_cond_wait (&pass->changed, &pass->mutex);
      g_mutex_unlock (&pass->mutex);
    }
  return !pass->failed;
}

static void
end_turn (Pass *pass, _Atomic guint64 *turn)
{
  g_mutex_lock (&pass->mutex);
  ++*turn;
  g_cond_broadcast (&pass->changed);
  g_mutex_unlock (&pass->mutex);
}

static gboolean
is_totals_label (LgCell cell)
{
  static const char *const labels[] = { "total", "totals", "grand total", "grand totals", "sum" };

  if (cell.text[cell.len - 1] == ':')
    cell = lg_text_trim ((LgCell){ cell.text, cell.len - 1, 0 });
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (cell.len == strlen (labels[i]) && g_ascii_strncasecmp (cell.text, labels[i], cell.len) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
ends_in_totals_label (const LgBatch *batch)
{
  for (guint column = 0; column < batch->n_columns; column++)
    {
      LgCell cell = lg_batch_column (batch, column)[batch->n_rows - 1];

      if (!lg_cell_is_blank (cell))
        return is_totals_label (lg_cell_trim (cell));
    }
  return FALSE;
}

static gboolean
count_records (Pass *pass, GError **error)
{
  LgReader *reader = pass->reader;
  guint32 count;

  if (g_atomic_int_get (&reader->counted) == 0
      && !lg_reader_survey (reader, NULL, NULL, pass->cancellable, error))
    return FALSE;
  count = (guint32) g_atomic_int_get (&reader->counted) - 1;
  pass->n_records = count - MIN (count, reader->footer_rows);
  return TRUE;
}

/* Only blank rows may follow a row of totals, and that can take a look at the rest of the input. */
static void
flag_totals (Pass *pass, LgBatch *batch, gboolean ends_input)
{
  if (pass->is_survey || !(pass->reader->layout.format->settings & LG_TAKES_FOOTER_ROWS)
      || batch->n_rows == 0 || !ends_in_totals_label (batch))
    return;

  /* If counting fails, more than blank rows follow, and this scan reports them when it is there. */
  if (!ends_input && pass->n_records == ALL_RECORDS && !count_records (pass, NULL))
    pass->n_records = ALL_RECORDS - 1;
  if (ends_input || pass->n_taken == pass->n_records)
    batch->records[batch->n_rows - 1].flags |= LG_RECORD_LABELLED_TOTAL;
}

static gboolean
take_batch (Pass *pass, LgCursor *cursor, GError **error)
{
  const LgReader *reader = pass->reader;
  LgBatch *batch = cursor->batch;

  if (g_cancellable_set_error_if_cancelled (pass->cancellable, error))
    return FALSE;
  if (reader->input_class->take != NULL
      && !reader->input_class->take (reader->input, cursor, &pass->position, error))
    return FALSE;
  if (!lg_reader_drop_repeats (reader, cursor, pass->limit - pass->n_taken, &pass->repeats, error))
    return FALSE;
  if (batch->n_rows > G_MAXINT32 - 1 - pass->n_taken)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                    _ ("%s has more than the limit of two billion rows. Split it."), reader->name);
  if (batch->n_rows > pass->limit - pass->n_taken)
    {
      batch->n_rows = pass->limit - pass->n_taken;
      cursor->ends_input = FALSE;
    }
  batch->first_index = pass->n_taken;
  if (reader->input_class->numbered != NULL)
    reader->input_class->numbered (reader->input, cursor);
  batch->progress = (double) (cursor->part + !cursor->has_more) / (double) reader->n_parts;
  pass->n_taken += batch->n_rows;
  flag_totals (pass, batch, cursor->ends_input);
  return TRUE;
}

static void
finish_batch (const Pass *pass, LgCursor *cursor)
{
  const LgReader *reader = pass->reader;
  LgBatch *batch = cursor->batch;

  if (pass->is_survey)
    return;
  batch->n_columns = reader->layout.n_columns;
  for (guint column = 0; reader->kept != NULL && column < batch->n_columns; column++)
    if (reader->kept[column] != column)
      memcpy (lg_batch_column (batch, column), lg_batch_column (batch, reader->kept[column]),
              batch->n_rows * sizeof (LgCell));
  if (cursor->trim && !cursor->is_normal)
    lg_batch_normalize (batch);
  if (reader->nulls != NULL && !pass->scan->as_written)
    lg_batch_apply_nulls (batch, (const char *const *) reader->nulls);
}

/* Takes @error, which the batch may already have from being read. */
static void
deliver_batch (Worker *worker, guint64 number, GError *error)
{
  Pass *pass = worker->pass;
  const LgScan *scan = pass->scan;
  LgBatch *batch = worker->cursor.batch;
  gboolean ok = error == NULL;

  if (ok && batch->n_rows > 0)
    {
      finish_batch (pass, &worker->cursor);
      ok = scan->work == NULL || scan->work (batch, worker->index, scan->data, &error);
    }
  if (await_turn (pass, &pass->merging, number))
    {
      if (ok && batch->n_rows > 0 && scan->merge != NULL)
        ok = scan->merge (batch, worker->index, scan->data, &error);
      if (!ok)
        {
          pass->error = g_steal_pointer (&error);
          pass->failed = TRUE;
        }
      end_turn (pass, &pass->merging);
    }
  g_clear_error (&error);
  batch->n_columns = pass->reader->width;
}

static void
scan_part (Worker *worker)
{
  Pass *pass = worker->pass;
  LgCursor *cursor = &worker->cursor;

  pass->reader->input_class->prepare (pass->reader->input, cursor);
  if (!await_turn (pass, &pass->taking, cursor->part))
    return;
  if (pass->input_ended)
    {
      end_turn (pass, &pass->taking);
      return;
    }
  for (gboolean has_more = TRUE; has_more && !pass->failed;)
    {
      GError *error = NULL;
      guint64 number = pass->n_batches++;

      if (!take_batch (pass, cursor, &error) || pass->n_taken == pass->limit)
        pass->input_ended = TRUE;
      has_more = cursor->has_more && !pass->input_ended;
      if (!has_more)
        end_turn (pass, &pass->taking);
      deliver_batch (worker, number, error);
    }
}

static gpointer
run_worker (gpointer data)
{
  Worker *worker = data;
  Pass *pass = worker->pass;
  const LgReader *reader = pass->reader;
  LgCursor *cursor = &worker->cursor;

  cursor->batch = lg_batch_new (reader->width);
  cursor->trim = !reader->verbatim && !pass->scan->as_written;
  while (!pass->input_ended && !pass->failed
         && (cursor->part = pass->next_part++) < reader->n_parts)
    scan_part (worker);
  if (cursor->state != NULL)
    reader->input_class->free_state (cursor->state);
  lg_batch_free (cursor->batch);
  return NULL;
}

static gboolean
run_pass (Pass *pass, GError **error)
{
  const LgContent *content = pass->reader->extract->content;
  guint n_workers = CLAMP (MIN (pass->scan->n_threads, pass->reader->n_parts), 1, MAX_THREADS);
  Worker workers[MAX_THREADS] = { 0 };

  if (content != NULL && !lg_content_check_unchanged (content, error))
    return FALSE;
  pass->position = pass->reader->start;
  g_mutex_init (&pass->mutex);
  g_cond_init (&pass->changed);
  for (guint i = 0; i < n_workers; i++)
    {
      workers[i] = (Worker){ .pass = pass, .index = i };

      /* If a thread cannot start, the others do its share. */
      if (i > 0)
        workers[i].thread = g_thread_try_new ("lg-scan", run_worker, &workers[i], NULL);
    }
  run_worker (&workers[0]);
  for (guint i = 1; i < n_workers; i++)
    if (workers[i].thread != NULL)
      g_thread_join (workers[i].thread);
  g_cond_clear (&pass->changed);
  g_mutex_clear (&pass->mutex);

  /* A file that changed explains whatever else went wrong. */
  if (content != NULL && !lg_content_check_unchanged (content, error))
    {
      g_clear_error (&pass->error);
      return FALSE;
    }
  if (pass->error != NULL)
    g_propagate_error (error, pass->error);
  return !pass->failed;
}

gboolean
lg_reader_survey (LgReader *reader, LgBatchFunc merge, gpointer data, GCancellable *cancellable,
                  GError **error)
{
  LgScan scan = { .as_written = TRUE, .merge = merge, .data = data };
  Pass pass = { .reader = reader,
                .scan = &scan,
                .cancellable = cancellable,
                .is_survey = TRUE,
                .limit = ALL_RECORDS };

  if (!run_pass (&pass, error))
    return FALSE;
  g_atomic_int_set (&reader->counted, (gint) pass.n_taken + 1);
  return TRUE;
}

gboolean
lg_reader_scan (LgReader *reader, const LgScan *scan, GCancellable *cancellable, GError **error)
{
  Pass pass = {
    .reader = reader, .scan = scan, .cancellable = cancellable, .n_records = ALL_RECORDS
  };

  if (reader->footer_rows > 0 && !count_records (&pass, error))
    return FALSE;
  pass.limit = MIN (pass.n_records, scan->max_rows > 0 ? scan->max_rows : ALL_RECORDS);
  if (!run_pass (&pass, error))
    return FALSE;
  g_atomic_int_set (&reader->n_repeats, (gint) pass.repeats.n_dropped);
  return TRUE;
}
