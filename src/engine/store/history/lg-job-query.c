#include "store/lg-job-query.h"

#include "store/history/lg-history-private.h"

/* Hops from name to name in the index, and so reads one entry for each source. */
#define WITH_SOURCES                                                                               \
  "WITH RECURSIVE sources (name) AS (SELECT min(source) FROM main.lg_job_records UNION ALL"        \
  " SELECT (SELECT min(source) FROM main.lg_job_records WHERE source > name)"                      \
  " FROM sources WHERE name NOTNULL)"
#define LAST_OF_SOURCE "(SELECT max(id) FROM main.lg_job_records WHERE source = name)"

#define SELECT_OUTLINES                                                                            \
  "SELECT id, action, source, mode, status, reason, user, unixepoch(started), saved, undone,"      \
  " pruned, committed_by, " LG_RUN_OF_RECORD " FROM main.lg_job_records AS record"

static void
append_choices (sqlite3_str *sql, const char *column, const LgChoice *choices, guint bits)
{
  if (bits == 0)
    return;
  sqlite3_str_appendf (sql, " AND %s IN (NULL", column);
  for (guint i = 0; choices[i].name != NULL; i++)
    if ((bits & (1U << i)) != 0)
      sqlite3_str_appendf (sql, ", %Q", choices[i].name);
  sqlite3_str_appendall (sql, ")");
}

/* Returns: (transfer full) (nullable): @select, narrowed and sorted. A @limit of 0 is none. */
static sqlite3_stmt *
prepare_query (LgProject *project, const char *select, const LgJobQuery *query, guint limit,
               GError **error)
{
  sqlite3_str *sql = sqlite3_str_new (NULL);
  /* A plus keeps SQLite from preferring a column's index to a short list of jobs. */
  const char *listed = query->run != 0 || query->table != NULL ? "+" : "";
  const char *few = query->kept ? "+" : listed;

  sqlite3_str_appendf (sql, "%s WHERE 1", select);
  if (query->source != NULL || query->lacks_source)
    sqlite3_str_appendf (sql, " AND %ssource IS %Q", few, query->source);
  if (query->table != NULL)
    sqlite3_str_appendf (
        sql,
        " AND id IN (" WITH_SOURCES " SELECT " LAST_OF_SOURCE " FROM sources"
        " UNION SELECT id FROM main.lg_job_records WHERE pruned = 0"
        " UNION SELECT job FROM main.lg_delivery_records WHERE table_name = %Q)"
        " AND EXISTS (SELECT 1 FROM json_each(record.result, '$.tables') WHERE key = %Q)",
        query->table, query->table);
  append_choices (sql, "action", lg_actions, query->actions);
  append_choices (sql, "status", lg_statuses, query->statuses);
  /* Records that name no mode ran as tests. */
  append_choices (sql, "mode", lg_modes,
                  query->mode == LG_MODE_DEFAULT
                      ? 0
                      : 1U << query->mode | (query->mode == LG_MODE_TEST) << LG_MODE_DEFAULT);
  if (query->in_effect)
    sqlite3_str_appendf (sql, " AND %ssaved = 1 AND %sundone = 0", few, few);
  if (query->kept)
    sqlite3_str_appendf (sql, " AND %spruned = 0", listed);
  if (query->run != 0)
    sqlite3_str_appendf (sql,
                         " AND id IN (SELECT id FROM main.lg_job_records WHERE batch = %lld"
                         " UNION SELECT committed_by FROM main.lg_job_records WHERE batch = %lld)",
                         query->run, query->run);
  if (query->after != 0)
    sqlite3_str_appendf (sql, " AND id > %lld", query->after);
  if (query->before != 0)
    sqlite3_str_appendf (sql, " AND id < %lld", query->before);
  sqlite3_str_appendf (sql, " ORDER BY id %s LIMIT %lld", query->oldest_first ? "ASC" : "DESC",
                       limit != 0 ? (long long) limit : -1LL);

  char *text = sqlite3_str_finish (sql);
  sqlite3_stmt *statement = lg_sql_prepare (project, error, "%s", text);

  sqlite3_free (text);
  return statement;
}

