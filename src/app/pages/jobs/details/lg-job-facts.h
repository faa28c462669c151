/* Cards of facts for a job's summary. Each returns a floating widget. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-result.h"

/* Who ran the job, when and how. */
GtkWidget *lg_job_facts_new (const LgResult *result);

/* How one table's rows were read, judged and matched. */
GtkWidget *lg_table_facts_new (const LgTableResult *table);
