#include "views/upload/lg-layout-columns.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "views/upload/lg-layout-column-form.h"
#include "widgets/lg-basics.h"

struct _LgLayoutColumns
{
  AdwBin parent_instance;

  GtkListBox *list;
  LgForm *form;

  LgUploadLayout *layout;
  const LgTable *table;
  LgLayoutColumnForm state;
  gboolean is_filling;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgLayoutColumns, lg_layout_columns, ADW_TYPE_BIN)

static int
get_selected (LgLayoutColumns *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  return row != NULL ? gtk_list_box_row_get_index (row) : -1;
}

static void
describe_row (LgLayoutColumns *self, guint place)
{
  const LgUploadColumn *column = self->layout->columns->pdata[place];
  GObject *row = G_OBJECT (gtk_list_box_get_row_at_index (self->list, (int) place));
  const char *header = lg_upload_column_get_header (column);
  g_autofree char *source = NULL;

  if (column->column == NULL)
    source = column->value != NULL ? g_strdup_printf (_ ("always “%s”"), column->value)
                                   : g_strdup (_ ("empty"));
  else if (!g_str_equal (column->column, header))
    source = g_strdup (column->column);
  gtk_label_set_text (g_object_get_data (row, "header"), header);
  gtk_label_set_text (g_object_get_data (row, "source"), source != NULL ? source : "");
  lg_set_accessible_name (row, header);
}

static void
show_selected (LgLayoutColumns *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int place, n_columns;

  if (self->is_filling)
    return;
  place = get_selected (self);
  n_columns = (int) self->layout->columns->len;
  lg_form_show (self->form, NULL, NULL);
  lg_layout_column_form_clear (&self->state);
  gtk_widget_action_set_enabled (widget, "columns.up", place > 0);
  gtk_widget_action_set_enabled (widget, "columns.down", place >= 0 && place + 1 < n_columns);
  gtk_widget_action_set_enabled (widget, "columns.remove", place >= 0 && n_columns > 1);
  if (place < 0)
    return;
  lg_layout_column_form_init (&self->state, self->layout, self->table,
                              self->layout->columns->pdata[place]);
  lg_form_show (self->form, lg_layout_column_form_build, &self->state);
}

static GdkContentProvider *
on_drag_prepared (GtkDragSource *source, double x, double y, GtkWidget *row)
{
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (row);
  g_autoptr (GdkPaintable) still = gdk_paintable_get_current_image (picture);

  gtk_drag_source_set_icon (source, still, (int) x, (int) y);
  return gdk_content_provider_new_typed (GTK_TYPE_LIST_BOX_ROW, row);
}

static void move_column (LgLayoutColumns *self, guint from, guint to);

static gboolean
on_dropped (GtkDropTarget *target, const GValue *value, double x, double y, GtkListBoxRow *row)
{
  GtkWidget *list = gtk_widget_get_parent (GTK_WIDGET (row));
  GtkListBoxRow *dragged = g_value_get_object (value);

  if (gtk_widget_get_parent (GTK_WIDGET (dragged)) != list)
    return FALSE;
  move_column (LG_LAYOUT_COLUMNS (gtk_widget_get_ancestor (list, LG_TYPE_LAYOUT_COLUMNS)),
               gtk_list_box_row_get_index (dragged), gtk_list_box_row_get_index (row));
  return TRUE;
}

static void
add_label (GtkWidget *row, const char *key, const char *css_class)
{
  GtkWidget *label = lg_label_new ("", css_class);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", css_class == NULL, NULL);
  g_object_set_data (G_OBJECT (row), key, label);
  gtk_box_append (GTK_BOX (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (row))), label);
}

static void
append_row (LgLayoutColumns *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkDragSource *source = g_object_new (GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE, NULL);
  GtkDropTarget *target = gtk_drop_target_new (GTK_TYPE_LIST_BOX_ROW, GDK_ACTION_MOVE);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "list-drag-handle-symbolic",
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  add_label (row, "header", NULL);
  add_label (row, "source", "dim-label");
  g_signal_connect (source, "prepare", G_CALLBACK (on_drag_prepared), row);
  g_signal_connect (target, "drop", G_CALLBACK (on_dropped), row);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (target));
  gtk_list_box_append (self->list, row);
}