static int
read_choice (sqlite3_stmt *statement, int column, const LgChoice *choices)
{
  g_autofree char *name = lg_sql_dup_text (statement, column);
  int choice = name != NULL ? lg_choice_find (choices, name) : 0;

  return MAX (choice, 0);
}

/* @outlines, of SELECT_OUTLINES, is at the job. */
static LgJobRecord *
read_outline (LgProject *project, sqlite3_stmt *outlines, sqlite3_stmt *tables, GError **error)
{
  g_autoptr (LgJobRecord) record = g_new0 (LgJobRecord, 1);
  LgResult *result = record->result = lg_result_new ();
  int status;

  result->job = sqlite3_column_int64 (outlines, 0);
  result->action = read_choice (outlines, 1, lg_actions);
  result->source = lg_sql_dup_text (outlines, 2);
  result->mode = read_choice (outlines, 3, lg_modes);
  result->status = read_choice (outlines, 4, lg_statuses);
  result->reason = lg_sql_dup_text (outlines, 5);
  result->user = lg_sql_dup_text (outlines, 6);
  result->started = sqlite3_column_int64 (outlines, 7) * G_USEC_PER_SEC;
  result->saved = sqlite3_column_int (outlines, 8);
  record->undone = sqlite3_column_int (outlines, 9);
  record->pruned = sqlite3_column_int (outlines, 10);
  record->committed_by = sqlite3_column_int64 (outlines, 11);
  record->run = sqlite3_column_int64 (outlines, 12);

  sqlite3_reset (tables);
  sqlite3_bind_int64 (tables, 1, result->job);
  while ((status = sqlite3_step (tables)) == SQLITE_ROW)
    {
      g_autofree char *name = lg_sql_dup_text (tables, 0);
      LgTableResult *table = lg_result_add_table (result, name != NULL ? name : "");

      table->file = lg_sql_dup_text (tables, 1);
      table->path = lg_sql_dup_text (tables, 2);
      table->stamp = lg_sql_dup_text (tables, 3);
    }
  return status == SQLITE_DONE || lg_sql_fail (project, error) ? g_steal_pointer (&record) : NULL;
}

static GPtrArray *
find_filtered (LgProject *project, const LgJobQuery *query, GError **error)
{
  g_autoptr (GPtrArray) records =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lg_job_record_free);
  g_autoptr (sqlite3_stmt) outlines = prepare_query (project, SELECT_OUTLINES, query, 0, error);
  g_autoptr (sqlite3_stmt) tables =
      outlines != NULL
          ? lg_sql_prepare (project, error,
                            "SELECT key, value ->> 'file', value ->> 'path', value ->> 'stamp'"
                            " FROM main.lg_job_records AS record,"
                            " json_each(record.result, '$.tables') WHERE record.id = ?")
          : NULL;
  int status = SQLITE_DONE;

  if (tables == NULL)
    return NULL;
  while ((query->limit == 0 || records->len < query->limit)
         && (status = sqlite3_step (outlines)) == SQLITE_ROW)
    {
      g_autoptr (LgJobRecord) outline = read_outline (project, outlines, tables, error);
      LgJobRecord *record;

      if (outline == NULL)
        return NULL;
      if (!query->filter (outline, query->filter_data))
        continue;
      if ((record = lg_history_load (project, outline->result->job, error)) == NULL)
        return NULL;
      g_ptr_array_add (records, record);
    }
  return status == SQLITE_ROW || status == SQLITE_DONE || lg_sql_fail (project, error)
             ? g_steal_pointer (&records)
             : NULL;
}

GPtrArray *
lg_history_find (LgProject *project, const LgJobQuery *query, GError **error)
{
  if (query->filter != NULL)
    return find_filtered (project, query, error);
  return lg_history_collect (
      project, prepare_query (project, LG_SELECT_RECORDS, query, query->limit, error), error);
}

