/* Making a source from files that were checked. @project is the project's path. */
#pragma once

#include "model/lg-config.h"
#include "model/lg-result.h"

/* Adds a source that loads @result's files with its strategy, and is named after its first table.
 * Returns: (transfer none): the source. */
LgSource *lg_config_add_source_for (LgConfig *config, const LgResult *result, const char *project);

/* Returns: (transfer full): @path as a source or a connection keeps it. A file in or below the
 * project's folder is named from there, so that they can move together. */
char *lg_project_dup_relative_path (const char *project, const char *path);
