/* Projects made by earlier releases keep working. */
#include "job/lg-commit.h"
#include "lg-store-test.h"
#include "store/lg-history.h"
#include "store/lg-row-index-private.h"

static LgProject *
open_fixture (const char *name)
{
  g_autofree char *dump = lg_test_read (g_test_get_filename (G_TEST_DIST, "fixtures", name, NULL));
  g_autofree char *path = lg_test_path ("fixture.loadgate");
  LgProject *project;

  g_assert_cmpint (run_elsewhere (path, dump), ==, SQLITE_OK);
  assert_ok (project = lg_project_open (path, &error));
  return project;
}

#define MONDAY "0042,Zoë,70000000000000000001.5,1,2024-01-31;2,Bo,1.5,0,~;3,Cy,~,~,2023-12-01"
#define TUESDAY "0042,Zoë,70000000000000000001.5,1,2024-01-31;2,Bob,2,0,~;4,Di,0.1,1,~"
#define ALL_ROWS "SELECT * FROM people ORDER BY rowid"

static void
test_format_1_opens_whole (void)
{
  g_autoptr (LgProject) project = open_fixture ("format-1.sql");
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (LgJobRecord) record = NULL;

  g_assert_nonnull (lg_table_find_guard (table, "renamed"));
  assert_query (project, ALL_ROWS, TUESDAY);
  assert_query (project, "SELECT id, name FROM people__s", "5,Ed");
  assert_query (project, "SELECT id, source, status, saved FROM lg_jobs",
                "1,crm,passed,1;2,crm,partial,1;3,crm,passed,0");
  assert_query (project, "SELECT job, key_text, rule FROM lg_findings ORDER BY 2",
                "2,2,renamed;2,9,type:balance");
  assert_query (project,
                "SELECT key_text, change, new_value FROM lg_changes WHERE job = 2 ORDER BY 1, 3",
                "2,updated,2;2,updated,Bob;3,deleted,~;4,added,~");
  assert_query (project, "SELECT action FROM lg_audit WHERE object = 'people.renamed'", "import");

  assert_ok (record = lg_history_load (project, 2, &error));
  assert_ok (lg_history_load_details (project, record->result, LG_DETAIL_ALL, &error));
  g_autofree char *rejected =
      describe_listing (lg_result_find_table (record->result, "people")->rejected);
  g_assert_cmpstr (rejected, ==, "5,9,Flo,much,no,~");
}

/* Were a row hashed otherwise today, every stored row would have to be fetched. */
static void
test_format_1_index_is_still_right (void)
{
  g_autoptr (LgProject) project = open_fixture ("format-1.sql");
  g_autoptr (LgTable) table = dup_table (project, "people");
  g_autoptr (LgRowIndex) saved = NULL;
  g_autoptr (LgRowIndex) worked_out = NULL;
  gboolean fresh;

  assert_ok (lg_row_index_is_fresh (project, table, &fresh, &error));
  g_assert_true (fresh);
  assert_ok (saved = lg_row_index_load (project, table, &error));
  assert_ok (lg_sql_run (project, &error, "UPDATE lg_stored_tables SET indexed_version = -1"));
  assert_ok (worked_out = lg_row_index_load (project, table, &error));
  g_assert_cmpuint (lg_key_set_get_size (worked_out->keys), ==, 3);
  g_assert_cmpmem (saved->hashes, 3 * sizeof (LgRowHash), worked_out->hashes,
                   3 * sizeof (LgRowHash));
}

static void
test_format_1_can_commit_and_undo (void)
{
  g_autoptr (LgProject) project = open_fixture ("format-1.sql");
  g_autoptr (LgResult) commit = NULL;

  assert_ok (commit = lg_job_commit (project, 3, &error));
  assert_query (project, ALL_ROWS, TUESDAY ";5,Ed,~,~,~");
  assert_ok (lg_job_undo (project, commit->job, &error));
  assert_ok (lg_job_undo (project, 2, &error));
  assert_query (project, ALL_ROWS, MONDAY);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/format/1/opens-whole", test_format_1_opens_whole);
  g_test_add_func ("/format/1/index-is-still-right", test_format_1_index_is_still_right);
  g_test_add_func ("/format/1/can-commit-and-undo", test_format_1_can_commit_and_undo);
  return g_test_run ();
}
