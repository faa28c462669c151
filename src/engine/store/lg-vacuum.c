/* Giving free space back, without that passing for another program's edit. */
#include "store/lg-project-private.h"
#include "store/lg-stored-rows.h"

/* Returns: (transfer full): each stored table's last rowid, which falls if any row is renumbered.
 */
static char *
dup_last_rowids (LgProject *project, GError **error)
{
  g_autoptr (GString) rowids = g_string_new (NULL);
  g_autoptr (GPtrArray) tables = lg_sql_collect_texts (
      project, lg_sql_prepare (project, error, "SELECT name FROM main.lg_stored_tables"), error);

  if (tables == NULL)
    return NULL;
  for (guint i = 0; i < tables->len; i++)
    {
      gint64 last = lg_stored_rows_get_last_rowid (project, *(char **) tables->pdata[i], error);

      if (last < 0)
        return NULL;
      g_string_append_printf (rowids, "%" G_GINT64_FORMAT " ", last);
    }
  return g_string_free (g_steal_pointer (&rowids), FALSE);
}

/* History and the row index name rows by rowid. SQLite keeps those of a table that has an index,
 * but does not promise to, so the new schema count is owned up to only if it has. */
static gboolean
acknowledge (LgProject *project, gint64 count, const char *rowids_before, GError **error)
{
  g_autofree char *rowids = dup_last_rowids (project, error);

  return rowids != NULL
         && (!g_str_equal (rowids, rowids_before)
             || lg_sql_run (project, error,
                            "UPDATE main.lg_meta SET schema_version = schema_version + 1"
                            " WHERE schema_version = %lld",
                            count));
}

gboolean
lg_project_vacuum (LgProject *project, GError **error)
{
  g_autofree char *rowids = dup_last_rowids (project, error);
  gint64 count;

  if (rowids == NULL || g_cancellable_set_error_if_cancelled (project->cancellable, error)
      || !lg_sql_query_integer (project, &count, error, "PRAGMA main.schema_version")
      || !lg_sql_run (project, error, "VACUUM main"))
    return FALSE;

  g_autoptr (GCancellable) cancellable = g_steal_pointer (&project->cancellable);
  gboolean ok = acknowledge (project, count, rowids, error);
  /* It does nothing unless another program holds the file in WAL mode. */
  sqlite3_wal_checkpoint_v2 (project->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
  lg_project_set_cancellable (project, cancellable);
  return ok;
}
