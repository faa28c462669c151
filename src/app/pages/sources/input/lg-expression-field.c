#include "pages/sources/input/lg-expression-field.h"

#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "forms/lg-form.h"
#include "store/lg-console.h"
#include "widgets/lg-sql-view.h"
#include "widgets/lg-basics.h"

typedef struct
{
  LgTable *table;
  LgPoint at;
  char *expression;
  int offset;
} Trial;

struct _LgExpressionField
{
  GtkBox parent_instance;

  LgSqlView *expression;
  GtkLabel *problem;

  const char *project;
  const LgTable *table;
  LgPoint at;
  char **slot;
  LgWorker *worker;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgExpressionField, lg_expression_field, GTK_TYPE_BOX)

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
    lg_console_check_transform (project, trial->table, trial->at, trial->expression, &trial->offset,
                                error);
  return NULL;
}

static void
on_tried (gpointer owner, gpointer trial, gpointer result, const GError *error)
{
  LgExpressionField *self = owner;

  gtk_label_set_text (self->problem, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  lg_sql_view_mark_error (self->expression, error != NULL ? ((Trial *) trial)->offset : -1);
}

static void
try_expression (LgExpressionField *self)
{
  static const LgWorkType type = { try_in_thread, on_tried, trial_free };
  Trial *trial = g_new (Trial, 1);

  *trial = (Trial){ lg_table_copy (self->table), self->at, g_strdup (*self->slot), -1 };
  lg_worker_run (self->worker, &type, self->project, trial);
}

static void
on_expression_changed (LgExpressionField *self)
{
  g_free (*self->slot);
  *self->slot = lg_sql_view_dup_text (self->expression);
  try_expression (self);
  g_signal_emit (self, changed_signal, 0);
}

void
lg_expression_field_edit (LgExpressionField *self, const char *project, const LgTable *table,
                          LgPoint at, char **slot)
{
  g_autoptr (GPtrArray) words = lg_table_list_columns (table, 0);

  g_ptr_array_add (words, NULL);
  lg_sql_view_set_words (self->expression, (const char *const *) words->pdata);
  lg_sql_view_set_text (self->expression, *slot);
  self->project = project;
  self->table = table;
  self->at = at;
  self->slot = slot;
}

void
lg_expression_field_set_point (LgExpressionField *self, LgPoint at)
{
  self->at = at;
  if (**self->slot != '\0')
    try_expression (self);
}

static void
lg_expression_field_class_init (LgExpressionFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_EXPRESSION_FIELD, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (LG_TYPE_SQL_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-expression-field.ui");
  gtk_widget_class_bind_template_child (widget_class, LgExpressionField, expression);
  gtk_widget_class_bind_template_child (widget_class, LgExpressionField, problem);
  gtk_widget_class_bind_template_callback (widget_class, on_expression_changed);
}

static void
lg_expression_field_init (LgExpressionField *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
