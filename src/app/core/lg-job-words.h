/* How the window names and sums up a recorded job. */
#pragma once

#include <adwaita.h>

#include "job/recorded/lg-recorded-run.h"

/* Returns: the outcome's name and its one-line explanation, translated. */
const char *lg_outcome_get_label (LgMode mode);
const char *lg_outcome_get_explanation (LgMode mode);

/* Returns: the mode that a source with @mode runs in. */
LgMode lg_outcome_resolve (LgMode mode);

char *lg_job_dup_title (const LgResult *result); /* "Job 12 · crm" */
char *lg_job_dup_time (const LgResult *result);  /* when it started, in local time */

/* "Job 12 · crm (march.csv)": in a list, only the file tells one month's job from the next. */
char *lg_job_dup_listed_title (const LgJobRecord *record);

/* Returns: (transfer full): "Job 12 · march.csv", or only @label for an old file, whose @job is 0.
 */
char *lg_delivery_dup_title (gint64 job, const char *label);

/* Returns: what kind of job it was, or what has become of it, in a word or two. */
const char *lg_job_get_kind (const LgJobRecord *record);

/* The same for a Run All. */
char *lg_run_dup_title (const LgRecordedRun *run); /* "Run All · jobs 3–10" */
char *lg_run_dup_time (const LgRecordedRun *run);
const char *lg_run_get_kind (const LgRecordedRun *run);

gint64 lg_job_count_findings (const LgResult *result);
