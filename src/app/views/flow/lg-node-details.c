#include "views/flow/lg-node-details.h"

#include <glib/gi18n-lib.h>

#include "report/lg-summary.h"
#include "views/flow/lg-flow-layout.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-side-list.h"

/* A table of 1,900 columns has thousands of steps. */
#define MAX_LISTED_STEPS 150

static void
add_fact (GtkBox *box, const char *label, const char *text)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *name = lg_wrapping_label_new (label, "dim-label");
  GtkWidget *value = lg_wrapping_label_new (text, "numeric");

  g_object_set (name, "width-chars", 9, "max-width-chars", 9, "yalign", 0.0F, NULL);
  gtk_box_append (GTK_BOX (row), name);
  gtk_box_append (GTK_BOX (row), value);
  gtk_box_append (box, row);
}

static void
add_count (GtkBox *box, const char *label, gint64 count)
{
  g_autofree char *text = lg_count_format (count);

  if (count >= 0)
    add_fact (box, label, text);
}

static void
add_facts (GtkBox *box, const LgPipeline *pipeline, const LgNode *node)
{
  g_autofree char *rules = lg_node_describe_rules (node);
  g_autofree char *time = node->seconds >= 0 ? lg_flow_dup_time (node->seconds) : NULL;

  if (node->kind != LG_NODE_TABLE && node->table != NULL)
    add_fact (box, _ ("Table"), node->table);
  if (node->kind == LG_NODE_STAGE && (pipeline->result != NULL || node->state == LG_NODE_SKIPPED))
    add_fact (box, _ ("Status"), _ (lg_node_states[node->state].label));
  if (rules != NULL)
    add_fact (box, _ ("Rules"), rules);
  add_count (box, _ ("Rows in"), node->rows_in);
  add_count (box, _ ("Rows out"), node->rows_out);
  if (time != NULL)
    add_fact (box, C_ ("duration", "Time"), time);
  for (guint i = 0; i < node->settings->len; i++)
    {
      const LgNodeSetting *setting = node->settings->pdata[i];

      add_fact (box, setting->label, setting->text);
    }
}

static void
set_action (gpointer widget, const char *action, const char *target)
{
  if (target != NULL)
    gtk_actionable_set_action_target (widget, "s", target);
  gtk_actionable_set_action_name (widget, action);
}

static void
add_button (GtkBox *box, const char *label, const char *action, const char *target)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  set_action (button, action, target);
  gtk_widget_set_margin_top (button, 4);
  gtk_box_append (box, button);
}

static void
add_buttons (GtkBox *box, const LgPipeline *pipeline, const LgNode *node, LgNodeLinks links)
{
  const LgResult *result = pipeline->result;

  if (node->kind == LG_NODE_SOURCE)
    {
      add_button (box, _ ("Show Its Stages"), "flow.open-stages", NULL);
      add_button (box, _ ("Edit Source"), "flow.open-source", NULL);
    }
  else if (node->kind == LG_NODE_REJECTED && links.changes && result != NULL)
    add_button (box, _ ("Show Rejected Rows"), "flow.open-changes", NULL);
  else if (node->kind == LG_NODE_TABLE)
    {
      if (links.changes && result != NULL && result->has_changes)
        add_button (box, _ ("Show Changes"), "flow.open-changes", NULL);
      add_button (box, _ ("Show Stored Rows"), "flow.open-table", "data");
    }
  else if (node->kind >= LG_NODE_GUARD_LOG && node->name != NULL)
    add_button (box, _ ("Show File"), "flow.open-file", NULL);
  else if (node->kind == LG_NODE_STAGE && node->stage == LG_STAGE_RULES)
    add_button (box, _ ("Edit Rules"), "flow.open-rules", "");
  else if (node->kind == LG_NODE_STAGE && node->stage == LG_STAGE_GUARDS)
    add_button (box, _ ("Edit Guards"), "flow.open-rules", "guards");
}

static gboolean
has_findings (const LgNodeStep *step)
{
  return step->result != NULL && lg_summary_has_findings (step->result);
}

