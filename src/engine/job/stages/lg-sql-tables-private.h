/* What SQL rules read. The incoming rows go to the temporary table lg_incoming_TABLE, but only
 * those columns that some rule will look at, and only those rows that a sieve cannot clear. */
#pragma once

#include "job/stages/lg-expression-private.h"

#define LG_INCOMING "lg_incoming_"

/* Makes the temporary table PREFIXTABLE, and a statement that takes lg_index and @columns. */
gboolean lg_sql_tables_create (const LgLoad *load, const char *prefix, const GArray *columns,
                               sqlite3_stmt **insert, GError **error);

/* Rows of such a table that SQL sees in the place of stored ones. */
typedef struct
{
  const char *prefix;
  const GArray *columns;
  const char *shown; /* a condition on its rows */
  const char
      *hiding; /* likewise, for those that hide the stored row of their key; NULL hides all */
} LgOverlay;

gboolean lg_sql_tables_lay_over (const LgLoad *load, const LgOverlay *overlay, GError **error);

gboolean lg_sql_tables_prepare (LgLoad *load, GError **error);

/* It sees the batches in order. */
gboolean lg_sql_tables_fill (LgScanner *scanner, GError **error);

/* Between these two, a table's name means its stored rows with the accepted records over them. */
gboolean lg_sql_tables_lay_over_stored (LgJob *job, GError **error);
gboolean lg_sql_tables_lift (LgJob *job, GError **error);

/* Drops the temporary tables that a job has left. Returns: whether it could. */
gboolean lg_sql_tables_drop_all (LgProject *project);

/* Notes a type finding. Returns: FALSE if the cell has one already. */
gboolean lg_sql_tables_add_bad_cell (LgLoad *load, guint32 index, guint column);

/* Conditions on a cell with a type finding are unknown, though SQL sees it as null. */
gboolean lg_sql_rule_rests_on_bad_cell (const LgLoad *load, const LgStep *step, guint32 index);

/* Appends the names of @columns: @first before the first, and a comma before each other. */
void lg_sql_append_columns (GString *sql, const LgLoad *load, const GArray *columns,
                            const char *first);

/* lg-stage-sql-rules.c. Selects lg_index and @selected of the rows in PREFIXTABLE that break it. */
LgExpression *lg_sql_rule_prepare (const LgLoad *load, const LgStep *step, const char *prefix,
                                   const GArray *selected, GError **error);

/* Returns: (nullable): the step that takes the rows for which a formula has no result. */
const LgStep *lg_sql_rule_find_doubt (const LgLoad *load, const LgStep *step);

/* lg-sql-changes.c. Appends the positions of the load's changes that would break the rule, on the
 * data as it would stand. */
gboolean lg_sql_rule_judge_changes (LgLoad *load, const LgStep *step, GArray *positions,
                                    GError **error);
