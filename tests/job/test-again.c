/* Running a job again, and overriding what stopped it. */
#include "lg-test-desk.h"

#include "job/recorded/lg-again.h"

#define TABLE(rest)                                                                                \
  "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'v'}], " rest "}]"
#define GUARD(rest)                                                                                \
  "'guards': [{'code': 'g', 'name': 'Changed', 'when': {'column': 'v', 'op': 'changed'}, " rest "}]"
#define SOURCE ", 'sources': [{'name': 's', 'inputs': [{'table': 't', 'file': 's*.csv'}]}]"

static LgResult *
get_result (LgDesk *desk)
{
  return lg_job_get_result (desk->job);
}

static char *
join (GPtrArray *codes)
{
  g_autoptr (GPtrArray) owned = codes;

  g_ptr_array_add (owned, NULL);
  return g_strjoinv (" ", (GStrv) owned->pdata);
}

static void
test_a_guard_is_overridden_with_what_was_before (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (GUARD ("'threshold': 1")));
  g_autoptr (LgConfig) config = lg_request_load_config (desk->request, NULL);
  g_autoptr (GString) names = g_string_new (NULL);

  lg_assert_save (desk, "id,v\na,1\n", "passed +1 ~0 -0");
  g_assert_null (lg_result_find_obstacle_to_running (get_result (desk), config));
  g_assert_cmpstr (lg_result_find_obstacle_to_overriding (get_result (desk), config), ==,
                   "Nothing stopped this job.");

  g_ptr_array_add (desk->request->overrides, g_strdup ("not_empty"));
  desk->request->reason = g_strdup ("first");
  lg_assert_save (desk, "id,v\na,2\n", "failed +0 ~1 -0 g@2");
  g_assert_null (lg_result_find_obstacle_to_overriding (get_result (desk), config));
  lg_assert_text (join (lg_result_list_overrides (get_result (desk), names)), "t.g");
  g_assert_cmpstr (names->str, ==, "Changed\n");

  lg_request_override (desk->request, get_result (desk), "second");
  lg_request_keep_to_files (desk->request, get_result (desk));
  lg_assert_save (desk, NULL, "passed +0 ~1 -0 g@2");
  lg_assert_rows (desk, "SELECT v FROM t", "2");
  g_assert_cmpstr (get_result (desk)->override_reason, ==, "second");
  g_assert_cmpuint (get_result (desk)->overrides->len, ==, 2);
  g_assert_cmpstr (get_result (desk)->overrides->pdata[1], ==, "not_empty");
}

static void
test_a_rule_that_stops_the_job_leaves_nothing_to_override (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (
      TABLE ("'rules': [{'code': 'r', 'kind': 'pattern', 'column': 'v', 'pattern': '[0-9]', "
             "'impact': 'fail_job'}]"));
  g_autoptr (LgConfig) config = lg_request_load_config (desk->request, NULL);

  lg_assert_test (desk, "id,v\na,x\n", "failed r@2");
  lg_assert_text (join (lg_result_list_overrides (get_result (desk), NULL)), "");
  lg_assert_contains (lg_result_find_obstacle_to_overriding (get_result (desk), config),
                      "Only guards and file rules");
}

static void
test_an_edit_overrides_a_guard_that_rejects_its_row (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new (TABLE (GUARD ("'threshold': 9, 'reject_below_threshold': true")));
  g_autoptr (LgConfig) config = lg_request_load_config (desk->request, NULL);

  lg_assert_save (desk, "id,v\na,1\n", "passed +1 ~0 -0");
  desk->request->by_hand = TRUE;
  lg_assert_save (desk, "id,v\na,2\nb,1\n", "partial +1 ~0 -0 g@2");
  lg_assert_text (join (lg_result_list_overrides (get_result (desk), NULL)), "");
  lg_assert_text (join (lg_result_list_edit_overrides (get_result (desk))), "t.g");
  lg_assert_contains (lg_result_find_obstacle_to_running (get_result (desk), config), "by hand");
}

static void
test_a_job_needs_its_source_to_run_again (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("'rules': []") SOURCE);
  g_autoptr (LgConfig) config = lg_request_load_config (desk->request, NULL);

  lg_desk_use_source (desk, "s");
  lg_assert_test (desk, "id,v\na,1\n", "passed");
  g_assert_null (lg_result_find_obstacle_to_running (get_result (desk), config));
  g_ptr_array_set_size (config->sources, 0);
  lg_assert_contains (lg_result_find_obstacle_to_running (get_result (desk), config),
                      "no longer has");
}

static void
test_an_agreed_job_keeps_to_the_file_that_was_seen (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE ("'rules': []") SOURCE);
  g_autoptr (LgResult) seen = NULL;
  g_autofree char *refusal = NULL;

  g_free (lg_test_write ("s1.csv", "id,v\na,1\n", -1));
  lg_desk_use_source (desk, "s");
  lg_assert_test (desk, NULL, "passed");
  seen = lg_result_ref (get_result (desk));

  g_free (lg_test_write ("s2.csv", "id,v\nb,2\n", -1));
  lg_desk_use_source (desk, "s");
  lg_request_keep_to_files (desk->request, seen);
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  lg_assert_rows (desk, "SELECT id FROM t", "a");

  g_free (lg_test_write ("s1.csv", "id,v\na,100\n", -1));
  lg_request_keep_to_files (desk->request, seen);
  refusal = lg_desk_run (desk, LG_MODE_SAVE, NULL);
  lg_assert_contains (refusal, "has changed since it was checked");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/again/a-guard-is-overridden-with-what-was-before",
                   test_a_guard_is_overridden_with_what_was_before);
  g_test_add_func ("/again/a-rule-that-stops-the-job-leaves-nothing-to-override",
                   test_a_rule_that_stops_the_job_leaves_nothing_to_override);
  g_test_add_func ("/again/an-edit-overrides-a-guard-that-rejects-its-row",
                   test_an_edit_overrides_a_guard_that_rejects_its_row);
  g_test_add_func ("/again/a-job-needs-its-source-to-run-again",
                   test_a_job_needs_its_source_to_run_again);
  g_test_add_func ("/again/an-agreed-job-keeps-to-the-file-that-was-seen",
                   test_an_agreed_job_keeps_to_the_file_that_was_seen);
  return g_test_run ();
}
