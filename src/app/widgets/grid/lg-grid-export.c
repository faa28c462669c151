#include "widgets/grid/lg-grid-export.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-navigation.h"
#include "report/lg-csv-writer.h"
#include "report/lg-report.h"

typedef struct
{
  LgListing *listing;
  GtkBitset *positions;
  char *title;
  char *path;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  lg_listing_unref (export->listing);
  g_clear_pointer (&export->positions, gtk_bitset_unref);
  g_free (export->title);
  g_free (export->path);
  g_free (export);
}

static gpointer
format_rows (LgWork *work, gpointer input, GError **error)
{
  static const LgCsvStyle style = {
    .separator = '\t', .quote = '"', .line_end = "\n", .for_review = TRUE
  };
  Export *export = input;
  guint n_columns = lg_listing_get_n_columns (export->listing);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  g_autoptr (GString) text = g_string_new (NULL);
  GtkBitsetIter iter;
  guint position;

  lg_csv_append_header (text, &style, lg_listing_get_titles (export->listing));
  for (gboolean more = gtk_bitset_iter_init_first (&iter, export->positions, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    {
      if (g_cancellable_set_error_if_cancelled (lg_work_get_cancellable (work), error))
        return NULL;
      lg_listing_get_row (export->listing, position, cells);
      lg_csv_append_row (text, &style, cells, n_columns);
    }
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static void
on_rows_formatted (gpointer grid, gpointer input, gpointer text, const GError *error)
{
  Export *export = input;
  guint64 n_rows = gtk_bitset_get_size (export->positions);
  g_autofree char *count = lg_count_format ((gint64) n_rows);

  if (error != NULL)
    return;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (grid), text);
  lg_toast (grid, ngettext ("Copied %s row", "Copied %s rows", n_rows), count);
}

void
lg_grid_copy_rows (LgWorker *worker, LgListing *listing, GtkBitset *positions)
{
  static const LgWorkType type = { format_rows, on_rows_formatted, export_free, g_free };
  Export *export = g_new0 (Export, 1);

  export->listing = lg_listing_ref (listing);
  export->positions = gtk_bitset_copy (positions);
  lg_worker_run (worker, &type, NULL, export);
}

static gpointer
write_rows (LgWork *work, gpointer input, GError **error)
{
  Export *export = input;

  lg_report_write_listing (lg_work_get_project_path (work), export->listing, export->title,
                           export->path, lg_work_get_cancellable (work), error);
  return NULL;
}

static void
on_rows_written (gpointer grid, gpointer input, gpointer result, const GError *error)
{
  lg_tell_exported (grid, ((Export *) input)->path, error);
}

void
lg_grid_export_rows (LgWorker *worker, LgListing *listing, const char *title, const char *path)
{
  static const LgWorkType type = { write_rows, on_rows_written, export_free };
  Export *export = g_new0 (Export, 1);

  export->listing = lg_listing_ref (listing);
  export->title = g_strdup (title);
  export->path = g_strdup (path);
  lg_worker_run (worker, &type, lg_find_project_path (lg_worker_get_owner (worker)), export);
}
