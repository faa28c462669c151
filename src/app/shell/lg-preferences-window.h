/* The Preferences window: the open project's settings, and the application's own. */
#pragma once

#include "shell/lg-window.h"

void lg_preferences_window_show (LgWindow *parent);
