/* The dialogs of a column and of a lookup. With a NULL name, each makes a new one. */
#pragma once

#include "forms/lg-form-dialog.h"

void lg_edit_column (GtkWidget *parent, const char *table, const char *name);
void lg_edit_lookup (GtkWidget *parent, const char *name);

/* Values as people type them, one a line. Text that was not touched leaves them as they are. */
char *lg_values_dup_lines (const GPtrArray *values);
void lg_values_set_lines (GPtrArray *values, const char *text);
