#include <glib/gstdio.h>
#include <unistd.h>

#include "lg-store-test.h"
#include "store/lg-project-private.h"

static char *
create_closed_project (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);

  store_rows (project, "people", "1,Ada,36;2,Bo,7");
  return g_strdup (lg_project_get_path (project));
}

static void
assert_refused_untouched (const char *path, LgStoreError code, const char *words)
{
  g_autoptr (GBytes) before = read_file (path);

  assert_refused (lg_project_open (path, &error), (int) code, words);
  assert_refused (lg_project_create (path, &error), LG_STORE_ERROR_EXISTS, "already exists");

  g_autoptr (GBytes) after = read_file (path);
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_closed_project_is_one_file (void)
{
  g_autofree char *path = create_closed_project ();
  g_autofree char *parent = g_path_get_dirname (path);
  g_autoptr (GDir) folder = g_dir_open (parent, 0, NULL);
  g_autoptr (LgProject) project = NULL;

  g_assert_cmpstr (g_dir_read_name (folder), ==, "test.loadgate");
  g_assert_null (g_dir_read_name (folder));
  g_assert_true (lg_project_sniff (path));
  assert_ok (project = lg_project_open (path, &error));
  assert_query (project, "SELECT * FROM people", "1,Ada,36;2,Bo,7");
  assert_query (project,
                "SELECT * FROM pragma_application_id, pragma_user_version, pragma_journal_mode",
                "1279543124,3,delete");
  edit_elsewhere (project, "SELECT * FROM people, lg_jobs, lg_findings, lg_audit");
}

static void
test_foreign_files_are_refused (void)
{
  g_autofree char *text = lg_test_write ("notes.txt", "not a project\n", -1);
  g_autofree char *empty = lg_test_write ("empty", "", -1);
  g_autofree char *database = lg_test_path ("other.db");
  g_autofree char *absent = lg_test_path ("absent.loadgate");

  g_assert_cmpint (run_elsewhere (database, "CREATE TABLE t (a)"), ==, SQLITE_OK);
  assert_refused_untouched (text, LG_STORE_ERROR_NOT_A_PROJECT, "notes.txt");
  assert_refused_untouched (empty, LG_STORE_ERROR_NOT_A_PROJECT, "not a Loadgate project");
  assert_refused_untouched (database, LG_STORE_ERROR_NOT_A_PROJECT, "other.db");
  assert_refused (lg_project_open (g_get_tmp_dir (), &error), LG_STORE_ERROR_NOT_A_PROJECT,
                  "not a Loadgate project");
  assert_refused (lg_project_open (absent, &error), LG_STORE_ERROR_NOT_FOUND, "absent.loadgate");
  g_assert_false (g_file_test (absent, G_FILE_TEST_EXISTS));
  g_assert_false (lg_project_sniff (text));
  g_assert_true (lg_project_sniff (database));
}

static void
test_newer_file_is_refused (void)
{
  g_autofree char *path = create_closed_project ();

  g_assert_cmpint (run_elsewhere (path, "PRAGMA user_version = 4"), ==, SQLITE_OK);
  assert_refused_untouched (path, LG_STORE_ERROR_TOO_NEW, "newer version");
}

static void
test_truncated_file_is_refused (void)
{
  g_autofree char *path = create_closed_project ();
  g_autoptr (GBytes) whole = read_file (path);
  gsize size = g_bytes_get_size (whole);
  const gsize lengths[] = { size - 1, size - 16384, size / 2, 16384, 100 };

  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_assert_no_errno (truncate (path, (off_t) lengths[i]));
      assert_refused_untouched (path, LG_STORE_ERROR_FAILED, "damaged or incomplete");
    }
}

static void
test_transactions_nest (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autofree char *path = g_strdup (lg_project_get_path (project));

  assert_ok (lg_project_begin_read (project, &error));
  store_rows (project, "people", "1,Ada,36");
  assert_ok (lg_project_begin_write (project, &error));
  store_rows (project, "people", "2,Bo,7");
  lg_project_roll_back (project);
  assert_ok (lg_project_commit (project, &error));
  assert_query (project, "SELECT id FROM people", "1");

  assert_ok (lg_project_begin_write (project, &error));
  store_rows (project, "people", "3,Cy,50");
  lg_project_close (project);
  assert_ok (project = lg_project_open (path, &error));
  assert_query (project, "SELECT id FROM people", "1");
}

