/* Making, opening and copying the project file. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "store/lg-files.h"
#include "store/lg-schema-private.h"
#include "value/lg-pattern.h"
#include "store/lg-project-peek.h"

#define HEADER_SIZE 100
#define HEADER_FORMAT_OFFSET 60
#define HEADER_APPLICATION_ID_OFFSET 68
#define STEPS_BETWEEN_CANCEL_CHECKS 500
#define PAGES_PER_COPY_STEP 512
#define LOCK_RETRY_INTERVAL (5 * G_TIME_SPAN_MILLISECOND)

/* Of readers, and of a commit that waits for them: enough for a job on tens of millions of rows. */
#define PATIENCE G_TIME_SPAN_MINUTE

G_DEFINE_QUARK (lg_store_error, lg_store_error)

static void
start_sqlite (void)
{
  static gsize started;

  if (g_once_init_enter (&started))
    {
      /* The statistics cost a global lock for each allocation. */
      sqlite3_config (SQLITE_CONFIG_MEMSTATUS, 0);
      sqlite3_initialize ();
      g_once_init_leave (&started, 1);
    }
}

/* Neither locks the file nor plays a journal back. It goes through SQLite because closing any other
 * descriptor of the file would drop the locks of every connection in this process.
 * Returns: FALSE if reading failed. What the file lacks is zeros. */
static gboolean
read_header (const char *path, guint8 header[HEADER_SIZE])
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  sqlite3 *db = NULL;
  sqlite3_file *file = NULL;

  memset (header, 0, HEADER_SIZE);
  if (!g_file_test (absolute, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  start_sqlite ();

  int status = sqlite3_open_v2 (absolute, &db, SQLITE_OPEN_READONLY, NULL);
  if (status == SQLITE_OK)
    status = sqlite3_file_control (db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
  if (status == SQLITE_OK)
    status = file->pMethods->xRead (file, header, HEADER_SIZE, 0);
  sqlite3_close (db);
  return status == SQLITE_OK || status == SQLITE_IOERR_SHORT_READ;
}

static gboolean
is_sqlite_header (const guint8 *header)
{
  return memcmp (header, "SQLite format 3", 16) == 0;
}

gboolean
lg_project_sniff (const char *path)
{
  guint8 header[HEADER_SIZE];

  return read_header (path, header) && is_sqlite_header (header);
}

static guint32
get_header_field (const guint8 *header, guint offset)
{
  guint32 field;

  memcpy (&field, header + offset, sizeof field);
  return GUINT32_FROM_BE (field);
}

static gboolean
check_header (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  guint8 header[HEADER_SIZE] = { 0 };
  int cause = g_access (path, R_OK) != 0 ? errno : read_header (path, header) ? 0 : EIO;

  if (cause != 0)
    return lg_fail (
        error, LG_STORE_ERROR, cause == ENOENT ? LG_STORE_ERROR_NOT_FOUND : LG_STORE_ERROR_FAILED,
        cause == EIO ? _ ("The project “%s” cannot be read: %s. Check the disk, then try again.")
                     : _ ("The project “%s” cannot be opened: %s."),
        name, g_strerror (cause));
  if (!is_sqlite_header (header)
      || get_header_field (header, HEADER_APPLICATION_ID_OFFSET) != LG_PROJECT_APPLICATION_ID)
    return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_NOT_A_PROJECT,
                    _ ("“%s” is not a Loadgate project. Choose another file, or create a project."),
                    name);
  if (get_header_field (header, HEADER_FORMAT_OFFSET) > LG_PROJECT_FORMAT)
    return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_TOO_NEW,
                    _ ("“%s” was made by a newer version of Loadgate. Update Loadgate to open it."),
                    name);
  return TRUE;
}

static int
is_interrupted (void *data)
{
  LgProject *project = data;

  return !project->must_finish && g_cancellable_is_cancelled (project->cancellable);
}

static int
wait_for_lock (void *data, int n_tries)
{
  LgProject *project = data;

  if (n_tries == 0)
    project->waiting_since = g_get_monotonic_time ();
  /* A writer whose cache is full asks again at every statement, and would wait afresh each time. */
  project->gave_up = (project->gave_up && project->write_depth != 0)
                     || g_get_monotonic_time () - project->waiting_since >= project->patience;
  if (project->gave_up || g_cancellable_is_cancelled (project->cancellable))
    return FALSE;
  g_usleep (LOCK_RETRY_INTERVAL);
  return TRUE;
}

