/* What committing and undoing share. */
#pragma once

#include "job/recorded/lg-commit.h"

/* {0} in @message is the job. */
gboolean lg_job_refuse_action (GError **error, gint64 job, const char *message);
gboolean lg_job_audit (LgProject *project, const char *action, const LgResult *result, gint64 job,
                       GError **error);
