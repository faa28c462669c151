#include "views/history/lg-old-files-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "job/recorded/lg-old-files.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"

#define LG_TYPE_OLD_FILES_DIALOG (lg_old_files_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LgOldFilesDialog, lg_old_files_dialog, LG, OLD_FILES_DIALOG, AdwWindow)

struct _LgOldFilesDialog
{
  AdwWindow parent_instance;

  GtkWidget *add_button;
  GtkWidget *form;
  LgProgressRow *progress_row;
  GtkDropDown *table_choice;
  GtkListBox *list;

  /* Properties. */
  char *source;
  char *problem;
  GtkStringList *tables;

  LgWorker *worker;
  GPtrArray *paths; /* oldest first */
};

G_DEFINE_FINAL_TYPE (LgOldFilesDialog, lg_old_files_dialog, ADW_TYPE_WINDOW)

static void
follow_state (LgOldFilesDialog *self)
{
  gboolean idle = !lg_worker_is_busy (self->worker);

  gtk_widget_set_sensitive (self->form, idle);
  gtk_widget_set_sensitive (self->add_button, idle && self->paths->len > 0);
}

static void
add_row_action (GtkWidget *row, const char *icon, const char *name, const char *action, guint index)
{
  GtkActionable *button = GTK_ACTIONABLE (lg_row_add_button (row, icon, name));

  gtk_actionable_set_action_target (button, "u", index);
  gtk_actionable_set_action_name (button, action);
}

/* The row at @focused, if there is one, takes the focus. */
static void
show_files (LgOldFilesDialog *self, guint focused)
{
  lg_release_focus (GTK_WIDGET (self->list));
  lg_list_box_clear (self->list);
  for (guint i = 0; i < self->paths->len; i++)
    {
      g_autofree char *name = g_filename_display_basename (self->paths->pdata[i]);
      g_autofree char *earlier = g_strdup_printf (_ ("Move “%s” Earlier"), name);
      g_autofree char *leave = g_strdup_printf (_ ("Leave Out “%s”"), name);
      GtkWidget *row = GTK_WIDGET (lg_text_row_new (name, NULL));

      if (i > 0)
        add_row_action (row, "go-up-symbolic", earlier, "files.earlier", i);
      add_row_action (row, "window-close-symbolic", leave, "files.remove", i);
      gtk_list_box_append (self->list, row);
      if (i == focused)
        gtk_widget_grab_focus (row);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->paths->len > 0);
  follow_state (self);
}

static void
move_earlier (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgOldFilesDialog *self = LG_OLD_FILES_DIALOG (widget);
  guint index = g_variant_get_uint32 (parameter);

  g_ptr_array_insert (self->paths, (int) index - 1, g_ptr_array_steal_index (self->paths, index));
  show_files (self, index - 1);
}

static void
leave_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgOldFilesDialog *self = LG_OLD_FILES_DIALOG (widget);
  guint index = g_variant_get_uint32 (parameter);

  g_ptr_array_remove_index (self->paths, index);
  show_files (self, MIN (index, self->paths->len - 1));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  g_autofree char *left = g_filename_display_name (*(char *const *) a);
  g_autofree char *right = g_filename_display_name (*(char *const *) b);
  g_autofree char *left_key = g_utf8_collate_key_for_filename (left, -1);
  g_autofree char *right_key = g_utf8_collate_key_for_filename (right, -1);

  return strcmp (left_key, right_key);
}

