/* A check that runs on the PostgreSQL server behind a source's queries. Only counts and a few
 * examples of each rule come back. */
#pragma once

#include "job/lg-job.h"

/* @request names the source, and nothing that needs the rows themselves. It blocks.
 * Returns: (transfer full): the result, whose findings are the examples. */
LgResult *lg_check_in_database (const LgRequest *request, GCancellable *cancellable,
                                GError **error);
