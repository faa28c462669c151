/* The rows behind a surprise. */
#pragma once

#include "job/lg-job.h"

/* Reads the extract again, so call it on a worker thread. @surprise is one of @table's in the job's
 * result, with has_rows.
 * Returns: (transfer full): those rows of the extract, fixed. If no row stands out from the earlier
 * deliveries, they are all that have a value in the column. */
LgListing *lg_job_list_surprise_rows (LgJob *job, const char *table, const LgSurprise *surprise,
                                      GCancellable *cancellable, GError **error);
