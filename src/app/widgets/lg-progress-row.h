/* A progress bar with Cancel. It shows itself while its worker is busy for more than a moment. */
#pragma once

#include <adwaita.h>

#include "core/lg-runner.h"

#define LG_TYPE_PROGRESS_ROW (lg_progress_row_get_type ())
G_DECLARE_FINAL_TYPE (LgProgressRow, lg_progress_row, LG, PROGRESS_ROW, AdwBin)

GtkWidget *lg_progress_row_new (void);

/* @title says what the worker does: "Checking…". Either can be changed by calling it again. */
void lg_progress_row_watch (LgProgressRow *self, LgWorker *worker, const char *title);

/* Shows all that @runner does from now on. */
void lg_progress_row_watch_runner (LgProgressRow *self, LgRunner *runner);
