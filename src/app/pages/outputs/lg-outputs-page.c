/* The files that jobs have written, each as a table. Its argument is the path to show (ay). */
#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "pages/outputs/lg-output-files.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-file-export.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-side-list.h"

#define LG_TYPE_OUTPUTS_PAGE (lg_outputs_page_get_type ())
G_DECLARE_FINAL_TYPE (LgOutputsPage, lg_outputs_page, LG, OUTPUTS_PAGE, LgPage)

struct _LgOutputsPage
{
  LgPage parent_instance;

  GtkStack *stack;
  GtkWidget *content;
  GtkWidget *empty_page;
  GtkListBox *list;
  GtkLabel *name_label;
  LgProgressRow *progress_row;
  GtkStack *file_stack;
  LgGrid *grid;
  AdwStatusPage *file_status;
  GtkDropDown *member_choice;

  LgWorker *list_worker;
  LgWorker *read_worker;
  LgWorker *copy_worker;
  GPtrArray *files; /* LgOutputFile, one for each row */
  char *path;       /* of the file that is shown */
};

G_DEFINE_FINAL_TYPE (LgOutputsPage, lg_outputs_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (outputs, .id = "outputs", .title = N_ ("Output Files"), .section = LG_SECTION_TOOL,
                .get_type = lg_outputs_page_get_type, .help = "window-tools.md#output-files");

static void on_member_chosen (LgOutputsPage *self);

static void
offer_members (LgOutputsPage *self, GStrv members)
{
  g_autoptr (GtkStringList) items = gtk_string_list_new ((const char *const *) members);

  g_signal_handlers_block_by_func (self->member_choice, on_member_chosen, self);
  gtk_drop_down_set_model (self->member_choice, G_LIST_MODEL (items));
  g_signal_handlers_unblock_by_func (self->member_choice, on_member_chosen, self);
  gtk_widget_set_visible (GTK_WIDGET (self->member_choice), members != NULL);
}

static gpointer
read_file (LgWork *work, gpointer input, GError **error)
{
  const char *path;
  guint member;

  g_variant_get (input, "(^&ayu)", &path, &member);
  return lg_output_content_read (path, member, lg_work_get_cancellable (work), error);
}

/* After the row number, a simulation's file has just the columns of its table. */
static gboolean
has_columns_of (LgListing *rows, const LgTable *table)
{
  gboolean has = lg_listing_get_n_columns (rows) == table->columns->len + 1;

  for (guint i = 0; has && i < table->columns->len; i++)
    has = g_str_equal (lg_listing_get_titles (rows)[i + 1], lg_table_get_column (table, i)->name);
  return has;
}

static void
declare_columns (LgListing *rows, const LgConfig *config)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];

      if (!has_columns_of (rows, table))
        continue;
      for (guint i = 0; i < table->columns->len; i++)
        {
          const LgColumn *column = lg_table_get_column (table, i);

          lg_listing_declare_column (rows, i + 1, column->type,
                                     lg_table_is_key_column (table, column->name));
        }
      return;
    }
}

static void
on_file_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgOutputsPage *self = owner;
  LgOutputContent *content = result;
  LgListing *rows = error == NULL ? content->rows : NULL;

  if (error != NULL)
    lg_status_page_set_error (self->file_status, _ ("The File Was Not Read"), error);
  else if (rows == NULL)
    g_object_set (self->file_status, "icon-name", "package-x-generic-symbolic", "title",
                  _ ("This Zip Is Empty"), "description",
                  _ ("A simulation that would change nothing writes an empty zip."), NULL);
  else if (!gtk_widget_get_visible (GTK_WIDGET (self->member_choice)))
    offer_members (self, content->members);
  if (rows != NULL)
    declare_columns (rows, lg_session_get_config (lg_page_get_session (owner)));
  lg_grid_set_listing (self->grid, rows);
  gtk_stack_set_visible_child (self->file_stack, rows != NULL ? GTK_WIDGET (self->grid)
                                                              : GTK_WIDGET (self->file_status));
}

static void
show_member (LgOutputsPage *self, guint member)
{
  static const LgWorkType type = { read_file, on_file_read, (GDestroyNotify) g_variant_unref,
                                   (GDestroyNotify) lg_output_content_free };

  lg_grid_set_listing (self->grid, NULL);
  lg_worker_run (self->read_worker, &type, NULL,
                 g_variant_ref_sink (g_variant_new ("(^ayu)", self->path, member)));
}

static void
on_member_chosen (LgOutputsPage *self)
{
  show_member (self, gtk_drop_down_get_selected (self->member_choice));
}

