/* An entity is a row of a main table with its sub-objects, theirs, and so on. */
#pragma once

#include "model/lg-config.h"

/* A generated text key that starts so stands for one that is given when the job is saved. */
#define LG_TEMPORARY_PREFIX "TEMP-"

typedef enum
{
  LG_ROLE_MAIN,
  LG_ROLE_SUB_OBJECT,
  LG_ROLE_RELATIONSHIP, /* a sub-object with a second reference */
  LG_ROLE_CUSTOM_KEYS,
} LgRole;

LgRole lg_config_get_role (const LgConfig *config, const LgTable *table);

/* Each returns NULL if there is none. */
LgTable *lg_config_find_parent (const LgConfig *config, const LgTable *table);
LgTable *lg_config_find_origin (const LgConfig *config, const LgTable *table); /* to inherit from */

/* Returns: the column that is the table's whole key, or -1. */
int lg_table_get_single_key (const LgTable *table);
gboolean lg_table_generates_key (const LgTable *table);
gboolean lg_table_inherits_column (const LgTable *table, const char *name);

/* Returns: (transfer container) (element-type LgTable): main tables first, then sub-objects,
 * relationships and custom keys, each in the order of their parents. */
GPtrArray *lg_config_list_by_entity (const LgConfig *config);

/* Adds the table that @table's custom_keys names, unless it is there or @table has no single key.
 */
void lg_config_complete_custom_keys (LgConfig *config, const LgTable *table);

/* Makes @table keep custom keys, in a new table that is named after it. */
void lg_config_keep_custom_keys (LgConfig *config, LgTable *table);
