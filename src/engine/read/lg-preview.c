/* Reading the first rows of packed text or of a large sheet, without unpacking the rest. The start
 * is used only if it can be read and has rows to spare, so that the place where it was cut changes
 * none of those that are wanted. */
#include "read/lg-reader-private.h"

#include <glib/gi18n-lib.h>

#define SPARE_ROWS 500u
#define GROWTH 8

static gboolean
count_rows (LgBatch *batch, guint worker, gpointer n_rows, GError **error)
{
  *(guint32 *) n_rows += batch->n_rows;
  return TRUE;
}

/* Returns: how many rows there are, up to @most; -1 if they cannot be read. */
static gint64
count_up_to (LgReader *reader, guint32 most, GCancellable *cancellable)
{
  guint32 n_rows = 0;
  LgScan scan = { .max_rows = most, .as_written = TRUE, .merge = count_rows, .data = &n_rows };

  return lg_reader_scan (reader, &scan, cancellable, NULL) ? (gint64) n_rows : -1;
}

static gboolean
may_be_cut (const LgExtract *extract)
{
  return extract->packed != NULL
         || (extract->format != NULL && extract->format->open_workbook == lg_workbook_open_xlsx);
}

LgReader *
lg_reader_open_for_preview (LgExtract *extract, const LgReadSettings *settings,
                            const char *const *expected, guint32 n_rows, GCancellable *cancellable,
                            GError **error)
{
  guint64 n_needed =
      (guint64) n_rows + SPARE_ROWS + (settings != NULL ? MAX (settings->footer_rows, 0) : 0);
  guint64 n_parsed = n_needed + SPARE_ROWS + (settings != NULL ? MAX (settings->header_row, 0) : 0);
  g_autoptr (LgExtract) start = lg_extract_ref (extract);

  while (n_rows > 0 && n_parsed <= G_MAXINT32 && may_be_cut (start))
    {
      g_autoptr (LgReader) reader =
          lg_reader_open_on_start (start, settings, expected, n_parsed, cancellable, NULL);
      LgExtract *more;
      gint64 n_found;

      if (reader == NULL)
        break;
      if (!reader->has_only_start)
        return g_steal_pointer (&reader);
      reader->footer_rows = 0;
      n_found = count_up_to (reader, n_needed, cancellable);
      if (n_found == (gint64) n_needed)
        {
          lg_reader_add_note (reader, "%s",
                              start->packed != NULL
                                  ? _ ("Only the start of the file was unpacked for this preview.")
                                  : _ ("Only the start of the sheet was read for this preview."));
          return g_steal_pointer (&reader);
        }
      if (n_found < 0 || start->packed == NULL)
        break;
      more = lg_extract_unpack_more (start, start->enough * GROWTH, cancellable, error);
      if (more == NULL)
        return NULL;
      lg_extract_unref (start);
      start = more;
    }
  return lg_reader_open (start, settings, expected, cancellable, error);
}
