/* A table's relations in plain words. Each function returns new, translated sentences, or NULL if
 * the table has no such setting. */
#pragma once

#include "model/lg-config.h"

char *lg_table_describe_parent (const LgConfig *config, const LgTable *table);
char *lg_table_describe_references (const LgConfig *config, const LgTable *table);
char *lg_table_describe_inheritance (const LgConfig *config, const LgTable *table);
char *lg_table_describe_reference_data (const LgConfig *config, const LgTable *table);
char *lg_table_describe_countries (const LgConfig *config, const LgTable *table);
