#include "store/rows/lg-index-appender-private.h"

#include "store/rows/lg-key-picker-private.h"

#define MIN_ROWS (4 * LG_INDEX_BLOCK_SIZE)
#define N_DRAFTS 3

typedef struct
{
  LgIndexBlock block;
  LgArena *keys;
} Draft;

struct _LgIndexAppender
{
  LgProject *project;
  const LgTable *table;
  const LgChangeSet *changes;
  const guint32 *order;
  guint first;
  guint first_unsaved;
  Draft drafts[N_DRAFTS];
  GAsyncQueue *full;
  GAsyncQueue *empty; /* the appender itself tells the thread to stop */
  GThread *thread;
};

static const LgChange *
get_change (const LgChangeSet *changes, const guint32 *order, guint position)
{
  return &g_array_index (changes->changes, LgChange, order[position]);
}

static gint64
get_block_number (const LgChange *change)
{
  return change->rowid >> LG_INDEX_BLOCK_BITS;
}

gboolean
lg_index_appender_find_start (LgProject *project, const LgChangeSet *changes, const guint32 *order,
                              guint *first, GError **error)
{
  guint end = changes->changes->len, start = end;
  gint64 first_new_block;

  *first = end;
  if (end < MIN_ROWS || sqlite3_limit (project->db, SQLITE_LIMIT_WORKER_THREADS, -1) == 0)
    return TRUE;
  if (!lg_sql_query_integer (project, &first_new_block, error,
                             "SELECT max(block) + 1 FROM main.lg_row_index WHERE table_name = %Q",
                             changes->table))
    return FALSE;
  for (guint position = end; position-- > 0;)
    {
      const LgChange *change = get_change (changes, order, position);
      const LgChange *before = position > 0 ? get_change (changes, order, position - 1) : NULL;

      if (change->kind != LG_CHANGE_ADDED || get_block_number (change) < first_new_block
          || (before != NULL && before->rowid == change->rowid))
        break;
      if (before == NULL || get_block_number (before) != get_block_number (change))
        start = position;
    }
  if (end - start >= MIN_ROWS)
    *first = start;
  return TRUE;
}

static gpointer
make_blocks (gpointer data)
{
  LgIndexAppender *appender = data;
  const LgChangeSet *changes = appender->changes;
  g_autofree LgCell *cells = g_new (LgCell, changes->n_columns);
  g_auto (LgKeyPicker) picker = { 0 };
  guint position = appender->first;

  lg_key_picker_init (&picker, appender->table);
  for (gpointer item; position < changes->changes->len
                      && (item = g_async_queue_pop (appender->empty)) != appender;)
    {
      Draft *draft = item;

      lg_arena_reset (draft->keys);
      draft->block.n_rows = 0;
      draft->block.number = get_block_number (get_change (changes, appender->order, position));
      for (; position < changes->changes->len; position++)
        {
          const LgChange *change = get_change (changes, appender->order, position);
          gsize size;

          if (get_block_number (change) != draft->block.number)
            break;

          const char *packed = lg_row_list_get_packed (changes->rows, change->new_values, &size);
          lg_change_set_read_key_cells (changes, change->new_values, cells);

          /* The copies lie together, and so are quick for the other thread to read. */
          LgCell key = lg_key_picker_pick (&picker, cells, draft->keys);
          if (key.text != NULL)
            key = lg_arena_copy (draft->keys, key.text, key.len);
          lg_index_block_append (&draft->block, change->rowid, key, lg_row_hash (packed, size));
        }
      g_async_queue_push (appender->full, draft);
    }
  return NULL;
}

LgIndexAppender *
lg_index_appender_new (LgProject *project, const LgTable *table, const LgChangeSet *changes,
                       const guint32 *order, guint first)
{
  if (first == changes->changes->len)
    return NULL;

  LgIndexAppender *appender = g_new0 (LgIndexAppender, 1);
  appender->project = project;
  appender->table = table;
  appender->changes = changes;
  appender->order = order;
  appender->first = appender->first_unsaved = first;
  appender->full = g_async_queue_new ();
  appender->empty = g_async_queue_new ();
  for (guint i = 0; i < N_DRAFTS; i++)
    {
      appender->drafts[i].keys = lg_arena_new ();
      g_async_queue_push (appender->empty, &appender->drafts[i]);
    }
  appender->thread = g_thread_try_new ("row-index", make_blocks, appender, NULL);
  if (appender->thread == NULL)
    g_clear_pointer (&appender, lg_index_appender_free);
  return appender;
}

void
lg_index_appender_free (LgIndexAppender *appender)
{
  g_async_queue_push_front (appender->empty, appender);
  g_clear_pointer (&appender->thread, g_thread_join);
  for (guint i = 0; i < N_DRAFTS; i++)
    lg_arena_free (appender->drafts[i].keys);
  g_async_queue_unref (appender->full);
  g_async_queue_unref (appender->empty);
  g_free (appender);
}

gboolean
lg_index_appender_keep_up (LgIndexAppender *appender, guint position, GError **error)
{
  while (appender->first_unsaved <= position)
    {
      Draft *draft = g_async_queue_pop (appender->full);

      if (!lg_index_block_write (&draft->block, appender->project, appender->table->name, error))
        return FALSE;
      appender->first_unsaved += draft->block.n_rows;
      g_async_queue_push (appender->empty, draft);
    }
  return TRUE;
}
