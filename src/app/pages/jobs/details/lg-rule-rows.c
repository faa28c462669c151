#include "pages/jobs/details/lg-rule-rows.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "pages/jobs/lg-charts.h"
#include "report/lg-summary.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-verdict.h"

/* Beyond so many rows, those without findings wait behind a button. */
#define MOST_AT_FIRST 5

#define LG_TYPE_RULE_ITEM (lg_rule_item_get_type ())
G_DECLARE_FINAL_TYPE (LgRuleItem, lg_rule_item, LG, RULE_ITEM, GObject)

/* Each field is a property. */
struct _LgRuleItem
{
  GObject parent_instance;

  char *table;
  char *code; /* NULL unless it has findings */
  char *name;
  char *note;
  gboolean names_table;
  gboolean has_threshold;
  GtkWidget *icon;
  GtkWidget *bar;
};

G_DEFINE_FINAL_TYPE (LgRuleItem, lg_rule_item, G_TYPE_OBJECT)

static void
lg_rule_item_class_init (LgRuleItemClass *klass)
{
  lg_class_add_field (klass, LgRuleItem, table, G_TYPE_STRING);
  lg_class_add_field (klass, LgRuleItem, code, G_TYPE_STRING);
  lg_class_add_field (klass, LgRuleItem, name, G_TYPE_STRING);
  lg_class_add_field (klass, LgRuleItem, note, G_TYPE_STRING);
  lg_class_add_field (klass, LgRuleItem, names_table, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgRuleItem, has_threshold, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgRuleItem, icon, GTK_TYPE_WIDGET);
  lg_class_add_field (klass, LgRuleItem, bar, GTK_TYPE_WIDGET);
}

static void
lg_rule_item_init (LgRuleItem *self)
{
}

static char *
describe_guard (const LgRuleResult *guard)
{
  g_autofree char *count = lg_count_format (guard->count);
  g_autofree char *threshold = lg_count_format (guard->threshold);

  if (guard->overridden)
    return g_strdup_printf (ngettext ("%s row; the threshold of %s was overridden",
                                      "%s rows; the threshold of %s was overridden", guard->count),
                            count, threshold);
  if (guard->failed_job)
    return g_strdup_printf (ngettext ("%s row; the threshold of %s stopped the job",
                                      "%s rows; the threshold of %s stopped the job", guard->count),
                            count, threshold);
  if (guard->count > 0 && guard->impact != LG_IMPACT_WARNING)
    return g_strdup_printf (ngettext ("%s row rejected; stops the job at %s",
                                      "%s rows rejected; stops the job at %s", guard->count),
                            count, threshold);
  return g_strdup_printf (
      ngettext ("%s row; stops the job at %s", "%s rows; stops the job at %s", guard->count), count,
      threshold);
}

static char *
describe_check (const LgRuleResult *check)
{
  GString *text = g_string_new (
      check->status == LG_RULE_PASSED ? _ ("Passed") : lg_summary_get_consequence (check));

  if (check->figure != NULL)
    g_string_append_printf (g_string_append (text, " · "), _ ("This time: %s"), check->figure);
  if (check->last_figure != NULL)
    g_string_append_printf (g_string_append (text, " · "), _ ("Last time: %s"), check->last_figure);
  return g_string_free (text, FALSE);
}

static GtkWidget *
icon_new (const LgRuleResult *rule)
{
  if (rule->status == LG_RULE_NOT_RUN)
    return g_object_new (GTK_TYPE_IMAGE, "icon-name", "action-unavailable-symbolic", "opacity", 0.5,
                         NULL);
  if (rule->failed_job || rule->status == LG_RULE_ERROR)
    return lg_tone_icon_new (LG_TONE_BAD);
  return lg_tone_icon_new (lg_summary_has_findings (rule) ? LG_TONE_WARNING : LG_TONE_GOOD);
}

static LgRuleItem *
item_new (const LgResult *result, const LgTableResult *table, const LgRuleResult *rule)
{
  gboolean has_threshold = lg_summary_is_counted_guard (rule);
  LgRuleResult measured = *rule;
  g_autofree char *figures = NULL;

  measured.count = lg_summary_count_rows (rule);
  figures = has_threshold ? describe_guard (&measured) : describe_check (rule);
  return g_object_new (
      LG_TYPE_RULE_ITEM, "table", table->name, "code", rule->count > 0 ? rule->code : NULL, "name",
      rule->name, "note", lg_summary_could_not_run (rule) ? rule->reason : figures, "names-table",
      result->tables->len > 1, "has-threshold", has_threshold, "icon", icon_new (rule), "bar",
      has_threshold ? lg_threshold_bar_new (&measured) : NULL, NULL);
}

