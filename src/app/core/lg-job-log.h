/* The recorded jobs that pages keep showing, kept current. It emits "changed". Others are found
 * with store/lg-job-query.h. */
#pragma once

#include "core/lg-session.h"
#include "store/lg-history.h"

/* How many of the project's latest jobs it holds, and how many of each source's. */
#define LG_JOB_LOG_RECENT 50
#define LG_JOB_LOG_PER_SOURCE 16

#define LG_TYPE_JOB_LOG (lg_job_log_get_type ())
G_DECLARE_FINAL_TYPE (LgJobLog, lg_job_log, LG, JOB_LOG, GObject)

/* For the session; others call lg_session_get_job_log(). */
LgJobLog *lg_job_log_new (LgSession *session);

/* For a recorded check, which data-changed does not announce. */
void lg_job_log_reload (LgJobLog *self, LgSession *session);

/* Returns: (transfer none) (nullable) (element-type LgJobRecord): the recent jobs and each
 * source's latest, oldest first; NULL until they have been read. Take a
 * reference to keep them past "changed". */
GPtrArray *lg_job_log_get_records (LgJobLog *self);

/* Returns: (nullable): why they could not be read last time. */
const GError *lg_job_log_get_error (LgJobLog *self);

/* Returns: (nullable): the last time that @source ran, which a check is not. */
const LgJobRecord *lg_job_log_find_last (LgJobLog *self, const char *source);
