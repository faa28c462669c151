/* An edit of one stored row by hand. */
#pragma once

#include "forms/lg-form-dialog.h"
#include "model/lg-change-set.h"

/* Adds a row, or edits or deletes the one with these @values, as people see them. They were read
 * at the project's @version. */
void lg_edit_row (GtkWidget *parent, const char *table, LgChangeKind kind, const LgCell *values,
                  const char *version);
