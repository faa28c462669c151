/* A check that has ended, with all that the window shows of it. It does not change. */
#pragma once

#include "core/lg-worker.h"

typedef struct
{
  LgRequest *request;
  LgJob *job;
  LgResult *result; /* the job's */
  GPtrArray *sent;  /* LgListing: the rows as read, for each of the result's tables; or NULL */
  GPtrArray *rows;  /* the same with the fixes made */
  char *version;    /* of the project before the check; NULL without one */
} LgCheckRun;

/* An LgWorkFunc, from an LgRequest to an LgCheckRun. */
gpointer lg_check_run_new (LgWork *work, gpointer request, GError **error);
LgCheckRun *lg_check_run_ref (LgCheckRun *run);
void lg_check_run_unref (LgCheckRun *run);

/* Returns: (transfer full): the same job for real, as @kind in @mode. It is refused if a file or
 * the project has changed since the check, because the user agreed to what the check showed. */
LgRequest *lg_check_run_dup_request (const LgCheckRun *run, LgJobKind kind, LgMode mode);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgCheckRun, lg_check_run_unref)