gint64
lg_history_find_id (LgProject *project, const LgJobQuery *query, GError **error)
{
  g_autoptr (sqlite3_stmt) statement =
      prepare_query (project, "SELECT id FROM main.lg_job_records AS record", query, 1, error);

  if (statement == NULL)
    return -1;

  int status = sqlite3_step (statement);
  if (status == SQLITE_ROW)
    return sqlite3_column_int64 (statement, 0);
  return status == SQLITE_DONE || lg_sql_fail (project, error) ? 0 : -1;
}

GPtrArray *
lg_history_list_sources (LgProject *project, GError **error)
{
  return lg_sql_collect_names (project,
                               lg_sql_prepare (project, error,
                                               WITH_SOURCES
                                               " SELECT name FROM sources WHERE name NOTNULL"
                                               " ORDER BY " LAST_OF_SOURCE " DESC"),
                               error);
}

GPtrArray *
lg_history_list_entries (LgProject *project, gint64 before, guint limit, GError **error)
{
  return lg_history_collect (
      project,
      lg_sql_prepare (project, error,
                      LG_SELECT_RECORDS
                      " WHERE id < %lld AND NOT EXISTS (SELECT 1 FROM main.lg_job_records AS member"
                      " WHERE member.batch = " LG_RUN_OF_RECORD
                      " AND (member.id > record.id OR member.committed_by > record.id))"
                      " ORDER BY id DESC LIMIT %u",
                      before != 0 ? before : G_MAXINT64, limit),
      error);
}

GPtrArray *
lg_history_list_waiting (LgProject *project, GError **error)
{
  g_autofree char *version = lg_project_dup_version (project, error);

  if (version == NULL)
    return NULL;
  return lg_history_collect (
      project,
      lg_sql_prepare (project, error,
                      "WITH simulations AS MATERIALIZED (SELECT id, coalesce(batch, id) AS run,"
                      " status <> 'failed' AND committed_by IS NULL AND version = %Q AS waits"
                      " FROM main.lg_job_records WHERE pruned = 0 AND mode = 'simulation_mode'"
                      " AND status <> 'skipped'),"
                      " latest AS (SELECT * FROM simulations"
                      " WHERE run = (SELECT run FROM simulations ORDER BY id DESC LIMIT 1))"
                      " " LG_SELECT_RECORDS " WHERE id IN (SELECT id FROM latest)"
                      " AND (SELECT min(waits) FROM latest) ORDER BY id",
                      version),
      error);
}

GPtrArray *
lg_history_list_outputs (LgProject *project, const GArray *jobs, GError **error)
{
  g_autoptr (GString) numbers = g_string_new ("0");

  for (guint i = 0; i < jobs->len; i++)
    g_string_append_printf (numbers, ",%" G_GINT64_FORMAT, g_array_index (jobs, gint64, i));
  return lg_sql_collect_texts (
      project,
      lg_sql_prepare (project, error,
                      "SELECT record.id, source, file.value FROM main.lg_job_records AS record,"
                      " json_each(record.result, '$.files') AS file WHERE file.type = 'text'"
                      " AND record.id IN (SELECT value FROM json_each('[%s]')"
                      " UNION SELECT id FROM main.lg_job_records WHERE pruned = 0)",
                      numbers->str),
      error);
}

static gboolean
has_tables (const LgJobRecord *outline, gpointer data)
{
  return outline->result->tables->len > 0;
}

GPtrArray *
lg_history_find_previous (LgProject *project, const LgResult *result, GError **error)
{
  gboolean validates = result->action == LG_ACTION_VALIDATE;
  const LgJobQuery query = {
    .source = result->source,
    .lacks_source = result->source == NULL,
    .actions = validates ? 1U << LG_ACTION_VALIDATE
                         : 1U << LG_ACTION_LOAD | 1U << LG_ACTION_EDIT | 1U << LG_ACTION_BASELINE,
    .before = result->job,
    .filter = has_tables,
    .limit = 1,
  };

  return result->source != NULL || validates ? lg_history_find (project, &query, error)
                                             : g_ptr_array_new ();
}
