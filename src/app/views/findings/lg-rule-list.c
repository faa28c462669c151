#include "views/findings/lg-rule-list.h"

#include <glib/gi18n-lib.h>

#include "report/lg-summary.h"
#include "views/findings/lg-mending.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-verdict.h"

/* A rule shows its commonest repeated values, and more once it has been selected. */
#define FIRST_VALUES 3
#define MAX_VALUES 100

struct _LgRuleList
{
  AdwBin parent_instance;

  GtkListBox *list;
  GtkLabel *passed_label;
  GtkWidget *all_rows;
  const LgValueGroups *groups;
  gboolean filling;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgRuleList, lg_rule_list, ADW_TYPE_BIN)

static const LgRuleResult *
get_row_rule (GtkListBoxRow *row)
{
  return row != NULL ? g_object_get_data (G_OBJECT (row), "lg-rule") : NULL;
}

static const LgValueGroup *
get_row_value (GtkListBoxRow *row)
{
  return row != NULL ? g_object_get_data (G_OBJECT (row), "lg-value") : NULL;
}

static const char *
get_group (const LgRuleResult *rule)
{
  if (rule->failed_job || rule->status == LG_RULE_ERROR)
    return _ ("Stops the Job");
  return lg_summary_could_not_run (rule) ? _ ("Could Not Run") : rule->tag;
}

static GtkWidget *
insert_row (LgRuleList *self, int place, GtkWidget *icon, const char *title, const char *note,
            gint64 count)
{
  GtkWidget *row = gtk_list_box_row_new ();
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkBox *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  g_autofree char *number = count >= 0 ? lg_count_format (count) : NULL;
  g_autofree char *spoken = g_strjoin (", ", title, number, NULL);

  gtk_box_append (words, lg_wrapping_label_new (title, NULL));
  if (note != NULL)
    gtk_box_append (words, lg_wrapping_label_new (note, "note"));
  if (icon != NULL)
    gtk_box_append (box, icon);
  gtk_box_append (box, GTK_WIDGET (words));
  if (number != NULL)
    gtk_box_append (box, lg_badge_new (number));
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), GTK_WIDGET (box));
  lg_set_accessible_name (row, spoken);
  if (note != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, note,
                                    -1);
  gtk_list_box_insert (self->list, row, place);
  return row;
}

static char *
dup_standings (LgRuleList *self, const char *code)
{
  return self->groups != NULL
             ? lg_standings_describe (lg_value_groups_get_standings (self->groups, code))
             : NULL;
}

static GtkWidget *
insert_value (LgRuleList *self, int place, const LgValueGroup *group)
{
  g_autofree char *title = lg_value_group_dup_title (group);
  g_autofree char *note = lg_standings_describe (group->standings);
  GtkWidget *row = insert_row (self, place, NULL, title, note,
                               group->standings.count > 0 ? group->standings.count : -1);
  GtkWidget *words =
      gtk_widget_get_first_child (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (row)));

  /* One long word would wrap anywhere, even before its closing quote. */
  if (strchr (title, ' ') == NULL)
    g_object_set (gtk_widget_get_first_child (words), "wrap", FALSE, "ellipsize",
                  PANGO_ELLIPSIZE_MIDDLE, "tooltip-text", title, NULL);
  g_object_set_data (G_OBJECT (row), "lg-value", (gpointer) group);
  return row;
}

static GtkWidget *
insert_rest (LgRuleList *self, int place, guint n_more)
{
  g_autofree char *count = lg_count_format (n_more);
  g_autofree char *title =
      g_strdup_printf (ngettext ("%s more value", "%s more values", n_more), count);
  GtkWidget *row = insert_row (self, place, NULL, title, NULL, -1);

  g_object_set (row, "selectable", FALSE, "activatable", FALSE, "focusable", FALSE, NULL);
  gtk_widget_add_css_class (row, "dim-label");
  return row;
}

