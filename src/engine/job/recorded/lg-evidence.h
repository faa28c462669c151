/* Keeping what a check found, although it ran without being recorded. */
#pragma once

#include "job/lg-job.h"
#include "store/lg-project.h"

/* Returns: (transfer full): a copy of the job's result for a report, with its files' SHA-256. */
LgResult *lg_job_dup_evidence (LgJob *job, GCancellable *cancellable, GError **error);

/* Records a check of @project's own rules in its history, as a test would be. A check of the same
 * bytes with the same configuration, source, strategy, figures and overrides is recorded only once.
 * Returns: the number of its job, new or not; or -1. */
gint64 lg_job_record_check (LgJob *job, LgProject *project, GCancellable *cancellable,
                            GError **error);

/* Returns: whether both read the same files, unchanged, into the same tables by the same source. */
gboolean lg_results_are_of_one_delivery (const LgResult *a, const LgResult *b);
