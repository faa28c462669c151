#include "lg-store-test.h"
#include "store/lg-history-draft.h"
#include "store/lg-job-query.h"

static LgResult *
start_job (LgProject *project, LgMode mode)
{
  g_autoptr (LgTable) table = dup_table (project, "people");
  LgResult *result = lg_result_new ();
  LgTableResult *people = lg_result_add_table (result, "people");

  result->job = lg_history_get_next_id (project, NULL);
  result->mode = mode;
  result->saved = mode == LG_MODE_SAVE;
  result->has_changes = TRUE;
  result->started = G_GINT64_CONSTANT (1706693400) * G_USEC_PER_SEC;
  result->seconds = 2.5;
  people->findings = lg_finding_list_new ();
  people->changes = lg_change_set_new (table);
  return result;
}

static LgTableResult *
get_people (const LgResult *result)
{
  return lg_result_find_table (result, "people");
}

static void
record (LgProject *project, const LgResult *result, guint keep_jobs)
{
  assert_ok (lg_finding_list_seal (get_people (result)->findings, &error)
             && lg_row_list_seal (get_people (result)->changes->rows, &error)
             && lg_project_begin_write (project, &error)
             && lg_history_record (project, result, keep_jobs, &error)
             && lg_project_commit (project, &error));
}

static LgJobRecord *
load_whole (LgProject *project, gint64 job)
{
  LgJobRecord *loaded;

  assert_ok (loaded = lg_history_load (project, job, &error));
  assert_ok (lg_history_load_details (project, loaded->result, LG_DETAIL_ALL, &error));
  return loaded;
}

static const LgFinding about_extract = { .table = "people",
                                         .rule = "row_count",
                                         .impact = LG_IMPACT_FAIL_JOB,
                                         .index = LG_NO_ROW,
                                         .message = "Too few" };
static const LgFinding about_cell = {
  "people",       "type:age", LG_IMPACT_REMOVE_ROW, 0, 2, 3, "[\"5\",\"é\"]", "age", "", "7",
  "Not a number", "Types",    "{\"name\":\"Ed\"}"
};

static void
record_a_simulation (LgProject *project, guint keep_jobs)
{
  g_autoptr (LgResult) result = start_job (project, LG_MODE_SIMULATION);
  g_autoptr (LgRowList) rejected = lg_row_list_new (2);
  LgTableResult *people = get_people (result);

  result->source = g_strdup ("crm");
  result->status = LG_STATUS_PARTIAL;
  people->rows = (LgRowCounts){ .read = 3, .rejected = 1, .accepted = 2, .added = 1, .updated = 1 };
  lg_finding_list_append (people->findings, &about_extract);
  lg_finding_list_append (people->findings, &about_cell);
  add_values (people->changes->rows, "unused,~,~");
  add_change (people->changes, 9, NULL, "4,Di,9");
  add_change (people->changes, 1, "1,Ada,36", "1,~,37");
  add_change (people->changes, -3, "3,Cy,50", NULL);
  g_ptr_array_add (people->changes->causes, g_strdup ("Its parent went."));
  g_array_index (people->changes->changes, LgChange, 2).cause = 1;
  add_values (rejected, "2,~");
  assert_ok (lg_row_list_seal (rejected, &error));
  people->rejected =
      lg_listing_new_for_rows ((const char *[]){ "Row", "age", NULL },
                               (LgType[]){ LG_TYPE_INTEGER, LG_TYPE_TEXT }, rejected);
  record (project, result, keep_jobs);
}

static void
test_views (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);

  record_a_simulation (project, 9);
  record_a_simulation (project, 9);
  assert_query (
      project,
      "SELECT id, source, mode, status, merge_simulation, started, finished, read, added,"
      " findings, saved, undone FROM lg_jobs WHERE id = 2",
      "2,crm,simulation_mode,partial,1,2024-01-31T09:30:00Z,2024-01-31T09:30:02Z,3,1,2,0,0");
  assert_query (project, "SELECT * FROM lg_findings WHERE job = 1",
                "1,people,row_count,fail_job,~,~,~,~,~,~,Too few,~,~,~,~,~;"
                "1,people,type:age,remove_row,2,3,[\"5\",\"é\"],age,,7,Not a number,Types,"
                "{\"name\":\"Ed\"},5, é,~,~");
  assert_query (project, "SELECT * FROM lg_changes WHERE job = 2",
                "2,people,[\"4\"],added,~,~,~,4,~;2,people,[\"1\"],updated,name,Ada,~,1,~;"
                "2,people,[\"1\"],updated,age,36,37,1,~;"
                "2,people,[\"3\"],deleted,~,~,~,3,Its parent went.");
  assert_query (project, "SELECT job, count(*) FROM lg_changes GROUP BY 1", "1,4;2,4");
  assert_query (project,
                "SELECT count(*) FROM lg_changes WHERE (job = 1 AND change = 'added')"
                " OR (job = '2' AND change <> 'deleted') OR job IN (1, 7, NULL)",
                "7");
  assert_query (project, "SELECT count(*) FROM lg_jobs JOIN lg_changes ON job = id", "8");
}

