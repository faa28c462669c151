#include "store/rows/lg-row-relay-private.h"

#define N_BATCHES 4
#define VALUES_PER_BATCH 8192
#define BYTES_PER_BATCH ((gsize) 256 * 1024)

typedef struct
{
  guint n_rows; /* 0 ends the relay */
  gint64 *rowids;
  LgSqlValue *values;
  LgArena *texts;
  gsize size; /* of those */
} Batch;

struct _LgRowRelay
{
  const LgType *types;
  guint n_columns;
  guint capacity;
  LgStoredRowFunc func;
  gpointer data;
  Batch batches[N_BATCHES];
  Batch *filling;
  GAsyncQueue *full;
  GAsyncQueue *empty;
  GThread *thread;
  GError *error;
};

/* What the loop reads is copied first: it lies beside what the other thread writes for each row. */
static gboolean
pass_on (LgRowRelay *relay, const Batch *batch, LgCell *cells, LgArena *arena)
{
  const LgSqlValue *value = batch->values;
  const LgType *types = relay->types;
  const gint64 *rowids = batch->rowids;
  guint n_rows = batch->n_rows, n_columns = relay->n_columns;
  LgStoredRowFunc func = relay->func;
  gpointer data = relay->data;

  lg_arena_reset (arena);
  for (guint row = 0; row < n_rows; row++)
    {
      for (guint i = 0; i < n_columns; i++)
        cells[i] = lg_sql_value_to_cell (value++, types[i], arena);
      if (!func (rowids[row], cells, data, &relay->error))
        return FALSE;
    }
  return TRUE;
}

static gpointer
work (gpointer data)
{
  LgRowRelay *relay = data;
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree LgCell *cells = g_new (LgCell, relay->n_columns);
  gboolean ok = TRUE;

  for (Batch *batch; (batch = g_async_queue_pop (relay->full))->n_rows > 0;)
    {
      ok = ok && pass_on (relay, batch, cells, arena);
      batch->n_rows = 0;
      batch->size = 0;
      lg_arena_reset (batch->texts);
      g_async_queue_push (relay->empty, batch);
    }
  return GINT_TO_POINTER (ok);
}

LgRowRelay *
lg_row_relay_new (const LgType *types, guint n_columns, LgStoredRowFunc func, gpointer data)
{
  LgRowRelay *relay = g_new (LgRowRelay, 1);

  *relay = (LgRowRelay){ types, n_columns, VALUES_PER_BATCH / n_columns + 1, func, data };
  relay->full = g_async_queue_new ();
  relay->empty = g_async_queue_new ();
  for (Batch *batch = relay->batches; batch < relay->batches + N_BATCHES; batch++)
    {
      batch->rowids = g_new (gint64, relay->capacity);
      batch->values = g_new (LgSqlValue, (gsize) relay->capacity * n_columns);
      batch->texts = lg_arena_new ();
      g_async_queue_push (relay->empty, batch);
    }
  relay->filling = g_async_queue_pop (relay->empty);
  relay->thread = g_thread_new ("stored-rows", work, relay);
  return relay;
}

static void
hand_over (LgRowRelay *relay)
{
  g_async_queue_push (relay->full, relay->filling);
  relay->filling = g_async_queue_pop (relay->empty);
}

void
lg_row_relay_add (LgRowRelay *relay, sqlite3_stmt *statement)
{
  Batch *batch = relay->filling;
  LgSqlValue *values = batch->values + (gsize) batch->n_rows * relay->n_columns;

  for (guint i = 0; i < relay->n_columns; i++)
    {
      lg_sql_value_take (sqlite3_column_value (statement, (int) i + 1), &values[i], batch->texts);
      batch->size += values[i].len;
    }
  batch->rowids[batch->n_rows++] = sqlite3_column_int64 (statement, 0);
  if (batch->n_rows == relay->capacity || batch->size >= BYTES_PER_BATCH)
    hand_over (relay);
}

gboolean
lg_row_relay_finish (LgRowRelay *relay, GError **error)
{
  if (relay->filling->n_rows > 0)
    hand_over (relay);
  g_async_queue_push (relay->full, relay->filling);

  gboolean ok = g_thread_join (relay->thread) != NULL;
  if (relay->error != NULL)
    g_propagate_error (error, relay->error);
  for (Batch *batch = relay->batches; batch < relay->batches + N_BATCHES; batch++)
    {
      g_free (batch->rowids);
      g_free (batch->values);
      lg_arena_free (batch->texts);
    }
  g_async_queue_unref (relay->full);
  g_async_queue_unref (relay->empty);
  g_free (relay);
  return ok;
}
