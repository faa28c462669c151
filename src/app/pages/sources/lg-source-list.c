#include "pages/sources/lg-source-list.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-log.h"
#include "core/lg-job-words.h"
#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "pages/sources/lg-connections.h"
#include "pages/sources/schedule/lg-timer-row.h"
#include "pages/sources/schedule/lg-timer.h"
#include "views/lg-job-questions.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-verdict.h"

enum
{
  SAVES,
  SIMULATES,
  GUARDS,
  SKIPPABLE,
  N_FLAGS,
  LAST_JOB = N_FLAGS,
  VALIDATE,
  START,
  N_COLUMNS
};

static const char *const titles[N_COLUMNS] = {
  [SAVES] = N_ ("Save Changes"),  [SIMULATES] = N_ ("Simulation Mode"), [GUARDS] = N_ ("Guards"),
  [SKIPPABLE] = N_ ("Skippable"), [LAST_JOB] = N_ ("Last Job"),
};

/* Its list row owns it. */
typedef struct
{
  char *name;
  AdwBin *status;
  GtkWidget *start_button;
  LgTurn turn;
} Row;

struct _LgSourceList
{
  AdwBin parent_instance;

  GtkBox *headings;
  GtkListBox *list;
  LgForm *below;
  GtkSizeGroup *widths[N_COLUMNS];
  LgSession *session;
};

G_DEFINE_FINAL_TYPE (LgSourceList, lg_source_list, ADW_TYPE_BIN)

static void
row_free (gpointer data)
{
  g_free (((Row *) data)->name);
  g_free (data);
}

/* Returns: (nullable): the row that @widget is, or is in. */
static Row *
get_row (gpointer widget)
{
  return widget != NULL ? g_object_get_data (
             G_OBJECT (gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_BOX_ROW)), "lg-row")
                        : NULL;
}

static void
on_last_job_clicked (LgSourceList *self, GtkButton *button)
{
  const LgJobRecord *last =
      lg_job_log_find_last (lg_session_get_job_log (self->session), get_row (button)->name);

  lg_show_job (GTK_WIDGET (self), last->result->job);
}

static GtkWidget *
last_job_new (LgSourceList *self, const char *source)
{
  const LgJobRecord *last = lg_job_log_find_last (lg_session_get_job_log (self->session), source);
  g_autofree char *time = last != NULL ? lg_job_dup_time (last->result) : NULL;
  g_autofree char *name = NULL;
  const char *status;
  GtkWidget *button;
  GtkGrid *grid;

  if (last == NULL)
    return lg_label_new (_ ("None yet"), "dim-label");
  status = _ (lg_statuses[last->result->status].label);
  name = g_strdup_printf (_ ("Last job of “%s”: %s"), source, status);
  grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_grid_attach (grid, lg_tone_icon_new (lg_tone_for_status (last->result->status)), 0, 0, 1, 2);
  gtk_grid_attach (grid, lg_label_new (status, NULL), 1, 0, 1, 1);
  gtk_grid_attach (grid, lg_label_new (time, "note"), 1, 1, 1, 1);
  button = g_object_new (GTK_TYPE_BUTTON, "child", grid, "has-frame", FALSE, "tooltip-text",
                         _ ("Show the Job’s Details"), NULL);
  lg_set_accessible_name (button, name);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_last_job_clicked), self);
  return button;
}

static GtkWidget *
status_new (LgSourceList *self, const Row *row)
{
  switch (row->turn)
    {
    case LG_TURN_WAITING:
      return lg_label_new (_ ("Waiting"), "dim-label");
    case LG_TURN_RUNNING:
      return g_object_new (GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "text", _ ("Starting"),
                           "valign", GTK_ALIGN_CENTER, NULL);
    case LG_TURN_DONE:
      return lg_label_new (_ ("Finished"), NULL);
    default:
      return last_job_new (self, row->name);
    }
}

static void
move_bar (GtkProgressBar *bar, const LgProgress *progress)
{
  gtk_progress_bar_set_text (bar, _ (lg_stages[progress->stage].label));
  if (progress->fraction < 0)
    gtk_progress_bar_pulse (bar);
  else
    gtk_progress_bar_set_fraction (bar, progress->fraction);
}

static void
update_rows (LgSourceList *self, gboolean afresh)
{
  LgRunner *runner = lg_session_get_runner (self->session);
  LgWorker *worker = lg_runner_get_worker (runner);
  const LgProgress *progress = lg_worker_get_progress (worker);
  Row *row;

  for (int i = 0; (row = get_row (gtk_list_box_get_row_at_index (self->list, i))) != NULL; i++)
    {
      LgTurn before = row->turn;

      row->turn = lg_runner_get_turn (runner, row->name);
      if (afresh || row->turn != before)
        adw_bin_set_child (row->status, status_new (self, row));
      if (row->turn == LG_TURN_RUNNING && progress != NULL)
        move_bar (GTK_PROGRESS_BAR (adw_bin_get_child (row->status)), progress);
      gtk_widget_set_sensitive (row->start_button, !lg_worker_is_busy (worker));
    }
}

static void
follow_runner (LgSourceList *self)
{
  update_rows (self, FALSE);
}

static void
follow_log (LgSourceList *self)
{
  update_rows (self, TRUE);
}

static void
on_start_clicked (LgSourceList *self, GtkButton *button)
{
  lg_ask_to_start (GTK_WIDGET (self), lg_config_find_source (lg_session_get_config (self->session),
                                                             get_row (button)->name));
}

