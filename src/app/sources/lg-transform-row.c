#include "sources/lg-transform-row.h"

#include <glib/gi18n-lib.h>

#include "console/lg-sql-view.h"
#include "shell/lg-page.h"
#include "shell/lg-worker.h"
#include "sources/lg-column-choice.h"
#include "store/lg-console.h"

typedef struct
{
  LgTable *table;
  char *expression;
  int offset;
} Trial;

struct _LgTransformRow
{
  GtkBox parent_instance;

  GtkDropDown *column_choice;
  LgSqlView *expression;
  GtkLabel *problem;

  const char *project;
  const LgTable *table;
  LgTransform *transform;
  LgWorker *worker;
};

static guint changed_signal;
static guint remove_signal;

G_DEFINE_FINAL_TYPE (LgTransformRow, lg_transform_row, GTK_TYPE_BOX)

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  lg_table_free (trial->table);
  g_free (trial->expression);
  g_free (trial);
}

static gpointer
try_in_thread (LgWork *work, gpointer input, GError **error)
{
  Trial *trial = input;
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_console_check_expression (project, trial->table, trial->expression, &trial->offset, error);
  return NULL;
}

static void
on_tried (gpointer owner, gpointer trial, gpointer result, const GError *error)
{
  LgTransformRow *self = owner;

  gtk_label_set_text (self->problem, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  lg_sql_view_mark_error (self->expression, error != NULL ? ((Trial *) trial)->offset : -1);
}

static void
on_expression_changed (LgTransformRow *self)
{
  static const LgWorkType type = { try_in_thread, on_tried, trial_free };
  Trial *trial = g_new (Trial, 1);

  g_free (self->transform->expression);
  self->transform->expression = lg_sql_view_dup_text (self->expression);
  *trial = (Trial){ lg_table_copy (self->table), g_strdup (self->transform->expression), -1 };
  lg_worker_run (self->worker, &type, self->project, trial);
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
  g_autoptr (GListModel) columns = lg_column_choice_new (table, NULL);
  g_autofree const char **words = g_new0 (const char *, table->columns->len + 1);

  for (guint i = 0; i < table->columns->len; i++)
    words[i] = lg_table_get_column (table, i)->name;
  gtk_drop_down_set_model (self->column_choice, columns);
  gtk_drop_down_set_selected (self->column_choice, lg_table_find_column (table, transform->column));
  lg_sql_view_set_words (self->expression, words);
  lg_sql_view_set_text (self->expression, transform->expression);
  self->project = project;
  self->table = table;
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
  gtk_widget_dispose_template (GTK_WIDGET (object), LG_TYPE_TRANSFORM_ROW);
  G_OBJECT_CLASS (lg_transform_row_parent_class)->dispose (object);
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
  g_type_ensure (LG_TYPE_SQL_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-transform-row.ui");
  gtk_widget_class_bind_template_child (widget_class, LgTransformRow, column_choice);
  gtk_widget_class_bind_template_child (widget_class, LgTransformRow, expression);
  gtk_widget_class_bind_template_child (widget_class, LgTransformRow, problem);
  gtk_widget_class_bind_template_callback (widget_class, on_column_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_expression_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
lg_transform_row_init (LgTransformRow *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
