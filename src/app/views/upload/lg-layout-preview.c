#include "views/upload/lg-layout-preview.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "model/lg-refusal.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-verdict.h"

/* A longer extract shows its first rows before all are looked at. */
#define QUICK_ROWS 20000

typedef struct
{
  LgJob *job;
  char *table;
  LgUploadLayout *layout;
  guint32 max_rows;
  LgUploadPreview *preview;
} Look;

struct _LgLayoutPreview
{
  AdwBin parent_instance;

  LgVerdict *verdict;
  GtkStack *views;
  LgGrid *grid;
  GtkTextView *text;
  GtkStackPage *text_page;
  LgGrid *findings;
  GtkStackPage *findings_page;

  LgWorker *worker;
  LgUploadPreview *shown;
  gboolean is_settled;
};

static guint settled_signal;

G_DEFINE_FINAL_TYPE (LgLayoutPreview, lg_layout_preview, ADW_TYPE_BIN)

static void
mark_cell (gpointer data, guint32 origin, guint column, LgMark *mark)
{
  const LgUploadPreview *shown = LG_LAYOUT_PREVIEW (data)->shown;
  guint index = origin * lg_listing_get_n_columns (shown->rows) + column;

  mark->tooltip = g_strdup (shown->losses->pdata[index]);
  if (mark->tooltip != NULL)
    mark->kind = shown->allowed->data[index] ? LG_MARK_WARNING : LG_MARK_ERROR;
}

static void
show_counts (LgLayoutPreview *self)
{
  const LgUploadCounts *counts = &self->shown->counts;
  g_autofree char *n_rows = lg_count_format (counts->n_rows);
  g_autofree char *n_unwritable = lg_count_format (counts->n_unwritable);
  g_autofree char *n_shortened = lg_count_format (counts->n_shortened);
  g_autoptr (GString) text = g_string_new (NULL);
  LgCell first[3] = { 0 };

  if (counts->n_unwritable > 0)
    {
      g_string_printf (text,
                       ngettext ("%s row has a value that does not fit.",
                                 "%s rows have values that do not fit.", counts->n_unwritable),
                       n_unwritable);
      lg_listing_get_row (self->shown->findings, 0, first);
      lg_verdict_set_text (self->verdict, LG_TONE_BAD, text->str, first[2].text);
      return;
    }
  g_string_printf (text,
                   ngettext ("%s row will be written.", "%s rows will be written.", counts->n_rows),
                   n_rows);
  if (counts->n_files > 1)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        ngettext ("That makes %u file.", "That makes %u files.", counts->n_files), counts->n_files);
  if (counts->n_shortened > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%s value is rounded or cut.",
                                      "%s values are rounded or cut.", counts->n_shortened),
                            n_shortened);
  lg_verdict_set_text (self->verdict,
                       counts->n_shortened > 0 || counts->n_rows == 0 ? LG_TONE_WARNING
                                                                      : LG_TONE_GOOD,
                       text->str, NULL);
}

static void
show_preview (LgLayoutPreview *self, LgUploadPreview *preview)
{
  g_autoptr (LgUploadPreview) earlier = self->shown;
  g_autoptr (GString) text = g_string_new (preview->text);

  lg_grid_set_listing (self->grid, NULL);
  self->shown = preview;
  lg_grid_set_listing (self->grid, preview->rows);
  lg_grid_set_listing (self->findings, preview->findings);
  g_string_replace (text, "\r\n", "\n", 0);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->text), text->str, -1);
  gtk_stack_page_set_visible (self->text_page, preview->text != NULL);
  gtk_stack_page_set_visible (self->findings_page, preview->counts.n_unwritable > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->views), TRUE);
}

static void
look_free (gpointer data)
{
  Look *look = data;

  lg_job_unref (look->job);
  g_free (look->table);
  lg_upload_layout_free (look->layout);
  g_clear_pointer (&look->preview, lg_upload_preview_free);
  g_free (look);
}

