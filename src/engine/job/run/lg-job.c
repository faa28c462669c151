/* The runner: it takes a request through the stages, inside one transaction. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "job/run/lg-pending-private.h"
#include "job/stages/lg-sql-tables-private.h"
#include "job/state/lg-time-limit-private.h"
#include "report/lg-outbound.h"
#include "store/lg-history.h"
#include "value/lg-memory.h"

#define MOST_THREADS 64
#define BYTES_PER_CHANGE 64

/* Each further pass reads the extracts again, and a run of holders that all fall would need one for
 * each. After the last, what still gives way to a fallen record stays rejected. */
#define MOST_PASSES 8

/* Returns: whether a step has newly removed a column, so that all must be judged again. */
static gboolean
remove_columns (LgJob *job)
{
  gboolean removed = FALSE;

  for (guint l = 0; l < job->n_extracts; l++)
    {
      LgLoad *load = lg_job_get_load (job, l);

      for (guint i = 0; i < load->plan->steps->len; i++)
        {
          const LgStep *step = lg_load_get_step (load, i);

          if (load->tallies[i].result->count > 0 && step->kind != LG_STEP_COLUMNS_EXIST
              && lg_load_decide (load, step, LG_BEARER_RECORD).effect == LG_IMPACT_REMOVE_COLUMN)
            removed = load->tallies[i].settled = load->binding.removed[step->column] = TRUE;
        }
      for (guint column = 0; column < load->n_columns; column++)
        if (load->binding.removed[column])
          load->binding.brought[column] = load->binding.filled[column] = FALSE;
    }
  return removed;
}

static gboolean
judge_rows (LgJob *job, GError **error)
{
  gint64 start;

  for (guint i = 0; i < job->loads->len; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);

      start = g_get_monotonic_time ();
      if (!lg_load_read_stored (load, error))
        return FALSE;
      lg_job_charge (job, LG_STAGE_MATCH, start);
      if (!lg_load_scan (load, error))
        return FALSE;
    }
  start = g_get_monotonic_time ();
  if (!lg_sql_rules_run (job, error))
    return FALSE;
  lg_job_charge (job, LG_STAGE_RULES, start);

  start = g_get_monotonic_time ();
  lg_job_report (job, NULL, LG_STAGE_CHANGES, -1);
  for (guint i = 0; i < job->loads->len; i++)
    if (!lg_load_choose_deletions (lg_job_get_load (job, i), error))
      return FALSE;
  if (!lg_job_settle_relations (job, error))
    return FALSE;
  lg_job_charge (job, LG_STAGE_CHANGES, start);
  return TRUE;
}

static gboolean
check_room_for_changes (const LgLoad *load, GError **error)
{
  return lg_memory_check_room (
      (guint64) MAX (load->pass.rows->len, load->n_stored) * BYTES_PER_CHANGE, error);
}

/* Works out the change set from what stands. Sets @settled unless that has made more fall. */
static gboolean
try_changes (LgJob *job, gboolean *settled, GError **error)
{
  gsize n_fallen = lg_job_count_fallen (job);

  for (guint i = 0; i < job->loads->len; i++)
    if (!check_room_for_changes (lg_job_get_load (job, i), error)
        || !lg_load_build_changes (lg_job_get_load (job, i), error))
      return FALSE;
  if (!lg_job_derive (job, error))
    return FALSE;
  *settled = lg_job_count_fallen (job) == n_fallen;
  for (guint i = 0; i < job->loads->len && *settled; i++)
    if (!lg_load_rank_ordinals (lg_job_get_load (job, i), error))
      return FALSE;
  for (guint i = 0; i < job->loads->len && *settled; i++)
    {
      g_array_set_size (lg_job_get_load (job, i)->pass.derived_hits, 0);
      if (!lg_load_has_rules_to_judge_again (lg_job_get_load (job, i)))
        continue;
      if (!lg_load_judge_derived (lg_job_get_load (job, i), error))
        return FALSE;
      *settled = lg_job_count_fallen (job) == n_fallen;
    }
  return TRUE;
}

static gboolean
settle_changes (LgJob *job, GError **error)
{
  gint64 start = g_get_monotonic_time ();

  for (gboolean settled = FALSE; !settled;)
    if (!try_changes (job, &settled, error) || !(settled || lg_job_settle_relations (job, error)))
      return FALSE;
  for (guint i = 0; i < job->loads->len; i++)
    if (!lg_generated_mark (lg_job_get_load (job, i)->table, lg_job_get_load (job, i)->changes,
                            error))
      return FALSE;
  lg_job_charge (job, LG_STAGE_CHANGES, start);
  return TRUE;
}

