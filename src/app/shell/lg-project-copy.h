/* Save a Copy: the open project, whole, in another file. */
#pragma once

#include "shell/lg-window.h"

/* Asks where, and copies the window's project there. The window stays on the original. */
void lg_project_copy_start (LgWindow *window);
