#include "views/findings/lg-finding-details.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-code-dialog.h"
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

static GtkWidget *
create_finding (const LgMending *mending, guint32 position, const LgFinding *finding,
                const LgConfig *config)
{
  const LgTableResult *table = mending->findings;
  GtkWidget *remedies = lg_mending_create_button (mending, position);
  g_autofree char *message = lg_message_reword (finding->message);
  const LgLookup *lookup =
      config != NULL ? lg_find_lookup_to_map (config, table->name, finding) : NULL;
  const LgRuleResult *rule = lg_table_result_find_rule (table, finding->rule);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkBox *words = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *icon = lg_tone_icon_new (
      finding->waiver != NULL ? LG_TONE_GOOD : lg_tone_for_impact (finding->impact));
  g_autoptr (GString) facts = g_string_new (NULL);
  g_autofree char *cell = finding->column != NULL && finding->index != LG_NO_ROW
                              ? dup_named_value (finding->column, finding->value)
                              : NULL;

  if (cell != NULL && !g_str_has_prefix (message, cell))
    append_part (facts, g_steal_pointer (&cell));
  if (finding->old_value != NULL)
    append_part (facts, dup_named_value (_ ("Stored"), finding->old_value));
  append_context (facts, finding);
  append_part (facts, g_strdup (rule != NULL ? rule->name : finding->rule));
  append_part (facts, finding->waiver != NULL ? describe_waiver (table, finding->waiver)
                                              : g_strdup (lg_finding_get_impact_label (finding)));
  if (finding->waiver == NULL && finding->standing != LG_STANDING_UNCOMPARED)
    append_part (facts, g_strdup (lg_finding_get_standing_label (finding)));

  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_widget_set_margin_top (icon, 2);
  gtk_box_append (words, lg_wrapping_label_new (message, NULL));
  gtk_box_append (words, lg_wrapping_label_new (facts->str, "note"));
  gtk_box_append (box, icon);
  gtk_widget_set_hexpand (GTK_WIDGET (words), TRUE);
  gtk_box_append (box, GTK_WIDGET (words));
  if (lookup != NULL)
    gtk_box_append (box, create_map_button (lookup, finding->value));
  if (remedies != NULL)
    gtk_box_append (box, remedies);
  return GTK_WIDGET (box);
}

static GtkWidget *
create_heading (const LgFinding *finding)
{
  g_autoptr (GString) place = g_string_new (NULL);

  if (finding->row > 0)
    append_part (place, g_strdup_printf (_ ("Row %u"), finding->row));
  else
    append_part (place,
                 g_strdup (finding->index == LG_NO_ROW ? _ ("The whole file") : _ ("Stored row")));
  if (finding->line > 0 && finding->line != finding->row)
    append_part (place, g_strdup_printf (_ ("Line %u"), finding->line));
  if (finding->key != NULL)
    {
      g_autofree char *key = lg_finding_dup_key_text (finding);

      if (key != NULL && *key != '\0')
        append_part (place, dup_named_value (_ ("Key"), key));
    }
  return lg_wrapping_label_new (place->str, "heading");
}

GtkWidget *
lg_finding_details_new (const LgMending *mending, guint32 first, guint32 count, const char *code,
                        const LgConfig *config)
{
  const LgTableResult *table = mending->findings;
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  GtkWidget *heading;
  LgFinding finding;

  lg_finding_list_get (table->findings, first, &finding);
  heading = create_heading (&finding);
  gtk_box_append (box, heading);
  for (guint32 i = 0; i < count; i++)
    {
      lg_finding_list_get (table->findings, first + i, &finding);
      if (g_strcmp0 (finding.rule, code) == 0)
        gtk_box_insert_child_after (box, create_finding (mending, first + i, &finding, config),
                                    heading);
      else if (i < MAX_FINDINGS)
        gtk_box_append (box, create_finding (mending, first + i, &finding, config));
    }
  if (count > MAX_FINDINGS)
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