/* Adds those below the rule's @row that are not there yet. */
static void
list_values (LgRuleList *self, GtkListBoxRow *row, gboolean in_full)
{
  const LgRuleResult *rule = get_row_rule (row);
  const GPtrArray *values =
      self->groups != NULL && rule != NULL ? lg_value_groups_list (self->groups, rule->code) : NULL;
  int first = gtk_list_box_row_get_index (row) + 1;

  for (guint i = 0;
       values != NULL && i < MIN (values->len, in_full ? MAX_VALUES + 1 : FIRST_VALUES); i++)
    {
      const LgValueGroup *group = values->pdata[i];
      int place = first + (int) i;
      GtkWidget *added;

      /* That a required column's findings are all empty cells is no news. */
      if (!in_full && (group->standings.count < 2 || (values->len == 1 && group->value == NULL)))
        return;
      if (get_row_rule (gtk_list_box_get_row_at_index (self->list, place)) == rule)
        continue;
      added = i < MAX_VALUES ? insert_value (self, place, group)
                             : insert_rest (self, place, values->len - i);
      g_object_set_data (G_OBJECT (added), "lg-rule", (gpointer) rule);
      gtk_widget_add_css_class (added, "value");
    }
}

static void
append_rule (LgRuleList *self, const LgRuleResult *rule)
{
  g_autofree char *limit = lg_count_format (rule->threshold);
  g_autofree char *note = NULL;
  GtkWidget *icon, *row;

  if (rule->status == LG_RULE_NOT_RUN)
    icon = gtk_image_new_from_icon_name ("action-unavailable-symbolic");
  else if (rule->status == LG_RULE_PASSED && rule->count == 0)
    icon = lg_tone_icon_new (LG_TONE_GOOD);
  else
    icon = lg_tone_icon_new (lg_summary_is_mild (rule) ? LG_TONE_WARNING : LG_TONE_BAD);
  if (rule->overridden)
    note = g_strdup (_ ("Overridden"));
  else if (rule->status == LG_RULE_NOT_RUN)
    note = g_strdup (rule->reason);
  else if (rule->threshold > 0 && !lg_summary_could_not_run (rule))
    note = g_strdup_printf (_ ("Stops the job at %s"), limit);
  else
    note = dup_standings (self, rule->code);

  row = insert_row (self, -1, icon, lg_rule_result_get_title (rule), note,
                    lg_summary_could_not_run (rule) ? -1 : rule->count);
  g_object_set_data (G_OBJECT (row), "lg-rule", (gpointer) rule);
  gtk_widget_set_tooltip_text (row, lg_summary_could_not_run (rule) ? rule->reason : rule->code);
  if (rule->status == LG_RULE_NOT_RUN)
    gtk_widget_add_css_class (row, "not-run");
  list_values (self, GTK_LIST_BOX_ROW (row), FALSE);
}

static int
rank (const LgRuleResult *rule)
{
  if (rule->failed_job || rule->status == LG_RULE_ERROR)
    return 0;
  return lg_summary_could_not_run (rule) ? 2 : 1;
}

static int
compare_rules (gconstpointer a, gconstpointer b)
{
  const LgRuleResult *first = *(const LgRuleResult *const *) a;
  const LgRuleResult *second = *(const LgRuleResult *const *) b;
  int order = rank (first) - rank (second);

  if (order == 0)
    order = g_utf8_collate (get_group (first), get_group (second));
  return order != 0 ? order : (first->count < second->count) - (first->count > second->count);
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  const LgRuleResult *rule = get_row_rule (row);
  const LgRuleResult *previous = get_row_rule (before);
  gboolean starts_group =
      rule != NULL && (previous == NULL || !g_str_equal (get_group (rule), get_group (previous)));

  gtk_list_box_row_set_header (
      row, starts_group ? lg_wrapping_label_new (get_group (rule), "group-title") : NULL);
}

