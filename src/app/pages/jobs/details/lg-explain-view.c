#include "pages/jobs/details/lg-explain-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "job/recorded/lg-explain.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"

typedef struct
{
  gint64 job;
  char *table;
  GStrv key;
} Record;

struct _LgExplainView
{
  AdwBin parent_instance;

  GtkBox *entries;
  LgProgressRow *progress_row;
  AdwStatusPage *status;
  LgGrid *grid;

  /* Properties. */
  char *state; /* "status" or "steps" */
  char *fate;
  gboolean has_key;

  LgSession *session;
  gint64 job;
  char *table;
  LgWorker *worker;
};

G_DEFINE_FINAL_TYPE (LgExplainView, lg_explain_view, ADW_TYPE_BIN)

static void
record_free (gpointer data)
{
  Record *record = data;

  g_free (record->table);
  g_strfreev (record->key);
  g_free (record);
}

static gpointer
explain_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Record *record = input;
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_job_explain (project, record->job, record->table,
                                           (const char *const *) record->key,
                                           lg_work_get_cancellable (work), error)
                         : NULL;
}

static void
show_status (LgExplainView *self, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description, -1);

  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, markup);
  g_object_set (self, "state", "status", NULL);
}

static void
on_explained (gpointer owner, gpointer input, gpointer steps, const GError *error)
{
  LgExplainView *self = owner;
  g_autofree LgCell *cells = NULL;
  guint n_columns;

  if (error != NULL)
    {
      show_status (self, _ ("Could Not Follow This Row"), error->message);
      return;
    }
  n_columns = lg_listing_get_n_columns (steps);
  cells = g_new (LgCell, n_columns);
  lg_listing_get_row (steps, lg_listing_get_n_rows (steps) - 1, cells);
  lg_grid_set_listing (self->grid, steps);
  g_object_set (self, "state", "steps", "fate", cells[n_columns - 1].text, NULL);
}

static void
explain (LgExplainView *self)
{
  static const LgWorkType type = { explain_in_thread, on_explained, record_free,
                                   (GDestroyNotify) lg_listing_unref };
  g_autoptr (GStrvBuilder) key = g_strv_builder_new ();
  Record *record;

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->entries)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      if (!GTK_IS_ENTRY (child))
        continue;
      if (gtk_entry_get_text_length (GTK_ENTRY (child)) == 0)
        {
          gtk_widget_grab_focus (child);
          return;
        }
      g_strv_builder_add (key, gtk_editable_get_text (GTK_EDITABLE (child)));
    }
  record = g_new (Record, 1);
  *record = (Record){ self->job, g_strdup (self->table), g_strv_builder_end (key) };
  lg_worker_run (self->worker, &type, lg_session_get_path (self->session), record);
}

static void
add_entry (LgExplainView *self, const char *column)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 24, NULL);
  g_autofree char *name = g_strdup_printf (_ ("Key: %s"), column);

  lg_set_accessible_name (entry, name);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (explain), self);
  gtk_box_append (self->entries, g_object_new (GTK_TYPE_LABEL, "label", column, "ellipsize",
                                               PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (self->entries, entry);
}

void
lg_explain_view_set_table (LgExplainView *self, LgSession *session, gint64 job, const char *table)
{
  const LgTable *known = lg_config_find_table (lg_session_get_config (session), table);
  guint n_key = known != NULL ? known->key->len : 0;

  self->session = session;
  self->job = job;
  g_free (self->table);
  self->table = g_strdup (table);
  lg_worker_abandon (self->worker);
  lg_grid_set_listing (self->grid, NULL);

  lg_box_clear (self->entries);
  for (guint i = 0; i < n_key; i++)
    add_entry (self, g_ptr_array_index (known->key, i));
  g_object_set (self, "has-key", n_key > 0, NULL);
  show_status (self, _ ("Explain a Row"),
               n_key > 0
                   ? _ ("Type its key above, to see how it was read, what was found, what it "
                        "changed and what became of it.")
                   : _ ("A row is found by its key, and the project has none for this table."));
}

static void
lg_explain_view_dispose (GObject *object)
{
  g_clear_pointer (&LG_EXPLAIN_VIEW (object)->table, g_free);
  lg_template_dispose (object);
}

static void
lg_explain_view_class_init (LgExplainViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_explain_view_dispose;
  lg_class_add_field (klass, LgExplainView, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgExplainView, fate, G_TYPE_STRING);
  lg_class_add_field (klass, LgExplainView, has_key, G_TYPE_BOOLEAN);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-explain-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, entries);
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, status);
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, grid);
  gtk_widget_class_bind_template_callback (widget_class, explain);
}

static void
lg_explain_view_init (LgExplainView *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Following the row…"));
}
