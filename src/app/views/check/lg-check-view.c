#include "views/check/lg-check-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "job/sources/lg-table-guess.h"
#include "views/changes/lg-changes-view.h"
#include "views/check/lg-amending.h"
#include "views/check/lg-questions.h"
#include "views/findings/lg-findings-view.h"
#include "views/fixes/lg-fix-tools.h"
#include "views/profile/lg-profile-view.h"
#include "views/surprises/lg-surprise-list.h"
#include "views/surprises/lg-surprise-menu.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-read-controls.h"
#include "widgets/lg-verdict.h"
#include "widgets/lg-setting-words.h"

struct _LgCheckView
{
  AdwBin parent_instance;

  LgProgressRow *progress_row;
  AdwStatusPage *error_page;
  LgReadControls *encoding_control;
  LgProgressRow *export_row;
  LgProgressRow *again_row;
  LgVerdict *verdict;
  LgSurpriseList *surprises;
  LgSurpriseMenu *surprise_menu;
  LgProfileView *profile;
  LgQuestions *questions;
  GtkDropDown *table_choice;
  GtkMenuButton *notes_button;
  GtkStack *tabs;
  LgFindingsView *findings;
  LgChangesView *changes;
  GtkWidget *edit_button;

  /* Properties. */
  char *state; /* "busy", "error" or "result" */
  char *notes;
  gboolean outdated;
  gboolean has_changes;

  LgWorker *worker;
  LgWorker *exporter;
  LgConfig *config;
  char *source;
  char *table_name;
  LgCheckRun *run;
  gboolean changes_filled;
  gboolean is_of_project;
  gboolean keeps_place;  /* until the next result */
  gboolean awaits_check; /* which has not begun yet */
  GPtrArray *monitors;   /* GFileMonitor */
};

static guint changed_signal;
static guint check_again_signal;
static guint answered_signal;
static guint exporting_signal;

G_DEFINE_FINAL_TYPE (LgCheckView, lg_check_view, ADW_TYPE_BIN)

LgCheckRun *
lg_check_view_get_run (LgCheckView *self)
{
  return self->run;
}

guint
lg_check_view_get_table (LgCheckView *self)
{
  return gtk_drop_down_get_selected (self->table_choice);
}

gboolean
lg_check_view_is_outdated (LgCheckView *self)
{
  return self->outdated;
}

const LgConfig *
lg_check_view_get_config (LgCheckView *self)
{
  return self->config;
}

gboolean
lg_check_view_is_of_project (LgCheckView *self)
{
  return self->is_of_project;
}

void
lg_check_view_keep_place (LgCheckView *self)
{
  self->keeps_place = g_strcmp0 (self->state, "result") == 0;
  self->awaits_check = TRUE;
  lg_findings_view_outdate_config (self->findings);
}

gboolean
lg_check_view_awaits_check (LgCheckView *self)
{
  return self->awaits_check;
}

static void
show_notes (LgCheckView *self, GPtrArray *notes)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *label =
      g_strdup_printf (ngettext ("%u Note", "%u Notes", notes->len), notes->len);
  g_autofree char *reworded = NULL;

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", (char *) notes->pdata[i]);
  reworded = lg_message_reword (text->str);
  g_object_set (self, "notes", reworded, NULL);
  gtk_menu_button_set_label (self->notes_button, label);
  lg_set_accessible_name (self->notes_button, label);
}

static const LgTableResult *
get_table (LgCheckView *self)
{
  return g_ptr_array_index (self->run->result->tables, lg_check_view_get_table (self));
}

/* Not before they are looked at, so that the verdict comes sooner. */
static void
fill_changes (LgCheckView *self)
{
  if (self->run == NULL || self->changes_filled
      || gtk_stack_get_visible_child (self->tabs) != GTK_WIDGET (self->changes))
    return;
  self->changes_filled = TRUE;
  lg_changes_view_set_table (self->changes, self->run->result, get_table (self));
}

static void
offer_editing (LgCheckView *self)
{
  const char *code = lg_findings_view_get_rule (self->findings);
  const LgRuleResult *rule =
      self->run != NULL && code != NULL ? lg_table_result_find_rule (get_table (self), code) : NULL;

  gtk_widget_set_visible (self->edit_button, rule != NULL && self->run->request->project != NULL
                                                 && rule->category != LG_CATEGORY_STRUCTURE);
}

static void
on_edit_clicked (LgCheckView *self)
{
  if (self->run == NULL)
    return;
  lg_navigate (GTK_WIDGET (self), "rules",
               g_variant_new_parsed ("{'table': <%s>, 'code': <%s>, 'edit': <true>}",
                                     get_table (self)->name,
                                     lg_findings_view_get_rule (self->findings)));
}

