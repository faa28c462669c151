/* One record's way through a recorded job. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

/* @key has a part for each of the table's key columns, in any spelling that the table would take.
 * The record is read again from the job's extract if that file is still the same. Blocks.
 * Returns: (transfer full): a row per step, in order, with columns for the stage, the column, its
 * value and what happened. The last row gives the record's fate. */
LgListing *lg_job_explain (LgProject *project, gint64 job, const char *table,
                           const char *const *key, GCancellable *cancellable, GError **error);
