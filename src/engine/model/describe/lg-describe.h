/* The configuration in plain words. Each function returns a new, translated phrase. */
#pragma once

#include "model/lg-table.h"

char *lg_condition_describe (const LgCondition *condition); /* "status changes from A to B" */
char *lg_rule_describe (const LgRule *rule);                /* "score is from 0 to 100" */
char *lg_guard_describe (const LgGuard *guard);
char *lg_check_describe (const LgCheck *check);
char *lg_column_describe (const LgTable *table, const LgColumn *column); /* "Date, required" */
