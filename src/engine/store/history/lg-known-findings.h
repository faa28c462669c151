/* Telling new findings from those that the last delivery had too. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

/* Gives each finding of @table, in @result, its standing. The last delivery is the latest recorded
 * load or check of another file into that table, by the same source or without one, that was not
 * undone. If there is none, or its findings are no longer kept, they stay uncompared. */
gboolean lg_history_mark_known (LgProject *project, const LgResult *result, LgTableResult *table,
                                GError **error);
