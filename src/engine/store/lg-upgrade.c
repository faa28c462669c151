/* Bringing a project of an earlier format up to date. */
#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

#include "store/lg-project-private.h"

/* Format 1 kept a source's baseline as state, named by the table, "baseline" and the source. Each
 * becomes a delivery with a row count and each column's empty cells. Findings gain their waiver
 * and standing. The schema's count is noted
 * last, or the new tables would pass for another program's work and outdate a simulation. */
static const char add_deliveries[] =
    "UPDATE main.lg_meta SET schema_version = schema_version"
    " - (SELECT schema_version FROM pragma_schema_version);"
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
    "CREATE VIEW lg_figures AS SELECT delivery, table_name AS \"table\", source, job, time, file,"
    " nullif(column_name, '') AS \"column\", figure, value"
    " FROM lg_delivery_records JOIN lg_delivery_figures ON delivery = id WHERE in_effect;"
    "DROP VIEW IF EXISTS main.lg_findings;"
    "ALTER TABLE main.lg_job_findings ADD COLUMN waiver TEXT;"
    "ALTER TABLE main.lg_job_findings ADD COLUMN known INTEGER;"
    "CREATE VIEW lg_findings AS SELECT job, table_name AS \"table\", rule, impact, row, line,"
    " key, column_name AS \"column\", value, old_value, message, tag, context,"
    " (SELECT group_concat(coalesce(part.value, ''), ', ') FROM json_each(finding.key) AS part)"
    " AS key_text, waiver, known FROM lg_job_findings AS finding;"
    "INSERT INTO main.lg_delivery_records SELECT state.rowid,"
    " substr(name, 1, instr(name, char(31)) - 1), substr(name, instr(name, char(31)) + 10), job,"
    " in_effect, started, NULL, NULL FROM main.lg_job_state AS state"
    " LEFT JOIN main.lg_job_records ON id = job WHERE undone IS NOT 1"
    " AND substr(name, instr(name, char(31)), 10) = char(31) || 'baseline' || char(31);"
    "INSERT INTO main.lg_delivery_columns (delivery, column_name) SELECT state.rowid, key"
    " FROM main.lg_job_state AS state, json_each(lg_baseline_json(state.value))"
    " WHERE state.rowid IN (SELECT id FROM main.lg_delivery_records);"
    "INSERT INTO main.lg_delivery_figures SELECT state.rowid, key,"
    " iif(key = '', 'rows', 'empty_cells'), count.value, 0"
    " FROM main.lg_job_state AS state, json_each(lg_baseline_json(state.value)) AS count"
    " WHERE state.rowid IN (SELECT id FROM main.lg_delivery_records) AND count.value >= 0;"
    "INSERT INTO main.lg_delivery_figures SELECT delivery, cells.column_name, 'empty',"
    " 1.0 * cells.value / whole.value, 0"
    " FROM main.lg_delivery_figures AS cells JOIN main.lg_delivery_figures AS whole"
    " USING (delivery) WHERE cells.figure = 'empty_cells' AND whole.figure = 'rows'"
    " AND whole.value > 0;"
    "DELETE FROM main.lg_job_state"
    " WHERE substr(name, instr(name, char(31)), 10) = char(31) || 'baseline' || char(31);"
    "UPDATE main.lg_meta SET schema_version = schema_version"
    " + (SELECT schema_version FROM pragma_schema_version)";

/* Blocks gain a shared, compressed form. Those that are there stay as they are. Jobs that wrote
 * files note which project did. Of the old ones that is not known, since this may be a copy. */
static const char share_blocks[] =
    "UPDATE main.lg_meta SET schema_version = schema_version"
    " - (SELECT schema_version FROM pragma_schema_version);"
    "ALTER TABLE main.lg_job_blocks ADD COLUMN hash BLOB;"
    "CREATE INDEX lg_job_blocks_by_hash ON lg_job_blocks (hash);"
    "CREATE TABLE lg_block_contents (hash BLOB NOT NULL UNIQUE, data BLOB NOT NULL);"
    "ALTER TABLE main.lg_job_records ADD COLUMN written_by TEXT;"
    "UPDATE main.lg_job_records SET written_by = '' WHERE instr(result, '.zip');"
    "UPDATE main.lg_meta SET schema_version = schema_version"
    " + (SELECT schema_version FROM pragma_schema_version)";

/* The first takes format 1 to format 2, and so on. Once released, a step never changes. */
const char *const lg_upgrade_steps[] = { add_deliveries, share_blocks, NULL };

G_STATIC_ASSERT (G_N_ELEMENTS (lg_upgrade_steps) == LG_PROJECT_FORMAT);

/* Gives a baseline of format 1 as a JSON object: each column's nulls, and its rows under "". */
static void
convert_baseline (sqlite3_context *context, int n_arguments, sqlite3_value **arguments)
{
  gconstpointer data = sqlite3_value_blob (arguments[0]);
  g_autoptr (GBytes) bytes = g_bytes_new (data, sqlite3_value_bytes (arguments[0]));
  g_autoptr (GVariant) baseline =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE ("(xa{sx})"), bytes, FALSE));
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), object);
  g_autoptr (GVariantIter) columns = NULL;
  const char *name;
  gint64 count;

  g_variant_get (baseline, "(xa{sx})", &count, &columns);
  json_object_set_int_member (object, "", count);
  while (g_variant_iter_next (columns, "{&sx}", &name, &count))
    json_object_set_int_member (object, name, count);
  sqlite3_result_text (context, json_to_string (node, FALSE), -1, g_free);
}

static gboolean
back_up_and_upgrade (LgProject *project, int format, const char *const *steps, GError **error)
{
  g_autofree char *ending = g_strdup_printf (".format-%d", format);
  g_autofree char *backup = lg_project_dup_spare_path (project, ending);
  gboolean ok = lg_project_back_up (project, backup, error);

  sqlite3_create_function (project->db, "lg_baseline_json", 1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                           NULL, convert_baseline, NULL, NULL);
  for (; ok && steps[format - 1] != NULL; format++)
    ok = lg_sql_run (project, error, "%s; PRAGMA main.user_version = %d", steps[format - 1],
                     format + 1);
  if (!ok)
    g_prefix_error (error, "%s ", _ ("The project needs an upgrade, which could not be made."));
  return ok;
}

gboolean
lg_project_upgrade (LgProject *project, const char *const *steps, GError **error)
{
  gint64 format = 0;

  /* One lock from here on, so that the backup is exactly what gets upgraded. */
  if (!lg_project_begin_read (project, error))
    return FALSE;

  gboolean ok = lg_sql_query_integer (project, &format, error, "PRAGMA main.user_version");
  if (ok && format < 1)
    ok = lg_project_fail_damaged (project, error);
  if (ok && format <= g_strv_length ((GStrv) steps))
    ok = back_up_and_upgrade (project, (int) format, steps, error);
  return lg_project_end (project, ok, error);
}
