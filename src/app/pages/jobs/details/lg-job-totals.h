/* A job's counts of rows, with a line for each table. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-result.h"

/* Returns: (transfer floating): the lines. Each activates "job.show-table" with its table's name
 * (s). */
GtkWidget *lg_job_totals_new (const LgResult *result);

/* Returns: (nullable): the first rule, guard or file rule of @table that stopped its job. */
const LgRuleResult *lg_table_find_stopper (const LgTableResult *table);
