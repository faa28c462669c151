#include "pages/jobs/lg-history-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "pages/jobs/lg-charts.h"
#include "pages/jobs/lg-job-entries.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"

struct _LgHistoryView
{
  AdwBin parent_instance;

  AdwStatusPage *error_page;
  GtkBox *charts;
  GtkEditable *search_entry;
  GtkDropDown *source_choice;
  GtkDropDown *status_choice;
  GtkDropDown *mode_choice;
  LgProgressRow *progress_row;
  GtkWidget *list;
  GtkAdjustment *scroll;
  GListStore *jobs; /* LgJobItem, newest first: the pages that have been read */

  LgSession *session;
  LgWorker *worker;
  gint64 next_page; /* it ends before this job; 0 if there is none, or it is being read */

  /* Properties. */
  char *state; /* "waiting", "error", "empty" or "jobs" */
  gboolean has_sources;
  gboolean matches_nothing;
};

G_DEFINE_FINAL_TYPE (LgHistoryView, lg_history_view, ADW_TYPE_BIN)

static void
show_error (LgHistoryView *self, const GError *error)
{
  lg_status_page_set_error (self->error_page, _ ("Could Not List the Jobs"), error);
  g_object_set (self, "state", "error", NULL);
}

static gpointer
read_in_thread (LgWork *work, gpointer search, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_job_search_read_page (search, project, error) : NULL;
}

void
lg_history_view_scroll_to_newest (LgHistoryView *self)
{
  if (g_list_model_get_n_items (G_LIST_MODEL (self->jobs)) > 0)
    gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", 0);
}

/* Rows that are there already stay, so that a new job takes neither the focus nor a click away. */
static void
show_first_page (LgHistoryView *self, const GPtrArray *items)
{
  GListModel *shown = G_LIST_MODEL (self->jobs);
  guint n_new = items->len, n_old = 0;

  if (n_new > 0
      && g_list_store_find_with_equal_func (self->jobs, items->pdata[n_new - 1], lg_job_item_equal,
                                            &n_old))
    n_old++;
  else
    n_old = 0;
  g_list_store_splice (self->jobs, n_old, g_list_model_get_n_items (shown) - n_old, NULL, 0);
  for (; n_new > 0 && n_old > 0; n_new--, n_old--)
    {
      g_autoptr (LgJobItem) old = g_list_model_get_item (shown, n_old - 1);

      if (!lg_job_item_equal (old, items->pdata[n_new - 1]))
        break;
    }
  g_list_store_splice (self->jobs, 0, n_old, items->pdata, n_new);
  if (items->len > 0)
    gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", 0);
  g_object_set (self, "matches-nothing", items->len == 0, NULL);
}

static void
on_page_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgHistoryView *self = owner;
  const LgJobSearch *search = input;
  const GPtrArray *items = result;
  guint n_shown = g_list_model_get_n_items (G_LIST_MODEL (self->jobs));

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    gtk_editable_set_text (self->search_entry, "");
  else if (error != NULL)
    show_error (self, error);
  if (error != NULL)
    return;
  if (search->before != 0)
    g_list_store_splice (self->jobs, n_shown, 0, items->pdata, items->len);
  else
    show_first_page (self, items);
  self->next_page = search->next_page;
}

/* The first entry of each choice lets everything through. */
static void
read_page (LgHistoryView *self, gint64 before)
{
  static const LgWorkType type = { read_in_thread, on_page_read,
                                   (GDestroyNotify) lg_job_search_free,
                                   (GDestroyNotify) g_ptr_array_unref };
  guint status = gtk_drop_down_get_selected (self->status_choice);
  LgJobSearch *search = g_new0 (LgJobSearch, 1);

  search->text = g_strdup (gtk_editable_get_text (self->search_entry));
  search->source = g_strdup (lg_drop_down_get_filter (self->source_choice));
  search->statuses = status > 0 ? 1U << (status - 1) : 0;
  search->mode = gtk_drop_down_get_selected (self->mode_choice);
  search->before = before;
  self->next_page = 0;
  lg_worker_run (self->worker, &type, lg_session_get_path (self->session), search);
}

static void
filter_jobs (LgHistoryView *self)
{
  if (self->session != NULL)
    read_page (self, 0);
}

/* The next page is read when less than a screen of this one is left. */
static void
on_scrolled (LgHistoryView *self)
{
  double height = gtk_adjustment_get_page_size (self->scroll);

  if (self->next_page != 0 && height > 0
      && gtk_adjustment_get_value (self->scroll) + 2 * height
             >= gtk_adjustment_get_upper (self->scroll))
    read_page (self, self->next_page);
}

static void
toggle_source (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgHistoryView *self = LG_HISTORY_VIEW (widget);
  guint position = g_variant_get_uint32 (parameter);

  gtk_drop_down_set_selected (
      self->source_choice,
      gtk_drop_down_get_selected (self->source_choice) == position ? 0 : position);
}

