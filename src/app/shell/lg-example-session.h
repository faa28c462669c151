#pragma once

#include "core/lg-worker.h"

/* An LgWorkFunc from the example project's path to its LgSession. It is made if it is not there. */
gpointer lg_example_session_open (LgWork *work, gpointer path, GError **error);
