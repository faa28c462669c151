#include "views/upload/lg-layout-designer.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-page.h"
#include "exchange/suggest/lg-layout-sample.h"
#include "model/lg-refusal.h"
#include "views/upload/lg-layout-columns.h"
#include "views/upload/lg-layout-file-form.h"
#include "views/upload/lg-layout-preview.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"

typedef struct
{
  LgCheckRun *run; /* holds the table */
  const LgTable *table;
  char *path;
  GPtrArray *notes;
  LgUploadLayout *layout;
} Sampling;

struct _LgLayoutDesigner
{
  AdwWindow parent_instance;

  GtkEditable *name_entry;
  GtkButton *export_button;
  GtkWidget *delete_button;
  LgProgressRow *progress_row;
  LgLayoutColumns *columns;
  LgForm *rows_form;
  LgForm *text_form;
  LgLayoutPreview *preview;

  char *notes; /* a property: what was guessed from a sample */

  LgCheckView *view;
  LgCheckRun *run;
  const LgTable *table; /* as the run had it */
  char *saved_name;     /* NULL for a new layout */
  LgUploadLayout *layout;
  LgLayoutFileForm file;
  LgUploadFile shown_file;
  LgWorker *sampler;
  gboolean is_edited;
  gboolean is_saving;
  gboolean is_deleting;
  gboolean exports;
  gboolean leaves_out;
};

static guint kept_signal;

G_DEFINE_FINAL_TYPE (LgLayoutDesigner, lg_layout_designer, ADW_TYPE_WINDOW)

const LgConfig *
lg_layouts_get_config (LgCheckView *view, const LgCheckRun *run)
{
  return run->request->config == NULL && lg_find_session (GTK_WIDGET (view)) != NULL
             ? lg_edits_get_config (GTK_WIDGET (view))
             : lg_job_get_config (run->job);
}

static gboolean
is_taken (LgLayoutDesigner *self, const char *name)
{
  const LgTable *table =
      lg_config_find_table (lg_layouts_get_config (self->view, self->run), self->table->name);

  return table != NULL && g_strcmp0 (name, self->saved_name) != 0
         && lg_table_find_layout (table, name) != NULL;
}

/* Returns: (transfer full) (nullable): why the layout cannot be saved. */
static char *
dup_obstacle (LgLayoutDesigner *self)
{
  const char *typed = lg_layout_columns_get_problem (self->columns);
  g_autoptr (GError) error = NULL;

  if (typed != NULL || (typed = lg_form_get_problem (self->rows_form)) != NULL)
    return g_strdup (typed);
  if (is_taken (self, self->layout->name))
    return g_strdup_printf (_ ("There is a layout “%s” already. Choose another name."),
                            self->layout->name);
  return lg_upload_layout_validate (self->layout, self->table, &error)
             ? NULL
             : lg_refusal_dup_form_text (error);
}

static void
offer_export (LgLayoutDesigner *self)
{
  const LgUploadCounts *counts = lg_layout_preview_get_counts (self->preview);

  self->leaves_out = counts != NULL && counts->n_unwritable > 0;
  gtk_button_set_label (self->export_button,
                        self->leaves_out ? _ ("_Export the Other Rows…") : _ ("_Export…"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "designer.export",
                                 counts != NULL && (counts->n_rows > 0 || !self->leaves_out));
}

static void
refresh (LgLayoutDesigner *self)
{
  g_autofree char *obstacle = dup_obstacle (self);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "designer.save", obstacle == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "designer.export", FALSE);
  if (obstacle != NULL)
    lg_layout_preview_refuse (self->preview, obstacle);
  else
    lg_layout_preview_show (self->preview, self->run->job, self->table->name, self->layout);
}

static void
on_edited (LgLayoutDesigner *self)
{
  self->is_edited = TRUE;
  refresh (self);
}

static void
on_name_changed (LgLayoutDesigner *self)
{
  if (self->layout == NULL)
    return;
  g_free (self->layout->name);
  self->layout->name = g_strstrip (g_strdup (gtk_editable_get_text (self->name_entry)));
  on_edited (self);
}

static void
show_kind_of_file (LgLayoutDesigner *self)
{
  self->shown_file = self->layout->file;
  lg_form_show (self->text_form, lg_layout_file_form_build_text, &self->file);
  lg_layout_columns_edit (self->columns, self->layout, self->table);
}

