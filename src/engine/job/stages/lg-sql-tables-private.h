/* What SQL rules read. The incoming rows go to the temporary table lg_incoming_TABLE, but only
 * those columns that some rule will look at. */
#pragma once

#include "job/load/lg-worker-private.h"

gboolean lg_sql_tables_prepare (LgLoad *load, GError **error);

/* It sees the batches in order. */
gboolean lg_sql_tables_fill (LgWorker *worker, GError **error);

/* Between these two, a table's name means its stored rows with the accepted records over them. */
gboolean lg_sql_tables_lay_over_stored (LgJob *job, GError **error);
gboolean lg_sql_tables_lift (LgJob *job, GError **error);

/* Notes a type finding. Returns: FALSE if the cell has one already. */
gboolean lg_sql_tables_add_bad_cell (LgLoad *load, guint32 index, guint column);

/* Conditions on a cell with a type finding are unknown, though SQL sees it as null. */
gboolean lg_sql_rule_rests_on_bad_cell (const LgLoad *load, const LgStep *step, guint32 index);

/* Appends the names of @columns: @first before the first, and a comma before each other. */
void lg_sql_append_columns (GString *sql, const LgLoad *load, const GArray *columns,
                            const char *first);
