/* Whether a difference lowers protection. */
#pragma once

#include "model/lg-record-private.h"

/* Returns: (transfer full) (nullable): a sentence for each way in which it does. Either of @before
 * and @after is NULL if the object is added or removed. */
char *lg_weigh (const LgRecordType *type, gconstpointer before, gconstpointer after);
