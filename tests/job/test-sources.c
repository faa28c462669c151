/* Sources: looking back, holdings, transforms, globs and Run All. */
#include "lg-test-desk.h"

#include <utime.h>

#include "job/recorded/lg-commit.h"

#define T(rest) "{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v'}]" rest "}"
#define CHILD                                                                                      \
  "{'name': 'c', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 't', 'references': "          \
  "{'table': 't', 'column': 'id'}}]}"
#define SOURCE(name, table, rest)                                                                  \
  "{'name': '" name "', 'inputs': [{'table': '" table "', 'file': '" name "*.csv'}]" rest "}"

static LgDesk *
from (LgDesk *desk, const char *source)
{
  desk->request->source = g_strdup (source);
  return desk;
}

static void
test_checks_look_back_at_what_is_in_effect (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'tables': [" T (", 'checks': [{'code': 'holes', 'kind': 'null_increase', 'column': 'v', "
                       "'tolerance': 1}]") "], 'sources': [" SOURCE ("s", "t", "") "]");
  g_autoptr (LgProject) project = lg_desk_open (desk);

  lg_assert_save (from (desk, "s"), "id,v\na,x\nb,x\n", "passed +2 ~0 -0");
  lg_assert_save (from (desk, "s"), "id,v\na,x\nb,x\nc,x\nd,\n", "passed +2 ~0 -0");
  lg_assert_test (from (desk, "s"), "id\na\nb\n", "failed row_count columns_kept");
  lg_assert_test (from (desk, "s"), "id,v\na,\nb,\nc,\n", "failed holes");
  g_assert_true (lg_job_undo (project, 2, NULL));
  lg_assert_test (from (desk, "s"), "id,v\na,x\nb,x\n", "passed");

  desk->request->kind = LG_JOB_BASELINE;
  lg_assert_test (from (desk, "s"), "id\na\n", "passed");
  lg_assert_test (from (desk, "s"), "id\nz\n", "passed");
  lg_assert_rows (desk, "SELECT count(*) FROM t", "2");
}

static void
test_checks_look_back_at_a_renamed_column (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [" T (", 'checks': [{'code': 'holes', 'kind': 'null_increase', "
                                    "'column': 'v'}]") "], 'sources': [" SOURCE ("s", "t", "") "]");
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  const LgConfigChange change = { .renames = &(LgRename){ "t", "v", "w" }, .n_renames = 1 };

  lg_assert_save (from (desk, "s"), "id,v\na,x\nb,\n", "passed +2 ~0 -0");
  g_ptr_array_unref (lg_config_rename_column (config, "t", "v", "w"));
  g_assert_true (lg_project_save_config (project, config, &change, NULL));
  lg_assert_test (from (desk, "s"), "id,w\na,\nb,x\n", "passed");
  lg_assert_test (from (desk, "s"), "id,w\na,\nb,\n", "failed holes");
  lg_assert_test (from (desk, "s"), "id\na\nb\n", "failed columns_kept");
}

static void
test_a_row_goes_when_its_last_holder_lacks_it (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" T ("") "], 'sources': [" SOURCE (
      "e", "t", ", 'strategy': 'replace', 'delta': true") ", " SOURCE ("w", "t",
                                                                       ", 'strategy': 'replace', "
                                                                       "'delta': true") "]");

  lg_assert_save (from (desk, "e"), "id\ne\nboth\n", "passed +2 ~0 -0");
  lg_assert_save (from (desk, "w"), "id\nboth\nw\n", "passed +1 ~0 -0");
  lg_assert_save (from (desk, "e"), "id\ne\n", "passed +0 ~0 -0");
  lg_assert_contains (lg_desk_get_table (desk, 0)->notes->pdata[0], "2 rows");
  lg_assert_save (from (desk, "w"), "id\nw\n", "passed +0 ~0 -1");

  /* The new row takes the deleted one's rowid, but not its holder. */
  desk->request->strategy = LG_STRATEGY_DELETE;
  lg_assert_save (desk, "id\nw\n", "passed +0 ~0 -1");
  lg_assert_save (desk, "id\nx\ny\n", "passed +2 ~0 -0");
  lg_assert_save (from (desk, "e"), "id\ne\n", "passed +0 ~0 -2");
}

static void
test_transforms_see_the_clock_and_each_other (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new ("'tables': [" T ("") "], 'sources': [{'name': 's', 'inputs': [{'table': 't', "
                                        "'file': 's-*.csv', 'transforms': ["
                                        "{'column': 'id', 'expression': 'upper(id)'}, {'column': "
                                        "'v', 'expression': 'id || date(`now`)'}]}]}]");
  g_autofree char *older = lg_test_write ("s-2.csv", "id\nolder\n", -1);

  g_assert_cmpint (utime (older, &(struct utimbuf){ 1, 1 }), ==, 0);
  g_free (lg_test_write ("s-1.csv", "id\né\n", -1));
  desk->request->now = G_GINT64_CONSTANT (1704110400) * G_USEC_PER_SEC;
  lg_assert_save (from (desk, "s"), NULL, "passed +1 ~0 -0");
  lg_assert_rows (desk, "SELECT * FROM t", "É,É2024-01-01");
}

