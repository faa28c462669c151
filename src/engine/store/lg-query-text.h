/* SQL for people to read and to start from. Each function returns new text. */
#pragma once

#include "model/lg-table.h"

/* @name, in double quotes only if it needs them. */
char *lg_query_dup_name (const char *name);

/* All of a table or view. */
char *lg_query_dup_select (const char *name);

/* The rows of @table's simulation table, each with what would happen to it, and the stored value
 * beside the simulated one. */
char *lg_query_dup_comparison (const LgTable *table);
