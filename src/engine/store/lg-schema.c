#include <glib/gi18n-lib.h>

#include "store/lg-schema-private.h"

static const char own_tables[] =
    "CREATE TABLE lg_meta (revision INTEGER NOT NULL, schema_version INTEGER NOT NULL);"
    "INSERT INTO lg_meta VALUES (0, 0);"
    "CREATE TABLE lg_config (json TEXT NOT NULL);"
    "INSERT INTO lg_config VALUES ('{\"format\": 1}');"
    "CREATE TABLE lg_stored_tables (name TEXT PRIMARY KEY, shape TEXT NOT NULL,"
    " version INTEGER NOT NULL, indexed_version INTEGER) WITHOUT ROWID;"
    "CREATE TABLE lg_row_index (table_name TEXT NOT NULL, block INTEGER NOT NULL,"
    " n_rows INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (table_name, block));"
    "CREATE TABLE lg_simulation_tables (name TEXT PRIMARY KEY, table_name TEXT NOT NULL,"
    " source TEXT, job INTEGER NOT NULL, user TEXT) WITHOUT ROWID;"
    "CREATE TABLE lg_saved_queries (name TEXT PRIMARY KEY, sql TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE lg_job_records (id INTEGER PRIMARY KEY, action TEXT NOT NULL, source TEXT,"
    " system TEXT, mode TEXT NOT NULL, strategy TEXT, status TEXT NOT NULL, reason TEXT,"
    " user TEXT, started TEXT, finished TEXT, seconds REAL, read INTEGER, rejected INTEGER,"
    " accepted INTEGER, added INTEGER, updated INTEGER, unchanged INTEGER, deleted INTEGER,"
    " findings INTEGER, saved INTEGER NOT NULL, commits INTEGER, batch INTEGER,"
    " committed_by INTEGER, undone INTEGER NOT NULL DEFAULT 0,"
    " pruned INTEGER NOT NULL DEFAULT 0, version TEXT NOT NULL, result TEXT NOT NULL,"
    " written_by TEXT);"
    "CREATE TABLE lg_job_findings (job INTEGER NOT NULL, table_name TEXT, row_index INTEGER,"
    " row INTEGER, line INTEGER, impact TEXT, rule TEXT, key TEXT, column_name TEXT, value TEXT,"
    " old_value TEXT, message TEXT, tag TEXT, context TEXT, waiver TEXT, known INTEGER);"
    "CREATE INDEX lg_job_findings_by_job ON lg_job_findings (job);"
    "CREATE TABLE lg_job_parts (id INTEGER PRIMARY KEY, job INTEGER NOT NULL,"
    " table_name TEXT NOT NULL, kind TEXT NOT NULL, layout TEXT NOT NULL);"
    "CREATE TABLE lg_job_blocks (part INTEGER NOT NULL, data BLOB NOT NULL, hash BLOB);"
    "CREATE INDEX lg_job_blocks_by_part ON lg_job_blocks (part);"
    "CREATE INDEX lg_job_blocks_by_hash ON lg_job_blocks (hash);"
    "CREATE TABLE lg_block_contents (hash BLOB NOT NULL UNIQUE, data BLOB NOT NULL);"
    "CREATE TABLE lg_job_state (name TEXT NOT NULL, job INTEGER NOT NULL,"
    " in_effect INTEGER NOT NULL, value BLOB NOT NULL, UNIQUE (name, job));"
    "CREATE TABLE lg_delivery_records (id INTEGER PRIMARY KEY, table_name TEXT NOT NULL,"
    " source TEXT, job INTEGER, in_effect INTEGER NOT NULL, time TEXT, file TEXT,"
    " fingerprint TEXT);"
    "CREATE TABLE lg_delivery_columns (delivery INTEGER NOT NULL, column_name TEXT NOT NULL,"
    " type TEXT, min TEXT, max TEXT, sum TEXT, percentiles BLOB, marks BLOB,"
    " UNIQUE (delivery, column_name));"
    "CREATE TABLE lg_delivery_figures (delivery INTEGER NOT NULL, column_name TEXT NOT NULL,"
    " figure TEXT NOT NULL, value NUMERIC, error REAL,"
    " PRIMARY KEY (delivery, column_name, figure)) WITHOUT ROWID;"
    "CREATE TABLE lg_delivery_values (delivery INTEGER NOT NULL, column_name TEXT NOT NULL,"
    " value TEXT NOT NULL, count INTEGER NOT NULL,"
    " PRIMARY KEY (delivery, column_name, value)) WITHOUT ROWID;"
    "CREATE TABLE lg_delivery_totals (delivery INTEGER NOT NULL, column_name TEXT NOT NULL,"
    " value TEXT NOT NULL, summed TEXT NOT NULL, total REAL,"
    " PRIMARY KEY (delivery, column_name, value, summed)) WITHOUT ROWID;"
    "CREATE TABLE lg_audit_log (id INTEGER PRIMARY KEY, time TEXT NOT NULL, user TEXT,"
    " action TEXT NOT NULL, object_type TEXT, object TEXT, before TEXT, after TEXT,"
    " reason TEXT);";

