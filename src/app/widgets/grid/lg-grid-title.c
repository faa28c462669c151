#include "widgets/grid/lg-grid-title.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"

typedef struct
{
  int column;
  GtkWidget *label;
  GtkWidget *arrow;
  GtkWidget *button;
} Title;

/* Returns: (nullable) */
static Title *
find_title (GtkWidget *part)
{
  Title *title = NULL;

  for (; part != NULL && title == NULL; part = gtk_widget_get_parent (part))
    title = g_object_get_data (G_OBJECT (part), "lg-title");
  return title;
}

static char *
dup_button_name (const char *text)
{
  return g_strdup_printf (_ ("Filter by “%s”"), text);
}

void
lg_grid_title_set_up (GtkWidget *widget, guint column, const char *text)
{
  GtkWidget *box = gtk_widget_get_first_child (widget);
  g_autofree char *name = dup_button_name (text);
  Title *title = g_new (Title, 1);

  /* The keyboard has the grid's filter menu, in place of a stop at every column. */
  *title = (Title){ (int) column, gtk_widget_get_first_child (box), gtk_widget_get_last_child (box),
                    g_object_new (GTK_TYPE_BUTTON, "icon-name", "filter-symbolic", "focusable",
                                  FALSE, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL) };
  g_object_set_data_full (G_OBJECT (widget), "lg-title", title, g_free);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (title->button), "i", title->column);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (title->button), "grid.filter");
  gtk_widget_add_css_class (title->button, "column-filter");
  lg_set_accessible_name (title->button, name);
  gtk_label_set_ellipsize (GTK_LABEL (title->label), PANGO_ELLIPSIZE_END);
  gtk_label_set_single_line_mode (GTK_LABEL (title->label), TRUE);
  gtk_box_append (GTK_BOX (box), title->button);
}

/* The text ends where the cells' does, and the button is next to it. */
void
lg_grid_title_align (GtkWidget *widget, gboolean is_number)
{
  Title *title = find_title (widget);
  GtkBox *box = GTK_BOX (gtk_widget_get_parent (title->label));

  gtk_widget_set_halign (GTK_WIDGET (box), is_number ? GTK_ALIGN_END : GTK_ALIGN_START);
  gtk_box_reorder_child_after (box, is_number ? title->arrow : title->label, NULL);
  gtk_box_reorder_child_after (box, title->button, is_number ? title->arrow : title->label);
}

void
lg_grid_title_set_filtered (GtkWidget *widget, gboolean is_filtered)
{
  if (is_filtered)
    gtk_widget_add_css_class (find_title (widget)->button, "filtered");
  else
    gtk_widget_remove_css_class (find_title (widget)->button, "filtered");
}

static gboolean
is_in_button (const Title *title, GtkWidget *part)
{
  return gtk_widget_get_ancestor (part, GTK_TYPE_BUTTON) == title->button;
}

void
lg_grid_title_click (GtkWidget *part)
{
  Title *title = find_title (part);

  if (title != NULL)
    gtk_widget_activate_action (part, is_in_button (title, part) ? "grid.filter" : "grid.sort", "i",
                                title->column);
}

gboolean
lg_grid_title_fill_tooltip (GtkWidget *part, GtkTooltip *tooltip)
{
  Title *title = find_title (part);
  g_autofree char *name = NULL;
  GtkLabel *label;

  if (title == NULL)
    return FALSE;
  label = GTK_LABEL (title->label);
  name = is_in_button (title, part) ? dup_button_name (gtk_label_get_text (label)) : NULL;
  gtk_tooltip_set_text (tooltip, name != NULL ? name : gtk_label_get_text (label));
  return name != NULL || pango_layout_is_ellipsized (gtk_label_get_layout (label));
}
