#include "config.h"

#include "pages/tables/lg-tabs.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-controls.h"

/* Each row is a few dozen widgets; more would make the page slow to show. */
#define MAX_LISTED 200

const LgTable *
lg_shown_get_table (const LgShown *shown)
{
  return lg_config_find_table (lg_edits_get_config (shown->page), shown->name);
}

LgConfig *
lg_shown_dup_config (const LgShown *shown, LgTable **table)
{
  LgConfig *config = lg_config_copy (lg_edits_get_config (shown->page));

  *table = lg_config_find_table (config, shown->name);
  return config;
}

gboolean
lg_shown_admits (LgShown *shown, const char *title, const char *subtitle)
{
  g_autofree char *text = g_strjoin (" ", title, subtitle, NULL);

  return g_str_match_string (gtk_editable_get_text (shown->search), text, TRUE)
         && ++shown->n_listed <= MAX_LISTED;
}

void
lg_shown_end_list (LgShown *shown, LgForm *form)
{
  guint n_more = shown->n_listed - MIN (shown->n_listed, MAX_LISTED);
  g_autofree char *more =
      g_strdup_printf (ngettext ("There is %u more. Search to find it.",
                                 "There are %u more. Search to find them.", n_more),
                       n_more);

  if (n_more > 0)
    lg_form_add_note (form, more);
  else if (shown->n_listed == 0 && *gtk_editable_get_text (shown->search) != '\0')
    lg_form_add_note (form, _ ("Nothing here matches the search."));
  shown->n_listed = 0;
}

AdwActionRow *
lg_form_add_link (LgForm *form, const char *title, const char *subtitle, const char *action,
                  const char *target)
{
  GtkWidget *row = lg_form_add_row (form, title, subtitle);

  g_object_set (row, "activatable", TRUE, "subtitle-lines", 2, "action-target",
                g_variant_new_string (target), "action-name", action, NULL);
  return ADW_ACTION_ROW (row);
}

const char *
lg_link_get_target (gpointer inside)
{
  GtkWidget *row = gtk_widget_get_ancestor (inside, ADW_TYPE_ACTION_ROW);

  return g_variant_get_string (gtk_actionable_get_action_target_value (GTK_ACTIONABLE (row)), NULL);
}

static void
create_menu (GtkMenuButton *button, gpointer shown)
{
  LgMenuFunc fill = g_object_get_data (G_OBJECT (button), "fill");
  g_autoptr (GMenu) menu = g_menu_new ();

  fill (menu, shown, lg_link_get_target (button));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
lg_row_add_menu (AdwActionRow *row, LgMenuFunc fill, LgShown *shown)
{
  g_autofree char *name = g_strdup_printf (
      _ ("Menu for %s"), adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  GtkWidget *button = lg_icon_menu_new ("view-more-symbolic", name, NULL);

  g_object_set_data (G_OBJECT (button), "fill", fill);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), create_menu, shown, NULL);
  adw_action_row_add_suffix (row, button);
}
