/* What needs attention in a project, and the state of its sources. */
#include "lg-test-desk.h"

#include "job/recorded/lg-commit.h"
#include "job/recorded/lg-overview.h"
#include "job/sources/lg-due.h"
#include "store/lg-sql-private.h"

#define TABLE(name, rest)                                                                          \
  "{'name': '" name "', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v'}]" rest "}"
#define GUARD(rest)                                                                                \
  ", 'guards': [{'code': 'g', 'name': 'Changed', 'when': {'column': 'v', 'op': 'changed'}" rest "}]"
#define SOURCE(name, table, rest)                                                                  \
  "{'name': '" name "', 'inputs': [{'table': '" table "', 'file': '" name ".csv'}]" rest "}"
#define WAIVER(code, until)                                                                        \
  "{'code': '" code "', 'rule': 'r', 'value': '" code "', 'reason': 'Known', 'until': '" until "'" \
  "}"
#define TWO_SOURCES                                                                                \
  "'tables': [" TABLE ("t", GUARD ("")) ", " TABLE (                                               \
      "u", "") "], "                                                                               \
               "'sources': [" SOURCE ("a", "t", "") ", " SOURCE ("b", "u", "") "]"

/* 2026-03-10 at noon, in UTC. */
#define NOW (G_GINT64_CONSTANT (1773144000) * G_USEC_PER_SEC)

static LgOverview *
load (LgDesk *desk)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  LgOverview *overview = lg_overview_load (project, config, NOW, &error);

  g_assert_no_error (error);
  return overview;
}

/* Returns: (transfer full): each as KIND:SUBJECT, with @JOB and *COUNT if it has them. */
static char *
list_concerns (LgDesk *desk)
{
  static const char *const kinds[] = {
    [LG_CONCERN_STOPPED] = "stopped",
    [LG_CONCERN_FAILED] = "failed",
    [LG_CONCERN_MISSED] = "missed",
    [LG_CONCERN_WAITING] = "waiting",
    [LG_CONCERN_SURPRISES] = "surprises",
    [LG_CONCERN_UNGUARDED_BY_HAND] = "by-hand",
    [LG_CONCERN_UNGUARDED_SOURCE] = "unguarded",
    [LG_CONCERN_GUARDS_OFF] = "off",
    [LG_CONCERN_WAIVERS_ENDED] = "ended",
    [LG_CONCERN_WAIVERS_ENDING] = "ending",
  };
  g_autoptr (LgOverview) overview = load (desk);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < overview->concerns->len; i++)
    {
      const LgConcern *concern = overview->concerns->pdata[i];

      g_string_append_printf (text, "%s%s:%s", i > 0 ? " " : "", kinds[concern->kind],
                              concern->subject != NULL ? concern->subject : "");
      if (concern->job != NULL)
        g_string_append_printf (text, "@%d", (int) concern->job->job);
      if (concern->count > 1)
        g_string_append_printf (text, "*%u", concern->count);
    }
  return g_string_free (text, FALSE);
}

#define assert_concerns(desk, expected) lg_assert_text (list_concerns (desk), expected)

/* Without a @source, the rows are for the table "t". */
static void
run (LgDesk *desk, const char *source, LgMode mode, const char *csv)
{
  if (source != NULL)
    lg_desk_use_source (desk, source);
  lg_desk_add (desk, g_strcmp0 (source, "b") == 0 ? "u" : "t", csv);
  g_free (lg_desk_run (desk, mode, NULL));
}

static void
run_all (LgDesk *desk, LgMode mode)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, desk->path);
  LgStatus status;

  request->mode = mode;
  g_ptr_array_unref (lg_job_run_all (request, &status, NULL, NULL));
}

static void
commit (LgDesk *desk, gint64 job)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgResult) result = lg_test_commit (project, job, NULL);

  g_assert_nonnull (result);
}

static void
test_a_stopped_job_counts_until_its_source_runs_again (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TWO_SOURCES);

  assert_concerns (desk, "");
  run (desk, "a", LG_MODE_SAVE, "id,v\n1,x\n");
  run (desk, "a", LG_MODE_SAVE, "id,v\n1,y\n");
  assert_concerns (desk, "stopped:a@2");
  run (desk, "b", LG_MODE_SAVE, "id,v\n1,x\n");
  run (desk, NULL, LG_MODE_TEST, "id,v\n1,x\n");
  assert_concerns (desk, "stopped:a@2");
  run (desk, "a", LG_MODE_SAVE, "id,v\n1,x\n");
  assert_concerns (desk, "");
}

