/* The steps from a check to a change in the project, each after its question. */
#pragma once

#include "core/lg-session.h"
#include "views/check/lg-check-view.h"
#include "widgets/lg-progress-row.h"

#define LG_TYPE_CHECK_SAVING (lg_check_saving_get_type ())
G_DECLARE_FINAL_TYPE (LgCheckSaving, lg_check_saving, LG, CHECK_SAVING, GObject)

/* Signals:
 *   changed ()                                  what is possible has changed
 *   overridden (GPtrArray *codes, char *reason) the check is to be run again with these
 *   remembered (char *source)                   the check is to be run again as this source's
 */
LgCheckSaving *lg_check_saving_new (LgSession *session, LgCheckView *view, LgProgressRow *progress);

/* Returns: (nullable): why the view's run cannot be saved. */
const char *lg_check_saving_get_obstacle (LgCheckSaving *self);
gboolean lg_check_saving_is_busy (LgCheckSaving *self);

/* Returns: whether the view's run has been saved, so that the project's change is its own doing. */
gboolean lg_check_saving_is_saved (LgCheckSaving *self);

void lg_check_saving_save (LgCheckSaving *self);
void lg_check_saving_override (LgCheckSaving *self);
void lg_check_saving_use_as_baseline (LgCheckSaving *self);
void lg_check_saving_remember_source (LgCheckSaving *self);
