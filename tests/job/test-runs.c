/* A Run All is one thing: it has one summary, one commit and one undo. */
#include "lg-test-desk.h"

#include <sqlite3.h>

#include "job/recorded/lg-commit.h"
#include "job/recorded/lg-recorded-run.h"
#include "store/lg-job-query.h"

#define SOURCE(name, table, more)                                                                  \
  "{'name': '" name "', 'guards': false, " more "'inputs': [{'table': '" table "',"                \
  " 'file': '" name ".csv'}]}"
#define SOURCES(a, b, c)                                                                           \
  "'sources': [" SOURCE ("a", "t", a) "," SOURCE ("b", "t", b) "," SOURCE (                        \
      "c", "u", "'strategy': 'replace', " c) "]"
#define ROWS "SELECT id, v FROM t UNION ALL SELECT id, v FROM u ORDER BY 1"
#define BEFORE "t1,1 u1,1 u2,2 u3,3"
#define AFTER "t1,5 t2,2 t3,3 u1,1"

/* Job 1 loads the first rows, so the run is jobs 2 to 4. */
static LgDesk *
desk_new (void)
{
  LgDesk *desk = lg_desk_new (
      "'tables': [{'name': 't', 'key': ['id'],"
      " 'columns': [{'name': 'id'}, {'name': 'v', 'type': 'integer', 'required': true}]},"
      "{'name': 'u', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v'}]}], " SOURCES ("", "",
                                                                                             ""));

  lg_desk_add (desk, "t", "id,v\nt1,1\n");
  lg_desk_add (desk, "u", "id,v\nu1,1\nu2,2\nu3,3\n");
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  g_free (lg_test_write ("a.csv", "id,v\nt1,5\nt2,2\n", -1));
  g_free (lg_test_write ("b.csv", "id,v\nt3,3\nt4,\n", -1));
  g_free (lg_test_write ("c.csv", "id,v\nu1,1\n", -1));
  return desk;
}

static void
run_all (LgDesk *desk, LgMode mode)
{
  LgStatus status;

  desk->request->mode = mode;
  g_ptr_array_unref (lg_job_run_all (desk->request, &status, NULL, NULL));
}

static void
load_other (LgDesk *desk, LgMode mode)
{
  lg_desk_add (desk, "t", "id,v\nt9,9\n");
  g_free (lg_desk_run (desk, mode, NULL));
}

/* Takes @results. Returns: their numbers, and the total of their changes. */
static char *
sum_up (GPtrArray *results)
{
  g_autoptr (GPtrArray) own = results;
  g_autoptr (LgRunSummary) summary = lg_run_summary_new (own);
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < own->len; i++)
    g_string_append_printf (line, "%d ", (int) ((LgResult *) own->pdata[i])->job);
  g_string_append_printf (line, "+%d ~%d -%d", (int) summary->total.added,
                          (int) summary->total.updated, (int) summary->total.deleted);
  return g_string_free (line, FALSE);
}

/* Takes @records. Returns: their numbers, each with its run. */
static char *
name_jobs (GPtrArray *records)
{
  g_autoptr (GPtrArray) own = records;
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < own->len; i++)
    {
      const LgJobRecord *record = own->pdata[i];

      g_string_append_printf (line, "%s%d/%d", i > 0 ? " " : "", (int) record->result->job,
                              (int) record->run);
    }
  return g_string_free (line, FALSE);
}

