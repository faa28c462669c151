#include "job/recorded/lg-recorded-surprises.h"

#include <glib/gi18n-lib.h>

#include "job/recorded/lg-again.h"
#include "job/run/lg-surprise-rows.h"
#include "model/surprises/lg-delivery-private.h"

LgListing *
lg_result_list_surprise_rows (LgResult *result, const char *project, const char *table,
                              const LgSurprise *surprise, GCancellable *cancellable, GError **error)
{
  LgFigure figure = lg_figure_find (surprise->kind);
  g_autoptr (LgRequest) request = lg_request_new_again (project, result);
  g_autoptr (LgJob) job = NULL;

  if (lg_result_has_query (result))
    lg_job_refuse (error, _ ("The rows of a query are not kept with its job."));
  else if (figure == LG_FIGURE_CHANGED || figure == LG_FIGURE_JUMPED)
    lg_job_refuse (error,
                   _ ("The job’s changes show how these rows differed from the stored ones."));
  else
    {
      request->kind = LG_JOB_CHECK;
      request->mode = LG_MODE_TEST;
      request->asks_later = TRUE;
      lg_request_keep_to_files (request, result);
      job = lg_job_run (request, cancellable, error);
    }
  return job != NULL ? lg_job_list_surprise_rows (job, table, surprise, cancellable, error) : NULL;
}
