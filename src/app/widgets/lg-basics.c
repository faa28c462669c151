#include "widgets/lg-basics.h"
#include "widgets/lg-setting-words.h"

void
lg_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
lg_list_box_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  lg_release_popover (GTK_WIDGET (list));
  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

GtkWidget *
lg_label_new (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

GtkWidget *
lg_wrapping_label_new (const char *text, const char *css_class)
{
  GtkWidget *label = lg_label_new (text, css_class);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  return label;
}

void
lg_status_page_set_error (AdwStatusPage *page, const char *title, const GError *error)
{
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *text = lg_message_reword (error->message);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_status_page_set_title (page, title);
  adw_status_page_set_icon_name (page,
                                 cancelled ? "process-stop-symbolic" : "dialog-warning-symbolic");
  adw_status_page_set_description (page, cancelled ? NULL : markup);
}

GtkWidget *
lg_badge_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "valign", GTK_ALIGN_CENTER, "css-classes",
                       (const char *[]){ "count", NULL }, NULL);
}

gboolean
lg_release_focus (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  GtkPopover *popover = lg_get_open_popover (widget);

  if (focus == NULL || !gtk_widget_is_ancestor (focus, widget))
    return FALSE;
  gtk_root_set_focus (root, NULL);
  if (popover != NULL)
    gtk_popover_popdown (popover);
  return TRUE;
}

GtkPopover *
lg_get_open_popover (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  GtkWidget *popover = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;

  if (popover == NULL || !gtk_widget_get_mapped (popover)
      || !gtk_widget_is_ancestor (popover, widget))
    return NULL;
  return GTK_POPOVER (popover);
}

/* GTK 4.8 keeps a removed popover for good if it is open, and until the next frame if it has the
 * focus. It has no surface then, and a tooltip that falls due over it fails an assertion. */
void
lg_release_popover (GtkWidget *widget)
{
  if (lg_get_open_popover (widget) != NULL)
    lg_release_focus (widget);
}

void
lg_template_dispose (GObject *widget)
{
  gtk_widget_dispose_template (GTK_WIDGET (widget), G_OBJECT_TYPE (widget));
  G_OBJECT_CLASS (g_type_class_peek_parent (G_OBJECT_GET_CLASS (widget)))->dispose (widget);
}
