/* Saving what a simulation showed, and taking a saved job back. These calls block.
 *
 * The jobs of a Run All are committed together and undone together, all or none, whichever of them
 * is named. Each array holds their LgResults, oldest first, and is the caller's. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

/* Each gives the jobs that the action would cover, or NULL and the reason why it would be refused.
 */
GPtrArray *lg_job_plan_commit (LgProject *project, gint64 job, GError **error);
GPtrArray *lg_job_plan_undo (LgProject *project, gint64 job, GError **error);
gboolean lg_job_can_commit (LgProject *project, gint64 job, GError **error);
gboolean lg_job_can_undo (LgProject *project, gint64 job, GError **error);

/* Returns: the commits. Each simulation's is a job of its own. */
GPtrArray *lg_job_commit_run (LgProject *project, gint64 job, GError **error);

/* Returns: the jobs that are now undone. */
GPtrArray *lg_job_undo_run (LgProject *project, gint64 job, GError **error);

/* Returns: (transfer none): the one among @commits that saved @simulation. */
LgResult *lg_commits_find (const GPtrArray *commits, gint64 simulation);

/* As lg_job_undo_run(), for callers that do not need the jobs. */
gboolean lg_job_undo (LgProject *project, gint64 job, GError **error);