static gboolean
configure (LgProject *project, GError **error)
{
  static const struct
  {
    int option;
    int value;
  } options[] = {
    { SQLITE_DBCONFIG_DEFENSIVE, TRUE },
    { SQLITE_DBCONFIG_TRUSTED_SCHEMA, FALSE },
    /* Our triggers watch other programs only, and nobody else's may run. */
    { SQLITE_DBCONFIG_ENABLE_TRIGGER, FALSE },
    { SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, FALSE },
    { SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, FALSE },
    /* Otherwise a misspelt "column" would be taken as text. */
    { SQLITE_DBCONFIG_DQS_DML, FALSE },
    { SQLITE_DBCONFIG_DQS_DDL, FALSE },
    /* Renaming a table must not stumble over a view that someone has added. */
    { SQLITE_DBCONFIG_LEGACY_ALTER_TABLE, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    sqlite3_db_config (project->db, options[i].option, options[i].value, NULL);
  sqlite3_busy_handler (project->db, wait_for_lock, project);
  sqlite3_progress_handler (project->db, STEPS_BETWEEN_CANCEL_CHECKS, is_interrupted, project);
  sqlite3_set_authorizer (project->db, lg_sql_authorize, project);
  return (lg_sql_add_functions (project) == SQLITE_OK
          && lg_sql_add_changes_view (project) == SQLITE_OK
          && lg_sql_add_findings_view (project) == SQLITE_OK)
         || lg_sql_fail (project, error);
}

/* SQLite notices missing pages, but would read the missing end of the last one as zeros. */
static gboolean
check_length (LgProject *project, GError **error)
{
  gint64 page_size = 0;
  GStatBuf status;

  if (!lg_sql_run (project, error, "BEGIN"))
    return FALSE;

  gboolean ok = lg_sql_run (project, error, "SELECT 1 FROM sqlite_schema LIMIT 1")
                && lg_sql_query_integer (project, &page_size, error, "PRAGMA page_size");
  if (ok && g_stat (project->path, &status) == 0 && status.st_size % page_size != 0)
    ok = lg_project_fail_damaged (project, error);
  lg_sql_run (project, NULL, "ROLLBACK");
  return ok;
}

gboolean
lg_project_get_ready (LgProject *project, GError **error)
{
  if (project->ready)
    return TRUE;
  project->ready = TRUE;
  /* The page size counts only for a new file, and must be set before anything reads it.
   * A commit is the deletion of the journal, so EXTRA syncs the folder after that.
   * Projects are sent to others, so what is deleted or pruned must not stay in free space. */
  project->ready = lg_sql_run (project, error,
                               "PRAGMA page_size = 16384; PRAGMA cache_size = -16384;"
                               "PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA")
                   && (project->path == NULL || check_length (project, error))
                   && (!project->is_opened
                       || (lg_schema_check_own_tables (project, error)
                           && lg_project_upgrade (project, lg_upgrade_steps, error)))
                   && lg_sql_run (project, error,
                                  "CREATE VIRTUAL TABLE IF NOT EXISTS temp.lg_findings"
                                  " USING lg_indexed_findings");
  return project->ready;
}

/* The document portal lends a sandbox single files, as RUNTIME/doc/ID/NAME. A journal made there
 * never lies beside the real file, so a crash in a save could not be rolled back. */
static gboolean
check_folder_is_real (const char *path, GError **error)
{
  g_autofree char *full = g_canonicalize_filename (path, NULL);
  g_autofree char *lender = g_canonicalize_filename ("../..", full);
  g_autofree char *portal = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);
  g_autofree char *name = g_filename_display_basename (path);

  if (!g_str_equal (lender, portal) && !g_str_equal (lender, "/run/flatpak/doc"))
    return TRUE;
  return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                  _ ("The sandbox hides the folder of “%s”, which a project needs for its journal "
                     "and outputs. Keep projects under Documents, or allow their folder with: "
                     "flatpak override --user --filesystem=FOLDER org.loadgate.Loadgate"),
                  name);
}