static void
edit (LgDesk *desk, const char *sql)
{
  sqlite3 *db;

  g_assert_cmpint (sqlite3_open (desk->path, &db), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close (db);
}

static void
assert_undo_refused (LgProject *project, gint64 job, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (lg_job_undo (project, job, &error));
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_the_summary_has_totals_by_source_and_table (void)
{
  g_autoptr (LgDesk) desk = desk_new ();
  g_autoptr (LgProject) project = lg_desk_open (desk);

  run_all (desk, LG_MODE_SIMULATION);

  g_autoptr (LgRecordedRun) run = lg_recorded_run_load (project, 2, NULL);
  g_autoptr (JsonObject) object = lg_run_summary_to_json (run->summary);
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), object);
  lg_assert_text (g_strdelimit (json_to_string (node, FALSE), "\"", '\''),
                  "{'jobs':[2,3,4],"
                  "'rows':{'read':5,'rejected':1,'added':2,'updated':1,'deleted':2},'sources':{"
                  "'a':{'read':2,'rejected':0,'added':1,'updated':1,'deleted':0},"
                  "'b':{'read':2,'rejected':1,'added':1,'updated':0,'deleted':0},"
                  "'c':{'read':1,'rejected':0,'added':0,'updated':0,'deleted':2}},'tables':{"
                  "'t':{'read':4,'rejected':1,'added':2,'updated':1,'deleted':0},"
                  "'u':{'read':1,'rejected':0,'added':0,'updated':0,'deleted':2}}}");
  lg_assert_text (lg_run_summary_dup_verdict (run->summary),
                  "3 sources ran: 2 passed, 1 partial, 0 skipped, 0 stopped, 0 failed. "
                  "1 of 5 rows would be rejected.");
}

static void
test_any_job_commits_and_undoes_the_run (gconstpointer data)
{
  gint64 place = GPOINTER_TO_INT (data);
  g_autoptr (LgDesk) desk = desk_new ();
  g_autoptr (LgProject) project = lg_desk_open (desk);

  run_all (desk, LG_MODE_SIMULATION);
  lg_assert_text (name_jobs (lg_history_list_waiting (project, NULL)), "2/2 3/2 4/2");
  lg_assert_text (name_jobs (lg_history_list_entries (project, 0, 9, NULL)), "4/2 1/0");
  lg_assert_text (sum_up (lg_job_plan_commit (project, 2 + place, NULL)), "2 3 4 +2 ~1 -2");
  lg_assert_text (sum_up (lg_job_commit_run (project, 2 + place, NULL)), "5 6 7 +2 ~1 -2");
  lg_assert_rows (desk, ROWS, AFTER);
  lg_assert_text (name_jobs (lg_history_list_waiting (project, NULL)), "");
  lg_assert_text (name_jobs (lg_history_list_entries (project, 0, 9, NULL)), "7/2 1/0");
  lg_assert_text (name_jobs (lg_history_list_entries (project, 7, 9, NULL)), "1/0");

  g_autoptr (LgRecordedRun) run = lg_recorded_run_load (project, 2, NULL);
  lg_assert_text (sum_up (g_ptr_array_ref (run->summary->results)), "5 6 7 +2 ~1 -2");
  lg_assert_text (sum_up (lg_job_plan_undo (project, 5 + place, NULL)), "5 6 7 +2 ~1 -2");
  lg_assert_rows (desk, ROWS, AFTER);
  lg_assert_text (sum_up (lg_job_undo_run (project, 5 + place, NULL)), "5 6 7 +2 ~1 -2");
  lg_assert_rows (desk, ROWS, BEFORE);
  lg_assert_rows (desk, "SELECT id FROM lg_jobs WHERE undone ORDER BY id", "5 6 7");
  g_assert_true (lg_job_can_undo (project, 1, NULL));
}

static void
test_loads_and_simulations_are_told_apart (void)
{
  g_autoptr (LgDesk) desk = desk_new ();
  g_autoptr (LgProject) project = lg_desk_open (desk);

  lg_desk_amend (desk, SOURCES ("'mode': 'save_changes', ", "", "'mode': 'simulation_mode', "));
  run_all (desk, LG_MODE_DEFAULT);

  g_autoptr (LgRecordedRun) run = lg_recorded_run_load (project, 2, NULL);
  lg_assert_text (lg_run_summary_dup_changes (run->summary),
                  "1 row was added, 1 updated and 0 deleted. "
                  "0 rows would be added, 0 updated and 2 deleted.");
  lg_assert_text (sum_up (lg_job_commit_run (project, run->to_commit, NULL)), "5 +0 ~0 -2");
  lg_assert_text (sum_up (lg_job_undo_run (project, run->to_undo, NULL)), "2 5 +1 ~1 -2");
  lg_assert_rows (desk, ROWS, BEFORE);
}

