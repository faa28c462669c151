/* The rows behind a surprise of a recorded job. */
#pragma once

#include "job/lg-job.h"

/* As lg_job_list_surprise_rows(). @result keeps no rows, so its files are checked again, and
 * must be as they were. */
LgListing *lg_result_list_surprise_rows (LgResult *result, const char *project, const char *table,
                                         const LgSurprise *surprise, GCancellable *cancellable,
                                         GError **error);
