/* A row rule as SQL, in the dialect of SQL rules. */
#pragma once

#include "model/lg-config.h"

/* Returns: (transfer full): a WHERE clause that finds the rows which break the row rule, or NULL
 * if its condition is not valid. One difference remains: SQL sees a cell with a type finding as
 * null, where the rule sees it as unknown. */
char *lg_rule_dup_sql (const LgRule *rule, const LgTable *table, GError **error);

/* Returns: (transfer full): an SQL rule with that clause, and the row rule's other settings. */
LgRule *lg_rule_convert_to_sql (const LgRule *rule, const LgTable *table, GError **error);
