#include "views/history/lg-scorecard-window.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-words.h"
#include "core/lg-page.h"
#include "job/recorded/lg-scorecard.h"
#include "views/history/lg-old-files-dialog.h"
#include "widgets/charts/lg-series-chart.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"

#define N_DELIVERIES 36

#define LG_TYPE_SCORECARD_WINDOW (lg_scorecard_window_get_type ())
G_DECLARE_FINAL_TYPE (LgScorecardWindow, lg_scorecard_window, LG, SCORECARD_WINDOW, AdwWindow)

struct _LgScorecardWindow
{
  AdwWindow parent_instance;

  GtkStack *stack;
  LgProgressRow *progress_row;
  AdwStatusPage *error_page;
  GtkLabel *summary;
  GtkBox *charts;
  AdwPreferencesGroup *rules;
  AdwPreferencesGroup *surprises;

  char *source; /* a property */
};

G_DEFINE_FINAL_TYPE (LgScorecardWindow, lg_scorecard_window, ADW_TYPE_WINDOW)

static const LgScoredDelivery *
get_delivery (const LgScorecard *scorecard, guint index)
{
  return &g_array_index (scorecard->deliveries, LgScoredDelivery, index);
}

static void
add_chart (LgScorecardWindow *self, const char *title, const char *headline, LgUnit unit,
           const LgPastFigure *figures, guint n, const char *css_class)
{
  GtkBox *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                               "css-classes", (const char *[]){ "card", "chart-card", NULL }, NULL);
  g_autofree char *overall = g_strdup_printf (_ ("%s overall"), headline);

  gtk_box_append (card, lg_wrapping_label_new (title, "note"));
  gtk_box_append (card, lg_label_new (overall, "title-3"));
  gtk_box_append (card, lg_series_bars_new (title, unit, figures, n, LG_CHART_LARGE, css_class));
  gtk_box_append (self->charts, GTK_WIDGET (card));
}

/* @figures has the deliveries' jobs; its values are overwritten. */
static void
show_charts (LgScorecardWindow *self, const LgScorecard *scorecard, LgPastFigure *figures)
{
  guint n = scorecard->deliveries->len;
  g_autofree char *read = lg_count_format (scorecard->read);
  g_autofree char *surprises = lg_count_format (scorecard->n_surprises);
  g_autofree char *share = lg_unit_format (LG_UNIT_SHARE, (double) scorecard->rejected
                                                              / (double) MAX (scorecard->read, 1));

  for (guint i = 0; i < n; i++)
    figures[i].value = (double) get_delivery (scorecard, i)->read;
  add_chart (self, _ ("Rows read"), read, LG_UNIT_NUMBER, figures, n, "accent");
  for (guint i = 0; i < n; i++)
    figures[i].value = get_delivery (scorecard, i)->rejected_share;
  add_chart (self, _ ("Share of rejected rows"), share, LG_UNIT_SHARE, figures, n, "error");
  for (guint i = 0; i < n; i++)
    figures[i].value = get_delivery (scorecard, i)->n_surprises;
  add_chart (self, _ ("Surprises"), surprises, LG_UNIT_NUMBER, figures, n, "warning");
}

static void
show_rules (LgScorecardWindow *self, const LgScorecard *scorecard, LgPastFigure *figures)
{
  guint n = scorecard->deliveries->len;

  for (guint r = 0; r < scorecard->rules->len; r++)
    {
      const LgScoredRule *rule = &g_array_index (scorecard->rules, LgScoredRule, r);
      g_autofree char *total = lg_count_format (rule->total);
      g_autofree char *note = NULL;
      AdwActionRow *row;
      guint n_hit = 0;

      for (guint i = 0; i < n; i++)
        {
          figures[i].value = (double) rule->counts[i];
          n_hit += rule->counts[i] > 0;
        }
      note =
          g_strdup_printf (ngettext ("%s · in %u of %u delivery", "%s · in %u of %u deliveries", n),
                           rule->table, n_hit, n);
      row = lg_text_row_new (rule->name, note);
      adw_action_row_add_suffix (row, lg_badge_new (total));
      adw_action_row_add_suffix (row, lg_series_bars_new (rule->name, LG_UNIT_NUMBER, figures, n,
                                                          LG_CHART_SMALL, "accent"));
      adw_preferences_group_add (self->rules, GTK_WIDGET (row));
    }
  if (scorecard->rules->len == 0)
    adw_preferences_group_set_description (self->rules, _ ("No rule found anything."));
}

