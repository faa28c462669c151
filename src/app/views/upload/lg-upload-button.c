#include "views/upload/lg-upload-button.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-preferences.h"
#include "core/lg-session.h"
#include "job/run/lg-upload.h"
#include "report/lg-upload-files.h"
#include "views/upload/lg-layout-designer.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"

#define MAX_LABEL_CHARACTERS 28

/* It keeps its run, as saving a layout makes the page check again. */
typedef struct
{
  LgUploadButton *button; /* which lasts as long as the view that owns the worker */
  LgCheckRun *run;
  char *table;
  LgUploadLayout *layout;
  gboolean leaves_out;
  char *path;
  gboolean may_replace_parts;

  guint n_earlier_parts; /* if there are any, and it may not replace them, it writes nothing */
  gboolean fits;
  LgUploadCounts counts;
} Upload;

struct _LgUploadButton
{
  GtkButton parent_instance;

  LgCheckView *view;
  GMenu *section;
  GSimpleActionGroup *actions;
  Upload *waiting; /* for the user: in the designer, the file chooser or a question */
};

G_DEFINE_FINAL_TYPE (LgUploadButton, lg_upload_button, GTK_TYPE_BUTTON)

static Upload *
upload_new (LgUploadButton *button, LgCheckRun *run, const char *table,
            const LgUploadLayout *layout)
{
  Upload upload = { button, lg_check_run_ref (run), g_strdup (table),
                    lg_upload_layout_copy (layout) };

  return g_memdup2 (&upload, sizeof upload);
}

static void
upload_free (gpointer data)
{
  Upload *upload = data;

  lg_check_run_unref (upload->run);
  g_free (upload->table);
  g_clear_pointer (&upload->layout, lg_upload_layout_free);
  g_free (upload->path);
  g_free (upload);
}

/* Returns: a copy of @upload's subject with @layout, which now waits for the user. */
static Upload *
keep_waiting (const Upload *upload, const LgUploadLayout *layout)
{
  LgUploadButton *self = upload->button;
  Upload *copy = upload_new (self, upload->run, upload->table, layout);

  g_clear_pointer (&self->waiting, upload_free);
  return self->waiting = copy;
}

static const LgTableResult *
get_shown_table (LgUploadButton *self)
{
  return lg_check_view_get_run (self->view)
      ->result->tables->pdata[lg_check_view_get_table (self->view)];
}

/* Returns: (nullable): the table that is shown, with its saved layouts. */
static const LgTable *
find_table (LgUploadButton *self)
{
  const LgCheckRun *run = lg_check_view_get_run (self->view);

  return run != NULL ? lg_config_find_table (lg_layouts_get_config (self->view, run),
                                             get_shown_table (self)->name)
                     : NULL;
}

static const LgUploadLayout *
find_usual_layout (LgUploadButton *self, const LgTable *table)
{
  const char *project = lg_check_view_get_run (self->view)->request->project;
  const LgUploadLayout *usual = NULL;
  guint least_age = G_MAXUINT;

  for (guint i = 0; i < table->layouts->len; i++)
    {
      const LgUploadLayout *layout = table->layouts->pdata[i];
      guint age;

      g_free (lg_preferences_dup_upload_folder (project, table->name, layout->name, &age));
      if (usual == NULL || age < least_age)
        {
          usual = layout;
          least_age = age;
        }
    }
  return usual;
}

static void
follow_view (LgUploadButton *self)
{
  const LgTable *table = find_table (self);
  const LgUploadLayout *usual = table != NULL ? find_usual_layout (self, table) : NULL;
  gboolean has_rows = table != NULL && get_shown_table (self)->file != NULL
                      && lg_check_view_get_run (self->view)->result->status != LG_STATUS_FAILED
                      && !lg_check_view_is_outdated (self->view);

  g_menu_remove_all (self->section);
  for (guint i = 0; table != NULL && i < table->layouts->len; i++)
    {
      const char *name = ((const LgUploadLayout *) table->layouts->pdata[i])->name;
      g_autofree char *exporting = g_strdup_printf (_ ("Export for %s…"), name);
      g_autofree char *editing = g_strdup_printf (_ ("Edit the Layout “%s”…"), name);

      lg_menu_append_for (self->section, exporting, "upload.export", name);
      lg_menu_append_for (self->section, editing, "upload.design", name);
    }
  g_menu_append (self->section, usual != NULL ? _ ("_New Layout…") : _ ("Export for _Upload…"),
                 "upload.design('')");
  lg_action_map_enable (self->actions, "export", has_rows);
  lg_action_map_enable (self->actions, "design", has_rows);
  gtk_widget_set_visible (GTK_WIDGET (self), has_rows && usual != NULL);
  if (usual != NULL)
    {
      g_autofree char *label = g_strdup_printf (_ ("Export for %s…"), usual->name);

      gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self))), label);
      lg_set_accessible_name (self, label);
    }
}

