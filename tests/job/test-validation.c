/* Validate's faults, and what the project remembers of scheduled runs. */
#include "lg-test-desk.h"

#include "job/sources/lg-due.h"
#include "job/validate/lg-validation.h"
#include "model/lg-config-json.h"

#define TABLES                                                                                     \
  "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'who'}, "          \
  "{'name': 'v'}, {'name': 'c', 'type': 'datetime'}, {'name': 'u', 'type': 'datetime'}]}, "        \
  "{'name': 'apart', 'key': ['who'], 'columns': [{'name': 'who'}, {'name': 'w'}]}, "               \
  "{'name': 'clash', 'key': ['who'], 'columns': [{'name': 'who'}, {'name': 'V'}]}, "               \
  "{'name': 'keyless', 'columns': [{'name': 'id'}]}], "                                            \
  "'connections': [{'name': 'db', 'address': 'empty.db'}]"
#define SOURCE(name, table, input)                                                                 \
  "{'name': '" name "', 'inputs': [{'table': '" table "', " input "}]}"
#define QUERY(sql) "'connection': 'db', 'query': '" sql "'"
#define ON(table, input) "'sources': [" SOURCE ("s", table, input) "]"
#define EVENTS "'file': 's.csv', 'dataset': {'type': 'event', 'created': 'c', 'updated': 'u'}"
#define ABOUT(identifier) "'dataset': {'subject': 'people', 'identifier': '" identifier "'}"

/* Unlike lg_desk_import(), it keeps what @members leave out. */
static void
merge (LgDesk *desk, const char *members)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) base = lg_project_load_config (project, NULL);
  g_autofree char *whole = g_strdup_printf ("{'format': 1, %s}", members);
  g_autofree char *text = lg_test_json (whole);
  g_autoptr (JsonNode) json = lg_json_parse (text, -1, "test", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgConfig) merged = lg_config_merge (base, json, FALSE, "test", &error);

  g_assert_no_error (error);
  g_assert_true (lg_project_save_config (project, merged, NULL, NULL));
}

static LgDesk *
desk_new (const char *sources)
{
  LgDesk *desk = lg_desk_new (TABLES);

  g_free (lg_test_write ("empty.db", "", 0));
  merge (desk, sources);
  return desk;
}

/* Validates “s”, with its file holding @csv or its query changed to @edited_query, if given.
 * Returns: (transfer full): the faults' codes, or with @in_words their messages. */
static char *
validate (LgDesk *desk, const char *csv, const char *edited_query, gboolean in_words)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, desk->path);
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgValidation) validation = NULL;
  g_autoptr (GError) error = NULL;
  GString *shown = g_string_new (NULL);
  const LgInputValidation *input;

  request->source = g_strdup ("s");
  if (csv != NULL)
    g_free (lg_test_write ("s.csv", csv, -1));
  if (edited_query != NULL)
    {
      g_autoptr (LgConfig) saved = lg_project_load_config (project, NULL);
      LgInput *edited;

      request->config = lg_config_copy (saved);
      edited = lg_config_find_source (request->config, "s")->inputs->pdata[0];
      g_free (edited->query);
      edited->query = g_strdup (edited_query);
    }
  validation = lg_source_validate (request, NULL, &error);
  g_assert_no_error (error);
  input = validation->inputs->pdata[0];
  g_assert_cmpuint (validation->n_faults, ==, input->faults->len);
  for (guint i = 0; i < input->faults->len; i++)
    {
      const LgFault *fault = input->faults->pdata[i];

      g_assert_cmpuint (fault->steps->len, >, 0);
      g_string_append_printf (shown, i > 0 ? " %s" : "%s", in_words ? fault->message : fault->code);
    }
  return g_string_free (shown, FALSE);
}

#define assert_file(desk, csv, codes) lg_assert_text (validate (desk, csv, NULL, FALSE), codes)
#define assert_query(desk, sql, codes) lg_assert_text (validate (desk, NULL, sql, FALSE), codes)

static void
test_a_query_runs_has_rows_and_has_the_identifier (void)
{
  g_autoptr (LgDesk) desk = desk_new (ON ("t", QUERY ("SELECT 1 AS id")));

  assert_query (desk, NULL, "");
  assert_query (desk, "SELEC 1", "query");
  assert_query (desk, "SELECT abs(-9223372036854775808) AS id", "query");
  assert_query (desk, "SELECT 1 AS id WHERE 0", "no_rows");
  assert_query (desk, "SELECT 1 AS v", "no_identifier");
  assert_query (desk, "SELECT 1 AS id, 2 AS ID", "headers");
  merge (desk, "'connections': [{'name': 'db', 'address': 'none.db'}]");
  assert_query (desk, NULL, "connection");
  lg_assert_rows (desk, "SELECT count(*) FROM lg_jobs", "0");
}