static const char views[] =
    "CREATE VIEW lg_jobs AS SELECT id, action, source, system, mode, strategy, status, reason,"
    " mode = 'simulation_mode' AS merge_simulation, user, started, finished, seconds, read,"
    " rejected, accepted, added, updated, unchanged, deleted, findings, saved, undone, pruned,"
    " commits, committed_by, batch FROM lg_job_records;"
    "CREATE VIEW lg_findings AS SELECT job, table_name AS \"table\", rule, impact, row, line,"
    " key, column_name AS \"column\", value, old_value, message, tag, context,"
    " (SELECT group_concat(coalesce(part.value, ''), ', ') FROM json_each(finding.key) AS part)"
    " AS key_text, waiver, known FROM lg_job_findings AS finding;"
    "CREATE VIEW lg_figures AS SELECT delivery, table_name AS \"table\", source, job, time, file,"
    " nullif(column_name, '') AS \"column\", figure, value"
    " FROM lg_delivery_records JOIN lg_delivery_figures ON delivery = id WHERE in_effect;"
    "CREATE VIEW lg_audit AS SELECT id, time, user, action, object_type, object, before, after,"
    " reason FROM lg_audit_log;";

#define REFUSE_AUDIT_CHANGE " BEGIN SELECT RAISE(ABORT, 'The audit log can only grow'); END;"

/* The third stops INSERT OR REPLACE, which deletes without firing the second. */
static const char audit_triggers[] =
    "CREATE TRIGGER IF NOT EXISTS lg_audit_update BEFORE UPDATE ON "
    "lg_audit_log" REFUSE_AUDIT_CHANGE
    "CREATE TRIGGER IF NOT EXISTS lg_audit_delete BEFORE DELETE ON "
    "lg_audit_log" REFUSE_AUDIT_CHANGE
    "CREATE TRIGGER IF NOT EXISTS lg_audit_replace BEFORE INSERT ON lg_audit_log"
    " WHEN NEW.id IN (SELECT id FROM lg_audit_log)" REFUSE_AUDIT_CHANGE;

/* Selects views and virtual tables, whose rows are worked out. */
#define SELECT_COMPUTED(condition)                                                                 \
  "SELECT name FROM main.sqlite_schema WHERE " condition " AND (lower(type) = 'view'"              \
  " OR (lower(type) = 'table' AND (NOT rootpage OR sql NOT LIKE 'CREATE TABLE%%')))"

/* Takes @query, of SELECT_COMPUTED. */
static gboolean
refuse_computed (LgProject *project, sqlite3_stmt *query, GError **error)
{
  g_autoptr (GPtrArray) names = lg_sql_collect_names (project, query, error);

  if (names == NULL || names->len == 0)
    return names != NULL;

  g_autofree char *name = g_filename_display_name (lg_project_get_name (project));
  return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                  _ ("The project “%s” is damaged: another program has put a view in place of the "
                     "table “%s”. Restore the project from a copy."),
                  name, (const char *) names->pdata[0]);
}

gboolean
lg_schema_check_own_tables (LgProject *project, GError **error)
{
  /* A name that starts with pragma_ would hide the function of SQLite's that we mean by it. */
  return refuse_computed (
      project,
      lg_sql_prepare (project, error,
                      SELECT_COMPUTED ("(instr(%Q, 'TABLE ' || lower(name) || ' (')"
                                       " OR lower(name) IN ('pragma_schema_version', "
                                       "'pragma_table_info', 'pragma_index_list',"
                                       " 'pragma_database_list'))"),
                      own_tables),
      error);
}

gboolean
lg_schema_create (LgProject *project, GError **error)
{
  return lg_sql_run (project, error,
                     "BEGIN IMMEDIATE; PRAGMA application_id = %d; PRAGMA user_version = %d;%s%s%s",
                     LG_PROJECT_APPLICATION_ID, LG_PROJECT_FORMAT, own_tables, views,
                     audit_triggers)
         && lg_schema_acknowledge (project, error) && lg_sql_run (project, error, "COMMIT");
}

