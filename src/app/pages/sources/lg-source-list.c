#include "pages/sources/lg-source-list.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-log.h"
#include "core/lg-job-words.h"
#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "forms/lg-connections.h"
#include "job/sources/lg-skipping.h"
#include "model/results/lg-verdict.h"
#include "pages/sources/schedule/lg-timer-row.h"
#include "pages/sources/schedule/lg-timer.h"
#include "views/history/lg-scorecard-window.h"
#include "views/lg-job-questions.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-verdict.h"

enum
{
  MODE,
  GUARDS,
  SKIPPABLE,
  N_SETTINGS,
  LAST_JOB = N_SETTINGS,
  FLOW,
  SCORECARD,
  VALIDATE,
  START,
  N_COLUMNS
};

static const char *const titles[N_COLUMNS] = {
  [MODE] = N_ ("Mode"),
  [GUARDS] = N_ ("Guards"),
  [SKIPPABLE] = N_ ("Can Be Skipped"),
  [LAST_JOB] = N_ ("Last Job"),
};

#define LG_TYPE_SOURCE_ROW (lg_source_row_get_type ())
G_DECLARE_FINAL_TYPE (LgSourceRow, lg_source_row, LG, SOURCE_ROW, GtkListBoxRow)

struct _LgSourceRow
{
  GtkListBoxRow parent_instance;

  GtkWidget *job_button;
  GtkProgressBar *bar;
  GtkWidget *settings[N_SETTINGS];
  GtkWidget *flow_button;
  GtkWidget *scorecard_button;
  GtkWidget *validate_button;
  GtkWidget *start_button;

  /* Properties. The last three are of its last job. */
  char *source;
  char *summary;
  char *schedule;
  char *skipping; /* what follows from its unused tables; or NULL */
  char *state;    /* its turn in what runs; else "job" or "never" */
  char *status;
  char *time;
  GtkWidget *icon;

  LgSession *session;
  gint64 job;
};

struct _LgSourceList
{
  AdwBin parent_instance;

  GtkBox *headings;
  GtkListBox *list;
  LgForm *below;
  GtkSizeGroup *widths[N_COLUMNS];
  LgSession *session;
  LgWorker *worker;
};

G_DEFINE_FINAL_TYPE (LgSourceRow, lg_source_row, GTK_TYPE_LIST_BOX_ROW)
G_DEFINE_FINAL_TYPE (LgSourceList, lg_source_list, ADW_TYPE_BIN)

static void
follow_runner (LgSourceRow *self)
{
  const char *const states[] = { [LG_TURN_NONE] = self->job != 0 ? "job" : "never",
                                 [LG_TURN_WAITING] = "waiting",
                                 [LG_TURN_RUNNING] = "running",
                                 [LG_TURN_DONE] = "done" };
  LgRunner *runner = lg_session_get_runner (self->session);
  LgTurn turn = lg_runner_get_turn (runner, self->source);
  const LgProgress *progress =
      turn == LG_TURN_RUNNING ? lg_worker_get_progress (lg_runner_get_worker (runner)) : NULL;

  g_object_set (self, "state", states[turn], NULL);
  gtk_progress_bar_set_text (self->bar, progress != NULL ? _ (lg_stages[progress->stage].label)
                                                         : _ ("Starting"));
  if (progress != NULL && progress->fraction < 0)
    gtk_progress_bar_pulse (self->bar);
  else
    gtk_progress_bar_set_fraction (self->bar, progress != NULL ? progress->fraction : 0);
}

static void
follow_log (LgSourceRow *self)
{
  const LgJobRecord *last =
      lg_job_log_find_last (lg_session_get_job_log (self->session), self->source);

  self->job = last != NULL ? last->result->job : 0;
  if (last != NULL)
    {
      const char *status = _ (lg_result_get_ending (last->result)->label);
      g_autofree char *time = lg_job_dup_time (last->result);
      g_autofree char *name = g_strdup_printf (_ ("Last job of “%s”: %s"), self->source, status);

      g_object_set (self, "status", status, "time", time, "icon",
                    lg_tone_icon_new (lg_tone_for_result (last->result)), NULL);
      lg_set_accessible_name (self->job_button, name);
    }
  follow_runner (self);
}

