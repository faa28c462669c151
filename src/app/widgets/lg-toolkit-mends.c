#include "widgets/lg-toolkit-mends.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"

static gboolean
is_stack (GtkWidget *widget)
{
  return GTK_IS_STACK (widget) || ADW_IS_VIEW_STACK (widget);
}

/* A screen reader is offered every page of a stack, as if all of them were shown. */
static void
hide_covered_pages (GtkWidget *widget)
{
  GtkWidget *stacks[] = { widget, gtk_widget_get_parent (widget) };

  for (gsize i = 0; i < G_N_ELEMENTS (stacks); i++)
    if (is_stack (stacks[i]))
      for (GtkWidget *page = gtk_widget_get_first_child (stacks[i]); page != NULL;
           page = gtk_widget_get_next_sibling (page))
        gtk_accessible_update_state (GTK_ACCESSIBLE (page), GTK_ACCESSIBLE_STATE_HIDDEN,
                                     !gtk_widget_get_child_visible (page), -1);
}

/* The close button of a toast and the search button of the shortcuts window have no name. */
static void
name_button (GtkWidget *widget)
{
  if (!GTK_IS_BUTTON (widget) || gtk_button_get_icon_name (GTK_BUTTON (widget)) == NULL)
    return;
  if (g_str_equal (gtk_widget_get_css_name (gtk_widget_get_parent (widget)), "toast"))
    lg_set_accessible_name (widget, _ ("Dismiss"));
  else if (GTK_IS_TOGGLE_BUTTON (widget) && GTK_IS_SHORTCUTS_WINDOW (gtk_widget_get_root (widget)))
    lg_set_accessible_name (widget, _ ("Search"));
}

/* A menu button's tooltip would lie over its open menu, and take the click meant for an item. */
static void
hold_tooltip (GtkWidget *widget, gboolean is_open)
{
  GtkWidget *button = gtk_widget_get_parent (widget);

  if (GTK_IS_POPOVER (widget) && (GTK_IS_MENU_BUTTON (button) || GTK_IS_DROP_DOWN (button)))
    gtk_widget_set_has_tooltip (button, !is_open && gtk_widget_get_tooltip_text (button) != NULL);
}

static gboolean
on_mapped (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  hide_covered_pages (g_value_get_object (&values[0]));
  name_button (g_value_get_object (&values[0]));
  hold_tooltip (g_value_get_object (&values[0]), TRUE);
  return TRUE;
}

static gboolean
on_unmapped (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  hide_covered_pages (g_value_get_object (&values[0]));
  hold_tooltip (g_value_get_object (&values[0]), FALSE);
  return TRUE;
}

void
lg_toolkit_mends_init (void)
{
  gpointer widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_mapped, NULL, NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unmap", GTK_TYPE_WIDGET), 0, on_unmapped, NULL,
                              NULL);
  g_type_class_unref (widget_class);
}
