/* Projects made by earlier releases keep working. */
#include "job/lg-job.h"
#include "job/recorded/lg-commit.h"
#include "lg-store-test.h"
#include "store/lg-history.h"
#include "store/lg-project-peek.h"
#include "store/rows/lg-row-index-private.h"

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

static void
test_a_peek_upgrades_nothing (void)
{
  g_autofree char *dump =
      lg_test_read (g_test_get_filename (G_TEST_DIST, "fixtures", "format-1.sql", NULL));
  g_autofree char *path = lg_test_path ("old.loadgate");
  g_autofree char *backup = g_strconcat (path, ".format-1", NULL);
  g_autofree char *before = NULL, *after = NULL;
  g_autoptr (LgConfig) config = NULL;
  gsize n_before, n_after;

  g_assert_cmpint (run_elsewhere (path, dump), ==, SQLITE_OK);
  g_assert_true (g_file_get_contents (path, &before, &n_before, NULL));
  config = lg_project_peek_at_config (path, NULL);
  g_assert_nonnull (lg_config_find_table (config, "people"));
  g_assert_true (g_file_get_contents (path, &after, &n_after, NULL));
  g_assert_cmpmem (before, n_before, after, n_after);
  g_assert_false (g_file_test (backup, G_FILE_TEST_EXISTS));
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

  assert_ok (commit = lg_test_commit (project, 3, &error));
  assert_query (project, ALL_ROWS, TUESDAY ";5,Ed,~,~,~");
  assert_ok (lg_job_undo (project, commit->job, &error));
  assert_ok (lg_job_undo (project, 2, &error));
  assert_query (project, ALL_ROWS, MONDAY);
}

#define ADD_NOTES "CREATE TABLE lg_notes (text TEXT)"
#define FORMAT "SELECT * FROM pragma_user_version"
#define ROWS_OF_JOBS "SELECT job, value FROM lg_figures WHERE figure = 'rows' ORDER BY 1"
#define LAST_BYTE_OF_FORMAT 63

/* Opening it would upgrade it. */
static void
assert_backup (const char *name, int format)
{
  g_autofree char *path = lg_test_path (name);
  g_autoptr (GBytes) bytes = read_file (path);
  g_autoptr (LgProject) backup = NULL;

  g_assert_cmpint (((const guint8 *) g_bytes_get_data (bytes, NULL))[LAST_BYTE_OF_FORMAT], ==,
                   format);
  assert_ok (backup = lg_project_open (path, &error));
  assert_query (backup, "SELECT count(*) FROM sqlite_schema WHERE name = 'lg_notes'", "0");
  assert_query (backup, ALL_ROWS, TUESDAY);
}

static void
test_format_1_baselines_still_count (void)
{
  g_autoptr (LgProject) project = open_fixture ("format-1.sql");
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, lg_project_get_path (project));
  g_autofree char *path = lg_test_write ("short.csv", "id,name\n2,Bob\n", -1);
  g_autoptr (LgJob) job = NULL;
  g_autoptr (LgResult) commit = NULL;

  assert_backup ("fixture.loadgate.format-1", 1);
  assert_query (project, ROWS_OF_JOBS, "1,3;2,4");
  request->source = g_strdup ("crm");
  lg_request_add_file (request, "people", path);
  assert_ok (job = lg_job_run (request, NULL, &error));

  const LgTableResult *people = lg_result_find_table (lg_job_get_result (job), "people");
  g_assert_cmpstr (lg_table_result_find_rule (people, "row_count")->last_figure, ==, "4");
  g_assert_cmpint (lg_table_result_find_rule (people, "row_count")->count, ==, 1);
  g_assert_cmpint (lg_table_result_find_rule (people, "columns_kept")->count, ==, 3);

  assert_ok (commit = lg_test_commit (project, 3, &error));
  assert_query (project, "SELECT max(job) FROM lg_figures", "4");
  assert_ok (lg_job_undo (project, 4, &error));
  assert_ok (lg_job_undo (project, 2, &error));
  assert_query (project, ROWS_OF_JOBS, "1,3");
}

