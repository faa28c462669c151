/* Saving what a simulation showed, and taking a saved job back. These calls block. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

/* Each returns FALSE, with the reason in @error, if the action would be refused. */
gboolean lg_job_can_commit (LgProject *project, gint64 job, GError **error);
gboolean lg_job_can_undo (LgProject *project, gint64 job, GError **error);

/* Returns: (transfer full): the result of the commit, which is a job of its own. Simulations that
 * ran together are committed together. */
LgResult *lg_job_commit (LgProject *project, gint64 job, GError **error);
gboolean lg_job_undo (LgProject *project, gint64 job, GError **error);