/* Gives how far the schema's count is from the one noted. */
static gboolean
measure_drift (LgProject *project, gint64 *drift, GError **error)
{
  *drift = 0;
  return project->write_depth != 0
         || lg_sql_query_integer (project, drift, error,
                                  "SELECT abs(noted.schema_version - actual.schema_version)"
                                  " FROM main.lg_meta AS noted, pragma_schema_version AS actual");
}

gboolean
lg_schema_is_altered (LgProject *project, gboolean *altered, GError **error)
{
  gint64 drift;
  gboolean ok = measure_drift (project, &drift, error);

  *altered = drift != 0;
  return ok;
}

gboolean
lg_schema_acknowledge (LgProject *project, GError **error)
{
  gint64 actual;

  return lg_sql_query_integer (project, &actual, error, "PRAGMA main.schema_version")
         && lg_sql_run (project, error,
                        "UPDATE main.lg_meta SET schema_version = %lld"
                        " WHERE schema_version <> %lld",
                        actual, actual);
}

char *
lg_project_dup_version (LgProject *project, GError **error)
{
  gint64 drift = 0, revision = 0, edits = 0;

  if (!lg_project_begin_read (project, error))
    return NULL;
  gboolean ok =
      measure_drift (project, &drift, error)
      && lg_sql_query_integer (project, &revision, error, "SELECT revision FROM main.lg_meta")
      && lg_sql_query_integer (project, &edits, error,
                               "SELECT sum(version) FROM main.lg_stored_tables");
  if (!lg_project_end (project, ok, error))
    return NULL;
  /* Recovery adds the drift to the revision, and so leaves this mark as it is. */
  return g_strdup_printf ("%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, revision + drift, edits);
}

static gboolean
create_triggers (LgProject *project, const char *table, GError **error)
{
  static const char *const events[] = { "insert", "update", "delete" };

  for (gsize i = 0; i < G_N_ELEMENTS (events); i++)
    if (!lg_sql_run (project, error,
                     "DROP TRIGGER IF EXISTS main.\"lg_%s:%w\";"
                     "CREATE TRIGGER main.\"lg_%s:%w\" AFTER %s ON \"%w\" BEGIN"
                     " UPDATE lg_stored_tables SET version = version + 1 WHERE name = %Q; END",
                     events[i], table, events[i], table, events[i], table, table))
      return FALSE;
  return TRUE;
}

gboolean
lg_schema_recover (LgProject *project, GError **error)
{
  gint64 drift;

  if (!measure_drift (project, &drift, error))
    return FALSE;
  if (drift == 0)
    return TRUE;

  sqlite3_stmt *query = lg_sql_prepare (project, error,
                                        "SELECT name FROM main.lg_stored_tables WHERE name IN"
                                        " (SELECT name FROM sqlite_schema WHERE type = 'table')");
  g_autoptr (GPtrArray) tables = lg_sql_collect_names (project, query, error);
  if (tables == NULL)
    return FALSE;
  for (guint i = 0; i < tables->len; i++)
    if (!create_triggers (project, g_ptr_array_index (tables, i), error))
      return FALSE;
  return lg_sql_run (project, error,
                     "UPDATE main.lg_stored_tables SET indexed_version = NULL;"
                     "UPDATE main.lg_meta SET revision = revision + %lld; %s",
                     drift, audit_triggers);
}

gboolean
lg_schema_create_table (LgProject *project, const char *name, const LgTable *table, GError **error)
{
  g_autoptr (GString) columns = g_string_new (NULL);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      const char *type = lg_sql_get_column_type (column->type);

      g_string_append (columns, i > 0 ? ", " : "");
      lg_sql_append_name (columns, column->name);
      g_string_append_printf (columns, "%s%s", *type != '\0' ? " " : "", type);
    }
  return lg_sql_run (project, error, "CREATE TABLE main.\"%w\" (%s)", name, columns->str);
}

static void
append_key (GString *sql, const LgTable *table, const char *suffix, const char *separator)
{
  for (guint i = 0; i < table->key->len; i++)
    {
      g_string_append (sql, i > 0 ? separator : "");
      lg_sql_append_name (sql, g_ptr_array_index (table->key, i));
      g_string_append (sql, suffix);
    }
}

void
lg_schema_append_key_match (GString *sql, const LgTable *table)
{
  append_key (sql, table, " = ?", " AND ");
}