static gpointer
write_in_thread (LgWork *work, gpointer input, GError **error)
{
  Upload *upload = input;
  g_autoptr (GPtrArray) earlier = lg_upload_list_earlier_parts (upload->layout, upload->path);

  upload->n_earlier_parts = upload->may_replace_parts ? 0 : earlier->len;
  if (upload->n_earlier_parts == 0)
    lg_job_write_upload (upload->run->job, upload->table, upload->layout, upload->path,
                         upload->leaves_out, &upload->counts, lg_work_get_cancellable (work),
                         error);
  return NULL;
}

static void
tell_written (GtkWidget *view, const Upload *upload)
{
  const LgUploadCounts *counts = &upload->counts;
  g_autofree char *path = upload->layout->max_rows > 0 ? lg_upload_dup_part_path (upload->path, 1)
                                                       : g_strdup (upload->path);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *n_rows = lg_count_format (counts->n_rows);

  if (counts->n_files > 1)
    lg_toast (view,
              ngettext ("Exported %s rows to “%s” and %u more file",
                        "Exported %s rows to “%s” and %u more files", counts->n_files - 1),
              n_rows, name, counts->n_files - 1);
  else
    lg_toast (view,
              ngettext ("Exported %s row to “%s”", "Exported %s rows to “%s”", counts->n_rows),
              n_rows, name);
}

static void write_waiting (LgUploadButton *self);

static void
replace_parts (gpointer owner)
{
  LG_UPLOAD_BUTTON (owner)->waiting->may_replace_parts = TRUE;
  write_waiting (owner);
}

static void
ask_to_replace_parts (GtkWidget *view, const Upload *upload)
{
  Upload *again = keep_waiting (upload, upload->layout);
  g_autofree char *body = g_strdup_printf (
      ngettext ("The folder has %u numbered file of this name, which will be replaced or removed.",
                "The folder has %u numbered files of this name, which will be replaced or removed.",
                upload->n_earlier_parts),
      upload->n_earlier_parts);

  again->path = g_strdup (upload->path);
  again->leaves_out = upload->leaves_out;
  lg_confirm (view, _ ("Replace the Earlier Parts?"), body, _ ("_Replace"),
              ADW_RESPONSE_DESTRUCTIVE, replace_parts, upload->button);
}

static void
on_written (gpointer view, gpointer input, gpointer result, const GError *error)
{
  const Upload *upload = input;
  g_autofree char *folder = g_path_get_dirname (upload->path);

  if (error != NULL)
    lg_tell_exported (view, upload->path, error);
  else if (upload->n_earlier_parts > 0)
    ask_to_replace_parts (view, upload);
  else
    {
      lg_preferences_set_upload_folder (upload->run->request->project, upload->table,
                                        upload->layout->name, folder);
      follow_view (upload->button);
      tell_written (view, upload);
    }
}

static void
write_waiting (LgUploadButton *self)
{
  static const LgWorkType type = { write_in_thread, on_written, upload_free };

  lg_worker_run (lg_check_view_begin_export (self->view), &type, NULL,
                 g_steal_pointer (&self->waiting));
}

static void
on_path_chosen (gpointer owner, const char *path)
{
  LgUploadButton *self = owner;

  if (self->waiting == NULL)
    return;
  self->waiting->path = g_strdup (path);
  write_waiting (self);
}

static void
choose_path (const Upload *upload)
{
  const char *extract = lg_result_find_table (upload->run->result, upload->table)->path;
  g_autofree char *stem =
      extract != NULL ? lg_session_dup_name_for_path (extract) : g_strdup (upload->table);
  g_autofree char *name = g_strdup_printf ("%s-%s%s", stem, upload->layout->name,
                                           lg_upload_layout_get_ending (upload->layout));
  g_autofree char *title = g_strdup_printf (_ ("Export for %s"), upload->layout->name);
  g_autofree char *folder = lg_preferences_dup_upload_folder (
      upload->run->request->project, upload->table, upload->layout->name, NULL);

  if (folder == NULL && extract != NULL)
    folder = g_path_get_dirname (extract);
  lg_choose_save_path_in (GTK_WIDGET (upload->button->view), title, folder, name, on_path_chosen,
                          upload->button);
}

static void
on_kept (LgUploadButton *self, const LgUploadLayout *layout, gboolean exports, gboolean leaves_out)
{
  follow_view (self);
  if (exports && self->waiting != NULL)
    {
      keep_waiting (self->waiting, layout)->leaves_out = leaves_out;
      choose_path (self->waiting);
    }
  else
    g_clear_pointer (&self->waiting, upload_free);
}