static void
show_file (LgOutputsPage *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (g_strcmp0 (path, self->path) == 0)
    return;
  g_free (self->path);
  self->path = g_strdup (path);
  gtk_label_set_text (self->name_label, name);
  offer_members (self, NULL);
  show_member (self, 0);
}

static void
on_row_selected (LgOutputsPage *self, GtkListBoxRow *row)
{
  if (row != NULL)
    show_file (self, ((LgOutputFile *) self->files->pdata[gtk_list_box_row_get_index (row)])->path);
}

static gpointer
list_files (LgWork *work, gpointer input, GError **error)
{
  return lg_output_files_list (lg_work_get_project_path (work), lg_work_get_cancellable (work),
                               error);
}

static void
on_files_listed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgOutputsPage *self = owner;
  GPtrArray *files = result;
  GtkListBoxRow *chosen = NULL;

  if (error != NULL)
    {
      lg_show_error (owner, _ ("Could Not List the Output Files"), error);
      return;
    }
  lg_list_box_clear (self->list);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  self->files = g_ptr_array_ref (files);
  for (guint i = 0; i < files->len; i++)
    {
      const LgOutputFile *file = files->pdata[i];
      GtkListBoxRow *row = lg_side_list_add (self->list, file->group, file->title, file->note);

      if (self->path != NULL ? g_str_equal (file->path, self->path) : i == 0)
        chosen = row;
    }
  gtk_stack_set_visible_child (
      self->stack, files->len > 0 || self->path != NULL ? self->content : self->empty_page);
  gtk_list_box_select_row (self->list, chosen);
}

static void
reload (LgPage *page)
{
  static const LgWorkType type = { list_files, on_files_listed, NULL,
                                   (GDestroyNotify) g_ptr_array_unref };

  lg_worker_run (LG_OUTPUTS_PAGE (page)->list_worker, &type, lg_page_get_project_path (page), NULL);
}

static void
lg_outputs_page_enter (LgPage *page, GVariant *argument)
{
  if (argument != NULL)
    show_file (LG_OUTPUTS_PAGE (page), g_variant_get_bytestring (argument));
  reload (page);
}

static void
on_copy_path_chosen (gpointer owner, const char *path)
{
  LgOutputsPage *self = owner;

  lg_export_copy (self->copy_worker, self->path, path);
}

static void
activate_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgOutputsPage *self = LG_OUTPUTS_PAGE (widget);

  if (self->path != NULL)
    lg_choose_save_path (widget, _ ("Save a Copy"), gtk_label_get_text (self->name_label),
                         on_copy_path_chosen, self);
}

static void
activate_open_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *path = LG_OUTPUTS_PAGE (widget)->path;
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  g_autofree char *uri = folder != NULL ? g_filename_to_uri (folder, NULL, NULL) : NULL;

  if (uri != NULL)
    gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (widget)), uri, GDK_CURRENT_TIME);
}

static void
lg_outputs_page_dispose (GObject *object)
{
  lg_template_dispose (object);
  g_clear_pointer (&LG_OUTPUTS_PAGE (object)->path, g_free);
  g_clear_pointer (&LG_OUTPUTS_PAGE (object)->files, g_ptr_array_unref);
}

static void
lg_outputs_page_class_init (LgOutputsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  LG_PAGE_CLASS (klass)->data_changed = reload;
  G_OBJECT_CLASS (klass)->dispose = lg_outputs_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_outputs_page_enter;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/outputs/lg-outputs-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, content);
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, empty_page);
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, list);
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, name_label);
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, file_stack);
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, grid);
  gtk_widget_class_bind_template_child (widget_class, LgOutputsPage, file_status);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_install_action (widget_class, "outputs.save", NULL, activate_save);
  gtk_widget_class_install_action (widget_class, "outputs.open-folder", NULL, activate_open_folder);
}

static void
lg_outputs_page_init (LgOutputsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->list_worker = lg_worker_new (self);
  self->read_worker = lg_worker_new (self);
  self->copy_worker = lg_worker_new_queue (self);
  lg_progress_row_watch (self->progress_row, self->read_worker, _ ("Reading the file…"));
  lg_side_list_init (self->list);

  self->member_choice = g_object_new (GTK_TYPE_DROP_DOWN, "visible", FALSE, "tooltip-text",
                                      _ ("File in the Zip"), NULL);
  lg_set_accessible_name (self->member_choice, _ ("File in the Zip"));
  g_signal_connect_swapped (self->member_choice, "notify::selected", G_CALLBACK (on_member_chosen),
                            self);
  lg_grid_add_tool (self->grid, GTK_WIDGET (self->member_choice));
}
