/* Whatever strikes a save, commit, undo or import, the project is wholly old or wholly new. Faults
 * come from a layer under SQLite that counts its file operations, so every run is the same. */
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>

#include "exchange/formats/lg-import.h"
#include "job/recorded/lg-commit.h"
#include "job/lg-job.h"
#include "lg-store-test.h"
#include "store/lg-compact.h"

#define N_ROWS 1200
#define N_KILLS 50
#define N_FAULTS 16
#define SAVED_JOB 2
#define SIMULATED_JOB 3

typedef enum
{
  FAULT_NONE,
  FAULT_KILL,      /* halfway through a write */
  FAULT_DISK_FULL, /* from then on */
  FAULT_IO_ONCE,   /* in a read too */
  FAULT_IO_LASTING,
} Fault;

static struct
{
  sqlite3_vfs vfs;
  sqlite3_vfs *real;
  const sqlite3_io_methods *real_methods[2]; /* of databases, and of other files */
  sqlite3_io_methods methods[2];
  Fault fault;
  int n_steps;
  int faulty_step;
} shim;

/* Counts a step. Returns: the error that strikes it, if any. */
static int
take_step (int io_error)
{
  int step = ++shim.n_steps;

  if (shim.fault == FAULT_NONE || step < shim.faulty_step)
    return SQLITE_OK;
  if (shim.fault == FAULT_KILL)
    raise (SIGKILL);
  if (shim.fault == FAULT_DISK_FULL)
    return io_error == SQLITE_IOERR_WRITE ? SQLITE_FULL : SQLITE_OK;
  return step == shim.faulty_step || shim.fault == FAULT_IO_LASTING ? io_error : SQLITE_OK;
}

static const sqlite3_io_methods *
get_real_methods (const sqlite3_file *file)
{
  return shim.real_methods[file->pMethods - shim.methods];
}

static int
shim_read (sqlite3_file *file, void *data, int size, sqlite3_int64 offset)
{
  int status = shim.fault == FAULT_IO_ONCE ? take_step (SQLITE_IOERR_READ) : SQLITE_OK;

  return status != SQLITE_OK ? status : get_real_methods (file)->xRead (file, data, size, offset);
}

static int
shim_write (sqlite3_file *file, const void *data, int size, sqlite3_int64 offset)
{
  if (shim.fault != FAULT_NONE && shim.n_steps + 1 == shim.faulty_step && size > 512)
    get_real_methods (file)->xWrite (file, data, size / 2, offset);

  int status = take_step (SQLITE_IOERR_WRITE);
  return status != SQLITE_OK ? status : get_real_methods (file)->xWrite (file, data, size, offset);
}

/* What has been written outlives the process, so there is no need to wait for the disk. */
static int
shim_sync (sqlite3_file *file, int flags)
{
  return take_step (SQLITE_IOERR_FSYNC);
}

static int
shim_open (sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *out_flags)
{
  int status = shim.real->xOpen (shim.real, name, file, flags, out_flags);
  int kind = flags & SQLITE_OPEN_MAIN_DB ? 0 : 1;

  if (status != SQLITE_OK)
    return status;
  shim.real_methods[kind] = file->pMethods;
  shim.methods[kind] = *file->pMethods;
  shim.methods[kind].xRead = shim_read;
  shim.methods[kind].xWrite = shim_write;
  shim.methods[kind].xSync = shim_sync;
  file->pMethods = &shim.methods[kind];
  return SQLITE_OK;
}

/* Deleting the journal is what commits, so a kill may also come just after it. */
static int
shim_delete (sqlite3_vfs *vfs, const char *name, int sync_folder)
{
  int status = take_step (SQLITE_IOERR_DELETE);

  if (status == SQLITE_OK)
    status = shim.real->xDelete (shim.real, name, FALSE);
  if (shim.fault == FAULT_KILL)
    take_step (SQLITE_OK);
  return status;
}

static void
install_shim (void)
{
  shim.real = sqlite3_vfs_find (NULL);
  shim.vfs = *shim.real;
  shim.vfs.zName = "faulty";
  shim.vfs.xOpen = shim_open;
  shim.vfs.xDelete = shim_delete;
  sqlite3_vfs_register (&shim.vfs, TRUE);
}

