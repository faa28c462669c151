/* Near duplicates side by side, to dismiss those that are not the same. */
#pragma once

#include <adwaita.h>

#include "views/check/lg-check-run.h"

/* Returns: how many pairs the near-duplicate checks of @table have found. */
gint64 lg_count_near_pairs (const LgConfig *config, const LgTableResult *table);

/* @table is an index in the run's result. */
void lg_pairs_dialog_show (GtkWidget *parent, LgCheckRun *run, guint table);
