/* The TABLE__s tables. Calls that write need the caller's write transaction. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

typedef struct
{
  char *name; /* with __s */
  char *table;
  char *source;
  gint64 job;
  char *user;
} LgSimulationTable;

gboolean lg_simulation_tables_clear (LgProject *project, GError **error);

/* Writes @rows (indexes into @values, a cell per column) to the table's __s table, which is made if
 * need be. They replace rows of the same key that it has from an earlier call. */
gboolean lg_simulation_tables_write (LgProject *project, const LgResult *job, const LgTable *table,
                                     LgRowList *values, const guint32 *rows, guint32 n_rows,
                                     GError **error);

/* Removes the rows with the keys of @rows from the table's __s table, which must exist. */
gboolean lg_simulation_tables_remove (LgProject *project, const LgTable *table, LgRowList *values,
                                      const guint32 *rows, guint32 n_rows, GError **error);

/* Returns: (transfer full) (element-type LgSimulationTable) */
GPtrArray *lg_simulation_tables_list (LgProject *project, GError **error);
