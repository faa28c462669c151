#include "config.h"

#include "views/changes/lg-entity-window.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "job/recorded/lg-entity.h"
#include "views/changes/lg-change-rows.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-progress-row.h"

#define MAX_SHOWN_VALUES 12
#define MAX_UNCHANGED_VALUES 5

#define LG_TYPE_ENTITY_WINDOW (lg_entity_window_get_type ())
G_DECLARE_FINAL_TYPE (LgEntityWindow, lg_entity_window, LG, ENTITY_WINDOW, AdwWindow)

typedef struct
{
  LgConfig *config;
  LgResult *result;
  const LgTableResult *table;
  guint32 position;
  LgEntityRow *top;
} Query;

struct _LgEntityWindow
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  LgProgressRow *progress_row;
  GtkLabel *note;
  GtkListView *tree;

  LgConfig *config; /* owns the rows' tables */
  LgEntityRow *top;
};

G_DEFINE_FINAL_TYPE (LgEntityWindow, lg_entity_window, ADW_TYPE_WINDOW)

static void
query_free (gpointer data)
{
  Query *query = data;

  lg_entity_row_free (query->top);
  lg_config_unref (query->config);
  lg_result_unref (query->result);
  g_free (query);
}

static GListModel *
model_new (LgEntityRow *const *rows, guint n_rows)
{
  GListStore *store = g_list_store_new (G_TYPE_OBJECT);

  for (guint i = 0; i < n_rows; i++)
    {
      g_autoptr (GObject) item = g_object_new (G_TYPE_OBJECT, NULL);

      g_object_set_data (item, "row", rows[i]);
      g_list_store_append (store, item);
    }
  return G_LIST_MODEL (store);
}

static GListModel *
list_sub_objects (gpointer item, gpointer data)
{
  const GPtrArray *rows = ((const LgEntityRow *) g_object_get_data (item, "row"))->sub_objects;

  return rows->len > 0 ? model_new ((LgEntityRow *const *) rows->pdata, rows->len) : NULL;
}

/* An updated row shows what changes; any other, the values that the tree does not already give. */
static char *
describe_values (const LgEntityRow *row)
{
  GString *text = g_string_new (NULL);
  guint n_left = row->is_changed ? MAX_SHOWN_VALUES : MAX_UNCHANGED_VALUES;

  for (guint i = 0; i < row->values->len; i++)
    {
      const char *name = lg_table_get_column (row->table, i)->name;
      const char *value = row->values->pdata[i];
      g_autofree char *shown = NULL;

      if (row->old_values != NULL ? g_strcmp0 (value, row->old_values->pdata[i]) == 0
                                  : value == NULL || lg_table_is_key_column (row->table, name)
                                        || g_strcmp0 (name, row->table->parent) == 0)
        continue;
      g_string_append (text, text->len > 0 ? "  ·  " : "");
      if (n_left-- == 0)
        return g_string_free (g_string_append (text, "…"), FALSE);
      shown = row->old_values != NULL ? lg_change_describe (row->old_values->pdata[i], value)
                                      : lg_change_describe_value (value);
      g_string_append_printf (text, "%s: %s", name, shown);
    }
  return g_string_free (text, FALSE);
}

static char *
describe_fate (const LgEntityRow *row)
{
  const char *kind = row->moves_away ? _ ("Moved away") : _ (lg_change_kinds[row->kind].label);

  if (!row->is_changed)
    return g_strdup (_ ("Unchanged"));
  /* Translators: "Updated, derived" */
  return row->is_derived ? g_strdup_printf (_ ("%s, derived"), kind) : g_strdup (kind);
}

static GtkWidget *
create_row (const LgEntityRow *row)
{
  GtkBox *lines = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));
  GtkBox *heading = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  g_autofree char *name = g_strdup_printf ("%s %s", row->table->name, row->key);
  g_autofree char *fate = describe_fate (row);
  g_autofree char *values = describe_values (row);
  g_autofree char *spoken = g_strjoin (": ", name, fate, NULL);
  GtkWidget *title = lg_wrapping_label_new (name, row->is_changed ? "heading" : NULL);
  const char *classes[] = { "fate", row->is_changed ? lg_change_kinds[row->kind].name : "dim-label",
                            NULL };

  gtk_widget_set_hexpand (title, TRUE);
  gtk_box_append (heading, title);
  gtk_box_append (heading, g_object_new (GTK_TYPE_LABEL, "label", fate, "valign", GTK_ALIGN_START,
                                         "css-classes", classes, NULL));
  gtk_box_append (lines, GTK_WIDGET (heading));
  if (*values != '\0')
    gtk_box_append (lines, lg_wrapping_label_new (values, row->is_changed ? NULL : "note"));
  if (row->cause != NULL)
    gtk_box_append (lines, lg_wrapping_label_new (row->cause, "cause"));
  lg_set_accessible_name (lines, spoken);
  return GTK_WIDGET (lines);
}

