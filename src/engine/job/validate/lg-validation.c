/* The sample goes through a preview job, so that it is read just as a real extract would be. */
#include "job/validate/lg-validation-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-model-private.h"
#include "model/sources/lg-strategy-needs.h"
#include "value/types/lg-figures.h"
#include "store/lg-deliveries-private.h"

static void
fault_free (gpointer data)
{
  LgFault *fault = data;

  g_free (fault->message);
  g_ptr_array_unref (fault->steps);
  g_free (fault);
}

LgFault *
lg_sampling_add_fault (LgSampling *sampling, const char *code, const char *format, ...)
{
  LgFault *fault = g_new (LgFault, 1);
  va_list arguments;

  va_start (arguments, format);
  *fault = (LgFault){ code, g_strdup_vprintf (format, arguments), lg_names_new (), -1 };
  va_end (arguments);
  g_ptr_array_add (sampling->outcome->faults, fault);
  return fault;
}

void
lg_fault_add_step (LgFault *fault, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (fault->steps, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
lg_fault_locate (const LgFault *fault, const char *query, guint *line, guint *column)
{
  *line = *column = 1;
  for (int i = 0; i < fault->offset && *query != '\0'; i++, query = g_utf8_next_char (query))
    {
      *line += *query == '\n';
      *column = *query == '\n' ? 1 : *column + 1;
    }
}

gboolean
lg_sampling_brings (const LgSampling *sampling, const char *column)
{
  int index = lg_table_find_column (sampling->load->table, column);

  return index >= 0 && sampling->load->binding.brought[index];
}

void
lg_sampling_advise_bringing (const LgSampling *sampling, LgFault *fault, const char *column)
{
  lg_fault_add_step (fault,
                     sampling->input->query != NULL
                         ? _ ("Add “%s” to the fields that the query selects.")
                         : _ ("Ask for a file that has “%s”."),
                     column);
  lg_fault_add_step (fault, _ ("If it comes under another name, map that header to “%s”."), column);
}

static void
add_unreadable (LgSampling *sampling, const GError *error, int offset)
{
  LgFault *fault;

  if (g_error_matches (error, LG_DATABASE_ERROR, LG_DATABASE_ERROR_QUERY))
    {
      fault = lg_sampling_add_fault (sampling, "query", _ ("The query does not run: %s"),
                                     error->message);
      fault->offset = offset;
      lg_fault_add_step (fault, offset >= 0 ? _ ("Correct the query at the marked place.")
                                            : _ ("Correct the query."));
      lg_fault_add_step (fault,
                         _ ("Check that its tables and fields exist in “%s”, and that you may "
                            "read them."),
                         sampling->input->connection);
    }
  else if (error->domain == LG_DATABASE_ERROR)
    lg_fault_add_step (lg_sampling_add_fault (sampling, "connection", "%s", error->message),
                       _ ("Make sure that “%s” leads to the database, and that you may read it."),
                       sampling->input->connection);
  else
    lg_fault_add_step (lg_sampling_add_fault (sampling, "unreadable", "%s", error->message),
                       sampling->input->query != NULL
                           ? _ ("Correct the input’s read settings or transforms.")
                           : _ ("Choose a file that exists, and read settings and transforms that "
                                "suit it."));
}

/* Previews @input alone, on @extract if it is a query. Of the rules, only the cheapest kind runs.
 */
static LgJob *
preview (const LgSampling *sampling, const LgInput *input, LgExtract *extract, guint32 n_rows,
         GError **error)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, sampling->request->project);
  LgSource *source;

  request->config = lg_config_copy (sampling->config);
  request->source = g_strdup (sampling->source->name);
  request->max_rows = n_rows;
  request->now = sampling->request->now;
  request->only = LG_ONLY_REQUIRED;
  request->n_threads = 1;
  source = lg_config_find_source (request->config, request->source);
  source->incremental = FALSE;
  g_ptr_array_set_size (source->inputs, 0);
  g_ptr_array_add (source->inputs, lg_input_copy (input));
  if (extract != NULL)
    lg_request_add_extract (request, input->table, extract);
  return lg_job_run (request, sampling->cancellable, error);
}

/* Returns: (transfer full) (nullable): a preview of the input as it was before this edit, if that
 * can still be read. Its query is only described: it may be what the edit is to speed up. */
