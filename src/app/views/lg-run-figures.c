#include "views/lg-run-figures.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "core/lg-navigation.h"
#include "value/types/lg-figures.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-verdict.h"

enum
{
  READ,
  REJECTED,
  ADDED,
  UPDATED,
  DELETED,
  N_COLUMNS
};

#define COLUMN_WIDTH 60

typedef struct
{
  GtkListBox *list;
  guint first, end; /* of the columns that are shown */
  gboolean has_arrows;
  const char *titles[N_COLUMNS];
  GtkSizeGroup *widths[N_COLUMNS];
} Table;

LgTone
lg_tone_for_run (const LgRunSummary *summary)
{
  LgTone tone = lg_tone_for_status (summary->status);

  for (guint i = 0; tone == LG_TONE_GOOD && i < summary->results->len; i++)
    tone = lg_tone_for_result (summary->results->pdata[i]);
  return tone;
}

static GtkWidget *
name_new (const char *text, const char *css_class)
{
  GtkWidget *label = lg_label_new (text, css_class);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  return label;
}

/* Returns: the box of a new row, which begins with @name. */
static GtkBox *
add_row (Table *table, GtkWidget *name)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 12, "margin-end", 12,
                              "margin-top", 6, "margin-bottom", 6, NULL);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_box_append (box, name);
  gtk_list_box_append (
      table->list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, NULL));
  return box;
}

static void
add_cell (Table *table, GtkBox *box, guint column, const char *text, const char *css_class)
{
  GtkWidget *label = lg_label_new (text, css_class);

  g_object_set (label, "xalign", 1.0, "width-request", COLUMN_WIDTH, NULL);
  gtk_widget_add_css_class (label, "numeric");
  gtk_size_group_add_widget (table->widths[column], label);
  gtk_box_append (box, label);
}

/* Rows that lead nowhere keep the arrow's room, so that the columns line up. */
static void
end_row (Table *table, GtkBox *box, gboolean leads_on, const char *name)
{
  GtkWidget *row = gtk_widget_get_parent (GTK_WIDGET (box));

  if (table->has_arrows)
    gtk_box_append (box,
                    g_object_new (GTK_TYPE_IMAGE, "icon-name", leads_on ? "go-next-symbolic" : NULL,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), leads_on);
  lg_set_accessible_name (row, name);
}

static void
add_titles (Table *table, const char *first)
{
  GtkBox *box = add_row (table, name_new (first, "note"));

  for (guint column = table->first; column < table->end; column++)
    add_cell (table, box, column, table->titles[column], "note");
  end_row (table, box, FALSE, first);
  gtk_widget_set_focusable (gtk_widget_get_parent (GTK_WIDGET (box)), FALSE);
}

static GtkBox *
add_figures (Table *table, GtkWidget *name, const LgRunFigures *figures, gboolean leads_on)
{
  const gint64 counts[N_COLUMNS] = { figures->read, figures->rejected, figures->added,
                                     figures->updated, figures->deleted };
  gboolean is_total = figures->name == NULL;
  g_autoptr (GString) spoken = g_string_new (is_total ? _ ("Total") : figures->name);
  GtkBox *box = add_row (table, name);

  for (guint column = table->first; column < table->end; column++)
    {
      gboolean is_known = column < ADDED || figures->has_changes;
      g_autofree char *count = is_known ? lg_count_format (counts[column]) : g_strdup ("–");

      add_cell (table, box, column, count,
                is_total              ? "heading"
                : counts[column] == 0 ? "dim-label"
                                      : "body");
      if (is_known)
        g_string_append_printf (spoken, ", %s %s", table->titles[column], count);
    }
  end_row (table, box, leads_on, spoken->str);
  return box;
}

static void
add_source (Table *table, const LgResult *result, const LgRunFigures *figures)
{
  g_autofree char *title = lg_job_dup_title (result);
  g_autofree char *verdict = lg_result_dup_verdict (result);
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *icon = lg_tone_icon_new (lg_tone_for_result (result));
  GtkBox *box;

  gtk_box_append (GTK_BOX (lines), name_new (title, "body"));
  if (result->status >= LG_STATUS_SKIPPED)
    gtk_box_append (GTK_BOX (lines), lg_wrapping_label_new (verdict, "note"));
  box = add_figures (table, lines, figures, TRUE);
  gtk_box_prepend (box, icon);

  GtkWidget *row = gtk_widget_get_parent (GTK_WIDGET (box));
  gtk_widget_set_tooltip_text (row, verdict);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  verdict, -1);
  g_object_set_data_full (G_OBJECT (row), "lg-job", g_memdup2 (&result->job, sizeof result->job),
                          g_free);
}

static void
on_row_activated (GtkWidget *list, GObject *row)
{
  lg_show_job (list, *(gint64 *) g_object_get_data (row, "lg-job"));
}

GtkWidget *
lg_run_figures_new (const LgRunSummary *summary, LgFiguresKind kind)
{
  gboolean by_source = kind == LG_FIGURES_BY_SOURCE;
  const GArray *all = by_source ? summary->sources : summary->tables;
  Table table = {
    .list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "valign",
                          GTK_ALIGN_START, "css-classes", (const char *[]){ "boxed-list", NULL },
                          "margin-start", 2, "margin-end", 2, "margin-top", 2, "margin-bottom", 4,
                          NULL),
    .first = kind == LG_FIGURES_CHANGES ? ADDED : READ,
    .end = summary->total.has_changes ? N_COLUMNS : ADDED,
    .has_arrows = kind != LG_FIGURES_CHANGES,
    .titles = { C_ ("count of rows", "Read"), _ ("Rejected"), _ ("Added"), _ ("Updated"),
                _ ("Deleted") },
  };

  for (guint column = 0; column < N_COLUMNS; column++)
    table.widths[column] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  add_titles (&table, by_source ? _ ("Source") : _ ("Table"));
  for (guint i = 0; i < all->len; i++)
    {
      const LgRunFigures *figures = &g_array_index (all, LgRunFigures, i);

      if (by_source)
        add_source (&table, summary->results->pdata[i], figures);
      else if (kind == LG_FIGURES_BY_TABLE
               || figures->added + figures->updated + figures->deleted > 0)
        add_figures (&table, name_new (figures->name, "body"), figures, FALSE);
    }
  add_figures (&table, name_new (_ ("Total"), "heading"), &summary->total, FALSE);
  for (guint column = 0; column < N_COLUMNS; column++)
    g_object_unref (table.widths[column]);
  lg_set_accessible_name (table.list, by_source ? _ ("By Source") : _ ("By Table"));
  g_signal_connect (table.list, "row-activated", G_CALLBACK (on_row_activated), NULL);
  return GTK_WIDGET (table.list);
}
