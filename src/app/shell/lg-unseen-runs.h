/* Lists the scheduled runs that failed or were skipped, each time the project opens, until the user
 * marks them as seen. */
#pragma once

#include "core/lg-session.h"
#include "core/lg-worker.h"

/* @worker is the window's, and @session (nullable) has just become its project. */
void lg_show_unseen_runs (LgWorker *worker, LgSession *session);
