/* Saving exactly what a simulation showed, from its recorded change set. */
#include "job/recorded/lg-commit-private.h"

#include <glib/gi18n-lib.h>

#include "job/run/lg-run-private.h"
#include "store/lg-audit.h"
#include "store/lg-history.h"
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
    return lg_job_refuse_action (
        error, job,
        _ ("Job {0} failed, so it cannot be committed. Fix the extract or override with a reason, "
           "and simulate again."));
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

/* Returns: (transfer container): the records among @history that committing @job would save. */
static GPtrArray *
choose_simulations (LgProject *project, const GPtrArray *history, gint64 job, GError **error)
{
  g_autoptr (LgJobRecord) asked = lg_history_load (project, job, error);
  g_autofree char *version = asked != NULL ? lg_project_dup_version (project, error) : NULL;
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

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
  for (guint i = 0; i < history->len; i++)
    {
      LgJobRecord *record = history->pdata[i];
      const LgResult *other = record->result;
      gboolean together =
          other->job == job || (other->batch != 0 && other->batch == asked->result->batch);

      if (other->mode != LG_MODE_SIMULATION || other->status == LG_STATUS_SKIPPED)
        continue;
      if (!together && other->job > job)
        {
          lg_job_refuse_action (
              error, other->job,
              _ ("Only the latest simulation can be committed, and that is job {0}."));
          return NULL;
        }
      if (together && !check_simulation (record, version, error))
        return NULL;
      if (together)
        g_ptr_array_add (chosen, record);
    }
  return g_steal_pointer (&chosen);
}

gboolean
lg_job_can_commit (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (GPtrArray) history = lg_history_list (project, error);
  g_autoptr (GPtrArray) chosen =
      history != NULL ? choose_simulations (project, history, job, error) : NULL;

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
            LgRenumbering *renumbering, GError **error)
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
         && lg_history_record (project, result, config->keep_jobs, error);
}

static LgResult *
commit_all (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (LgConfig) config = lg_project_load_config (project, error);
  g_autoptr (GPtrArray) history = config != NULL ? lg_history_list (project, error) : NULL;
  g_autoptr (GPtrArray) chosen =
      history != NULL ? choose_simulations (project, history, job, error) : NULL;
  g_autoptr (LgResult) asked = NULL;
  g_autoptr (LgRenumbering) renumbering = lg_renumbering_new ();

  /* Pruning must not take a simulation that is still to be committed here. */
  if (chosen != NULL)
    config->keep_jobs = MAX (config->keep_jobs, 2 * chosen->len);
  for (guint i = 0; chosen != NULL && i < chosen->len; i++)
    {
      LgResult *result = ((LgJobRecord *) chosen->pdata[i])->result;

      if (result->job == job)
        asked = lg_result_ref (result);
      if (chosen->len > 1)
        g_ptr_array_add (((LgTableResult *) result->tables->pdata[0])->notes,
                         g_strdup_printf (_ ("The simulations of %u sources ran together, so all "
                                             "were committed, each as a job of its own."),
                                          chosen->len));
      if (!commit_one (project, config, result, renumbering, error))
        return NULL;
    }
  return g_steal_pointer (&asked);
}

LgResult *
lg_job_commit (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (LgResult) result = NULL;

  if (!lg_project_begin_write (project, error))
    return NULL;
  result = commit_all (project, job, error);
  return lg_project_end (project, result != NULL, error) ? g_steal_pointer (&result) : NULL;
}
