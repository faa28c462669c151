/* Compressed files and zips. */
#pragma once

#include "read/lg-content-private.h"

typedef enum
{
  LG_PACKING_NONE,
  LG_PACKING_GZIP,
  LG_PACKING_STREAM, /* xz, zstd or bzip2 */
  LG_PACKING_ZIP,
} LgPacking;

typedef struct _LgArchive LgArchive;

/* Returns: (transfer full) (element-type utf8): the names of the files in a zip. */
GPtrArray *lg_zip_list (LgContent *content, GError **error);

/* Returns: (transfer full): the end of a large file in a zip, at a cost that does not grow with it.
 * Bytes that cannot be known without its start are 0. NULL if that does not work for this file. */
GString *lg_zip_peek_end (LgContent *zip, const char *member);

/* Opens a file in a zip or, without a @member, a compressed stream. */
LgArchive *lg_archive_open (LgContent *content, const char *member, GError **error);
void lg_archive_free (LgArchive *archive);

/* Returns: the unpacked size that the zip declares. */
gint64 lg_archive_get_size (const LgArchive *archive);

/* Returns: how many bytes were read; 0 at the end, -1 on an error. */
gssize lg_archive_read (LgArchive *archive, void *bytes, gsize size, GError **error);

/* Returns: (transfer full): a temporary file, known as @name, with what @content holds. Unless
 * @enough is 0, it stops at about that size. */
LgContent *lg_content_unpack (LgContent *content, LgPacking packing, const char *member,
                              const char *name, guint64 enough, GCancellable *cancellable,
                              GError **error);

/* Sets @error and returns FALSE. */
gboolean lg_fail_damaged (GError **error, const char *name, const char *detail);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgArchive, lg_archive_free)
