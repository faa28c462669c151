/* The last stage, and the only one that writes: the change set is shown or applied. The caller
 * then records the job, and its transaction makes it all or nothing. */
#include "job/stages/lg-stages-private.h"

#include "job/sources/lg-sources-private.h"
#include "job/stages/lg-noticing-private.h"
#include "report/lg-outbound.h"
#include "store/lg-audit.h"
#include "store/lg-history-draft.h"
#include "store/lg-history.h"
#include "store/lg-stored-rows.h"
#include "store/lg-write-behind.h"

/* Whoever asks for them later meets any error again. */
static void
finish_digests (gpointer data)
{
  const LgJob *job = data;

  for (guint i = 0; i < job->n_extracts; i++)
    {
      g_autofree char *sha256 = NULL;

      lg_extract_finish_sha256 (lg_job_get_load (job, i)->extract, &sha256, job->cancellable, NULL);
    }
}

static gboolean
apply_changes (LgJob *job, GError **error)
{
  g_autoptr (LgRenumbering) renumbering = lg_renumbering_new ();

  if (!lg_generated_assign (job->project, job->config, job->result, renumbering, error))
    return FALSE;
  for (guint i = 0; i < job->loads->len; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);

      /* The change set has the keys too, and SQLite is about to need the room. */
      g_clear_pointer (&load->pass.new_keys, lg_key_set_free);
      if (load->changes->changes->len == 0)
        continue;
      lg_job_report (job, load, LG_STAGE_OUTCOME, -1);

      g_autoptr (LgHistoryDraft) draft =
          job->n_threads > 1 ? lg_history_draft_start (load->changes, finish_digests, job) : NULL;
      if (!lg_stored_rows_apply (job->project, load->table, load->changes, error)
          || (draft != NULL
              && !lg_history_draft_record (draft, job->project, job->result->job, error)))
        return FALSE;
    }
  job->result->saved = TRUE;
  return TRUE;
}

static gboolean
leave_state (LgJob *job, GError **error)
{
  gboolean in_effect = job->result->saved || job->request->kind == LG_JOB_BASELINE;
  GHashTableIter iterator;
  gpointer name, value;

  for (guint i = 0; i < job->loads->len; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);

      if ((job->result->has_changes || job->run_all != NULL)
          && !lg_load_update_holdings (load, error))
        return FALSE;
      if (!lg_load_leave_delivery (load, in_effect, error))
        return FALSE;
      lg_load_leave_marks (load);
    }
  if (!in_effect && job->result->mode == LG_MODE_TEST)
    return TRUE;
  g_hash_table_iter_init (&iterator, job->state);
  while (g_hash_table_iter_next (&iterator, &name, &value))
    if (!lg_state_save (job->project, job->result->job, name, value, in_effect, error))
      return FALSE;
  return TRUE;
}

static gboolean
audit_overrides (LgJob *job, GError **error)
{
  g_autofree char *after = g_strdup_printf ("{\"job\":%" G_GINT64_FORMAT "}", job->result->job);

  for (guint t = 0; t < job->result->tables->len; t++)
    {
      const LgTableResult *table = job->result->tables->pdata[t];

      for (guint i = 0; i < table->rules->len; i++)
        {
          const LgRuleResult *rule = table->rules->pdata[i];
          g_autofree char *object = g_strdup_printf ("%s.%s", table->name, rule->code);

          if (rule->overridden
              && !lg_audit_add (job->project, "override",
                                rule->category == LG_CATEGORY_GUARD ? "guard" : "check", object,
                                NULL, after, job->request->reason, error))
            return FALSE;
        }
    }
  if (job->request->kind != LG_JOB_BASELINE || job->failed_at < LG_N_STAGES)
    return TRUE;
  return lg_audit_add (job->project, "baseline", job->source != NULL ? "source" : "table",
                       job->source != NULL ? job->source->name
                                           : lg_job_get_load (job, 0)->table->name,
                       NULL, after, NULL, error);
}

static gboolean
write_guard_log (LgJob *job, const char *folder, GError **error)
{
  if (lg_row_list_get_n_rows (job->guard_log) == 0)
    return TRUE;
  if (lg_row_list_seal (job->guard_log, error))
    job->result->guard_log_file =
        lg_outbound_write_guard_log (folder, job->result, job->guard_log, job->cancellable, error);
  return job->result->guard_log_file != NULL;
}

typedef struct
{
  LgJob *job;
  const char *folder;
} GuardLogTask;

/* Returns: (transfer full) (nullable): an error. */
static gpointer
write_guard_log_in_thread (gpointer data)
{
  const GuardLogTask *task = data;
  GError *error = NULL;

  write_guard_log (task->job, task->folder, &error);
  return error;
}

/* The guard log mostly waits for the disk, which it can do beside the simulation. */
static gboolean
write_simulation_and_guard_log (LgJob *job, const char *folder, GError **error)
{
  GuardLogTask task = { job, folder };
  GThread *thread = job->n_threads > 1 && lg_row_list_get_n_rows (job->guard_log) > 0
                        ? g_thread_try_new ("guard-log", write_guard_log_in_thread, &task, NULL)
                        : NULL;
  gboolean written = lg_job_write_simulation (job, folder, error);

  if (thread == NULL)
    return written && write_guard_log (job, folder, error);

  g_autoptr (GError) failure = g_thread_join (thread);
  if (!written || failure == NULL)
    return written;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
lg_job_write_outcome (LgJob *job, GError **error)
{
  LgResult *result = job->result;
  g_autofree char *beside = g_path_get_dirname (lg_project_get_path (job->project));
  const char *folder = job->request->out_folder != NULL ? job->request->out_folder : beside;
  gboolean went_through = job->failed_at == LG_N_STAGES;
  gboolean simulates = lg_job_shows_simulation (job);
  gint64 start = g_get_monotonic_time ();

  result->job = lg_history_get_next_id (job->project, error);
  if (result->job < 0)
    return FALSE;
  if (job->run_all != NULL)
    result->batch = job->run_all->first_job > 0 ? job->run_all->first_job : result->job;
  lg_job_report (job, NULL, LG_STAGE_OUTCOME, -1);
  if (job->n_threads > 1)
    lg_project_write_behind (job->project);
  if ((simulates && !write_simulation_and_guard_log (job, folder, error))
      || (went_through && !lg_job_leave_reservations (job, error))
      || (went_through && result->mode == LG_MODE_SAVE && !apply_changes (job, error))
      || (went_through && !leave_state (job, error))
      || (!simulates && !write_guard_log (job, folder, error)) || !audit_overrides (job, error)
      || !lg_due_note_run (job->project, job->request, result, error))
    return FALSE;

  lg_job_charge (job, LG_STAGE_OUTCOME, start);
  return TRUE;
}
