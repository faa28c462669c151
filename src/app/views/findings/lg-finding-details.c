#include "views/findings/lg-finding-details.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-code-dialog.h"
#include "report/lg-summary.h"
#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-verdict.h"
#include "widgets/lg-setting-words.h"

#define SEPARATOR "  ·  "
#define MAX_FINDINGS 50
#define MAX_GROUPS 8
#define MAX_CHARACTERS 300

static void
append_part (GString *line, char *part)
{
  g_string_append_printf (line, "%s%s", line->len > 0 ? SEPARATOR : "", part);
  g_free (part);
}

static char *
dup_named_value (const char *name, const char *value)
{
  g_autofree char *shown = lg_dup_shown (value, MAX_CHARACTERS);

  if (value == NULL)
    return g_strdup_printf (_ ("%s is empty"), name);
  return g_strdup_printf (_ ("%s: “%s”"), name, shown);
}

static void
append_context (GString *line, const LgFinding *finding)
{
  g_autoptr (JsonNode) context =
      finding->context != NULL ? json_from_string (finding->context, NULL) : NULL;
  JsonObjectIter iter;
  const char *name;
  JsonNode *value;

  if (context == NULL || !JSON_NODE_HOLDS_OBJECT (context))
    return;
  json_object_iter_init_ordered (&iter, json_node_get_object (context));
  while (json_object_iter_next_ordered (&iter, &name, &value))
    if (g_strcmp0 (name, finding->column) != 0)
      append_part (line, dup_named_value (name, json_node_get_string (value)));
}

static void
on_map_clicked (GtkWidget *button)
{
  lg_map_code (button, g_object_get_data (G_OBJECT (button), "lookup"),
               g_object_get_data (G_OBJECT (button), "code"));
}

static GtkWidget *
create_map_button (const LgLookup *lookup, const char *code)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Map This Code…"), "valign",
                                    GTK_ALIGN_CENTER, NULL);

  g_object_set_data_full (G_OBJECT (button), "lookup", g_strdup (lookup->name), g_free);
  g_object_set_data_full (G_OBJECT (button), "code", g_strdup (code), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_map_clicked), NULL);
  return button;
}

/* Returns: (transfer full): what the waiver said when the job ran. */
static char *
describe_waiver (const LgTableResult *table, const char *code)
{
  for (guint i = 0; i < table->waivers->len; i++)
    {
      const LgWaiverUse *use = table->waivers->pdata[i];

      if (g_strcmp0 (use->code, code) == 0)
        return use->until != NULL
                   ? g_strdup_printf (_ ("Waived until %s: %s"), use->until, use->reason)
                   : g_strdup_printf (_ ("Waived: %s"), use->reason);
    }
  return g_strdup (_ ("Waived"));
}

static void
append_place (GString *line, const LgFinding *finding)
{
  if (finding->row > 0)
    append_part (line, g_strdup_printf (_ ("Row %u"), finding->row));
  else
    append_part (line,
                 g_strdup (finding->index == LG_NO_ROW ? _ ("The whole file") : _ ("Stored row")));
  if (finding->line > 0 && finding->line != finding->row)
    append_part (line, g_strdup_printf (_ ("Line %u"), finding->line));
  if (finding->key != NULL)
    {
      g_autofree char *key = lg_finding_dup_key_text (finding);

      if (key != NULL && *key != '\0')
        append_part (line, dup_named_value (_ ("Key"), key));
    }
}

/* Adds what the message leaves unsaid of the cell. */
static void
append_cell (GString *line, const LgFinding *finding)
{
  if (finding->column == NULL || finding->index == LG_NO_ROW)
    return;
  if (finding->value != NULL && !lg_summary_quotes_value (finding))
    append_part (line, dup_named_value (finding->column, finding->value));
  else if (!lg_summary_names_column (NULL, finding))
    append_part (line, g_strdup (finding->column));
}

/* Other titles only say again what the message says. */
static gboolean
has_own_name (const LgRuleResult *rule)
{
  return rule->category == LG_CATEGORY_GUARD
         || (rule->category == LG_CATEGORY_RULE && !g_str_equal (rule->name, rule->code));
}

static char *
dup_facts (const LgFindingDetails *details, const LgFinding *finding, gboolean is_first)
{
  const LgTableResult *table = details->remedies->findings;
  const LgRuleResult *rule = lg_table_result_find_rule (table, finding->rule);
  GString *facts = g_string_new (NULL);

  if (is_first)
    append_place (facts, finding);
  append_cell (facts, finding);
  if (finding->old_value != NULL)
    append_part (facts, dup_named_value (_ ("Stored"), finding->old_value));
  append_context (facts, finding);
  if (rule != NULL && has_own_name (rule) && g_strcmp0 (rule->code, details->code) != 0)
    append_part (facts, g_strdup (lg_rule_result_get_title (rule)));
  append_part (facts, finding->waiver != NULL ? describe_waiver (table, finding->waiver)
                                              : g_strdup (lg_finding_get_impact_label (finding)));
  if (finding->waiver == NULL && finding->standing != LG_STANDING_UNCOMPARED)
    append_part (facts, g_strdup (lg_finding_get_standing_label (finding)));
  return g_string_free (facts, FALSE);
}