static void
on_row_activated (LgSourceList *self, GtkListBoxRow *row)
{
  lg_navigate (GTK_WIDGET (self), "sources",
               g_variant_new_parsed ("{'source': <%s>}", get_row (row)->name));
}

static void
on_validate_clicked (LgSourceList *self, GtkButton *button)
{
  lg_navigate (
      GTK_WIDGET (self), "sources",
      g_variant_new_parsed ("{'source': <%s>, 'validate': <true>}", get_row (button)->name));
}

static GtkWidget *
button_new (LgSourceList *self, const char *label, const char *name, GCallback clicked)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (label), "valign",
                                    GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (button, "source-action");
  lg_set_accessible_name (button, name);
  g_signal_connect_swapped (button, "clicked", clicked, self);
  return button;
}

static void
append_cell (LgSourceList *self, GtkBox *line, int column, GtkWidget *cell)
{
  gtk_size_group_add_widget (self->widths[column], cell);
  gtk_box_append (line, cell);
}

static GtkWidget *
flag_new (int column, gboolean is_set)
{
  g_autofree char *name = is_set ? g_strdup_printf (_ ("%s: yes"), _ (titles[column]))
                                 : g_strdup_printf (_ ("%s: no"), _ (titles[column]));
  GtkWidget *flag =
      gtk_image_new_from_icon_name (is_set ? "object-select-symbolic" : "list-remove-symbolic");

  gtk_widget_add_css_class (flag, is_set ? "accent" : "unset");
  gtk_widget_set_tooltip_text (flag, name);
  lg_set_accessible_name (flag, name);
  return flag;
}

static GtkWidget *
names_new (const LgSource *source)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                              TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  g_autoptr (GString) summary =
      g_string_new (_ (lg_strategies[MAX (source->strategy, LG_STRATEGY_MERGE)].label));

  for (guint i = 0; i < source->inputs->len; i++)
    g_string_append_printf (summary, "%s%s", i > 0 ? ", " : " · ",
                            ((LgInput *) g_ptr_array_index (source->inputs, i))->table);
  gtk_box_append (box, lg_wrapping_label_new (source->name, "heading"));
  gtk_box_append (box, lg_wrapping_label_new (summary->str, "note"));
  if (source->schedule->every != LG_EVERY_NEVER)
    {
      g_autofree char *schedule = lg_schedule_describe (source->schedule);

      gtk_box_append (box, lg_wrapping_label_new (schedule, "note"));
    }
  return GTK_WIDGET (box);
}

static void
append_source (LgSourceList *self, const LgSource *source)
{
  const gboolean flags[N_FLAGS] = { source->mode == LG_MODE_SAVE,
                                    source->mode == LG_MODE_SIMULATION, source->guards,
                                    source->skippable };
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *list_row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
  g_autofree char *edit = g_strdup_printf (_ ("Edit “%s”"), source->name);
  g_autofree char *start = g_strdup_printf (_ ("Start Job for “%s”"), source->name);
  g_autofree char *validate = g_strdup_printf (_ ("Validate “%s”"), source->name);
  Row *row = g_new0 (Row, 1);

  row->name = g_strdup (source->name);
  row->status =
      g_object_new (ADW_TYPE_BIN, "css-classes", (const char *[]){ "status", NULL }, NULL);
  row->start_button = button_new (self, _ ("Start Job…"), start, G_CALLBACK (on_start_clicked));
  g_object_set_data_full (G_OBJECT (list_row), "lg-row", row, row_free);
  lg_set_accessible_name (list_row, edit);

  gtk_box_append (line, names_new (source));
  for (int column = 0; column < N_FLAGS; column++)
    append_cell (self, line, column, flag_new (column, flags[column]));
  append_cell (self, line, LAST_JOB, GTK_WIDGET (row->status));
  append_cell (self, line, VALIDATE,
               button_new (self, _ ("Validate"), validate, G_CALLBACK (on_validate_clicked)));
  append_cell (self, line, START, row->start_button);
  gtk_list_box_append (self->list, list_row);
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

static void
show_sources (LgSourceList *self)
{
  const GPtrArray *sources = lg_session_get_config (self->session)->sources;

  lg_list_box_clear (self->list);
  for (guint i = 0; i < sources->len; i++)
    append_source (self, g_ptr_array_index (sources, i));
  update_rows (self, TRUE);
  lg_form_show (self->below, build_below, self->session);
}

void
lg_source_list_set_session (LgSourceList *self, LgSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "config-changed", G_CALLBACK (show_sources), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_session_get_job_log (session), "changed", G_CALLBACK (follow_log),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_runner_get_worker (lg_session_get_runner (session)), "notify",
                           G_CALLBACK (follow_runner), self, G_CONNECT_SWAPPED);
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
  for (int column = 0; column < N_COLUMNS; column++)
    {
      g_autofree char *title = g_strdup (titles[column] != NULL ? _ (titles[column]) : "");
      gboolean is_flag = column < N_FLAGS;

      /* A word to a line keeps the columns of ticks narrow. */
      self->widths[column] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
      append_cell (self, self->headings, column,
                   g_object_new (
                       GTK_TYPE_LABEL, "label", is_flag ? g_strdelimit (title, " ", '\n') : title,
                       "justify", GTK_JUSTIFY_CENTER, "xalign", is_flag ? 0.5 : 0.0, "yalign", 1.0,
                       "css-classes", (const char *[]){ is_flag ? "flag" : "status", NULL }, NULL));
    }
}
