/* The parts of the source editor that are forms. Each writes straight into the struct it is given.
 */
#pragma once

#include "forms/lg-form.h"
#include "shell/lg-session.h"

/* An input's connection and query. Returns: the LgSqlView. */
GtkWidget *lg_form_add_query (LgForm *form, const LgConfig *config, LgInput *input);

void lg_form_add_dataset (LgForm *form, const LgTable *table, LgDataset *dataset);

/* Returns: (transfer full): a line that sums up those rows. */
char *lg_dataset_dup_summary (const LgDataset *dataset);

/* When a source runs, and whether it extracts only updated rows. */
void lg_form_add_schedule (LgForm *form, LgSession *session, LgSource *source);