static void
on_job_clicked (LgSourceRow *self)
{
  lg_show_job (GTK_WIDGET (self), self->job);
}

static void
on_flow_clicked (LgSourceRow *self)
{
  lg_navigate (GTK_WIDGET (self), "flow", g_variant_new_string (self->source));
}

static void
on_scorecard_clicked (LgSourceRow *self)
{
  lg_scorecard_window_show (GTK_WIDGET (self), self->source);
}

static void
on_validate_clicked (LgSourceRow *self)
{
  lg_navigate (GTK_WIDGET (self), "sources",
               g_variant_new_parsed ("{'source': <%s>, 'validate': <true>}", self->source));
}

/* The list asks, because the row is gone once the configuration changes. */
static void
on_start_clicked (LgSourceRow *self)
{
  lg_ask_to_start (gtk_widget_get_parent (GTK_WIDGET (self)),
                   lg_config_find_source (lg_session_get_config (self->session), self->source));
}

static void
lg_source_row_class_init (LgSourceRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  lg_class_add_field (klass, LgSourceRow, source, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceRow, summary, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceRow, schedule, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceRow, skipping, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceRow, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceRow, status, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceRow, time, G_TYPE_STRING);
  lg_class_add_field (klass, LgSourceRow, icon, GTK_TYPE_WIDGET);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-source-row.ui");
  gtk_widget_class_bind_template_child (widget_class, LgSourceRow, job_button);
  gtk_widget_class_bind_template_child (widget_class, LgSourceRow, bar);
  gtk_widget_class_bind_template_child (widget_class, LgSourceRow, flow_button);
  gtk_widget_class_bind_template_child (widget_class, LgSourceRow, scorecard_button);
  gtk_widget_class_bind_template_child (widget_class, LgSourceRow, validate_button);
  gtk_widget_class_bind_template_child (widget_class, LgSourceRow, start_button);
  gtk_widget_class_bind_template_callback (widget_class, on_job_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_flow_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_scorecard_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_validate_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_start_clicked);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
}

static void
lg_source_row_init (LgSourceRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
set_flag (LgSourceRow *self, int column, gboolean is_set)
{
  g_autofree char *name = is_set ? g_strdup_printf (_ ("%s: yes"), _ (titles[column]))
                                 : g_strdup_printf (_ ("%s: no"), _ (titles[column]));
  GtkWidget *flag = self->settings[column];

  gtk_image_set_from_icon_name (GTK_IMAGE (flag),
                                is_set ? "object-select-symbolic" : "list-remove-symbolic");
  gtk_widget_set_css_classes (flag, (const char *[]){ is_set ? "accent" : "unset", NULL });
  gtk_widget_set_tooltip_text (flag, name);
  lg_set_accessible_name (flag, name);
}

static char *
summarise (const LgSource *source)
{
  GString *summary =
      g_string_new (_ (lg_strategies[MAX (source->strategy, LG_STRATEGY_MERGE)].label));

  for (guint i = 0; i < source->inputs->len; i++)
    g_string_append_printf (summary, "%s%s", i > 0 ? ", " : " · ",
                            ((LgInput *) g_ptr_array_index (source->inputs, i))->table);
  return g_string_free (summary, FALSE);
}

static GtkWidget *
mode_label_new (LgMode mode)
{
  GtkWidget *label = gtk_label_new (_ (lg_modes[mode].label));

  gtk_widget_set_tooltip_text (label, _ (lg_modes[mode].explanation));
  gtk_widget_add_css_class (label, "mode");
  if (mode == LG_MODE_SAVE)
    gtk_widget_add_css_class (label, "heading");
  return label;
}

/* Puts the settings after the row's names, and lines its cells up with the headings. */
static void
lay_out (LgSourceList *self, LgSourceRow *row, const LgSource *source)
{
  GtkWidget *line = gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (row));
  GtkWidget *cell = gtk_widget_get_first_child (line);

  row->settings[MODE] = mode_label_new (lg_outcome_resolve (source->mode));
  row->settings[GUARDS] = gtk_image_new ();
  row->settings[SKIPPABLE] = gtk_image_new ();
  set_flag (row, GUARDS, source->guards);
  set_flag (row, SKIPPABLE, source->skippable);
  for (int column = 0; column < N_COLUMNS; column++)
    {
      if (column < N_SETTINGS)
        gtk_box_insert_child_after (GTK_BOX (line), row->settings[column], cell);
      cell = gtk_widget_get_next_sibling (cell);
      gtk_size_group_add_widget (self->widths[column], cell);
    }
}

