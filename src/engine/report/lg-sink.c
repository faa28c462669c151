#include "report/lg-sink-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

#define DRAIN_BYTES ((gsize) 128 * 1024)

struct _LgSink
{
  LgSinkKind kind;
  char *name;
  LgOutput *output;
  GString *text;
  GCancellable *cancellable;
  struct archive *zip;
  GError *write_error; /* the first; looked at after each flush, and at the end */
};

/* It reports no failure to libarchive, which would then leak its buffer. See write_error. */
static la_ssize_t
write_zip_block (struct archive *zip, void *data, const void *block, size_t size)
{
  LgSink *sink = data;

  if (sink->write_error == NULL)
    lg_output_write (sink->output, block, size, &sink->write_error);
  return (la_ssize_t) size;
}

static gboolean
fail_zip (LgSink *sink, GError **error)
{
  if (sink->write_error != NULL)
    g_propagate_error (error, g_error_copy (sink->write_error));
  else
    g_set_error (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE, _ ("Cannot write “%s”: %s."),
                 sink->name, archive_error_string (sink->zip));
  return FALSE;
}

static gboolean
open_zip (LgSink *sink, GError **error)
{
  /* The fastest level: a simulation waits for its zip. */
  const char *options =
      sink->kind == LG_SINK_ZIP ? "compression-level=1,!zip64" : "compression-level=1";

  sink->zip = archive_write_new ();
  return (archive_write_set_format_zip (sink->zip) == ARCHIVE_OK
          && archive_write_set_options (sink->zip, options) == ARCHIVE_OK
          && archive_write_set_bytes_in_last_block (sink->zip, 1) == ARCHIVE_OK
          && archive_write_open (sink->zip, sink, NULL, write_zip_block, NULL) == ARCHIVE_OK)
         || fail_zip (sink, error);
}

LgSink *
lg_sink_open (const char *project, const char *path, LgSinkKind kind, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (LgSink) sink = g_new0 (LgSink, 1);

  sink->kind = kind;
  sink->name = g_filename_display_name (path);
  sink->text = g_string_sized_new (DRAIN_BYTES);
  g_set_object (&sink->cancellable, cancellable);
  sink->output = lg_output_open_for (project, path, error);
  if (sink->output == NULL || (kind != LG_SINK_FILE && !open_zip (sink, error)))
    return NULL;
  return g_steal_pointer (&sink);
}

void
lg_sink_free (LgSink *sink)
{
  g_clear_pointer (&sink->zip, archive_write_free);
  g_clear_pointer (&sink->output, lg_output_free);
  g_clear_object (&sink->cancellable);
  g_clear_error (&sink->write_error);
  g_string_free (sink->text, TRUE);
  g_free (sink->name);
  g_free (sink);
}

GString *
lg_sink_get_text (LgSink *sink)
{
  return sink->text;
}

static gboolean
flush (LgSink *sink, GError **error)
{
  GString *text = sink->text;

  if (g_cancellable_set_error_if_cancelled (sink->cancellable, error))
    return FALSE;
  if (sink->zip == NULL && !lg_output_write (sink->output, text->str, text->len, error))
    return FALSE;
  if (sink->zip != NULL && text->len > 0
      && (archive_write_data (sink->zip, text->str, text->len) != (la_ssize_t) text->len
          || sink->write_error != NULL))
    return fail_zip (sink, error);
  g_string_truncate (text, 0);
  return TRUE;
}

gboolean
lg_sink_drain (LgSink *sink, GError **error)
{
  return sink->text->len < DRAIN_BYTES || flush (sink, error);
}

/* libarchive takes a name to be in the locale's encoding, and marks it as UTF-8 only if that is. */
static int
write_header_as_utf8 (struct archive *zip, struct archive_entry *entry)
{
  locale_t utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", (locale_t) 0);
  locale_t before = uselocale (utf8);
  int status = archive_write_header (zip, entry);

  uselocale (before);
  if (utf8 != (locale_t) 0)
    freelocale (utf8);
  return status;
}

gboolean
lg_sink_start_member (LgSink *sink, const char *name, GError **error)
{
  struct archive_entry *entry;
  int status;

  if (!flush (sink, error))
    return FALSE;
  entry = archive_entry_new ();
  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  if (sink->kind == LG_SINK_LARGE_ZIP)
    archive_entry_set_mtime (entry, g_get_real_time () / G_USEC_PER_SEC, 0);
  status = write_header_as_utf8 (sink->zip, entry);
  archive_entry_free (entry);
  return status == ARCHIVE_OK || fail_zip (sink, error);
}

gboolean
lg_sink_finish (LgSink *sink, GError **error)
{
  if (!flush (sink, error))
    return FALSE;
  if (sink->zip != NULL
      && (archive_write_close (sink->zip) != ARCHIVE_OK || sink->write_error != NULL))
    return fail_zip (sink, error);
  return lg_output_finish (sink->output, error);
}