static void
on_files_chosen (gpointer owner, GPtrArray *paths)
{
  LgOldFilesDialog *self = owner;

  g_ptr_array_sort (paths, compare_names);
  for (guint i = 0; i < paths->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->paths, paths->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (self->paths, g_strdup (paths->pdata[i]));
  show_files (self, G_MAXUINT);
}

static void
on_choose_clicked (LgOldFilesDialog *self)
{
  lg_choose_files (GTK_WIDGET (self), _ ("Choose Old Files"), LG_FILES_EXTRACTS, on_files_chosen,
                   self);
}

static gpointer
keep_in_thread (LgWork *work, gpointer input, GError **error)
{
  LgRequest *request = input;
  g_autoptr (LgOldFiles) files = NULL;
  LgProject *project;

  lg_work_watch_request (work, request);
  files = lg_old_files_read (request, lg_work_get_cancellable (work), error);
  project = files != NULL ? lg_work_get_project (work, error) : NULL;
  if (project != NULL)
    lg_old_files_keep (files, project, request->source, error);
  return NULL;
}

static void
on_kept (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  LgOldFilesDialog *self = owner;
  GtkWidget *window = lg_find_main_window (owner);
  guint n_files = self->paths->len;

  if (error != NULL)
    {
      g_autofree char *problem = g_strdup_printf (_ ("No file was added. %s"), error->message);

      g_object_set (self, "problem",
                    g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? "" : problem, NULL);
      follow_state (self);
      return;
    }
  gtk_window_destroy (GTK_WINDOW (self));
  lg_toast (window,
            ngettext ("%u file is now part of what is usual",
                      "%u files are now part of what is usual", n_files),
            n_files);
  lg_session_notify_data_changed (lg_find_session (window));
}

static void
on_add_clicked (LgOldFilesDialog *self)
{
  static const LgWorkType type = { keep_in_thread, on_kept, (GDestroyNotify) lg_request_free };
  LgRequest *request = lg_request_new (LG_JOB_CHECK, lg_find_project_path (GTK_WIDGET (self)));
  const char *table =
      gtk_string_list_get_string (self->tables, gtk_drop_down_get_selected (self->table_choice));

  request->source = g_strdup (self->source);
  for (guint i = 0; i < self->paths->len; i++)
    lg_request_add_file (request, table, self->paths->pdata[i]);
  g_object_set (self, "problem", "", NULL);
  lg_worker_run (self->worker, &type, request->project, request);
  follow_state (self);
}

/* The window stays until it is known whether the files were kept. */
static gboolean
on_close_request (LgOldFilesDialog *self)
{
  gboolean is_busy = lg_worker_is_busy (self->worker);

  lg_worker_cancel (self->worker);
  return is_busy;
}

void
lg_ask_for_old_files (GtkWidget *from, const char *source, const char *table)
{
  const LgSource *found =
      lg_config_find_source (lg_session_get_config (lg_find_session (from)), source);
  g_autoptr (GtkStringList) tables = gtk_string_list_new ((const char *[]){ table, NULL });
  LgOldFilesDialog *self;

  for (guint i = 0; table == NULL && found != NULL && i < found->inputs->len; i++)
    gtk_string_list_append (tables, ((const LgInput *) found->inputs->pdata[i])->table);
  self = g_object_new (LG_TYPE_OLD_FILES_DIALOG, "transient-for", lg_get_window (from), "source",
                       source, "tables", tables, NULL);
  gtk_drop_down_set_model (self->table_choice, G_LIST_MODEL (tables));
  gtk_widget_set_visible (GTK_WIDGET (self->table_choice),
                          g_list_model_get_n_items (G_LIST_MODEL (tables)) > 1);
  gtk_window_present (GTK_WINDOW (self));
}

typedef struct
{
  char *source;
  gint64 n_forgotten;
} Forgetting;

static void
forgetting_free (gpointer data)
{
  g_free (((Forgetting *) data)->source);
  g_free (data);
}

static gpointer
forget_in_thread (LgWork *work, gpointer input, GError **error)
{
  Forgetting *forgetting = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_old_files_forget (project, forgetting->source, &forgetting->n_forgotten, error);
  return NULL;
}

static void
on_forgotten (gpointer window, gpointer input, gpointer result, const GError *error)
{
  guint count = (guint) ((const Forgetting *) input)->n_forgotten;

  if (error != NULL)
    lg_show_error (window, _ ("Could Not Forget the Old Files"), error);
  else if (lg_find_session (window) != NULL)
    {
      lg_toast (window,
                ngettext ("%u old file was forgotten", "%u old files were forgotten", count),
                count);
      lg_session_notify_data_changed (lg_find_session (window));
    }
}

static void
on_forget_answered (GObject *dialog, const char *response, GtkWidget *window)
{
  static const LgWorkType type = { forget_in_thread, on_forgotten, forgetting_free };
  Forgetting forgetting = { 0 };

  if (!g_str_equal (response, "confirm"))
    return;
  forgetting.source = g_strdup (g_object_get_data (dialog, "source"));
  lg_worker_run (lg_worker_new (window), &type, lg_find_project_path (window),
                 g_memdup2 (&forgetting, sizeof forgetting));
}

void
lg_ask_to_forget_old_files (GtkWidget *from, const char *source)
{
  g_autofree char *body =
      source != NULL ? g_strdup_printf (
          _ ("The old files that were given for “%s” will no longer count as usual. Loaded files "
             "still will."),
          source)
                     : g_strdup (_ ("The old files that were given without a source, for any "
                                    "table, will no longer count "
                                    "as usual. Loaded files still will."));
  AdwMessageDialog *dialog = lg_question_new (from, _ ("Forget the Old Files?"), body,
                                              _ ("_Forget"), ADW_RESPONSE_DESTRUCTIVE);

  g_object_set_data_full (G_OBJECT (dialog), "source", g_strdup (source), g_free);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_forget_answered),
                           lg_find_main_window (from), 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
lg_old_files_dialog_dispose (GObject *object)
{
  g_clear_pointer (&LG_OLD_FILES_DIALOG (object)->paths, g_ptr_array_unref);
  lg_template_dispose (object);
}

static void
lg_old_files_dialog_class_init (LgOldFilesDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_old_files_dialog_dispose;
  lg_class_add_field (klass, LgOldFilesDialog, source, G_TYPE_STRING);
  lg_class_add_field (klass, LgOldFilesDialog, problem, G_TYPE_STRING);
  lg_class_add_field (klass, LgOldFilesDialog, tables, GTK_TYPE_STRING_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-old-files-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LgOldFilesDialog, add_button);
  gtk_widget_class_bind_template_child (widget_class, LgOldFilesDialog, form);
  gtk_widget_class_bind_template_child (widget_class, LgOldFilesDialog, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgOldFilesDialog, table_choice);
  gtk_widget_class_bind_template_child (widget_class, LgOldFilesDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_close_request);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
  gtk_widget_class_install_action (widget_class, "files.earlier", "u", move_earlier);
  gtk_widget_class_install_action (widget_class, "files.remove", "u", leave_out);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_old_files_dialog_init (LgOldFilesDialog *self)
{
  self->worker = lg_worker_new (self);
  self->paths = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Reading the old files…"));
  show_files (self, 0);
}
