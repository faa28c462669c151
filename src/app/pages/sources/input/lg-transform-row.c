#include "pages/sources/input/lg-transform-row.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "pages/sources/input/lg-column-choice.h"
#include "pages/sources/input/lg-expression-field.h"
#include "widgets/lg-basics.h"

struct _LgTransformRow
{
  GtkBox parent_instance;

  GtkDropDown *column_choice;
  GtkDropDown *point_choice;
  LgExpressionField *expression;
  GtkLabel *point_note;

  LgTransform *transform;
};

static guint changed_signal;
static guint remove_signal;

G_DEFINE_FINAL_TYPE (LgTransformRow, lg_transform_row, GTK_TYPE_BOX)

static void
on_expression_changed (LgTransformRow *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_point_chosen (LgTransformRow *self)
{
  LgPoint at = gtk_drop_down_get_selected (self->point_choice);

  if (at == GTK_INVALID_LIST_POSITION)
    return;
  gtk_label_set_text (self->point_note, _ (lg_points[at].explanation));
  if (self->transform == NULL)
    return;
  self->transform->at = at;
  lg_expression_field_set_point (self->expression, at);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_column_chosen (LgTransformRow *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self->column_choice);

  if (self->transform == NULL || item == NULL)
    return;
  g_free (self->transform->column);
  self->transform->column = g_strdup (gtk_string_object_get_string (item));
  g_signal_emit (self, changed_signal, 0);
}

static void
on_remove_clicked (LgTransformRow *self)
{
  g_signal_emit (self, remove_signal, 0);
}

GtkWidget *
lg_transform_row_new (const char *project, const LgTable *table, LgTransform *transform)
{
  LgTransformRow *self = g_object_new (LG_TYPE_TRANSFORM_ROW, NULL);
  guint chosen = 0;
  g_autoptr (GListModel) columns = lg_column_choice_new (table, NULL, transform->column, &chosen);
  g_autoptr (GtkStringList) points = gtk_string_list_new (NULL);

  for (const LgChoice *point = lg_points; point->name != NULL; point++)
    gtk_string_list_append (points, _ (point->label));
  gtk_drop_down_set_model (self->point_choice, G_LIST_MODEL (points));
  gtk_drop_down_set_selected (self->point_choice, transform->at);
  gtk_drop_down_set_model (self->column_choice, columns);
  gtk_drop_down_set_selected (self->column_choice, chosen);
  lg_expression_field_edit (self->expression, project, table, transform->at,
                            &transform->expression);
  self->transform = transform;
  return GTK_WIDGET (self);
}

LgTransform *
lg_transform_row_get_transform (LgTransformRow *self)
{
  return self->transform;
}

static void
lg_transform_row_dispose (GObject *object)
{
  LG_TRANSFORM_ROW (object)->transform = NULL;
  lg_template_dispose (object);
}

static void
lg_transform_row_class_init (LgTransformRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_transform_row_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_TRANSFORM_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  remove_signal = g_signal_new ("remove", LG_TYPE_TRANSFORM_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  g_type_ensure (LG_TYPE_EXPRESSION_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-transform-row.ui");
  gtk_widget_class_bind_template_child (widget_class, LgTransformRow, column_choice);
  gtk_widget_class_bind_template_child (widget_class, LgTransformRow, expression);
  gtk_widget_class_bind_template_child (widget_class, LgTransformRow, point_choice);
  gtk_widget_class_bind_template_child (widget_class, LgTransformRow, point_note);
  gtk_widget_class_bind_template_callback (widget_class, on_point_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_column_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_expression_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
lg_transform_row_init (LgTransformRow *self)
{

  gtk_widget_init_template (GTK_WIDGET (self));
}
