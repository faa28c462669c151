#include "config.h"

#include "pages/tables/lg-data-tab.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "pages/tables/lg-row-dialog.h"
#include "store/lg-stored-rows.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-basics.h"

struct _LgDataTab
{
  AdwBin parent_instance;

  LgProgressRow *progress;
  LgGrid *grid;
  GtkWidget *tools;

  LgWorker *worker;
  char *table;
  LgListing *rows; /* NULL while they are loading */
  char *version;   /* of the project, when they were read */
};

typedef struct
{
  LgTable *table;
  char *version; /* set by the thread */
} Reading;

G_DEFINE_FINAL_TYPE (LgDataTab, lg_data_tab, ADW_TYPE_BIN)

static const LgTable *
get_table (LgDataTab *self)
{
  return lg_config_find_table (lg_session_get_config (lg_find_session (GTK_WIDGET (self))),
                               self->table);
}

static void
update_actions (LgDataTab *self)
{
  const LgTable *table = self->rows != NULL ? get_table (self) : NULL;
  gboolean can_edit = table != NULL && table->key->len > 0;
  guint32 origin;
  gboolean has_row = can_edit && lg_grid_get_selected (self->grid, &origin);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "data.add", can_edit);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "data.edit", has_row);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "data.delete", has_row);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  lg_table_free (reading->table);
  g_free (reading->version);
  g_free (reading);
}

static gpointer
list_rows (LgWork *work, gpointer input, GError **error)
{
  Reading *reading = input;
  LgProject *project = lg_work_get_project (work, error);

  reading->version = project != NULL ? lg_project_dup_version (project, error) : NULL;
  return reading->version != NULL ? lg_stored_rows_list (project, reading->table, 0, error) : NULL;
}

static void
on_listed (gpointer owner, gpointer input, gpointer rows, const GError *error)
{
  LgDataTab *self = owner;
  const Reading *reading = input;
  const char *const no_titles[] = { "", NULL };
  g_autoptr (LgListing) nothing = lg_listing_new (no_titles, NULL, 0, NULL, NULL, NULL);

  lg_grid_set_empty_text (
      self->grid,
      error != NULL ? error->message
      : reading->table->key->len > 0
          ? _ ("No rows are stored yet. Load an extract on the Check page, or add a row.")
          : _ ("This table has no key, so it cannot store rows."));
  lg_grid_set_listing (self->grid, rows != NULL ? rows : nothing);
  self->rows = rows != NULL ? lg_listing_ref (rows) : NULL;
  lg_set_text (&self->version, reading->version);
  update_actions (self);
}

void
lg_data_tab_show (LgDataTab *self, const char *table)
{
  static const LgWorkType listing = { list_rows, on_listed, reading_free,
                                      (GDestroyNotify) lg_listing_unref };

  g_clear_pointer (&self->rows, lg_listing_unref);
  if (g_strcmp0 (table, self->table) != 0)
    lg_grid_set_listing (self->grid, NULL);
  lg_set_text (&self->table, table);
  update_actions (self);
  if (table == NULL || get_table (self) == NULL)
    lg_worker_abandon (self->worker);
  else
    lg_worker_run (self->worker, &listing, lg_find_project_path (GTK_WIDGET (self)),
                   g_memdup2 (&(Reading){ lg_table_copy (get_table (self)) }, sizeof (Reading)));
}

static void
change_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgDataTab *self = LG_DATA_TAB (widget);
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (self->rows));
  guint32 origin;

  if (g_str_equal (action, "data.add"))
    lg_edit_row (widget, self->table, LG_CHANGE_ADDED, NULL, NULL);
  else if (lg_grid_get_selected (self->grid, &origin))
    {
      lg_listing_get_row (self->rows, origin, cells);
      lg_edit_row (widget, self->table,
                   g_str_equal (action, "data.edit") ? LG_CHANGE_UPDATED : LG_CHANGE_DELETED, cells,
                   self->version);
    }
}

static void
on_row_activated (LgDataTab *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "data.edit", NULL);
}

static void
lg_data_tab_dispose (GObject *object)
{
  LgDataTab *self = LG_DATA_TAB (object);

  g_clear_pointer (&self->rows, lg_listing_unref);
  g_clear_pointer (&self->table, g_free);
  g_clear_pointer (&self->version, g_free);
  lg_template_dispose (object);
}

static void
lg_data_tab_class_init (LgDataTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_data_tab_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/tables/lg-data-tab.ui");
  gtk_widget_class_bind_template_child (widget_class, LgDataTab, progress);
  gtk_widget_class_bind_template_child (widget_class, LgDataTab, grid);
  gtk_widget_class_bind_template_child (widget_class, LgDataTab, tools);
  gtk_widget_class_bind_template_callback (widget_class, update_actions);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);

  gtk_widget_class_install_action (widget_class, "data.add", NULL, change_row);
  gtk_widget_class_install_action (widget_class, "data.edit", NULL, change_row);
  gtk_widget_class_install_action (widget_class, "data.delete", NULL, change_row);
}

static void
lg_data_tab_init (LgDataTab *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new (self);
  lg_progress_row_watch (self->progress, self->worker, _ ("Reading the stored rows…"));
  lg_grid_add_tool (self->grid, self->tools);
}
