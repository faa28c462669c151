#include "pages/jobs/details/lg-job-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-check-target.h"
#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "pages/jobs/details/lg-explain-view.h"
#include "pages/jobs/details/lg-job-actions.h"
#include "pages/jobs/details/lg-job-facts.h"
#include "pages/jobs/details/lg-job-files.h"
#include "pages/jobs/details/lg-job-findings.h"
#include "pages/jobs/details/lg-job-totals.h"
#include "pages/jobs/details/lg-rule-rows.h"
#include "report/lg-report.h"
#include "store/lg-history.h"
#include "views/changes/lg-changes-view.h"
#include "views/changes/lg-rejected-rows.h"
#include "views/flow/lg-flow-view.h"
#include "views/surprises/lg-surprise-list.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-verdict.h"

typedef struct
{
  gint64 job;
  LgDetails details;
} Reading;

struct _LgJobView
{
  AdwBin parent_instance;

  AdwStatusPage *error_page;
  LgProgressRow *reading_row;
  LgProgressRow *writing_row;
  LgVerdict *verdict;
  LgSurpriseList *surprises;
  GtkDropDown *table_choice;
  GtkStack *tabs;
  GtkScrolledWindow *summary;
  AdwBin *totals;
  GtkBox *rule_lists;
  LgJobActions *actions;
  LgJobFiles *files;
  AdwBin *job_facts;
  AdwBin *table_facts;
  LgChangesView *changes;
  LgJobFindings *findings;
  LgGrid *rejected;
  GtkWidget *explain_button;
  LgExplainView *explain;
  LgFlowView *flow;

  /* Properties. */
  char *state; /* "waiting", "error" or "job" */
  char *table_heading;
  gboolean has_tables;

  LgSession *session;
  GSimpleActionGroup *exports;
  gint64 job;
  GVariant *place;    /* where to go once the job has been read */
  char *code;         /* the rule to select once its findings have been */
  LgResult *result;   /* comes quickly */
  LgResult *detailed; /* the same, with findings, changes and rejected rows; comes later */
  char *standing;     /* what has become of the job */
  GHashTable *filled; /* the tabs that show the chosen table */
  LgWorker *worker;
  LgWorker *detailer;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgJobView, lg_job_view, ADW_TYPE_BIN)

/* Returns: (nullable): the chosen table in @result (nullable). */
static const LgTableResult *
get_table (LgJobView *self, const LgResult *result)
{
  guint index = gtk_drop_down_get_selected (self->table_choice);

  return result != NULL && index < result->tables->len ? g_ptr_array_index (result->tables, index)
                                                       : NULL;
}

static void
mark_rejected (gpointer data, guint32 origin, guint column, LgMark *mark)
{
  LgJobView *self = data;

  lg_rejected_rows_mark (get_table (self, self->detailed), origin, column, mark);
}

static void
fill_rejected (LgJobView *self, const LgTableResult *table)
{
  g_autoptr (LgListing) rows = table->rejected != NULL && table->findings != NULL
                                   ? lg_rejected_rows_list (table, NULL, NULL)
                                   : NULL;

  lg_grid_set_empty_text (self->rejected, table->rows.rejected == 0
                                              ? _ ("No row was rejected.")
                                              : _ ("These rows are not kept with this job."));
  if (rows != NULL)
    lg_rejected_rows_declare (table, rows, GTK_WIDGET (self));
  lg_grid_set_listing (self->rejected, rows);
}

/* Returns: (nullable): the key of the selected rejected row, if Explain can look for it. */
static GStrv
dup_selected_key (LgJobView *self)
{
  const LgTableResult *table = get_table (self, self->detailed);
  guint32 origin;

  return table != NULL && lg_grid_get_selected (self->rejected, &origin)
             ? lg_rejected_rows_dup_key (table, origin)
             : NULL;
}

static void
offer_explanation (LgJobView *self)
{
  g_auto (GStrv) key = dup_selected_key (self);

  gtk_widget_set_sensitive (self->explain_button, key != NULL);
}

static void
explain_selected (LgJobView *self)
{
  g_auto (GStrv) key = dup_selected_key (self);

  if (key == NULL)
    return;
  gtk_stack_set_visible_child (self->tabs, GTK_WIDGET (self->explain));
  lg_explain_view_explain (self->explain, (const char *const *) key);
}

