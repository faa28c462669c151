/* The values that a table's columns really have, to offer while typing. */
#pragma once

#include <glib-object.h>

#include "model/lg-config.h"

#define LG_TYPE_COLUMN_VALUES (lg_column_values_get_type ())
G_DECLARE_FINAL_TYPE (LgColumnValues, lg_column_values, LG, COLUMN_VALUES, GObject)

/* Collects them off the main loop: from the first stored rows, the first rows of the file @extract
 * (nullable), and the columns' lookups. */
void lg_column_values_load (LgColumnValues *self, const char *project, LgConfig *config,
                            const char *table, const char *extract);

/* Returns: (transfer none) (nullable) (element-type utf8): the commonest first. */
const GPtrArray *lg_column_values_get (LgColumnValues *self, const char *column);