static LgProject *
connect_to (const char *path, GError **error)
{
  g_autoptr (LgProject) project = g_new0 (LgProject, 1);

  start_sqlite ();
  project->path = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  project->patience = PATIENCE;
  project->scratch = lg_arena_new ();
  project->patterns =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) lg_pattern_free);
  lg_clock_register (&project->clock);
  if (sqlite3_open_v2 (path != NULL ? project->path : ":memory:", &project->db,
                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, project->clock.name)
      != SQLITE_OK)
    {
      lg_sql_fail (project, error);
      return NULL;
    }
  return configure (project, error) ? g_steal_pointer (&project) : NULL;
}

LgProject *
lg_project_open (const char *path, GError **error)
{
  if (!check_folder_is_real (path, error) || !check_header (path, error))
    return NULL;

  g_autoptr (LgProject) project = connect_to (path, error);
  g_autoptr (GError) failure = NULL;
  if (project == NULL)
    return NULL;

  /* Any waiting is left to the first use, which can be cancelled and knows whether it writes. */
  project->patience = 0;
  project->is_opened = TRUE;
  if (!lg_project_get_ready (project, &failure)
      && !g_error_matches (failure, LG_STORE_ERROR, LG_STORE_ERROR_BUSY))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  project->patience = PATIENCE;
  return g_steal_pointer (&project);
}

LgConfig *
lg_project_peek_at_config (const char *path, GCancellable *cancellable)
{
  g_autoptr (LgProject) project = check_folder_is_real (path, NULL) && check_header (path, NULL)
                                      ? connect_to (path, NULL)
                                      : NULL;

  if (project == NULL)
    return NULL;
  lg_project_set_cancellable (project, cancellable);
  return lg_project_load_config (project, NULL);
}

static gboolean
fail_to_create (const char *path, int cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (cause == EEXIST)
    return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_EXISTS,
                    _ ("“%s” already exists. Choose another name."), name);
  return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                  _ ("The project “%s” cannot be created: %s."), name, g_strerror (cause));
}

LgProject *
lg_project_create (const char *path, GError **error)
{
  if (!check_folder_is_real (path, error))
    return NULL;

  int descriptor = g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

  if (descriptor < 0)
    {
      fail_to_create (path, errno, error);
      return NULL;
    }
  g_close (descriptor, NULL);

  LgProject *project = connect_to (path, error);
  if (project == NULL || !lg_schema_create (project, error))
    {
      g_clear_pointer (&project, lg_project_close);
      g_unlink (path);
    }
  return project;
}

LgProject *
lg_project_new_in_memory (const LgConfig *config, GError **error)
{
  g_autoptr (LgProject) project = connect_to (NULL, error);

  if (project == NULL || !lg_schema_create (project, error)
      || !lg_project_save_config (project, config, NULL, error))
    return NULL;
  return g_steal_pointer (&project);
}

void
lg_project_close (LgProject *project)
{
  if (project == NULL)
    return;
  if (sqlite3_close (project->db) != SQLITE_OK)
    {
      /* The connection still points into the project, so that cannot be freed. */
      g_critical ("A statement outlives its project");
      return;
    }
  lg_clock_unregister (&project->clock);
  g_clear_object (&project->cancellable);
  g_hash_table_unref (project->patterns);
  lg_arena_free (project->scratch);
  g_free (project->refused_function);
  g_clear_error (&project->loss);
  g_free (project->path);
  g_free (project);
}

const char *
lg_project_get_path (const LgProject *project)
{
  return project->path;
}

const char *
lg_project_get_name (const LgProject *project)
{
  return project->path != NULL ? project->path : _ ("temporary project");
}

sqlite3 *
lg_project_get_db (LgProject *project)
{
  return project->db;
}

void
lg_project_set_cancellable (LgProject *project, GCancellable *cancellable)
{
  g_set_object (&project->cancellable, cancellable);
}