static GtkWidget *
create_row (gpointer item, gpointer list)
{
  LgSession *session = LG_SOURCE_LIST (list)->session;
  LgWorker *worker = lg_runner_get_worker (lg_session_get_runner (session));
  const char *name = gtk_string_object_get_string (item);
  const LgSource *source = lg_config_find_source (lg_session_get_config (session), name);
  g_autofree char *summary = summarise (source);
  g_autofree char *schedule =
      source->schedule->every != LG_EVERY_NEVER ? lg_schedule_describe (source->schedule) : NULL;
  g_autofree char *edit = g_strdup_printf (_ ("Edit “%s”"), name);
  g_autofree char *start = g_strdup_printf (_ ("Start Job for “%s”"), name);
  g_autofree char *flow = g_strdup_printf (_ ("Data Flow of “%s”"), name);
  g_autofree char *scorecard = g_strdup_printf (_ ("Scorecard of “%s”"), name);
  g_autofree char *validate = g_strdup_printf (_ ("Validate “%s”"), name);
  LgSourceRow *row = g_object_new (LG_TYPE_SOURCE_ROW, "source", name, "summary", summary,
                                   "schedule", schedule, NULL);

  row->session = session;
  lg_set_accessible_name (row, edit);
  lg_set_accessible_name (row->start_button, start);
  lg_set_accessible_name (row->flow_button, flow);
  lg_set_accessible_name (row->scorecard_button, scorecard);
  lg_set_accessible_name (row->validate_button, validate);
  lay_out (list, row, source);
  g_object_bind_property (worker, "busy", row->start_button, "sensitive",
                          G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_object (worker, "notify", G_CALLBACK (follow_runner), row, G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_session_get_job_log (session), "changed", G_CALLBACK (follow_log),
                           row, G_CONNECT_SWAPPED);
  follow_log (row);
  return GTK_WIDGET (row);
}

static void
on_row_activated (LgSourceList *self, LgSourceRow *row)
{
  lg_navigate (GTK_WIDGET (self), "sources",
               g_variant_new_parsed ("{'source': <%s>}", row->source));
}

static void
build_below (LgForm *form, gpointer session)
{
  const LgConfig *config = lg_session_get_config (session);
  gboolean needs_timer = lg_timer_is_installed (lg_session_get_path (session));

  for (guint i = 0; i < config->sources->len; i++)
    needs_timer |=
        ((const LgSource *) config->sources->pdata[i])->schedule->every != LG_EVERY_NEVER;
  if (needs_timer)
    {
      lg_form_add_group (form, _ ("Schedules"), NULL);
      lg_form_add (form, lg_timer_row_new (session));
    }
  lg_form_add_connections (form, config);
}

/* Returns: an LgSkipping for each source. */
static gpointer
find_skipping (LgWork *work, gpointer input, GError **error)
{
  const LgConfig *config = input;
  LgProject *project = lg_work_get_project (work, error);
  g_autofree LgSkipping *found = g_new (LgSkipping, config->sources->len);

  for (guint i = 0; project != NULL && i < config->sources->len; i++)
    if (!lg_source_find_skipping (config->sources->pdata[i], config, project, &found[i], error))
      return NULL;
  return g_steal_pointer (&found);
}

static void
on_skipping_found (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  const char *const notes[] = {
    [LG_SKIPPING_NOT_YET] = _ ("Can be skipped once it has loaded: its tables are unused"),
    [LG_SKIPPING_UNUSED] = _ ("Can be skipped, because its tables are unused"),
  };
  const LgSkipping *found = result;

  for (guint i = 0; error == NULL && i < ((const LgConfig *) input)->sources->len; i++)
    {
      LgSourceRow *row =
          LG_SOURCE_ROW (gtk_list_box_get_row_at_index (LG_SOURCE_LIST (owner)->list, (int) i));

      set_flag (row, SKIPPABLE, lg_skipping_applies (found[i]));
      g_object_set (row, "skipping", notes[found[i]], NULL);
    }
}

static void
follow_skipping (LgSourceList *self)
{
  static const LgWorkType type = { find_skipping, on_skipping_found,
                                   (GDestroyNotify) lg_config_unref, g_free };
  LgConfig *config = lg_session_get_config (self->session);
  gboolean depends_on_jobs = FALSE;

  for (guint i = 0; i < config->sources->len; i++)
    depends_on_jobs |= lg_source_has_only_unused_tables (config->sources->pdata[i], config);
  if (depends_on_jobs)
    lg_worker_run (self->worker, &type, lg_session_get_path (self->session),
                   lg_config_ref (config));
  else
    lg_worker_abandon (self->worker);
}

static void
show_sources (LgSourceList *self)
{
  const GPtrArray *sources = lg_session_get_config (self->session)->sources;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < sources->len; i++)
    gtk_string_list_append (names, ((LgSource *) sources->pdata[i])->name);
  gtk_list_box_bind_model (self->list, G_LIST_MODEL (names), create_row, self, NULL);
  lg_form_show (self->below, build_below, self->session);
  follow_skipping (self);
}