static void
test_lost_transaction_takes_no_writes (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);

  assert_ok (lg_project_begin_write (project, &error));
  /* SQLite does the same by itself after some failures. */
  assert_ok (lg_sql_run (project, &error, "ROLLBACK"));
  assert_refused (lg_sql_run (project, &error, "INSERT INTO people (id) VALUES ('1')"),
                  LG_STORE_ERROR_FAILED, "Nothing was saved");
  assert_refused (lg_project_commit (project, &error), LG_STORE_ERROR_FAILED, "Nothing was saved");
  assert_query (project, "SELECT count(*) FROM people", "0");
}

static void
test_second_writer_gets_a_message (void)
{
  g_autoptr (LgProject) first = create_project (PEOPLE);
  g_autoptr (LgProject) second = NULL;

  assert_ok (lg_project_begin_write (first, &error));
  store_rows (first, "people", "1,Ada,36");
  assert_ok (second = lg_project_open (lg_project_get_path (first), &error));
  assert_query (second, "SELECT count(*) FROM people", "0");
  assert_refused (lg_project_begin_write (second, &error), LG_STORE_ERROR_BUSY,
                  "in use by another job or program");
  assert_ok (lg_project_commit (first, &error));
  store_rows (second, "people", "2,Bo,7");
  assert_query (first, "SELECT id FROM people", "1;2");
}

static gpointer
commit_soon (gpointer project)
{
  g_usleep (50 * G_TIME_SPAN_MILLISECOND);
  assert_ok (lg_project_commit (project, &error));
  return NULL;
}

static void
test_commit_waits_for_readers (void)
{
  g_autoptr (LgProject) writer = create_project (PEOPLE);
  g_autoptr (LgProject) reader = lg_project_open (lg_project_get_path (writer), NULL);

  assert_ok (lg_project_begin_read (reader, &error));

  GThread *thread = g_thread_new ("reader", commit_soon, reader);
  store_rows (writer, "people", "1,Ada,36");
  g_thread_join (thread);
  assert_query (reader, "SELECT id FROM people", "1");
}