static void
test_a_transform_of_absent_columns_does_not_run (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" T (
      "") "], 'sources': [{'name': 's', 'delta': true, 'inputs': [{'table': 't', 'file': 's.csv', "
          "'transforms': [{'column': 'v', 'expression': '(v * 3) || ` ${Now.DateUtc}`'}, "
          "{'column': 'id', 'expression': 'id * 3'}]}]}]");

  desk->request->now = G_GINT64_CONSTANT (1704110400) * G_USEC_PER_SEC;
  lg_assert_save (from (desk, "s"), "id,v\n0.1,2\n", "passed +1 ~0 -0");
  lg_assert_save (from (desk, "s"), "id\n0.1\n", "passed +0 ~0 -0");
  lg_assert_contains (lg_desk_get_table (desk, 0)->notes->pdata[0], "did not run");
  lg_assert_rows (desk, "SELECT * FROM t", "0.3,6 2024-01-01");
}

static char *
run_all (LgDesk *desk, LgMode mode)
{
  g_autoptr (GPtrArray) results = NULL;
  GString *line = g_string_new (NULL);
  LgStatus status;

  desk->request->mode = mode;
  results = lg_job_run_all (desk->request, &status, NULL, NULL);
  g_string_append (line, lg_statuses[status].name);
  for (guint i = 0; i < results->len; i++)
    {
      const LgResult *result = results->pdata[i];

      g_string_append_printf (line, " %s:%s", result->source, lg_statuses[result->status].name);
    }
  return g_string_free (line, FALSE);
}

static void
test_simulations_of_a_run_count_as_one (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" T ("") ", " CHILD "], 'sources': [" SOURCE (
      "kids", "c", "") ", " SOURCE ("tops", "t", "") "]");
  g_autoptr (LgProject) project = lg_desk_open (desk);

  g_free (lg_test_write ("kids.csv", "id,t\nk,a\n", -1));
  g_free (lg_test_write ("tops.csv", "id,v\na,x\n", -1));
  lg_assert_text (run_all (desk, LG_MODE_TEST), "passed tops:passed kids:passed");
  lg_assert_text (run_all (desk, LG_MODE_SIMULATION), "passed tops:passed kids:passed");
  lg_assert_rows (desk, "SELECT (SELECT count(*) FROM t), t__s.id, c__s.id FROM t__s, c__s",
                  "0,a,k");
  lg_result_unref (lg_test_commit (project, 4, NULL));
  lg_assert_rows (desk, "SELECT t.id, c.id FROM t, c", "a,k");
  g_assert_false (lg_job_can_commit (project, 3, NULL));
}

static void
test_a_simulation_rests_on_no_test (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new ("'tables': [" T ("") ", " CHILD "], 'sources': [" SOURCE (
      "kids", "c", ", 'mode': 'simulation_mode'") ", " SOURCE ("tops", "t", "") "]");

  g_free (lg_test_write ("kids.csv", "id,t\nk,a\n", -1));
  g_free (lg_test_write ("tops.csv", "id,v\na,x\n", -1));
  lg_assert_text (run_all (desk, LG_MODE_DEFAULT), "failed tops:passed kids:failed");
}

static void
test_an_unused_source_is_skippable_once_it_has_saved (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      "'tables': [" T (", 'unused': true") "], 'sources': [" SOURCE ("s", "t", "") "]");

  lg_assert_text (run_all (desk, LG_MODE_SAVE), "failed s:failed");
  g_free (lg_test_write ("s.csv", "id,v\na,x\n", -1));
  lg_assert_text (run_all (desk, LG_MODE_SAVE), "passed s:passed");
  g_free (lg_test_write ("s.csv", "id,v\n", -1));
  lg_assert_text (run_all (desk, LG_MODE_SAVE), "partial s:skipped");
  lg_assert_rows (desk, "SELECT * FROM t", "a,x");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/sources/checks-look-back-at-what-is-in-effect",
                   test_checks_look_back_at_what_is_in_effect);
  g_test_add_func ("/sources/checks-look-back-at-a-renamed-column",
                   test_checks_look_back_at_a_renamed_column);
  g_test_add_func ("/sources/a-row-goes-when-its-last-holder-lacks-it",
                   test_a_row_goes_when_its_last_holder_lacks_it);
  g_test_add_func ("/sources/transforms-see-the-clock-and-each-other",
                   test_transforms_see_the_clock_and_each_other);
  g_test_add_func ("/sources/simulations-of-a-run-count-as-one",
                   test_simulations_of_a_run_count_as_one);
  g_test_add_func ("/sources/an-unused-source-is-skippable-once-it-has-saved",
                   test_an_unused_source_is_skippable_once_it_has_saved);
  g_test_add_func ("/sources/a-transform-of-absent-columns-does-not-run",
                   test_a_transform_of_absent_columns_does_not_run);
  g_test_add_func ("/sources/a-simulation-rests-on-no-test", test_a_simulation_rests_on_no_test);
  return g_test_run ();
}
