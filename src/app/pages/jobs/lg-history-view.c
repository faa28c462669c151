#include "pages/jobs/lg-history-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "core/lg-page.h"
#include "pages/jobs/lg-charts.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-verdict.h"

struct _LgHistoryView
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *error_page;
  GtkWidget *chart_strip;
  GtkBox *charts;
  GtkEditable *search_entry;
  GtkDropDown *source_choice;
  GtkDropDown *status_choice;
  GtkDropDown *outcome_choice;
  GtkListView *list;
  GtkWidget *no_match;

  GPtrArray *records;
  GListStore *shown; /* plain objects that each point to a record */
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (LgHistoryView, lg_history_view, ADW_TYPE_BIN)

static const LgJobRecord *
get_record (gpointer item)
{
  return g_object_get_data (item, "lg-record");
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
passes (LgHistoryView *self, const LgJobRecord *record)
{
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
filter_jobs (LgHistoryView *self)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);

  if (self->filling)
    return;
  for (guint i = self->records != NULL ? self->records->len : 0; i-- > 0;)
    if (passes (self, g_ptr_array_index (self->records, i)))
      {
        GObject *item = g_object_new (G_TYPE_OBJECT, NULL);

        g_object_set_data (item, "lg-record", g_ptr_array_index (self->records, i));
        g_ptr_array_add (items, item);
      }
  g_list_store_splice (self->shown, 0, g_list_model_get_n_items (G_LIST_MODEL (self->shown)),
                       items->pdata, items->len);
  gtk_widget_set_visible (self->no_match, items->len == 0);
}

static void
on_chart_clicked (LgHistoryView *self, GObject *button)
{
  guint position = GPOINTER_TO_UINT (g_object_get_data (button, "lg-position"));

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

      if (g_strcmp0 (result->source, source) == 0 && result->action != LG_ACTION_COMMIT)
        g_ptr_array_add (results, result);
    }
  button =
      g_object_new (GTK_TYPE_BUTTON, "child", lg_trend_chart_new (source, results), "tooltip-text",
                    name, "css-classes", (const char *[]){ "card", "trend", NULL }, NULL);
  lg_set_accessible_name (button, name);
  g_object_set_data (G_OBJECT (button), "lg-position", GUINT_TO_POINTER (position));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_chart_clicked), self);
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
  gtk_widget_set_visible (self->chart_strip, g_hash_table_size (seen) > 0);
  gtk_drop_down_set_model (self->source_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->source_choice, selected);
}

static void
show_log (LgHistoryView *self, LgJobLog *log)
{
  G_GNUC_UNUSED g_autoptr (GPtrArray) before = self->records;
  GPtrArray *records = lg_job_log_get_records (log);
  const char *page = "waiting";

  self->records = records != NULL ? g_ptr_array_ref (records) : NULL;
  self->filling = TRUE;
  list_sources (self);
  self->filling = FALSE;
  filter_jobs (self);
  if (records != NULL)
    page = records->len > 0 ? "jobs" : "empty";
  else if (lg_job_log_get_error (log) != NULL)
    {
      page = "error";
      lg_status_page_set_error (self->error_page, _ ("Could Not List the Jobs"),
                                lg_job_log_get_error (log));
    }
  gtk_stack_set_visible_child_name (self->stack, page);
}

void
lg_history_view_follow (LgHistoryView *self, LgJobLog *log)
{
  g_signal_connect_object (log, "changed", G_CALLBACK (show_log), self, G_CONNECT_SWAPPED);
  show_log (self, log);
}

static void
attach_label (GtkGrid *grid, int column, int row, const char *text, const char *css_class)
{
  gboolean is_main = column == 1;

  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", is_main ? 0.0 : 1.0,
                                 "hexpand", is_main, "single-line-mode", TRUE, "ellipsize",
                                 is_main ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE,
                                 "css-classes", (const char *[]){ css_class, NULL }, NULL),
                   column, row, 1, 1);
}

static void
bind_row (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  const LgJobRecord *record = get_record (gtk_list_item_get_item (item));
  const LgResult *result = record->result;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 2, NULL);
  g_autofree char *title = lg_job_dup_title (result);
  g_autofree char *verdict = lg_result_dup_verdict (result);
  g_autofree char *time = lg_job_dup_time (result);
  g_autofree char *state =
      g_strjoin (" · ", _ (lg_statuses[result->status].label), lg_job_get_kind (record), NULL);

  gtk_grid_attach (grid, lg_tone_icon_new (lg_tone_for_status (result->status)), 0, 0, 1, 2);
  attach_label (grid, 1, 0, title, "heading");
  attach_label (grid, 1, 1, verdict, "note");
  attach_label (grid, 2, 0, state, "body");
  attach_label (grid, 2, 1, time, "note");
  gtk_grid_attach (grid, gtk_image_new_from_icon_name ("go-next-symbolic"), 3, 0, 1, 2);
  gtk_list_item_set_child (item, GTK_WIDGET (grid));
}

static void
on_row_activated (LgHistoryView *self, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (self->shown), position);

  lg_show_job (GTK_WIDGET (self), get_record (item)->result->job);
}

static void
on_sources_clicked (LgHistoryView *self)
{
  lg_navigate (GTK_WIDGET (self), "sources", NULL);
}

static void
lg_history_view_dispose (GObject *object)
{
  LgHistoryView *self = LG_HISTORY_VIEW (object);

  self->filling = TRUE;
  if (self->shown != NULL)
    g_list_store_remove_all (self->shown);
  g_clear_object (&self->shown);
  g_clear_pointer (&self->records, g_ptr_array_unref);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), LG_TYPE_HISTORY_VIEW);
  G_OBJECT_CLASS (lg_history_view_parent_class)->dispose (object);
}

static void
lg_history_view_class_init (LgHistoryViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_history_view_dispose;
  gtk_widget_class_set_css_name (widget_class, "historyview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-history-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, stack);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, error_page);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, chart_strip);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, charts);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, source_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, status_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, outcome_choice);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, list);
  gtk_widget_class_bind_template_child (widget_class, LgHistoryView, no_match);
  gtk_widget_class_bind_template_callback (widget_class, filter_jobs);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_sources_clicked);
}

static void
offer_choices (LgHistoryView *self)
{
  g_autoptr (GtkStringList) statuses =
      gtk_string_list_new ((const char *[]){ _ ("Any Status"), NULL });
  g_autoptr (GtkStringList) outcomes = gtk_string_list_new (
      (const char *[]){ _ ("Any Outcome"), _ ("Tests"), _ ("Simulations"), _ ("Saves"), NULL });

  for (const LgChoice *status = lg_statuses; status->name != NULL; status++)
    gtk_string_list_append (statuses, _ (status->label));
  gtk_drop_down_set_model (self->status_choice, G_LIST_MODEL (statuses));
  gtk_drop_down_set_model (self->outcome_choice, G_LIST_MODEL (outcomes));
}

static void
lg_history_view_init (LgHistoryView *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkNoSelection) selection = NULL;

  self->filling = TRUE;
  self->shown = g_list_store_new (G_TYPE_OBJECT);
  selection = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->shown)));
  gtk_widget_init_template (GTK_WIDGET (self));
  offer_choices (self);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  gtk_list_view_set_factory (self->list, factory);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
}
