/* The rows of a job's guards and file rules. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-result.h"

/* Returns: (transfer floating) (nullable): the rules of @category under @title, the gravest first;
 * NULL if there are none. A row with findings activates "job.show-rule" with its table and code,
 * as (ss). */
GtkWidget *lg_rule_rows_new (const LgResult *result, LgCategory category, const char *title);
