#include "read/lg-extract-private.h"

#include "read/lg-extract-digest.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLOCK_SIZE (256u << 10)
#define MAX_NESTING 4
#define PREVIEW_SIZE (4u << 20)

static LgExtract *
extract_new (const char *name)
{
  LgExtract *extract = g_atomic_rc_box_new0 (LgExtract);

  extract->name = g_utf8_make_valid (name, -1);
  g_mutex_init (&extract->workbook_mutex);
  return extract;
}

/* Waits for input in a way that Cancel can end. */
static gboolean
wait_for_input (int fd, GCancellable *cancellable, GError **error)
{
  GPollFD input = { .fd = fd, .events = G_IO_IN };

  do
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
  while (g_poll (&input, 1, 100) <= 0);
  return TRUE;
}

static LgContent *
spool (const char *name, int fd, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgContent) content = lg_content_new_temporary (name, error);
  g_autofree char *block = g_malloc (BLOCK_SIZE);

  while (content != NULL && wait_for_input (fd, cancellable, error))
    {
      gssize n = read (fd, block, BLOCK_SIZE);

      if (n == 0)
        return g_steal_pointer (&content);
      if (n < 0 && errno != EINTR && errno != EAGAIN)
        {
          lg_fail_to_read (error, name, errno);
          break;
        }
      if (n > 0 && !lg_content_append (content, block, n, error))
        break;
    }
  return NULL;
}

static LgContent *
open_path (LgExtract *extract, const char *path, GCancellable *cancellable, GError **error)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  LgContent *content;

  if (fd < 0)
    {
      lg_fail_to_read (error, extract->name, errno);
      return NULL;
    }
  if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode))
    {
      content = spool (extract->name, fd, cancellable, error);
      close (fd);
      return content;
    }
  content = lg_content_new_for_file (extract->name, fd, error);
  if (content == NULL)
    return NULL;
  extract->path = g_canonicalize_filename (path, NULL);
  extract->stamp =
      g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GINT64_FORMAT, content->size, content->modified);
  return content;
}

/* What file managers add to a zip unasked. */
static gboolean
is_clutter (const char *member)
{
  const char *slash = strrchr (member, '/');
  const char *base = slash != NULL ? slash + 1 : member;

  return g_str_has_prefix (member, "__MACOSX/") || base[0] == '.' || g_str_has_prefix (base, "~$")
         || g_ascii_strcasecmp (base, "Thumbs.db") == 0
         || g_ascii_strcasecmp (base, "desktop.ini") == 0;
}

/* Finds out whether the zip is a format of its own, and otherwise its members. */
static gboolean
look_into_zip (LgExtract *extract, GError **error)
{
  const char *name = extract->content->name;
  g_autoptr (GPtrArray) files = lg_zip_list (extract->content, error);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_members = 0;

  if (files == NULL || !lg_zip_identify (name, files, &extract->format, error))
    return FALSE;
  if (extract->format != NULL)
    return TRUE;
  extract->members = g_new0 (char *, files->len + 1);
  for (guint i = 0; i < files->len; i++)
    {
      char *file = g_ptr_array_index (files, i);

      if (!g_hash_table_add (seen, file))
        return lg_fail_damaged (error, name, _ ("two of its files have the same name"));
      if (!is_clutter (file))
        extract->members[n_members++] = g_strdup (file);
    }
  if (n_members > 0)
    return TRUE;
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_UNREADABLE,
                  _ ("%s is a zip with no file in it. Ask for the extract again."), name);
}

/* A start that ended anywhere might end within a character. */
static gboolean
end_at_last_line (LgContent *start, GError **error)
{
  guint64 offset = start->size - MIN (start->size, BLOCK_SIZE);
  g_autoptr (GString) tail = lg_content_peek (start, offset, BLOCK_SIZE, error);
  const char *end = tail != NULL ? memrchr (tail->str, '\n', tail->len - 1) : NULL;

  if (end != NULL)
    start->size = offset + (end + 1 - tail->str);

  /* In UTF-16LE, a line end has a second byte. */
  if (end != NULL && start->size % 2 == 1 && end[1] == '\0')
    start->size++;
  return tail != NULL;
}

/* Only text can be read without its end. */
static gboolean
is_text (LgContent *content)
{
  const LgFormatRow *format = NULL;
  LgPacking packing;

  return lg_content_identify (content, &packing, &format, NULL) && packing == LG_PACKING_NONE
         && format == NULL;
}

/* Gives @extract, which has no content, that of @packed. */
static gboolean
unpack (LgExtract *extract, LgContent *packed, LgPacking packing, const char *member,
        const char *name, GCancellable *cancellable, GError **error)
{
  extract->content =
      lg_content_unpack (packed, packing, member, name, extract->enough, cancellable, error);
  if (extract->content == NULL || !lg_content_has_enough (extract->content))
    return extract->content != NULL;
  if (!is_text (extract->content))
    {
      lg_content_unref (extract->content);
      extract->content = lg_content_unpack (packed, packing, member, name, 0, cancellable, error);
      return extract->content != NULL;
    }
  extract->packed = lg_content_ref (packed);
  extract->packing = packing;
  extract->packed_member = g_strdup (member);
  return end_at_last_line (extract->content, error);
}