/* Returns: (nullable): the next step. The others are in the Fix menu. */
static GtkWidget *
create_remedy_button (const LgFindingDetails *details, guint32 position, const LgFinding *finding)
{
  const LgRemedies *remedies = details->remedies;
  GtkWidget *button = lg_remedies_create_waiver_button (remedies, position);
  const LgLookup *lookup =
      details->config != NULL
          ? lg_find_lookup_to_map (details->config, remedies->findings->name, finding)
          : NULL;

  if (button != NULL)
    return button;
  if (lookup != NULL)
    return create_map_button (lookup, finding->value);
  return details->has_remedy_bar && g_strcmp0 (finding->rule, details->code) == 0
             ? NULL
             : lg_remedies_create_first_button (remedies, position);
}

static GtkWidget *
create_finding (const LgFindingDetails *details, guint32 position, gboolean is_first)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkBox *words = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  g_autofree char *message = NULL, *facts = NULL;
  GtkWidget *icon, *button;
  LgFinding finding;

  lg_finding_list_get (details->remedies->findings->findings, position, &finding);
  message = lg_message_reword (finding.message);
  facts = dup_facts (details, &finding, is_first);
  icon = finding.waiver != NULL ? lg_tone_icon_new (LG_TONE_GOOD)
                                : lg_impact_icon_new (finding.impact);
  button = create_remedy_button (details, position, &finding);

  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_widget_set_margin_top (icon, 2);
  gtk_box_append (words, lg_wrapping_label_new (message, NULL));
  gtk_box_append (words, lg_wrapping_label_new (facts, "note"));
  gtk_box_append (box, icon);
  gtk_widget_set_hexpand (GTK_WIDGET (words), TRUE);
  gtk_box_append (box, GTK_WIDGET (words));
  if (button != NULL)
    gtk_box_append (box, button);
  return GTK_WIDGET (box);
}

GArray *
lg_finding_details_list (const LgFindingDetails *details)
{
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_leading = 0;

  for (guint32 i = 0; i < details->count; i++)
    {
      guint32 position = details->first + i;
      LgFinding finding;

      lg_finding_list_get (details->remedies->findings->findings, position, &finding);
      if (g_strcmp0 (finding.rule, details->code) == 0)
        g_array_insert_val (positions, n_leading++, position);
      else if (i < MAX_FINDINGS)
        g_array_append_val (positions, position);
    }
  return positions;
}

GtkWidget *
lg_finding_details_new (const LgFindingDetails *details)
{
  g_autoptr (GArray) positions = lg_finding_details_list (details);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));

  for (guint i = 0; i < positions->len; i++)
    gtk_box_append (box, create_finding (details, g_array_index (positions, guint32, i), i == 0));
  if (details->count > MAX_FINDINGS)
    gtk_box_append (box, lg_wrapping_label_new (_ ("This row has more findings. Choose a rule to "
                                                   "see its own."),
                                                "note"));
  return GTK_WIDGET (box);
}

GtkWidget *
lg_rule_figures_new (const LgRuleResult *rule)
{
  g_autoptr (GString) line = g_string_new (NULL);
  guint n_groups = rule->groups != NULL ? rule->groups->len : 0;

  if (rule->figure != NULL)
    append_part (line, g_strdup_printf (_ ("This time: %s"), rule->figure));
  if (rule->last_figure != NULL)
    append_part (line, g_strdup_printf (_ ("Last time: %s"), rule->last_figure));
  if (n_groups > 0 && rule->group_by != NULL)
    {
      g_autofree char *columns = g_strjoinv (", ", rule->group_by);

      append_part (line, g_strdup_printf (_ ("Counted by %s"), columns));
    }
  for (guint i = 0; i < MIN (n_groups, MAX_GROUPS); i++)
    {
      const LgGroupCount *group = g_ptr_array_index (rule->groups, i);
      g_autofree char *values = g_strjoinv (", ", group->values);
      g_autofree char *count = lg_count_format (group->count);

      append_part (line, g_strdup_printf ("%s: %s", *values != '\0' ? values : _ ("empty"), count));
    }
  if (n_groups > MAX_GROUPS)
    append_part (line, g_strdup_printf (ngettext ("and %u more group", "and %u more groups",
                                                  n_groups - MAX_GROUPS),
                                        n_groups - MAX_GROUPS));
  return line->len > 0 ? lg_wrapping_label_new (line->str, "figures") : NULL;
}
