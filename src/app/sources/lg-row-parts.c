#include "sources/lg-row-parts.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"
#include "widgets/lg-dialogs.h"

GtkWidget *
lg_row_button_new (const char *icon_name, const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon_name, "has-frame", FALSE,
                                    "valign", GTK_ALIGN_CENTER, "tooltip-text", name, NULL);

  lg_set_accessible_name (button, name);
  return button;
}

GtkWidget *
lg_row_add_button (GtkWidget *row, const char *icon_name, const char *name)
{
  GtkWidget *button = lg_row_button_new (icon_name, name);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  return button;
}

void
lg_set_project_relative_path (GtkEditable *entry, LgSession *session, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (lg_session_get_path (session));
  g_autofree char *prefix = g_build_path ("/", folder, "/", NULL);

  if (g_utf8_validate (path, -1, NULL))
    gtk_editable_set_text (entry, g_str_has_prefix (path, prefix) ? path + strlen (prefix) : path);
  else
    lg_show_message (GTK_WIDGET (entry), _ ("Could Not Use This File"),
                     _ ("Its path is not valid UTF-8, so it cannot be kept. Rename the file."));
}
