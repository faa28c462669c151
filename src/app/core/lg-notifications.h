/* Tells the desktop about jobs that the user may have stopped watching. */
#pragma once

#include "model/lg-config.h"
#include "model/lg-result.h"

/* Tells of each source among @results (LgResult) that failed or was skipped, unless it is set not
 * to, and otherwise of their end if they took long. */
void lg_notify_finished (const LgConfig *config, GPtrArray *results, double seconds);

/* Tells that @source (nullable) could not run at all, unless it is set not to. */
void lg_notify_refused (const LgConfig *config, const char *source, const GError *error);
