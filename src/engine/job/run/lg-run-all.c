/* Running every source, or those that are due, parents before children. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "job/sources/lg-due.h"
#include "job/sources/lg-skipping.h"
#include "job/sources/lg-sources-private.h"

static gboolean
loads_table (const LgSource *source, const char *table)
{
  for (guint i = 0; i < source->inputs->len; i++)
    if (g_strcmp0 (((const LgInput *) source->inputs->pdata[i])->table, table) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
needs_table_of (const LgConfig *config, const LgTable *table, const LgSource *other)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);

      if ((g_strcmp0 (column->reference_table, table->name) != 0
           && loads_table (other, column->reference_table))
          || (lookup != NULL && loads_table (other, lookup->table)))
        return TRUE;
    }
  if (loads_table (other, table->reference_data->table))
    return TRUE;
  for (guint i = 0; i < table->references->len; i++)
    if (loads_table (other, ((const LgReference *) table->references->pdata[i])->table))
      return TRUE;
  return FALSE;
}

static gboolean
waits_for_any (const LgConfig *config, const LgSource *source, const GPtrArray *others)
{
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgTable *table =
          lg_config_find_table (config, ((const LgInput *) source->inputs->pdata[i])->table);

      for (guint o = 0; o < others->len; o++)
        if (others->pdata[o] != source && needs_table_of (config, table, others->pdata[o]))
          return TRUE;
    }
  return FALSE;
}

/* Sources that wait for each other run in the order of the configuration. */
static const LgSource *
take_next (const LgConfig *config, GPtrArray *waiting)
{
  for (guint i = 0; i < waiting->len; i++)
    if (!waits_for_any (config, waiting->pdata[i], waiting))
      return g_ptr_array_steal_index (waiting, i);
  return g_ptr_array_steal_index (waiting, 0);
}

static void
put_in_order (const LgConfig *config, GPtrArray *sources)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_copy (sources, NULL, NULL);

  for (guint i = 0; i < sources->len; i++)
    sources->pdata[i] = (gpointer) take_next (config, waiting);
}

static LgResult *
record_failure (LgProject *project, const LgConfig *config, const LgRequest *request,
                const LgRunAll *run_all, const char *reason, GError **error)
{
  const LgSource *source = lg_config_find_source (config, request->source);
  g_autoptr (LgResult) result = lg_result_new_started ();

  result->source = g_strdup (source->name);
  result->system = g_strdup (source->system);
  result->mode = lg_request_get_mode (request, source);
  result->status = run_all->skippable ? LG_STATUS_SKIPPED : LG_STATUS_FAILED;
  result->reason = g_strdup (reason);
  result->project = g_strdup (lg_project_get_path (project));
  if (!lg_project_begin_write (project, error)
      || (result->job = lg_history_get_next_id (project, error)) < 0)
    return NULL;
  result->batch = run_all->first_job > 0 ? run_all->first_job : result->job;
  if (!lg_due_note_run (project, request, result, error)
      || !lg_history_record (project, result, config->keep_jobs, error)
      || !lg_project_commit (project, error))
    return NULL;
  return g_steal_pointer (&result);
}

static void
hand_on (LgRunAll *run_all, const LgJob *job)
{
  GHashTableIter iterator;
  gpointer name, value;

  if (job->failed_at < LG_N_STAGES)
    return;
  for (guint l = 0; l < job->loads->len; l++)
    {
      LgChangeSet *changes = lg_job_get_load (job, l)->changes;

      if (changes->changes->len > 0 && !job->result->saved)
        g_ptr_array_add (run_all->pending, lg_change_set_ref (changes));

      /* What was worked out for a table no longer fits it once another job has saved there. */
      for (guint i = run_all->pending->len;
           changes->changes->len > 0 && job->result->saved && i-- > 0;)
        if (g_str_equal (((LgChangeSet *) run_all->pending->pdata[i])->table, changes->table))
          g_ptr_array_remove_index (run_all->pending, i);
    }
  g_hash_table_iter_init (&iterator, job->state);
  while (g_hash_table_iter_next (&iterator, &name, &value))
    g_hash_table_insert (run_all->state, g_strdup (name), g_bytes_ref (value));
}

