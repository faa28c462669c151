#include "widgets/lg-side-list.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"

static void
update_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  const char *group = g_object_get_data (G_OBJECT (row), "group");
  const char *previous = before != NULL ? g_object_get_data (G_OBJECT (before), "group") : NULL;

  if (group == NULL || g_strcmp0 (group, previous) == 0)
    gtk_list_box_row_set_header (row, NULL);
  else if (gtk_list_box_row_get_header (row) == NULL)
    gtk_list_box_row_set_header (row, lg_wrapping_label_new (group, "group-title"));
}

void
lg_side_list_init (GtkListBox *list)
{
  gtk_widget_add_css_class (GTK_WIDGET (list), "navigation-sidebar");
  gtk_widget_add_css_class (GTK_WIDGET (list), "side-list");
  gtk_list_box_set_header_func (list, update_heading, NULL, NULL);
}

GtkListBoxRow *
lg_side_list_insert (GtkListBox *list, int position, const char *group, const char *title,
                     const char *note)
{
  GtkWidget *row = gtk_list_box_row_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                   TRUE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_box_append (GTK_BOX (texts), lg_wrapping_label_new (title, NULL));
  if (note != NULL)
    gtk_box_append (GTK_BOX (texts), lg_wrapping_label_new (note, "note"));
  gtk_box_append (GTK_BOX (box), texts);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  lg_set_accessible_name (row, title);
  g_object_set_data_full (G_OBJECT (row), "group", g_strdup (group), g_free);
  gtk_list_box_insert (list, row, position);
  return GTK_LIST_BOX_ROW (row);
}

GtkListBoxRow *
lg_side_list_add (GtkListBox *list, const char *group, const char *title, const char *note)
{
  return lg_side_list_insert (list, -1, group, title, note);
}

GtkCheckButton *
lg_side_list_add_check (GtkListBoxRow *row, const char *name, gboolean active)
{
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "active", active, "valign", GTK_ALIGN_CENTER, NULL);

  lg_set_accessible_name (check, name);
  gtk_box_prepend (GTK_BOX (gtk_list_box_row_get_child (row)), check);
  return GTK_CHECK_BUTTON (check);
}

void
lg_side_list_add_rest (GtkListBox *list, guint n_more)
{
  g_autofree char *text =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %u more", "and %u more", n_more), n_more);

  if (n_more > 0)
    gtk_widget_set_sensitive (GTK_WIDGET (lg_side_list_add (list, NULL, text, NULL)), FALSE);
}