static void
plan_fault (Fault fault, int step)
{
  shim.fault = fault;
  shim.faulty_step = step;
  shim.n_steps = 0;
}

static char *
dup_sibling (const char *path, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_build_filename (folder, name, NULL);
}

/* Each day's extract adds, updates, deletes and has a bad row. */
static void
write_day (guint day)
{
  g_autoptr (GString) csv = g_string_new ("id,name,age\nbad,Ed,old\n");

  for (guint i = day * 20; i < N_ROWS + day * 50; i++)
    g_string_append_printf (csv, "%u,%0100u,%u\n", i, i, i % 3 == 0 ? day : 0);
  g_free (lg_test_write ("people.csv", csv->str, -1));
}

static gboolean
load (const char *path, LgMode mode, GError **error)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_RUN, path);
  g_autofree char *extract = dup_sibling (path, "people.csv");

  request->mode = mode;
  request->strategy = LG_STRATEGY_REPLACE;
  request->n_threads = 1;
  lg_request_add_file (request, "people", extract);

  g_autoptr (LgJob) job = lg_job_run (request, NULL, error);
  if (job != NULL)
    g_assert_cmpint (lg_job_get_result (job)->status, ==, LG_STATUS_PARTIAL);
  return job != NULL;
}

static gboolean
run_save (const char *path, GError **error)
{
  return load (path, LG_MODE_SAVE, error);
}

static gboolean
run_commit (const char *path, GError **error)
{
  g_autoptr (LgProject) project = lg_project_open (path, error);
  g_autoptr (LgResult) result =
      project != NULL ? lg_test_commit (project, SIMULATED_JOB, error) : NULL;

  return result != NULL;
}

static gboolean
run_undo (const char *path, GError **error)
{
  g_autoptr (LgProject) project = lg_project_open (path, error);

  return project != NULL && lg_job_undo (project, SAVED_JOB, error);
}

/* It adds a column and changes a type, so every stored row is written again. */
#define RULES                                                                                      \
  "{'format': 1, 'tables': [{'name': 'people', 'columns': [{'name': 'town'},"                      \
  " {'name': 'id', 'type': 'integer'}], 'guards': [{'code': 'g', 'when': {'op': 'deleted'}}]}]}"

static gboolean
run_import (const char *path, GError **error)
{
  g_autofree char *file = dup_sibling (path, "rules.json");
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LgProject) project = lg_project_open (path, error);
  g_autoptr (LgConfig) base = project != NULL ? lg_project_load_config (project, error) : NULL;
  g_autoptr (LgConfig) merged =
      base != NULL ? lg_import_read (file, base, FALSE, left_out, error) : NULL;

  return merged != NULL
         && lg_project_save_config (project, merged,
                                    &(LgConfigChange){ .base = base, .action = "import" }, error);
}

typedef struct
{
  const char *name;
  gboolean (*run) (const char *path, GError **error);
} Operation;

static gboolean
run_compact (const char *path, GError **error)
{
  g_autoptr (LgProject) project = lg_project_open (path, error);
  g_autoptr (LgCompaction) done =
      project != NULL
          ? lg_project_compact (project, &(LgCompacting){ .forgets_history = TRUE }, error)
          : NULL;

  return done != NULL;
}

/* It is several transactions, so it has a test of its own. */
static const Operation compacting = { "compact", run_compact };

static const Operation operations[] = {
  { "save", run_save },
  { "commit", run_commit },
  { "undo", run_undo },
  { "import", run_import },
};

