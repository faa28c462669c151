/* What jobs leave for later ones. */
#include "store/history/lg-history-private.h"
#include "store/lg-deliveries-private.h"

#define IS_IN_EFFECT                                                                               \
  "in_effect AND NOT EXISTS (SELECT 1 FROM main.lg_job_records WHERE id = job AND undone)"
#define COUNTER_OF LG_STATE_SEPARATOR LG_STATE_COUNTER LG_STATE_SEPARATOR

gboolean
lg_state_load (LgProject *project, const char *name, GBytes **value, GError **error)
{
  g_autoptr (sqlite3_stmt) query = lg_sql_prepare (
      project, error,
      "SELECT value FROM main.lg_job_state WHERE name = %Q AND " IS_IN_EFFECT " ORDER BY job DESC",
      name);

  *value = NULL;
  if (query == NULL)
    return FALSE;

  int status = sqlite3_step (query);
  if (status != SQLITE_ROW)
    return status == SQLITE_DONE || lg_sql_fail (project, error);

  const void *data = sqlite3_column_blob (query, 0);
  *value = g_bytes_new (data, sqlite3_column_bytes (query, 0));
  return TRUE;
}

GPtrArray *
lg_state_list_names (LgProject *project, const char *prefix, GError **error)
{
  /* No byte of UTF-8 is as high as FF. */
  sqlite3_stmt *query = lg_sql_prepare (
      project, error,
      "SELECT DISTINCT name FROM main.lg_job_state WHERE name BETWEEN %Q AND %Q || x'FF'", prefix,
      prefix);

  return lg_sql_collect_names (project, query, error);
}

gboolean
lg_state_save (LgProject *project, gint64 job, const char *name, GBytes *value, gboolean in_effect,
               GError **error)
{
  g_autoptr (sqlite3_stmt) insert =
      lg_sql_prepare (project, error, "REPLACE INTO main.lg_job_state VALUES (%Q, %lld, %d, ?)",
                      name, job, in_effect != FALSE);
  gsize size;
  const void *data = g_bytes_get_data (value, &size);

  if (insert == NULL)
    return FALSE;
  if (sqlite3_bind_blob64 (insert, 1, size > 0 ? data : "", size, SQLITE_STATIC) != SQLITE_OK)
    return lg_sql_fail (project, error);
  return lg_sql_execute (project, insert, error);
}

gboolean
lg_state_adopt (LgProject *project, gint64 simulation, gint64 job, GError **error)
{
  return lg_sql_run (project, error,
                     "UPDATE OR REPLACE main.lg_job_state SET job = %lld, in_effect = 1"
                     " WHERE job = %lld",
                     job, simulation)
         && lg_deliveries_adopt (project, simulation, job, error);
}

/* A pruned job can be neither committed nor undone, so only the last value of each name counts. */
gboolean
lg_state_prune (LgProject *project, GError **error)
{
  return lg_sql_run (project, error,
                     "DELETE FROM main.lg_job_state WHERE " LG_JOB_IS_PRUNED
                     " AND (name, job) NOT IN"
                     " (SELECT name, max(job) FROM main.lg_job_state WHERE " LG_JOB_IS_PRUNED
                     " AND " IS_IN_EFFECT " GROUP BY name)")
         && lg_deliveries_prune (project, error);
}

static gboolean
forget_states (LgProject *project, const char *table, const char *kind, GError **error)
{
  return lg_sql_run (project, error, "DELETE FROM main.lg_job_state WHERE instr(name, '%q%q') = 1",
                     table, kind);
}

gboolean
lg_state_rename_table (LgProject *project, const char *from, const char *to, GError **error)
{
  g_autofree char *prefix = g_strconcat (from, LG_STATE_SEPARATOR, NULL);

  if (!lg_deliveries_rename_table (project, from, to, error))
    return FALSE;
  if (to == NULL)
    return forget_states (project, from, LG_STATE_SEPARATOR, error);
  return lg_sql_run (project, error,
                     "UPDATE main.lg_job_state SET name = %Q || substr(name, length(%Q))"
                     " WHERE instr(name, %Q) = 1",
                     to, prefix, prefix);
}

static gboolean
move_counters (LgProject *project, const LgTable *before, const LgTable *after, const int *origins,
               const char *name, GError **error)
{
  for (guint i = 0; i < after->columns->len; i++)
    if (origins[i] >= 0
        && !lg_sql_run (project, error,
                        "UPDATE main.lg_job_state SET name = '%q" COUNTER_OF "%q'"
                        " WHERE name = '%q" COUNTER_OF "%q'",
                        name, lg_table_get_column (after, i)->name, before->name,
                        lg_table_get_column (before, origins[i])->name))
      return FALSE;
  return forget_states (project, before->name, COUNTER_OF, error);
}

gboolean
lg_state_follow_columns (LgProject *project, const LgTable *before, const LgTable *after,
                         const int *origins, const char *name, GError **error)
{
  return move_counters (project, before, after, origins, name, error)
         && lg_deliveries_follow_columns (project, before, after, origins, error);
}