static LgJob *
preview_unedited (const LgSampling *sampling, LgDatabase *database)
{
  g_autoptr (LgConfig) config = NULL;
  g_autoptr (LgExtract) extract = NULL;
  g_autoptr (LgRowList) no_rows = NULL;
  g_auto (GStrv) fields = NULL;
  const LgSource *source;
  const LgInput *input;

  if (sampling->request->config == NULL || sampling->request->project == NULL
      || (config = lg_project_load_config (sampling->load->job->project, NULL)) == NULL
      || (source = lg_config_find_source (config, sampling->source->name)) == NULL
      || (input = lg_items_find (source->inputs, sampling->table->name)) == NULL)
    return NULL;
  if (input->query == NULL)
    return preview (sampling, input, NULL, 1, NULL);
  if (g_strcmp0 (input->connection, sampling->input->connection) != 0
      || (fields = lg_database_describe (database, input->query, NULL)) == NULL)
    return NULL;
  no_rows = lg_row_list_new (g_strv_length (fields));
  if (!lg_row_list_seal (no_rows, NULL))
    return NULL;
  extract = lg_extract_new_for_rows ("", (const char *const *) fields, no_rows, FALSE);
  return preview (sampling, input, extract, 1, NULL);
}

/* Returns: whether a field of @column's name is there, but mapped elsewhere or ignored. */
static gboolean
is_set_aside (const LgSampling *sampling, const char *column)
{
  const GPtrArray *headers = sampling->load->result->headers;

  for (guint i = 0; i < headers->len; i++)
    if (lg_text_is_same_header (lg_item_get_name (headers->pdata[i]), column))
      return TRUE;
  return FALSE;
}

/* Adds the columns that are gone to @gone. */
static gboolean
judge_fields_kept (LgSampling *sampling, LgDatabase *database, GPtrArray *gone, GError **error)
{
  g_autoptr (LgJob) unedited = preview_unedited (sampling, database);
  const LgLoad *before =
      unedited != NULL ? lg_job_find_load (unedited, sampling->table->name) : NULL;
  const LgJob *job = sampling->load->job;
  g_autoptr (GPtrArray) past =
      lg_deliveries_load (job->project, sampling->table->name, job->source->name, error);
  const LgDelivery *last = past != NULL && past->len > 0 ? past->pdata[past->len - 1] : NULL;

  if (past == NULL)
    return FALSE;
  for (guint i = 0; i < sampling->table->columns->len; i++)
    {
      char *name = lg_table_get_column (sampling->table, i)->name;
      gboolean came =
          (before != NULL && before->binding.header_of[i] >= 0)
          || (last != NULL && last->job != 0 && lg_delivery_find_column (last, name) != NULL);
      LgFault *fault;

      if (!came || lg_sampling_brings (sampling, name) || is_set_aside (sampling, name)
          || lg_table_is_key_column (sampling->table, name))
        continue;
      fault = lg_sampling_add_fault (sampling, "field_gone",
                                     _ ("The field “%s” came before, and is gone."), name);
      lg_sampling_advise_bringing (sampling, fault, name);
      lg_fault_add_step (fault,
                         _ ("If it is gone for good, remove the column from the table “%s”."),
                         sampling->table->name);
      g_ptr_array_add (gone, name);
    }
  return TRUE;
}

/* What the headers alone would fail every job for. */
static void
judge_headers (LgSampling *sampling, GPtrArray *gone)
{
  LgFindingList *findings = sampling->load->result->findings;

  for (guint32 i = 0; i < lg_finding_list_get_size (findings); i++)
    {
      LgFinding finding;

      lg_finding_list_get (findings, i, &finding);
      if (g_str_equal (finding.rule, "structure:missing_key_column") && finding.column == NULL)
        lg_fault_add_step (lg_sampling_add_fault (sampling, "no_identifier", "%s", finding.message),
                           _ ("Add the missing field, or give it that name."));
      else if (g_str_equal (finding.rule, "structure:missing_key_column"))
        lg_sampling_advise_bringing (
            sampling,
            lg_sampling_add_fault (sampling, "no_identifier",
                                   _ ("The identifier is missing: “%s” is in the key of “%s”, but "
                                      "no field gives it."),
                                   finding.column, sampling->table->name),
            finding.column);
      else if (g_str_equal (finding.rule, "structure:duplicate_header"))
        lg_fault_add_step (lg_sampling_add_fault (sampling, "headers", "%s", finding.message),
                           _ ("Give each field a name of its own."));
      else if (g_str_equal (finding.rule, "structure:renamed_column")
               && !g_ptr_array_find_with_equal_func (gone, finding.column, g_str_equal, NULL))
        lg_sampling_advise_bringing (
            sampling, lg_sampling_add_fault (sampling, "headers", "%s", finding.message),
            finding.column);
    }
}

