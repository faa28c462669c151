#include "forms/lg-relative-path.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "job/sources/lg-new-source.h"

void
lg_set_project_relative_path (GtkEditable *entry, LgSession *session, const char *path)
{
  g_autofree char *relative = lg_project_dup_relative_path (lg_session_get_path (session), path);

  if (g_utf8_validate (path, -1, NULL))
    gtk_editable_set_text (entry, relative);
  else
    lg_show_message (GTK_WIDGET (entry), _ ("Could Not Use This File"),
                     _ ("Its path is not valid UTF-8, so it cannot be kept. Rename the file."));
}
