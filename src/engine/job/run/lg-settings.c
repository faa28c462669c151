/* The settings of one job: the request's, else its source's, else the defaults. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "value/lg-fail.h"

static gboolean
names_step (const char *override, const LgLoad *load, const LgStep *step)
{
  return lg_code_is_named (override, load->table->name, step->info.code);
}

gboolean
lg_job_is_overridden (const LgJob *job, const LgLoad *load, const LgStep *step)
{
  if (!lg_step_can_be_overridden (step))
    return FALSE;
  for (guint i = 0; i < job->request->overrides->len; i++)
    if (names_step (job->request->overrides->pdata[i], load, step))
      return TRUE;
  return FALSE;
}

static gboolean
is_known_override (const LgJob *job, const char *override)
{
  for (guint l = 0; l < job->loads->len; l++)
    {
      const LgLoad *load = lg_job_get_load (job, l);

      for (guint i = 0; i < load->plan->steps->len; i++)
        if (lg_step_can_be_overridden (lg_load_get_step (load, i))
            && names_step (override, load, lg_load_get_step (load, i)))
          return TRUE;
    }
  return FALSE;
}

gboolean
lg_job_check_overrides (const LgJob *job, GError **error)
{
  const GPtrArray *overrides = job->request->overrides;

  /* Each source of a Run All has only some of the tables. */
  for (guint i = 0; i < overrides->len && job->run_all == NULL && job->n_extracts > 0; i++)
    if (!is_known_override (job, overrides->pdata[i]))
      return lg_job_refuse (error,
                            _ ("“%s” cannot be overridden: it is not a guard or a file rule of "
                               "this job’s tables, nor "
                               "key:unreadable."),
                            (const char *) overrides->pdata[i]);
  return TRUE;
}

static gboolean
check_request (const LgJob *job, GError **error)
{
  const LgRequest *request = job->request;

  if (request->source != NULL && job->source == NULL)
    return lg_job_refuse (error, _ ("There is no source “%s”."), request->source);
  if (request->kind == LG_JOB_BASELINE && job->validating)
    return lg_job_refuse (error, _ ("A baseline needs an extract. Name a file or a source."));
  if (job->validating && job->result->mode != LG_MODE_TEST)
    return lg_job_refuse (
        error,
        _ ("Name a file or a source to load. Without one, the stored rows can only be checked, in "
           "test_mode."));
  if (request->max_rows > 0 && request->kind >= LG_JOB_RUN)
    return lg_job_refuse (error, _ ("A preview of the first rows cannot be recorded as a job."));
  if (request->only != 0 && job->result->mode != LG_MODE_TEST)
    return lg_job_refuse (error, _ ("A job that loads rows runs every kind of rule."));
  return lg_request_check_reason (request, error);
}

gboolean
lg_job_settle_request (LgJob *job, GError **error)
{
  const LgRequest *request = job->request;
  const LgSource *source = lg_config_find_source (job->config, request->source);
  LgResult *result = job->result;

  job->source = source;
  job->validating = request->source == NULL && request->extracts->len == 0;
  result->source = g_strdup (request->source);
  result->comment = g_strdup (request->comment);
  result->system = source != NULL ? g_strdup (source->system) : NULL;
  result->mode = lg_request_get_mode (request, source);
  result->strategy = request->strategy == LG_STRATEGY_DEFAULT && source != NULL ? source->strategy
                                                                                : request->strategy;
  if (result->strategy == LG_STRATEGY_DEFAULT || job->validating)
    result->strategy = LG_STRATEGY_MERGE;
  job->policy = &lg_policies[result->strategy];
  if (job->validating)
    result->action = LG_ACTION_VALIDATE;
  else if (request->kind == LG_JOB_BASELINE)
    result->action = LG_ACTION_BASELINE;
  else if (request->by_hand)
    result->action = LG_ACTION_EDIT;

  result->dry_run = request->kind == LG_JOB_DRY_RUN;
  result->has_changes =
      !job->validating
      && (result->dry_run || lg_job_mode_runs_stage (result->mode, LG_STAGE_OUTCOME));
  result->guards_on = source != NULL ? source->guards : job->config->guard_adhoc_jobs;
  result->preview_rows = request->max_rows;
  job->needs_changes = result->has_changes || job->run_all != NULL;
  for (guint i = 0; i < request->overrides->len; i++)
    g_ptr_array_add (result->overrides, g_strdup (request->overrides->pdata[i]));
  if (request->overrides->len > 0)
    result->override_reason = g_strdup (request->reason);
  return check_request (job, error);
}

gboolean
lg_job_check_version (const LgJob *job, GError **error)
{
  const char *expected = job->request->expected_version;
  g_autofree char *version = expected != NULL ? lg_project_dup_version (job->project, error) : NULL;

  if (version != NULL && !g_str_equal (version, expected))
    g_set_error_literal (
        error, LG_JOB_ERROR, LG_JOB_ERROR_OUTDATED,
        _ ("The project has changed since the check. Check the file again first."));
  return g_strcmp0 (version, expected) == 0;
}

gboolean
lg_job_check_stamps (const LgJob *job, GError **error)
{
  for (guint i = 0; job->request->checked != NULL && i < job->n_extracts; i++)
    {
      const LgTableResult *table = lg_job_get_load (job, i)->result;
      const LgTableResult *checked = lg_result_find_table (job->request->checked, table->name);

      if (checked != NULL && checked->path != NULL
          && (g_strcmp0 (table->path, checked->path) != 0
              || g_strcmp0 (table->stamp, checked->stamp) != 0))
        return lg_fail (error, LG_JOB_ERROR, LG_JOB_ERROR_OUTDATED,
                        _ ("“%s” has changed since it was checked. Check it again first."),
                        checked->file);
    }
  return TRUE;
}
