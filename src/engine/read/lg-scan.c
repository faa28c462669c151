/* Runs a scan on several threads. A worker needs two turns for each batch: one to take its records
 * from the input, and one to merge them. Both go in the extract's order, and errors are raised in
 * the second, so that the first error in the extract is the one reported. */
#include "read/lg-overlay.h"
#include "read/lg-asides-private.h"
#include "read/lg-clean-private.h"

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
  LgLookFunc look; /* (nullable): takes the batches, with their asides still in them */
  guint32 limit;   /* how many records to deliver */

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
  const LgAsides *asides; /* NULL until one is met */
  guint32 n_places;       /* the rows so far, with the asides */
  guint32 last_row;
  GArray *dropped_records; /* (nullable) */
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
fetch_asides (Pass *pass, GError **error)
{
  LgReader *reader = pass->reader;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&reader->mutex);

  if (reader->asides == NULL)
    reader->asides = lg_reader_find_asides (reader, pass->cancellable, error);
  pass->asides = reader->asides;
  return pass->asides != NULL;
}

static void
apply_row_settings (const LgReader *reader, LgBatch *batch)
{
  guint n_skipped = 0;

  while (reader->last_skipped_row > 0 && n_skipped < batch->n_rows
         && batch->records[n_skipped].row <= reader->last_skipped_row)
    n_skipped++;
  batch->n_rows -= n_skipped;
  lg_batch_move_rows (batch, 0, n_skipped, batch->n_rows);
  for (guint row = 0; reader->fills_short_rows && row < batch->n_rows; row++)
    batch->records[row].flags &= ~LG_RECORD_MISSING_CELLS;
}

/* A second header beyond the rows that are wanted is no fault of theirs. */
static gboolean
drop_repeats (Pass *pass, LgCursor *cursor, GError **error)
{
  guint64 n_wanted = (guint64) pass->limit - pass->n_taken;

  if (pass->asides != NULL)
    n_wanted += pass->asides->n_dropped;
  return lg_reader_drop_repeats (pass->reader, cursor, MIN (n_wanted, ALL_RECORDS), &pass->repeats,
                                 error);
}

static gboolean
drop_asides (Pass *pass, LgCursor *cursor, GError **error)
{
  const LgReader *reader = pass->reader;
  LgBatch *batch = cursor->batch;
  guint32 place = pass->n_places;

  if (reader->shape == NULL || batch->n_rows == 0 || batch->n_columns == 0)
    return TRUE;
  if (pass->asides == NULL
      && (reader->footer_rows > 0
          || lg_batch_may_have_aside (batch, reader->shape, cursor->trim, pass->last_row)))
    {
      gboolean is_checked_whole = batch->n_rows < pass->limit - pass->n_taken;

      if (!fetch_asides (pass, error) || !(is_checked_whole || drop_repeats (pass, cursor, error)))
        return FALSE;
    }
  pass->n_places += batch->n_rows;
  if (batch->n_rows > 0)
    pass->last_row = batch->records[batch->n_rows - 1].row;
  if (pass->asides != NULL)
    lg_asides_sift (pass->asides, reader, batch, place, pass->dropped_records);
  return TRUE;
}

static gboolean
show_batch (Pass *pass, const LgCursor *cursor, GError **error)
{
  guint32 repeated_header_row = pass->repeats.last_header;

  if (cursor->ends_input)
    pass->repeats.last_header = 0;
  return pass->look (cursor, repeated_header_row, pass->scan->data, error);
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
  apply_row_settings (reader, batch);
  if (!drop_repeats (pass, cursor, error)
      || !(pass->look != NULL ? show_batch (pass, cursor, error)
                              : drop_asides (pass, cursor, error)))
    return FALSE;
  if (batch->n_rows > G_MAXINT32 - 1 - pass->n_taken)
    return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                    _ ("%s has more than the limit of two billion rows. Split it."), reader->name);
  batch->n_rows = MIN (batch->n_rows, pass->limit - pass->n_taken);
  batch->first_index = pass->n_taken;
  if (reader->input_class->numbered != NULL && pass->look == NULL)
    reader->input_class->numbered (reader->input, cursor);
  batch->progress = (double) (cursor->part + !cursor->has_more) / (double) reader->n_parts;
  pass->n_taken += batch->n_rows;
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
  if (reader->fixed != NULL)
    lg_reader_apply_overlay (reader, batch);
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

      /* Work that was cancelled may have been left half done. */
      ok = scan->work == NULL
           || (scan->work (batch, worker->index, scan->data, &error)
               && !g_cancellable_set_error_if_cancelled (pass->cancellable, &error));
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
  cursor->trim = pass->look != NULL || (!reader->verbatim && !pass->scan->as_written);
  if (pass->cancellable != NULL)
    g_cancellable_push_current (pass->cancellable);
  while (!pass->input_ended && !pass->failed
         && (cursor->part = pass->next_part++) < reader->n_parts)
    scan_part (worker);
  if (pass->cancellable != NULL)
    g_cancellable_pop_current (pass->cancellable);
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
lg_reader_look_through (LgReader *reader, LgLookFunc func, gpointer data, GCancellable *cancellable,
                        GError **error)
{
  LgScan scan = { .data = data };
  Pass pass = { .reader = reader,
                .scan = &scan,
                .cancellable = cancellable,
                .is_survey = TRUE,
                .look = func,
                .limit = ALL_RECORDS };

  return run_pass (&pass, error);
}

gboolean
lg_reader_scan (LgReader *reader, const LgScan *scan, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) dropped_records = lg_dropped_records_new ();
  Pass pass = { .reader = reader,
                .scan = scan,
                .cancellable = cancellable,
                .limit = scan->max_rows > 0 ? scan->max_rows : ALL_RECORDS,
                .dropped_records = dropped_records };

  g_return_val_if_fail (!reader->has_only_start || pass.limit <= reader->enough_rows, FALSE);
  if (!run_pass (&pass, error))
    return FALSE;
  g_atomic_int_set (&reader->n_repeats, (gint) pass.repeats.n_dropped);
  g_mutex_lock (&reader->mutex);
  g_array_unref (reader->dropped_records);
  reader->dropped_records = g_steal_pointer (&dropped_records);
  g_mutex_unlock (&reader->mutex);
  return TRUE;
}
