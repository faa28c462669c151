#include "report/lg-outbound.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "report/lg-csv-writer.h"
#include "report/lg-sink-private.h"
#include "store/lg-files.h"

static const char *const guard_log_headers[LG_GUARD_LOG_N_CELLS + 1] = {
  [LG_GUARD_LOG_KEY] = "key",
  [LG_GUARD_LOG_TABLE] = "table",
  [LG_GUARD_LOG_PARENT_KEY] = "parent_key",
  [LG_GUARD_LOG_PARENT_TABLE] = "parent_table",
  [LG_GUARD_LOG_SOURCE_KEY] = "source_key",
  [LG_GUARD_LOG_GUARD_NAME] = "guard_name",
  [LG_GUARD_LOG_GUARD_CODE] = "guard_code",
  [LG_GUARD_LOG_COLUMN] = "column",
  [LG_GUARD_LOG_OLD_VALUE] = "old_value",
  [LG_GUARD_LOG_NEW_VALUE] = "new_value",
};

static char *
dup_source_name (const LgResult *result)
{
  return lg_output_dup_safe_name (result->source != NULL ? result->source : "adhoc");
}

static char *
dup_time (const LgResult *result)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (result->started / G_USEC_PER_SEC);

  return g_date_time_format (time, "%Y%m%dT%H%M%SZ");
}

/* Returns: (transfer full): the folder @name in @parent, as private as @project. One that is there
 * already is closed to others too, for the sake of the files in it. */
static char *
make_folder (const char *parent, const char *name, const char *project, GError **error)
{
  g_autofree char *folder = g_build_filename (parent, name, NULL);

  if (g_mkdir_with_parents (folder, 0777) != 0)
    {
      const char *cause = g_strerror (errno);
      g_autofree char *shown = g_filename_display_name (folder);

      g_set_error (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE,
                   _ ("Cannot create the folder “%s”: %s. Choose another output folder."), shown,
                   cause);
      return NULL;
    }
  lg_file_keep_private (folder, project);
  return g_steal_pointer (&folder);
}

/* Sets @path to that of the zip, which is outbound/@kind/@name in @folder. */
static LgSink *
open_zip (const char *folder, const char *kind, const char *name, const LgResult *result,
          char **path, GCancellable *cancellable, GError **error)
{
  g_autofree char *outbound = make_folder (folder, "outbound", result->project, error);
  g_autofree char *inner =
      outbound != NULL ? make_folder (outbound, kind, result->project, error) : NULL;

  if (inner == NULL)
    return NULL;
  *path = g_build_filename (inner, name, NULL);
  return lg_sink_open (result->project, *path, LG_SINK_LARGE_ZIP, cancellable, error);
}

/* @rows: (nullable): indexes into @values; NULL for all. */
static gboolean
write_member (LgSink *zip, const char *name, const char *const *headers, LgRowList *values,
              const GArray *rows, GError **error)
{
  GString *text = lg_sink_get_text (zip);
  guint n_cells = lg_row_list_get_n_cells (values);
  guint32 n_rows = rows != NULL ? rows->len : lg_row_list_get_n_rows (values);
  g_autofree LgCell *cells = g_new (LgCell, n_cells);

  if (!lg_sink_start_member (zip, name, error))
    return FALSE;
  g_string_append (text, LG_CSV_BOM);
  lg_csv_append_header (text, &lg_csv_review, headers);
  for (guint32 i = 0; i < n_rows; i++)
    {
      lg_row_list_get (values, rows != NULL ? g_array_index (rows, guint32, i) : i, cells);
      lg_csv_append_row (text, &lg_csv_review, cells, n_cells);
      if (!lg_sink_drain (zip, error))
        return FALSE;
    }
  return TRUE;
}

/* Two tables can have the same safe name, and a member must not hide another. */
static const char *
claim_member_name (GHashTable *taken, const LgOutboundRows *member)
{
  g_autofree char *stem = lg_output_dup_safe_name (member->table->name);
  const char *suffix = member->deleted ? ".deleted.csv" : ".csv";
  char *name = g_strconcat (stem, suffix, NULL);

  for (guint n = 2; g_hash_table_contains (taken, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%u%s", stem, n, suffix);
    }
  g_hash_table_add (taken, name);
  return name;
}

static gboolean
write_tables (LgSink *zip, const LgOutboundRows *members, guint n_members, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const LgOutboundRows *member = members; member < members + n_members; member++)
    {
      guint n_columns = member->table->columns->len;
      g_autofree const char **headers = g_new0 (const char *, n_columns + 1);

      for (guint i = 0; i < n_columns; i++)
        headers[i] = lg_table_get_column (member->table, i)->name;
      if (!write_member (zip, claim_member_name (taken, member), headers, member->values,
                         member->rows, error))
        return FALSE;
    }
  return TRUE;
}

char *
lg_outbound_write_simulation (const char *folder, const LgResult *result,
                              const LgOutboundRows *members, guint n_members,
                              GCancellable *cancellable, GError **error)
{
  g_autofree char *source = dup_source_name (result);
  g_autofree char *system =
      lg_output_dup_safe_name (result->system != NULL ? result->system : source);
  g_autofree char *time = dup_time (result);
  g_autofree char *name =
      g_strdup_printf ("%s-%s-data-load-simulation-%s-job%" G_GINT64_FORMAT ".zip", system, source,
                       time, result->job);
  g_autofree char *path = NULL;
  g_autoptr (LgSink) zip =
      open_zip (folder, "data_load_simulation", name, result, &path, cancellable, error);

  if (zip == NULL || !write_tables (zip, members, n_members, error) || !lg_sink_finish (zip, error))
    return NULL;
  return g_steal_pointer (&path);
}

char *
lg_outbound_write_guard_log (const char *folder, const LgResult *result, LgRowList *log,
                             GCancellable *cancellable, GError **error)
{
  g_autofree char *source = dup_source_name (result);
  g_autofree char *time = dup_time (result);
  g_autofree char *name =
      g_strdup_printf ("%s-%s-job-%" G_GINT64_FORMAT ".zip", source, time, result->job);
  g_autofree char *path = NULL;
  g_autoptr (LgSink) zip =
      open_zip (folder, "job_validation_rules", name, result, &path, cancellable, error);

  if (zip == NULL || !write_member (zip, "guard_log.csv", guard_log_headers, log, NULL, error)
      || !lg_sink_finish (zip, error))
    return NULL;
  return g_steal_pointer (&path);
}
