/* From a request and its source to a load for each extract. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "job/lg-job-paths.h"
#include "job/stages/lg-fixing-private.h"
#include "job/sources/lg-sources-private.h"
#include "store/lg-stored-rows.h"

static const LgTable *
find_table (const LgJob *job, const char *name, GError **error)
{
  const LgTable *table = lg_config_find_table (job->config, name);
  g_autoptr (GString) names = g_string_new (NULL);

  if (table != NULL)
    return table;
  for (guint i = 0; i < job->config->tables->len; i++)
    g_string_append_printf (names, i > 0 ? ", %s" : "%s",
                            ((const LgTable *) job->config->tables->pdata[i])->name);
  if (names->len == 0)
    lg_job_refuse (error, _ ("There are no tables yet. Import rules, or create a table."));
  else if (name == NULL)
    lg_job_refuse (error, _ ("Say which table the file is for, as TABLE=FILE. The tables are: %s."),
                   names->str);
  else
    lg_job_refuse (error, _ ("There is no table “%s”. The tables are: %s."), name, names->str);
  return NULL;
}

static GPtrArray *
list_expected_headers (const LgTable *table, const LgInput *input)
{
  GPtrArray *headers = g_ptr_array_new ();

  for (guint i = 0; i < table->columns->len; i++)
    g_ptr_array_add (headers, lg_table_get_column (table, i)->name);
  for (guint i = 0; input != NULL && i < input->map->len; i++)
    g_ptr_array_add (headers, ((LgMapping *) input->map->pdata[i])->header);
  if (input != NULL && input->custom_key->name != NULL)
    g_ptr_array_add (headers, input->custom_key->name);
  g_ptr_array_add (headers, NULL);
  return headers;
}

/* Stored keys are ours already, so nothing that reads or translates a file applies to them. */
static LgInput *
copy_choice (const LgInput *chosen)
{
  LgInput *input = lg_input_new (chosen->table, NULL);

  lg_input_take_handling (input, chosen);
  g_ptr_array_set_size (input->transforms, 0);
  input->where = lg_condition_copy (chosen->where);
  return input;
}

/* @chosen (nullable) is the input whose condition gave the extract. */
static gboolean
add_load (LgJob *job, const LgTable *table, LgExtract *extract, const LgInput *chosen,
          GError **error)
{
  g_autoptr (GPtrArray) expected = NULL;
  gboolean is_only_checked = lg_source_only_checks (job->source, job->config, table);
  LgLoad *load;

  if (lg_job_find_load (job, table->name) != NULL)
    return lg_job_refuse (error, _ ("The table “%s” is given two extracts. Load them one by one."),
                          table->name);
  if (job->result->mode != LG_MODE_TEST && !is_only_checked && !lg_table_require_key (table, error))
    return FALSE;
  load = lg_job_ensure_load (job, table, error);
  if (load == NULL)
    return FALSE;

  if (is_only_checked)
    g_ptr_array_add (
        load->binding.notes,
        g_strdup (_ ("This sheet’s table has no key, so its rows are checked but not stored.")));
  job->n_extracts++;
  load->extract = lg_extract_ref (extract);
  lg_extract_limit_threads (extract, job->n_threads);
  if (lg_request_keeps_evidence (job->request))
    lg_extract_start_sha256 (extract);
  load->result->input = chosen != NULL
                            ? copy_choice (chosen)
                            : lg_job_combine_settings (job, table, lg_extract_get_name (extract));
  load->result->file =
      job->validating || chosen != NULL ? NULL : g_strdup (lg_extract_get_name (extract));
  load->result->path = g_strdup (lg_extract_get_path (extract));
  load->result->stamp = g_strdup (lg_extract_get_stamp (extract));
  load->binding.is_as_stored = job->request->by_hand;
  lg_load_adapt_to_own_rows (load);
  expected = list_expected_headers (table, load->result->input);
  load->reader = lg_reader_open_for_preview (extract, load->result->input->read,
                                             (const char *const *) expected->pdata,
                                             job->request->max_rows, job->cancellable, error);
  if (load->reader == NULL)
    return FALSE;
  lg_load_map_headers (load);
  if (job->policy->deletes_lacking && lg_load_is_sent_back (load))
    return lg_job_refuse (
        error,
        _ ("%s holds only the rows that were sent back to be corrected, so as the "
           "full list it would delete all others. Load it as only changes, with "
           "the strategy “merge”."),
        lg_extract_get_name (extract));
  if (!lg_load_prepare_spellings (load, error))
    return FALSE;
  lg_load_prepare_fixes (load);
  return lg_load_prepare_transforms (load, error);
}

