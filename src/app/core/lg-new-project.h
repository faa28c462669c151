/* Makes a project file. */
#pragma once

#include "core/lg-worker.h"

/* Creates it on @worker, with @config (nullable); @done's result is its LgSession. */
void lg_new_project_start (LgWorker *worker, const char *path, LgConfig *config,
                           LgWorkDoneFunc done);