static void
test_so_does_a_file (void)
{
  g_autoptr (LgDesk) desk = desk_new (ON ("t", "'file': 's.csv', 'map': {'Ref': 'id'}"));

  assert_file (desk, NULL, "unreadable");
  assert_file (desk, "", "no_rows");
  assert_file (desk, "id,v\n", "no_rows");
  assert_file (desk, "who,v\na,b\n", "no_identifier");
  assert_file (desk, "Ref,v\na,b\n", "");
  merge (desk, ON ("keyless", "'file': 's.csv'"));
  assert_file (desk, "id\na\n", "no_identifier");
}

static void
test_a_condition_on_stored_rows_needs_no_sample (void)
{
  g_autoptr (LgDesk) desk =
      desk_new ("'sources': [{'name': 's', 'strategy': 'delete', 'inputs': "
                "[{'table': 't', 'where': {'column': 'v', 'op': 'is_null'}}]}]");

  assert_file (desk, NULL, "");
}

static void
test_the_identifier_may_be_a_custom_key_or_a_pair (void)
{
  g_autoptr (LgDesk) desk =
      desk_new ("'tables': [{'name': 't', 'custom_keys': 'keys'}, {'name': 'keys', 'key': "
                "['system', 'item', 'value'], 'parent': 'owner', "
                "'columns': [{'name': 'system'}, {'name': 'item'}, {'name': 'value'}, {'name': "
                "'owner', 'references': {'table': 't'}}]}], "
                "'sources': [{'name': 's', 'system': 'erp', 'inputs': [{'table': 't', 'file': "
                "'s.csv', 'custom_key': {'header': 'Account'}}]}]");

  assert_file (desk, "Account,v\n7,x\n", "");
  assert_file (desk, "id,v\n7,x\n", "no_identifier");
  merge (desk, "'sources': [{'name': 's', 'strategy': 'bulk_merge', 'inputs': [{'table': 't', "
               "'file': 's.csv'}]}]");
  assert_file (desk, "loser,survivor\na,b\n", "");
  assert_file (desk, "loser\na\n", "no_identifier");
}

static void
test_the_table_suits_the_strategy (void)
{
  static const char *const strategies[] = { "bulk_merge", "unsubscribe", "delete_local" };
  g_autoptr (LgDesk) desk = desk_new (ON ("t", "'file': 's.csv'"));

  for (gsize i = 0; i < G_N_ELEMENTS (strategies); i++)
    {
      g_autofree char *source = g_strdup_printf ("'sources': [{'name': 's', 'strategy': '%s', "
                                                 "'inputs': [{'table': 't', 'file': 's.csv'}]}]",
                                                 strategies[i]);

      merge (desk, source);
      assert_file (desk, "id,loser,survivor\na,a,b\n", "strategy");
    }
}

static void
test_no_field_of_the_last_saved_job_is_gone (void)
{
  g_autoptr (LgDesk) desk = desk_new (ON ("t", "'file': 's.csv'"));

  /* Turning the job's check off does not turn this off. */
  merge (desk, "'tables': [{'name': 't', 'checks': [{'code': 'columns_kept', 'kind': "
               "'columns_kept', 'enabled': false}]}]");
  desk->request->source = g_strdup ("s");
  lg_assert_save (desk, "id,v\na,x\n", "passed +1 ~0 -0");
  assert_file (desk, "id,v,who\na,x,y\n", "");
  lg_assert_text (validate (desk, "id,who\na,y\n", NULL, TRUE),
                  "The field “v” came before, and is gone.");
  merge (desk, ON ("t", "'file': 's.csv', 'map': {'v': null}"));
  assert_file (desk, "id,v\na,x\n", "");
}

static void
test_no_field_is_lost_by_an_edit (void)
{
  g_autoptr (LgDesk) desk = desk_new (ON ("t", QUERY ("SELECT 1 AS id, 2 AS v")));

  assert_query (desk, "SELECT 1 AS id, 2 AS who", "field_gone");
  assert_query (desk, "SELECT 1 AS id, 3 AS V, 2 AS who", "");
}

static void
test_datasets_of_a_subject_share_only_their_identifier (void)
{
  g_autoptr (LgDesk) desk = desk_new (ON ("t", "'file': 's.csv', " ABOUT ("who")));

  merge (desk, "'sources': [" SOURCE ("again", "t", ABOUT ("who")) "]");
  merge (desk, "'sources': [" SOURCE ("other", "apart", ABOUT ("who")) "]");
  merge (desk, "'sources': [" SOURCE ("third", "clash", "'file': 'x.csv'") "]");
  assert_file (desk, "id,who\n1,Ada\n", "");
  assert_file (desk, "id,v\n1,x\n", "subject_identifier");
  merge (desk, "'sources': [" SOURCE ("third", "clash", ABOUT ("who")) "]");
  assert_file (desk, "id,who\n1,Ada\n", "subject_name_shared");
  merge (desk, "'sources': [" SOURCE ("third", "keyless", ABOUT ("id")) "]");
  assert_file (desk, "id,who\n1,Ada\n", "subject_identifier");
}

