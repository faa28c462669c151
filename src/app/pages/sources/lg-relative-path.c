#include "pages/sources/lg-relative-path.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "widgets/lg-basics.h"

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