static void
test_a_job_without_a_source_counts_until_its_table_has_another (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TWO_SOURCES);

  run (desk, NULL, LG_MODE_SAVE, "id,v\n1,x\n");
  run (desk, NULL, LG_MODE_SAVE, "id,v\n1,y\n");
  run (desk, "b", LG_MODE_SAVE, "id,v\n1,x\n");
  assert_concerns (desk, "stopped:t@2");
  run (desk, NULL, LG_MODE_SAVE, "id,v\n1,x\n");
  assert_concerns (desk, "");
  run (desk, NULL, LG_MODE_SAVE, "id,v\n1,y\n");
  assert_concerns (desk, "stopped:t@5");
  run (desk, "a", LG_MODE_SAVE, "id,v\n1,x\n");
  assert_concerns (desk, "");
}

static void
test_a_missing_file_is_a_failure (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [" TABLE ("t", "") "], 'sources': [" SOURCE ("a", "t", "") "]");
  g_autoptr (LgOverview) overview = NULL;

  run_all (desk, LG_MODE_SAVE);
  assert_concerns (desk, "failed:a@1");
  overview = load (desk);
  lg_assert_contains (((LgConcern *) overview->concerns->pdata[0])->detail, "a.csv");
  lg_desk_import (desk, "'tables': [" TABLE ("t", "") "]");
  assert_concerns (desk, "");
}

static void
test_a_simulation_waits_while_it_can_be_committed (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TWO_SOURCES);

  run (desk, "a", LG_MODE_SIMULATION, "id,v\n1,x\n");
  run (desk, "b", LG_MODE_SIMULATION, "id,v\n1,x\n");
  assert_concerns (desk, "waiting:b@2");
  commit (desk, 2);
  assert_concerns (desk, "");
  run (desk, "a", LG_MODE_SIMULATION, "id,v\n1,x\n");
  assert_concerns (desk, "waiting:a@4");
  run (desk, "b", LG_MODE_SAVE, "id,v\n2,x\n");
  assert_concerns (desk, "");
}

static void
test_a_waiting_run_all_is_one_concern (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TWO_SOURCES);

  g_free (lg_test_write ("a.csv", "id,v\n1,x\n", -1));
  g_free (lg_test_write ("b.csv", "id,v\n1,x\n2,x\n", -1));
  run_all (desk, LG_MODE_SIMULATION);
  assert_concerns (desk, "waiting:@1*2");

  g_autoptr (LgOverview) overview = load (desk);
  lg_assert_contains (((LgConcern *) overview->concerns->pdata[0])->detail,
                      "3 rows would be added");
  commit (desk, 1);
  assert_concerns (desk, "");
}

static void
deliver (LgDesk *desk, LgMode mode, guint month, gboolean has_blanks)
{
  g_autoptr (GString) csv = g_string_new ("id,v\n");

  for (guint i = 0; i < 400; i++)
    g_string_append_printf (csv, "%u,%s\n", 10000 + month * 1000 + i,
                            has_blanks && i % 2 == 0 ? ""
                            : i % 3 == 0             ? "red"
                                                     : "blue");
  run (desk, "a", mode, csv->str);
}

static void
test_surprises_count_until_they_are_dealt_with (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TWO_SOURCES);
  g_autoptr (LgProject) project = lg_desk_open (desk);

  for (guint month = 1; month <= 4; month++)
    deliver (desk, LG_MODE_SAVE, month, FALSE);
  assert_concerns (desk, "");
  deliver (desk, LG_MODE_SAVE, 5, TRUE);
  assert_concerns (desk, "surprises:a@5");
  g_assert_true (lg_job_undo (project, 5, NULL));
  assert_concerns (desk, "");

  deliver (desk, LG_MODE_SIMULATION, 5, TRUE);
  assert_concerns (desk, "waiting:a@6 surprises:a@6");
  commit (desk, 6);
  assert_concerns (desk, "");
  g_assert_true (lg_job_undo (project, 7, NULL));

  deliver (desk, LG_MODE_TEST, 5, TRUE);
  assert_concerns (desk, "surprises:a@8");

  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  lg_table_mute_surprise (config->tables->pdata[0],
                          lg_desk_get_table (desk, 0)->surprises->pdata[0]);
  g_autoptr (LgOverview) muted = lg_overview_load (project, config, NOW, NULL);
  g_assert_cmpuint (muted->concerns->len, ==, 0);
}

static void
test_guards_that_are_off (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'settings': {'guard_adhoc_jobs': false}");

  assert_concerns (desk, "by-hand:");
  lg_desk_import (desk, "'tables': [" TABLE ("t", GUARD (", 'enabled': false")) "]");
  lg_desk_amend (desk, "'sources': [" SOURCE ("a", "t", ", 'guards': false") "]");
  assert_concerns (desk, "unguarded:a off:t");
}

