/* What may follow a job: running it again, overriding what stopped it, or saving what it showed. */
#pragma once

#include "job/lg-job.h"

/* Each returns why that cannot be done in a project with @config, as a sentence; or NULL. */
const char *lg_result_find_obstacle_to_running (const LgResult *result, const LgConfig *config);
const char *lg_result_find_obstacle_to_overriding (const LgResult *result, const LgConfig *config);

/* Appends the name of each that it lists to @names (nullable), on a line of its own.
 * Returns: (transfer full): TABLE.CODE for each guard and check that stopped the job. It is empty
 * if something that cannot be overridden stopped it too. */
GPtrArray *lg_result_list_overrides (const LgResult *result, GString *names);

/* Returns: (transfer full): the same for an edit by hand, which a guard also stops by rejecting its
 * row. */
GPtrArray *lg_result_list_edit_overrides (const LgResult *result);

/* Makes @request override, for @reason, what stopped @result and what that had overridden. */
void lg_request_override (LgRequest *request, const LgResult *result, const char *reason);

/* Holds @request to the files that @result read, which are those that someone saw and agreed to.
 * It is then refused if they have changed. */
void lg_request_keep_to_files (LgRequest *request, LgResult *result);