static gpointer
look_in_thread (LgWork *work, gpointer input, GError **error)
{
  Look *look = input;

  look->preview = lg_job_preview_upload (look->job, look->table, look->layout, look->max_rows,
                                         lg_work_get_cancellable (work), error);
  return NULL;
}

static void start_look (LgLayoutPreview *self, LgJob *job, const char *table,
                        const LgUploadLayout *layout, guint32 max_rows);

static void
on_looked (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgLayoutPreview *self = owner;
  Look *look = input;

  if (error != NULL)
    {
      g_autofree char *reason = lg_refusal_dup_form_text (error);

      lg_layout_preview_refuse (self, reason);
      return;
    }
  show_preview (self, g_steal_pointer (&look->preview));
  if (look->max_rows > 0)
    {
      lg_verdict_set_text (self->verdict, LG_TONE_NEUTRAL, _ ("Looking at all rows…"), NULL);
      start_look (self, look->job, look->table, look->layout, 0);
      return;
    }
  show_counts (self);
  self->is_settled = TRUE;
  g_signal_emit (self, settled_signal, 0);
}

static void
start_look (LgLayoutPreview *self, LgJob *job, const char *table, const LgUploadLayout *layout,
            guint32 max_rows)
{
  static const LgWorkType type = { look_in_thread, on_looked, look_free };
  Look look = { lg_job_ref (job), g_strdup (table), lg_upload_layout_copy (layout), max_rows };

  lg_worker_run (self->worker, &type, NULL, g_memdup2 (&look, sizeof look));
}

void
lg_layout_preview_show (LgLayoutPreview *self, LgJob *job, const char *table,
                        const LgUploadLayout *layout)
{
  gboolean is_long = lg_result_find_table (lg_job_get_result (job), table)->rows.read > QUICK_ROWS;

  self->is_settled = FALSE;
  lg_grid_set_empty_text (
      self->grid,
      layout->rows == LG_UPLOAD_ACCEPTED
          ? _ ("There are no such rows to write.")
          : _ ("This layout takes only changes, and there are none. Rows that are already loaded "
               "count as unchanged."));
  start_look (self, job, table, layout, is_long ? LG_UPLOAD_PREVIEW_ROWS : 0);
}

void
lg_layout_preview_refuse (LgLayoutPreview *self, const char *reason)
{
  lg_worker_abandon (self->worker);
  self->is_settled = FALSE;
  lg_verdict_set_text (self->verdict, LG_TONE_BAD, _ ("This layout cannot be written yet."),
                       reason);
  gtk_widget_set_sensitive (GTK_WIDGET (self->views), FALSE);
  g_signal_emit (self, settled_signal, 0);
}

const LgUploadCounts *
lg_layout_preview_get_counts (LgLayoutPreview *self)
{
  return self->is_settled ? &self->shown->counts : NULL;
}

static void
lg_layout_preview_dispose (GObject *object)
{
  adw_bin_set_child (ADW_BIN (object), NULL);
  lg_template_dispose (object);
  g_clear_pointer (&LG_LAYOUT_PREVIEW (object)->shown, lg_upload_preview_free);
}

static void
lg_layout_preview_class_init (LgLayoutPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_layout_preview_dispose;
  settled_signal = g_signal_new ("settled", LG_TYPE_LAYOUT_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (LG_TYPE_GRID);
  g_type_ensure (LG_TYPE_VERDICT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-layout-preview.ui");
  gtk_widget_class_bind_template_child (widget_class, LgLayoutPreview, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutPreview, views);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutPreview, grid);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutPreview, text);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutPreview, text_page);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutPreview, findings);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutPreview, findings_page);
}

static void
lg_layout_preview_init (LgLayoutPreview *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_verdict_set_text (self->verdict, LG_TONE_NEUTRAL, _ ("Looking at all rows…"), NULL);
  lg_grid_set_mark_func (self->grid, mark_cell, self);
}