/* Sets @settled unless a guard has made something fall. */
static gboolean
try_guards (LgJob *job, gboolean again, gboolean *settled, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  gsize n_fallen = lg_job_count_fallen (job);

  lg_job_report (job, NULL, LG_STAGE_GUARDS, -1);
  for (guint i = 0; i < job->loads->len; i++)
    if (!lg_load_run_guards (lg_job_get_load (job, i), again, error))
      return FALSE;
  *settled = lg_job_count_fallen (job) == n_fallen;
  lg_job_charge (job, LG_STAGE_GUARDS, start);
  return TRUE;
}

static gboolean
judge (LgJob *job, GError **error)
{
  do
    if (!judge_rows (job, error))
      return FALSE;
  while (remove_columns (job));
  for (guint i = 0; i < job->loads->len; i++)
    lg_load_end_matching (lg_job_get_load (job, i));
  for (gboolean settled = !job->needs_changes, again = FALSE; !settled; again = TRUE)
    if ((again && !lg_job_settle_relations (job, error)) || !settle_changes (job, error)
        || !try_guards (job, again, &settled, error))
      return FALSE;
  return TRUE;
}

static gboolean
must_judge_again (LgJob *job, guint pass)
{
  gboolean must = FALSE;

  for (guint i = 0; i < job->n_extracts && pass <= MOST_PASSES; i++)
    must |= lg_load_reconsider_unique (lg_job_get_load (job, i), pass == MOST_PASSES);
  if (must)
    {
      lg_row_list_unref (job->guard_log);
      job->guard_log = lg_row_list_new (LG_GUARD_LOG_N_CELLS);
    }
  return must;
}

static gboolean
run_stages (LgJob *job, GError **error)
{
  g_auto (LgPending) pending = lg_pending_new (job);

  if (!lg_pending_apply (&pending, error) || !lg_job_open_inputs (job, error)
      || !lg_job_check_stamps (job, error) || !lg_job_check_layout (job, error)
      || !lg_job_prepare_related (job, error) || !lg_job_link_tables (job, error)
      || !lg_pending_apply (&pending, error) || !lg_job_check_overrides (job, error)
      || !lg_job_gather_outside_values (job, error))
    return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    if (lg_load_may_claim_custom_keys (lg_job_get_load (job, i))
        && !lg_load_read_ahead (lg_job_get_load (job, i), lg_scanner_claim_custom_keys, NULL,
                                error))
      return FALSE;
  if (job->n_extracts > 0 && !lg_load_sample_stored (lg_job_get_load (job, 0), error))
    return FALSE;
  for (guint pass = 1; pass == 1 || must_judge_again (job, pass); pass++)
    if (!judge (job, error))
      return FALSE;
  for (guint i = 0; i < job->loads->len; i++)
    lg_load_record_derived_hits (lg_job_get_load (job, i));
  for (guint i = 0; i < job->n_extracts; i++)
    lg_load_judge_unreadable_keys (lg_job_get_load (job, i));
  for (guint i = 0; i < job->loads->len && job->run_all != NULL; i++)
    job->run_all->n_temporary_ids += lg_job_get_load (job, i)->pass.rows->len
                                     + lg_job_get_load (job, i)->pass.owners->len
                                     - lg_job_get_load (job, i)->n_stored;
  return lg_job_tally (job, error) && lg_job_gather_simulation (job, error)
         && !g_cancellable_set_error_if_cancelled (job->cancellable, error);
}

/* The SHA-256 is asked for last, so that saving, which uses one core, hides what is left of it. */
static gboolean
record (LgJob *job, GError **error)
{
  return lg_job_write_outcome (job, error)
         && lg_job_note_sha256 (job, job->result, job->cancellable, error)
         && lg_history_record (job->project, job->result, job->config->keep_jobs, error);
}

/* No job changes the configuration, and SQLite counts the commits of other connections. */
static LgConfig *
load_config (LgJob *job, GError **error)
{
  LgRunAll *run_all = job->run_all;
  g_autoptr (sqlite3_stmt) version = NULL;

  if (run_all == NULL)
    return lg_project_load_config (job->project, error);
  if ((version = lg_sql_prepare (job->project, error, "PRAGMA main.data_version")) == NULL
      || (sqlite3_step (version) != SQLITE_ROW && !lg_sql_fail (job->project, error)))
    return NULL;
  if (run_all->config != NULL && run_all->data_version == sqlite3_column_int64 (version, 0))
    return g_steal_pointer (&run_all->config);
  g_clear_pointer (&run_all->config, lg_config_unref);
  run_all->data_version = sqlite3_column_int64 (version, 0);
  return lg_project_load_config (job->project, error);
}

