/* The zips that a job leaves under outbound/. They touch no project, so any thread may write them.
 */
#pragma once

#include "model/lg-result.h"

/* Rows of one CSV member. */
typedef struct
{
  const LgTable *table;
  gboolean deleted; /* TABLE.deleted.csv, else TABLE.csv */
  LgRowList *values;
  GArray *rows; /* guint32 indexes into values */
} LgOutboundRows;

/* Both make the folders below @folder, and return the new file's path, or NULL with @error set. */
char *lg_outbound_write_simulation (const char *folder, const LgResult *result,
                                    const LgOutboundRows *members, guint n_members,
                                    GCancellable *cancellable, GError **error);

/* Each row of @log (sealed) has these cells. */
typedef enum
{
  LG_GUARD_LOG_KEY,
  LG_GUARD_LOG_TABLE,
  LG_GUARD_LOG_PARENT_KEY,
  LG_GUARD_LOG_PARENT_TABLE,
  LG_GUARD_LOG_SOURCE_KEY,
  LG_GUARD_LOG_GUARD_NAME,
  LG_GUARD_LOG_GUARD_CODE,
  LG_GUARD_LOG_COLUMN,
  LG_GUARD_LOG_OLD_VALUE,
  LG_GUARD_LOG_NEW_VALUE,
  LG_GUARD_LOG_N_CELLS
} LgGuardLogCell;

char *lg_outbound_write_guard_log (const char *folder, const LgResult *result, LgRowList *log,
                                   GCancellable *cancellable, GError **error);