static gboolean
is_named_after (const char *member, const char *table)
{
  g_autofree char *name = g_path_get_basename (member);

  name[strcspn (name, ".")] = '\0';
  return lg_text_is_same_header (name, table);
}

/* Feeds @table, or every table if it is NULL, from the members that are named after them. */
static gboolean
add_members (LgJob *job, const char *table_name, LgExtract *zip, GError **error)
{
  const char *const *members = lg_extract_get_members (zip);
  g_autofree char *listed = g_strjoinv (", ", (GStrv) members);
  guint n_before = job->n_extracts;

  for (const char *const *member = members; *member != NULL; member++)
    {
      const LgTable *table = NULL;
      g_autoptr (LgExtract) extract = NULL;

      for (guint i = 0; i < job->config->tables->len && table == NULL; i++)
        if (is_named_after (*member, ((const LgTable *) job->config->tables->pdata[i])->name))
          table = job->config->tables->pdata[i];
      if (table == NULL && table_name == NULL)
        return lg_job_refuse (error,
                              _ ("%s holds “%s”, which is not named after a table. Rename it, or "
                                 "say which tables the zip feeds, as TABLE=FILE."),
                              lg_extract_get_name (zip), *member);
      if (table == NULL || (table_name != NULL && !g_str_equal (table->name, table_name)))
        continue;
      extract = lg_extract_open_member (zip, *member, job->cancellable, error);
      if (extract == NULL || !add_load (job, table, extract, NULL, error))
        return FALSE;
    }
  return job->n_extracts > n_before
         || lg_job_refuse (error, _ ("%s holds no file named after the table “%s”, only: %s."),
                           lg_extract_get_name (zip), table_name, listed);
}

static gboolean
add_extract (LgJob *job, const char *table_name, const char *path, LgExtract *given, GError **error)
{
  g_autoptr (LgExtract) extract =
      given != NULL ? lg_extract_ref (given)
                    : (job->request->max_rows > 0 ? lg_extract_open_for_preview : lg_extract_open) (
                        path, job->cancellable, error);
  const LgTable *table;

  if (extract == NULL)
    return FALSE;
  if (lg_extract_get_members (extract) != NULL)
    return add_members (job, table_name, extract, error);
  if (table_name == NULL && job->source != NULL && job->source->inputs->len == 1)
    table_name = ((const LgInput *) job->source->inputs->pdata[0])->table;
  if (table_name == NULL && job->config->tables->len == 1)
    table_name = ((const LgTable *) job->config->tables->pdata[0])->name;
  table = find_table (job, table_name, error);
  return table != NULL && add_load (job, table, extract, NULL, error);
}

static gboolean
add_queried (LgJob *job, const LgInput *input, const LgQueried *queried, GError **error)
{
  LgLoad *load;

  if (!add_extract (job, input->table, NULL, queried->extract, error))
    return FALSE;
  load = lg_job_find_load (job, input->table);
  load->result->input->connection = g_strdup (input->connection);
  load->result->input->query = g_strdup (input->query);
  if (queried->note != NULL)
    g_ptr_array_add (load->binding.notes, g_strdup (queried->note));
  return TRUE;
}

static gboolean
add_chosen (LgJob *job, const LgInput *input, GError **error)
{
  g_autoptr (LgExtract) keys = lg_job_choose_rows (job, input, error);

  return keys != NULL
         && add_load (job, lg_config_find_table (job->config, input->table), keys, input, error);
}

static void
note_match (LgJob *job, const LgInput *input, const char *path)
{
  g_autofree char *named = lg_input_dup_path (input, lg_project_get_path (job->project));
  g_autofree char *name = g_filename_display_basename (path);

  if (!g_str_equal (named, path))
    g_ptr_array_add (lg_job_find_load (job, input->table)->binding.notes,
                     g_strdup_printf (_ ("“%s” was read, as the newest match."), name));
}

