/* The SQL console: a schema tree, a query and its result. Its argument is a query to run (s). */
#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "pages/console/lg-schema-tree.h"
#include "store/lg-console.h"
#include "store/lg-query-text.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-sql-view.h"

/* So that a look at a table of millions is immediate, and a query without end still answers. */
#define FIRST_ROWS 10000

#define LG_TYPE_CONSOLE_PAGE (lg_console_page_get_type ())
G_DECLARE_FINAL_TYPE (LgConsolePage, lg_console_page, LG, CONSOLE_PAGE, LgPage)

struct _LgConsolePage
{
  LgPage parent_instance;

  LgSchemaTree *tree;
  LgSqlView *editor;
  LgProgressRow *progress_row;
  GtkWidget *more_bar;
  GtkLabel *more_label;
  GtkStack *results;
  AdwStatusPage *status_page;
  LgGrid *grid;

  LgWorker *query_worker;
  LgWorker *schema_worker;
  LgWorker *save_worker;
  char *shown_sql;   /* whose result the grid has */
  char *saved_name;  /* of the query last opened or saved */
  char *doomed_name; /* of the query that the user is asked about deleting */
};

G_DEFINE_FINAL_TYPE (LgConsolePage, lg_console_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (console, .id = "console", .title = N_ ("SQL Console"), .section = LG_SECTION_TOOL,
                .get_type = lg_console_page_get_type, .help = "window-tools.md#sql-console");

typedef struct
{
  char *sql;
  char *name; /* to save it under */
  gboolean wants_all;
  gboolean has_more;
  int error_offset;
} Query;

static Query *
query_new (const char *sql, const char *name)
{
  Query *query = g_new0 (Query, 1);

  *query = (Query){ .sql = g_strdup (sql), .name = g_strdup (name), .error_offset = -1 };
  return query;
}

static void
query_free (gpointer data)
{
  Query *query = data;

  g_free (query->sql);
  g_free (query->name);
  g_free (query);
}

static gboolean
is_among_first (gpointer data, guint32 origin, const LgCell *cells)
{
  return origin < FIRST_ROWS;
}

static gpointer
run_query (LgWork *work, gpointer input, GError **error)
{
  Query *query = input;
  LgProject *project = lg_work_get_project (work, error);
  g_autoptr (LgListing) rows = NULL;

  if (project == NULL || !lg_console_check_query (project, query->sql, &query->error_offset, error))
    return NULL;
  rows = lg_console_list (project, query->sql, query->wants_all ? 0 : FIRST_ROWS + 1, error);
  query->has_more = rows != NULL && !query->wants_all && lg_listing_get_n_rows (rows) > FIRST_ROWS;
  return query->has_more ? lg_listing_filter (rows, is_among_first, NULL, NULL, error)
                         : g_steal_pointer (&rows);
}

static void
on_query_done (gpointer owner, gpointer input, gpointer rows, const GError *error)
{
  LgConsolePage *self = owner;
  Query *query = input;
  g_autofree char *text = lg_sql_view_dup_text (self->editor);
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  if (cancelled && query->wants_all)
    return;
  g_free (self->shown_sql);
  self->shown_sql = g_strdup (query->sql);
  gtk_widget_set_visible (self->more_bar, error == NULL && query->has_more);
  lg_grid_set_listing (self->grid, rows);
  if (error != NULL)
    lg_status_page_set_error (self->status_page,
                              cancelled ? _ ("Query Cancelled") : _ ("The Query Could Not Run"),
                              error);
  gtk_stack_set_visible_child (self->results, error != NULL ? GTK_WIDGET (self->status_page)
                                                            : GTK_WIDGET (self->grid));
  if (g_str_equal (text, query->sql))
    lg_sql_view_mark_error (self->editor, query->error_offset);
}

static void
start_query (LgConsolePage *self, const char *sql, gboolean wants_all)
{
  static const LgWorkType type = { run_query, on_query_done, query_free,
                                   (GDestroyNotify) lg_listing_unref };
  Query *query = query_new (sql, NULL);

  query->wants_all = wants_all;
  lg_worker_run (self->query_worker, &type, lg_page_get_project_path (self), query);
}

static void
activate_run (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *sql = lg_sql_view_dup_text (LG_CONSOLE_PAGE (widget)->editor);

  start_query (LG_CONSOLE_PAGE (widget), sql, FALSE);
}

static void
activate_run_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  start_query (LG_CONSOLE_PAGE (widget), LG_CONSOLE_PAGE (widget)->shown_sql, TRUE);
}

