/* What the rows of the Sources page share. */
#pragma once

#include <adwaita.h>

#include "shell/lg-session.h"

/* Returns: (transfer floating): an icon button for the end of a row. */
GtkWidget *lg_row_button_new (const char *icon_name, const char *name);

/* Adds such a button to an AdwActionRow, and returns it. */
GtkWidget *lg_row_add_button (GtkWidget *row, const char *icon_name, const char *name);

/* Puts a chosen file in an entry, or says why it cannot. One in or below the project's folder is
 * named from there, so that they can move together. */
void lg_set_project_relative_path (GtkEditable *entry, LgSession *session, const char *path);