/* Returns: (transfer full): a digest of all that the project holds, apart from times. */
static char *
take_fingerprint (const char *path)
{
  static const char *const queries[] = {
    "SELECT rowid, * FROM people ORDER BY rowid",
    "SELECT sql FROM sqlite_schema ORDER BY name",
    "SELECT * FROM lg_config, lg_meta, lg_stored_tables",
    "SELECT block, hex(data) FROM lg_row_index ORDER BY block",
    "SELECT id, status, saved, undone, committed_by FROM lg_jobs",
    "SELECT job, rule, key FROM lg_findings",
    "SELECT job, change, count(*) FROM lg_changes GROUP BY 1, 2",
    "SELECT name, job, in_effect FROM lg_job_state ORDER BY 1, 2",
    "SELECT action, object FROM lg_audit",
  };
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (LgProject) project = NULL;

  plan_fault (FAULT_NONE, 0);
  assert_ok (project = lg_project_open (path, &error));
  assert_query (project, "SELECT * FROM pragma_integrity_check", "ok");
  for (gsize i = 0; i < G_N_ELEMENTS (queries); i++)
    {
      g_autofree char *answer = ask (project, queries[i]);

      g_checksum_update (digest, (const guchar *) answer, -1);
    }
  return g_strdup (g_checksum_get_string (digest));
}

typedef struct
{
  char *path;
  GBytes *original;
  char *old_print;
  char *new_print;
} Scene;

static void
restore (const Scene *scene)
{
  gsize size;
  const char *content = g_bytes_get_data (scene->original, &size);

  g_free (lg_test_write ("test.loadgate", content, (gssize) size));
}

static void
set_up (Scene *scene, gconstpointer data)
{
  const Operation *operation = data;
  g_autofree char *rules = lg_test_json (RULES);
  LgProject *project = create_project (PEOPLE);

  scene->path = g_strdup (lg_project_get_path (project));
  lg_project_close (project);
  for (guint day = 1; day <= SIMULATED_JOB; day++)
    {
      write_day (day);
      assert_ok (load (scene->path, day <= SAVED_JOB ? LG_MODE_SAVE : LG_MODE_SIMULATION, &error));
    }
  write_day (SIMULATED_JOB + 1);
  g_free (lg_test_write ("rules.json", rules, -1));
  scene->original = read_file (scene->path);
  scene->old_print = take_fingerprint (scene->path);
  assert_ok (operation->run (scene->path, &error));
  scene->new_print = take_fingerprint (scene->path);
  g_assert_cmpstr (scene->old_print, !=, scene->new_print);
}

static void
tear_down (Scene *scene, gconstpointer data)
{
  g_free (scene->path);
  g_bytes_unref (scene->original);
  g_free (scene->old_print);
  g_free (scene->new_print);
}

/* The first use is a query, which must put right whatever was left half done. */
static void
assert_holds (const Scene *scene, gboolean is_new)
{
  g_autoptr (LgProject) project = NULL;

  plan_fault (FAULT_NONE, 0);
  assert_ok (project = lg_project_open (scene->path, &error));
  assert_query (project, "SELECT count(*) > 0 FROM people", "1");
  g_clear_pointer (&project, lg_project_close);

  /* The original's bytes have been checked already. Only free pages may differ from them. */
  g_autoptr (GBytes) bytes = read_file (scene->path);
  if (!is_new && g_bytes_equal (bytes, scene->original))
    return;

  g_autofree char *print = take_fingerprint (scene->path);
  g_assert_cmpstr (print, ==, is_new ? scene->new_print : scene->old_print);
}

static int
count_steps (const Scene *scene, const Operation *operation, Fault fault)
{
  restore (scene);
  plan_fault (fault, G_MAXINT);
  assert_ok (operation->run (scene->path, &error));
  return shim.n_steps;
}

/* Returns: a step from the @nth of @n equal stretches; the last is the very last step. */
static int
pick_step (GRand *dice, int n_steps, int nth, int n)
{
  return nth == n - 1 ? n_steps
                      : 1 + (int) ((nth + g_rand_double (dice)) * (n_steps - 1) / (n - 1));
}

static void
kill_at (const Scene *scene, const Operation *operation, int step)
{
  g_autofree char *step_text = g_strdup_printf ("%d", step);
  const char *arguments[] = { "/proc/self/exe", "--be-killed", operation->name,
                              scene->path,      step_text,     NULL };
  int status;

  assert_ok (g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL,
                           &status, &error));
  g_assert_true (WIFSIGNALED (status));
  g_assert_cmpint (WTERMSIG (status), ==, SIGKILL);
}

