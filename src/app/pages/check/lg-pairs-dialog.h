/* Near duplicates side by side, to dismiss those that are not the same and merge the rest. */
#pragma once

#include <adwaita.h>

#include "views/check/lg-check-view.h"

/* Returns: how many pairs the near-duplicate checks of @table have found. */
gint64 lg_count_near_pairs (const LgConfig *config, const LgTableResult *table);

/* @table is an index in the run's result. */
void lg_pairs_dialog_show (LgCheckView *view, LgCheckRun *run, guint table);