static void
test_timestamps_are_sound (void)
{
  g_autoptr (LgDesk) desk = desk_new (ON ("t", EVENTS));

  assert_file (desk, "id,c,u\n1,2024-01-02 10:00:00.000,2024-01-02 10:00\n", "");
  assert_file (desk, "id,c\n1,2024-01-02\n", "timestamp_missing");
  assert_file (desk, "id,c,u\n1,,2024-01-02\n", "timestamp_null");
  assert_file (desk, "id,c,u\n1,soon,2024-01-02\n", "timestamp_unreadable");
  assert_file (desk, "id,c,u\n1,2024-01-02,2999-01-01\n", "timestamp_future");
  assert_file (desk, "id,c,u\n1,2024-01-02,2024-01-02 10:00:00.5\n", "timestamp_fraction");
  lg_assert_text (validate (desk,
                            "id,c,u\n1,2024-01-02,2024-01-02\n2,2024-01-02,2024-01-01\n"
                            "3,2024-01-02 10:00,2024-01-02 10:30+01:00\n",
                            NULL, TRUE),
                  "“u” is before the time of creation. That is so in 2 rows of the sample, first "
                  "in row 3, with “2024-01-01”.");
  merge (desk, ON ("t", EVENTS ", 'transforms': [{'column': 'u', 'expression': 'datetime(u)'}]"));
  assert_file (desk, "id,c,u\n1,2024-01-02,2024-01-02 10:00:00.25\n", "");
}

static void
test_run_again_repeats_the_query (void)
{
  g_autoptr (LgDesk) desk = desk_new (ON ("apart", QUERY ("SELECT 1 AS who, 2 AS w")));
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgJobRecord) record = NULL;

  desk->request->source = g_strdup ("s");
  lg_assert_test (desk, NULL, "passed");
  record = lg_history_load (project, 1, NULL);
  lg_request_free (desk->request);
  desk->request = lg_request_new_again (desk->path, record->result);
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
}

static guint
run_due_and_count_unseen (LgDesk *desk, int day)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, desk->path);
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (GArray) unseen = NULL;
  LgStatus status;

  request->now = day * G_TIME_SPAN_DAY;
  g_ptr_array_unref (lg_job_run_due (request, &status, NULL, NULL));
  unseen = lg_due_list_unseen (project, NULL);
  return unseen->len;
}

static void
test_failed_runs_are_listed_until_seen (void)
{
  g_autoptr (LgDesk) desk =
      desk_new ("'settings': {'keep_jobs': 1}, 'sources': [{'name': 's', "
                "'schedule': {'every': 'day'}, 'inputs': [{'table': 'apart', 'file': 's.csv'}]}]");
  g_autoptr (LgProject) project = lg_desk_open (desk);

  g_assert_cmpuint (run_due_and_count_unseen (desk, 1), ==, 1);
  g_assert_cmpuint (run_due_and_count_unseen (desk, 2), ==, 2);
  g_free (lg_test_write ("s.csv", "who,w\na,b\n", -1));
  g_assert_cmpuint (run_due_and_count_unseen (desk, 3), ==, 2);
  g_assert_true (lg_due_mark_seen (project, 2, 2, NULL));
  g_assert_cmpuint (run_due_and_count_unseen (desk, 3), ==, 1);
  g_assert_true (lg_due_mark_seen (project, 0, 3, NULL));
  g_assert_cmpuint (run_due_and_count_unseen (desk, 3), ==, 0);
  lg_assert_rows (desk, "SELECT status FROM lg_jobs", "failed failed passed");

  /* As for a process that found it due just before another made the run. */
  desk->request->source = g_strdup ("s");
  desk->request->due_at = 3 * G_TIME_SPAN_DAY;
  lg_assert_test (desk, NULL, "refused: “s” has just been run.");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/validation/a-query-runs-has-rows-and-has-the-identifier",
                   test_a_query_runs_has_rows_and_has_the_identifier);
  g_test_add_func ("/validation/so-does-a-file", test_so_does_a_file);
  g_test_add_func ("/validation/a-condition-on-stored-rows-needs-no-sample",
                   test_a_condition_on_stored_rows_needs_no_sample);
  g_test_add_func ("/validation/the-identifier-may-be-a-custom-key-or-a-pair",
                   test_the_identifier_may_be_a_custom_key_or_a_pair);
  g_test_add_func ("/validation/the-table-suits-the-strategy", test_the_table_suits_the_strategy);
  g_test_add_func ("/validation/no-field-of-the-last-saved-job-is-gone",
                   test_no_field_of_the_last_saved_job_is_gone);
  g_test_add_func ("/validation/no-field-is-lost-by-an-edit", test_no_field_is_lost_by_an_edit);
  g_test_add_func ("/validation/datasets-of-a-subject-share-only-their-identifier",
                   test_datasets_of_a_subject_share_only_their_identifier);
  g_test_add_func ("/validation/timestamps-are-sound", test_timestamps_are_sound);
  g_test_add_func ("/queries/run-again-repeats-the-query", test_run_again_repeats_the_query);
  g_test_add_func ("/due/failed-runs-are-listed-until-seen",
                   test_failed_runs_are_listed_until_seen);
  return g_test_run ();
}
