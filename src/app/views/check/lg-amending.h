/* Editing a table's configuration from the check that shows its file: a fix, a waiver, a list's new
 * value. The edit is saved in the project, or kept by First Look, and the file is checked again
 * while the user keeps their place. */
#pragma once

#include "views/check/lg-check-view.h"

/* Returns: (transfer full): a copy of the configuration that @view checks with, to edit. */
LgConfig *lg_check_view_dup_config (LgCheckView *view);

/* Keeps @config, such a copy, and checks again. @message (nullable) says in a toast what was done.
 * Returns: FALSE if @config is not valid. */
gboolean lg_check_view_amend (LgCheckView *view, LgConfig *config, const char *message,
                              GError **error);

/* Takes back the latest such edit, or makes it again, unless anything else has changed since. */
void lg_check_view_undo (LgCheckView *view);
void lg_check_view_redo (LgCheckView *view);
