/* Each stored row's key and content hash, kept in the project in a few blobs. Matching an extract
 * against it needs no query per row, and only the rows whose hash differs are fetched. */
#pragma once

#include "store/lg-project.h"
#include "value/lg-key-set.h"
#include "value/lg-row-list.h"
#include "value/lg-row.h"

typedef struct
{
  LgKeySet *keys;     /* from lg_key_pack(); ids ascend with the rowids */
  gint64 *rowids;     /* by id */
  LgRowHash *hashes;  /* by id: of all the row's canonical values, packed in the table's order */
  guint32 n_left_out; /* stored rows that it does not list */
  LgRowList *rows;    /* by id: the values of those that it does, if it is of some keys; or NULL */
} LgRowIndex;

/* Loads the index. If another program has edited the table, or @table is not the saved shape, it is
 * worked out from the rows instead. Never writes. A table without a key has an empty index. */
LgRowIndex *lg_row_index_load (LgProject *project, const LgTable *table, GError **error);

/* Sets @n_rows to the size of the saved index, or to 0 if that is out of date. */
gboolean lg_row_index_count_saved (LgProject *project, const LgTable *table, gint64 *n_rows,
                                   GError **error);

/* Looks up @keys in the table, and lists only their rows, or the first row if there are
 * none: an empty index means an empty table. @n_rows, from lg_row_index_count_saved() in the same
 * transaction, must not be 0. */
LgRowIndex *lg_row_index_load_keys (LgProject *project, const LgTable *table, const LgKeySet *keys,
                                    gint64 n_rows, GError **error);

/* Returns: @index, which now lasts until it has been freed once more. */
LgRowIndex *lg_row_index_share (LgRowIndex *index);
void lg_row_index_free (LgRowIndex *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRowIndex, lg_row_index_free)