static void
on_file_form_changed (LgLayoutDesigner *self)
{
  lg_layout_file_form_apply (&self->file);
  if (self->shown_file != self->layout->file)
    show_kind_of_file (self);
  on_edited (self);
}

/* Takes @layout. */
static void
set_layout (LgLayoutDesigner *self, LgUploadLayout *layout)
{
  g_autoptr (LgUploadLayout) earlier = g_steal_pointer (&self->layout);

  gtk_editable_set_text (self->name_entry, layout->name);
  self->layout = layout;
  lg_layout_file_form_init (&self->file, layout);
  lg_form_show (self->rows_form, lg_layout_file_form_build_rows, &self->file);
  show_kind_of_file (self);
  refresh (self);
}

static void
sampling_free (gpointer data)
{
  Sampling *sampling = data;

  lg_check_run_unref (sampling->run);
  g_free (sampling->path);
  g_ptr_array_unref (sampling->notes);
  g_clear_pointer (&sampling->layout, lg_upload_layout_free);
  g_free (sampling);
}

static gpointer
sample_in_thread (LgWork *work, gpointer input, GError **error)
{
  Sampling *sampling = input;

  sampling->layout = lg_upload_layout_new_from_sample (
      "", sampling->table, sampling->path, sampling->notes, lg_work_get_cancellable (work), error);
  return NULL;
}

static void
on_sampled (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgLayoutDesigner *self = owner;
  Sampling *sampling = input;
  g_autofree char *notes = NULL;

  if (error != NULL)
    {
      lg_show_error (owner, _ ("Could Not Read the Sample"), error);
      return;
    }

  /* A sample says nothing of these. */
  lg_set_text (&sampling->layout->name, self->layout->name);
  lg_set_text (&sampling->layout->time_zone, self->layout->time_zone);
  sampling->layout->rows = self->layout->rows;
  sampling->layout->max_rows = self->layout->max_rows;
  g_ptr_array_add (sampling->notes, NULL);
  notes = g_strjoinv ("\n", (GStrv) sampling->notes->pdata);
  g_object_set (self, "notes", notes, NULL);
  self->is_edited = TRUE;
  set_layout (self, g_steal_pointer (&sampling->layout));
}

static void
on_sample_chosen (gpointer owner, const char *path)
{
  static const LgWorkType type = { sample_in_thread, on_sampled, sampling_free };
  LgLayoutDesigner *self = owner;
  Sampling sampling = { lg_check_run_ref (self->run), self->table, g_strdup (path),
                        g_ptr_array_new_with_free_func (g_free) };

  lg_worker_run (self->sampler, &type, NULL, g_memdup2 (&sampling, sizeof sampling));
}

static void
choose_sample (LgLayoutDesigner *self)
{
  lg_choose_file (GTK_WIDGET (self), _ ("Choose a File That the Target Has Taken"),
                  LG_FILES_EXTRACTS, on_sample_chosen, self);
}

static void
on_saved (GtkWidget *widget, const GError *error)
{
  g_autoptr (LgLayoutDesigner) self = g_object_ref (LG_LAYOUT_DESIGNER (widget));

  self->is_saving = FALSE;
  if (error != NULL)
    {
      self->is_deleting = FALSE;
      lg_show_error (widget, _ ("Could Not Save the Layout"), error);
      return;
    }
  gtk_widget_set_visible (widget, FALSE);
  g_signal_emit (self, kept_signal, 0, self->is_deleting ? NULL : self->layout, self->exports,
                 self->leaves_out);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
save (LgLayoutDesigner *self)
{
  g_autoptr (LgConfig) config = lg_config_copy (lg_layouts_get_config (self->view, self->run));
  LgTable *table = lg_config_find_table (config, self->table->name);

  if (self->is_saving)
    return;
  if (table == NULL || (self->saved_name != NULL && !self->is_edited && !self->is_deleting))
    {
      g_autoptr (GError) error = NULL;

      if (table == NULL)
        lg_job_refuse (&error, _ ("There is no table “%s” any more."), self->table->name);
      on_saved (GTK_WIDGET (self), error);
      return;
    }
  if (self->is_deleting)
    g_ptr_array_remove (table->layouts, lg_table_find_layout (table, self->saved_name));
  else
    lg_table_put_layout (table, self->saved_name, self->layout);
  self->is_saving = TRUE;
  if (self->run->request->config == NULL)
    lg_edits_save (GTK_WIDGET (self), config, NULL, on_saved);
  else
    {
      g_signal_emit_by_name (self->view, "answered", config);
      on_saved (GTK_WIDGET (self), NULL);
    }
}

static void
on_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LG_LAYOUT_DESIGNER (widget)->exports = g_str_equal (action, "designer.export");
  save (LG_LAYOUT_DESIGNER (widget));
}

