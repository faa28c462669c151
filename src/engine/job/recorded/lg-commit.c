/* Saving exactly what a simulation showed, from its recorded change set. */
#include "job/recorded/lg-commit-private.h"

#include <glib/gi18n-lib.h>

#include "job/recorded/lg-recorded-run.h"
#include "job/run/lg-run-private.h"
#include "store/lg-audit.h"
#include "store/lg-job-query.h"
#include "store/lg-stored-rows.h"

gboolean
lg_job_refuse_action (GError **error, gint64 job, const char *message)
{
  g_autoptr (LgArena) arena = lg_arena_new ();

  return lg_fail (error, LG_JOB_ERROR, LG_JOB_ERROR_REFUSED, "%s",
                  lg_catalogue_fill (message, lg_number_from_int64 (job, arena), arena));
}

static gboolean
check_simulation (const LgJobRecord *record, const char *version, GError **error)
{
  gint64 job = record->result->job;

  if (record->result->status >= LG_STATUS_SKIPPED)
    return lg_job_refuse_action (error, job,
                                 _ ("Job {0} was stopped or failed, so it cannot be committed. Fix "
                                    "the extract or override with a reason, and simulate again."));
  if (record->committed_by != 0)
    return lg_job_refuse_action (error, job, _ ("Job {0} has been committed already."));
  if (record->pruned)
    return lg_job_refuse_action (error, job,
                                 _ ("The changes of job {0} are no longer kept. Simulate again."));
  if (g_strcmp0 (record->version, version) != 0)
    return lg_job_refuse_action (
        error, job,
        _ ("Stored rows or the configuration have changed since job {0}. Simulate again."));
  return TRUE;
}

static GPtrArray *
choose_simulations (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (LgJobRecord) asked = lg_history_load (project, job, error);
  g_autofree char *version = asked != NULL ? lg_project_dup_version (project, error) : NULL;
  LgJobQuery query = { .mode = LG_MODE_SIMULATION, .statuses = ~(1U << LG_STATUS_SKIPPED) };
  g_autoptr (GPtrArray) chosen = NULL;
  gint64 latest;

  if (version == NULL)
    return NULL;
  if (asked->result->mode != LG_MODE_SIMULATION)
    {
      lg_job_refuse_action (error, job,
                            _ ("Job {0} is not a simulation, so it has nothing to commit."));
      return NULL;
    }
  if (!check_simulation (asked, version, error))
    return NULL;

  query.kept = TRUE;
  if ((latest = lg_history_find_id (project, &query, error)) < 0)
    return NULL;
  query.kept = FALSE;
  query.oldest_first = TRUE;
  query.run = asked->run;
  query.after = asked->run == 0 ? job - 1 : 0;
  query.before = asked->run == 0 ? job + 1 : 0;
  if ((chosen = lg_history_find (project, &query, error)) == NULL)
    return NULL;
  if (chosen->len == 0 || latest != ((LgJobRecord *) chosen->pdata[chosen->len - 1])->result->job)
    {
      lg_job_refuse_action (
          error, latest, _ ("Only the latest simulation can be committed, and that is job {0}."));
      return NULL;
    }
  for (guint i = 0; i < chosen->len; i++)
    if (!check_simulation (chosen->pdata[i], version, error))
      return NULL;
  return lg_job_records_list_results (chosen);
}

GPtrArray *
lg_job_plan_commit (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (GPtrArray) chosen = NULL;

  if (!lg_project_begin_read (project, error))
    return NULL;
  chosen = choose_simulations (project, job, error);
  return lg_project_end (project, chosen != NULL, error) ? g_steal_pointer (&chosen) : NULL;
}

gboolean
lg_job_can_commit (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (GPtrArray) chosen = lg_job_plan_commit (project, job, error);

  return chosen != NULL;
}