/* Rows stay where they are and take new texts, so that none goes from under a drag or the focus. */
static void
show_columns (LgLayoutColumns *self, guint selected)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list));
  int n_columns = (int) self->layout->columns->len;
  GtkListBoxRow *row;

  self->is_filling = TRUE;
  for (int place = 0; place < n_columns; place++)
    {
      if (gtk_list_box_get_row_at_index (self->list, place) == NULL)
        append_row (self);
      describe_row (self, place);
    }
  row = gtk_list_box_get_row_at_index (self->list, MIN ((int) selected, n_columns - 1));
  gtk_list_box_select_row (self->list, row);
  if (focus != NULL && row != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (row));
  while ((row = gtk_list_box_get_row_at_index (self->list, n_columns)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  self->is_filling = FALSE;
  show_selected (self);
}

static void
finish_edit (LgLayoutColumns *self, guint selected)
{
  show_columns (self, selected);
  g_signal_emit (self, changed_signal, 0);
}

static void
move_column (LgLayoutColumns *self, guint from, guint to)
{
  GPtrArray *columns = self->layout->columns;

  g_ptr_array_insert (columns, (int) to, g_ptr_array_steal_index (columns, from));
  finish_edit (self, to);
}

static void
on_move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgLayoutColumns *self = LG_LAYOUT_COLUMNS (widget);
  int place = get_selected (self);

  move_column (self, place, g_str_equal (action, "columns.up") ? place - 1 : place + 1);
}

static void
on_add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgLayoutColumns *self = LG_LAYOUT_COLUMNS (widget);
  LgUploadColumn *column = lg_upload_column_new ();
  int place = get_selected (self) + 1;

  column->header = g_strdup (_ ("New Column"));
  g_ptr_array_insert (self->layout->columns, place, column);
  finish_edit (self, place);
  gtk_widget_child_focus (GTK_WIDGET (self->form), GTK_DIR_TAB_FORWARD);
}

static void
on_remove (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgLayoutColumns *self = LG_LAYOUT_COLUMNS (widget);
  int place = get_selected (self);

  lg_form_show (self->form, NULL, NULL);
  g_ptr_array_remove_index (self->layout->columns, place);
  finish_edit (self, place);
}

static void
on_form_changed (LgLayoutColumns *self)
{
  lg_layout_column_form_apply (&self->state);
  describe_row (self, get_selected (self));
  g_signal_emit (self, changed_signal, 0);
}

void
lg_layout_columns_edit (LgLayoutColumns *self, LgUploadLayout *layout, const LgTable *table)
{
  guint selected = layout == self->layout ? MAX (get_selected (self), 0) : 0;

  self->layout = layout;
  self->table = table;
  show_columns (self, selected);
}

const char *
lg_layout_columns_get_problem (LgLayoutColumns *self)
{
  return lg_form_get_problem (self->form);
}

static void
lg_layout_columns_dispose (GObject *object)
{
  LgLayoutColumns *self = LG_LAYOUT_COLUMNS (object);

  self->is_filling = TRUE;
  adw_bin_set_child (ADW_BIN (self), NULL);
  lg_layout_column_form_clear (&self->state);
  lg_template_dispose (object);
}

static void
lg_layout_columns_class_init (LgLayoutColumnsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_layout_columns_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_LAYOUT_COLUMNS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (LG_TYPE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-layout-columns.ui");
  gtk_widget_class_bind_template_child (widget_class, LgLayoutColumns, list);
  gtk_widget_class_bind_template_child (widget_class, LgLayoutColumns, form);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_form_changed);
  gtk_widget_class_install_action (widget_class, "columns.add", NULL, on_add);
  gtk_widget_class_install_action (widget_class, "columns.remove", NULL, on_remove);
  gtk_widget_class_install_action (widget_class, "columns.up", NULL, on_move);
  gtk_widget_class_install_action (widget_class, "columns.down", NULL, on_move);
}

static void
lg_layout_columns_init (LgLayoutColumns *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
