/* Nothing costs more for the jobs that ran long ago. The cost is counted in SQLite's steps, on
 * every connection, so it covers the rows that are passed over as well as those that are parsed. */
#include "lg-test-desk.h"

#include <sqlite3.h>

#include "job/recorded/lg-commit.h"
#include "job/recorded/lg-recorded-run.h"
#include "job/recorded/lg-scorecard.h"
#include "job/sources/lg-due.h"
#include "store/lg-job-query.h"

#define MORE_RUNS 1000
/* Deliveries pile up until there are as many as a new one is compared with. */
#define RUNS_TO_SETTLE 38
#define ALLOWED_STEPS 100

static gint64 n_steps;

static int
count_steps (unsigned event, void *data, void *statement, void *time)
{
  n_steps += sqlite3_stmt_status (statement, SQLITE_STMTSTATUS_VM_STEP, TRUE);
  return 0;
}

static int
watch_connection (sqlite3 *db, char **message, const void *routines)
{
  return sqlite3_trace_v2 (db, SQLITE_TRACE_PROFILE, count_steps, NULL);
}

/* Repeats jobs 1 and 2, which are one run, as pruned jobs. Each has a file of its own. */
static void
add_runs (LgDesk *desk, guint n_runs)
{
  g_autofree char *sql = g_strdup_printf (
      "CREATE TEMP TABLE copies AS WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n"
      " WHERE i + 1 < %u) SELECT 2 * i + (SELECT max(id) FROM lg_job_records) AS shift, record.*"
      " FROM n, lg_job_records AS record WHERE id <= 2;"
      "UPDATE copies SET id = id + shift, batch = batch + shift, pruned = 1, result ="
      " json_set(result, '$.job', id + shift, '$.batch', batch + shift,"
      " '$.tables.' || source || '.stamp', shift || '');"
      "ALTER TABLE copies DROP COLUMN shift; INSERT INTO lg_job_records SELECT * FROM copies",
      n_runs);
  sqlite3 *db;

  g_assert_cmpint (sqlite3_open (desk->path, &db), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close (db);
}

/* Returns: the run's first job. */
static gint64
run (LgDesk *desk, LgMode mode, gboolean only_due)
{
  static guint n_runs;
  g_autofree char *csv = g_strdup_printf ("id,v\na,%u\nb,wrong\n", 100 + ++n_runs);
  g_autoptr (GPtrArray) results = NULL;
  LgStatus status;

  g_free (lg_test_write ("t.csv", csv, -1));
  g_free (lg_test_write ("u.csv", csv, -1));
  desk->request->mode = mode;
  desk->request->now = g_get_real_time () + n_runs * G_TIME_SPAN_DAY;
  results = (only_due ? lg_job_run_due : lg_job_run_all) (desk->request, &status, NULL, NULL);
  g_assert_cmpuint (results->len, >, 0);
  g_assert_cmpint (status, ==, LG_STATUS_PARTIAL);
  return ((const LgResult *) results->pdata[0])->job;
}

static void
note (GHashTable *costs, const char *name)
{
  g_hash_table_insert (costs, (gpointer) name, GSIZE_TO_POINTER (n_steps));
  n_steps = 0;
}

/* Takes @found. */
static void
note_found (GHashTable *costs, const char *name, GPtrArray *found, guint expected)
{
  g_assert_cmpuint (found->len, ==, expected);
  g_ptr_array_unref (found);
  note (costs, name);
}

/* Returns: (transfer full): the steps that each task takes, by its name. */
static GHashTable *
measure (LgDesk *desk)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (gint64));
  GHashTable *costs = g_hash_table_new (g_str_hash, g_str_equal);
  gint64 job;

  /* Pruning comes to the same jobs each time. */
  for (guint i = 0; i < 3; i++)
    run (desk, LG_MODE_SAVE, FALSE);
  n_steps = 0;
  run (desk, LG_MODE_SAVE, TRUE);
  note (costs, "due");
  job = run (desk, LG_MODE_SIMULATION, FALSE);
  note (costs, "run-all");
  note_found (costs, "waiting", lg_history_list_waiting (project, NULL), 2);
  note_found (costs, "outputs", lg_history_list_outputs (project, none, NULL), 2);
  note_found (costs, "commit", lg_job_commit_run (project, job, NULL), 2);
  note_found (costs, "undo", lg_job_undo_run (project, job + 2, NULL), 2);
  lg_recorded_run_free (lg_recorded_run_load (project, job, NULL));
  note (costs, "summary");
  note_found (costs, "page", lg_history_list_entries (project, 0, 10, NULL), 10);
  note_found (costs, "old-page", lg_history_list_entries (project, 30, 10, NULL), 10);
  note_found (costs, "sources", lg_history_list_sources (project, NULL), 2);
  note_found (costs, "of-source",
              lg_history_find (project, &(LgJobQuery){ .source = "t", .limit = 5 }, NULL), 5);
  note_found (costs, "of-new-source",
              lg_history_find (project, &(LgJobQuery){ .source = "new", .limit = 5 }, NULL), 0);
  note_found (costs, "of-new-table",
              lg_history_find (project, &(LgJobQuery){ .table = "new", .limit = 5 }, NULL), 0);
  lg_scorecard_free (lg_scorecard_load (project, "t", 10, NULL));
  note (costs, "scorecard");
  g_assert_cmpint (lg_history_find_check (project, "none", NULL), ==, 0);
  note (costs, "check");
  return costs;
}

static void
test_costs_do_not_grow_with_the_history (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'settings': {'keep_jobs': 2}, 'tables': ["
      "{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v', 'type': 'integer'}]},"
      "{'name': 'u', 'key': ['id'], 'unused': true,"
      " 'columns': [{'name': 'id'}, {'name': 'v', 'type': 'integer'}]}],"
      "'sources': ["
      "{'name': 't', 'delta': true, 'schedule': {'every': 'hour'},"
      " 'inputs': [{'table': 't', 'file': 't.csv'}]},"
      "{'name': 'u', 'delta': true, 'inputs': [{'table': 'u', 'file': 'u.csv'}]}]");
  g_autoptr (GHashTable) early = NULL;
  g_autoptr (GHashTable) late = NULL;
  GHashTableIter iterator;
  gpointer name, cost;

  for (guint i = 0; i < RUNS_TO_SETTLE; i++)
    run (desk, LG_MODE_SAVE, FALSE);
  /* The first schedule and the first simulation leave state of their own. */
  g_hash_table_unref (measure (desk));
  early = measure (desk);
  add_runs (desk, MORE_RUNS);
  late = measure (desk);

  g_hash_table_iter_init (&iterator, early);
  while (g_hash_table_iter_next (&iterator, &name, &cost))
    {
      gsize before = GPOINTER_TO_SIZE (cost);
      gsize after = GPOINTER_TO_SIZE (g_hash_table_lookup (late, name));

      g_test_message ("%s: %zu steps, then %zu", (char *) name, before, after);
      if (before == 0 || after > before + ALLOWED_STEPS)
        g_test_fail ();
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  sqlite3_auto_extension ((void (*) (void)) watch_connection);
  g_test_add_func ("/long-history/costs-do-not-grow-with-the-history",
                   test_costs_do_not_grow_with_the_history);
  return g_test_run ();
}