void
lg_source_list_set_session (LgSourceList *self, LgSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "config-changed", G_CALLBACK (show_sources), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_session_get_job_log (session), "changed",
                           G_CALLBACK (follow_skipping), self, G_CONNECT_SWAPPED);
  show_sources (self);
}

static void
lg_source_list_dispose (GObject *object)
{
  LgSourceList *self = LG_SOURCE_LIST (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), LG_TYPE_SOURCE_LIST);
  for (int column = 0; column < N_COLUMNS; column++)
    g_clear_object (&self->widths[column]);
  G_OBJECT_CLASS (lg_source_list_parent_class)->dispose (object);
}

static void
lg_source_list_class_init (LgSourceListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_source_list_dispose;
  g_type_ensure (LG_TYPE_FORM);
  gtk_widget_class_set_css_name (widget_class, "sourcelist");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-source-list.ui");
  gtk_widget_class_bind_template_child (widget_class, LgSourceList, headings);
  gtk_widget_class_bind_template_child (widget_class, LgSourceList, list);
  gtk_widget_class_bind_template_child (widget_class, LgSourceList, below);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
lg_source_list_init (LgSourceList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new (self);
  for (int column = 0; column < N_COLUMNS; column++)
    {
      g_autofree char *title = g_strdup (titles[column] != NULL ? _ (titles[column]) : "");
      gboolean is_flag = column < N_SETTINGS;
      char *last_space = strrchr (title, ' ');

      /* Two lines keep the columns of ticks narrow. */
      if (is_flag && last_space != NULL)
        *last_space = '\n';
      self->widths[column] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
      gtk_box_append (self->headings,
                      g_object_new (GTK_TYPE_LABEL, "label", title, "justify", GTK_JUSTIFY_CENTER,
                                    "xalign", is_flag ? 0.5 : 0.0, "yalign", 1.0, "css-classes",
                                    (const char *[]){ is_flag ? "flag" : "status", NULL }, NULL));
      gtk_size_group_add_widget (self->widths[column],
                                 gtk_widget_get_last_child (GTK_WIDGET (self->headings)));
    }
}