static LgResult *
run_source (LgProject *project, const LgConfig *config, const LgRequest *request, LgRunAll *run_all,
            GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (LgJob) job = lg_job_run_within (request, run_all, cancellable, &failure);

  if (job != NULL)
    {
      /* A commit saves only simulations, so none may rest on what a test alone worked out. */
      if (job->result->mode != LG_MODE_TEST || !run_all->will_simulate)
        hand_on (run_all, job);
      lg_job_pass_project_on (job, run_all);
      return lg_result_ref (job->result);
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  /* A scheduled run that meets another writer has not failed: it is still due at the next call. */
  if (request->due_at != 0
      && (g_error_matches (failure, LG_JOB_ERROR, LG_JOB_ERROR_NOT_DUE)
          || g_error_matches (failure, LG_STORE_ERROR, LG_STORE_ERROR_BUSY)))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  return record_failure (project, config, request, run_all, failure->message, error);
}

static gboolean
keep_due (LgProject *project, GPtrArray *sources, gint64 now, GError **error)
{
  for (guint i = sources->len; i-- > 0;)
    {
      gint64 time;

      if (!lg_due_find (project, sources->pdata[i], now, &time, error))
        return FALSE;
      if (time == 0)
        g_ptr_array_remove_index (sources, i);
    }
  return TRUE;
}

static GPtrArray *
run_sources (const LgRequest *request, gboolean only_due, LgStatus *status,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (LgProject) project = lg_project_open (request->project, error);
  g_autoptr (LgConfig) config = project != NULL ? lg_project_load_config (project, error) : NULL;
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_result_unref);
  g_autoptr (GPtrArray) pending =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lg_change_set_unref);
  g_autoptr (GHashTable) state =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  g_autoptr (LgRequest) each = lg_request_copy (request);
  g_autoptr (GHashTable) reserved = NULL;
  g_auto (LgRunAll) run_all = { 0, pending, state };
  gint64 now = request->now != 0 ? request->now : g_get_real_time ();

  if (config == NULL || !lg_request_check_reason (request, error))
    return NULL;
  if (config->sources->len == 0 && !only_due)
    {
      lg_job_refuse (error, _ ("The project has no sources to run."));
      return NULL;
    }
  g_ptr_array_extend (waiting, config->sources, NULL, NULL);
  if (only_due && !keep_due (project, waiting, now, error))
    return NULL;
  put_in_order (config, waiting);
  each->is_unattended |= only_due;
  run_all.reserved = reserved = lg_sources_reserve_values (waiting, each, config, cancellable);
  for (*status = LG_STATUS_PASSED; waiting->len > 0 && (only_due || *status != LG_STATUS_FAILED);)
    {
      const LgSource *source = g_ptr_array_steal_index (waiting, 0);
      g_autoptr (GError) failure = NULL;
      LgSkipping skipping;
      LgResult *result;

      each->due_at = only_due ? lg_schedule_find_latest (source->schedule, now) : 0;
      g_free (each->source);
      each->source = g_strdup (source->name);
      if (!lg_source_find_skipping (source, config, project, &skipping, error))
        return NULL;
      run_all.skippable = lg_skipping_applies (skipping);
      run_all.will_simulate = FALSE;
      for (guint i = 0; i < waiting->len; i++)
        run_all.will_simulate |=
            lg_request_get_mode (request, waiting->pdata[i]) == LG_MODE_SIMULATION;
      result = run_source (project, config, each, &run_all, cancellable, &failure);
      if (g_error_matches (failure, LG_JOB_ERROR, LG_JOB_ERROR_NOT_DUE))
        continue;
      if (result == NULL)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      g_ptr_array_add (results, result);
      run_all.first_job = result->batch;
      *status =
          MAX (*status, result->status == LG_STATUS_SKIPPED ? LG_STATUS_PARTIAL : result->status);
    }
  return g_steal_pointer (&results);
}

GPtrArray *
lg_job_run_all (const LgRequest *request, LgStatus *status, GCancellable *cancellable,
                GError **error)
{
  return run_sources (request, FALSE, status, cancellable, error);
}

GPtrArray *
lg_job_run_due (const LgRequest *request, LgStatus *status, GCancellable *cancellable,
                GError **error)
{
  return run_sources (request, TRUE, status, cancellable, error);
}
