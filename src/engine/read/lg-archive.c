#include "read/lg-archive-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

#define BLOCK_SIZE (128u << 10)

struct _LgArchive
{
  struct archive *handle;
  struct archive_entry *entry;
  LgContent *content;
  guint64 offset;
  guint64 n_read;
  guint64 n_unpacked;
  GError *read_error;
  char block[];
};

gboolean
lg_fail_damaged (GError **error, const char *name, const char *detail)
{
  g_autofree char *valid = g_utf8_make_valid (detail != NULL ? detail : _ ("it ends early"), -1);

  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
                  _ ("%s is damaged or truncated (%s). Save or fetch it again."), name,
                  g_strstrip (valid));
}

static gboolean
fail (LgArchive *archive, GError **error)
{
  const char *cause = archive_error_string (archive->handle);

  if (archive->read_error != NULL)
    g_propagate_error (error, g_steal_pointer (&archive->read_error));
  else if (cause != NULL && g_str_has_prefix (cause, "Unsupported ZIP compression method"))
    g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                 strstr (cause, "deflation-64") != NULL
                     ? _ ("%s is packed with Deflate64, which Windows uses for large files and "
                          "Loadgate cannot read. Unpack it first.")
                     : _ ("%s is packed by a method that Loadgate cannot read. Unpack it first."),
                 archive->content->name);
  else if (lg_content_check_unchanged (archive->content, error))
    lg_fail_damaged (error, archive->content->name, cause);
  return FALSE;
}

static la_ssize_t
read_block (struct archive *handle, void *data, const void **block)
{
  LgArchive *archive = data;
  gsize size = MIN (BLOCK_SIZE, archive->content->size - archive->offset);

  g_clear_error (&archive->read_error);
  if (!lg_content_read (archive->content, archive->offset, archive->block, size,
                        &archive->read_error))
    return ARCHIVE_FATAL;
  archive->offset += size;
  archive->n_read += size;
  *block = archive->block;
  return (la_ssize_t) size;
}

static la_int64_t
seek (struct archive *handle, void *data, la_int64_t offset, int whence)
{
  LgArchive *archive = data;
  guint64 from = whence == SEEK_SET   ? 0
                 : whence == SEEK_CUR ? archive->offset
                                      : archive->content->size;

  if (from + (guint64) offset > archive->content->size)
    return ARCHIVE_FATAL;
  archive->offset = from + (guint64) offset;
  return (la_int64_t) archive->offset;
}

static LgArchive *
archive_new (LgContent *content, gboolean is_zip, GError **error)
{
  g_autoptr (LgArchive) archive = g_malloc0 (sizeof (LgArchive) + MIN (BLOCK_SIZE, content->size));
  struct archive *handle = archive->handle = archive_read_new ();

  archive->content = lg_content_ref (content);
  if (is_zip)
    {
      /* Going by the directory at its end, a zip that was cut between two files is noticed. */
      archive_read_support_format_zip_seekable (handle);
      archive_read_set_format_option (handle, "zip", "mac-ext", NULL);
      archive_read_set_seek_callback (handle, seek);
    }
  else
    {
      archive_read_support_filter_xz (handle);
      archive_read_support_filter_zstd (handle);
      archive_read_support_filter_bzip2 (handle);
      archive_read_support_format_raw (handle);
      archive_read_support_format_empty (handle);
    }
  archive_read_set_read_callback (handle, read_block);
  archive_read_set_callback_data (handle, archive);
  if (archive_read_open1 (handle) == ARCHIVE_OK
      && (is_zip || archive_filter_code (handle, 0) != ARCHIVE_FILTER_NONE))
    return g_steal_pointer (&archive);
  fail (archive, error);
  return NULL;
}

void
lg_archive_free (LgArchive *archive)
{
  archive_read_free (archive->handle);
  lg_content_unref (archive->content);
  g_clear_error (&archive->read_error);
  g_free (archive);
}

/* A zip's names are UTF-8 or, if Windows wrote them, in a DOS code page. This one has the letters
 * of the format's own 437 in the same places, and gives every byte a character of its own. */
static char *
decode_name (const char *path)
{
  char *name = g_utf8_validate (path, -1, NULL)
                   ? NULL
                   : g_convert (path, -1, "UTF-8", "CP850", NULL, NULL, NULL);

  return name != NULL ? name : g_utf8_make_valid (path, -1);
}

/* Sets @name to that of the next file, or to NULL after the last. */
static gboolean
find_next_file (LgArchive *archive, char **name, GError **error)
{
  /* libarchive gives names in the locale's encoding, and none where that lacks their letters. */
  locale_t utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", (locale_t) 0);
  locale_t former = uselocale (utf8);
  gboolean found;
  int status;

  do
    {
      status = archive_read_next_header (archive->handle, &archive->entry);
      found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    }
  while (found && archive_entry_filetype (archive->entry) != AE_IFREG);
  *name = NULL;
  if (found)
    {
      const char *path = archive_entry_pathname (archive->entry);

      *name = g_strdelimit (decode_name (path != NULL ? path : "?"), "\\", '/');
    }
  uselocale (former);
  if (utf8 != (locale_t) 0)
    freelocale (utf8);
  return found || status == ARCHIVE_EOF || fail (archive, error);
}