static void
start_time_limit (LgJob *job)
{
  guint seconds = job->request->time_limit;

  if (seconds == 0 && job->request->is_unattended)
    seconds = MIN (job->config->time_limit_minutes, G_MAXUINT / 60) * 60;
  if (seconds == 0)
    return;
  job->time_limit = lg_time_limit_new (seconds, job->cancellable);
  job->cancellable = lg_time_limit_get_cancellable (job->time_limit);
  lg_project_set_cancellable (job->project, job->cancellable);
}

/* Patterns, and other work that knows of no job, ask the thread's current cancellable. */
static gboolean
run_within_limits (LgJob *job, GError **error)
{
  gboolean done;

  start_time_limit (job);
  if (job->cancellable != NULL)
    g_cancellable_push_current (job->cancellable);
  done = run_stages (job, error);
  if (job->cancellable != NULL)
    g_cancellable_pop_current (job->cancellable);
  return done;
}

static gboolean
run_in_transaction (LgJob *job, GError **error)
{
  const LgRequest *request = job->request;
  gboolean records = request->kind >= LG_JOB_RUN;

  if (!(records ? lg_project_begin_write : lg_project_begin_read) (job->project, error))
    return FALSE;
  job->config =
      request->config != NULL ? lg_config_ref (request->config) : load_config (job, error);
  if (job->config == NULL || !lg_job_check_version (job, error)
      || !lg_job_settle_request (job, error)
      || !(job->failed_at < LG_N_STAGES
               ? lg_job_link_tables (job, error) && lg_job_tally (job, error)
               : run_within_limits (job, error))
      || (!records && request->keeps_evidence
          && !lg_job_note_sha256 (job, job->result, job->cancellable, error))
      || (records && !record (job, error))
      || g_cancellable_set_error_if_cancelled (job->cancellable, error))
    return FALSE;
  job->result->seconds = (double) (g_get_monotonic_time () - job->start) / G_USEC_PER_SEC;
  return lg_project_commit (job->project, error);
}

static gboolean
open_project (LgJob *job, GError **error)
{
  const LgRequest *request = job->request;

  if (request->kind >= LG_JOB_RUN && (request->project == NULL || request->config != NULL))
    return lg_job_refuse (error, _ ("Only a project’s own rules can run a job that is recorded."));
  if (request->config != NULL && !lg_config_validate (request->config, error))
    return FALSE;
  if (job->run_all != NULL && job->run_all->project != NULL)
    job->project = g_steal_pointer (&job->run_all->project);
  else
    job->project = request->project != NULL ? lg_project_open (request->project, error)
                                            : lg_project_new_in_memory (request->config, error);
  if (job->project == NULL)
    return FALSE;
  job->result->project = g_strdup (lg_project_get_path (job->project));
  lg_project_set_cancellable (job->project, job->cancellable);
  lg_sql_set_clock (job->project, job->now);

  /* They share the sort behind a first load's index. */
  sqlite3_limit (lg_project_get_db (job->project), SQLITE_LIMIT_WORKER_THREADS,
                 (int) job->n_threads - 1);
  return TRUE;
}

static LgJob *
job_new (const LgRequest *request)
{
  LgJob *job = g_atomic_rc_box_new0 (LgJob);

  job->request = lg_request_copy (request);
  job->result = lg_result_new_started ();
  job->now = request->now != 0 ? request->now : job->result->started;
  job->start = g_get_monotonic_time ();
  job->n_threads =
      MIN (request->n_threads > 0 ? request->n_threads : g_get_num_processors (), MOST_THREADS);
  job->failed_at = LG_N_STAGES;
  job->loads = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_load_free);
  job->state =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  job->guard_log = lg_row_list_new (LG_GUARD_LOG_N_CELLS);
  job->truths = g_byte_array_new ();
  job->traced_indexes = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_mutex_init (&job->project_lock);
  g_mutex_init (&job->reading_lock);
  return job;
}

