/* Incoming data that can be read any number of times, by several readers at once. */
#pragma once

#include <gio/gio.h>

#include "value/lg-fail.h"
#include "value/lg-row-list.h"

#define LG_READ_ERROR (lg_read_error_quark ())
GQuark lg_read_error_quark (void);

typedef enum
{
  LG_READ_ERROR_UNREADABLE,
  LG_READ_ERROR_ENCODING, /* the encoding setting settles it */
  LG_READ_ERROR_SETTING,
  LG_READ_ERROR_UNSUPPORTED,
  LG_READ_ERROR_DAMAGED,
  LG_READ_ERROR_LIMIT,
  LG_READ_ERROR_CHANGED, /* the file changed while it was read, or since it was opened */
} LgReadError;

typedef struct _LgExtract LgExtract;

/* Opens a file, or standard input for "-". Input that cannot be read twice goes to a temporary
 * file. Blocks. */
LgExtract *lg_extract_open (const char *path, GCancellable *cancellable, GError **error);

/* The same for lg_reader_open_for_preview(): only the start of packed text is unpacked, until a
 * reader needs more. */
LgExtract *lg_extract_open_for_preview (const char *path, GCancellable *cancellable,
                                        GError **error);

/* Rows that are already cells: hand edits and stored rows. @rows must be sealed. With @native its
 * cells are canonical values, which are neither trimmed nor subject to a column's spelling. */
LgExtract *lg_extract_new_for_rows (const char *name, const char *const *headers, LgRowList *rows,
                                    gboolean native);

LgExtract *lg_extract_ref (LgExtract *extract);
void lg_extract_unref (LgExtract *extract);

/* Opening a reader on a workbook uses two threads, unless this allows only one. */
void lg_extract_limit_threads (LgExtract *extract, guint n_threads);

/* The SHA-256 is of the bytes as they came, so that of a zip's member is the zip's. Starting it
 * lets another thread work on it, if one is allowed. Finishing sets @sha256 if that is NULL, unless
 * the rows came from no file. */
void lg_extract_start_sha256 (LgExtract *extract);
gboolean lg_extract_finish_sha256 (LgExtract *extract, char **sha256, GCancellable *cancellable,
                                   GError **error);

const char *lg_extract_get_name (const LgExtract *extract);  /* as the user gave it */
const char *lg_extract_get_path (const LgExtract *extract);  /* absolute; NULL unless a file */
const char *lg_extract_get_stamp (const LgExtract *extract); /* its size and time, or NULL */

/* Returns: the names of the files in a zip of several; otherwise NULL. Such an extract is read
 * through its members. */
const char *const *lg_extract_get_members (const LgExtract *extract);
LgExtract *lg_extract_open_member (LgExtract *extract, const char *member,
                                   GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgExtract, lg_extract_unref)
