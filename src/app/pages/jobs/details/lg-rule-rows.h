/* The rows of a job's guards and file rules. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-result.h"

/* Makes @list show the rules of @category, the gravest first, or hide without any. A row with
 * findings activates "job.show-rule" with its table and code, as (ss). */
void lg_rule_rows_bind (GtkListBox *list, const LgResult *result, LgCategory category);
