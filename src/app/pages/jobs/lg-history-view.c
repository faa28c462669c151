#include "pages/jobs/lg-history-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "core/lg-page.h"
#include "pages/jobs/lg-charts.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-verdict.h"

#define LG_TYPE_JOB_ITEM (lg_job_item_get_type ())
G_DECLARE_FINAL_TYPE (LgJobItem, lg_job_item, LG, JOB_ITEM, GObject)

struct _LgJobItem
{
  GObject parent_instance;

  const LgJobRecord *record;

  /* Properties, set once its row comes into view. */
  char *title;
  char *verdict;
  char *state;
  char *time;
  char *icon_name;
  GStrv icon_classes;
};

struct _LgHistoryView
{
  AdwBin parent_instance;

  AdwStatusPage *error_page;
  GtkBox *charts;
  GtkEditable *search_entry;
  GtkDropDown *source_choice;
  GtkDropDown *status_choice;
  GtkDropDown *outcome_choice;
  GListStore *jobs; /* LgJobItem, newest first */
  GtkCustomFilter *filter;
  GtkMapListModel *shown;

  /* Properties. */
  char *state; /* "waiting", "error", "empty" or "jobs" */
  gboolean has_sources;
  GPtrArray *records;
};

G_DEFINE_FINAL_TYPE (LgJobItem, lg_job_item, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE (LgHistoryView, lg_history_view, ADW_TYPE_BIN)

static void
lg_job_item_class_init (LgJobItemClass *klass)
{
  lg_class_add_field (klass, LgJobItem, title, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, verdict, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, time, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, icon_name, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, icon_classes, G_TYPE_STRV);
}

static void
lg_job_item_init (LgJobItem *self)
{
}

/* Only the file tells one month's job from the next. */
static char *
dup_title (const LgResult *result)
{
  const LgTableResult *first = result->tables->len > 0 ? result->tables->pdata[0] : NULL;
  g_autofree char *title = lg_job_dup_title (result);
  g_autofree char *file = NULL;

  if (first == NULL || first->path == NULL)
    return g_steal_pointer (&title);
  file = g_filename_display_basename (first->path);
  return g_strdup_printf ("%s (%s)", title, file);
}

static gpointer
describe (gpointer item, gpointer data)
{
  const LgJobRecord *record = LG_JOB_ITEM (item)->record;
  const LgResult *result = record->result;
  LgTone tone = lg_tone_for_result (result);
  g_autofree char *title = dup_title (result);
  g_autofree char *verdict = lg_result_dup_verdict (result);
  g_autofree char *time = lg_job_dup_time (result);
  g_autofree char *state =
      g_strjoin (" · ", _ (lg_statuses[result->status].label), lg_job_get_kind (record), NULL);

  g_object_set (item, "title", title, "verdict", verdict, "state", state, "time", time, "icon-name",
                lg_tone_get_icon_name (tone), "icon-classes",
                (const char *[]){ lg_tone_get_css_class (tone), NULL }, NULL);
  return item;
}

static gboolean
mentions (const LgJobRecord *record, const char *search)
{
  const LgResult *result = record->result;
  g_autofree char *title = lg_job_dup_title (result);
  g_autofree char *time = lg_job_dup_time (result);
  g_autofree char *verdict = lg_result_dup_verdict (result);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%s %s %s %s %s", title, time, verdict, lg_job_get_kind (record),
                   result->user != NULL ? result->user : "");
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      g_string_append_printf (text, " %s %s", table->name, table->file != NULL ? table->file : "");
    }
  return g_str_match_string (search, text->str, TRUE);
}

/* The first entry of each choice lets everything through. */
static gboolean
passes (gpointer item, gpointer data)
{
  LgHistoryView *self = data;
  const LgJobRecord *record = LG_JOB_ITEM (item)->record;
  const LgResult *result = record->result;
  const char *source = lg_drop_down_get_filter (self->source_choice);
  const char *search = gtk_editable_get_text (self->search_entry);
  guint status = gtk_drop_down_get_selected (self->status_choice);
  guint mode = gtk_drop_down_get_selected (self->outcome_choice);

  return (source == NULL || g_strcmp0 (source, result->source) == 0)
         && (status == 0 || status - 1 == result->status)
         && (mode == 0 || mode == lg_outcome_resolve (result->mode))
         && (*search == '\0' || mentions (record, search));
}