/* Takes off wrappings until text, another format or a zip of several files is left. */
static gboolean
unwrap (LgExtract *extract, GCancellable *cancellable, GError **error)
{
  for (guint depth = 0; depth <= MAX_NESTING; depth++)
    {
      LgContent *content = extract->content;
      LgPacking packing;
      gboolean is_unpacked;

      if (!lg_content_identify (content, &packing, &extract->format, error)
          || (packing == LG_PACKING_ZIP && !look_into_zip (extract, error)))
        return FALSE;
      if (packing == LG_PACKING_NONE || extract->format != NULL
          || (extract->members != NULL && extract->members[1] != NULL))
        return TRUE;
      is_unpacked =
          unpack (extract, content, packing, extract->members != NULL ? extract->members[0] : NULL,
                  content->name, cancellable, error);
      lg_content_unref (content);
      g_clear_pointer (&extract->members, g_strfreev);
      if (!is_unpacked)
        return FALSE;
    }
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                  _ ("%s is packed more than the limit of 4 times over. Unpack it first."),
                  extract->content->name);
}

LgExtract *
lg_extract_open_member (LgExtract *extract, const char *member, GCancellable *cancellable,
                        GError **error)
{
  g_autofree char *name = g_strconcat (extract->name, "/", member, NULL);
  g_autoptr (LgExtract) opened = extract_new (name);

  g_return_val_if_fail (extract->members != NULL, NULL);
  opened->stamp = g_strdup (extract->stamp);
  opened->digest = lg_digest_ref (extract->digest);
  opened->enough = extract->enough;
  if (!unpack (opened, extract->content, LG_PACKING_ZIP, member, opened->name, cancellable, error)
      || !unwrap (opened, cancellable, error))
    return NULL;
  return g_steal_pointer (&opened);
}

LgExtract *
lg_extract_unpack_more (LgExtract *extract, guint64 size, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgExtract) more = NULL;

  if (extract->packed == NULL)
    return lg_extract_ref (extract);
  more = extract_new (extract->name);
  more->path = g_strdup (extract->path);
  more->stamp = g_strdup (extract->stamp);
  more->digest = lg_digest_ref (extract->digest);
  more->enough = size;
  return unpack (more, extract->packed, extract->packing, extract->packed_member,
                 extract->content->name, cancellable, error)
             ? g_steal_pointer (&more)
             : NULL;
}

static LgExtract *
open_extract (const char *path, guint64 enough, GCancellable *cancellable, GError **error)
{
  gboolean is_standard_input = g_str_equal (path, "-");
  g_autoptr (LgExtract) extract = extract_new (path);

  extract->enough = enough;
  extract->content = is_standard_input
                         ? spool (_ ("Standard input"), STDIN_FILENO, cancellable, error)
                         : open_path (extract, path, cancellable, error);
  if (extract->content == NULL)
    return NULL;
  extract->digest = lg_digest_new (extract->content);
  return unwrap (extract, cancellable, error) ? g_steal_pointer (&extract) : NULL;
}

LgExtract *
lg_extract_open (const char *path, GCancellable *cancellable, GError **error)
{
  return open_extract (path, 0, cancellable, error);
}

LgExtract *
lg_extract_open_for_preview (const char *path, GCancellable *cancellable, GError **error)
{
  return open_extract (path, PREVIEW_SIZE, cancellable, error);
}

LgExtract *
lg_extract_new_for_rows (const char *name, const char *const *headers, LgRowList *rows,
                         gboolean native)
{
  LgExtract *extract = extract_new (name);

  extract->format = lg_format_find_row ("rows");
  extract->headers = g_strdupv ((GStrv) headers);
  extract->rows = lg_row_list_ref (rows);
  extract->native = native;
  return extract;
}

LgExtract *
lg_extract_ref (LgExtract *extract)
{
  return g_atomic_rc_box_acquire (extract);
}

static void
extract_clear (gpointer data)
{
  LgExtract *extract = data;

  g_free (extract->name);
  g_free (extract->path);
  g_free (extract->stamp);
  g_clear_pointer (&extract->content, lg_content_unref);
  g_clear_pointer (&extract->packed, lg_content_unref);
  g_free (extract->packed_member);
  g_clear_pointer (&extract->digest, lg_digest_unref);
  g_strfreev (extract->members);
  g_clear_pointer (&extract->workbook, lg_workbook_free);
  g_mutex_clear (&extract->workbook_mutex);
  g_strfreev (extract->headers);
  g_clear_pointer (&extract->rows, lg_row_list_unref);
}

void
lg_extract_unref (LgExtract *extract)
{
  g_atomic_rc_box_release_full (extract, extract_clear);
}

void
lg_extract_limit_threads (LgExtract *extract, guint n_threads)
{
  g_atomic_int_set (&extract->on_one_thread, n_threads < 2);
}

void
lg_extract_start_sha256 (LgExtract *extract)
{
  if (extract->digest != NULL && !g_atomic_int_get (&extract->on_one_thread))
    lg_digest_start (extract->digest);
}

void
lg_extract_pause_sha256 (LgExtract *extract)
{
  if (extract->digest != NULL)
    lg_digest_pause (extract->digest);
}

gboolean
lg_extract_finish_sha256 (LgExtract *extract, char **sha256, GCancellable *cancellable,
                          GError **error)
{
  if (extract->digest == NULL || *sha256 != NULL)
    return TRUE;
  *sha256 = lg_digest_finish (extract->digest, cancellable, error);
  return *sha256 != NULL;
}

const char *
lg_extract_get_name (const LgExtract *extract)
{
  return extract->name;
}

const char *
lg_extract_get_path (const LgExtract *extract)
{
  return extract->path;
}

const char *
lg_extract_get_stamp (const LgExtract *extract)
{
  return extract->stamp;
}

const char *const *
lg_extract_get_members (const LgExtract *extract)
{
  return (const char *const *) extract->members;
}
