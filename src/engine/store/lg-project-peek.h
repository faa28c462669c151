/* A look into a project that is not being opened. */
#pragma once

#include <gio/gio.h>

#include "model/lg-config.h"

/* A project of an earlier format is not upgraded.
 * Returns: (transfer full) (nullable): its configuration, if that can be read. */
LgConfig *lg_project_peek_at_config (const char *path, GCancellable *cancellable);
