#include "views/surprises/lg-surprise-menu.h"

#include <glib/gi18n-lib.h>

#include "core/lg-edits.h"
#include "core/lg-navigation.h"
#include "model/surprises/lg-surprise-remedies.h"
#include "views/history/lg-old-files-dialog.h"
#include "views/history/lg-scorecard-window.h"
#include "views/surprises/lg-surprise-actions.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

struct _LgSurpriseMenu
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  const char *source; /* both are interned */
  const char *table;
  gboolean follows_config;
};

static const char *const unmute_actions[] = {
  [LG_MUTE_COLUMN] = "usual.unmute-column", [LG_MUTE_KIND] = "usual.unmute-kind"
};

G_DEFINE_FINAL_TYPE (LgSurpriseMenu, lg_surprise_menu, ADW_TYPE_BIN)

static void
unmute (GtkWidget *widget, const char *action, GVariant *name)
{
  g_autoptr (LgConfig) config = lg_config_copy (lg_edits_get_config (widget));
  LgTable *table = lg_config_find_table (config, LG_SURPRISE_MENU (widget)->table);

  if (table == NULL)
    return;
  lg_table_unmute (
      table, g_str_equal (action, unmute_actions[LG_MUTE_KIND]) ? LG_MUTE_KIND : LG_MUTE_COLUMN,
      g_variant_get_string (name, NULL));
  lg_edits_save (widget, config, NULL, NULL);
}

static void
add_old_files (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_ask_for_old_files (widget, LG_SURPRISE_MENU (widget)->source,
                        LG_SURPRISE_MENU (widget)->table);
}

static void
forget_old_files (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_ask_to_forget_old_files (widget, LG_SURPRISE_MENU (widget)->source);
}

static void
show_scorecard (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_scorecard_window_show (widget, LG_SURPRISE_MENU (widget)->source);
}

static guint
append_mutes (GMenu *menu, const LgTable *table, LgMute mute)
{
  g_autoptr (GPtrArray) names = lg_table_list_mutes (table, mute);

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      g_autofree char *label = g_strdup_printf (
          _ ("Unmute “%s”"), mute == LG_MUTE_KIND ? lg_surprise_kind_get_title (name) : name);

      lg_menu_append_for (menu, label, unmute_actions[mute], name);
    }
  return names->len;
}

static void
offer (LgSurpriseMenu *self, const LgTable *table)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GAction) stop = lg_surprises_stop_action_new (GTK_WIDGET (self), table);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) history = g_menu_new ();
  g_autofree char *label = NULL;
  guint n_muted;

  g_menu_append (menu, lg_surprises_stop_get_label (), LG_SURPRISE_ACTIONS ".stop");
  n_muted = append_mutes (menu, table, LG_MUTE_COLUMN);
  n_muted += append_mutes (menu, table, LG_MUTE_KIND);
  g_menu_append (history, _ ("Add Old Files as History…"), "usual.add");
  g_menu_append (history, _ ("Forget Old Files…"), "usual.forget");
  if (self->source != NULL)
    g_menu_append (history, _ ("Scorecard"), "usual.scorecard");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (history));
  g_action_map_add_action (G_ACTION_MAP (actions), stop);
  gtk_widget_insert_action_group (GTK_WIDGET (self), LG_SURPRISE_ACTIONS, G_ACTION_GROUP (actions));

  label = n_muted > 0 ? g_strdup_printf (
              ngettext ("Surprises (%u Muted)", "Surprises (%u Muted)", n_muted), n_muted)
                      : g_strdup (_ ("Surprises"));
  g_object_set (self->button, "label", label, "menu-model", menu, NULL);
  lg_set_accessible_name (self->button, label);
}

static void
update (LgSurpriseMenu *self)
{
  LgSession *session = lg_find_session (GTK_WIDGET (self));
  const LgTable *table = session != NULL && self->table != NULL
                             ? lg_config_find_table (lg_session_get_config (session), self->table)
                             : NULL;

  lg_release_popover (GTK_WIDGET (self));
  gtk_widget_set_visible (GTK_WIDGET (self), table != NULL);
  if (table != NULL)
    offer (self, table);
}

void
lg_surprise_menu_set_table (LgSurpriseMenu *self, const char *source, const char *table)
{
  LgSession *session = lg_find_session (GTK_WIDGET (self));

  self->source = g_intern_string (source);
  self->table = g_intern_string (table);
  if (session != NULL && !self->follows_config)
    g_signal_connect_object (session, "config-changed", G_CALLBACK (update), self,
                             G_CONNECT_SWAPPED);
  self->follows_config |= session != NULL;
  update (self);
}

static void
lg_surprise_menu_class_init (LgSurpriseMenuClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_install_action (widget_class, unmute_actions[LG_MUTE_COLUMN], "s", unmute);
  gtk_widget_class_install_action (widget_class, unmute_actions[LG_MUTE_KIND], "s", unmute);
  gtk_widget_class_install_action (widget_class, "usual.add", NULL, add_old_files);
  gtk_widget_class_install_action (widget_class, "usual.forget", NULL, forget_old_files);
  gtk_widget_class_install_action (widget_class, "usual.scorecard", NULL, show_scorecard);
}

static void
lg_surprise_menu_init (LgSurpriseMenu *self)
{
  self->button = g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, "tooltip-text",
                               _ ("How this file is compared with earlier ones"), NULL);
  g_object_set (self, "child", self->button, "visible", FALSE, NULL);
}
