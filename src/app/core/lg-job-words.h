/* How the window names and sums up a recorded job. */
#pragma once

#include <adwaita.h>

#include "store/lg-history.h"

/* Returns: the outcome's name and its one-line explanation, translated. */
const char *lg_outcome_get_label (LgMode mode);
const char *lg_outcome_get_explanation (LgMode mode);

/* Returns: the mode that a source with @mode runs in. */
LgMode lg_outcome_resolve (LgMode mode);

char *lg_job_dup_title (const LgResult *result); /* "Job 12 · crm" */
char *lg_job_dup_time (const LgResult *result);  /* when it started, in local time */

/* Returns: (transfer full): "Job 12 · march.csv", or only @label for an old file, whose @job is 0.
 */
char *lg_delivery_dup_title (gint64 job, const char *label);

/* Returns: what kind of job it was, or what has become of it, in a word or two. */
const char *lg_job_get_kind (const LgJobRecord *record);

gint64 lg_job_count_findings (const LgResult *result);
