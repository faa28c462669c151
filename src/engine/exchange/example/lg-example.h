/* The example project, made from data built into the engine. */
#pragma once

#include <gio/gio.h>

/* Creates the project at @path with a year of history and its baseline stored, and its extracts in
 * a folder beside it. */
gboolean lg_example_create (const char *path, GCancellable *cancellable, GError **error);

/* Returns: (transfer full): the path of the next day's extract of the table "provider". */
char *lg_example_dup_extract_path (const char *project_path);
