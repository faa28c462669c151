/* Keeping the row index up to date. Calls that write need the caller's write transaction. */
#pragma once

#include "model/lg-change-set.h"
#include "store/lg-row-index.h"
#include "store/lg-schema-private.h"

/* A block covers a range of rowids, so that a small save rewrites little. */
#define LG_INDEX_BLOCK_BITS 11
#define LG_INDEX_BLOCK_SIZE (1 << LG_INDEX_BLOCK_BITS)

typedef struct
{
  gint64 number;
  guint n_rows;
  gint64 rowids[LG_INDEX_BLOCK_SIZE]; /* ascending */
  LgRowHash hashes[LG_INDEX_BLOCK_SIZE];
  LgCell keys[LG_INDEX_BLOCK_SIZE];
} LgIndexBlock;

/* Reads the block's number, row count and data from the statement's first three columns. Its keys
 * are valid until the statement moves on. */
gboolean lg_index_block_read (LgIndexBlock *block, LgProject *project, sqlite3_stmt *statement,
                              GError **error);
gboolean lg_index_block_write (const LgIndexBlock *block, LgProject *project, const char *table,
                               GError **error);

static inline void
lg_index_block_append (LgIndexBlock *block, gint64 rowid, LgCell key, LgRowHash hash)
{
  block->rowids[block->n_rows] = rowid;
  block->keys[block->n_rows] = key;
  block->hashes[block->n_rows++] = hash;
}

/* Says whether the saved index is that of the rows as they are, in @table's shape. */
gboolean lg_row_index_is_fresh (LgProject *project, const LgTable *table, gboolean *fresh,
                                GError **error);
gboolean lg_row_index_rebuild (LgProject *project, const LgTable *table, GError **error);

/* Brings a fresh index to where the first @n_changes in @order, which is by rowid, will leave the
 * rows. Fails if a change does not meet the row that it was made for. */
gboolean lg_row_index_update (LgProject *project, const LgTable *table, LgChangeSet *changes,
                              const guint32 *order, guint n_changes, GError **error);

/* Returns: (transfer full) (element-type gint64): the ascending rowids of those @keys that are
 * stored. No other program may have written the table, since it may spell keys otherwise. */
GArray *lg_stored_rows_look_up (LgProject *project, const LgTable *table, const LgKeySet *keys,
                                GError **error);

/* Returns: FALSE. */
gboolean lg_stored_rows_fail_changed (const char *table, GError **error);
