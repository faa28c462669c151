/* An extract's rows with the table's fixes made. */
#pragma once

#include "job/lg-job.h"

/* @sent is from lg_job_list_rows(), or NULL to call that. Returns: (transfer full): a listing with
 * the same rows and columns, whose cells are fixed; @sent itself if no fix changed one. */
LgListing *lg_job_list_fixed_rows (LgJob *job, const char *table, LgListing *sent,
                                   GCancellable *cancellable, GError **error);

/* Returns: whether the record could not be read as one, so that no fix touches it. */
gboolean lg_job_is_broken (LgJob *job, const char *table, guint32 index);