static void
fill (LgRuleList *self, const LgTableResult *table, gboolean offers_rows)
{
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();
  g_autofree char *passed = NULL;
  g_autofree char *standings = dup_standings (self, NULL);
  guint n_passed = 0;
  gint64 n_findings = 0;

  for (guint i = 0; i < table->rules->len; i++)
    {
      LgRuleResult *rule = g_ptr_array_index (table->rules, i);

      n_findings += rule->count;
      if (rule->status == LG_RULE_PASSED && rule->count == 0 && rule->waived == 0)
        n_passed++;
      else
        g_ptr_array_add (listed, rule);
    }
  g_ptr_array_sort (listed, compare_rules);

  insert_row (self, -1, gtk_image_new_from_icon_name ("edit-find-symbolic"), _ ("All Findings"),
              standings, n_findings);
  if (offers_rows)
    self->all_rows = insert_row (self, -1, gtk_image_new_from_icon_name ("view-list-symbolic"),
                                 _ ("All Rows"), NULL, table->rows.read);
  for (guint i = 0; i < listed->len; i++)
    append_rule (self, g_ptr_array_index (listed, i));
  gtk_list_box_invalidate_headers (self->list);

  passed = g_strdup_printf (ngettext ("%u rule passed", "%u rules passed", n_passed), n_passed);
  gtk_label_set_text (self->passed_label, n_passed > 0 ? passed : "");
}

void
lg_rule_list_select (LgRuleList *self, const char *code)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (get_row_rule (row) != NULL && g_strcmp0 (get_row_rule (row)->code, code) == 0)
      break;
  gtk_list_box_select_row (self->list,
                           row != NULL ? row : gtk_list_box_get_row_at_index (self->list, 0));
}

void
lg_rule_list_set_table (LgRuleList *self, const LgTableResult *table, const LgValueGroups *groups,
                        gboolean offers_rows, const char *code)
{
  self->filling = TRUE;
  self->groups = groups;
  self->all_rows = NULL;
  gtk_list_box_set_header_func (self->list, NULL, NULL, NULL);
  lg_list_box_clear (self->list);
  gtk_label_set_text (self->passed_label, "");
  if (table != NULL)
    {
      fill (self, table, offers_rows);
      gtk_list_box_set_header_func (self->list, update_header, NULL, NULL);
      lg_rule_list_select (self, code);
      if (offers_rows && table->findings != NULL && lg_finding_list_get_size (table->findings) == 0)
        gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (self->all_rows));
    }
  self->filling = FALSE;
}

const LgRuleResult *
lg_rule_list_get_rule (LgRuleList *self)
{
  return get_row_rule (gtk_list_box_get_selected_row (self->list));
}

const LgValueGroup *
lg_rule_list_get_group (LgRuleList *self)
{
  return get_row_value (gtk_list_box_get_selected_row (self->list));
}

static void
select_quietly (LgRuleList *self, GtkListBoxRow *row)
{
  self->filling = TRUE;
  gtk_list_box_select_row (self->list, row);
  self->filling = FALSE;
}

void
lg_rule_list_select_group (LgRuleList *self, const LgValueGroup *group)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (get_row_value (row) == group)
      select_quietly (self, row);
}

void
lg_rule_list_select_all_rows (LgRuleList *self)
{
  if (self->all_rows != NULL)
    select_quietly (self, GTK_LIST_BOX_ROW (self->all_rows));
}

gboolean
lg_rule_list_wants_all_rows (LgRuleList *self)
{
  return self->all_rows != NULL && gtk_list_box_row_is_selected (GTK_LIST_BOX_ROW (self->all_rows));
}

static void
on_row_selected (LgRuleList *self, GtkListBoxRow *row)
{
  if (row != NULL && get_row_value (row) == NULL)
    list_values (self, row, TRUE);
  if (!self->filling && row != NULL)
    g_signal_emit (self, changed_signal, 0);
}

static void
lg_rule_list_class_init (LgRuleListClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "rulelist");
  changed_signal = g_signal_new ("changed", LG_TYPE_RULE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lg_rule_list_init (LgRuleList *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  self->passed_label = GTK_LABEL (lg_wrapping_label_new ("", "passed"));
  gtk_list_box_set_selection_mode (self->list, GTK_SELECTION_BROWSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  lg_set_accessible_name (self->list, _ ("Findings by Rule"));
  g_signal_connect_object (self->list, "row-selected", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (box, GTK_WIDGET (self->list));
  gtk_box_append (box, GTK_WIDGET (self->passed_label));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