static void
delete_layout (gpointer owner)
{
  LgLayoutDesigner *self = owner;

  self->is_deleting = TRUE;
  self->exports = FALSE;
  save (self);
}

static void
ask_to_delete (LgLayoutDesigner *self)
{
  g_autofree char *body = g_strdup_printf (
      _ ("The table will no longer have “%s”. Files that were exported stay."), self->saved_name);

  lg_confirm (GTK_WIDGET (self), _ ("Delete the Layout?"), body, _ ("_Delete"),
              ADW_RESPONSE_DESTRUCTIVE, delete_layout, self);
}

static void
discard (gpointer owner)
{
  gtk_window_destroy (owner);
}

static gboolean
lg_layout_designer_close_request (GtkWindow *window)
{
  LgLayoutDesigner *self = LG_LAYOUT_DESIGNER (window);

  if (self->is_edited && !self->is_saving)
    lg_confirm (GTK_WIDGET (self), _ ("Discard the Changes?"),
                _ ("The changes to this layout have not been saved."), _ ("_Discard"),
                ADW_RESPONSE_DESTRUCTIVE, discard, self);
  return self->is_edited || self->is_saving;
}

static LgUploadLayout *
suggest_layout (LgLayoutDesigner *self)
{
  g_autofree char *name = g_strdup (_ ("Upload"));

  for (guint number = 2; is_taken (self, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", _ ("Upload"), number);
    }
  return lg_job_suggest_layout (self->run->job, self->table->name, name);
}

LgLayoutDesigner *
lg_layout_designer_show (LgCheckView *view, LgCheckRun *run, const char *table,
                         const LgUploadLayout *layout)
{
  LgLayoutDesigner *self = g_object_new (LG_TYPE_LAYOUT_DESIGNER, "transient-for",
                                         lg_get_window (GTK_WIDGET (view)), NULL);

  self->view = g_object_ref (view);
  self->run = lg_check_run_ref (run);
  self->table = lg_config_find_table (lg_job_get_config (run->job), table);
  self->saved_name = layout != NULL ? g_strdup (layout->name) : NULL;
  gtk_widget_set_visible (self->delete_button, layout != NULL);
  set_layout (self, layout != NULL ? lg_upload_layout_copy (layout) : suggest_layout (self));
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->name_entry));
  return self;
}

static void
lg_layout_designer_dispose (GObject *object)
{
  LgLayoutDesigner *self = LG_LAYOUT_DESIGNER (object);

  lg_template_dispose (object);
  g_clear_pointer (&self->layout, lg_upload_layout_free);
  g_clear_pointer (&self->saved_name, g_free);
  g_clear_pointer (&self->run, lg_check_run_unref);
  g_clear_object (&self->view);
}

static void
lg_layout_designer_class_init (LgLayoutDesignerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_layout_designer_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = lg_layout_designer_close_request;
  kept_signal = g_signal_new ("kept", LG_TYPE_LAYOUT_DESIGNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_BOOLEAN, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgLayoutDesigner, notes, G_TYPE_STRING);
  g_type_ensure (LG_TYPE_FORM);
  g_type_ensure (LG_TYPE_LAYOUT_COLUMNS);
  g_type_ensure (LG_TYPE_LAYOUT_PREVIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-layout-designer.ui");
  gtk_widget_class_bind_template_child (widget_class, LgLayoutDesigner, name_entry);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutDesigner, export_button);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutDesigner, delete_button);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutDesigner, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutDesigner, columns);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutDesigner, rows_form);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutDesigner, text_form);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutDesigner, preview);
  gtk_widget_class_bind_template_callback (widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_file_form_changed);
  gtk_widget_class_bind_template_callback (widget_class, offer_export);
  gtk_widget_class_bind_template_callback (widget_class, choose_sample);
  gtk_widget_class_bind_template_callback (widget_class, ask_to_delete);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
  gtk_widget_class_install_action (widget_class, "designer.save", NULL, on_save);
  gtk_widget_class_install_action (widget_class, "designer.export", NULL, on_save);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_layout_designer_init (LgLayoutDesigner *self)
{
  self->sampler = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_progress_row_watch (self->progress_row, self->sampler, _ ("Reading the sample…"));
}