static gboolean
run_job (LgJob *job, LgRunAll *run_all, GCancellable *cancellable, GError **error)
{
  job->run_all = run_all;
  job->first_temporary_id = run_all != NULL ? run_all->n_temporary_ids : 0;
  job->cancellable = cancellable;
  if (!open_project (job, error) || !run_in_transaction (job, error))
    {
      /* The count that vouched for it goes with the connection. */
      if (run_all != NULL)
        g_clear_pointer (&run_all->config, lg_config_unref);

      /* They would describe a job that history does not have. */
      if (job->result->simulation_file != NULL)
        g_unlink (job->result->simulation_file);
      if (job->result->guard_log_file != NULL)
        g_unlink (job->result->guard_log_file);
      return FALSE;
    }
  lg_project_set_cancellable (job->project, NULL);
  job->cancellable = NULL;
  g_clear_pointer (&job->time_limit, lg_time_limit_free);
  job->run_all = NULL;
  job->request->progress = NULL;
  return TRUE;
}

/* Takes back all that the @late job did, and returns one that only records its failure. */
static LgJob *
replace_late_job (LgJob *late, const char *reason)
{
  LgJob *job = job_new (late->request);

  job->start = late->start;
  job->result->started = late->result->started;
  lg_job_unref (late);
  lg_job_fail (job, LG_STAGE_READ, "%s", reason);
  return job;
}

LgJob *
lg_job_run_within (const LgRequest *request, LgRunAll *run_all, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (LgJob) job = job_new (request);
  g_autoptr (GError) failure = NULL;
  g_autofree char *lateness = NULL;

  g_return_val_if_fail (request->project != NULL || request->config != NULL, NULL);
  if (run_job (job, run_all, cancellable, &failure))
    return g_steal_pointer (&job);
  if (job->time_limit != NULL && (lateness = lg_time_limit_dup_message (job->time_limit)) != NULL)
    {
      job = replace_late_job (job, lateness);
      return run_job (job, run_all, cancellable, error) ? g_steal_pointer (&job) : NULL;
    }

  /* Whatever else went wrong may have come of the cancelling. */
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

void
lg_job_pass_project_on (LgJob *job, LgRunAll *run_all)
{
  g_clear_pointer (&job->links, g_ptr_array_unref);
  g_ptr_array_set_size (job->loads, 0);
  if (!lg_sql_tables_drop_all (job->project))
    return;
  run_all->project = g_steal_pointer (&job->project);
  run_all->config = lg_config_ref (job->config);
}

void
lg_run_all_clear (LgRunAll *run_all)
{
  g_clear_pointer (&run_all->project, lg_project_close);
  g_clear_pointer (&run_all->config, lg_config_unref);
}

LgJob *
lg_job_open (const LgRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgJob) job = job_new (request);

  job->cancellable = cancellable;
  if (!open_project (job, error)
      || (job->config = lg_project_load_config (job->project, error)) == NULL
      || !lg_job_settle_request (job, error))
    return NULL;
  start_time_limit (job);
  return lg_job_open_inputs (job, error) ? g_steal_pointer (&job) : NULL;
}

LgJob *
lg_job_run (const LgRequest *request, GCancellable *cancellable, GError **error)
{
  return lg_job_run_within (request, NULL, cancellable, error);
}

LgJob *
lg_job_ref (LgJob *job)
{
  return g_atomic_rc_box_acquire (job);
}

static void
clear_job (gpointer data)
{
  LgJob *job = data;

  g_clear_pointer (&job->simulated, g_array_unref);
  g_clear_pointer (&job->links, g_ptr_array_unref);
  g_clear_pointer (&job->key_maps, g_hash_table_unref);
  g_clear_pointer (&job->increments, g_hash_table_unref);
  g_ptr_array_unref (job->loads);
  g_clear_pointer (&job->project, lg_project_close);
  g_clear_pointer (&job->time_limit, lg_time_limit_free);
  g_clear_pointer (&job->config, lg_config_unref);
  lg_request_free (job->request);
  g_hash_table_unref (job->state);
  lg_row_list_unref (job->guard_log);
  lg_result_unref (job->result);
  g_byte_array_unref (job->truths);
  g_array_unref (job->traced_indexes);
  g_mutex_clear (&job->project_lock);
  g_mutex_clear (&job->reading_lock);
}

void
lg_job_unref (LgJob *job)
{
  if (job != NULL)
    g_atomic_rc_box_release_full (job, clear_job);
}

LgResult *
lg_job_get_result (LgJob *job)
{
  return job->result;
}