/* Only the tab in view is filled, since each grid costs the main loop a moment. */
static void
fill_tab (LgJobView *self)
{
  gpointer tab = gtk_stack_get_visible_child (self->tabs);
  const LgTableResult *table = get_table (self, self->detailed);

  if (self->result == NULL || (table == NULL && tab != self->flow))
    return;
  if (g_hash_table_add (self->filled, tab))
    {
      if (tab == self->flow)
        lg_flow_view_show_job (self->flow, lg_session_get_config (self->session), self->result);
      else if (tab == self->changes)
        lg_changes_view_set_table (self->changes, self->detailed, table);
      else if (tab == self->findings)
        lg_job_findings_set_table (self->findings, self->detailed, table);
      else if (tab == self->rejected)
        fill_rejected (self, table);
    }
  if (tab == self->findings && self->code != NULL)
    {
      lg_job_findings_select_rule (self->findings, *self->code != '\0' ? self->code : NULL);
      g_clear_pointer (&self->code, g_free);
    }
}

static void
show_details (LgJobView *self)
{
  const LgTableResult *table = get_table (self, self->detailed);

  lg_job_files_set_result (self->files, self->detailed != NULL ? self->detailed : self->result,
                           table);
  lg_action_map_enable (self->exports, "report", self->detailed != NULL);
  lg_action_map_enable (self->exports, "upload",
                        table != NULL && table->path != NULL && table->sha256 != NULL
                            && self->detailed->status != LG_STATUS_FAILED);
  lg_action_map_enable (self->exports, "supplier",
                        table != NULL && table->rejected != NULL
                            && lg_report_has_news_for_supplier (table));
  fill_tab (self);
}

static void
show_table (LgJobView *self)
{
  const LgTableResult *table = get_table (self, self->result);
  g_autofree char *heading = table != NULL ? g_strdup_printf (_ ("About “%s”"), table->name) : NULL;

  g_hash_table_remove_all (self->filled);
  lg_changes_view_set_table (self->changes, NULL, NULL);
  lg_job_findings_set_table (self->findings, NULL, NULL);
  lg_grid_set_listing (self->rejected, NULL);
  lg_grid_set_empty_text (self->rejected, "");
  gtk_widget_set_sensitive (self->explain_button, FALSE);
  adw_bin_set_child (self->table_facts, table != NULL ? lg_table_facts_new (table) : NULL);
  g_object_set (self, "table-heading", heading, NULL);
  if (table != NULL)
    lg_explain_view_set_table (self->explain, self->session, self->job, table->name);
  show_details (self);
}

/* Each may be NULL. An empty @code stands for all findings. */
static void
go_to (LgJobView *self, const char *table, const char *tab, const char *code)
{
  guint index;

  g_free (self->code);
  self->code = NULL;
  if (g_ptr_array_find (self->result->tables,
                        table != NULL ? lg_result_find_table (self->result, table) : NULL, &index))
    gtk_drop_down_set_selected (self->table_choice, index);
  self->code = g_strdup (code);
  tab = code != NULL ? "findings" : tab;
  if (tab != NULL && self->result->tables->len > 0
      && gtk_stack_get_child_by_name (self->tabs, tab) != NULL)
    gtk_stack_set_visible_child_name (self->tabs, tab);
  fill_tab (self);
}

static void
go_to_place (LgJobView *self)
{
  g_autoptr (GVariant) place = g_steal_pointer (&self->place);
  const char *table = NULL, *tab = "summary", *code = NULL;

  g_variant_lookup (place, "table", "&s", &table);
  g_variant_lookup (place, "tab", "&s", &tab);
  g_variant_lookup (place, "code", "&s", &code);
  go_to (self, table, tab, code);
}

static void
show_rule (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *table, *code;

  g_variant_get (parameter, "(&s&s)", &table, &code);
  go_to (LG_JOB_VIEW (widget), table, NULL, code);
}