static void
test_details_come_back (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *version = lg_project_dup_version (project, NULL);
  LgFinding finding;
  LgCell cells[3];

  record_a_simulation (project, 9);

  g_autoptr (LgJobRecord) loaded = load_whole (project, 1);
  const LgTableResult *people = get_people (loaded->result);
  g_assert_cmpstr (loaded->version, ==, version);
  g_assert_cmpstr (loaded->result->source, ==, "crm");

  lg_finding_list_get (people->findings, 0, &finding);
  g_assert_cmpuint (finding.index, ==, LG_NO_ROW);
  g_assert_null (finding.value);
  lg_finding_list_get (people->findings, 1, &finding);
  g_assert_cmpuint (finding.line, ==, 3);
  g_assert_cmpint (finding.impact, ==, LG_IMPACT_REMOVE_ROW);
  g_assert_cmpstr (finding.value, ==, "");
  g_assert_cmpstr (finding.context, ==, about_cell.context);

  const LgChange *deletion = &g_array_index (people->changes->changes, LgChange, 2);
  g_assert_true (lg_change_set_fits (people->changes, table));
  g_assert_cmpint (deletion->rowid, ==, -3);
  g_assert_cmpuint (deletion->index, ==, 2);
  g_assert_cmpuint (deletion->new_values, ==, LG_NO_ID);
  g_assert_cmpstr (people->changes->causes->pdata[deletion->cause], ==, "Its parent went.");
  for (guint32 i = 0; i < lg_row_list_get_n_rows (people->changes->rows); i++)
    {
      lg_row_list_get (people->changes->rows, i, cells);
      append_row (text, cells, 3);
    }
  g_assert_cmpstr (text->str, ==, "4,Di,9;1,Ada,36;1,~,37;3,Cy,50");

  g_autofree char *rejected = describe_listing (people->rejected);
  g_assert_cmpstr (rejected, ==, "2,~");
  g_assert_cmpint (lg_listing_get_column_type (people->rejected, 0), ==, LG_TYPE_INTEGER);
  assert_refused (lg_history_load (project, 2, &error), LG_STORE_ERROR_NOT_FOUND, "no job 2");
}

static void
test_large_load_keeps_keys_and_can_be_undone (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (LgResult) result = start_job (project, LG_MODE_SAVE);
  LgChangeSet *set = get_people (result)->changes;

  store_rows (project, "people", "first,Ada,36");
  add_change (set, 1, "first,Ada,36", "first,Ada,37");
  for (int i = 2; i <= 100002; i++)
    {
      char row[32];

      g_snprintf (row, sizeof row, "%d,Bo,7", i);
      add_change (set, i, NULL, row);
    }
  assert_ok (apply (project, table, set, &error));
  record (project, result, 9);
  assert_query (project, "SELECT count(*), max(key_text + 0) FROM lg_changes", "100002,100002");

  g_autoptr (LgJobRecord) loaded = load_whole (project, 1);
  g_autoptr (LgChangeSet) inverse = lg_change_set_invert (get_people (loaded->result)->changes);
  g_assert_true (get_people (loaded->result)->changes->keys_only);
  assert_ok (apply (project, table, inverse, &error));
  assert_query (project, "SELECT * FROM people", "first,Ada,36");
}

#define BLOCKS_OF_JOB(job)                                                                         \
  "SELECT kind, layout, hex(hash) FROM lg_job_parts JOIN lg_job_blocks ON part = id"               \
  " WHERE job = " #job " ORDER BY lg_job_blocks.rowid"

static void
count_call (gpointer n_calls)
{
  ++*(guint *) n_calls;
}

