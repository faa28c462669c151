/* The parts of a job's summary that come from its result alone. Each returns a floating widget. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-result.h"

/* Cards for load, processing, match and result. */
GtkWidget *lg_job_cards_new (const LgResult *result, const LgTableResult *table);

/* The settings that applied to the job, and to @table (nullable). */
GtkWidget *lg_job_settings_new (const LgResult *result, const LgTableResult *table);
