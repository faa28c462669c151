#include "read/lg-content-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLOCK_SIZE (64u << 10)

/* No encoding takes more than four bytes for one of UTF-8. */
#define MAX_LINE_SIZE (4 * LG_MAX_RECORD_SIZE)

/* Extracts shrink to between a third and a fiftieth. */
#define MAX_RATIO 250u
#define LARGEST_WITH_ANY_RATIO (256u << 20)

G_DEFINE_QUARK (lg_read_error, lg_read_error)

gboolean
lg_fail_to_read (GError **error, const char *name, int error_number)
{
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNREADABLE, _ ("%s cannot be read: %s."),
                  name, g_strerror (error_number));
}

gboolean
lg_fail_long_record (GError **error, const char *name, guint line)
{
  return lg_fail (
      error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
      _ ("%s, line %u: the row is longer than the limit of 16 MiB. Look there for a stray quote "
         "or missing line ends."),
      name, line);
}

gboolean
lg_fail_many_columns (GError **error, const char *name)
{
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                  _ ("%s has more than the limit of 1,900 columns. Leave out those that are not "
                     "needed, or split it."),
                  name);
}

static gboolean
fail_changed (const LgContent *content, GError **error)
{
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_CHANGED,
                  _ ("%s changed while it was being read. Try again once it has been written."),
                  content->name);
}

static gboolean
fail_to_spool (const char *name, int error_number, GError **error)
{
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNREADABLE,
                  _ ("%s needs a temporary file in %s, which cannot be written: %s. Make room "
                     "there, or set TMPDIR to another folder."),
                  name, g_get_tmp_dir (), g_strerror (error_number));
}

static gint64
get_modified (const struct stat *status)
{
  /* Never 0, which marks a temporary file. */
  return (gint64) ((guint64) status->st_mtim.tv_sec * 1000000000u + status->st_mtim.tv_nsec) | 1;
}

static LgContent *
content_new (const char *name, int fd)
{
  LgContent *content = g_atomic_rc_box_new0 (LgContent);

  content->name = g_strdup (name);
  content->fd = fd;
  return content;
}

LgContent *
lg_content_new_for_file (const char *name, int fd, GError **error)
{
  g_autoptr (LgContent) content = content_new (name, fd);
  struct stat status;

  if (fstat (fd, &status) != 0)
    {
      lg_fail_to_read (error, name, errno);
      return NULL;
    }
  content->size = status.st_size;
  content->modified = get_modified (&status);
  return g_steal_pointer (&content);
}

LgContent *
lg_content_new_temporary (const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "loadgate-XXXXXX", NULL);
  int fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);

  if (fd < 0)
    {
      fail_to_spool (name, errno, error);
      return NULL;
    }
  g_unlink (path);
  return content_new (name, fd);
}

LgContent *
lg_content_ref (LgContent *content)
{
  return g_atomic_rc_box_acquire (content);
}

static void
content_clear (gpointer data)
{
  LgContent *content = data;

  close (content->fd);
  g_free (content->name);
}

void
lg_content_unref (LgContent *content)
{
  g_atomic_rc_box_release_full (content, content_clear);
}

gboolean
lg_content_append (LgContent *content, const void *bytes, gsize size, GError **error)
{
  guint32 line;

  for (gsize done = 0; done < size;)
    {
      gssize n = write (content->fd, (const char *) bytes + done, size - done);

      if (n < 0 && errno != EINTR)
        return fail_to_spool (content->name, errno, error);
      done += MAX (n, 0);
    }
  content->size += size;
  if (memchr (bytes, '\n', size) != NULL || memchr (bytes, '\r', size) != NULL)
    content->line_start = content->size;
  if (content->size - content->line_start <= MAX_LINE_SIZE)
    return TRUE;
  return lg_content_find_line (content, content->line_start, &line, error)
         && lg_fail_long_record (error, content->name, line);
}

gboolean
lg_content_check_growth (const LgContent *packed, guint64 n_read, guint64 n_unpacked,
                         GError **error)
{
  return n_unpacked <= LARGEST_WITH_ANY_RATIO
         || n_unpacked / MAX_RATIO * MAX (packed->ratio, 1) <= n_read
         || lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                     _ ("%s unpacks to more than 256 MiB and more than the limit of 250 times its "
                        "size, which could fill the disk. If it is a real extract, unpack it first "
                        "or ask for it as CSV."),
                     packed->name);
}

gboolean
lg_content_convert (const LgContent *content, guint64 *offset, GConverter *converter,
                    LgContent *out, GError **cause, GCancellable *cancellable, GError **error)
{
  g_autofree char *in = g_malloc (BLOCK_SIZE);
  g_autofree char *converted = g_malloc (8 * BLOCK_SIZE);
  GConverterResult result = G_CONVERTER_CONVERTED;

  while (result != G_CONVERTER_FINISHED && !lg_content_has_enough (out))
    {
      gsize size = MIN (BLOCK_SIZE, content->size - *offset);
      gsize n_read = 0, n_written = 0;

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !lg_content_read (content, *offset, in, size, error))
        return FALSE;
      result = g_converter_convert (converter, in, size, converted, 8 * BLOCK_SIZE,
                                    size == 0 ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
                                    &n_read, &n_written, cause);
      if (result == G_CONVERTER_ERROR || !lg_content_append (out, converted, n_written, error))
        return FALSE;
      *offset += n_read;
      if (!lg_content_check_growth (content, *offset, out->size, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_content_find_line (const LgContent *content, guint64 offset, guint32 *line, GError **error)
{
  char previous = 0;

  *line = 1;
  for (guint64 done = 0; done < offset; done += BLOCK_SIZE)
    {
      g_autoptr (GString) block =
          lg_content_peek (content, done, MIN (BLOCK_SIZE, offset - done), error);

      if (block == NULL)
        return FALSE;
      *line += lg_count_line_ends (block->str, block->len);
      *line -= previous == '\r' && block->str[0] == '\n';
      previous = block->str[block->len - 1];
    }
  return TRUE;
}

gboolean
lg_content_read (const LgContent *content, guint64 offset, void *bytes, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize n = pread (content->fd, (char *) bytes + done, size - done, (off_t) (offset + done));

      if (n == 0)
        return fail_changed (content, error);
      if (n < 0 && errno != EINTR)
        return lg_fail_to_read (error, content->name, errno);
      done += MAX (n, 0);
    }
  return TRUE;
}

GString *
lg_content_peek (const LgContent *content, guint64 offset, gsize size, GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  g_string_set_size (bytes, MIN (size, content->size - MIN (offset, content->size)));
  if (!lg_content_read (content, offset, bytes->str, bytes->len, error))
    return NULL;
  return g_steal_pointer (&bytes);
}

gboolean
lg_content_check_unchanged (const LgContent *content, GError **error)
{
  struct stat status;

  if (content->modified == 0)
    return TRUE;
  if (fstat (content->fd, &status) != 0)
    return lg_fail_to_read (error, content->name, errno);
  if ((guint64) status.st_size != content->size || get_modified (&status) != content->modified)
    return fail_changed (content, error);
  return TRUE;
}

guint32
lg_count_line_ends (const char *text, gsize size)
{
  guint32 count = 0;

  for (gsize i = 0; i < size; i++)
    count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
  return count;
}