static gboolean
copy_pages (LgProject *project, const char *path, GError **error)
{
  g_autoptr (LgProject) copy = connect_to (path, error);
  gboolean altered = FALSE;
  int status = SQLITE_OK;

  if (copy == NULL || !lg_project_get_ready (copy, error)
      || !lg_schema_is_altered (project, &altered, error))
    return FALSE;

  sqlite3_backup *backup = sqlite3_backup_init (copy->db, "main", project->db, "main");
  if (backup == NULL)
    return lg_sql_fail (copy, error);
  while (status == SQLITE_OK && !g_cancellable_is_cancelled (project->cancellable))
    status = sqlite3_backup_step (backup, PAGES_PER_COPY_STEP);
  sqlite3_backup_finish (backup);
  if (g_cancellable_set_error_if_cancelled (project->cancellable, error))
    return FALSE;
  if (status != SQLITE_DONE)
    return lg_sql_fail (copy, error);

  /* The pages may say that the copy is in WAL mode, as another program has left the project. */
  if (!lg_sql_run (copy, error, "SELECT 1 FROM main.lg_meta; PRAGMA main.journal_mode = DELETE"))
    return FALSE;

  /* SQLite numbers the copy's schema afresh, which would look like another program's work. */
  if (altered)
    return lg_sql_run (copy, error, "UPDATE main.lg_meta SET schema_version = -1");
  return lg_schema_acknowledge (copy, error);
}

/* What the file that is replaced has left beside it would be played into the copy. */
static gboolean
remove_journals (const char *path, GError **error)
{
  static const char *const endings[] = { "-journal", "-wal", "-shm" };

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *journal = g_strconcat (path, endings[i], NULL);

      if (g_unlink (journal) != 0 && errno != ENOENT)
        return fail_to_create (path, errno, error);
    }
  return TRUE;
}

/* A copy that cannot be shrunk, as when the temporary folder is full, is still whole. */
static gboolean
shrink_copy (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgProject) copy = connect_to (path, error);

  if (copy == NULL)
    return FALSE;
  lg_project_set_cancellable (copy, cancellable);
  if (lg_project_vacuum (copy, NULL))
    return TRUE;
  /* Reading plays back any journal that the failure has left. */
  return !g_cancellable_set_error_if_cancelled (cancellable, error)
         && lg_sql_run (copy, error, "SELECT 1 FROM main.lg_meta");
}

static gboolean
write_copy (LgProject *project, const char *path, gboolean shrinks, GError **error)
{
  g_autofree char *partial = g_strconcat (path, ".XXXXXX", NULL);
  GStatBuf ours, theirs;
  gboolean is_file = project->path != NULL && g_stat (project->path, &ours) == 0;

  if (is_file && g_stat (path, &theirs) == 0 && ours.st_dev == theirs.st_dev
      && ours.st_ino == theirs.st_ino)
    return fail_to_create (path, EEXIST, error);

  int descriptor = g_mkstemp_full (
      partial, O_WRONLY | O_CLOEXEC,
      lg_file_limit_mode (is_file ? (int) (ours.st_mode & 0066) | 0600 : 0666, project->path));
  if (descriptor < 0)
    return fail_to_create (path, errno, error);
  g_close (descriptor, NULL);
  lg_file_keep_private (partial, project->path);

  gboolean ok = lg_project_begin_read (project, error)
                && lg_project_end (project, copy_pages (project, partial, error), error)
                && (!shrinks || shrink_copy (partial, project->cancellable, error))
                && remove_journals (path, error)
                && (g_rename (partial, path) == 0 || fail_to_create (path, errno, error));
  if (ok)
    lg_file_sync_folder (path);
  else
    g_unlink (partial);
  return ok;
}

gboolean
lg_project_back_up (LgProject *project, const char *path, GError **error)
{
  return write_copy (project, path, FALSE, error);
}

gboolean
lg_project_save_copy (LgProject *project, const char *path, GError **error)
{
  return write_copy (project, path, TRUE, error);
}

char *
lg_project_dup_spare_path (const LgProject *project, const char *ending)
{
  char *path = g_strconcat (project->path, ending, NULL);

  for (guint n = 2; g_file_test (path, G_FILE_TEST_EXISTS); n++)
    {
      g_free (path);
      path = g_strdup_printf ("%s%s.%u", project->path, ending, n);
    }
  return path;
}
