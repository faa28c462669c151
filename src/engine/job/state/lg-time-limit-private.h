/* Cancels a job that takes too long, and remembers what it was doing. */
#pragma once

#include "job/lg-job.h"

typedef struct _LgTimeLimit LgTimeLimit;

/* Starts the clock. Cancelling @outer (nullable) cancels the limit's own cancellable too. */
LgTimeLimit *lg_time_limit_new (guint seconds, GCancellable *outer);
void lg_time_limit_free (LgTimeLimit *limit);
GCancellable *lg_time_limit_get_cancellable (const LgTimeLimit *limit);

/* Any thread may call these two. The first keeps the last progress before the limit, and the second
 * the first rule to end after it. Their texts must last as long as the limit. */
void lg_time_limit_note_progress (LgTimeLimit *limit, const LgProgress *progress);
void lg_time_limit_blame (LgTimeLimit *limit, const char *table, const char *code);

/* Returns: (transfer full): why the job failed; NULL unless the limit has been reached. */
char *lg_time_limit_dup_message (LgTimeLimit *limit);