/* A commit repeats its simulation's figures, so it is left out. */
static void
add_chart (LgHistoryView *self, const GPtrArray *records, const char *source, guint position)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new ();
  g_autofree char *name = g_strdup_printf (_ ("Show Only Jobs of “%s”"), source);
  GtkWidget *button;

  for (guint i = 0; i < records->len; i++)
    {
      LgResult *result = ((LgJobRecord *) g_ptr_array_index (records, i))->result;

      if (g_strcmp0 (result->source, source) == 0 && result->action != LG_ACTION_COMMIT
          && result->action != LG_ACTION_CHECK)
        g_ptr_array_add (results, result);
    }
  button = g_object_new (GTK_TYPE_BUTTON, "child", lg_trend_chart_new (source, results),
                         "tooltip-text", name, "action-target", g_variant_new_uint32 (position),
                         "action-name", "history.toggle-source", "css-classes",
                         (const char *[]){ "card", "trend", NULL }, NULL);
  lg_set_accessible_name (button, name);
  gtk_box_append (self->charts, button);
}

static gboolean
offers (GtkDropDown *choice, GtkStringList *names)
{
  GListModel *offered = gtk_drop_down_get_model (choice);
  guint n_names = g_list_model_get_n_items (G_LIST_MODEL (names));

  if (offered == NULL || g_list_model_get_n_items (offered) != n_names)
    return FALSE;
  for (guint i = 0; i < n_names; i++)
    if (!g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (offered), i),
                      gtk_string_list_get_string (names, i)))
      return FALSE;
  return TRUE;
}

static void
list_sources (LgHistoryView *self, const GPtrArray *records)
{
  g_autoptr (GtkStringList) names =
      gtk_string_list_new ((const char *[]){ _ ("All Sources"), NULL });
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *chosen = g_strdup (lg_drop_down_get_filter (self->source_choice));
  guint selected = 0;

  lg_box_clear (self->charts);
  for (guint i = records != NULL ? records->len : 0; i-- > 0;)
    {
      char *source = ((LgJobRecord *) g_ptr_array_index (records, i))->result->source;

      if (source == NULL || !g_hash_table_add (seen, source))
        continue;
      gtk_string_list_append (names, source);
      add_chart (self, records, source, g_hash_table_size (seen));
      if (g_strcmp0 (source, chosen) == 0)
        selected = g_hash_table_size (seen);
    }
  g_object_set (self, "has-sources", g_hash_table_size (seen) > 0, NULL);
  /* The list may be open, and a new model would take its rows from under the pointer. */
  if (offers (self->source_choice, names))
    return;
  gtk_drop_down_set_model (self->source_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->source_choice, selected);
}

static void
show_log (LgHistoryView *self, LgJobLog *log)
{
  GPtrArray *records = lg_job_log_get_records (log);

  list_sources (self, records);
  if (records != NULL)
    {
      g_object_set (self, "state", records->len > 0 ? "jobs" : "empty", NULL);
      filter_jobs (self);
    }
  else if (lg_job_log_get_error (log) != NULL)
    show_error (self, lg_job_log_get_error (log));
  else
    g_object_set (self, "state", "waiting", NULL);
}

void
lg_history_view_follow (LgHistoryView *self, LgSession *session)
{
  LgJobLog *log = lg_session_get_job_log (session);

  self->session = session;
  g_signal_connect_object (log, "changed", G_CALLBACK (show_log), self, G_CONNECT_SWAPPED);
  show_log (self, log);
}

static void
on_row_activated (LgHistoryView *self, guint position)
{
  g_autoptr (LgJobItem) item = g_list_model_get_item (G_LIST_MODEL (self->jobs), position);

  lg_job_item_show (item, GTK_WIDGET (self));
}

static void
lg_history_view_dispose (GObject *object)
{
  LgHistoryView *self = LG_HISTORY_VIEW (object);

  self->session = NULL;
  self->next_page = 0;
  if (self->jobs != NULL)
    g_list_store_remove_all (self->jobs);
  adw_bin_set_child (ADW_BIN (self), NULL);
  lg_template_dispose (object);
}

static void
lg_history_view_class_init (LgHistoryViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_history_view_dispose;
  lg_class_add_field (klass, LgHistoryView, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgHistoryView, has_sources, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgHistoryView, matches_nothing, G_TYPE_BOOLEAN);
  g_type_ensure (LG_TYPE_JOB_ITEM);
  gtk_widget_class_set_css_name (widget_class, "historyview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-history-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, charts);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, source_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, status_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, mode_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, jobs);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, list);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, scroll);
  gtk_widget_class_bind_template_callback (widget_class, filter_jobs);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
  gtk_widget_class_install_action (widget_class, "history.toggle-source", "u", toggle_source);
}

static void
lg_history_view_init (LgHistoryView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const LgChoice *status = lg_statuses; status->name != NULL; status++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->status_choice)),
                            _ (status->label));
  self->worker = lg_worker_new (self);
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Searching the jobs…"));
}
