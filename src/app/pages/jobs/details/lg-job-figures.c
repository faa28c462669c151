#include "pages/jobs/details/lg-job-figures.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "report/lg-summary.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-setting-words.h"

typedef struct
{
  const char *label;
  gint64 count;
} Figure;

/* @figures ends with a NULL label; @note is nullable. */
static void
append_card (GtkGrid *cards, const char *title, const Figure *figures, const char *note)
{
  GtkGrid *card = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 8, "css-classes",
                                (const char *[]){ "card", "padded", NULL }, NULL);
  int row = 1;

  gtk_grid_attach (card, lg_wrapping_label_new (title, "heading"), 0, 0, 2, 1);
  for (; figures->label != NULL; figures++, row++)
    {
      g_autofree char *count = lg_count_format (figures->count);

      gtk_grid_attach (card, lg_wrapping_label_new (figures->label, "dim-label"), 0, row, 1, 1);
      gtk_grid_attach (card,
                       g_object_new (GTK_TYPE_LABEL, "label", count, "xalign", 1.0, "hexpand", TRUE,
                                     "css-classes", (const char *[]){ "numeric", NULL }, NULL),
                       1, row, 1, 1);
    }
  if (note != NULL)
    gtk_grid_attach (card, lg_wrapping_label_new (note, "note"), 0, row, 2, 1);
  gtk_grid_attach_next_to (cards, GTK_WIDGET (card), NULL, GTK_POS_RIGHT, 1, 1);
}

static void
append_processing (GtkGrid *cards, const LgTableResult *table)
{
  Figure figures[] = {
    { _ ("Rules passed") }, { _ ("Broken") }, { _ ("Not run") }, { _ ("Findings") }, { NULL }
  };

  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (table->rules, i);

      figures[0].count += rule->status == LG_RULE_PASSED;
      figures[1].count += rule->status == LG_RULE_VIOLATED;
      figures[2].count += lg_summary_could_not_run (rule);
      figures[3].count += rule->count;
    }
  append_card (cards, _ ("Processing"), figures, NULL);
}

static const char *
explain_no_changes (const LgResult *result)
{
  if (result->action == LG_ACTION_VALIDATE)
    return _ ("Empty, because a check of stored rows changes none.");
  if (result->action == LG_ACTION_CHECK)
    return _ ("Empty, because a check’s changes are not kept. Run it again as a simulation to see "
              "them.");
  if (lg_outcome_resolve (result->mode) == LG_MODE_TEST)
    return _ ("Empty, because a test ends before changes are counted. Run it again as a simulation "
              "to see them.");
  return _ ("Empty, because the job stopped before changes were counted.");
}

GtkWidget *
lg_job_cards_new (const LgResult *result, const LgTableResult *table)
{
  GtkGrid *cards =
      g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "column-homogeneous", TRUE, NULL);
  const LgRowCounts *rows = &table->rows;
  const Figure load[] = { { C_ ("count of rows", "Read"), rows->read },
                          { _ ("Accepted"), rows->accepted },
                          { _ ("Rejected"), rows->rejected },
                          { NULL } };
  const Figure match[] = { { _ ("Stored before"), rows->stored },
                           { _ ("Matched"), rows->matched },
                           { _ ("New keys"), rows->unmatched },
                           { rows->downloaded > 0 ? _ ("Downloaded") : NULL, rows->downloaded },
                           { NULL } };
  const Figure changes[] = {
    { _ ("Added"), rows->added },
    { _ ("Updated"), rows->updated },
    { _ ("Unchanged"), rows->unchanged },
    { _ ("Deleted"), rows->deleted },
    { rows->derived > 0 ? _ ("Derived updates") : NULL, rows->derived - rows->derived_added },
    { rows->derived_added > 0 ? _ ("Derived additions") : NULL, rows->derived_added },
    { NULL }
  };

  append_card (cards, _ ("Load"), load, NULL);
  append_processing (cards, table);
  append_card (cards, _ ("Match"), match, NULL);
  if (result->has_changes)
    append_card (cards, result->saved ? _ ("Result") : _ ("Result, If Loaded"), changes, NULL);
  else
    append_card (cards, _ ("Result"), &(Figure){ NULL }, explain_no_changes (result));
  return GTK_WIDGET (cards);
}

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
add_table_facts (GPtrArray *facts, const LgTableResult *table)
{
  const LgInput *input = table->input;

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

GtkWidget *
lg_job_settings_new (const LgResult *result, const LgTableResult *table)
{
  GtkGrid *card = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12,
                                "css-classes", (const char *[]){ "card", "padded", NULL }, NULL);
  g_autoptr (GPtrArray) facts = lg_summary_list_facts (result);

  add_fact (facts, _ ("System"), g_strdup (result->system));
  if (result->action == LG_ACTION_LOAD)
    add_fact (facts, _ ("Guards"), g_strdup (result->guards_on ? _ ("On") : _ ("Off")));
  add_fact (facts, _ ("Took"), g_strdup_printf (_ ("%.2f seconds"), result->seconds));
  if (table != NULL)
    add_table_facts (facts, table);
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