static gpointer
load_schema (LgWork *work, gpointer input, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_schema_load (project, error) : NULL;
}

static void
on_schema_loaded (gpointer owner, gpointer input, gpointer schema, const GError *error)
{
  LgConsolePage *self = owner;

  if (error != NULL)
    {
      lg_show_error (owner, _ ("Could Not List the Tables"), error);
      return;
    }
  lg_schema_tree_show (self->tree, schema);
  lg_sql_view_set_words (self->editor, lg_schema_get_words (schema));
}

static void
reload_schema (LgConsolePage *self)
{
  static const LgWorkType type = { load_schema, on_schema_loaded, NULL,
                                   (GDestroyNotify) lg_schema_unref };

  lg_worker_run (self->schema_worker, &type, lg_page_get_project_path (self), NULL);
}

static gpointer
save_query (LgWork *work, gpointer input, GError **error)
{
  Query *query = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_console_save_query (project, query->name, query->sql, error);
  return NULL;
}

static void
on_query_saved (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  if (error != NULL)
    lg_show_error (owner, _ ("Could Not Change the Saved Queries"), error);
  reload_schema (owner);
}

/* A NULL @sql deletes it. */
static void
start_saving (LgConsolePage *self, const char *name, const char *sql)
{
  static const LgWorkType type = { save_query, on_query_saved, query_free };

  lg_worker_run (self->save_worker, &type, lg_page_get_project_path (self), query_new (sql, name));
}

static void
remember_name (LgConsolePage *self, const char *name)
{
  g_free (self->saved_name);
  self->saved_name = g_strdup (name);
}

static char *
dup_typed_name (AdwMessageDialog *dialog)
{
  GtkEditable *entry = GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog));

  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

static void
on_name_changed (LgConsolePage *self, GtkWidget *entry)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (gtk_widget_get_root (entry));
  g_autofree char *name = dup_typed_name (dialog);
  gboolean exists = lg_schema_tree_find_saved (self->tree, name) != NULL;

  adw_message_dialog_set_response_enabled (dialog, "confirm", *name != '\0');
  adw_message_dialog_set_response_label (dialog, "confirm", exists ? _ ("_Replace") : _ ("_Save"));
}

static void
on_name_confirmed (LgConsolePage *self, const char *response, AdwMessageDialog *dialog)
{
  g_autofree char *name = dup_typed_name (dialog);
  g_autofree char *sql = lg_sql_view_dup_text (self->editor);

  remember_name (self, name);
  start_saving (self, name, sql);
}

static void
activate_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgConsolePage *self = LG_CONSOLE_PAGE (widget);
  AdwMessageDialog *dialog =
      lg_question_new (widget, _ ("Save Query"), _ ("It is kept in the project, under this name."),
                       _ ("_Save"), ADW_RESPONSE_SUGGESTED);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "text",
                                   self->saved_name != NULL ? self->saved_name : "", NULL);

  lg_set_accessible_name (entry, _ ("Name"));
  adw_message_dialog_set_extra_child (dialog, entry);
  on_name_changed (self, entry);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_name_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "response::confirm", G_CALLBACK (on_name_confirmed), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static void
on_delete_confirmed (gpointer self)
{
  start_saving (self, LG_CONSOLE_PAGE (self)->doomed_name, NULL);
}

static void
activate_delete (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgConsolePage *self = LG_CONSOLE_PAGE (widget);
  const char *name = g_variant_get_string (parameter, NULL);
  g_autofree char *body = g_strdup_printf (_ ("“%s” will be removed from the project."), name);

  g_free (self->doomed_name);
  self->doomed_name = g_strdup (name);
  lg_confirm (GTK_WIDGET (self), _ ("Delete Query?"), body, _ ("_Delete"), ADW_RESPONSE_DESTRUCTIVE,
              on_delete_confirmed, self);
}

