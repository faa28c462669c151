/* The records of jobs, and their pruning. */
#include <glib/gi18n-lib.h>

#include "model/lg-config-json.h"
#include "store/history/lg-history-private.h"
#include "store/lg-deliveries-private.h"

/* They only speed queries up, so they are no part of the format: a project gets them with its
 * first job. */
static const char indexes[] =
    "CREATE INDEX IF NOT EXISTS main.lg_jobs_by_source ON lg_job_records (source);"
    "CREATE INDEX IF NOT EXISTS main.lg_jobs_by_batch ON lg_job_records (batch);"
    "CREATE INDEX IF NOT EXISTS main.lg_jobs_kept ON lg_job_records (pruned);"
    "CREATE INDEX IF NOT EXISTS main.lg_jobs_saved ON lg_job_records (saved, undone);"
    "CREATE INDEX IF NOT EXISTS main.lg_jobs_saved_by_source"
    " ON lg_job_records (source, saved, undone) WHERE saved = 1";

void
lg_job_record_free (LgJobRecord *record)
{
  if (record == NULL)
    return;
  g_clear_pointer (&record->result, lg_result_unref);
  g_free (record->version);
  g_free (record);
}

gint64
lg_history_get_next_id (LgProject *project, GError **error)
{
  gint64 last;

  if (!lg_sql_query_integer (project, &last, error, "SELECT max(id) FROM main.lg_job_records"))
    return -1;
  return last + 1;
}

gint64
lg_history_get_last_run (LgProject *project, GError **error)
{
  gint64 job;

  return lg_sql_query_integer (project, &job, error,
                               "SELECT max(id) FROM main.lg_job_records WHERE action <> 'check'")
             ? job
             : -1;
}

gint64
lg_history_find_check (LgProject *project, const char *fingerprint, GError **error)
{
  gint64 job;

  return lg_sql_query_integer (
             project, &job, error,
             "SELECT max(id) FROM main.lg_job_records WHERE pruned = 0"
             " AND action = 'check' AND json_extract(result, '$.fingerprint') = %Q",
             fingerprint)
             ? job
             : -1;
}

static gint64
count_findings (const LgResult *result)
{
  gint64 n_findings = 0;

  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      if (table->findings != NULL)
        n_findings += lg_finding_list_get_size (table->findings);
    }
  return n_findings;
}

static gboolean
insert_record (LgProject *project, const LgResult *result, const char *version, GError **error)
{
  g_autoptr (JsonNode) node = lg_result_to_json (result);
  g_autofree char *json = lg_json_dup_text (node, FALSE);
  g_autofree char *started = lg_sql_dup_time (result->started);
  g_autofree char *finished =
      lg_sql_dup_time (result->started + (gint64) (result->seconds * G_USEC_PER_SEC));
  LgRowCounts rows = lg_result_sum_rows (result);
  g_autoptr (sqlite3_stmt) insert = lg_sql_prepare (
      project, error,
      "INSERT INTO main.lg_job_records (id, action, source, system, mode, strategy, status, reason,"
      " user, started, finished, seconds, read, rejected, accepted, added, updated, unchanged,"
      " deleted, findings, saved, commits, batch, version, result, written_by)"
      " VALUES (%lld, %Q, %Q, %Q, %Q, %Q, %Q, %Q, %Q, %Q, %Q, %.3f, %lld, %lld, %lld, ?, ?, ?, ?,"
      " %lld, %d, nullif(%lld, 0), nullif(%lld, 0), %Q, %Q, %s)",
      result->job, lg_actions[result->action].name, result->source, result->system,
      lg_modes[result->mode].name, lg_strategies[result->strategy].name,
      lg_statuses[result->status].name, result->reason, result->user, started, finished,
      result->seconds, rows.read, rows.rejected, rows.accepted, count_findings (result),
      result->saved != FALSE, result->commits, result->batch, version, json,
      result->simulation_file != NULL || result->guard_log_file != NULL ? LG_OWN_PATH : "NULL");
  const gint64 changed[] = { rows.added, rows.updated, rows.unchanged, rows.deleted };

  if (insert == NULL)
    return FALSE;
  for (gsize i = 0; result->has_changes && i < G_N_ELEMENTS (changed); i++)
    sqlite3_bind_int64 (insert, (int) i + 1, changed[i]);
  return lg_sql_execute (project, insert, error);
}

/* Simulations that ran together are committed together. */
static gboolean
mark_committed (LgProject *project, const LgResult *result, GError **error)
{
  return result->commits == 0
         || lg_sql_run (project, error,
                        "UPDATE main.lg_job_records SET committed_by = %lld WHERE id = %lld"
                        " OR (batch = (SELECT batch FROM main.lg_job_records WHERE id = %lld)"
                        " AND mode = 'simulation_mode' AND status IN ('passed', 'partial')"
                        " AND committed_by IS NULL)",
                        result->job, result->commits, result->commits);
}

/* Tests and checks come often, and must not use up what can still be undone or committed. So three
 * more sorts of job keep their details: as many of the latest saves, and those of their runs; the
 * latest simulation, with those that ran together with it, while the project is as it saw it; and
 * the jobs of the run in hand.
 * Returns: (transfer full): one item, which is the numbers of the jobs to prune, or NULL. */
