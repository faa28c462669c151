/* A result in words, part by part. lg_result_dup_verdict() joins them for a list's single line. */
#pragma once

#include "model/lg-result.h"

/* Each is one or more whole sentences, to be set apart from the others. Only the headline is always
 * there. */
typedef struct
{
  char *headline; /* what became of the rows, or that the job was stopped */
  char *reason;   /* why it was stopped, or failed */
  char *override; /* what was overridden, and the user's reason */
  char *changes;  /* what was or would be added, updated and deleted */
} LgVerdictParts;

void lg_verdict_parts_clear (LgVerdictParts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgVerdictParts, lg_verdict_parts_clear)

LgVerdictParts lg_result_word_verdict (const LgResult *result);

/* For reports, whose counts do not follow the locale. */
LgVerdictParts lg_result_word_verdict_fixed (const LgResult *result);
char *lg_result_dup_verdict_fixed (const LgResult *result);

/* Returns: whether an error ended the failed or skipped job, rather than something that was found
 * in its rows. */
gboolean lg_result_ended_in_error (const LgResult *result);

/* Returns: whether its status is failed because a guard or rule stopped it. */
gboolean lg_result_was_stopped (const LgResult *result);

/* Returns: its status for people, who are told "stopped" from "failed". JSON has only the latter.
 */
const LgChoice *lg_result_get_ending (const LgResult *result);

gboolean lg_result_is_overridden (const LgResult *result);

/* Returns: the status whose colour the verdict takes. A job that passed with a surprise or by an
 * override is not shown as green. */
LgStatus lg_result_get_shown_status (const LgResult *result);

/* Returns: (nullable): "Merged", "Repointed" or "Unsubscribed", if the job does that to the rows
 * that its file lists. */
const char *lg_result_get_treatment (const LgResult *result);

/* Returns: how many rows of @table such a job treats so. */
gint64 lg_result_count_treated (const LgResult *result, const LgTableResult *table);
