/* The parts of a job's summary that come from its result alone. Each fills a list or returns a
 * floating widget. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-result.h"

/* Cards for load, processing, match and result. */
GtkWidget *lg_job_cards_new (const LgResult *result, const LgTableResult *table);

/* A row for each guard, or for each check. One with findings activates "job.show-rule" with its
 * table and code, as (ss). */
void lg_job_list_guards (GtkListBox *list, const LgResult *result);
void lg_job_list_checks (GtkListBox *list, const LgResult *result);

/* The settings that applied to the job, and to @table (nullable). */
GtkWidget *lg_job_settings_new (const LgResult *result, const LgTableResult *table);
