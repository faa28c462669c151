#include "job/recorded/lg-recorded-run.h"

#include <glib/gi18n-lib.h>

#include "job/recorded/lg-commit-private.h"
#include "store/lg-job-query.h"

GPtrArray *
lg_job_records_list_results (const GPtrArray *records)
{
  GPtrArray *results = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_result_unref);

  for (guint i = 0; i < records->len; i++)
    g_ptr_array_add (results, lg_result_ref (((const LgJobRecord *) records->pdata[i])->result));
  return results;
}

static void
put_commits_in_place (GPtrArray *records)
{
  for (guint i = 0; i < records->len; i++)
    for (guint later = i + 1; later < records->len; later++)
      if (((LgJobRecord *) records->pdata[later])->result->commits
          == ((LgJobRecord *) records->pdata[i])->result->job)
        {
          lg_job_record_free (records->pdata[i]);
          records->pdata[i] = g_ptr_array_steal_index (records, later);
          break;
        }
}

LgRecordedRun *
lg_recorded_run_load (LgProject *project, gint64 id, GError **error)
{
  g_autoptr (GPtrArray) records =
      lg_history_find (project, &(LgJobQuery){ .run = id, .oldest_first = TRUE }, error);
  g_autoptr (GPtrArray) results = NULL;
  LgRecordedRun *run;

  if (records == NULL
      || (records->len == 0
          && !lg_job_refuse_action (error, id, _ ("No Run All began with job {0}."))))
    return NULL;
  run = g_new0 (LgRecordedRun, 1);
  run->id = id;
  run->started = ((LgJobRecord *) records->pdata[0])->result->started;
  for (guint i = 0; i < records->len; i++)
    {
      const LgJobRecord *record = records->pdata[i];
      const LgResult *result = record->result;

      if (result->commits == 0)
        run->last_job = result->job;
      if (result->mode == LG_MODE_SIMULATION && result->status != LG_STATUS_SKIPPED
          && record->committed_by == 0)
        run->to_commit = result->job;
      if (result->saved && !record->undone)
        run->to_undo = result->job;
      run->undone |= record->undone;
    }
  run->undone &= run->to_undo == 0;
  put_commits_in_place (records);
  results = lg_job_records_list_results (records);
  run->summary = lg_run_summary_new (results);
  run->records = g_steal_pointer (&records);
  return run;
}

void
lg_recorded_run_free (LgRecordedRun *run)
{
  if (run == NULL)
    return;
  lg_run_summary_free (run->summary);
  g_ptr_array_unref (run->records);
  g_free (run);
}
