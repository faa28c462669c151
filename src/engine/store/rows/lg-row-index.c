/* Loading the row index, or working it out from the rows. */
#include "store/rows/lg-row-index-private.h"
#include "store/lg-stored-rows.h"
#include "store/rows/lg-key-picker-private.h"
#include "value/lg-memory.h"

/* Of the index in memory, with a usual key. */
#define BYTES_PER_ROW 80

#define LOOKUP_CACHE_KIB 512

/* Gathers rows, which come in rowid order, into blocks. */
typedef struct
{
  LgProject *project;
  const LgTable *table;
  LgKeyPicker picker;
  LgArena *arena;
  LgIndexBlock block;
  LgRowIndex *index; /* takes the blocks; if NULL, they are saved */
  gsize capacity;    /* of its arrays */
} LgIndexer;

static LgIndexer *
indexer_new (LgProject *project, const LgTable *table)
{
  LgIndexer *indexer = g_new0 (LgIndexer, 1);

  indexer->project = project;
  indexer->table = table;
  indexer->arena = lg_arena_new ();
  lg_key_picker_init (&indexer->picker, table);
  return indexer;
}

static void
indexer_free (LgIndexer *indexer)
{
  lg_key_picker_clear (&indexer->picker);
  lg_arena_free (indexer->arena);
  lg_row_index_free (indexer->index);
  g_free (indexer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgIndexer, indexer_free)

LgRowIndex *
lg_row_index_share (LgRowIndex *index)
{
  return g_atomic_rc_box_acquire (index);
}

static void
clear_index (gpointer data)
{
  LgRowIndex *index = data;

  lg_key_set_free (index->keys);
  g_free (index->rowids);
  g_free (index->hashes);
  lg_row_list_unref (index->rows);
}

void
lg_row_index_free (LgRowIndex *index)
{
  if (index != NULL)
    g_atomic_rc_box_release_full (index, clear_index);
}

static void
reserve (LgIndexer *indexer, gsize n_rows)
{
  if (n_rows <= indexer->capacity)
    return;
  indexer->capacity = MAX (n_rows, indexer->capacity * 2);
  indexer->index->rowids = g_renew (gint64, indexer->index->rowids, indexer->capacity);
  indexer->index->hashes = g_renew (LgRowHash, indexer->index->hashes, indexer->capacity);
  lg_memory_expect_random_reads (indexer->index->rowids, sizeof (gint64) * indexer->capacity);
  lg_memory_expect_random_reads (indexer->index->hashes, sizeof (LgRowHash) * indexer->capacity);
}

static void
start_index (LgIndexer *indexer, guint32 expected_rows)
{
  indexer->index = g_atomic_rc_box_new0 (LgRowIndex);
  indexer->index->keys = lg_key_set_new (expected_rows);
  reserve (indexer, expected_rows);
}

/* Another program may have left rows without a key, or two spellings of one. The first counts. */
static gboolean
add_block_to_index (LgIndexer *indexer, GError **error)
{
  const LgIndexBlock *block = &indexer->block;
  LgRowIndex *index = indexer->index;
  guint32 next_id = lg_key_set_get_size (index->keys);
  guint32 ids[LG_INDEX_BLOCK_SIZE];

  reserve (indexer, (gsize) next_id + block->n_rows);
  if (!lg_key_set_reserve (index->keys, block->keys, block->n_rows, error))
    return FALSE;
  lg_key_set_add_many (index->keys, block->keys, block->n_rows, ids);
  for (guint i = 0; i < block->n_rows; i++)
    if (ids[i] == next_id)
      {
        index->rowids[next_id] = block->rowids[i];
        index->hashes[next_id++] = block->hashes[i];
      }
  return TRUE;
}

static gboolean
finish_block (LgIndexer *indexer, GError **error)
{
  if (indexer->block.n_rows == 0)
    return TRUE;
  if (indexer->index != NULL && !lg_memory_check_room (indexer->capacity * BYTES_PER_ROW, error))
    return FALSE;
  if (!(indexer->index != NULL ? add_block_to_index (indexer, error)
                               : lg_index_block_write (&indexer->block, indexer->project,
                                                       indexer->table->name, error)))
    return FALSE;
  indexer->block.n_rows = 0;
  lg_arena_reset (indexer->arena);
  return TRUE;
}

static gboolean
index_row (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  LgIndexer *indexer = data;
  LgArena *scratch = indexer->project->scratch;
  guint n_columns = indexer->table->columns->len;

  if (rowid >> LG_INDEX_BLOCK_BITS != indexer->block.number && !finish_block (indexer, error))
    return FALSE;
  indexer->block.number = rowid >> LG_INDEX_BLOCK_BITS;

  lg_arena_reset (scratch);
  char *packed = lg_arena_alloc (scratch, lg_row_measure (cells, n_columns));
  LgRowHash hash = lg_row_hash (packed, lg_row_pack (cells, n_columns, packed));
  LgCell key = lg_key_picker_pick (&indexer->picker, cells, scratch);
  if (key.text != NULL)
    key = lg_arena_copy (indexer->arena, key.text, key.len);
  lg_index_block_append (&indexer->block, rowid, key, hash);
  return TRUE;
}

static gboolean
index_all_rows (LgIndexer *indexer, GError **error)
{
  return indexer->table->key->len == 0
         || (lg_stored_rows_scan (indexer->project, indexer->table, NULL, 0, 0, index_row, indexer,
                                  error)
             && finish_block (indexer, error));
}

gboolean
lg_row_index_is_fresh (LgProject *project, const LgTable *table, gboolean *fresh, GError **error)
{
  g_autofree char *shape = lg_schema_dup_shape (table);
  gboolean altered;
  gint64 current;

  if (!lg_schema_is_altered (project, &altered, error)
      || !lg_sql_query_integer (project, &current, error,
                                "SELECT 1 FROM main.lg_stored_tables"
                                " WHERE name = %Q AND shape = %Q AND version = indexed_version",
                                table->name, shape))
    return FALSE;
  *fresh = current && !altered;
  return TRUE;
}

gboolean
lg_row_index_rebuild (LgProject *project, const LgTable *table, GError **error)
{
  g_autoptr (LgIndexer) indexer = indexer_new (project, table);

  return lg_sql_run (project, error,
                     "DELETE FROM main.lg_row_index WHERE table_name = %Q;"
                     "UPDATE main.lg_stored_tables SET indexed_version = version WHERE name = %Q",
                     table->name, table->name)
         && index_all_rows (indexer, error);
}

static gboolean
count_in_blocks (LgProject *project, const LgTable *table, gint64 *n_rows, GError **error)
{
  return lg_sql_query_integer (project, n_rows, error,
                               "SELECT sum(max(0, min(n_rows, %d))) FROM main.lg_row_index"
                               " WHERE table_name = %Q",
                               LG_INDEX_BLOCK_SIZE, table->name);
}

static gboolean
load_blocks (LgIndexer *indexer, GError **error)
{
  LgProject *project = indexer->project;
  gint64 n_rows;
  int status;

  if (!count_in_blocks (project, indexer->table, &n_rows, error)
      || !lg_memory_check_room (n_rows * BYTES_PER_ROW, error))
    return FALSE;
  start_index (indexer, n_rows);

  g_autoptr (sqlite3_stmt) blocks = lg_sql_prepare (
      project, error,
      "SELECT block, n_rows, data FROM main.lg_row_index WHERE table_name = %Q ORDER BY block",
      indexer->table->name);
  if (blocks == NULL)
    return FALSE;
  while ((status = sqlite3_step (blocks)) == SQLITE_ROW)
    {
      if (g_cancellable_set_error_if_cancelled (project->cancellable, error)
          || !lg_index_block_read (&indexer->block, project, blocks, error)
          || !add_block_to_index (indexer, error))
        return FALSE;
    }
  return status == SQLITE_DONE || lg_sql_fail (project, error);
}

static gboolean
load (LgIndexer *indexer, GError **error)
{
  gboolean fresh;

  if (!lg_row_index_is_fresh (indexer->project, indexer->table, &fresh, error))
    return FALSE;
  if (fresh)
    return load_blocks (indexer, error);
  start_index (indexer, 0);
  return index_all_rows (indexer, error);
}

LgRowIndex *
lg_row_index_load (LgProject *project, const LgTable *table, GError **error)
{
  g_autoptr (LgIndexer) indexer = indexer_new (project, table);

  if (!lg_project_begin_read (project, error)
      || !lg_project_end (project, load (indexer, error), error))
    return NULL;
  return g_steal_pointer (&indexer->index);
}

gboolean
lg_row_index_count_saved (LgProject *project, const LgTable *table, gint64 *n_rows, GError **error)
{
  gboolean fresh;

  *n_rows = 0;
  return lg_row_index_is_fresh (project, table, &fresh, error)
         && (!fresh || count_in_blocks (project, table, n_rows, error));
}

/* Scattered rows cost a page each, so they are fetched only once. */
static gboolean
index_and_keep_row (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  lg_row_list_append (((LgIndexer *) data)->index->rows, cells);
  return index_row (rowid, cells, data, error);
}

static LgRowIndex *
load_keys (LgProject *project, const LgTable *table, const LgKeySet *keys, gint64 n_rows,
           GError **error)
{
  g_autoptr (LgIndexer) indexer = indexer_new (project, table);
  g_autoptr (GArray) rowids = lg_stored_rows_look_up (project, table, keys, error);

  if (rowids == NULL)
    return NULL;
  start_index (indexer, rowids->len + 1);
  indexer->index->rows = lg_row_list_new (table->columns->len);
  if (!(rowids->len > 0
            ? lg_stored_rows_fetch (project, table, &g_array_index (rowids, gint64, 0), rowids->len,
                                    index_and_keep_row, indexer, error)
            : lg_stored_rows_scan (project, table, NULL, 0, 1, index_and_keep_row, indexer, error))
      || !finish_block (indexer, error) || !lg_row_list_seal (indexer->index->rows, error))
    return NULL;
  indexer->index->n_left_out = n_rows - lg_key_set_get_size (indexer->index->keys);
  return g_steal_pointer (&indexer->index);
}

/* Each page is read once, and a small cache that is reused takes it sooner than fresh memory. */
LgRowIndex *
lg_row_index_load_keys (LgProject *project, const LgTable *table, const LgKeySet *keys,
                        gint64 n_rows, GError **error)
{
  LgRowIndex *index;
  gint64 cache_size;

  if (!lg_sql_query_integer (project, &cache_size, error, "PRAGMA main.cache_size")
      || !lg_sql_run (project, error, "PRAGMA main.cache_size = -%d", LOOKUP_CACHE_KIB))
    return NULL;
  index = load_keys (project, table, keys, n_rows, error);
  lg_sql_run (project, NULL, "PRAGMA main.cache_size = %lld", cache_size);
  return index;
}