static GtkWidget *
create_row (gpointer object, gpointer data)
{
  const LgRuleItem *item = object;
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  g_autofree char *spoken = g_strjoin (": ", item->name, item->note, NULL);
  g_autoptr (GError) error = NULL;
  GObject *row;

  gtk_builder_expose_object (builder, "item", object);
  gtk_builder_add_from_resource (builder, LG_RESOURCE_PATH "/jobs/lg-rule-row.ui", &error);
  g_assert_no_error (error);
  row = gtk_builder_get_object (builder, "row");
  lg_set_accessible_name (row, spoken);
  if (item->code != NULL)
    g_object_set (row, "activatable", TRUE, "tooltip-text", _ ("Show Its Findings"),
                  "action-target", g_variant_new ("(ss)", item->table, item->code), "action-name",
                  "job.show-rule", NULL);
  return GTK_WIDGET (g_object_ref (row));
}

enum
{
  RANK_STOPPED,
  RANK_VIOLATED,
  RANK_PASSED,
  RANK_NOT_RUN,
  N_RANKS
};

static int
rank (const LgRuleResult *rule)
{
  if (rule->failed_job || rule->overridden || rule->status == LG_RULE_ERROR)
    return RANK_STOPPED;
  if (rule->status == LG_RULE_NOT_RUN)
    return RANK_NOT_RUN;
  return lg_summary_has_findings (rule) ? RANK_VIOLATED : RANK_PASSED;
}

static void
show_all (GtkWidget *button, GtkSliceListModel *shown)
{
  gtk_slice_list_model_set_size (shown,
                                 g_list_model_get_n_items (gtk_slice_list_model_get_model (shown)));
  lg_release_focus (button);
  gtk_widget_set_visible (button, FALSE);
}

static GtkWidget *
section_new (const char *title, GListModel *items, guint n_shown)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  GtkListBox *list =
      g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                    (const char *[]){ "boxed-list", "rules", NULL }, NULL);
  g_autoptr (GtkSliceListModel) shown = gtk_slice_list_model_new (g_object_ref (items), 0, n_shown);
  guint n_items = g_list_model_get_n_items (items);

  lg_set_accessible_name (list, title);
  gtk_list_box_bind_model (list, G_LIST_MODEL (shown), create_row, NULL, NULL);
  gtk_box_append (box, lg_label_new (title, "section"));
  gtk_box_append (box, GTK_WIDGET (list));
  if (n_items > n_shown)
    {
      g_autofree char *label =
          g_strdup_printf (ngettext ("Show %u More Without Findings",
                                     "Show %u More Without Findings", n_items - n_shown),
                           n_items - n_shown);
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "has-frame", FALSE, NULL);

      g_signal_connect_object (button, "clicked", G_CALLBACK (show_all), shown, 0);
      gtk_box_append (box, button);
    }
  return GTK_WIDGET (box);
}

GtkWidget *
lg_rule_rows_new (const LgResult *result, LgCategory category, const char *title)
{
  g_autoptr (GListStore) items = g_list_store_new (LG_TYPE_RULE_ITEM);
  guint n_grave = 0;

  for (int wanted = 0; wanted < N_RANKS; wanted++)
    for (guint t = 0; t < result->tables->len; t++)
      {
        const LgTableResult *table = g_ptr_array_index (result->tables, t);

        for (guint i = 0; i < table->rules->len; i++)
          {
            const LgRuleResult *rule = g_ptr_array_index (table->rules, i);
            g_autoptr (LgRuleItem) item = rule->category == category && rank (rule) == wanted
                                              ? item_new (result, table, rule)
                                              : NULL;

            if (item != NULL)
              g_list_store_append (items, item);
            n_grave += item != NULL && wanted < RANK_PASSED;
          }
      }
  return g_list_model_get_n_items (G_LIST_MODEL (items)) > 0
             ? section_new (title, G_LIST_MODEL (items), MAX (n_grave, MOST_AT_FIRST))
             : NULL;
}
