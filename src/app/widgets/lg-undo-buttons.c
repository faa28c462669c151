#include "config.h"

#include "widgets/lg-undo-buttons.h"

#include <glib/gi18n-lib.h>

#include "core/lg-edits.h"
#include "widgets/lg-controls.h"

static const struct
{
  const char *action;
  const char *label;
  const char *icon_name;
  const char *keys;
  const char *condition; /* a property of LgEdits */
  void (*run) (GtkWidget *from);
} buttons[] = {
  { "undo", N_ ("Undo"), "edit-undo-symbolic", "<Control>z", "can-undo", lg_edits_undo },
  { "redo", N_ ("Redo"), "edit-redo-symbolic", "<Control><Shift>z|<Control>y", "can-redo",
    lg_edits_redo },
};

void
lg_page_add_undo_buttons (LgPage *page, GActionMap *actions)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_MANAGED);
  for (gsize i = 0; i < G_N_ELEMENTS (buttons); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (buttons[i].action, NULL);
      g_autofree char *name = g_strconcat ("page.", buttons[i].action, NULL);
      GtkWidget *button = lg_icon_button_new (buttons[i].icon_name, _ (buttons[i].label));

      g_signal_connect_swapped (action, "activate", G_CALLBACK (buttons[i].run), page);
      g_object_bind_property (lg_session_get_edits (lg_page_get_session (page)),
                              buttons[i].condition, action, "enabled", G_BINDING_SYNC_CREATE);
      g_action_map_add_action (actions, G_ACTION (action));
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), name);
      gtk_box_append (GTK_BOX (box), button);
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (keys),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (buttons[i].keys),
                            gtk_named_action_new (name)));
    }
  gtk_widget_add_controller (GTK_WIDGET (page), keys);
  g_object_set (page, "header-start", box, NULL);
  lg_page_reconnect_actions (page);
}