static void
open_query (LgConsolePage *self, const char *sql, const char *saved_name)
{
  remember_name (self, saved_name);
  lg_sql_view_insert (self->editor, sql, TRUE);
  start_query (self, sql, FALSE);
}

static void
activate_open (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *sql, *saved_name;

  g_variant_get (parameter, "(^&aym&s)", &sql, &saved_name);
  open_query (LG_CONSOLE_PAGE (widget), sql, saved_name);
}

static void
activate_insert (GtkWidget *widget, const char *action, GVariant *name)
{
  g_autofree char *quoted = lg_query_dup_name (g_variant_get_string (name, NULL));

  lg_sql_view_insert (LG_CONSOLE_PAGE (widget)->editor, quoted, FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (LG_CONSOLE_PAGE (widget)->editor));
}

static void
update_actions (LgConsolePage *self)
{
  g_autofree char *sql = g_strstrip (lg_sql_view_dup_text (self->editor));

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "console.run", *sql != '\0');
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "console.save", *sql != '\0');
}

static void
lg_console_page_enter (LgPage *page, GVariant *argument)
{
  LgConsolePage *self = LG_CONSOLE_PAGE (page);

  if (argument != NULL)
    open_query (self, g_variant_get_string (argument, NULL), NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self->editor));
}

static void
lg_console_page_constructed (GObject *object)
{
  G_OBJECT_CLASS (lg_console_page_parent_class)->constructed (object);
  g_signal_connect_object (lg_page_get_session (LG_PAGE (object)), "data-changed",
                           G_CALLBACK (reload_schema), object, G_CONNECT_SWAPPED);
  reload_schema (LG_CONSOLE_PAGE (object));
}

static void
lg_console_page_dispose (GObject *object)
{
  g_clear_pointer (&LG_CONSOLE_PAGE (object)->shown_sql, g_free);
  g_clear_pointer (&LG_CONSOLE_PAGE (object)->saved_name, g_free);
  g_clear_pointer (&LG_CONSOLE_PAGE (object)->doomed_name, g_free);
  lg_template_dispose (object);
}

static void
lg_console_page_class_init (LgConsolePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_console_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_console_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_console_page_enter;

  g_type_ensure (LG_TYPE_SCHEMA_TREE);
  g_type_ensure (LG_TYPE_SQL_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/console/lg-console-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgConsolePage, tree);
  gtk_widget_class_bind_template_child (widget_class, LgConsolePage, editor);
  gtk_widget_class_bind_template_child (widget_class, LgConsolePage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgConsolePage, more_bar);
  gtk_widget_class_bind_template_child (widget_class, LgConsolePage, more_label);
  gtk_widget_class_bind_template_child (widget_class, LgConsolePage, results);
  gtk_widget_class_bind_template_child (widget_class, LgConsolePage, status_page);
  gtk_widget_class_bind_template_child (widget_class, LgConsolePage, grid);
  gtk_widget_class_bind_template_callback (widget_class, update_actions);
  gtk_widget_class_install_action (widget_class, "console.run", NULL, activate_run);
  gtk_widget_class_install_action (widget_class, "console.run-all", NULL, activate_run_all);
  gtk_widget_class_install_action (widget_class, "console.save", NULL, activate_save);
  gtk_widget_class_install_action (widget_class, "console.open", "(ayms)", activate_open);
  gtk_widget_class_install_action (widget_class, "console.insert", "s", activate_insert);
  gtk_widget_class_install_action (widget_class, "console.delete", "s", activate_delete);
}

static void
lg_console_page_init (LgConsolePage *self)
{
  g_autofree char *limit = lg_count_format (FIRST_ROWS);
  g_autofree char *more = g_strdup_printf (
      _ ("These are the first %s rows. Searching, sorting and exporting cover only them."), limit);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->query_worker = lg_worker_new (self);
  self->schema_worker = lg_worker_new (self);
  self->save_worker = lg_worker_new (self);
  lg_progress_row_watch (self->progress_row, self->query_worker, _ ("Running the query…"));
  lg_grid_set_empty_text (self->grid, _ ("The query found no rows."));
  gtk_label_set_text (self->more_label, more);
  update_actions (self);
}
