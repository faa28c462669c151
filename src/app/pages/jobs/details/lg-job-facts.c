#include "pages/jobs/details/lg-job-facts.h"

#include <glib/gi18n-lib.h>

#include "report/lg-summary.h"
#include "value/types/lg-figures.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-setting-words.h"

/* Takes @value; a NULL one is left out. */
static void
add_fact (GPtrArray *facts, const char *label, char *value)
{
  if (value == NULL)
    return;
  g_ptr_array_add (facts, g_strdup (label));
  g_ptr_array_add (facts, value);
}

static void
add_read_facts (GPtrArray *facts, const LgReadSettings *read)
{
  add_fact (facts, _ ("Encoding"), g_strdup (read->encoding));
  add_fact (facts, _ ("Separator"),
            g_strdup (g_strcmp0 (read->separator, "\t") == 0 ? _ ("Tab") : read->separator));
  add_fact (facts, _ ("Quote"), g_strdup (read->quote));
  add_fact (facts, _ ("Escapes"), g_strdup (read->escape));
  add_fact (facts, _ ("Widths"),
            lg_read_settings_has_widths (read) ? g_strjoinv (", ", read->widths) : NULL);
  add_fact (facts, _ ("Header row"),
            read->header_row >= 0 ? lg_count_format (read->header_row) : NULL);
  add_fact (facts, _ ("Rows in the header"),
            read->header_rows > 0 ? lg_count_format (read->header_rows) : NULL);
  add_fact (facts, _ ("Rows skipped below the header"),
            read->skip_rows > 0 ? lg_count_format (read->skip_rows) : NULL);
  add_fact (facts, _ ("Short rows"), g_strdup (read->short_rows));
  add_fact (facts, _ ("Footer rows"),
            read->footer_rows > 0 ? lg_count_format (read->footer_rows) : NULL);
  add_fact (facts, _ ("Sheet"), g_strdup (read->sheet));
  add_fact (facts, _ ("Time zone"), g_strdup (read->time_zone));
  add_fact (facts, _ ("Verbatim"), read->verbatim > 0 ? g_strdup (_ ("Yes")) : NULL);
  add_fact (facts, _ ("Read as empty"),
            read->nulls != NULL ? g_strjoinv (", ", read->nulls) : NULL);
}

static void
add_count (GPtrArray *facts, const char *label, gint64 count)
{
  add_fact (facts, label, count > 0 ? lg_count_format (count) : NULL);
}

static void
add_counts (GPtrArray *facts, const LgTableResult *table)
{
  const LgRowCounts *rows = &table->rows;
  gint64 n_passed = 0, n_broken = 0, n_not_run = 0, n_findings = 0;

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (table->rules, i);

      n_passed += rule->status == LG_RULE_PASSED;
      n_broken += rule->status == LG_RULE_VIOLATED;
      n_not_run += lg_summary_could_not_run (rule);
      n_findings += rule->count;
    }
  add_count (facts, _ ("Findings"), n_findings);
  add_count (facts, _ ("Rules passed"), n_passed);
  add_count (facts, _ ("Rules broken"), n_broken);
  add_count (facts, _ ("Rules not run"), n_not_run);
  add_fact (facts, _ ("Stored before"), lg_count_format (rows->stored));
  add_count (facts, _ ("Matched"), rows->matched);
  add_count (facts, _ ("New keys"), rows->unmatched);
  add_count (facts, _ ("Downloaded"), rows->downloaded);
  add_count (facts, _ ("Derived updates"), rows->derived - rows->derived_added);
  add_count (facts, _ ("Derived additions"), rows->derived_added);
}

static void
add_table_facts (GPtrArray *facts, const LgTableResult *table)
{
  const LgInput *input = table->input;

  add_counts (facts, table);
  add_fact (facts, _ ("File"), g_strdup (table->file));
  add_fact (facts, "SHA-256", g_strdup (table->sha256));
  for (guint i = 0; i < table->notes->len; i++)
    add_fact (facts, _ ("Note"), lg_message_reword (g_ptr_array_index (table->notes, i)));
  if (input == NULL)
    return;
  add_read_facts (facts, input->read);
  for (guint i = 0; i < input->map->len; i++)
    {
      const LgMapping *mapping = g_ptr_array_index (input->map, i);

      add_fact (facts, mapping->column != NULL ? _ ("Mapped") : _ ("Ignored"),
                g_strjoin (" → ", mapping->header, mapping->column, NULL));
    }
  for (guint i = 0; i < input->transforms->len; i++)
    {
      const LgTransform *transform = g_ptr_array_index (input->transforms, i);

      add_fact (facts, _ ("Transform"),
                g_strjoin (" = ", transform->column, transform->expression, NULL));
    }
}

static GtkWidget *
card_new (const GPtrArray *facts)
{
  GtkGrid *card = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12,
                                "css-classes", (const char *[]){ "card", "padded", NULL }, NULL);

  for (guint i = 0; i + 1 < facts->len; i += 2)
    {
      GtkWidget *value = lg_wrapping_label_new (g_ptr_array_index (facts, i + 1), NULL);

      gtk_widget_set_hexpand (value, TRUE);
      gtk_grid_attach (card,
                       g_object_new (GTK_TYPE_LABEL, "label", g_ptr_array_index (facts, i),
                                     "xalign", 0.0, "yalign", 0.0, "css-classes",
                                     (const char *[]){ "dim-label", NULL }, NULL),
                       0, (int) i / 2, 1, 1);
      gtk_grid_attach (card, value, 1, (int) i / 2, 1, 1);
    }
  return GTK_WIDGET (card);
}

GtkWidget *
lg_job_facts_new (const LgResult *result)
{
  g_autoptr (GPtrArray) facts = lg_summary_list_run_facts (result);

  add_fact (facts, _ ("System"), g_strdup (result->system));
  if (result->action == LG_ACTION_LOAD && result->tables->len > 0)
    add_fact (facts, _ ("Guards"), g_strdup (result->guards_on ? _ ("On") : _ ("Off")));
  for (guint i = 0; i < result->overrides->len; i++)
    add_fact (facts, _ ("Overridden"), g_strdup (g_ptr_array_index (result->overrides, i)));
  add_fact (facts, _ ("Reason for overriding"), g_strdup (result->override_reason));
  add_fact (facts, _ ("Comment"), g_strdup (lg_summary_get_comment (result)));
  add_fact (facts, _ ("Took"), g_strdup_printf (_ ("%.2f seconds"), result->seconds));
  return card_new (facts);
}

GtkWidget *
lg_table_facts_new (const LgTableResult *table)
{
  g_autoptr (GPtrArray) facts = g_ptr_array_new_with_free_func (g_free);

  add_table_facts (facts, table);
  return card_new (facts);
}
