#include "views/findings/lg-rule-list.h"

#include <glib/gi18n-lib.h>

#include "report/lg-summary.h"
#include "views/findings/lg-remedies.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-verdict.h"

/* Values must not push the other rules out of sight. So only the selected rule lists them, and at
 * first only the commonest. In a short list there is room for a few under each rule. */
#define FEW_RULES 3
#define PREVIEWED_VALUES 3
#define FIRST_VALUES 5
#define MAX_VALUES 100

struct _LgRuleList
{
  AdwBin parent_instance;

  GtkListBox *list;
  GtkLabel *passed_label;
  GtkExpander *waiting;
  GtkWidget *all_rows;
  GtkListBoxRow *opened; /* the rule that lists its values, or NULL */
  gboolean has_few_rules;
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

/* The parts of the list, in order. */
typedef enum
{
  PART_STOPS,
  PART_TO_FIX,
  PART_TAGGED,
  PART_WARNINGS,
  PART_NOT_RUN,
} Part;

static Part
get_part (const LgRuleResult *rule)
{
  if (rule->failed_job || rule->status == LG_RULE_ERROR)
    return PART_STOPS;
  if (lg_summary_could_not_run (rule))
    return PART_NOT_RUN;
  if (rule->category == LG_CATEGORY_RULE && !g_str_equal (rule->tag, _ ("Rules")))
    return PART_TAGGED;
  return lg_summary_is_mild (rule) || rule->count == 0 ? PART_WARNINGS : PART_TO_FIX;
}

static const char *
get_group (const LgRuleResult *rule)
{
  static const char *const titles[] = {
    [PART_STOPS] = N_ ("Stops the Job"),
    [PART_TO_FIX] = N_ ("To Fix"),
    [PART_WARNINGS] = N_ ("Let Through"),
    [PART_NOT_RUN] = N_ ("Could Not Run"),
  };
  Part part = get_part (rule);

  return part == PART_TAGGED ? rule->tag : _ (titles[part]);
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
insert_rest (LgRuleList *self, int place, guint n_more, gboolean can_open)
{
  g_autofree char *count = lg_count_format (n_more);
  g_autofree char *title =
      g_strdup_printf (ngettext ("%s more value", "%s more values", n_more), count);
  GtkWidget *row =
      insert_row (self, place, can_open ? gtk_image_new_from_icon_name ("pan-down-symbolic") : NULL,
                  title, NULL, -1);

  g_object_set (row, "selectable", FALSE, "activatable", can_open, "focusable", can_open, NULL);
  gtk_widget_add_css_class (row, "dim-label");
  return row;
}

static const GPtrArray *
list_values (LgRuleList *self, const LgRuleResult *rule)
{
  return self->groups != NULL && rule != NULL ? lg_value_groups_list (self->groups, rule->code)
                                              : NULL;
}

static void
put_below_rule (GtkWidget *row, const LgRuleResult *rule)
{
  g_object_set_data (G_OBJECT (row), "lg-rule", (gpointer) rule);
  gtk_widget_add_css_class (row, "value");
}

/* Shows the first @n values below the rule's @row. With @tells_rest, a last row counts the others.
 */
static void
show_values (LgRuleList *self, GtkListBoxRow *row, guint n, gboolean tells_rest)
{
  const LgRuleResult *rule = get_row_rule (row);
  const GPtrArray *values = list_values (self, rule);
  int place = gtk_list_box_row_get_index (row) + 1;
  GtkListBoxRow *below;
  guint i = 0;

  if (values == NULL)
    return;
  n = MIN (n, values->len);
  while (get_row_rule (below = gtk_list_box_get_row_at_index (self->list, place)) == rule)
    if (get_row_value (below) != NULL && i < n)
      {
        i++;
        place++;
      }
    else
      {
        lg_release_focus (GTK_WIDGET (below));
        gtk_list_box_remove (self->list, GTK_WIDGET (below));
      }
  for (; i < n; i++)
    put_below_rule (insert_value (self, place++, values->pdata[i]), rule);
  if (tells_rest && n < values->len)
    put_below_rule (insert_rest (self, place, values->len - n, n < MAX_VALUES), rule);
  gtk_list_box_invalidate_headers (self->list);
}

static guint
count_previewed (LgRuleList *self, const LgRuleResult *rule)
{
  const GPtrArray *values = self->has_few_rules ? list_values (self, rule) : NULL;
  guint n = 0;

  /* That a required column's findings are all empty cells is no news. */
  if (values == NULL || (values->len == 1 && ((LgValueGroup *) values->pdata[0])->value == NULL))
    return 0;
  while (n < MIN (values->len, PREVIEWED_VALUES)
         && ((LgValueGroup *) values->pdata[n])->standings.count > 1)
    n++;
  return n;
}

/* Returns: (nullable): the rule's own row, which comes before those of its values. */
static GtkListBoxRow *
find_rule_row (LgRuleList *self, const char *code)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (get_row_rule (row) != NULL && g_strcmp0 (get_row_rule (row)->code, code) == 0)
      break;
  return row;
}

/* @rule is NULL to open none. */
static void
open_rule (LgRuleList *self, const LgRuleResult *rule)
{
  GtkListBoxRow *row = rule != NULL ? find_rule_row (self, rule->code) : NULL;

  if (row == self->opened)
    return;
  if (self->opened != NULL)
    show_values (self, self->opened, count_previewed (self, get_row_rule (self->opened)), FALSE);
  self->opened = row;
  if (row != NULL)
    show_values (self, row, FIRST_VALUES, TRUE);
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
  else if (get_part (rule) != PART_STOPS && !rule->overridden)
    icon = lg_impact_icon_new (rule->impact);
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
  if (note == NULL && rule->impact == LG_IMPACT_REMOVE_VALUE && rule->count > 0)
    note = g_strdup (_ ("Removes only the value"));

  row = insert_row (self, -1, icon, lg_rule_result_get_title (rule), note,
                    lg_summary_could_not_run (rule) ? -1 : rule->count);
  g_object_set_data (G_OBJECT (row), "lg-rule", (gpointer) rule);
  gtk_widget_set_tooltip_text (row, lg_summary_could_not_run (rule) ? rule->reason : rule->code);
  if (rule->status == LG_RULE_NOT_RUN)
    gtk_widget_add_css_class (row, "not-run");
  show_values (self, GTK_LIST_BOX_ROW (row), count_previewed (self, rule), FALSE);
}

static int
compare_rules (gconstpointer a, gconstpointer b)
{
  const LgRuleResult *first = *(const LgRuleResult *const *) a;
  const LgRuleResult *second = *(const LgRuleResult *const *) b;
  int order = (int) get_part (first) - (int) get_part (second);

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

/* What only lacks history is no news, so it takes one line until that is opened. */
static void
show_waiting (LgRuleList *self, const LgTableResult *table)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  g_autofree char *summary = NULL;
  guint n = 0;

  for (guint i = 0; table != NULL && i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];
      g_autofree char *line = NULL;

      if (!rule->lacks_history)
        continue;
      line = g_strdup_printf (_ ("%s: %s"), rule->name, rule->reason);
      gtk_box_append (box, lg_wrapping_label_new (line, "reason"));
      n++;
    }
  summary = lg_summary_dup_waiting (n);
  gtk_label_set_text (GTK_LABEL (gtk_expander_get_label_widget (self->waiting)), summary);
  lg_set_accessible_name (self->waiting, summary);
  gtk_expander_set_child (self->waiting, GTK_WIDGET (box));
  gtk_widget_set_visible (GTK_WIDGET (self->waiting), n > 0);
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
      else if (!rule->lacks_history)
        g_ptr_array_add (listed, rule);
    }
  self->has_few_rules = listed->len <= FEW_RULES;
  g_ptr_array_sort (listed, compare_rules);

  insert_row (self, -1, gtk_image_new_from_icon_name ("edit-find-symbolic"), _ ("All Findings"),
              standings, n_findings);
  if (offers_rows)
    self->all_rows = insert_row (self, -1, gtk_image_new_from_icon_name ("view-list-symbolic"),
                                 _ ("All Rows"), NULL, table->rows.read);
  for (guint i = 0; i < listed->len; i++)
    append_rule (self, g_ptr_array_index (listed, i));

  passed = g_strdup_printf (ngettext ("%u rule passed", "%u rules passed", n_passed), n_passed);
  gtk_label_set_text (self->passed_label, n_passed > 0 ? passed : "");
}

