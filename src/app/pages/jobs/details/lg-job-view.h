/* Job Details. It emits "changed" when its job, or what is known of it, has. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"
#include "model/lg-result.h"

#define LG_TYPE_JOB_VIEW (lg_job_view_get_type ())
G_DECLARE_FINAL_TYPE (LgJobView, lg_job_view, LG, JOB_VIEW, AdwBin)

/* Called once. @session must outlive the view. */
void lg_job_view_set_session (LgJobView *self, LgSession *session);

/* @place is an a{sv} with `job` (x) and, optionally, `table`, `tab` and a rule's `code` (each s).
 * NULL lets go of the job. */
void lg_job_view_open (LgJobView *self, GVariant *place);

/* Returns: (transfer none) (nullable): NULL until the job has been read. */
const LgResult *lg_job_view_get_result (LgJobView *self);

/* Returns: (transfer none): "report" (s: an extension) and "supplier", which export the job. */
GActionGroup *lg_job_view_get_exports (LgJobView *self);