static void
test_an_undo_is_all_or_nothing (void)
{
  g_autoptr (LgDesk) desk = desk_new ();
  g_autoptr (LgProject) project = lg_desk_open (desk);

  run_all (desk, LG_MODE_SAVE);
  edit (desk, "UPDATE t SET v = 7 WHERE id = 't2'");
  assert_undo_refused (project, 4, "t2");
  lg_assert_rows (desk, ROWS, "t1,5 t2,7 t3,3 u1,1");
  lg_assert_rows (desk, "SELECT sum(undone) FROM lg_jobs", "0");
}

static void
test_a_later_load_is_undone_first (void)
{
  g_autoptr (LgDesk) desk = desk_new ();
  g_autoptr (LgProject) project = lg_desk_open (desk);

  run_all (desk, LG_MODE_SAVE);
  load_other (desk, LG_MODE_SAVE);
  assert_undo_refused (project, 3, "Undo job 5 first");
  lg_assert_text (sum_up (lg_job_undo_run (project, 5, NULL)), "5 +1 ~0 -0");
  lg_assert_text (sum_up (lg_job_undo_run (project, 3, NULL)), "2 3 4 +2 ~1 -2");
}

static void
test_a_job_between_those_of_a_run_prevents_its_undo (void)
{
  g_autoptr (LgDesk) desk = desk_new ();
  g_autoptr (LgProject) project = lg_desk_open (desk);

  run_all (desk, LG_MODE_SAVE);
  edit (desk, "UPDATE lg_job_records SET batch = NULL WHERE id = 3");
  assert_undo_refused (project, 2, "job 3 was loaded between");
  assert_undo_refused (project, 4, "job 3 was loaded between");
  assert_undo_refused (project, 3, "Undo job 4 first");
  lg_assert_rows (desk, ROWS, AFTER);
  lg_assert_rows (desk, "SELECT sum(undone) FROM lg_jobs", "0");
}

static void
test_pruning_takes_no_part_of_a_run (void)
{
  g_autoptr (LgDesk) desk = desk_new ();
  g_autoptr (LgProject) project = lg_desk_open (desk);

  lg_desk_amend (desk, "'settings': {'keep_jobs': 1}");
  run_all (desk, LG_MODE_SIMULATION);
  for (guint i = 0; i < 7; i++)
    load_other (desk, LG_MODE_TEST);
  lg_assert_text (sum_up (lg_job_commit_run (project, 2, NULL)), "12 13 14 +2 ~1 -2");
  lg_assert_rows (desk, ROWS, AFTER);
  load_other (desk, LG_MODE_TEST);
  g_assert_true (lg_job_undo (project, 14, NULL));
  lg_assert_rows (desk, ROWS, BEFORE);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/runs/the-summary-has-totals-by-source-and-table",
                   test_the_summary_has_totals_by_source_and_table);
  g_test_add_data_func ("/runs/any-job-commits-and-undoes-the-run/first", GINT_TO_POINTER (0),
                        test_any_job_commits_and_undoes_the_run);
  g_test_add_data_func ("/runs/any-job-commits-and-undoes-the-run/last", GINT_TO_POINTER (2),
                        test_any_job_commits_and_undoes_the_run);
  g_test_add_func ("/runs/loads-and-simulations-are-told-apart",
                   test_loads_and_simulations_are_told_apart);
  g_test_add_func ("/runs/an-undo-is-all-or-nothing", test_an_undo_is_all_or_nothing);
  g_test_add_func ("/runs/a-later-load-is-undone-first", test_a_later_load_is_undone_first);
  g_test_add_func ("/runs/a-job-between-those-of-a-run-prevents-its-undo",
                   test_a_job_between_those_of_a_run_prevents_its_undo);
  g_test_add_func ("/runs/pruning-takes-no-part-of-a-run", test_pruning_takes_no_part_of_a_run);
  return g_test_run ();
}
