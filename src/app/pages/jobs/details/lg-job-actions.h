/* Commit, Undo, Override and Run Again for one job: a row each, which says what it would do or why
 * it is not possible. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"
#include "model/lg-result.h"

#define LG_TYPE_JOB_ACTIONS (lg_job_actions_get_type ())
G_DECLARE_FINAL_TYPE (LgJobActions, lg_job_actions, LG, JOB_ACTIONS, AdwBin)

/* Called once. @shortcut becomes the button for the likeliest next step, and hides if there is
 * none. It and @page must be in the same page as the list. */
void lg_job_actions_set_up (LgJobActions *self, LgSession *session, GtkWidget *page,
                            GtkButton *shortcut);

/* Asks the project afresh what is possible. @result may be NULL. */
void lg_job_actions_set_result (LgJobActions *self, LgResult *result);
