/* Compact Project: shrinking the open project, and forgetting its history on request. */
#pragma once

#include "shell/lg-window.h"

/* Asks what is to go, does it, and says how much smaller the project has become. */
void lg_project_compacting_start (LgWindow *window);