static gboolean
add_source_inputs (LgJob *job, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GArray) queried = lg_job_run_queries (job, &failure);

  /* The job goes on to be recorded, with no extract: half of one must not be judged. */
  if (g_error_matches (failure, LG_DATABASE_ERROR, LG_DATABASE_ERROR_LOST))
    {
      lg_job_fail (job, LG_STAGE_READ, "%s", failure->message);
      return TRUE;
    }
  if (queried == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  for (guint i = 0; i < job->source->inputs->len; i++)
    {
      const LgInput *input = job->source->inputs->pdata[i];
      g_autofree char *path = NULL;

      if (input->query != NULL || input->where != NULL)
        {
          if (!(input->where != NULL
                    ? add_chosen (job, input, error)
                    : add_queried (job, input, &g_array_index (queried, LgQueried, i), error)))
            return FALSE;
          continue;
        }
      if (input->file == NULL)
        return lg_job_refuse (error, _ ("The source “%s” names no file for “%s”. Give it one."),
                              job->source->name, input->table);
      path = lg_job_find_input_file (job, input, error);
      if (path == NULL || !add_extract (job, input->table, path, NULL, error))
        return FALSE;
      note_match (job, input, path);
    }
  return job->n_extracts > 0
         || lg_job_refuse (error, _ ("The source “%s” has no inputs. Add one."), job->source->name);
}

static gboolean
keep_stored_row (gint64 rowid, const LgCell *cells, gpointer rows, GError **error)
{
  lg_row_list_append (rows, cells);
  return TRUE;
}

static gboolean
add_stored_table (LgJob *job, const LgTable *table, GError **error)
{
  g_autoptr (LgRowList) rows = lg_row_list_new (table->columns->len);
  g_autoptr (GPtrArray) headers = list_expected_headers (table, NULL);
  g_autoptr (LgExtract) extract = NULL;

  if (!lg_stored_rows_scan (job->project, table, NULL, table->columns->len, job->request->max_rows,
                            keep_stored_row, rows, error)
      || !lg_row_list_seal (rows, error))
    return FALSE;
  extract = lg_extract_new_for_rows (table->name, (const char *const *) headers->pdata, rows, TRUE);
  return add_load (job, table, extract, NULL, error);
}

static gboolean
add_stored_tables (LgJob *job, GError **error)
{
  const GPtrArray *names = job->request->tables;
  guint n_tables = names->len > 0 ? names->len : job->config->tables->len;

  if (job->request->project == NULL)
    return lg_job_refuse (error, _ ("Name a file to check: only a project has stored rows."));
  if (n_tables == 0)
    return find_table (job, NULL, error) != NULL;
  for (guint i = 0; i < n_tables; i++)
    {
      const LgTable *table =
          names->len > 0 ? find_table (job, names->pdata[i], error) : job->config->tables->pdata[i];

      if (table == NULL
          || (lg_job_find_load (job, table->name) == NULL && !add_stored_table (job, table, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_mapped_columns (const LgJob *job, GError **error)
{
  for (guint i = 0; i < job->request->map->len && job->n_extracts > 0; i++)
    {
      const LgMapping *mapping = job->request->map->pdata[i];
      gboolean known = mapping->column == NULL;

      for (guint l = 0; l < job->n_extracts && !known; l++)
        known = lg_table_find_column (lg_job_get_load (job, l)->table, mapping->column) >= 0;
      if (!known)
        return lg_job_refuse (error, _ ("“%s” is mapped to “%s”, but there is no such column."),
                              mapping->header, mapping->column);
    }
  return TRUE;
}

gboolean
lg_job_open_inputs (LgJob *job, GError **error)
{
  const GPtrArray *extracts = job->request->extracts;

  if (job->validating)
    return add_stored_tables (job, error);
  if (!lg_due_check_not_run (job->project, job->request, error))
    return FALSE;
  for (guint i = 0; i < extracts->len; i++)
    {
      const LgRequestedExtract *requested = extracts->pdata[i];

      if (!add_extract (job, requested->table, requested->path, requested->extract, error))
        return FALSE;
    }
  return (extracts->len > 0 || add_source_inputs (job, error)) && check_mapped_columns (job, error);
}

gboolean
lg_job_note_sha256 (LgJob *job, LgResult *result, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < job->n_extracts; i++)
    {
      const LgLoad *load = lg_job_get_load (job, i);

      if (!lg_extract_finish_sha256 (load->extract,
                                     &lg_result_find_table (result, load->table->name)->sha256,
                                     cancellable, error))
        return FALSE;
    }
  return TRUE;
}
