/* What one preview has read of the stored rows, kept for the next. It is used only while the
 * project is unchanged, so it changes no result. Threads may share it. */
#pragma once

#include "store/lg-row-index.h"
#include "value/lg-row-list.h"

typedef struct _LgStoredCache LgStoredCache;

LgStoredCache *lg_stored_cache_new (void);
LgStoredCache *lg_stored_cache_ref (LgStoredCache *cache);
void lg_stored_cache_unref (LgStoredCache *cache);

/* As lg_row_index_load(), inside the caller's read transaction. The index is shared, and must not
 * be changed. */
LgRowIndex *lg_stored_cache_load_index (LgStoredCache *cache, LgProject *project,
                                        const LgTable *table, GError **error);

/* Keeps the sealed @values that the rows of @index have in @columns (guint), in place of others. */
void lg_stored_cache_keep_values (LgStoredCache *cache, const LgRowIndex *index,
                                  const GArray *columns, LgRowList *values);

/* Returns: (transfer full) (nullable): those values, if they were kept. */
LgRowList *lg_stored_cache_find_values (LgStoredCache *cache, const LgRowIndex *index,
                                        const GArray *columns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgStoredCache, lg_stored_cache_unref)
