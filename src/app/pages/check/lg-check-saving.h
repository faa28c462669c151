/* The steps from a check to a change in the project, each after its question. It shows their
 * progress.
 *
 * Signal: remembered (char *source), when the check is to be run again as that source's. */
#pragma once

#include "core/lg-session.h"
#include "views/check/lg-check-view.h"

#define LG_TYPE_CHECK_SAVING (lg_check_saving_get_type ())
G_DECLARE_FINAL_TYPE (LgCheckSaving, lg_check_saving, LG, CHECK_SAVING, AdwBin)

/* Called once. @session and @view must outlive it. */
void lg_check_saving_set_up (LgCheckSaving *self, LgSession *session, LgCheckView *view);

/* Returns: (nullable): why the view's run cannot be saved. */
const char *lg_check_saving_get_obstacle (LgCheckSaving *self);

/* It is also the property "busy". */
gboolean lg_check_saving_is_busy (LgCheckSaving *self);

/* Returns: whether the view's run has been saved, so that the project's change is its own doing. */
gboolean lg_check_saving_is_saved (LgCheckSaving *self);

void lg_check_saving_save (LgCheckSaving *self);
void lg_check_saving_use_as_baseline (LgCheckSaving *self);
void lg_check_saving_remember_source (LgCheckSaving *self);