static void
test_upgrade_gives_todays_schema (void)
{
  static const char schema[] = "SELECT group_concat(sql) FROM (SELECT sql FROM sqlite_schema"
                               " WHERE tbl_name GLOB 'lg_*' ORDER BY name)";
  g_autoptr (LgProject) upgraded = open_fixture ("format-1.sql");
  g_autofree char *path = lg_test_path ("new.loadgate");
  g_autoptr (LgProject) fresh = lg_project_create (path, NULL);
  g_autoptr (sqlite3_stmt) query = lg_sql_prepare (fresh, NULL, "%s", schema);

  g_assert_cmpint (sqlite3_step (query), ==, SQLITE_ROW);
  assert_query (upgraded, schema, (const char *) sqlite3_column_text (query, 0));
}

/* These tests add steps of their own, after those that opening has taken. */
static void
test_upgrade_makes_a_backup_first (void)
{
  const char *const steps[] = { "", "", ADD_NOTES, "INSERT INTO lg_notes VALUES ('100%')", NULL };
  g_autoptr (LgProject) project = open_fixture ("format-1.sql");
  g_autofree char *earlier = lg_test_write ("fixture.loadgate.format-3", "earlier", -1);
  g_autofree char *needless = lg_test_path ("fixture.loadgate.format-5");

  assert_ok (lg_project_upgrade (project, steps, &error));
  assert_ok (lg_project_upgrade (project, steps, &error));
  assert_query (project, FORMAT, "5");
  assert_query (project, "SELECT * FROM lg_notes", "100%");
  assert_query (project, ALL_ROWS, TUESDAY);
  assert_backup ("fixture.loadgate.format-3.2", 3);
  g_assert_false (g_file_test (needless, G_FILE_TEST_EXISTS));

  g_autofree char *kept = lg_test_read (earlier);
  g_assert_cmpstr (kept, ==, "earlier");
}

static void
test_failed_upgrade_changes_nothing (void)
{
  const char *const steps[] = { "", "", ADD_NOTES, "DELETE FROM people; DROP TABLE absent", NULL };
  g_autoptr (LgProject) project = open_fixture ("format-1.sql");
  g_autoptr (GBytes) before = read_file (lg_project_get_path (project));

  assert_refused (lg_project_upgrade (project, steps, &error), LG_STORE_ERROR_QUERY,
                  "needs an upgrade");
  g_autoptr (GBytes) after = read_file (lg_project_get_path (project));
  g_assert_true (g_bytes_equal (before, after));
  assert_backup ("fixture.loadgate.format-3", 3);
}

static void
test_no_upgrade_without_a_backup (void)
{
  const char *const steps[] = { "", "", ADD_NOTES, NULL };
  /* Its journal's name still fits the file system, but its backup's does not. */
  g_autofree char *name = g_strnfill (245, 'n');
  g_autofree char *path = lg_test_path (name);
  g_autoptr (LgProject) project = NULL;

  assert_ok (project = lg_project_create (path, &error));
  assert_refused (lg_project_upgrade (project, steps, &error), LG_STORE_ERROR_FAILED,
                  "cannot be created");
  assert_query (project, FORMAT, "3");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/format/1/opens-whole", test_format_1_opens_whole);
  g_test_add_func ("/format/1/index-is-still-right", test_format_1_index_is_still_right);
  g_test_add_func ("/format/1/can-commit-and-undo", test_format_1_can_commit_and_undo);
  g_test_add_func ("/format/1/baselines-still-count", test_format_1_baselines_still_count);
  g_test_add_func ("/format/upgrade/gives-todays-schema", test_upgrade_gives_todays_schema);
  g_test_add_func ("/format/upgrade/makes-a-backup-first", test_upgrade_makes_a_backup_first);
  g_test_add_func ("/format/upgrade/failure-changes-nothing", test_failed_upgrade_changes_nothing);
  g_test_add_func ("/format/upgrade/none-without-a-backup", test_no_upgrade_without_a_backup);
  g_test_add_func ("/format/a-peek-upgrades-nothing", test_a_peek_upgrades_nothing);
  return g_test_run ();
}
