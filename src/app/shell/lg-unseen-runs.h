/* Lists the scheduled runs that failed or were skipped, each time the project opens, until the user
 * marks them as seen. */
#pragma once

#include "shell/lg-window.h"

void lg_show_unseen_runs (LgWindow *window);