gboolean
lg_job_audit (LgProject *project, const char *action, const LgResult *result, gint64 job,
              GError **error)
{
  LgRowCounts rows = lg_result_sum_rows (result);
  g_autofree char *object = g_strdup_printf ("%" G_GINT64_FORMAT, job);
  g_autofree char *changes =
      g_strdup_printf ("{\"job\":%" G_GINT64_FORMAT ",\"added\":%" G_GINT64_FORMAT
                       ",\"updated\":%" G_GINT64_FORMAT ",\"deleted\":%" G_GINT64_FORMAT "}",
                       result->job, lg_row_counts_all_added (&rows),
                       lg_row_counts_all_updated (&rows), rows.deleted);
  gboolean undoes = g_str_equal (action, "undo");

  return lg_audit_add (project, action, "job", object, undoes ? changes : NULL,
                       undoes ? NULL : changes, undoes ? NULL : result->override_reason, error);
}

/* Turns a simulation's result into that of its commit. */
static gboolean
commit_one (LgProject *project, const LgConfig *config, LgResult *result,
            LgRenumbering *renumbering, guint keep_jobs, GError **error)
{
  g_autoptr (LgResult) fresh = lg_result_new_started ();

  if (!lg_history_load_details (project, result, LG_DETAIL_ALL, error))
    return FALSE;
  result->commits = result->job;
  if ((result->job = lg_history_get_next_id (project, error)) < 0
      || !lg_state_adopt (project, result->commits, result->job, error)
      || !lg_generated_assign (project, config, result, renumbering, error))
    return FALSE;
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *each = result->tables->pdata[i];
      const LgTable *table = lg_config_find_table (config, each->name);

      if (each->changes != NULL && each->changes->changes->len > 0
          && !lg_stored_rows_apply (project, table, each->changes, error))
        return FALSE;
    }
  result->action = LG_ACTION_COMMIT;
  result->mode = LG_MODE_SAVE;
  result->saved = TRUE;
  result->batch = 0;
  result->started = fresh->started;
  result->seconds = (double) (g_get_real_time () - fresh->started) / G_USEC_PER_SEC;
  g_free (result->user);
  result->user = g_steal_pointer (&fresh->user);
  g_clear_pointer (&result->simulation_file, g_free);
  return lg_job_audit (project, "commit", result, result->commits, error)
         && lg_history_record (project, result, keep_jobs, error);
}

static GPtrArray *
commit_all (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (LgConfig) config = lg_project_load_config (project, error);
  g_autoptr (GPtrArray) chosen = config != NULL ? choose_simulations (project, job, error) : NULL;
  g_autoptr (LgRenumbering) renumbering = lg_renumbering_new ();

  for (guint i = 0; chosen != NULL && i < chosen->len; i++)
    {
      LgResult *result = chosen->pdata[i];
      /* Pruning waits for the last, or it could take a simulation that is still to come. */
      guint keep_jobs = i + 1 < chosen->len ? G_MAXUINT : config->keep_jobs;

      if (chosen->len > 1)
        g_ptr_array_add (((LgTableResult *) result->tables->pdata[0])->notes,
                         g_strdup_printf (_ ("The simulations of %u sources ran together, so all "
                                             "were committed, each as a job of its own."),
                                          chosen->len));
      if (!commit_one (project, config, result, renumbering, keep_jobs, error))
        return NULL;
    }
  return g_steal_pointer (&chosen);
}

GPtrArray *
lg_job_commit_run (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (GPtrArray) commits = NULL;

  if (!lg_project_begin_write (project, error))
    return NULL;
  commits = commit_all (project, job, error);
  return lg_project_end (project, commits != NULL, error) ? g_steal_pointer (&commits) : NULL;
}

LgResult *
lg_commits_find (const GPtrArray *commits, gint64 simulation)
{
  for (guint i = 0; i < commits->len; i++)
    if (((const LgResult *) commits->pdata[i])->commits == simulation)
      return commits->pdata[i];
  return NULL;
}
