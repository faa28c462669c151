/* What suggesting and building a configuration share. */
#pragma once

#include "exchange/suggest/lg-suggest.h"

/* Returns: (transfer full): a configuration of one table without guards; not validated. */
LgConfig *lg_suggest_build_table (const LgProfile *profile, const GPtrArray *suggestions,
                                  const char *table_name);

/* Returns: (transfer full) (element-type utf8): a column's values in order, without the rare ones
 * that differ from a common one in case or spacing only. @n_others is how many cells have those. */
GPtrArray *lg_suggest_list_values (const LgColumnProfile *column, guint32 *n_others);