/* Leads to what there is most to see: what stopped the job, else the changes, else the findings. */
static void
open_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgJobView *self = LG_JOB_VIEW (widget);
  const LgTableResult *table =
      lg_result_find_table (self->result, g_variant_get_string (parameter, NULL));
  const LgRuleResult *stopper = lg_table_find_stopper (table);
  const LgRowCounts *rows = &table->rows;
  gboolean has_changes =
      self->result->has_changes && rows->added + rows->updated + rows->derived + rows->deleted > 0;

  go_to (self, table->name, has_changes ? "changes" : "findings",
         stopper != NULL ? stopper->code : NULL);
  gtk_widget_child_focus (gtk_stack_get_visible_child (self->tabs), GTK_DIR_TAB_FORWARD);
}

static void
on_open_findings (LgJobView *self, const char *table, const char *code)
{
  go_to (self, table, NULL, code != NULL ? code : "");
}

static void
on_open_changes (LgJobView *self, const char *table, gboolean rejected)
{
  go_to (self, table, rejected ? "rejected" : "changes", NULL);
}

/* Returns: (nullable): what the verdict's own words leave open. */
static const char *
get_standing (const LgJobRecord *record)
{
  const LgResult *result = record->result;

  if (record->committed_by != 0)
    return _ ("This simulation loaded nothing itself. It was committed later.");
  if (result->commits != 0)
    return _ ("This job loaded what a simulation showed.");
  if (result->mode == LG_MODE_SIMULATION)
    return _ ("This was a simulation. Nothing was loaded.");
  if (result->action == LG_ACTION_CHECK)
    return _ ("This was a check. Nothing was loaded.");
  if (result->action == LG_ACTION_LOAD && result->mode != LG_MODE_SAVE)
    return _ ("This was a test. Nothing was loaded.");
  return NULL;
}

/* Returns: (nullable): the two, each of which may be NULL. */
static char *
join_sentences (const char *first, const char *second)
{
  return first != NULL ? g_strjoin (" ", first, second, NULL) : g_strdup (second);
}

static void
show_note (LgJobView *self)
{
  g_autofree char *note =
      join_sentences (self->standing, lg_job_actions_get_obstacle (self->actions));

  lg_verdict_set_note (self->verdict, note);
}

static void
show_verdict (LgJobView *self, const LgJobRecord *record)
{
  g_autofree char *was = lg_result_dup_verdict (record->result);

  g_free (self->standing);
  self->standing =
      join_sentences (record->undone ? NULL : get_standing (record),
                      record->pruned ? _ ("Its findings and rows are no longer kept.") : NULL);
  /* What was loaded is no longer so, and must not be the headline. */
  if (record->undone)
    lg_verdict_set_text (self->verdict, LG_TONE_NEUTRAL,
                         _ ("This job has been undone: its changes are no longer stored."), was);
  else
    lg_verdict_set_result (self->verdict, record->result);
  if (record->result->status >= LG_STATUS_SKIPPED)
    lg_verdict_leave_out_changes (self->verdict);
  lg_job_actions_set_record (self->actions, record);
  show_note (self);
}

/* The table that stopped the job comes up first, or else the file with most to look at. */
static void
offer_tables (LgJobView *self)
{
  const GPtrArray *tables = self->result->tables;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  gint64 heaviest = -1;
  guint chosen = 0;

  for (guint i = 0; i < tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (tables, i);
      gint64 weight = table->file != NULL
                          ? 1 + table->rows.updated + table->rows.deleted + table->rows.rejected
                          : 0;

      if (lg_table_find_stopper (table) != NULL)
        weight = G_MAXINT64;
      chosen = weight > heaviest ? i : chosen;
      heaviest = MAX (heaviest, weight);
      gtk_string_list_append (names, table->name);
    }
  g_signal_handlers_block_by_func (self->table_choice, show_table, self);
  gtk_drop_down_set_model (self->table_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->table_choice, chosen);
  g_signal_handlers_unblock_by_func (self->table_choice, show_table, self);
  gtk_widget_set_visible (GTK_WIDGET (self->table_choice), tables->len > 1);
  g_object_set (self, "has-tables", tables->len > 0, NULL);
}

