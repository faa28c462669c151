#include "pages/sources/input/lg-transform-list.h"

#include "core/lg-page.h"
#include "pages/sources/input/lg-transform-row.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-basics.h"

struct _LgTransformList
{
  GtkBox parent_instance;

  GtkBox *rows;

  const char *project;
  const LgTable *table;
  GPtrArray *transforms;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgTransformList, lg_transform_list, GTK_TYPE_BOX)

static void
tell_changed (LgTransformList *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_removed (LgTransformList *self, LgTransformRow *row)
{
  LgTransform *transform = lg_transform_row_get_transform (row);

  gtk_box_remove (self->rows, GTK_WIDGET (row));
  g_ptr_array_remove (self->transforms, transform);
  tell_changed (self);
}

static GtkWidget *
add_row (LgTransformList *self, LgTransform *transform)
{
  GtkWidget *row = lg_transform_row_new (self->project, self->table, transform);

  g_signal_connect_swapped (row, "changed", G_CALLBACK (tell_changed), self);
  g_signal_connect_swapped (row, "remove", G_CALLBACK (on_removed), self);
  gtk_box_append (self->rows, row);
  return row;
}

static void
on_add_clicked (LgTransformList *self)
{
  LgTransform *transform = lg_transform_new (lg_table_get_column (self->table, 0)->name, "");

  g_ptr_array_add (self->transforms, transform);
  gtk_widget_child_focus (add_row (self, transform), GTK_DIR_TAB_FORWARD);
  tell_changed (self);
}

void
lg_transform_list_edit (LgTransformList *self, const char *project, const LgTable *table,
                        GPtrArray *transforms)
{
  lg_box_clear (self->rows);
  self->project = project;
  self->table = table;
  self->transforms = transforms;
  for (guint i = 0; i < transforms->len; i++)
    add_row (self, transforms->pdata[i]);
}

static void
lg_transform_list_class_init (LgTransformListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_TRANSFORM_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-transform-list.ui");
  gtk_widget_class_bind_template_child (widget_class, LgTransformList, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
}

static void
lg_transform_list_init (LgTransformList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
