/* Nested transactions: the outermost is SQLite's, and the others are savepoints. */
#include <glib/gi18n-lib.h>

#include "store/lg-schema-private.h"

#define SECOND_WRITER_PATIENCE (5 * G_TIME_SPAN_SECOND)

gboolean
lg_project_check_transaction (LgProject *project, GError **error)
{
  if (project->depth == 0)
    return lg_project_get_ready (project, error);
  if (!sqlite3_get_autocommit (project->db))
    return TRUE;
  if (g_cancellable_set_error_if_cancelled (project->cancellable, error))
    return FALSE;
  if (project->loss != NULL)
    g_propagate_error (error, g_error_copy (project->loss));
  else
    g_set_error (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                 _ ("Nothing was saved in “%s”, because of an earlier error."),
                 lg_project_get_name (project));
  return FALSE;
}

static gboolean
begin (LgProject *project, const char *outermost, GError **error)
{
  if (!lg_sql_run (project, error, "%s", project->depth == 0 ? outermost : "SAVEPOINT nested"))
    return FALSE;
  g_clear_error (&project->loss);
  project->depth++;
  return TRUE;
}

gboolean
lg_project_begin_read (LgProject *project, GError **error)
{
  if (!begin (project, "BEGIN", error))
    return FALSE;
  /* SQLite takes its lock at the first read. */
  if (project->depth > 1 || lg_sql_run (project, error, "SELECT 1 FROM main.lg_meta"))
    return TRUE;
  lg_project_roll_back (project);
  return FALSE;
}

/* Another program may have set WAL mode, in which saves lie beside the file, and a copy of it lacks
 * them. While that program has the file open the mode cannot be left, and commits empty the log. */
static gboolean
leave_wal_mode (LgProject *project, GError **error)
{
  gint64 patience = project->patience;

  if (project->depth > 0)
    return TRUE;
  if (!lg_project_get_ready (project, error))
    return FALSE;
  project->patience = 0;
  lg_sql_run (project, NULL, "PRAGMA main.journal_mode = DELETE");
  project->patience = patience;
  return TRUE;
}

gboolean
lg_project_begin_write (LgProject *project, GError **error)
{
  gint64 patience = project->patience;

  project->patience = SECOND_WRITER_PATIENCE;
  gboolean begun = leave_wal_mode (project, error) && begin (project, "BEGIN IMMEDIATE", error);
  project->patience = patience;
  if (!begun || project->write_depth != 0)
    return begun;

  /* The idle update takes the write lock if the outer transaction only reads. */
  if (!lg_sql_run (project, error, "UPDATE main.lg_meta SET revision = 0 WHERE 0")
      || !lg_schema_recover (project, error))
    {
      lg_project_roll_back (project);
      return FALSE;
    }
  project->write_depth = project->depth;
  project->gave_up = FALSE;
  return TRUE;
}

gboolean
lg_project_commit (LgProject *project, GError **error)
{
  gboolean ok;

  g_return_val_if_fail (project->depth > 0, FALSE);
  project->must_finish = TRUE;
  if (project->depth > 1)
    ok = lg_sql_run (project, error, "RELEASE nested");
  else
    ok = (project->write_depth == 0 || lg_schema_acknowledge (project, error))
         && lg_sql_run (project, error, "COMMIT");
  /* It does nothing unless the file is in WAL mode. */
  if (ok && project->depth == 1 && project->write_depth != 0)
    sqlite3_wal_checkpoint_v2 (project->db, "main", SQLITE_CHECKPOINT_FULL, NULL, NULL);
  project->must_finish = FALSE;
  if (!ok)
    {
      lg_project_roll_back (project);
      return FALSE;
    }
  project->depth--;
  project->write_depth = MIN (project->write_depth, project->depth);
  return TRUE;
}

void
lg_project_roll_back (LgProject *project)
{
  if (project->depth == 0)
    return;
  project->must_finish = TRUE;
  if (project->depth == 1 || !lg_sql_run (project, NULL, "ROLLBACK TO nested; RELEASE nested"))
    lg_sql_run (project, NULL, "ROLLBACK");
  project->must_finish = FALSE;
  project->depth--;
  if (project->write_depth > project->depth)
    project->write_depth = 0;
}

gboolean
lg_project_end (LgProject *project, gboolean ok, GError **error)
{
  if (ok)
    return lg_project_commit (project, error);
  lg_project_roll_back (project);
  return FALSE;
}
