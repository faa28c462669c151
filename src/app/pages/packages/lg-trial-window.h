/* Tries rules that are not saved yet on the stored rows, in a dialog. Nothing is recorded. */
#pragma once

#include <adwaita.h>

#include "model/lg-config.h"

/* @tables (element-type utf8) names the tables of @config to try. */
void lg_trial_window_show (GtkWidget *parent, const char *project, LgConfig *config,
                           const GPtrArray *tables);
