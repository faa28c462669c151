#include "pages/packages/lg-trial-window.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "views/findings/lg-findings-view.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-verdict.h"

#define LG_TYPE_TRIAL_WINDOW (lg_trial_window_get_type ())
G_DECLARE_FINAL_TYPE (LgTrialWindow, lg_trial_window, LG, TRIAL_WINDOW, AdwWindow)

struct _LgTrialWindow
{
  AdwWindow parent_instance;

  GtkDropDown *table_choice;
  LgProgressRow *progress_row;
  GtkStack *stack;
  AdwStatusPage *status_page;
  GtkWidget *content;
  LgVerdict *verdict;
  LgFindingsView *findings;

  LgResult *result;
};

G_DEFINE_FINAL_TYPE (LgTrialWindow, lg_trial_window, ADW_TYPE_WINDOW)

static void
show_table (LgTrialWindow *self)
{
  guint index = gtk_drop_down_get_selected (self->table_choice);

  if (self->result != NULL && index < self->result->tables->len)
    lg_findings_view_set_table (self->findings, self->result, self->result->tables->pdata[index],
                                NULL);
}

/* The table with most findings is shown first. */
static void
offer_tables (LgTrialWindow *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint worst = 0;
  guint32 most = 0;

  for (guint i = 0; i < self->result->tables->len; i++)
    {
      const LgTableResult *table = self->result->tables->pdata[i];
      guint32 count = table->findings != NULL ? lg_finding_list_get_size (table->findings) : 0;

      gtk_string_list_append (names, table->name);
      worst = count > most ? i : worst;
      most = MAX (most, count);
    }
  gtk_drop_down_set_model (self->table_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->table_choice, worst);
  gtk_widget_set_visible (GTK_WIDGET (self->table_choice), self->result->tables->len > 1);
}

static void
on_tried (gpointer owner, gpointer request, gpointer job, const GError *error)
{
  LgTrialWindow *self = owner;
  g_autofree char *verdict = NULL;

  if (error != NULL)
    {
      lg_status_page_set_error (self->status_page, _ ("The Rules Were Not Tried"), error);
      return;
    }
  self->result = lg_result_ref (lg_job_get_result (job));
  if (lg_result_sum_rows (self->result).read == 0)
    {
      g_object_set (self->status_page, "title", _ ("No Stored Rows to Try Them On"), "description",
                    _ ("The tables that this import changes are empty."), NULL);
      return;
    }
  verdict = lg_result_dup_verdict (self->result);
  lg_verdict_set_text (self->verdict, lg_tone_for_result (self->result), verdict,
                       _ ("This is with the ticked items in place; nothing has been imported yet. "
                          "Guards judge changes, so they do not run here."));
  offer_tables (self);
  gtk_stack_set_visible_child (self->stack, self->content);
}

void
lg_trial_window_show (GtkWidget *parent, const char *project, LgConfig *config,
                      const GPtrArray *tables)
{
  LgTrialWindow *self =
      g_object_new (LG_TYPE_TRIAL_WINDOW, "transient-for", gtk_widget_get_root (parent), NULL);
  LgWorker *worker = lg_worker_new (self);
  LgRequest *request = lg_request_new (LG_JOB_CHECK, project);

  request->config = lg_config_ref (config);
  for (guint i = 0; i < tables->len; i++)
    g_ptr_array_add (request->tables, g_strdup (tables->pdata[i]));
  lg_progress_row_watch (self->progress_row, worker, _ ("Trying the rules…"));
  lg_worker_run_job (worker, request, on_tried);
  gtk_window_present (GTK_WINDOW (self));
}

static void
lg_trial_window_dispose (GObject *object)
{
  g_clear_pointer (&LG_TRIAL_WINDOW (object)->result, lg_result_unref);
  lg_template_dispose (object);
}

static void
lg_trial_window_class_init (LgTrialWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_trial_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/packages/lg-trial-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LgTrialWindow, table_choice);
  gtk_widget_class_bind_template_child (widget_class, LgTrialWindow, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgTrialWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, LgTrialWindow, status_page);
  gtk_widget_class_bind_template_child (widget_class, LgTrialWindow, content);
  gtk_widget_class_bind_template_child (widget_class, LgTrialWindow, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgTrialWindow, findings);
  gtk_widget_class_bind_template_callback (widget_class, show_table);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_trial_window_init (LgTrialWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
