/* The extracts that files and folders stand for. */
#pragma once

#include <gio/gio.h>

/* Returns: (transfer full) (element-type filename): each of @paths that is no folder, and the
 * extracts directly in those that are; once each and by name, with 9 before 10. NULL if there are
 * none, or a folder cannot be read. @note gets a sentence on the files passed over, or NULL. */
GPtrArray *lg_list_extracts (const char *const *paths, const char *project, char **note,
                             GError **error);

/* Puts January before February, if every name has a month. */
void lg_paths_sort_by_period (GPtrArray *paths);
