/* Reading rules from a file: our JSON, a package, or another tool's format. */
#pragma once

#include "model/lg-config.h"

/* Returns: (transfer full): @base (nullable) with the file's rules merged in, validated. A sentence
 * for whatever could not be carried over is added to @left_out. Nothing is saved. */
LgConfig *lg_import_read (const char *path, const LgConfig *base, gboolean prune,
                          GPtrArray *left_out, GError **error);

gboolean lg_import_is_package (const char *path);

/* Returns: whether, by its name, the file has CREATE TABLE statements. */
gboolean lg_import_is_statements (const char *path);

/* Returns: whether a file with an ending that rules have too is rather meant as an extract: a
 * workbook, CSV or a JSON array. Blocks. */
gboolean lg_import_is_rather_extract (const char *path);
