/* The data flow of the whole project, of a source, or of that source's last job. Its argument is a
 * source's name (s). */
#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-log.h"
#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "views/flow/lg-flow-view.h"
#include "widgets/lg-controls.h"

#define LG_TYPE_FLOW_PAGE (lg_flow_page_get_type ())
G_DECLARE_FINAL_TYPE (LgFlowPage, lg_flow_page, LG, FLOW_PAGE, LgPage)

struct _LgFlowPage
{
  LgPage parent_instance;

  LgFlowView *view;
  GtkDropDown *subject_choice; /* the project, then its sources */
  GtkToggleButton *job_button;

  char *source;    /* NULL for the project */
  gint64 job;      /* that is shown, or 0 */
  gboolean moving; /* the source's job is running */
};

G_DEFINE_FINAL_TYPE (LgFlowPage, lg_flow_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (flow, .id = "flow", .title = N_ ("Data Flow"), .section = LG_SECTION_TOOL,
                .get_type = lg_flow_page_get_type, .help = "data-flow.md");

static LgJobLog *
get_log (LgFlowPage *self)
{
  return lg_session_get_job_log (lg_page_get_session (LG_PAGE (self)));
}

static LgResult *
find_last_job (LgFlowPage *self)
{
  const GPtrArray *records = lg_job_log_get_records (get_log (self));

  for (guint i = records != NULL ? records->len : 0; self->source != NULL && i-- > 0;)
    {
      LgResult *result = ((LgJobRecord *) records->pdata[i])->result;

      if (result->action == LG_ACTION_LOAD && g_strcmp0 (result->source, self->source) == 0)
        return result;
    }
  return NULL;
}

static LgRunner *
get_runner (LgFlowPage *self)
{
  return lg_session_get_runner (lg_page_get_session (LG_PAGE (self)));
}

static gboolean
is_running (LgFlowPage *self)
{
  return self->source != NULL
         && lg_runner_get_turn (get_runner (self), self->source) == LG_TURN_RUNNING;
}

static void
show_progress (LgFlowPage *self)
{
  lg_flow_view_set_progress (self->view,
                             lg_worker_get_progress (lg_runner_get_worker (get_runner (self))));
}

static void
show_subject (LgFlowPage *self)
{
  LgConfig *config = lg_page_get_config (self);
  const LgSource *source = lg_config_find_source (config, self->source);
  LgResult *last = source != NULL ? find_last_job (self) : NULL;
  g_autofree char *subtitle = NULL;

  self->moving = is_running (self);
  gtk_widget_set_visible (GTK_WIDGET (self->job_button), last != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->job_button), !self->moving);
  self->job = last != NULL && !self->moving && gtk_toggle_button_get_active (self->job_button)
                  ? last->job
                  : 0;
  if (source == NULL)
    lg_flow_view_show_project (self->view, config);
  else if (self->moving)
    {
      subtitle = g_strdup_printf (_ ("What “%s” is doing"), source->name);
      lg_flow_view_show_source (self->view, config, source, lg_runner_get_mode (get_runner (self)));
      show_progress (self);
    }
  else if (self->job == 0)
    {
      subtitle = g_strdup_printf (_ ("What “%s” would do"), source->name);
      lg_flow_view_show_source (self->view, config, source, LG_MODE_DEFAULT);
    }
  else
    {
      subtitle = g_strdup_printf (_ ("What job %lld did"), (long long) self->job);
      lg_flow_view_show_job (self->view, config, last);
    }
  lg_page_set_subtitle (LG_PAGE (self),
                        subtitle != NULL ? subtitle : _ ("Sources, tables and references"));
}

static void
follow_runner (LgFlowPage *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (self->moving != is_running (self))
    show_subject (self);
  else if (self->moving)
    show_progress (self);
}

static void
on_subject_chosen (LgFlowPage *self)
{
  g_free (self->source);
  self->source = g_strdup (lg_drop_down_get_filter (self->subject_choice));
  if (gtk_drop_down_get_selected_item (self->subject_choice) != NULL)
    show_subject (self);
}

