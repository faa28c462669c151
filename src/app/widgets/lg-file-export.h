/* Writing a file off the main loop. @worker belongs to a widget, which tells how it went. */
#pragma once

#include "core/lg-worker.h"

void lg_export_text (LgWorker *worker, const char *text, const char *path);
void lg_export_copy (LgWorker *worker, const char *original, const char *path);