static const LgEntityRow *
get_row (GtkTreeListRow *place)
{
  g_autoptr (GObject) item = gtk_tree_list_row_get_item (place);

  return g_object_get_data (item, "row");
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkTreeListRow *place = gtk_list_item_get_item (item);

  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_TREE_EXPANDER, "list-row", place, "child",
                                               create_row (get_row (place)), NULL));
}

static void
count_changes (const LgEntityRow *row, guint *n_direct, guint *n_derived)
{
  *(row->is_derived ? n_derived : n_direct) += row->is_changed;
  for (guint i = 0; i < row->sub_objects->len; i++)
    count_changes (row->sub_objects->pdata[i], n_direct, n_derived);
}

static void
show_tree (LgEntityWindow *self)
{
  g_autoptr (GtkSingleSelection) selection =
      gtk_single_selection_new (G_LIST_MODEL (gtk_tree_list_model_new (
          model_new (&self->top, 1), FALSE, TRUE, list_sub_objects, NULL, NULL)));

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (selection)); i++)
    {
      g_autoptr (GtkTreeListRow) place = g_list_model_get_item (G_LIST_MODEL (selection), i);

      if (get_row (place)->is_asked_for)
        gtk_single_selection_set_selected (selection, i);
    }
  gtk_list_view_set_model (self->tree, GTK_SELECTION_MODEL (selection));
}

static gpointer
gather_in_thread (LgWork *work, gpointer input, GError **error)
{
  Query *query = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    query->top = lg_entity_gather (project, query->config, query->result, query->table,
                                   query->position, error);
  return NULL;
}

static void
on_gathered (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgEntityWindow *self = owner;
  guint n_direct = 0, n_derived = 0;
  g_autofree char *name = NULL;
  g_autofree char *note = NULL;

  if (error != NULL)
    {
      gtk_label_set_text (self->note, error->message);
      return;
    }
  self->top = g_steal_pointer (&((Query *) input)->top);
  count_changes (self->top, &n_direct, &n_derived);
  name = g_strdup_printf ("%s %s", self->top->table->name, self->top->key);
  note = g_strdup_printf (_ ("Direct changes: %u. Derived changes: %u. The other rows are shown as "
                             "they are stored now."),
                          n_direct, n_derived);
  adw_window_title_set_subtitle (self->title, name);
  gtk_label_set_text (self->note, note);
  show_tree (self);
}

void
lg_show_entity (GtkWidget *parent, LgSession *session, LgResult *result, const LgTableResult *table,
                guint32 position)
{
  static const LgWorkType type = { gather_in_thread, on_gathered, query_free };
  LgEntityWindow *self =
      g_object_new (LG_TYPE_ENTITY_WINDOW, "transient-for", gtk_widget_get_root (parent), NULL);
  LgWorker *worker = lg_worker_new (self);
  Query *query = g_new (Query, 1);

  self->config = lg_config_ref (lg_session_get_config (session));
  *query = (Query){ lg_config_ref (self->config), lg_result_ref (result), table, position };
  lg_progress_row_watch (self->progress_row, worker, _ ("Gathering its rows…"));
  lg_worker_run (worker, &type, lg_session_get_path (session), query);
  gtk_window_present (GTK_WINDOW (self));
}

static void
lg_entity_window_dispose (GObject *object)
{
  LgEntityWindow *self = LG_ENTITY_WINDOW (object);

  if (self->tree != NULL)
    gtk_list_view_set_model (self->tree, NULL);
  g_clear_pointer (&self->top, lg_entity_row_free);
  g_clear_pointer (&self->config, lg_config_unref);
  lg_template_dispose (object);
}

static void
lg_entity_window_class_init (LgEntityWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_entity_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-entity-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LgEntityWindow, title);
  gtk_widget_class_bind_template_child (widget_class, LgEntityWindow, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgEntityWindow, note);
  gtk_widget_class_bind_template_child (widget_class, LgEntityWindow, tree);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_entity_window_init (LgEntityWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
