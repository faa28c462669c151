/* Working out a layout from a file that the target system has taken or written. */
#pragma once

#include <gio/gio.h>

#include "model/layouts/lg-upload-layout.h"

/* Adds sentences about what it could only guess to @notes, which frees its strings. Blocks.
 * Returns: (transfer full): a layout of @table that writes files like the one at @path. */
LgUploadLayout *lg_upload_layout_new_from_sample (const char *name, const LgTable *table,
                                                  const char *path, GPtrArray *notes,
                                                  GCancellable *cancellable, GError **error);