static void
show_table (LgCheckView *self)
{
  guint index = lg_check_view_get_table (self);
  const LgTableResult *table;

  if (self->run == NULL)
    return;
  table = get_table (self);
  lg_questions_ask (self->questions, self->config, table);
  if (self->keeps_place)
    lg_findings_view_keep_place (self->findings);
  self->keeps_place = FALSE;
  lg_findings_view_set_sent (self->findings, g_ptr_array_index (self->run->sent, index));
  lg_findings_view_set_config (self->findings, self->config);
  lg_findings_view_set_table (self->findings, self->run->result, table,
                              g_ptr_array_index (self->run->rows, index));
  show_notes (self, table->notes);
  lg_surprise_menu_set_table (self->surprise_menu, self->source,
                              self->run->request->project != NULL ? table->name : NULL);
  lg_profile_view_set_table (self->profile, self->run->job, table->name);
  if (table->changes == NULL
      && gtk_stack_get_visible_child (self->tabs) == GTK_WIDGET (self->changes))
    gtk_stack_set_visible_child (self->tabs, GTK_WIDGET (self->findings));
  g_object_set (self, "has-changes", table->changes != NULL, NULL);
  self->changes_filled = FALSE;
  fill_changes (self);
  offer_editing (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_file_changed (LgCheckView *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED || self->outdated)
    return;
  g_object_set (self, "outdated", TRUE, NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
watch_file (LgCheckView *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_object (monitor, "changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
  g_ptr_array_add (self->monitors, monitor);
}

static void
stop_watching (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
show_run (LgCheckView *self, LgCheckRun *run)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint chosen = 0;

  for (guint i = 0; i < run->result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (run->result->tables, i);

      gtk_string_list_append (names, table->name);
      if (g_strcmp0 (table->name, self->table_name) == 0)
        chosen = i;
      if (table->path != NULL)
        watch_file (self, table->path);
    }
  gtk_drop_down_set_model (self->table_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->table_choice, chosen);
  gtk_widget_set_visible (GTK_WIDGET (self->table_choice), run->result->tables->len > 1);

  self->run = lg_check_run_ref (run);
  lg_verdict_set_result (self->verdict, run->result);
  lg_surprise_list_show (self->surprises, run->result, run->job);
  g_object_set (self, "state", "result", NULL);
  show_table (self);
}

static void
drop_run (LgCheckView *self, const char *state)
{
  lg_worker_abandon (self->worker);
  g_clear_pointer (&self->run, lg_check_run_unref);
  g_ptr_array_set_size (self->monitors, 0);
  lg_surprise_list_show (self->surprises, NULL, NULL);
  lg_profile_view_set_table (self->profile, NULL, NULL);
  g_object_set (self, "state", state, "outdated", FALSE, NULL);
  g_signal_emit (self, changed_signal, 0);
}

void
lg_check_view_show_error (LgCheckView *self, const GError *error)
{
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  const LgReadSettings *settings =
      self->config != NULL && g_error_matches (error, LG_READ_ERROR, LG_READ_ERROR_ENCODING)
          ? lg_config_find_read_settings (self->config, self->source, self->table_name)
          : NULL;

  lg_status_page_set_error (
      self->error_page, cancelled ? _ ("Check Cancelled") : _ ("Could Not Check the File"), error);
  gtk_widget_set_visible (GTK_WIDGET (self->encoding_control), settings != NULL);
  if (settings != NULL)
    lg_read_controls_set_settings (self->encoding_control, settings);
  self->keeps_place = self->awaits_check = FALSE;
  drop_run (self, "error");
}

static void
on_checked (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  LgCheckRun *run = result;
  g_autoptr (GError) empty = NULL;

  if (error == NULL && run->result->tables->len == 0)
    {
      g_autofree char *verdict = lg_result_dup_verdict (run->result);

      error = empty = g_error_new_literal (LG_JOB_ERROR, LG_JOB_ERROR_REQUEST, verdict);
    }
  if (error != NULL)
    lg_check_view_show_error (owner, error);
  else
    show_run (owner, run);
}

void
lg_check_view_wait_for (LgCheckView *self, LgWorker *worker, const char *title)
{
  /* Only the check that an edit asked for is of the same file. */
  self->keeps_place &= self->awaits_check;
  drop_run (self, self->keeps_place ? "result" : "busy");
  g_clear_pointer (&self->config, lg_config_unref);
  lg_progress_row_watch (self->progress_row, worker, title);
}

void
lg_check_view_run (LgCheckView *self, LgRequest *request, LgConfig *config, const char *table)
{
  static const LgWorkType type = { lg_check_run_new, on_checked, (GDestroyNotify) lg_request_free,
                                   (GDestroyNotify) lg_check_run_unref };

  lg_check_view_wait_for (self, self->worker, _ ("Checking…"));
  self->awaits_check = FALSE;
  self->is_of_project = request->project != NULL;
  self->config = lg_config_ref (config);
  g_free (self->source);
  self->source = g_strdup (request->source);
  g_free (self->table_name);
  self->table_name = g_strdup (table);
  lg_worker_run (self->worker, &type, request->project, request);
}

void
lg_check_view_show_outcome (LgCheckView *self, const LgResult *result)
{
  lg_verdict_set_result (self->verdict, result);
}

void
lg_check_view_show_changes (LgCheckView *self)
{
  gtk_stack_set_visible_child (self->tabs, GTK_WIDGET (self->changes));
}

void
lg_check_view_add_verdict_button (LgCheckView *self, GtkWidget *button)
{
  gtk_box_append (GTK_BOX (self->verdict), button);
}

LgWorker *
lg_check_view_begin_export (LgCheckView *self)
{
  lg_progress_row_watch (self->export_row, self->exporter, _ ("Exporting…"));
  g_signal_emit (self, exporting_signal, 0);
  return self->exporter;
}

static void
on_answered (LgCheckView *self, LgConfig *config)
{
  g_signal_emit (self, answered_signal, 0, config);
}

static void
on_fixed (LgCheckView *self, LgConfig *config, const char *told)
{
  g_autoptr (GError) error = NULL;

  if (!lg_check_view_amend (self, config, told, &error))
    lg_show_error (GTK_WIDGET (self), _ ("Could Not Save"), error);
}

static void
on_encoding_chosen (LgCheckView *self)
{
  g_autoptr (LgConfig) config = self->config != NULL ? lg_config_copy (self->config) : NULL;
  LgReadSettings *settings;

  if (config == NULL)
    return;
  settings = lg_config_find_read_settings (config, self->source, self->table_name);
  g_free (settings->encoding);
  settings->encoding = g_strdup (lg_read_controls_get_settings (self->encoding_control)->encoding);
  on_answered (self, config);
}

static void
on_again_clicked (LgCheckView *self)
{
  g_signal_emit (self, check_again_signal, 0);
}

static void
lg_check_view_dispose (GObject *object)
{
  LgCheckView *self = LG_CHECK_VIEW (object);

  g_clear_pointer (&self->run, lg_check_run_unref);
  g_clear_pointer (&self->config, lg_config_unref);
  g_clear_pointer (&self->monitors, g_ptr_array_unref);
  g_clear_pointer (&self->source, g_free);
  g_clear_pointer (&self->table_name, g_free);
  adw_bin_set_child (ADW_BIN (self), NULL);
  lg_template_dispose (object);
}

static void
lg_check_view_class_init (LgCheckViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_check_view_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_CHECK_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  check_again_signal = g_signal_new ("check-again", LG_TYPE_CHECK_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
  exporting_signal = g_signal_new ("exporting", LG_TYPE_CHECK_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  answered_signal = g_signal_new ("answered", LG_TYPE_CHECK_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  lg_class_add_field (klass, LgCheckView, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgCheckView, notes, G_TYPE_STRING);
  lg_class_add_field (klass, LgCheckView, outdated, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgCheckView, has_changes, G_TYPE_BOOLEAN);
  g_type_ensure (LG_TYPE_CHANGES_VIEW);
  g_type_ensure (LG_TYPE_PROFILE_VIEW);
  g_type_ensure (LG_TYPE_QUESTIONS);
  g_type_ensure (LG_TYPE_SURPRISE_LIST);
  g_type_ensure (LG_TYPE_SURPRISE_MENU);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-check-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, encoding_control);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, export_row);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, again_row);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, surprises);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, surprise_menu);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, profile);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, questions);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, table_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, notes_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, tabs);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, findings);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, changes);
  gtk_widget_class_bind_template_child (widget_class, LgCheckView, edit_button);
  gtk_widget_class_bind_template_callback (widget_class, show_table);
  gtk_widget_class_bind_template_callback (widget_class, fill_changes);
  gtk_widget_class_bind_template_callback (widget_class, offer_editing);
  gtk_widget_class_bind_template_callback (widget_class, on_edit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_answered);
  gtk_widget_class_bind_template_callback (widget_class, on_fixed);
  gtk_widget_class_bind_template_callback (widget_class, on_encoding_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_again_clicked);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
}

static void
lg_check_view_init (LgCheckView *self)
{
  self->worker = lg_worker_new (self);
  self->exporter = lg_worker_new_queue (self);
  self->monitors = g_ptr_array_new_with_free_func (stop_watching);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_changes_view_offer_entities (self->changes);
  lg_read_controls_ask_encoding_only (self->encoding_control);
  lg_progress_row_watch (self->again_row, self->worker, _ ("Checking…"));
  lg_fix_tools_attach (self, self->findings);
  lg_findings_view_add_tool (self->findings, self->edit_button);
}