static void
test_waiting_can_be_cancelled (void)
{
  g_autoptr (LgProject) writer = create_project (PEOPLE);
  g_autoptr (LgProject) reader = lg_project_open (lg_project_get_path (writer), NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) failure = NULL;

  lg_project_set_cancellable (writer, cancellable);
  assert_ok (lg_project_begin_read (reader, &error));
  assert_ok (lg_project_begin_write (writer, &error));
  store_rows (writer, "people", "1,Ada,36");
  g_cancellable_cancel (cancellable);
  g_assert_false (lg_project_commit (writer, &failure));
  g_assert_error (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_ok (lg_project_commit (reader, &error));
  assert_query (reader, "SELECT count(*) FROM people", "0");
}

static void
test_opening_does_not_wait (void)
{
  g_autoptr (LgProject) writer = create_project (PEOPLE);
  g_autoptr (LgProject) reader = NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) failure = NULL;

  assert_ok (lg_sql_run (writer, &error, "BEGIN EXCLUSIVE"));
  assert_ok (reader = lg_project_open (lg_project_get_path (writer), &error));
  lg_project_set_cancellable (reader, cancellable);
  g_cancellable_cancel (cancellable);
  g_assert_null (lg_project_load_config (reader, &failure));
  g_assert_error (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  assert_ok (lg_sql_run (writer, &error, "COMMIT"));
  lg_project_set_cancellable (reader, NULL);
  assert_query (reader, "SELECT * FROM pragma_synchronous", "3");
}

static void
test_writer_waits_for_a_reader_only_once (void)
{
  g_autoptr (LgProject) writer = create_project (PEOPLE);
  g_autoptr (LgProject) reader = lg_project_open (lg_project_get_path (writer), NULL);

  writer->patience = 10 * G_TIME_SPAN_MILLISECOND;
  assert_ok (lg_project_begin_read (reader, &error) && lg_project_begin_write (writer, &error));
  assert_ok (lg_sql_run (
      writer, &error, "PRAGMA cache_size = 1; INSERT INTO people (name) VALUES (zeroblob(1e6))"));

  /* Waiting afresh would now never end. */
  writer->patience = G_MAXINT64;
  assert_ok (lg_sql_run (writer, &error, "INSERT INTO people (name) VALUES (zeroblob(1e6))"));
  assert_refused (lg_project_commit (writer, &error), LG_STORE_ERROR_BUSY, "in use");
  assert_query (writer, "SELECT count(*) FROM people", "0");
}

static void
test_late_cancel_does_not_stop_a_commit (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  lg_project_set_cancellable (project, cancellable);
  assert_ok (lg_project_begin_write (project, &error));
  store_rows (project, "people", "1,Ada,36");
  g_cancellable_cancel (cancellable);
  assert_ok (lg_project_commit (project, &error));
  lg_project_set_cancellable (project, NULL);
  assert_query (project, "SELECT id FROM people", "1");
}

static gboolean
version_moved (LgProject *project, char **version)
{
  g_autofree char *last = *version;

  assert_ok (*version = lg_project_dup_version (project, &error));
  return g_strcmp0 (last, *version) != 0;
}

static void
test_version_follows_every_change (void)
{
  static const char *const edits[] = {
    "INSERT INTO people VALUES ('2', 'Bo', 7)",
    "UPDATE people SET age = 8",
    "DELETE FROM people",
    "DROP TRIGGER \"lg_insert:people\"; INSERT INTO people VALUES ('3', 'Cy', 50)",
    "INSERT INTO people VALUES ('4', 'Di', 9)",
  };
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autofree char *version = lg_project_dup_version (project, NULL);

  assert_ok (configure (project, PEOPLE, NULL, &error));
  g_assert_false (version_moved (project, &version));
  store_rows (project, "people", "1,Ada,36");
  g_assert_true (version_moved (project, &version));
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      edit_elsewhere (project, edits[i]);
      g_assert_true (version_moved (project, &version));
      assert_ok (lg_console_save_query (project, "all", "SELECT 1", &error));
      g_assert_false (version_moved (project, &version));
    }
  assert_ok (
      configure (project, PEOPLE ", {'name': 't', 'columns': [{'name': 'a'}]}", NULL, &error));
  g_assert_true (version_moved (project, &version));
}

static void
test_copy_is_the_same_project (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autofree char *path = lg_test_write ("copy.loadgate", "to be replaced", -1);
  g_autoptr (LgProject) copy = NULL;

  store_rows (project, "people", "1,Ada,36");
  assert_ok (lg_project_save_copy (project, path, &error));
  assert_ok (copy = lg_project_open (path, &error));
  assert_query (copy, "SELECT * FROM people", "1,Ada,36");

  g_autofree char *version = lg_project_dup_version (project, NULL);
  g_assert_false (version_moved (copy, &version));
  assert_refused (lg_project_save_copy (copy, path, &error), LG_STORE_ERROR_EXISTS,
                  "copy.loadgate");
}

static void
test_copy_of_a_private_project_is_private (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autofree char *path = lg_test_path ("copy.loadgate");
  GStatBuf status;

  umask (022);
  g_assert_no_errno (g_chmod (lg_project_get_path (project), 0400));
  assert_ok (lg_project_save_copy (project, path, &error));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0600);
}

static void
test_copy_ignores_a_leftover_log (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autofree char *path = lg_test_path ("copy.loadgate");
  g_autofree char *log = g_strconcat (path, "-wal", NULL);
  g_autoptr (LgProject) copy = NULL;
  sqlite3 *tool;

  assert_ok (lg_project_save_copy (project, path, &error));
  g_assert_cmpint (sqlite3_open (path, &tool), ==, SQLITE_OK);
  sqlite3_db_config (tool, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, TRUE, NULL);
  g_assert_cmpint (sqlite3_exec (tool,
                                 "PRAGMA journal_mode = WAL; INSERT INTO people (id) VALUES (9)",
                                 NULL, NULL, NULL),
                   ==, SQLITE_OK);
  sqlite3_close (tool);
  g_assert_true (g_file_test (log, G_FILE_TEST_EXISTS));

  store_rows (project, "people", "1,Ada,36");
  assert_ok (lg_project_save_copy (project, path, &error));
  assert_ok (copy = lg_project_open (path, &error));
  assert_query (copy, "SELECT * FROM people", "1,Ada,36");
}

