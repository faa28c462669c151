#include "widgets/lg-controls.h"

#include "widgets/lg-basics.h"

static GtkWidget *
name_icon (GtkWidget *button, const char *name)
{
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (button, name);
  lg_set_accessible_name (button, name);
  return button;
}

GtkWidget *
lg_icon_button_new (const char *icon_name, const char *name)
{
  return name_icon (gtk_button_new_from_icon_name (icon_name), name);
}

GtkWidget *
lg_icon_menu_new (const char *icon_name, const char *name, GMenu *menu)
{
  return name_icon (
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", icon_name, "menu-model", menu, NULL), name);
}

GtkWidget *
lg_row_add_button (GtkWidget *row, const char *icon_name, const char *name)
{
  GtkWidget *button = lg_icon_button_new (icon_name, name);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  return button;
}

GtkWidget *
lg_switch_new (const char *name, gboolean active)
{
  GtkWidget *toggle =
      g_object_new (GTK_TYPE_SWITCH, "active", active, "valign", GTK_ALIGN_CENTER, NULL);

  lg_set_accessible_name (toggle, name);
  return toggle;
}

void
lg_text_row_set_subtitle (gpointer row, const char *subtitle)
{
  g_autofree char *markup = g_markup_escape_text (subtitle != NULL ? subtitle : "", -1);

  g_object_set (row, "subtitle", markup, NULL);
}

AdwActionRow *
lg_text_row_new (const char *title, const char *subtitle)
{
  g_autofree char *markup = g_markup_escape_text (title, -1);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", markup, NULL);

  lg_text_row_set_subtitle (row, subtitle);
  return row;
}

void
lg_menu_append_for (GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autoptr (GString) plain = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (plain, "_", "__", 0);
  item = g_menu_item_new (plain->str, NULL);
  g_menu_item_set_action_and_target (item, action, "s", target);
  g_menu_append_item (menu, item);
}

void
lg_box_clear (GtkBox *box)
{
  GtkWidget *child;

  lg_release_popover (GTK_WIDGET (box));
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

const char *
lg_drop_down_get_filter (GtkDropDown *choice)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (choice);

  return item != NULL && gtk_drop_down_get_selected (choice) > 0
             ? gtk_string_object_get_string (item)
             : NULL;
}

void
lg_action_map_enable (gpointer actions, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, name)),
                               enabled);
}

void
lg_action_map_add (gpointer actions, const char *name, GCallback callback, gpointer object)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name, NULL);

  g_signal_connect_object (action, "activate", callback, object, G_CONNECT_SWAPPED);
  g_action_map_add_action (actions, G_ACTION (action));
}