static void
filter_jobs (GtkFilter *filter)
{
  gtk_filter_changed (filter, GTK_FILTER_CHANGE_DIFFERENT);
}

static gboolean
is_none (LgHistoryView *self, guint count)
{
  return count == 0;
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
add_chart (LgHistoryView *self, const char *source, guint position)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new ();
  g_autofree char *name = g_strdup_printf (_ ("Show Only Jobs of “%s”"), source);
  GtkWidget *button;

  for (guint i = 0; i < self->records->len; i++)
    {
      LgResult *result = ((LgJobRecord *) g_ptr_array_index (self->records, i))->result;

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

static void
list_sources (LgHistoryView *self)
{
  g_autoptr (GtkStringList) names =
      gtk_string_list_new ((const char *[]){ _ ("All Sources"), NULL });
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *chosen = g_strdup (lg_drop_down_get_filter (self->source_choice));
  guint selected = 0;

  lg_box_clear (self->charts);
  for (guint i = self->records != NULL ? self->records->len : 0; i-- > 0;)
    {
      char *source = ((LgJobRecord *) g_ptr_array_index (self->records, i))->result->source;

      if (source == NULL || !g_hash_table_add (seen, source))
        continue;
      gtk_string_list_append (names, source);
      add_chart (self, source, g_hash_table_size (seen));
      if (g_strcmp0 (source, chosen) == 0)
        selected = g_hash_table_size (seen);
    }
  g_object_set (self, "has-sources", g_hash_table_size (seen) > 0, NULL);
  gtk_drop_down_set_model (self->source_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->source_choice, selected);
}

static void
show_log (LgHistoryView *self, LgJobLog *log)
{
  GPtrArray *records = lg_job_log_get_records (log);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  const char *state = "waiting";

  for (guint i = records != NULL ? records->len : 0; i-- > 0;)
    {
      LgJobItem *item = g_object_new (LG_TYPE_JOB_ITEM, NULL);

      item->record = g_ptr_array_index (records, i);
      g_ptr_array_add (items, item);
    }
  g_list_store_splice (self->jobs, 0, g_list_model_get_n_items (G_LIST_MODEL (self->jobs)),
                       items->pdata, items->len);
  g_object_set (self, "records", records, NULL);
  list_sources (self);
  if (records != NULL)
    state = records->len > 0 ? "jobs" : "empty";
  else if (lg_job_log_get_error (log) != NULL)
    {
      state = "error";
      lg_status_page_set_error (self->error_page, _ ("Could Not List the Jobs"),
                                lg_job_log_get_error (log));
    }
  g_object_set (self, "state", state, NULL);
}

void
lg_history_view_follow (LgHistoryView *self, LgJobLog *log)
{
  g_signal_connect_object (log, "changed", G_CALLBACK (show_log), self, G_CONNECT_SWAPPED);
  show_log (self, log);
}

static void
on_row_activated (LgHistoryView *self, guint position)
{
  g_autoptr (LgJobItem) item = g_list_model_get_item (G_LIST_MODEL (self->shown), position);

  lg_show_job (GTK_WIDGET (self), item->record->result->job);
}

static void
lg_history_view_dispose (GObject *object)
{
  LgHistoryView *self = LG_HISTORY_VIEW (object);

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
  lg_class_add_field (klass, LgHistoryView, records, G_TYPE_PTR_ARRAY);
  g_type_ensure (LG_TYPE_JOB_ITEM);
  gtk_widget_class_set_css_name (widget_class, "historyview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-history-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, charts);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, source_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, status_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, outcome_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, jobs);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, filter);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, shown);
  gtk_widget_class_bind_template_callback (widget_class, filter_jobs);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, is_none);
  gtk_widget_class_install_action (widget_class, "history.toggle-source", "u", toggle_source);
}

static void
lg_history_view_init (LgHistoryView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const LgChoice *status = lg_statuses; status->name != NULL; status++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->status_choice)),
                            _ (status->label));
  gtk_custom_filter_set_filter_func (self->filter, passes, self, NULL);
  gtk_map_list_model_set_map_func (self->shown, describe, NULL, NULL);
}
