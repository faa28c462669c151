#include "pages/jobs/details/lg-job-totals.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "model/results/lg-verdict.h"
#include "value/types/lg-figures.h"
#include "widgets/lg-basics.h"

#define NAME_CHARS 10

typedef enum
{
  READ,
  REJECTED,
  TREATED,
  ADDED,
  UPDATED,
  DELETED,
  UNCHANGED,
  N_FIGURES
} Figure;

typedef struct
{
  const char *titles[N_FIGURES]; /* NULL for a figure that the job does not have */
  GtkSizeGroup *widths[N_FIGURES];
} Columns;

const LgRuleResult *
lg_table_find_stopper (const LgTableResult *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    if (((LgRuleResult *) g_ptr_array_index (table->rules, i))->failed_job)
      return g_ptr_array_index (table->rules, i);
  return NULL;
}

/* Derived changes count as the verdict counts them, so that the two agree. */
static void
add_figures (gint64 *figures, const LgResult *result, const LgTableResult *table)
{
  figures[READ] += table->rows.read;
  figures[REJECTED] += table->rows.rejected;
  figures[TREATED] += lg_result_count_treated (result, table);
  figures[ADDED] += lg_row_counts_all_added (&table->rows);
  figures[UPDATED] += lg_row_counts_all_updated (&table->rows);
  figures[DELETED] += table->rows.deleted;
  figures[UNCHANGED] += table->rows.unchanged;
}

/* Takes @name. Each of @texts that has a column becomes a cell. */
static GtkWidget *
line_new (const Columns *columns, GtkWidget *name, const char *const *texts,
          const char *const *classes, gboolean leads_on)
{
  GtkBox *line = g_object_new (GTK_TYPE_BOX, "spacing", 14, NULL);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_box_append (line, name);
  for (Figure figure = 0; figure < N_FIGURES; figure++)
    if (columns->titles[figure] != NULL)
      {
        GtkWidget *cell =
            g_object_new (GTK_TYPE_LABEL, "label", texts[figure], "xalign", 1.0, "css-classes",
                          (const char *[]){ "numeric", classes[figure], NULL }, NULL);

        gtk_size_group_add_widget (columns->widths[figure], cell);
        gtk_box_append (line, cell);
      }
  gtk_box_append (line, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "opacity",
                                      leads_on ? 1.0 : 0.0, "accessible-role",
                                      GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  return GTK_WIDGET (line);
}

static GtkWidget *
heading_new (const Columns *columns)
{
  const char *classes[N_FIGURES];
  GtkWidget *line;

  for (Figure figure = 0; figure < N_FIGURES; figure++)
    classes[figure] = "note";
  line = line_new (columns, lg_label_new (_ ("Table"), "note"), columns->titles, classes, FALSE);
  gtk_widget_add_css_class (line, "titles");
  return line;
}

static GtkWidget *
short_label_new (const char *text, const char *css_class)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                       PANGO_ELLIPSIZE_MIDDLE, "width-chars", NAME_CHARS, "max-width-chars",
                       NAME_CHARS, "tooltip-text", text, "css-classes",
                       (const char *[]){ css_class, NULL }, NULL);
}

static GtkWidget *
name_new (const LgTableResult *table)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                              GTK_ALIGN_CENTER, NULL);
  g_autofree char *file = table->file != NULL ? g_filename_display_basename (table->file) : NULL;

  gtk_box_append (box, short_label_new (table->name, "heading"));
  if (lg_table_find_stopper (table) != NULL)
    gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", _ ("Stopped the job"), "xalign",
                                       0.0, "css-classes",
                                       (const char *[]){ "caption", "error", NULL }, NULL));
  else if (table->path != NULL && file != NULL)
    gtk_box_append (box, short_label_new (file, "note"));
  return GTK_WIDGET (box);
}

/* @table is NULL for the sum of all. */
static GtkWidget *
row_new (const Columns *columns, const LgTableResult *table, const gint64 *figures)
{
  const char *name = table != NULL ? table->name : _ ("All tables");
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) spoken = g_string_new (name);
  const char *classes[N_FIGURES];
  GtkWidget *row;

  for (Figure figure = 0; figure < N_FIGURES; figure++)
    {
      g_ptr_array_add (texts, lg_count_format (figures[figure]));
      if (figures[figure] == 0)
        classes[figure] = "dim-label";
      else
        classes[figure] = figure == REJECTED ? "error" : NULL;
      if (columns->titles[figure] != NULL)
        g_string_append_printf (spoken, "%s %s %s", figure == READ ? ":" : ",",
                                columns->titles[figure], (char *) texts->pdata[figure]);
    }
  row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", table != NULL, "child",
                    line_new (columns, table != NULL ? name_new (table) : lg_label_new (name, NULL),
                              (const char *const *) texts->pdata, classes, table != NULL),
                    NULL);
  lg_set_accessible_name (row, spoken->str);
  if (table != NULL)
    g_object_set (row, "action-target", g_variant_new_string (name), "action-name",
                  "job.show-table", NULL);
  else
    gtk_widget_add_css_class (row, "sum");
  return row;
}

static GtkWidget *
list_new (const Columns *columns, const LgResult *result)
{
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "css-classes", (const char *[]){ "boxed-list", NULL }, NULL);
  gint64 sums[N_FIGURES] = { 0 };

  lg_set_accessible_name (list, _ ("Totals by Table"));
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);
      gint64 figures[N_FIGURES] = { 0 };

      add_figures (figures, result, table);
      add_figures (sums, result, table);
      gtk_list_box_append (list, row_new (columns, table, figures));
    }
  if (result->tables->len > 1)
    gtk_list_box_append (list, row_new (columns, NULL, sums));
  return GTK_WIDGET (list);
}

/* Returns: (nullable): what a reader could otherwise mistake about the figures. */
static const char *
get_caveat (const LgResult *result)
{
  if (result->has_changes)
    return result->strategy == LG_STRATEGY_BULK_MERGE
               ? _ ("A merged row is also counted as deleted.")
               : NULL;
  if (result->action == LG_ACTION_VALIDATE || result->action == LG_ACTION_BASELINE)
    return NULL;
  if (result->action == LG_ACTION_CHECK)
    return _ ("A check’s changes are not kept. Run it again as a simulation to see them.");
  if (lg_outcome_resolve (result->mode) == LG_MODE_TEST)
    return _ ("A test ends before changes are counted. Run it again as a simulation to see them.");
  return _ ("The job was stopped before changes were counted.");
}

GtkWidget *
lg_job_totals_new (const LgResult *result)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                              "css-classes", (const char *[]){ "totals", NULL }, NULL);
  Columns columns = { .titles = { [READ] = C_ ("count of rows", "Read"),
                                  [REJECTED] = _ ("Rejected"),
                                  [TREATED] = lg_result_get_treatment (result) } };
  const char *caveat = get_caveat (result);

  if (result->has_changes)
    {
      columns.titles[ADDED] = _ ("Added");
      columns.titles[UPDATED] = _ ("Updated");
      columns.titles[DELETED] = _ ("Deleted");
      columns.titles[UNCHANGED] = _ ("Unchanged");
    }
  for (Figure figure = 0; figure < N_FIGURES; figure++)
    columns.widths[figure] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  gtk_box_append (box, heading_new (&columns));
  gtk_box_append (box, list_new (&columns, result));
  if (caveat != NULL)
    gtk_box_append (box, lg_wrapping_label_new (caveat, "note"));
  for (Figure figure = 0; figure < N_FIGURES; figure++)
    g_object_unref (columns.widths[figure]);
  return GTK_WIDGET (box);
}