static void
test_draft_is_what_would_be_recorded (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (LgResult) result = start_job (project, LG_MODE_SAVE);
  LgChangeSet *set = get_people (result)->changes;
  LgHistoryDraft *draft;
  guint n_calls = 0;

  for (int i = 1; i <= 100001; i++)
    {
      char row[32];

      if (i == 10)
        g_assert_null (lg_history_draft_start (set, NULL, NULL));
      g_snprintf (row, sizeof row, "%d,Bo,7", i);
      add_change (set, i, NULL, row);
    }
  assert_ok (lg_row_list_seal (set->rows, &error));
  lg_history_draft_free (lg_history_draft_start (set, NULL, NULL));

  draft = lg_history_draft_start (set, count_call, &n_calls);
  assert_ok (lg_history_draft_record (draft, project, result->job, &error));
  lg_history_draft_free (draft);
  g_assert_cmpuint (n_calls, ==, 1);
  record (project, result, 9);
  assert_query (project, "SELECT count(*), max(key_text + 0) FROM lg_changes", "100001,100001");

  result->job++;
  record (project, result, 9);

  g_autofree char *drafted = ask (project, BLOCKS_OF_JOB (1));
  lg_assert_contains (drafted, "hashes");
  assert_query (project, BLOCKS_OF_JOB (2), drafted);
}

static void
test_old_jobs_are_pruned (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);

  for (guint i = 0; i < 4; i++)
    record_a_simulation (project, 2);
  assert_query (project, "SELECT id, pruned, read FROM lg_jobs", "1,1,3;2,1,3;3,0,3;4,0,3");
  assert_query (project, "SELECT job FROM lg_findings UNION SELECT job FROM lg_changes", "3;4");
  assert_query (project, "SELECT count(*) FROM lg_job_blocks", "4");

  g_autoptr (LgJobRecord) loaded = load_whole (project, 2);
  g_assert_true (loaded->pruned);
  g_assert_null (get_people (loaded->result)->findings);
  g_assert_null (get_people (loaded->result)->changes);
}

static void
test_commit_marks_its_simulations (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);

  for (gint64 job = 1; job <= 4; job++)
    {
      g_autoptr (LgResult) result =
          start_job (project, job < 4 ? LG_MODE_SIMULATION : LG_MODE_SAVE);

      result->batch = job == 2 || job == 3 ? 2 : 0;
      result->commits = job == 4 ? 3 : 0;
      record (project, result, 9);
    }

  g_autoptr (GPtrArray) records =
      lg_history_find (project, &(LgJobQuery){ .oldest_first = TRUE }, NULL);
  g_assert_cmpuint (records->len, ==, 4);
  for (guint i = 0; i < records->len; i++)
    g_assert_cmpint (((LgJobRecord *) records->pdata[i])->committed_by, ==,
                     i == 1 || i == 2 ? 4 : 0);
}

static void
record_state (LgProject *project, LgMode mode, const char *value, guint keep_jobs)
{
  g_autoptr (LgResult) result = start_job (project, mode);
  g_autoptr (GBytes) bytes = value != NULL ? g_bytes_new (value, strlen (value)) : NULL;

  if (bytes != NULL)
    assert_ok (lg_state_save (project, result->job, "count", bytes, result->saved, &error));
  record (project, result, keep_jobs);
}

static void
assert_state (LgProject *project, const char *name, const char *wanted)
{
  g_autoptr (GBytes) value = NULL;

  assert_ok (lg_state_load (project, name, &value, &error));
  g_assert_cmpint (value != NULL, ==, wanted != NULL);
  if (wanted != NULL)
    g_assert_cmpmem (g_bytes_get_data (value, NULL), g_bytes_get_size (value), wanted,
                     strlen (wanted));
}

static void
test_state_follows_commit_undo_and_pruning (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);

  assert_state (project, "count", NULL);
  record_state (project, LG_MODE_SAVE, "", 9);
  assert_state (project, "count", "");
  record_state (project, LG_MODE_SAVE, "two", 9);
  record_state (project, LG_MODE_SIMULATION, "three", 9);
  assert_state (project, "count", "two");
  record_state (project, LG_MODE_SAVE, NULL, 9);
  assert_ok (lg_state_adopt (project, 3, 4, &error));
  assert_state (project, "count", "three");
  assert_ok (lg_history_mark_undone (project, 4, &error));
  assert_state (project, "count", "two");

  record_state (project, LG_MODE_SAVE, "five", 1);
  assert_query (project, "SELECT job FROM lg_job_state ORDER BY 1", "2;5");
  assert_ok (lg_history_mark_undone (project, 5, &error));
  assert_state (project, "count", "two");
}

