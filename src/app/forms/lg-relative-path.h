/* The paths that sources and connections keep. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

/* Puts a chosen file in an entry, or says why it cannot. One in or below the project's folder is
 * named from there, so that they can move together. */
void lg_set_project_relative_path (GtkEditable *entry, LgSession *session, const char *path);
