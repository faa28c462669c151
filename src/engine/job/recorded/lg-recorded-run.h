/* A recorded Run All, as one thing. */
#pragma once

#include "model/results/lg-run-summary.h"
#include "store/lg-history.h"

typedef struct
{
  gint64 id;             /* its first job */
  gint64 last_job;       /* but for commits */
  gint64 started;        /* microseconds since 1970 */
  GPtrArray *records;    /* LgJobRecord, one for each source; a commit stands for its simulation */
  LgRunSummary *summary; /* of those */
  gint64 to_commit;      /* the job to ask lg_job_commit_run() for; 0 if no simulation is left */
  gint64 to_undo;        /* the job to ask lg_job_undo() for; 0 if no load is in effect */
  gboolean undone;       /* all that it loaded */
} LgRecordedRun;

/* @id is the `run` of a job's record. */
LgRecordedRun *lg_recorded_run_load (LgProject *project, gint64 id, GError **error);
void lg_recorded_run_free (LgRecordedRun *run);

/* Returns: (transfer full) (element-type LgResult): those of @records (LgJobRecord). */
GPtrArray *lg_job_records_list_results (const GPtrArray *records);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRecordedRun, lg_recorded_run_free)
