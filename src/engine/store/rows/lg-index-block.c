/* A block of the row index as it is saved: each row's hash (16 bytes), then each row's place in the
 * block (2 bytes), both little-endian, then the keys as one packed row. */
#include "store/rows/lg-row-index-private.h"

#define FIXED_BYTES_PER_ROW (sizeof (LgRowHash) + sizeof (guint16))

static LgRowHash
swap_if_big_endian (LgRowHash hash)
{
  return (LgRowHash){ GUINT64_TO_LE (hash.low), GUINT64_TO_LE (hash.high) };
}

gboolean
lg_index_block_read (LgIndexBlock *block, LgProject *project, sqlite3_stmt *statement,
                     GError **error)
{
  guint64 n_rows = sqlite3_column_int64 (statement, 1);
  const char *data = sqlite3_column_blob (statement, 2);
  gsize size = sqlite3_column_bytes (statement, 2);

  if (data == NULL || n_rows > LG_INDEX_BLOCK_SIZE || size < n_rows * FIXED_BYTES_PER_ROW
      || lg_row_unpack (data + n_rows * FIXED_BYTES_PER_ROW, data + size, block->keys, n_rows)
             == NULL)
    return lg_project_fail_damaged (project, error);

  const guint8 *places = (const guint8 *) data + n_rows * sizeof (LgRowHash);
  block->number = sqlite3_column_int64 (statement, 0);
  block->n_rows = n_rows;
  memcpy (block->hashes, data, n_rows * sizeof (LgRowHash));
  for (guint i = 0; i < n_rows; i++)
    {
      guint place = places[2 * i] | places[2 * i + 1] << 8;

      block->hashes[i] = swap_if_big_endian (block->hashes[i]);
      block->rowids[i] = (gint64) ((guint64) block->number << LG_INDEX_BLOCK_BITS | place);
      if (place >= LG_INDEX_BLOCK_SIZE || (i > 0 && block->rowids[i] <= block->rowids[i - 1]))
        return lg_project_fail_damaged (project, error);
    }
  return TRUE;
}

gboolean
lg_index_block_write (const LgIndexBlock *block, LgProject *project, const char *table,
                      GError **error)
{
  if (block->n_rows == 0)
    return lg_sql_run (project, error,
                       "DELETE FROM main.lg_row_index WHERE table_name = %Q AND block = %lld",
                       table, block->number);

  gsize size = block->n_rows * FIXED_BYTES_PER_ROW;
  g_autofree char *data = g_malloc (size + lg_row_measure (block->keys, block->n_rows));
  char *places = data + block->n_rows * sizeof (LgRowHash);
  for (guint i = 0; i < block->n_rows; i++)
    {
      LgRowHash hash = swap_if_big_endian (block->hashes[i]);
      guint16 place = GUINT16_TO_LE (block->rowids[i] & (LG_INDEX_BLOCK_SIZE - 1));

      memcpy (data + i * sizeof hash, &hash, sizeof hash);
      memcpy (places + i * sizeof place, &place, sizeof place);
    }
  size += lg_row_pack (block->keys, block->n_rows, data + size);

  g_autoptr (sqlite3_stmt) insert = lg_sql_prepare (
      project, error, "INSERT OR REPLACE INTO main.lg_row_index VALUES (%Q, %lld, %u, ?)", table,
      block->number, block->n_rows);
  if (insert == NULL)
    return FALSE;
  if (sqlite3_bind_blob64 (insert, 1, data, size, SQLITE_STATIC) != SQLITE_OK)
    return lg_sql_fail (project, error);
  return lg_sql_execute (project, insert, error);
}
