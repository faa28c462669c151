/* Which jobs the desktop is told of. */
#pragma once

#include "model/lg-config.h"

/* Returns: whether a job of @source (NULL: of none) that ended in @status is a failure to notify.
 * Only the source's own setting silences one, so @config may be NULL if it cannot be read. */
gboolean lg_config_notifies (const LgConfig *config, const char *source, LgStatus status);