void
lg_rule_list_select (LgRuleList *self, const char *code)
{
  GtkListBoxRow *row = find_rule_row (self, code);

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
  self->opened = NULL;
  gtk_list_box_set_header_func (self->list, NULL, NULL, NULL);
  lg_list_box_clear (self->list);
  gtk_label_set_text (self->passed_label, "");
  show_waiting (self, table);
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
  const GPtrArray *values = list_values (self, get_row_rule (self->opened));
  guint place;

  if (values == NULL || !g_ptr_array_find ((GPtrArray *) values, group, &place)
      || place >= MAX_VALUES)
    return;
  if (place >= FIRST_VALUES)
    show_values (self, self->opened, MAX_VALUES, TRUE);
  select_quietly (self,
                  gtk_list_box_get_row_at_index (
                      self->list, gtk_list_box_row_get_index (self->opened) + 1 + (int) place));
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
  if (row != NULL)
    open_rule (self, get_row_rule (row));
  if (!self->filling && row != NULL)
    g_signal_emit (self, changed_signal, 0);
}

static void
on_row_activated (LgRuleList *self, GtkListBoxRow *row)
{
  int place = gtk_list_box_row_get_index (row);

  if (gtk_list_box_row_get_selectable (row))
    return;
  show_values (self, self->opened, MAX_VALUES, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, place)));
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
  g_signal_connect_object (self->list, "row-activated", G_CALLBACK (on_row_activated), self,
                           G_CONNECT_SWAPPED);
  self->waiting = g_object_new (GTK_TYPE_EXPANDER, "label-widget", lg_wrapping_label_new ("", NULL),
                                "visible", FALSE, NULL);
  gtk_box_append (box, GTK_WIDGET (self->list));
  gtk_box_append (box, GTK_WIDGET (self->passed_label));
  gtk_box_append (box, GTK_WIDGET (self->waiting));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