static void
test_waivers_that_end (void)
{
  static const char *const last_days[] = { "2026-03-09", "2026-03-10", "2026-04-09", "2026-04-10" };
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" TABLE (
      "t", ", 'rules': [{'code': 'r', 'kind': 'pattern', 'column': 'v', 'pattern': '[0-9]'}]") "]");

  for (guint i = 0; i < G_N_ELEMENTS (last_days); i++)
    {
      g_autofree char *waiver = g_strdup_printf (
          "'tables': [{'name': 't', 'waivers': [" WAIVER ("w%u", "%s") "]}]", i, i, last_days[i]);

      lg_desk_amend (desk, waiver);
    }
  assert_concerns (desk, "ended:t ending:t*2");
}

static void
test_the_next_run_is_due_until_it_is_made (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TWO_SOURCES);
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, desk->path);
  LgStatus status;

  lg_desk_amend (
      desk, "'sources': [" SOURCE ("a", "t", ", 'schedule': {'every': 'day', 'at': '06:00'}") "]");
  g_autoptr (LgOverview) before = load (desk);
  const LgSourceState *state = before->sources->pdata[0];
  g_assert_null (state->last);
  g_assert_true (state->is_due);
  g_assert_cmpint (state->next_run, ==, NOW - 6 * G_TIME_SPAN_HOUR);
  g_assert_cmpint (((LgSourceState *) before->sources->pdata[1])->next_run, ==, 0);

  g_free (lg_test_write ("a.csv", "id,v\n1,x\n", -1));
  request->now = NOW;
  g_ptr_array_unref (lg_job_run_due (request, &status, NULL, NULL));
  g_autoptr (LgOverview) after = load (desk);
  state = after->sources->pdata[0];
  g_assert_cmpint (state->last->result->job, ==, 1);
  g_assert_false (state->is_due);
  g_assert_cmpint (state->next_run, ==, NOW + 18 * G_TIME_SPAN_HOUR);
}

static int
count_step (void *steps)
{
  ++*(guint *) steps;
  return 0;
}

/* Puts @n_jobs that cannot be parsed into the history, and a few real ones after them.
 * Returns: the steps that SQLite then takes for an overview. */
static guint
count_steps_after (LgDesk *desk, guint n_jobs)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  g_autoptr (LgOverview) overview = NULL;
  guint steps = 0;

  g_assert_true (lg_sql_run (
      project, NULL,
      "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %u)"
      " INSERT INTO lg_job_records (action, source, mode, status, saved, pruned, version, result)"
      " SELECT 'load', iif(i %% 2, 'a', NULL), 'simulation_mode', 'passed', 0, 1, '', '{}' FROM n",
      n_jobs));
  for (guint i = 0; i < LG_OVERVIEW_N_RECENT; i++)
    run (desk, "a", LG_MODE_TEST, "id,v\n1,x\n");
  sqlite3_progress_handler (lg_project_get_db (project), 1, count_step, &steps);
  overview = lg_overview_load (project, config, NOW, NULL);
  sqlite3_progress_handler (lg_project_get_db (project), 0, NULL, NULL);
  g_assert_cmpuint (overview->recent->len, ==, LG_OVERVIEW_N_RECENT);
  return steps;
}

static void
test_a_long_history_costs_no_more (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TWO_SOURCES);
  guint few = count_steps_after (desk, 1000), many = count_steps_after (desk, 9000);

  g_test_message ("%u steps for 1,000 jobs, %u for 10,000", few, many);
  g_assert_cmpuint (many, <, few + 1000);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/overview/a-stopped-job-counts-until-its-source-runs-again",
                   test_a_stopped_job_counts_until_its_source_runs_again);
  g_test_add_func ("/overview/a-job-without-a-source-counts-until-its-table-has-another",
                   test_a_job_without_a_source_counts_until_its_table_has_another);
  g_test_add_func ("/overview/a-missing-file-is-a-failure", test_a_missing_file_is_a_failure);
  g_test_add_func ("/overview/a-simulation-waits-while-it-can-be-committed",
                   test_a_simulation_waits_while_it_can_be_committed);
  g_test_add_func ("/overview/a-waiting-run-all-is-one-concern",
                   test_a_waiting_run_all_is_one_concern);
  g_test_add_func ("/overview/surprises-count-until-they-are-dealt-with",
                   test_surprises_count_until_they_are_dealt_with);
  g_test_add_func ("/overview/guards-that-are-off", test_guards_that_are_off);
  g_test_add_func ("/overview/waivers-that-end", test_waivers_that_end);
  g_test_add_func ("/overview/the-next-run-is-due-until-it-is-made",
                   test_the_next_run_is_due_until_it_is_made);
  g_test_add_func ("/overview/a-long-history-costs-no-more", test_a_long_history_costs_no_more);
  return g_test_run ();
}
