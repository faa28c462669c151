/* Pages that other threads write are read back, committed, rolled back and lost as any others are.
 */
#include <errno.h>

#include "lg-store-test.h"
#include "store/lg-write-behind.h"

/* About 20 MB, in a cache so small that the index's pages are written and read again and again. */
#define ADD_ROWS                                                                                   \
  "PRAGMA cache_size = 8; UPDATE people SET age = age + 1;"                                        \
  "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4000)"                 \
  " INSERT INTO people SELECT printf('%%050d', i * 7919 %% 4001), printf('%%.5000c', 'x'), i "     \
  "FROM n"
#define SUMMARY "SELECT count(*), sum(age) FROM people"
#define BEFORE "2,70"
#define AFTER "4002,8002072"

typedef enum
{
  FAULT_NONE,
  FAULT_WRITE,
  FAULT_SYNC,
  FAULT_SNAPSHOT, /* keeps the files as a kill would leave them */
} Fault;

/* It lies under the layer that is tested, and strikes only on that layer's threads. */
static struct
{
  const sqlite3_io_methods *real;
  sqlite3_io_methods methods;
  GThread *main_thread;
  const char *path;
  Fault fault;
  int faulty_write;
  int n_writes;
  int n_syncs;
} disk;

static void
copy_file (const char *ending)
{
  g_autofree char *from = g_strconcat (disk.path, ending, NULL);
  g_autofree char *to = g_strconcat (disk.path, ".left", ending, NULL);
  g_autoptr (GBytes) bytes = read_file (from);

  assert_ok (g_file_set_contents_full (to, g_bytes_get_data (bytes, NULL),
                                       (gssize) g_bytes_get_size (bytes), G_FILE_SET_CONTENTS_NONE,
                                       0600, &error));
}

static int
write_to_disk (sqlite3_file *file, const void *data, int size, sqlite3_int64 offset)
{
  if (g_thread_self () == disk.main_thread || ++disk.n_writes != disk.faulty_write)
    return disk.real->xWrite (file, data, size, offset);
  if (disk.fault == FAULT_WRITE)
    return SQLITE_FULL;
  copy_file ("");
  copy_file ("-journal");
  return disk.real->xWrite (file, data, size, offset);
}

static int
sync_disk (sqlite3_file *file, int flags)
{
  if (g_thread_self () == disk.main_thread || g_atomic_int_add (&disk.n_syncs, 1) > 0
      || disk.fault != FAULT_SYNC)
    return SQLITE_OK;
  errno = EIO;
  return SQLITE_IOERR_FSYNC;
}

static LgProject *
open_on_disk (Fault fault, int faulty_write)
{
  LgProject *project = create_project (PEOPLE);
  sqlite3_file *file = NULL;

  store_rows (project, "people", "a,Ann,30;b,Bob,40");
  assert_ok (lg_sql_run (project, &error, "PRAGMA synchronous = NORMAL"));
  sqlite3_file_control (lg_project_get_db (project), "main", SQLITE_FCNTL_FILE_POINTER, &file);
  disk.real = file->pMethods;
  disk.methods = *disk.real;
  disk.methods.xWrite = write_to_disk;
  disk.methods.xSync = sync_disk;
  disk.main_thread = g_thread_self ();
  disk.path = lg_project_get_path (project);
  disk.fault = fault;
  disk.faulty_write = faulty_write;
  disk.n_writes = disk.n_syncs = 0;
  file->pMethods = &disk.methods;
  lg_project_write_behind (project);
  return project;
}

static void
assert_file_holds (const char *path, const char *summary)
{
  g_autoptr (LgProject) project = NULL;

  assert_ok (project = lg_project_open (path, &error));
  assert_query (project, "SELECT * FROM pragma_integrity_check", "ok");
  assert_query (project, SUMMARY, summary);
}

static gboolean
add_rows (LgProject *project, GError **error)
{
  return lg_project_begin_write (project, error)
         && lg_project_end (project, lg_sql_run (project, error, ADD_ROWS), error);
}

static void
test_commit (void)
{
  g_autoptr (LgProject) project = open_on_disk (FAULT_NONE, 0);

  assert_ok (add_rows (project, &error));
  g_assert_cmpint (disk.n_writes, >, 100);
  assert_file_holds (disk.path, AFTER);
}

static void
test_rollback (void)
{
  LgProject *project = open_on_disk (FAULT_NONE, 0);
  g_autofree char *path = g_strdup (disk.path);

  assert_ok (lg_project_begin_write (project, &error) && lg_sql_run (project, &error, ADD_ROWS));
  assert_query (project, SUMMARY, AFTER);
  lg_project_roll_back (project);
  assert_file_holds (path, BEFORE);

  assert_ok (lg_project_begin_write (project, &error) && lg_sql_run (project, &error, ADD_ROWS));
  lg_project_close (project);
  assert_file_holds (path, BEFORE);
}

static void
test_full_disk (gconstpointer faulty_write)
{
  g_autoptr (LgProject) project = open_on_disk (FAULT_WRITE, GPOINTER_TO_INT (faulty_write));

  assert_refused (add_rows (project, &error), LG_STORE_ERROR_FAILED, "The disk is full");
  assert_file_holds (disk.path, BEFORE);
  assert_ok (add_rows (project, &error));
  assert_file_holds (disk.path, AFTER);
}

/* The system tells of a lost page only once, so the commit's own sync would succeed. */
static void
test_failed_sync (void)
{
  g_autoptr (LgProject) project = open_on_disk (FAULT_SYNC, 0);

  assert_refused (add_rows (project, &error), LG_STORE_ERROR_FAILED, "Check the disk");
  assert_file_holds (disk.path, BEFORE);
}

static void
test_kill (void)
{
  g_autoptr (LgProject) project = open_on_disk (FAULT_SNAPSHOT, 100);
  g_autofree char *left = g_strconcat (disk.path, ".left", NULL);

  assert_ok (add_rows (project, &error));
  assert_file_holds (left, BEFORE);
}

/* A reader keeps the checkpoint from its end, where it would sync. */
static void
test_partial_checkpoint (void)
{
  g_autoptr (LgProject) project = open_on_disk (FAULT_NONE, 0);
  g_autoptr (LgProject) reader = NULL;
  int n_logged, n_moved;

  assert_ok (lg_sql_run (project, &error,
                         "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;" ADD_ROWS));
  assert_ok ((reader = lg_project_open (disk.path, &error)) != NULL
             && lg_project_begin_read (reader, &error));
  assert_ok (lg_sql_run (project, &error, "UPDATE lg_meta SET revision = revision + 1"));
  sqlite3_wal_checkpoint_v2 (lg_project_get_db (project), "main", SQLITE_CHECKPOINT_PASSIVE,
                             &n_logged, &n_moved);
  g_assert_cmpint (n_moved, >, 1000);
  g_assert_cmpint (n_moved, <, n_logged);
  assert_file_holds (disk.path, AFTER);
  g_assert_cmpint (disk.n_writes, ==, 0);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/write-behind/commit", test_commit);
  g_test_add_func ("/write-behind/rollback", test_rollback);
  g_test_add_data_func ("/write-behind/full-disk/at-once", GINT_TO_POINTER (1), test_full_disk);
  g_test_add_data_func ("/write-behind/full-disk/later", GINT_TO_POINTER (100), test_full_disk);
  g_test_add_func ("/write-behind/failed-sync", test_failed_sync);
  g_test_add_func ("/write-behind/kill", test_kill);
  g_test_add_func ("/write-behind/partial-checkpoint", test_partial_checkpoint);
  return g_test_run ();
}
