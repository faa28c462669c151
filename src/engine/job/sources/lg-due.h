/* Scheduled runs. Nothing here waits for a time: a timer or cron calls `run --due`. */
#pragma once

#include "job/lg-job.h"
#include "store/lg-history.h"

/* Sets @time to the latest time of @source's schedule, if that has come by @now and has had no
 * scheduled run, whatever its status. Otherwise to 0. */
gboolean lg_due_find (LgProject *project, const LgSource *source, gint64 now, gint64 *time,
                      GError **error);

/* As lg_job_run_all(), for the sources that are due. One that fails does not stop the others. */
GPtrArray *lg_job_run_due (const LgRequest *request, LgStatus *status, GCancellable *cancellable,
                           GError **error);

/* Returns: (transfer full) (element-type gint64): the jobs of the scheduled runs that were stopped,
 * failed or were skipped, and have not been seen; oldest first. */
GArray *lg_due_list_unseen (LgProject *project, GError **error);

/* Marks those from @first to @last as seen. */
gboolean lg_due_mark_seen (LgProject *project, gint64 first, gint64 last, GError **error);
