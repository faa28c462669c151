/* Bytes that any thread can read at any offset: a user's file, or a temporary one. */
#pragma once

#include "model/lg-table.h"
#include "read/lg-extract.h"

#define LG_MAX_RECORD_SIZE (16u << 20)

typedef struct
{
  char *name; /* for messages */
  int fd;
  guint64 size;
  gint64 modified;    /* in nanoseconds; 0 for a temporary file, which nobody else can change */
  guint64 line_start; /* of a temporary file's last line, roughly */
  guint64 enough;     /* unpacking into it stops at about this size; 0: at the end */
  guint64 ratio;      /* how many times larger than the user's file it is; 0 if not unpacked */
} LgContent;

/* Returns: whether unpacking has stopped, or may stop, before the end. */
static inline gboolean
lg_content_has_enough (const LgContent *content)
{
  return content->enough > 0 && content->size >= content->enough;
}

/* Takes @fd, which is a regular file. */
LgContent *lg_content_new_for_file (const char *name, int fd, GError **error);
LgContent *lg_content_new_temporary (const char *name, GError **error);
LgContent *lg_content_ref (LgContent *content);
void lg_content_unref (LgContent *content);

/* Refuses a line that is far past the limit, so that a small archive cannot fill the disk with one.
 */
gboolean lg_content_append (LgContent *content, const void *bytes, gsize size, GError **error);

/* Refuses @packed if its first @n_read bytes hold @n_unpacked, and no real file would. */
gboolean lg_content_check_growth (const LgContent *packed, guint64 n_read, guint64 n_unpacked,
                                  GError **error);

/* Appends what @converter makes of @content from @offset on, until it has finished or @out
 * has enough. If the converter fails, @cause is set instead of @error. */
gboolean lg_content_convert (const LgContent *content, guint64 *offset, GConverter *converter,
                             LgContent *out, GError **cause, GCancellable *cancellable,
                             GError **error);

/* Finds the line that the byte at @offset is on. */
gboolean lg_content_find_line (const LgContent *content, guint64 offset, guint32 *line,
                               GError **error);

/* Reads exactly @size bytes. */
gboolean lg_content_read (const LgContent *content, guint64 offset, void *bytes, gsize size,
                          GError **error);

/* Returns: (transfer full): up to @size bytes from @offset. */
GString *lg_content_peek (const LgContent *content, guint64 offset, gsize size, GError **error);
gboolean lg_content_check_unchanged (const LgContent *content, GError **error);

/* Returns: (transfer full): @content as UTF-8, which is @content itself if @encoding (nullable)
 * says that it already is. */
LgContent *lg_content_decode (LgContent *content, const char *encoding, GCancellable *cancellable,
                              GError **error);

/* These set @error and return FALSE. */
gboolean lg_fail_to_read (GError **error, const char *name, int error_number);
gboolean lg_fail_to_decode (GError **error, const char *name, guint line, const char *encoding);
gboolean lg_fail_long_record (GError **error, const char *name, guint line);
gboolean lg_fail_many_columns (GError **error, const char *name);

/* LF, CRLF and CR count as one each. */
guint32 lg_count_line_ends (const char *text, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgContent, lg_content_unref)