static void
test_kills (Scene *scene, gconstpointer data)
{
  const Operation *operation = data;
  g_autoptr (GRand) dice = g_rand_new_with_seed (11);
  int n_steps = count_steps (scene, operation, FAULT_KILL);
  guint n_half_written = 0;

  for (int i = 0; i < N_KILLS; i++)
    {
      int step = pick_step (dice, n_steps, i, N_KILLS);

      restore (scene);
      kill_at (scene, operation, step);

      g_autoptr (GBytes) left = read_file (scene->path);
      assert_holds (scene, step == n_steps);
      n_half_written += step < n_steps && !g_bytes_equal (left, scene->original);
    }
  g_assert_cmpuint (n_half_written, >, 0);
}

static void
test_compacting_is_killed (Scene *scene, gconstpointer operation)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (11);
  g_autofree char *rows = NULL;
  int n_steps = count_steps (scene, operation, FAULT_KILL);

  for (int i = 0; i <= N_FAULTS; i++)
    {
      g_autoptr (LgProject) project = NULL;

      restore (scene);
      if (i > 0)
        kill_at (scene, operation, pick_step (dice, n_steps, i - 1, N_FAULTS));
      plan_fault (FAULT_NONE, 0);
      assert_ok (project = lg_project_open (scene->path, &error));
      if (i == 0)
        rows = ask (project, "SELECT rowid, * FROM people");
      assert_query (project, "SELECT * FROM pragma_integrity_check", "ok");
      assert_query (project,
                    "SELECT DISTINCT pruned = (SELECT count(*) FROM lg_audit"
                    " WHERE action = 'compact') FROM lg_jobs",
                    "1");
      assert_ok (run_compact (scene->path, &error));
      assert_query (project, "SELECT rowid, * FROM people", rows);
    }
}

static void
strike (Scene *scene, const Operation *operation, Fault fault, const char *words)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (fault);
  int n_steps = count_steps (scene, operation, fault);
  guint n_failures = 0;

  for (int i = 0; i < N_FAULTS; i++)
    {
      g_autoptr (GError) failure = NULL;

      restore (scene);
      plan_fault (fault, pick_step (dice, n_steps, i, N_FAULTS));

      gboolean done = operation->run (scene->path, &failure);
      assert_holds (scene, done);
      if (!done)
        lg_assert_contains (failure->message, words);
      n_failures += !done;
    }
  g_assert_cmpuint (n_failures, >, N_FAULTS / 2);
}

static void
test_disk_faults (Scene *scene, gconstpointer operation)
{
  strike (scene, operation, FAULT_DISK_FULL, "The disk is full");
  strike (scene, operation, FAULT_IO_ONCE, "Check the disk");
  strike (scene, operation, FAULT_IO_LASTING, "Check the disk");
}

/* Returns only if the kill never came. */
static int
run_until_killed (const char *name, const char *path, const char *step)
{
  plan_fault (FAULT_KILL, (int) g_ascii_strtoll (step, NULL, 10));
  for (gsize i = 0; i < G_N_ELEMENTS (operations); i++)
    if (g_str_equal (operations[i].name, name))
      assert_ok (operations[i].run (path, &error));
  if (g_str_equal (compacting.name, name))
    assert_ok (compacting.run (path, &error));
  return 1;
}

int
main (int argc, char **argv)
{
  install_shim ();
  if (argc == 5 && g_str_equal (argv[1], "--be-killed"))
    return run_until_killed (argv[2], argv[3], argv[4]);

  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (operations); i++)
    {
      g_autofree char *kills = g_strconcat ("/durability/kills/", operations[i].name, NULL);
      g_autofree char *faults = g_strconcat ("/durability/disk-faults/", operations[i].name, NULL);

      g_test_add (kills, Scene, &operations[i], set_up, test_kills, tear_down);
      g_test_add (faults, Scene, &operations[i], set_up, test_disk_faults, tear_down);
    }
  g_test_add ("/durability/kills/compact", Scene, &compacting, set_up, test_compacting_is_killed,
              tear_down);
  return g_test_run ();
}