static void
test_copy_holds_only_what_is_committed (void)
{
  g_autoptr (LgProject) writer = create_project (PEOPLE);
  g_autofree char *path = lg_test_path ("copy.loadgate");
  g_autoptr (LgProject) reader = NULL;
  g_autoptr (LgProject) copy = NULL;

  store_rows (writer, "people", "1,Ada,36");
  assert_ok (lg_project_begin_write (writer, &error));
  store_rows (writer, "people", "2,Bo,7");
  assert_ok (reader = lg_project_open (lg_project_get_path (writer), &error));
  assert_ok (lg_project_save_copy (reader, path, &error));
  assert_ok (lg_project_commit (writer, &error));
  assert_ok (copy = lg_project_open (path, &error));
  assert_query (copy, "SELECT id FROM people", "1");
}

static void
test_cancelled_copy_replaces_nothing (void)
{
  g_autoptr (LgProject) project = create_project (PEOPLE);
  g_autofree char *path = lg_test_write ("copy.loadgate", "last week's", -1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  lg_project_set_cancellable (project, cancellable);
  g_assert_false (lg_project_save_copy (project, path, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_autofree char *kept = lg_test_read (path);
  g_assert_cmpstr (kept, ==, "last week's");
}

static void
test_project_in_memory (void)
{
  g_autoptr (LgConfig) config = parse_config (PEOPLE);
  g_autoptr (LgProject) project = NULL;

  assert_ok (project = lg_project_new_in_memory (config, &error));
  g_assert_null (lg_project_get_path (project));
  assert_query (project, "SELECT count(name) FROM people", "0");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/project/closed-project-is-one-file", test_closed_project_is_one_file);
  g_test_add_func ("/project/foreign-files-are-refused", test_foreign_files_are_refused);
  g_test_add_func ("/project/newer-file-is-refused", test_newer_file_is_refused);
  g_test_add_func ("/project/truncated-file-is-refused", test_truncated_file_is_refused);
  g_test_add_func ("/project/transactions-nest", test_transactions_nest);
  g_test_add_func ("/project/lost-transaction-takes-no-writes",
                   test_lost_transaction_takes_no_writes);
  g_test_add_func ("/project/second-writer-gets-a-message", test_second_writer_gets_a_message);
  g_test_add_func ("/project/commit-waits-for-readers", test_commit_waits_for_readers);
  g_test_add_func ("/project/waiting-can-be-cancelled", test_waiting_can_be_cancelled);
  g_test_add_func ("/project/opening-does-not-wait", test_opening_does_not_wait);
  g_test_add_func ("/project/writer-waits-for-a-reader-only-once",
                   test_writer_waits_for_a_reader_only_once);
  g_test_add_func ("/project/late-cancel-does-not-stop-a-commit",
                   test_late_cancel_does_not_stop_a_commit);
  g_test_add_func ("/project/version-follows-every-change", test_version_follows_every_change);
  g_test_add_func ("/project/copy-is-the-same-project", test_copy_is_the_same_project);
  g_test_add_func ("/project/copy-of-a-private-project-is-private",
                   test_copy_of_a_private_project_is_private);
  g_test_add_func ("/project/copy-holds-only-what-is-committed",
                   test_copy_holds_only_what_is_committed);
  g_test_add_func ("/project/cancelled-copy-replaces-nothing",
                   test_cancelled_copy_replaces_nothing);
  g_test_add_func ("/project/in-memory", test_project_in_memory);
  g_test_add_func ("/project/copy-ignores-a-leftover-log", test_copy_ignores_a_leftover_log);
  return g_test_run ();
}
