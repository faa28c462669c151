/* Renaming carries through everything but SQL, which the user mends in the same dialog. */
#pragma once

#include "forms/lg-form-dialog.h"

/* Saves @dialog's configuration with @rename made in it. If SQL mentions the old name, the first
 * call only sets @warned and rebuilds the form, for it to offer that SQL for editing. */
void lg_save_renamed (LgFormDialog *dialog, const LgRename *rename, gboolean *warned);
void lg_form_add_sql_mentions (LgForm *form, LgConfig *config, const char *table,
                               const char *column);
