/* What stands in for the view lg_findings in Loadgate's own connections. Indexes in the file would
 * slow down every job that has many findings, for the sake of a few queries. */
#include "store/history/lg-history-view-private.h"

enum
{
  COLUMN_JOB = 0,
  COLUMN_ROW = 4,
  COLUMN_LINE,
  COLUMN_KEY,
  COLUMN_VALUE = 8,
  COLUMN_OLD_VALUE,
  COLUMN_KEY_TEXT = 13,
  COLUMN_KNOWN = 15,
  N_COLUMNS
};

static const char key_text[] =
    "(SELECT group_concat(coalesce(part.value, ''), ', ') FROM json_each(finding.key) AS part)";
static const char *const expressions[N_COLUMNS] = {
  "job",   "table_name", "rule",    "impact", "row",     "line",   "key",    "column_name",
  "value", "old_value",  "message", "tag",    "context", key_text, "waiver", "known",
};

G_STATIC_ASSERT (N_COLUMNS <= LG_VIEW_MAX_COLUMNS);

typedef struct
{
  LgProject *project;
  sqlite3_stmt *query;
} LgFindingsScan;

static gpointer
scan_open (LgProject *project, gint64 job, guint columns, GError **error)
{
  g_autoptr (GString) sql = g_string_new ("SELECT ");
  LgFindingsScan scan = { project };

  for (guint i = 0; i < N_COLUMNS; i++)
    g_string_append_printf (sql, "%s, ", columns >> i & 1 ? expressions[i] : "NULL");
  g_string_append (sql, "rowid FROM main.lg_job_findings AS finding");
  if (job != LG_VIEW_ALL_JOBS)
    g_string_append_printf (sql, " WHERE job = %" G_GINT64_FORMAT, job);
  scan.query = lg_sql_prepare (project, error, "%s", sql->str);
  return scan.query != NULL ? g_memdup2 (&scan, sizeof scan) : NULL;
}

static gint64
scan_step (gpointer data, GError **error)
{
  const LgFindingsScan *scan = data;
  int status = sqlite3_step (scan->query);

  if (status == SQLITE_ROW)
    return sqlite3_column_int64 (scan->query, N_COLUMNS);
  return status == SQLITE_DONE || lg_sql_fail (scan->project, error) ? 0 : -1;
}

static LgCell
scan_get (gpointer data, guint column)
{
  sqlite3_stmt *query = ((LgFindingsScan *) data)->query;
  const char *text = (const char *) sqlite3_column_text (query, (int) column);

  return (LgCell){ text, (guint32) sqlite3_column_bytes (query, (int) column), 0 };
}

static void
scan_close (gpointer scan)
{
  sqlite3_finalize (((LgFindingsScan *) scan)->query);
  g_free (scan);
}

int
lg_sql_add_findings_view (LgProject *project)
{
  static const LgHistoryView view = {
    .module = "lg_indexed_findings",
    .declaration = "CREATE TABLE x (job INTEGER, \"table\" TEXT, rule TEXT, impact TEXT,"
                   " row INTEGER, line INTEGER, key TEXT, \"column\" TEXT, value TEXT,"
                   " old_value TEXT, message TEXT, tag TEXT, context TEXT, key_text, waiver TEXT,"
                   " known INTEGER)",
    .n_columns = N_COLUMNS,
    .integers = 1 << COLUMN_JOB | 1 << COLUMN_ROW | 1 << COLUMN_LINE | 1 << COLUMN_KNOWN,
    .selective = 1 << COLUMN_ROW | 1 << COLUMN_LINE | 1 << COLUMN_KEY | 1 << COLUMN_KEY_TEXT
                 | 1 << COLUMN_VALUE | 1 << COLUMN_OLD_VALUE,
    .open = scan_open,
    .step = scan_step,
    .get = scan_get,
    .close = scan_close,
  };

  return lg_history_view_register (project, &view);
}