static void
show_rules (LgJobView *self)
{
  GtkWidget *guards = lg_rule_rows_new (self->result, LG_CATEGORY_GUARD, _ ("Guards"));
  GtkWidget *file_rules = lg_rule_rows_new (self->result, LG_CATEGORY_CHECK, _ ("File Rules"));

  lg_box_clear (self->rule_lists);
  if (guards != NULL)
    gtk_box_append (self->rule_lists, guards);
  if (file_rules != NULL)
    gtk_box_append (self->rule_lists, file_rules);
  gtk_widget_set_visible (GTK_WIDGET (self->rule_lists), guards != NULL || file_rules != NULL);
}

static gpointer
read_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Reading *reading = input;
  LgProject *project = lg_work_get_project (work, error);
  LgJobRecord *record = project != NULL ? lg_history_load (project, reading->job, error) : NULL;

  if (record != NULL && reading->details != 0)
    lg_history_load_details (project, record->result, reading->details, error);
  return record;
}

static void
read_job (LgJobView *self, LgWorker *worker, LgDetails details, LgWorkDoneFunc done)
{
  LgWorkType type = { read_in_thread, done, g_free, (GDestroyNotify) lg_job_record_free };
  Reading reading = { self->job, details };

  lg_worker_run (worker, &type, lg_session_get_path (self->session),
                 g_memdup2 (&reading, sizeof reading));
}

static void
on_details_read (gpointer owner, gpointer input, gpointer record, const GError *error)
{
  LgJobView *self = owner;

  if (error != NULL)
    {
      lg_show_error (owner, _ ("Could Not Read the Job’s Rows"), error);
      return;
    }
  self->detailed = lg_result_ref (((LgJobRecord *) record)->result);
  show_details (self);
}

/* The details take a while, so they are read again only if that was cancelled or failed. */
static void
on_tab_changed (LgJobView *self)
{
  if (self->result != NULL && self->detailed == NULL && !lg_worker_is_busy (self->detailer))
    read_job (self, self->detailer, LG_DETAIL_ALL, on_details_read);
  if (self->result != NULL)
    fill_tab (self);
}

static void
on_record_read (gpointer owner, gpointer input, gpointer data, const GError *error)
{
  LgJobView *self = owner;
  const LgJobRecord *record = data;

  if (error != NULL)
    {
      lg_status_page_set_error (self->error_page, _ ("Could Not Open the Job"), error);
      g_object_set (self, "state", "error", NULL);
      return;
    }
  if (self->result == NULL)
    {
      self->result = lg_result_ref (record->result);
      adw_bin_set_child (self->totals,
                         self->result->tables->len > 0 ? lg_job_totals_new (self->result) : NULL);
      adw_bin_set_child (self->job_facts, lg_job_facts_new (self->result));
      lg_surprise_list_show (self->surprises, self->result, NULL);
      show_rules (self);
      offer_tables (self);
      show_table (self);
      on_tab_changed (self);
    }
  show_verdict (self, record);
  if (self->place != NULL)
    go_to_place (self);
  g_object_set (self, "state", "job", NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
read_record (LgJobView *self)
{
  if (self->job != 0)
    read_job (self, self->worker, 0, on_record_read);
}

void
lg_job_view_open (LgJobView *self, GVariant *place)
{
  G_GNUC_UNUSED g_autoptr (LgResult) result = g_steal_pointer (&self->result);
  G_GNUC_UNUSED g_autoptr (LgResult) detailed = g_steal_pointer (&self->detailed);

  lg_worker_abandon (self->worker);
  lg_worker_abandon (self->detailer);
  g_clear_pointer (&self->place, g_variant_unref);
  self->job = 0;
  if (place != NULL && g_variant_lookup (place, "job", "x", &self->job))
    self->place = g_variant_ref (place);

  show_table (self);
  lg_job_actions_set_record (self->actions, NULL);
  g_object_set (self, "state", "waiting", NULL);
  gtk_stack_set_visible_child_name (self->tabs, "summary");
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->summary), 0);
  read_record (self);
  g_signal_emit (self, changed_signal, 0);
}

const LgResult *
lg_job_view_get_result (LgJobView *self)
{
  return self->result;
}

GActionGroup *
lg_job_view_get_exports (LgJobView *self)
{
  return G_ACTION_GROUP (self->exports);
}