GPtrArray *
lg_zip_list (LgContent *content, GError **error)
{
  g_autoptr (LgArchive) archive = archive_new (content, TRUE, error);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  char *name;

  while (archive != NULL && find_next_file (archive, &name, error))
    {
      if (name == NULL)
        return g_steal_pointer (&names);
      g_ptr_array_add (names, name);
      if (archive_entry_is_encrypted (archive->entry))
        {
          g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_UNSUPPORTED,
                       _ ("%s is a password-protected zip. Unpack it first."), content->name);
          break;
        }
    }
  return NULL;
}

LgArchive *
lg_archive_open (LgContent *content, const char *member, GError **error)
{
  g_autoptr (LgArchive) archive = archive_new (content, member != NULL, error);

  while (archive != NULL)
    {
      g_autofree char *name = NULL;

      if (!find_next_file (archive, &name, error))
        break;
      if (name == NULL)
        archive->entry = NULL;
      if (member == NULL || g_strcmp0 (name, member) == 0)
        return g_steal_pointer (&archive);
      if (name == NULL)
        {
          g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_UNREADABLE,
                       _ ("%s has no file called “%s”."), content->name, member);
          break;
        }
    }
  return NULL;
}

gint64
lg_archive_get_size (const LgArchive *archive)
{
  return archive->entry != NULL ? archive_entry_size (archive->entry) : 0;
}

gssize
lg_archive_read (LgArchive *archive, void *bytes, gsize size, GError **error)
{
  gssize n = archive->entry != NULL ? archive_read_data (archive->handle, bytes, size) : 0;

  if (n < 0)
    {
      fail (archive, error);
      return -1;
    }
  archive->n_unpacked += n;
  return lg_content_check_growth (archive->content, archive->n_read, archive->n_unpacked, error)
             ? n
             : -1;
}

/* libarchive ends a bzip2 without complaint where the next stream does not start properly. Only
 * an xz may be padded with zeros. */
static gboolean
check_nothing_is_left (const LgArchive *archive, GError **error)
{
  const LgContent *content = archive->content;
  gboolean may_be_padded = archive_filter_code (archive->handle, 0) == ARCHIVE_FILTER_XZ;

  for (guint64 offset = archive_filter_bytes (archive->handle, -1); offset < content->size;
       offset += BLOCK_SIZE)
    {
      g_autoptr (GString) rest = lg_content_peek (content, offset, BLOCK_SIZE, error);

      if (rest == NULL)
        return FALSE;
      for (gsize i = 0; i < rest->len; i++)
        if (rest->str[i] != 0 || !may_be_padded)
          return lg_fail_damaged (error, content->name, _ ("its last part cannot be unpacked"));
    }
  return TRUE;
}

static gboolean
copy_out (LgContent *content, const char *member, LgContent *out, GCancellable *cancellable,
          GError **error)
{
  g_autoptr (LgArchive) archive = lg_archive_open (content, member, error);
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  gssize n = -1;

  while (archive != NULL && (n = lg_archive_read (archive, block, BLOCK_SIZE, error)) > 0)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !lg_content_append (out, block, n, error))
        return FALSE;
      if (lg_content_has_enough (out))
        return TRUE;
    }
  return n == 0 && (member != NULL || check_nothing_is_left (archive, error));
}

/* libarchive does not verify a gzip's checksum, and so would let damaged text through. */
static gboolean
gunzip (LgContent *content, LgContent *out, GCancellable *cancellable, GError **error)
{
  g_autoptr (GConverter) converter =
      G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  g_autoptr (GError) cause = NULL;

  /* One gzip may follow another, and zeros may pad the last. */
  for (guint64 offset = 0; offset < content->size && !lg_content_has_enough (out);
       g_converter_reset (converter))
    {
      char next;

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !lg_content_read (content, offset, &next, 1, error))
        return FALSE;
      if (next == 0)
        offset++;
      else if (!lg_content_convert (content, &offset, converter, out, &cause, cancellable, error))
        return cause != NULL
               && lg_fail_damaged (error, content->name,
                                   cause->code == G_IO_ERROR_INVALID_DATA ? cause->message : NULL);
    }
  return TRUE;
}

LgContent *
lg_content_unpack (LgContent *content, LgPacking packing, const char *member, const char *name,
                   guint64 enough, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgContent) out = lg_content_new_temporary (name, error);

  if (out == NULL)
    return NULL;
  out->enough = enough;
  if (!(packing == LG_PACKING_GZIP ? gunzip (content, out, cancellable, error)
                                   : copy_out (content, member, out, cancellable, error))
      || !lg_content_check_unchanged (content, error))
    return NULL;
  out->ratio = MAX (content->ratio, 1) * MAX (out->size / MAX (content->size, 1), 1);
  return g_steal_pointer (&out);
}
