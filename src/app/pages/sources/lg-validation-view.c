#include "pages/sources/lg-validation-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-verdict.h"

struct _LgValidationView
{
  AdwBin parent_instance;

  LgProgressRow *progress_row;
  LgVerdict *verdict;
  GtkDropDown *table_choice;
  GtkBox *faults;
  LgGrid *grid;

  char *state; /* a property: what is below the verdict, "faults" or "sample"; or NULL */
  LgWorker *worker;
  GTask *task;
  LgValidation *validation;
};

G_DEFINE_FINAL_TYPE (LgValidationView, lg_validation_view, ADW_TYPE_BIN)

static void
answer (LgValidationView *self, gboolean has_result)
{
  g_autoptr (GTask) task = g_steal_pointer (&self->task);

  if (task != NULL)
    g_task_return_boolean (task, has_result);
}

static void
show_sample (LgValidationView *self)
{
  guint position = gtk_drop_down_get_selected (self->table_choice);
  const GPtrArray *inputs = self->validation != NULL ? self->validation->inputs : NULL;

  lg_grid_set_listing (self->grid, inputs != NULL && position < inputs->len
                                       ? ((LgInputValidation *) inputs->pdata[position])->sample
                                       : NULL);
}

static void
forget_result (LgValidationView *self)
{
  lg_worker_abandon (self->worker);
  answer (self, FALSE);
  g_clear_pointer (&self->validation, lg_validation_free);
  show_sample (self);
  lg_box_clear (self->faults);
  g_object_set (self, "state", NULL, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->table_choice), FALSE);
}

void
lg_validation_view_clear (LgValidationView *self)
{
  forget_result (self);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* Faults stay, since they are what the user is working through. */
void
lg_validation_view_outdate (LgValidationView *self)
{
  if (self->validation == NULL || self->validation->n_faults == 0)
    forget_result (self);
  lg_verdict_set_text (self->verdict, LG_TONE_NEUTRAL,
                       _ ("The source has changed. Validate it again."), NULL);
}

static void
add_fault (LgValidationView *self, const LgInputValidation *input, const LgFault *fault)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
  g_autofree char *message = self->validation->inputs->len > 1
                                 ? g_strdup_printf ("%s: %s", input->table, fault->message)
                                 : g_strdup (fault->message);

  gtk_box_append (box, lg_wrapping_label_new (message, "heading"));
  for (guint i = 0; i < fault->steps->len; i++)
    {
      g_autofree char *step =
          g_strdup_printf ("%u. %s", i + 1, (const char *) fault->steps->pdata[i]);

      gtk_box_append (box, lg_wrapping_label_new (step, "step"));
    }
  gtk_box_append (self->faults, GTK_WIDGET (box));
}

static void
show_result (LgValidationView *self)
{
  const GPtrArray *inputs = self->validation->inputs;
  gboolean passed = self->validation->n_faults == 0;
  gboolean has_sample = FALSE;
  g_autofree char *verdict = lg_validation_dup_verdict (self->validation);
  g_autoptr (GtkStringList) tables = gtk_string_list_new (NULL);

  lg_verdict_set_text (self->verdict, passed ? LG_TONE_GOOD : LG_TONE_BAD, verdict,
                       passed ? NULL : _ ("Edits are saved only once it passes."));
  for (guint i = 0; i < inputs->len; i++)
    {
      const LgInputValidation *input = inputs->pdata[i];

      has_sample |= input->sample != NULL;
      gtk_string_list_append (tables, input->table);
      for (guint f = 0; f < input->faults->len; f++)
        add_fault (self, input, input->faults->pdata[f]);
    }
  gtk_drop_down_set_model (self->table_choice, G_LIST_MODEL (tables));
  show_sample (self);
  g_object_set (self, "state", passed ? (has_sample ? "sample" : NULL) : "faults", NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->table_choice), passed && has_sample && inputs->len > 1);
}

static gpointer
validate_in_thread (LgWork *work, gpointer request, GError **error)
{
  return lg_source_validate (request, lg_work_get_cancellable (work), error);
}

static void
on_validated (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  LgValidationView *self = owner;
  LgValidation *validation = result;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    lg_validation_view_clear (self);
  else if (error != NULL)
    lg_verdict_set_text (self->verdict, LG_TONE_BAD, _ ("The source could not be validated."),
                         error->message);
  else
    {
      self->validation = g_memdup2 (validation, sizeof *validation);
      g_ptr_array_ref (validation->inputs);
      show_result (self);
    }
  answer (self, error == NULL);
}

void
lg_validation_view_run (LgValidationView *self, LgRequest *request, GTask *task)
{
  static const LgWorkType type = { validate_in_thread, on_validated,
                                   (GDestroyNotify) lg_request_free,
                                   (GDestroyNotify) lg_validation_free };

  forget_result (self);
  self->task = g_object_ref (task);
  lg_verdict_set_text (self->verdict, LG_TONE_NEUTRAL, _ ("Taking a sample…"), NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  lg_worker_run (self->worker, &type, NULL, request);
}

const LgValidation *
lg_validation_view_finish (LgValidationView *self, GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL) ? self->validation : NULL;
}

static void
lg_validation_view_dispose (GObject *object)
{
  LgValidationView *self = LG_VALIDATION_VIEW (object);

  g_clear_pointer (&self->validation, lg_validation_free);
  answer (self, FALSE);
  lg_template_dispose (object);
}

static void
lg_validation_view_class_init (LgValidationViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_validation_view_dispose;
  lg_class_add_field (klass, LgValidationView, state, G_TYPE_STRING);
  gtk_widget_class_set_css_name (widget_class, "validationview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-validation-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgValidationView, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgValidationView, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgValidationView, table_choice);
  gtk_widget_class_bind_template_child (widget_class, LgValidationView, faults);
  gtk_widget_class_bind_template_child (widget_class, LgValidationView, grid);
  gtk_widget_class_bind_template_callback (widget_class, show_sample);
  gtk_widget_class_bind_template_callback (widget_class, lg_validation_view_clear);
  gtk_widget_class_bind_template_callback (widget_class, lg_is);
}

static void
lg_validation_view_init (LgValidationView *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Validating…"));
}