static void
export_report (GSimpleAction *action, GVariant *extension, gpointer data)
{
  lg_job_files_write_report (LG_JOB_VIEW (data)->files, g_variant_get_string (extension, NULL));
}

static void
export_for_supplier (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lg_job_files_write_for_supplier (LG_JOB_VIEW (data)->files);
}

/* A job keeps no accepted rows, so they come from its file again. */
static void
export_for_upload (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LgJobView *self = data;

  lg_navigate (data, "check",
               lg_check_argument_new_for_upload (self->detailed, get_table (self, self->detailed)));
}

void
lg_job_view_set_session (LgJobView *self, LgSession *session)
{
  self->session = session;
  lg_job_actions_set_up (self->actions, session, GTK_WIDGET (self));
  lg_job_findings_set_session (self->findings, session);
  g_signal_connect_object (session, "data-changed", G_CALLBACK (read_record), self,
                           G_CONNECT_SWAPPED);
}

static void
lg_job_view_dispose (GObject *object)
{
  LgJobView *self = LG_JOB_VIEW (object);

  if (self->rejected != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->table_choice, self);
      lg_grid_set_listing (self->rejected, NULL);
    }
  g_clear_pointer (&self->result, lg_result_unref);
  g_clear_pointer (&self->detailed, lg_result_unref);
  g_clear_pointer (&self->place, g_variant_unref);
  g_clear_pointer (&self->code, g_free);
  g_clear_pointer (&self->standing, g_free);
  g_clear_pointer (&self->filled, g_hash_table_unref);
  g_clear_object (&self->exports);
  adw_bin_set_child (ADW_BIN (self), NULL);
  lg_template_dispose (object);
}

static void
lg_job_view_class_init (LgJobViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_job_view_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_JOB_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  lg_class_add_field (klass, LgJobView, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobView, table_heading, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobView, has_tables, G_TYPE_BOOLEAN);
  g_type_ensure (LG_TYPE_CHANGES_VIEW);
  g_type_ensure (LG_TYPE_JOB_FINDINGS);
  g_type_ensure (LG_TYPE_EXPLAIN_VIEW);
  g_type_ensure (LG_TYPE_FLOW_VIEW);
  g_type_ensure (LG_TYPE_JOB_ACTIONS);
  g_type_ensure (LG_TYPE_JOB_FILES);
  g_type_ensure (LG_TYPE_SURPRISE_LIST);
  gtk_widget_class_set_css_name (widget_class, "jobview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-job-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgJobView, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, reading_row);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, writing_row);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, surprises);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, table_choice);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, tabs);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, summary);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, totals);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, rule_lists);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, actions);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, files);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, job_facts);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, table_facts);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, changes);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, findings);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, rejected);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, explain);
  gtk_widget_class_bind_template_child (widget_class, LgJobView, flow);
  gtk_widget_class_bind_template_callback (widget_class, show_table);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_note);
  gtk_widget_class_bind_template_callback (widget_class, offer_explanation);
  gtk_widget_class_bind_template_callback (widget_class, explain_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_open_findings);
  gtk_widget_class_bind_template_callback (widget_class, on_open_changes);
  gtk_widget_class_install_action (widget_class, "job.show-rule", "(ss)", show_rule);
  gtk_widget_class_install_action (widget_class, "job.show-table", "s", open_table);
}

static void
lg_job_view_init (LgJobView *self)
{
  static const GActionEntry entries[] = { { "report", export_report, "s" },
                                          { "supplier", export_for_supplier },
                                          { "upload", export_for_upload } };

  self->worker = lg_worker_new (self);
  self->detailer = lg_worker_new (self);
  self->filled = g_hash_table_new (NULL, NULL);
  self->exports = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->exports), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_changes_view_offer_entities (self->changes);
  lg_grid_set_mark_func (self->rejected, mark_rejected, self);
  self->explain_button = gtk_button_new_with_mnemonic (_ ("E_xplain This Row"));
  g_signal_connect_swapped (self->explain_button, "clicked", G_CALLBACK (explain_selected), self);
  lg_grid_add_tool (self->rejected, self->explain_button);
  lg_progress_row_watch (self->reading_row, self->detailer, _ ("Reading the job’s rows…"));
  lg_job_files_set_up (self->files, self->writing_row);
}