gboolean
lg_schema_create_key_index (LgProject *project, const char *name, const LgTable *table,
                            GError **error)
{
  g_autoptr (GString) key = g_string_new (NULL);

  append_key (key, table, "", ", ");
  /* A simulation may show one placeholder for many generated keys. */
  return table->key->len == 0
         || lg_sql_run (project, error,
                        "CREATE %s INDEX IF NOT EXISTS main.\"lg_key:%w\" ON \"%w\" (%s)",
                        g_str_equal (name, table->name) ? "UNIQUE" : "", name, name, key->str);
}

gboolean
lg_schema_drop_key_index (LgProject *project, const LgTable *table, GError **error)
{
  return lg_sql_run (project, error, "DROP INDEX IF EXISTS main.\"lg_key:%w\"", table->name);
}

gboolean
lg_schema_blame_index (LgProject *project, const LgTable *table, GError **error)
{
  g_autofree char *cause = g_utf8_make_valid (sqlite3_errmsg (project->db), -1);
  g_autoptr (GPtrArray) indexes = lg_sql_collect_names (
      project,
      lg_sql_prepare (project, NULL,
                      "SELECT group_concat(name, ', ') FROM pragma_index_list(%Q, 'main')"
                      " WHERE \"unique\" AND name <> 'lg_key:%q'",
                      table->name, table->name),
      NULL);

  if (indexes == NULL || indexes->pdata[0] == NULL)
    return FALSE;
  g_clear_error (error);
  g_set_error (
      error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
      _ ("Nothing was changed, because a unique index that another program added to “%s” (%s) "
         "does not allow these rows: %s. Drop the index, and mark the column as “unique” "
         "to have only the repeating rows rejected."),
      table->name, (const char *) indexes->pdata[0], cause);
  return TRUE;
}

gboolean
lg_schema_adopt_table (LgProject *project, const LgTable *table, GError **error)
{
  g_autofree char *shape = lg_schema_dup_shape (table);

  return lg_schema_create_key_index (project, table->name, table, error)
         && create_triggers (project, table->name, error)
         && lg_sql_run (project, error,
                        "INSERT INTO main.lg_stored_tables VALUES (%Q, %Q, 0, NULL) ON CONFLICT DO"
                        " UPDATE SET shape = excluded.shape, indexed_version = NULL",
                        table->name, shape);
}

gboolean
lg_schema_drop_table (LgProject *project, const char *name, GError **error)
{
  return lg_sql_run (project, error,
                     "DROP TABLE IF EXISTS main.\"%w\"; DROP TABLE IF EXISTS main.\"%w__s\";"
                     "DELETE FROM main.lg_stored_tables WHERE name = %Q;"
                     "DELETE FROM main.lg_row_index WHERE table_name = %Q;"
                     "DELETE FROM main.lg_simulation_tables WHERE table_name = %Q",
                     name, name, name, name, name);
}

GPtrArray *
lg_schema_list_columns (LgProject *project, const char *table, GError **error)
{
  sqlite3_stmt *query =
      lg_sql_prepare (project, error, SELECT_COMPUTED ("name = %Q COLLATE NOCASE"), table);

  if (!refuse_computed (project, query, error))
    return NULL;
  query = lg_sql_prepare (project, error, "SELECT name FROM pragma_table_info(%Q, 'main')", table);
  return lg_sql_collect_names (project, query, error);
}

gboolean
lg_schema_has_column (const GPtrArray *columns, const char *name)
{
  for (guint i = 0; i < columns->len; i++)
    if (g_ascii_strcasecmp (g_ptr_array_index (columns, i), name) == 0)
      return TRUE;
  return FALSE;
}

const char *
lg_schema_choose_rowid_name (const GPtrArray *columns, const char *table, GError **error)
{
  static const char *const names[] = { "_rowid_", "rowid", "oid" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (!lg_schema_has_column (columns, names[i]))
      return names[i];
  g_set_error (
      error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
      _ ("Table “%s” has columns called “rowid”, “_rowid_” and “oid”, but SQLite needs one "
         "of those names for itself. Rename one of them."),
      table);
  return NULL;
}

char *
lg_schema_dup_shape (const LgTable *table)
{
  GString *shape = g_string_new (NULL);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      lg_sql_append_name (shape, column->name);
      g_string_append_printf (shape, " %s, ", lg_type_get_name (column->type));
    }
  g_string_append (shape, "key ");
  append_key (shape, table, "", ", ");
  return g_string_free (shape, FALSE);
}
