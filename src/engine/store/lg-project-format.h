/* What a project file says of itself before it is opened. */
#pragma once

#include <glib.h>

/* Returns: whether opening the file would upgrade nothing. */
gboolean lg_project_has_current_format (const char *path);
