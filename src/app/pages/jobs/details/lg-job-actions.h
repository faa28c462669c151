/* The buttons for what can be done with a job now; the likeliest next step comes first.
 *
 * Property "obstacle": why a simulation can no longer be committed, or a load not be undone. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"
#include "store/lg-history.h"

#define LG_TYPE_JOB_ACTIONS (lg_job_actions_get_type ())
G_DECLARE_FINAL_TYPE (LgJobActions, lg_job_actions, LG, JOB_ACTIONS, GtkBox)

/* Called once. Questions are asked from @page, which outlasts the buttons. */
void lg_job_actions_set_up (LgJobActions *self, LgSession *session, GtkWidget *page);

/* Asks the project afresh what is possible. @record may be NULL. */
void lg_job_actions_set_record (LgJobActions *self, const LgJobRecord *record);

/* Returns: (nullable): the property. */
const char *lg_job_actions_get_obstacle (LgJobActions *self);
