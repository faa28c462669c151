/* The summary of a Run All, with its one Commit and one Undo. It emits "changed" when its run has.
 */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"
#include "job/recorded/lg-recorded-run.h"

#define LG_TYPE_RUN_VIEW (lg_run_view_get_type ())
G_DECLARE_FINAL_TYPE (LgRunView, lg_run_view, LG, RUN_VIEW, AdwBin)

/* Called once. @session must outlive the view. */
void lg_run_view_set_session (LgRunView *self, LgSession *session);

/* A @run of 0 lets go of it. */
void lg_run_view_open (LgRunView *self, gint64 run);

/* Returns: (transfer none) (nullable): NULL until it has been read. */
const LgRecordedRun *lg_run_view_get_run (LgRunView *self);
