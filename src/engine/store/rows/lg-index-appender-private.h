/* The row index's blocks for many rows that are added at the end of a table. Another thread makes
 * them while the rows are inserted. */
#pragma once

#include "store/rows/lg-row-index-private.h"

typedef struct _LgIndexAppender LgIndexAppender;

/* Gives in @first the place in @order from which the changes are for an appender: all are added
 * rows, in blocks that the index does not have. It is their end if that would not pay. */
gboolean lg_index_appender_find_start (LgProject *project, const LgChangeSet *changes,
                                       const guint32 *order, guint *first, GError **error);

/* Returns: NULL if @first is the end of the changes, or no thread can be started. */
LgIndexAppender *lg_index_appender_new (LgProject *project, const LgTable *table,
                                        const LgChangeSet *changes, const guint32 *order,
                                        guint first);
void lg_index_appender_free (LgIndexAppender *appender);

/* Saves the blocks up to that of the change at @position in the order. */
gboolean lg_index_appender_keep_up (LgIndexAppender *appender, guint position, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgIndexAppender, lg_index_appender_free)