static void
judge_rows_and_key (LgSampling *sampling)
{
  gboolean is_query = sampling->input->query != NULL;

  if (lg_listing_get_n_rows (sampling->outcome->sample) == 0)
    {
      LgFault *fault = lg_sampling_add_fault (sampling, "no_rows",
                                              is_query ? _ ("The query returns no rows.")
                                                       : _ ("The file has no rows."));

      lg_fault_add_step (fault, is_query ? _ ("Loosen its WHERE clause and its joins.")
                                         : _ ("Check the sheet, the header row and the footer rows "
                                              "in the read settings."));
      lg_fault_add_step (fault, is_query ? _ ("Check that the tables it reads have data.")
                                         : _ ("Validate again with a file that has some."));
    }
  if (sampling->table->key->len == 0
      && !lg_source_only_checks (sampling->source, sampling->config, sampling->table))
    lg_fault_add_step (lg_sampling_add_fault (sampling, "no_identifier",
                                              _ ("The table “%s” has no key to identify its rows."),
                                              sampling->table->name),
                       _ ("Edit the table, and choose the columns that tell its rows apart."));
}

static void
add_missing_column (LgSampling *sampling, const char *column, const char *rule)
{
  LgFault *fault =
      rule != NULL
          ? lg_sampling_add_fault (
              sampling, "column_missing",
              _ ("No field gives “%s”, which the rule “%s” demands, so no row can be loaded."),
              column, rule)
          : lg_sampling_add_fault (
              sampling, "column_missing",
              _ ("No field gives “%s”, which is required, so no row can be added."), column);

  lg_sampling_advise_bringing (sampling, fault, column);
  if (rule == NULL)
    lg_fault_add_step (
        fault, _ ("If the source only updates stored rows, give it the strategy “update”."));
}

static void
judge_demanded_columns (LgSampling *sampling, const LgStep *step)
{
  LgImpact impact = step->info.impact;

  if (!step->info.enabled || (impact != LG_IMPACT_REMOVE_ROW && impact < LG_IMPACT_REMOVE_TABLE))
    return;
  for (guint i = 0; i < step->columns->len; i++)
    if (!lg_load_has_come (sampling->load, lg_columns_get (step->columns, i)))
      add_missing_column (
          sampling, lg_load_get_column_name (sampling->load, lg_columns_get (step->columns, i)),
          step->info.code);
}

/* Some rejected rows are the data's fault. When one column rejects them all, it is the source's. */
static void
judge_rejecting_column (LgSampling *sampling, const LgStep *step)
{
  const LgLoad *load = sampling->load;
  const LgRuleResult *rule = lg_table_result_find_rule (load->result, step->info.code);
  const char *column = lg_load_get_column_name (load, step->column);

  if (load->result->rows.accepted > 0 || rule == NULL || rule->count == 0
      || rule->count < load->result->rows.read)
    return;
  if (lg_sampling_brings (sampling, column))
    lg_fault_add_step (
        lg_sampling_add_fault (
            sampling, "no_row_loads",
            _ ("“%s” is empty or unreadable in every row of the sample, so none can be loaded."),
            column),
        _ ("Check the field that is mapped to “%s”, its transforms, and the column’s type and "
           "format."),
        column);
  else if (sampling->source->strategy != LG_STRATEGY_UPDATE)
    add_missing_column (sampling, column, NULL);
}

static void
judge_loadable (LgSampling *sampling)
{
  for (guint i = LG_N_FIXED_STEPS; i < sampling->load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_step (sampling->load, i);

      if (step->kind == LG_STEP_COLUMNS_EXIST
          && !lg_policies[sampling->source->strategy].lists_keys)
        judge_demanded_columns (sampling, step);
      else if (step->kind == LG_STEP_REQUIRED || step->kind == LG_STEP_TYPE)
        judge_rejecting_column (sampling, step);
    }
}

static gboolean
judge_sample (LgSampling *sampling, LgJob *job, LgDatabase *database, GError **error)
{
  g_autoptr (GPtrArray) gone = g_ptr_array_new ();

  sampling->load = lg_job_find_load (job, sampling->table->name);
  sampling->outcome->sample =
      lg_job_list_rows (job, sampling->table->name, sampling->cancellable, error);
  if (sampling->outcome->sample == NULL)
    return FALSE;
  sampling->outcome->extract = g_strdup (sampling->load->result->file);
  judge_rows_and_key (sampling);

  /* A file with nothing in it lacks every field, which would only bury that. */
  if (sampling->load->result->headers->len == 0)
    return TRUE;
  if (!lg_policies[sampling->source->strategy].lists_keys
      && !judge_fields_kept (sampling, database, gone, error))
    return FALSE;
  judge_headers (sampling, gone);
  lg_sampling_judge_subject (sampling);
  if (!lg_sampling_judge_timestamps (sampling, error))
    return FALSE;

  /* Any other fault is the likelier cause of rows that cannot be loaded. */
  if (sampling->outcome->faults->len == 0)
    judge_loadable (sampling);
  return TRUE;
}