static void
add_surprise (LgScorecardWindow *self, const LgResult *result, const LgTableResult *table,
              const LgSurprise *surprise)
{
  g_autofree char *title = lg_job_dup_title (result);
  g_autofree char *time = lg_job_dup_time (result);
  g_autofree char *file = table->file != NULL ? g_path_get_basename (table->file) : NULL;
  g_autofree char *note = g_strjoin (" · ", title, time, file, NULL);
  AdwActionRow *row = lg_text_row_new (surprise->message, note);

  adw_action_row_add_suffix (row, lg_surprise_chart_new (surprise, LG_CHART_SMALL));
  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                                NULL));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "x", result->job);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "scorecard.job");
  adw_preferences_group_add (self->surprises, GTK_WIDGET (row));
}

static void
show_surprises (LgScorecardWindow *self, const LgScorecard *scorecard)
{
  for (guint d = scorecard->deliveries->len; d-- > 0;)
    {
      const LgResult *result = get_delivery (scorecard, d)->result;

      for (guint t = 0; t < result->tables->len; t++)
        {
          const LgTableResult *table = result->tables->pdata[t];

          for (guint i = 0; i < table->surprises->len; i++)
            add_surprise (self, result, table, table->surprises->pdata[i]);
        }
    }
  if (scorecard->n_surprises == 0)
    adw_preferences_group_set_description (self->surprises, _ ("No delivery had a surprise."));
}

static void
show_scorecard (LgScorecardWindow *self, const LgScorecard *scorecard)
{
  guint n = scorecard->deliveries->len;
  g_autofree LgPastFigure *figures = g_new0 (LgPastFigure, n);
  g_autofree char *since = lg_job_dup_time (get_delivery (scorecard, 0)->result);
  g_autofree char *summary = g_strdup_printf (
      ngettext ("%u delivery since %s, whether loaded or not.",
                "%u deliveries since %s, whether loaded or not. The latest is in colour.", n),
      n, since);

  for (guint i = 0; i < n; i++)
    figures[i].job = get_delivery (scorecard, i)->result->job;
  gtk_label_set_text (self->summary, summary);
  show_charts (self, scorecard, figures);
  show_rules (self, scorecard, figures);
  show_surprises (self, scorecard);
}

static gpointer
load_in_thread (LgWork *work, gpointer source, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_scorecard_load (project, source, N_DELIVERIES, error) : NULL;
}

static void
on_loaded (gpointer owner, gpointer source, gpointer result, const GError *error)
{
  LgScorecardWindow *self = owner;
  const LgScorecard *scorecard = result;
  const char *state = error != NULL ? "error" : scorecard->deliveries->len > 0 ? "card" : "empty";

  if (error != NULL)
    lg_status_page_set_error (self->error_page, _ ("Could Not Read the Jobs"), error);
  else if (scorecard->deliveries->len > 0)
    show_scorecard (self, scorecard);
  gtk_stack_set_visible_child_name (self->stack, state);
}

void
lg_scorecard_window_show (GtkWidget *from, const char *source)
{
  static const LgWorkType type = { load_in_thread, on_loaded, g_free,
                                   (GDestroyNotify) lg_scorecard_free };
  LgScorecardWindow *self = g_object_new (LG_TYPE_SCORECARD_WINDOW, "transient-for",
                                          lg_get_window (from), "source", source, NULL);
  LgWorker *worker = lg_worker_new (self);

  lg_progress_row_watch (self->progress_row, worker, _ ("Reading the jobs…"));
  lg_worker_run (worker, &type, lg_find_project_path (from), g_strdup (source));
  gtk_window_present (GTK_WINDOW (self));
}

static void
show_job (GtkWidget *widget, const char *action, GVariant *job)
{
  lg_show_job (widget, g_variant_get_int64 (job));
  gtk_window_close (GTK_WINDOW (widget));
}

/* Old files are not on the scorecard, and what becomes of them is told in the main window. */
static void
change_old_files (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkWidget *window = lg_find_main_window (widget);
  g_autofree char *source = g_strdup (LG_SCORECARD_WINDOW (widget)->source);

  gtk_window_close (GTK_WINDOW (widget));
  if (g_str_equal (action, "scorecard.add"))
    lg_ask_for_old_files (window, source, NULL);
  else
    lg_ask_to_forget_old_files (window, source);
}

static void
lg_scorecard_window_class_init (LgScorecardWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  lg_class_add_field (klass, LgScorecardWindow, source, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-scorecard-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LgScorecardWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, LgScorecardWindow, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgScorecardWindow, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgScorecardWindow, summary);
  gtk_widget_class_bind_template_child (widget_class, LgScorecardWindow, charts);
  gtk_widget_class_bind_template_child (widget_class, LgScorecardWindow, rules);
  gtk_widget_class_bind_template_child (widget_class, LgScorecardWindow, surprises);
  gtk_widget_class_install_action (widget_class, "scorecard.job", "x", show_job);
  gtk_widget_class_install_action (widget_class, "scorecard.add", NULL, change_old_files);
  gtk_widget_class_install_action (widget_class, "scorecard.forget", NULL, change_old_files);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_scorecard_window_init (LgScorecardWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