static void
offer_subjects (LgPage *page)
{
  LgFlowPage *self = LG_FLOW_PAGE (page);
  const GPtrArray *sources = lg_page_get_config (self)->sources;
  g_autoptr (GtkStringList) items = gtk_string_list_new (NULL);
  guint chosen = 0;

  gtk_string_list_append (items, _ ("Whole Project"));
  for (guint i = 0; i < sources->len; i++)
    {
      const LgSource *source = sources->pdata[i];

      gtk_string_list_append (items, source->name);
      if (g_strcmp0 (source->name, self->source) == 0)
        chosen = i + 1;
    }
  g_signal_handlers_block_by_func (self->subject_choice, on_subject_chosen, self);
  gtk_drop_down_set_model (self->subject_choice, G_LIST_MODEL (items));
  gtk_drop_down_set_selected (self->subject_choice, chosen);
  g_signal_handlers_unblock_by_func (self->subject_choice, on_subject_chosen, self);
  gtk_widget_set_visible (GTK_WIDGET (self->subject_choice), sources->len > 0);
  on_subject_chosen (self);
}

static void
follow_log (LgFlowPage *self, LgJobLog *log)
{
  const LgResult *last = find_last_job (self);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (lg_job_log_get_error (log) != NULL)
    lg_show_error (GTK_WIDGET (self), _ ("Could Not Read the History"), lg_job_log_get_error (log));
  gtk_widget_set_visible (GTK_WIDGET (self->job_button), last != NULL);
  if (last != NULL && last->job != self->job && gtk_toggle_button_get_active (self->job_button))
    show_subject (self);
}

static void
lg_flow_page_enter (LgPage *page, GVariant *argument)
{
  LgFlowPage *self = LG_FLOW_PAGE (page);

  if (argument != NULL)
    {
      g_free (self->source);
      self->source = g_variant_dup_string (argument, NULL);
    }
  offer_subjects (page);
}

static void
open_job (LgFlowPage *self, const char *tab, const char *table, const char *code)
{
  g_auto (GVariantDict) argument = G_VARIANT_DICT_INIT (NULL);

  g_variant_dict_insert (&argument, "job", "x", self->job);
  g_variant_dict_insert (&argument, "tab", "s", tab);
  g_variant_dict_insert (&argument, "table", "s", table);
  if (code != NULL)
    g_variant_dict_insert (&argument, "code", "s", code);
  lg_navigate (GTK_WIDGET (self), "jobs", g_variant_dict_end (&argument));
}

static void
on_open_findings (LgFlowPage *self, const char *table, const char *code)
{
  open_job (self, "findings", table, code);
}

static void
on_open_changes (LgFlowPage *self, const char *table, gboolean rejected)
{
  open_job (self, rejected ? "rejected" : "changes", table, NULL);
}

static void
lg_flow_page_constructed (GObject *object)
{
  G_OBJECT_CLASS (lg_flow_page_parent_class)->constructed (object);
  g_signal_connect_object (get_log (LG_FLOW_PAGE (object)), "changed", G_CALLBACK (follow_log),
                           object, G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_runner_get_worker (get_runner (LG_FLOW_PAGE (object))), "notify",
                           G_CALLBACK (follow_runner), object, G_CONNECT_SWAPPED);
}

static void
lg_flow_page_dispose (GObject *object)
{
  LgFlowPage *self = LG_FLOW_PAGE (object);

  gtk_widget_dispose_template (GTK_WIDGET (object), LG_TYPE_FLOW_PAGE);
  g_clear_pointer (&self->source, g_free);
  G_OBJECT_CLASS (lg_flow_page_parent_class)->dispose (object);
}

static void
lg_flow_page_class_init (LgFlowPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_flow_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_flow_page_dispose;
  LG_PAGE_CLASS (klass)->data_changed = offer_subjects;
  LG_PAGE_CLASS (klass)->enter = lg_flow_page_enter;

  g_type_ensure (LG_TYPE_FLOW_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/flow/lg-flow-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgFlowPage, view);
  gtk_widget_class_bind_template_child (widget_class, LgFlowPage, subject_choice);
  gtk_widget_class_bind_template_child (widget_class, LgFlowPage, job_button);
  gtk_widget_class_bind_template_callback (widget_class, on_subject_chosen);
  gtk_widget_class_bind_template_callback (widget_class, show_subject);
  gtk_widget_class_bind_template_callback (widget_class, on_open_findings);
  gtk_widget_class_bind_template_callback (widget_class, on_open_changes);
}

static void
lg_flow_page_init (LgFlowPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