static void
test_state_goes_with_its_table (void)
{
  const LgConfigChange rename = { .renames = &(LgRename){ "people", NULL, "folk" },
                                  .n_renames = 1 };
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (GBytes) value = g_bytes_new_static ("7", 1);

  assert_ok (lg_state_save (project, 1, "people" LG_STATE_SEPARATOR "rows", value, TRUE, &error));
  assert_ok (lg_state_save (project, 1, "people2" LG_STATE_SEPARATOR "rows", value, TRUE, &error));
  assert_ok (configure (project, "{'name': 'folk', 'columns': [{'name': 'id'}]}", &rename, &error));
  assert_state (project, "people" LG_STATE_SEPARATOR "rows", NULL);
  assert_state (project, "folk" LG_STATE_SEPARATOR "rows", "7");
  assert_ok (configure (project, "", NULL, &error));
  assert_state (project, "folk" LG_STATE_SEPARATOR "rows", NULL);
  assert_state (project, "people2" LG_STATE_SEPARATOR "rows", "7");
}

#define COUNTER_OF(column) "people" LG_STATE_SEPARATOR "counter" LG_STATE_SEPARATOR column

static void
test_counter_goes_with_its_column (void)
{
  const LgConfigChange rename = { .renames = &(LgRename){ "people", "name", "age" },
                                  .n_renames = 1 };
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (GBytes) seven = g_bytes_new_static ("7", 1);
  g_autoptr (GBytes) nine = g_bytes_new_static ("9", 1);

  assert_ok (lg_state_save (project, 1, COUNTER_OF ("id"), seven, TRUE, &error)
             && lg_state_save (project, 1, COUNTER_OF ("name"), nine, TRUE, &error)
             && lg_state_save (project, 1, COUNTER_OF ("age"), seven, TRUE, &error));
  assert_ok (configure (project, "{'name': 'people', 'columns': [{'name': 'id'}, {'name': 'age'}]}",
                        &rename, &error));
  assert_state (project, COUNTER_OF ("id"), "7");
  assert_state (project, COUNTER_OF ("age"), "9");
  assert_state (project, COUNTER_OF ("name"), NULL);
}

static void
test_damaged_history_is_an_error (void)
{
  static const char *const damages[] = {
    "UPDATE lg_block_contents SET data = substr(data, 1, length(data) - 1)",
    "DELETE FROM lg_block_contents",
    "UPDATE lg_job_blocks SET hash = NULL, data = x'ffffffffffffffffffffffff'",
    "UPDATE lg_job_parts SET layout = json_set(layout, '$.key[0]', 'absent')",
    "UPDATE lg_job_parts SET layout = json_set(layout, '$.types', 7)",
    "UPDATE lg_job_parts SET layout = '['",
  };
  g_autoptr (LgProject) project = create_project (PEOPLE);

  for (gsize i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      record_a_simulation (project, 1);
      edit_elsewhere (project, damages[i]);

      g_autoptr (LgJobRecord) loaded = lg_history_load (project, (gint64) i + 1, NULL);
      assert_refused (lg_history_load_details (project, loaded->result, LG_DETAIL_ALL, &error),
                      LG_STORE_ERROR_FAILED, "damaged");
      assert_refused (lg_console_list (project, "SELECT * FROM lg_changes", 0, &error),
                      LG_STORE_ERROR_FAILED, "damaged");
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/history/draft-is-what-would-be-recorded",
                   test_draft_is_what_would_be_recorded);
  g_test_add_func ("/history/views", test_views);
  g_test_add_func ("/history/details-come-back", test_details_come_back);
  g_test_add_func ("/history/large-load-keeps-keys-and-can-be-undone",
                   test_large_load_keeps_keys_and_can_be_undone);
  g_test_add_func ("/history/old-jobs-are-pruned", test_old_jobs_are_pruned);
  g_test_add_func ("/history/commit-marks-its-simulations", test_commit_marks_its_simulations);
  g_test_add_func ("/history/state-follows-commit-undo-and-pruning",
                   test_state_follows_commit_undo_and_pruning);
  g_test_add_func ("/history/state-goes-with-its-table", test_state_goes_with_its_table);
  g_test_add_func ("/history/counter-goes-with-its-column", test_counter_goes_with_its_column);
  g_test_add_func ("/history/damaged-history-is-an-error", test_damaged_history_is_an_error);
  return g_test_run ();
}