static const char *
get_note (const LgNodeStep *step)
{
  if (step->result == NULL && !step->enabled)
    return _ ("Switched Off");
  if (step->result == NULL)
    return step->category == LG_CATEGORY_GUARD ? NULL : _ (lg_impacts[step->impact].label);
  if (has_findings (step))
    return lg_summary_get_consequence (step->result);
  return step->result->reason != NULL ? step->result->reason
                                      : _ (lg_rule_statuses[step->result->status].label);
}

/* In the order in which they are listed. */
enum
{
  GROUP_FOUND,
  GROUP_OWN,
  GROUP_COLUMNS,
  GROUP_BUILT_IN,
  GROUP_ALWAYS,
  N_GROUPS
};

static int
get_group (const LgNodeStep *step)
{
  if (has_findings (step))
    return GROUP_FOUND;
  if (!step->is_counted)
    return GROUP_ALWAYS;
  if (step->category == LG_CATEGORY_CONSTRAINT)
    return GROUP_COLUMNS;
  return step->built_in ? GROUP_BUILT_IN : GROUP_OWN;
}

static void
add_step (GtkListBox *list, const char *group, const LgNodeStep *step, LgNodeLinks links)
{
  GtkListBoxRow *row = lg_side_list_add (list, group, step->name, get_note (step));

  if (has_findings (step))
    {
      g_autofree char *text = lg_count_format (step->result->count);
      GtkWidget *count =
          g_object_new (GTK_TYPE_LABEL, "label", text, "valign", GTK_ALIGN_CENTER, NULL);

      gtk_widget_add_css_class (count, "count");
      gtk_box_append (GTK_BOX (gtk_list_box_row_get_child (row)), count);
    }
  if (has_findings (step) && links.findings)
    set_action (row, "flow.open-findings", step->code);
  else if (step->is_counted)
    set_action (row, "flow.open-rule", step->code);
  else
    gtk_list_box_row_set_activatable (row, FALSE);
}

static void
add_steps (GtkBox *box, const LgNode *node, LgNodeLinks links)
{
  const char *groups[] = { _ ("With Findings"), _ ("The Table’s Own"), _ ("From Its Columns"),
                           _ ("Built In"), _ ("Always Looked For") };
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  guint n_listed = 0;

  lg_side_list_init (list);
  lg_set_accessible_name (list, _ ("Rules of This Step"));
  for (int group = 0; group < N_GROUPS; group++)
    for (guint i = 0; i < node->steps->len && n_listed < MAX_LISTED_STEPS; i++)
      if (get_group (node->steps->pdata[i]) == group)
        {
          add_step (list, groups[group], node->steps->pdata[i], links);
          n_listed++;
        }
  if (n_listed < node->steps->len)
    gtk_list_box_row_set_activatable (
        lg_side_list_add (list, NULL, _ ("The XML tab lists the rest."), NULL), FALSE);
  gtk_box_append (box, GTK_WIDGET (list));
}

GtkWidget *
lg_node_details_new (const LgPipeline *pipeline, const LgNode *node, LgNodeLinks links)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkBox *facts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                                "margin-start", 14, "margin-end", 14, NULL);
  g_autoptr (GPtrArray) stops = lg_pipeline_list_stops (pipeline);
  const LgChoice *kind =
      node->kind == LG_NODE_STAGE ? &lg_stages[node->stage] : &lg_node_kinds[node->kind];

  gtk_box_append (facts, lg_wrapping_label_new (_ (kind->explanation), "note"));

  /* The reason is of one stage only. */
  if (node->state == LG_NODE_STOPPED && stops->len == 1 && pipeline->result->reason != NULL)
    gtk_box_append (facts, lg_wrapping_label_new (pipeline->result->reason, "error"));
  add_facts (facts, pipeline, node);
  add_buttons (facts, pipeline, node, links);
  gtk_box_append (box, GTK_WIDGET (facts));
  if (node->steps->len > 0)
    add_steps (box, node, links);
  return GTK_WIDGET (box);
}