static GPtrArray *
list_prunable (LgProject *project, const LgResult *result, guint keep_jobs, GError **error)
{
  return lg_sql_collect_texts (
      project,
      lg_sql_prepare (
          project, error,
          "WITH kept AS MATERIALIZED (SELECT id, coalesce(" LG_BATCH_OF_RECORD ", id) AS run,"
          " batch, mode, status, committed_by, version, saved AND NOT undone AS in_effect"
          " FROM main.lg_job_records AS record WHERE pruned = 0),"
          " saves AS (SELECT run FROM kept WHERE in_effect ORDER BY id DESC LIMIT %u),"
          " simulation AS (SELECT run FROM kept"
          " WHERE mode = 'simulation_mode' AND status <> 'skipped' AND committed_by IS NULL"
          " AND version = (SELECT version FROM main.lg_job_records WHERE id = %lld)"
          " ORDER BY id DESC LIMIT 1)"
          " SELECT group_concat(id) FROM kept WHERE id <= %lld AND batch IS NOT %lld"
          " AND NOT (in_effect AND run IN saves)"
          " AND NOT (mode = 'simulation_mode' AND run IN simulation)",
          keep_jobs, result->job, result->job - keep_jobs, result->batch),
      error);
}

gboolean
lg_history_prune (LgProject *project, const char *jobs, GError **error)
{
  return lg_sql_run (project, error,
                     "DELETE FROM main.lg_job_findings WHERE job IN (%s);"
                     "DELETE FROM main.lg_job_blocks"
                     " WHERE part IN (SELECT id FROM main.lg_job_parts WHERE job IN (%s));"
                     "DELETE FROM main.lg_block_contents AS content WHERE NOT EXISTS"
                     " (SELECT 1 FROM main.lg_job_blocks WHERE hash = content.hash);"
                     "DELETE FROM main.lg_job_parts WHERE job IN (%s);"
                     "UPDATE main.lg_job_records SET pruned = 1 WHERE id IN (%s)",
                     jobs, jobs, jobs, jobs)
         && lg_state_prune (project, error);
}

static gboolean
prune (LgProject *project, const LgResult *result, guint keep_jobs, GError **error)
{
  if (result->job <= keep_jobs)
    return TRUE;

  g_autoptr (GPtrArray) found = list_prunable (project, result, keep_jobs, error);
  const char *jobs = found != NULL ? *(char **) found->pdata[0] : NULL;

  return jobs != NULL ? lg_history_prune (project, jobs, error) : found != NULL;
}

gboolean
lg_history_record (LgProject *project, const LgResult *result, guint keep_jobs, GError **error)
{
  g_autofree char *version = lg_project_dup_version (project, error);

  return version != NULL && lg_sql_run (project, error, "%s", indexes)
         && insert_record (project, result, version, error)
         && mark_committed (project, result, error)
         && lg_history_record_details (project, result, error)
         && prune (project, result, MAX (keep_jobs, 1), error);
}

static gboolean
fail_to_find (gint64 job, GError **error)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, job);

  return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_NOT_FOUND,
                  _ ("The project has no job %s. Look up its number in the list of jobs."), number);
}

gboolean
lg_history_mark_undone (LgProject *project, gint64 job, GError **error)
{
  return lg_sql_run (project, error, "UPDATE main.lg_job_records SET undone = 1 WHERE id = %lld",
                     job)
         && (sqlite3_changes (project->db) == 1 || fail_to_find (job, error))
         && lg_deliveries_undo (project, job, error);
}

/* The record's result is NULL if it cannot be read. */
static gpointer
read_record (sqlite3_stmt *statement)
{
  LgJobRecord *record = g_new0 (LgJobRecord, 1);
  g_autofree char *json = lg_sql_dup_text (statement, 0);
  g_autoptr (JsonNode) node = json != NULL ? lg_json_parse (json, -1, "result", NULL) : NULL;

  record->result = node != NULL ? lg_result_from_json (node, NULL) : NULL;
  record->version = lg_sql_dup_text (statement, 1);
  record->undone = sqlite3_column_int (statement, 2);
  record->pruned = sqlite3_column_int (statement, 3);
  record->committed_by = sqlite3_column_int64 (statement, 4);
  record->run = sqlite3_column_int64 (statement, 5);
  return record;
}

GPtrArray *
lg_history_collect (LgProject *project, sqlite3_stmt *query, GError **error)
{
  g_autoptr (GPtrArray) records =
      lg_sql_collect (project, query, read_record, (GDestroyNotify) lg_job_record_free, error);

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      LgResult *result = ((LgJobRecord *) g_ptr_array_index (records, i))->result;

      if (result == NULL)
        {
          lg_project_fail_damaged (project, error);
          return NULL;
        }
      result->project = g_strdup (project->path);
    }
  return g_steal_pointer (&records);
}

LgJobRecord *
lg_history_load (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (GPtrArray) records = lg_history_collect (
      project, lg_sql_prepare (project, error, LG_SELECT_RECORDS " WHERE id = %lld", job), error);

  if (records == NULL || (records->len == 0 && !fail_to_find (job, error)))
    return NULL;
  return g_ptr_array_steal_index (records, 0);
}

static gboolean
check_kept (const LgJobRecord *record, GError **error)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, record->result->job);

  if (record->pruned)
    g_set_error (error, LG_STORE_ERROR, LG_STORE_ERROR_NOT_FOUND,
                 _ ("The findings of job %s have been pruned, and “jobs” has only its totals. "
                    "Raise the setting “keep_jobs” to keep findings for longer."),
                 number);
  return !record->pruned;
}

LgResult *
lg_history_load_result (LgProject *project, gint64 job, LgDetails details, GError **error)
{
  /* In one transaction, or another job could prune it between the two readings. */
  if (!lg_project_begin_read (project, error))
    return NULL;

  g_autoptr (LgJobRecord) record = lg_history_load (project, job, error);
  gboolean ok = record != NULL && check_kept (record, error)
                && lg_history_load_details (project, record->result, details, error);
  return lg_project_end (project, ok, error) && ok ? lg_result_ref (record->result) : NULL;
}