static void
design (const Upload *upload)
{
  LgUploadButton *self = upload->button;

  keep_waiting (upload, NULL);
  g_signal_connect_object (
      lg_layout_designer_show (self->view, upload->run, upload->table, upload->layout), "kept",
      G_CALLBACK (on_kept), self, G_CONNECT_SWAPPED);
}

static gpointer
try_in_thread (LgWork *work, gpointer input, GError **error)
{
  Upload *upload = input;
  g_autoptr (LgUploadPreview) preview = lg_job_preview_upload (
      upload->run->job, upload->table, upload->layout, 0, lg_work_get_cancellable (work), error);

  upload->fits = preview != NULL && preview->counts.n_unwritable == 0 && preview->counts.n_rows > 0;
  return NULL;
}

/* The designer says what is wrong, and is the place to mend it. */
static void
on_tried (gpointer view, gpointer input, gpointer result, const GError *error)
{
  const Upload *upload = input;

  gtk_widget_set_sensitive (GTK_WIDGET (upload->button), TRUE);
  if (upload->fits)
    choose_path (keep_waiting (upload, upload->layout));
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    design (upload);
}

static void
export_layout (LgUploadButton *self, const LgTable *table, const LgUploadLayout *layout)
{
  static const LgWorkType type = { try_in_thread, on_tried, upload_free };

  /* The second click of a double click would open a second chooser. */
  if (layout == NULL || !gtk_widget_get_sensitive (GTK_WIDGET (self)))
    return;
  gtk_widget_set_sensitive (GTK_WIDGET (self), FALSE);
  lg_worker_run (lg_check_view_begin_export (self->view), &type, NULL,
                 upload_new (self, lg_check_view_get_run (self->view), table->name, layout));
}

static void
on_export (LgUploadButton *self, GVariant *name)
{
  const LgTable *table = find_table (self);

  export_layout (self, table, lg_table_find_layout (table, g_variant_get_string (name, NULL)));
}

static void
on_design (LgUploadButton *self, GVariant *name)
{
  const LgTable *table = find_table (self);
  Upload *upload = upload_new (self, lg_check_view_get_run (self->view), table->name,
                               lg_table_find_layout (table, g_variant_get_string (name, NULL)));

  design (upload);
  upload_free (upload);
}

void
lg_upload_button_start (LgUploadButton *self)
{
  const LgTable *table = find_table (self);

  if (table != NULL && table->layouts->len > 0)
    export_layout (self, table, find_usual_layout (self, table));
  else if (table != NULL)
    g_action_group_activate_action (G_ACTION_GROUP (self->actions), "design",
                                    g_variant_new_string (""));
}

static void
lg_upload_button_clicked (GtkButton *button)
{
  lg_upload_button_start (LG_UPLOAD_BUTTON (button));
}

static void
add_action (LgUploadButton *self, const char *name, GCallback callback)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name, G_VARIANT_TYPE_STRING);

  g_signal_connect_object (action, "activate", callback, self, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
}

LgUploadButton *
lg_upload_button_attach (LgCheckView *view, GtkWidget *menu_owner, GMenu *section)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "max-width-chars", MAX_LABEL_CHARACTERS, NULL);
  LgUploadButton *self =
      g_object_new (LG_TYPE_UPLOAD_BUTTON, "child", label, "valign", GTK_ALIGN_CENTER, NULL);

  self->view = view;
  self->section = g_object_ref (section);
  self->actions = g_simple_action_group_new ();
  add_action (self, "export", G_CALLBACK (on_export));
  add_action (self, "design", G_CALLBACK (on_design));
  gtk_widget_add_css_class (GTK_WIDGET (self), "text-button");
  gtk_widget_add_css_class (GTK_WIDGET (self), "suggested-action");
  gtk_widget_insert_action_group (menu_owner, "upload", G_ACTION_GROUP (self->actions));
  lg_check_view_add_verdict_button (view, GTK_WIDGET (self));
  g_signal_connect_object (view, "changed", G_CALLBACK (follow_view), self, G_CONNECT_SWAPPED);
  follow_view (self);
  return self;
}

static void
lg_upload_button_dispose (GObject *object)
{
  LgUploadButton *self = LG_UPLOAD_BUTTON (object);

  g_clear_pointer (&self->waiting, upload_free);
  g_clear_object (&self->section);
  g_clear_object (&self->actions);
  G_OBJECT_CLASS (lg_upload_button_parent_class)->dispose (object);
}

static void
lg_upload_button_class_init (LgUploadButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lg_upload_button_dispose;
  GTK_BUTTON_CLASS (klass)->clicked = lg_upload_button_clicked;
}

static void
lg_upload_button_init (LgUploadButton *self)
{
}
