/* A recorded job's findings, with a filter for those that its source's last job did not have. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"
#include "model/lg-result.h"

#define LG_TYPE_JOB_FINDINGS (lg_job_findings_get_type ())
G_DECLARE_FINAL_TYPE (LgJobFindings, lg_job_findings, LG, JOB_FINDINGS, AdwBin)

/* Called once. */
void lg_job_findings_set_session (LgJobFindings *self, LgSession *session);

/* Shows @table, which belongs to @result; both may be NULL. */
void lg_job_findings_set_table (LgJobFindings *self, LgResult *result, const LgTableResult *table);

/* @code is NULL for all findings. */
void lg_job_findings_select_rule (LgJobFindings *self, const char *code);