/* Returns: whether the table suits the strategy. If not, no job would get as far as reading. */
static gboolean
judge_strategy (LgSampling *sampling)
{
  LgNeed need = lg_policy_find_need (&lg_policies[sampling->source->strategy], sampling->table,
                                     sampling->source->inputs->len);
  g_autofree char *cause = NULL;
  g_autofree char *remedy = NULL;

  if (need == LG_NEED_NOTHING)
    return TRUE;
  cause = lg_need_dup_cause (need, sampling->table);
  remedy = lg_need_dup_remedy (need, sampling->table);
  lg_fault_add_step (lg_sampling_add_fault (sampling, "strategy", "%s", cause), "%s", remedy);
  return FALSE;
}

static void
validate_input (LgSampling *sampling)
{
  const LgInput *input = sampling->input;
  guint32 n_rows = sampling->request->max_rows > 0 ? sampling->request->max_rows : LG_SAMPLE_ROWS;
  g_autoptr (LgDatabase) database = NULL;
  g_autoptr (LgExtract) extract = NULL;
  g_autoptr (LgJob) job = NULL;
  g_autoptr (GError) error = NULL;

  /* A condition chooses among stored rows, and so has no extract to go wrong. */
  if (!judge_strategy (sampling) || input->where != NULL)
    return;
  if (input->query != NULL)
    database = lg_database_open (lg_config_find_connection (sampling->config, input->connection),
                                 sampling->request->project, sampling->cancellable, &error);
  if (database != NULL)
    {
      g_autofree char *name = lg_input_dup_query_name (input);

      extract = lg_database_extract (database, name, &(LgQuery){ input->query, n_rows }, NULL, NULL,
                                     &error);
    }
  if (error == NULL)
    job = preview (sampling, input, extract, n_rows, &error);
  if (job == NULL || !judge_sample (sampling, job, database, &error))
    add_unreadable (sampling, error,
                    database != NULL ? lg_database_get_error_offset (database) : -1);
}

static void
input_validation_free (gpointer data)
{
  LgInputValidation *input = data;

  g_free (input->table);
  g_free (input->extract);
  g_clear_pointer (&input->sample, lg_listing_unref);
  g_ptr_array_unref (input->faults);
  g_free (input);
}

void
lg_validation_free (LgValidation *validation)
{
  if (validation == NULL)
    return;
  g_ptr_array_unref (validation->inputs);
  g_free (validation);
}

LgValidation *
lg_source_validate (const LgRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgConfig) config = lg_request_load_config (request, error);
  const LgSource *source = config != NULL ? lg_config_find_source (config, request->source) : NULL;
  g_autoptr (LgValidation) validation = g_new0 (LgValidation, 1);

  validation->inputs = g_ptr_array_new_with_free_func (input_validation_free);
  if (config != NULL && source == NULL)
    lg_job_refuse (error, _ ("There is no source “%s”."), request->source);
  if (source == NULL)
    return NULL;
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = source->inputs->pdata[i];
      LgInputValidation *outcome = g_new0 (LgInputValidation, 1);

      outcome->table = g_strdup (input->table);
      outcome->faults = g_ptr_array_new_with_free_func (fault_free);
      g_ptr_array_add (validation->inputs, outcome);
      validate_input (&(LgSampling){ request, config, source, input,
                                     lg_config_find_table (config, input->table), cancellable,
                                     outcome });
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      validation->n_faults += outcome->faults->len;
    }
  return g_steal_pointer (&validation);
}

char *
lg_validation_dup_verdict (const LgValidation *validation)
{
  g_autofree char *count = NULL;
  guint32 n_rows = 0;

  if (validation->n_faults > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The source has %u fault to fix.",
                                         "The source has %u faults to fix.", validation->n_faults),
                            validation->n_faults);
  for (guint i = 0; i < validation->inputs->len; i++)
    {
      const LgListing *sample = ((LgInputValidation *) validation->inputs->pdata[i])->sample;

      n_rows += sample != NULL ? lg_listing_get_n_rows (sample) : 0;
    }
  if (n_rows == 0)
    return g_strdup (_ ("The source is valid. It reads no extract, so there is no sample."));
  count = lg_count_format_fixed (n_rows);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                       "The source is valid, on a sample of %s row.",
                                       "The source is valid, on a sample of %s rows.", n_rows),
                          count);
}
