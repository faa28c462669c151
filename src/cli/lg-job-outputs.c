#include "lg-job-outputs.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "job/lg-job-paths.h"
#include "job/run/lg-upload.h"
#include "lg-output-paths.h"
#include "print/lg-terminal.h"
#include "report/lg-report.h"
#include "report/lg-upload-files.h"

void
lg_job_outputs_add (LgJobOutputs *outputs, LgCli *cli)
{
  const GOptionEntry entries[] = {
    { "findings", 0, 0, G_OPTION_ARG_FILENAME, &outputs->findings,
      N_ ("Write every finding to a .jsonl, .csv, .xlsx, .html or .xml (JUnit) file"), N_ ("OUT") },
    { "accepted", 0, 0, G_OPTION_ARG_FILENAME, &outputs->accepted,
      N_ ("Write the accepted rows as CSV, as they would be stored"), N_ ("OUT") },
    { "as-sent", 0, 0, G_OPTION_ARG_NONE, &outputs->as_sent,
      N_ ("Keep the extract’s headers, spellings and separator in the accepted rows"), NULL },
    { "layout", 0, 0, G_OPTION_ARG_STRING, &outputs->layout,
      N_ ("Shape the accepted rows by this layout; what it cannot write exactly is a finding"),
      N_ ("NAME") },
    { "rejected", 0, 0, G_OPTION_ARG_FILENAME, &outputs->rejected,
      N_ ("Write the rejected rows as written, to be fixed and loaded again"), N_ ("OUT") },
    G_OPTION_ENTRY_NULL,
  };

  outputs->tables = g_ptr_array_new_with_free_func (g_free);
  outputs->inputs = g_ptr_array_new_with_free_func (g_free);
  g_option_context_add_main_entries (cli->options, entries, GETTEXT_PACKAGE);
}

void
lg_job_outputs_clear (LgJobOutputs *outputs)
{
  g_clear_pointer (&outputs->inputs, g_ptr_array_unref);
  g_clear_pointer (&outputs->tables, g_ptr_array_unref);
  g_free (outputs->findings);
  g_free (outputs->accepted);
  g_free (outputs->rejected);
  g_free (outputs->layout);
}

/* A job without files or a source may be a run of all sources. */
static void
protect_sources (LgJobOutputs *outputs, const LgRequest *request, const LgConfig *config)
{
  for (guint s = 0; s < config->sources->len; s++)
    {
      const LgSource *source = g_ptr_array_index (config->sources, s);
      gboolean runs = request->source != NULL ? g_str_equal (source->name, request->source)
                                              : request->extracts->len == 0;

      for (guint i = 0; runs && i < source->inputs->len; i++)
        {
          const LgInput *input = g_ptr_array_index (source->inputs, i);

          if (request->extracts->len == 0)
            g_ptr_array_add (outputs->tables, g_strdup (input->table));
          if (input->file != NULL)
            g_ptr_array_extend_and_steal (outputs->inputs,
                                          lg_input_list_files (input, request->project));
        }
    }
}

/* Checks an output's @paths, and moves them to those that are @taken. */
static gboolean
claim (GPtrArray *taken, GPtrArray *paths, const GPtrArray *inputs, GError **error)
{
  g_autoptr (GPtrArray) own = paths;

  for (guint i = 0; i < own->len; i++)
    {
      /* The job may write no table's own file, and there may be no room for one: /dev/stdout. */
      if ((i == 0 || g_file_test (own->pdata[i], G_FILE_TEST_EXISTS))
          && !lg_cli_check_output (own->pdata[i], inputs, error))
        return FALSE;
      if (g_ptr_array_find_with_equal_func (taken, own->pdata[i], lg_cli_is_same_file, NULL))
        return lg_cli_misuse (error, _ ("Two outputs are named “%s”. Give each its own name."),
                              (char *) own->pdata[i]);
    }
  g_ptr_array_extend_and_steal (taken, g_steal_pointer (&own));
  return TRUE;
}

/* Returns: (transfer full): all that an output may write, its @path (nullable) first. Rows go to
 * NAME.TABLE.csv if there are several @tables (nullable), and mended rows come back under those
 * names. */
static GPtrArray *
list_paths (const char *path, const GPtrArray *tables)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  if (path == NULL)
    return paths;
  g_ptr_array_add (paths, g_strdup (path));
  /* Beside a device, such as /dev/null, nothing could be written. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return paths;
  for (guint i = 0; tables != NULL && tables->len > 1 && i < tables->len; i++)
    g_ptr_array_add (paths, lg_export_dup_table_path (path, ((LgTable *) tables->pdata[i])->name));
  return paths;
}

static gboolean
check_is_no_workbook (const char *path, GError **error)
{
  const char *dot = path != NULL ? strrchr (path, '.') : NULL;

  return dot == NULL || g_ascii_strcasecmp (dot, ".xlsx") != 0
         || lg_cli_misuse (
             error,
             _ ("Rows are written as CSV, so “%s” would not open. End the name with "
                ".csv, or make a workbook of rejected rows with “report --supplier”."),
             path);
}

/* Returns: whether the job loads @table, or may, as from a zip. */
static gboolean
may_load (const LgJobOutputs *outputs, const char *table)
{
  return outputs->tables->len == 0
         || g_ptr_array_find_with_equal_func (outputs->tables, table, g_str_equal, NULL);
}

static gboolean
discard (const char *path, GError **error)
{
  /* A link stays, as it may be where the uploader looks. */
  g_autofree char *target = realpath (path, NULL);

  if (target == NULL || !g_file_test (target, G_FILE_TEST_IS_REGULAR)
      || g_str_has_prefix (path, "/dev/") || g_unlink (target) == 0)
    return TRUE;
  return lg_fail (error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED,
                  _ ("The earlier “%s” cannot be removed: %s. Choose another name."), path,
                  g_strerror (errno));
}

/* Earlier accepted rows go before the job runs, so that however it ends, none are left to upload.
 */
static gboolean
discard_accepted (const LgJobOutputs *outputs, const GPtrArray *tables, GError **error)
{
  if (outputs->accepted == NULL)
    return TRUE;
  for (guint i = 0; tables->len > 1 && outputs->tables->len != 1 && i < tables->len; i++)
    {
      const char *table = ((const LgTable *) tables->pdata[i])->name;
      g_autofree char *path = lg_export_dup_table_path (outputs->accepted, table);

      if (may_load (outputs, table) && !discard (path, error))
        return FALSE;
    }
  return discard (outputs->accepted, error);
}

/* Returns: (transfer full): the parts that an earlier upload left, for each of @tables. */
static GPtrArray *
list_earlier_parts (const LgJobOutputs *outputs, const GPtrArray *tables)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func (g_free);
  gboolean has_plain = FALSE;

  for (guint i = 0; outputs->accepted != NULL && i < tables->len; i++)
    {
      const LgTable *table = tables->pdata[i];
      const LgUploadLayout *layout = lg_table_find_layout (table, outputs->layout);
      g_autofree char *own = lg_export_dup_table_path (outputs->accepted, table->name);

      if (layout == NULL || !may_load (outputs, table->name))
        continue;
      if (!has_plain)
        g_ptr_array_extend_and_steal (parts,
                                      lg_upload_list_earlier_parts (layout, outputs->accepted));
      has_plain = TRUE;
      if (tables->len > 1 && outputs->tables->len != 1)
        g_ptr_array_extend_and_steal (parts, lg_upload_list_earlier_parts (layout, own));
    }
  return parts;
}

static gboolean
discard_parts (const LgJobOutputs *outputs, const GPtrArray *tables, GError **error)
{
  g_autoptr (GPtrArray) parts = list_earlier_parts (outputs, tables);

  for (guint i = 0; i < parts->len; i++)
    if (!discard (parts->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
check_accepted_ending (const LgJobOutputs *outputs, const GPtrArray *tables, GError **error)
{
  if (outputs->layout == NULL)
    return check_is_no_workbook (outputs->accepted, error);
  for (guint i = 0; outputs->accepted != NULL && i < tables->len; i++)
    {
      const LgTable *table = tables->pdata[i];
      const LgUploadLayout *layout = lg_table_find_layout (table, outputs->layout);

      if (layout != NULL && may_load (outputs, table->name)
          && !lg_upload_check_ending (layout, outputs->accepted, error))
        return FALSE;
    }
  return TRUE;
}

void
lg_job_outputs_give_up (const LgJobOutputs *outputs, const LgRequest *request)
{
  /* Without the rules, a source's files are not known, and the output could be one of them. */
  if (outputs->accepted != NULL && request->source == NULL
      && lg_cli_check_output (outputs->accepted, outputs->inputs, NULL))
    discard (outputs->accepted, NULL);
}

gboolean
lg_job_outputs_check (LgJobOutputs *outputs, const LgRequest *request, GError **error)
{
  g_autoptr (GPtrArray) taken = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LgConfig) config = NULL;
  GPtrArray *inputs = outputs->inputs;

  if (outputs->as_sent && outputs->accepted == NULL)
    return lg_cli_misuse (error,
                          _ ("--as-sent shapes the rows of --accepted, which is not given."));
  if (outputs->as_sent && outputs->layout != NULL)
    return lg_cli_misuse (error, _ ("Give either --as-sent or --layout."));
  if (outputs->findings == NULL && outputs->accepted == NULL && outputs->rejected == NULL)
    return TRUE;
  config = lg_request_load_config (request, error);
  if (config == NULL)
    {
      lg_job_outputs_give_up (outputs, request);
      return FALSE;
    }
  protect_sources (outputs, request, config);
  return claim (taken, list_paths (outputs->findings, NULL), inputs, error)
         && claim (taken, list_paths (outputs->accepted, config->tables), inputs, error)
         && claim (taken, list_earlier_parts (outputs, config->tables), inputs, error)
         && claim (taken, list_paths (outputs->rejected, config->tables), inputs, error)
         && (outputs->findings == NULL || lg_report_check_path (outputs->findings, error))
         && check_accepted_ending (outputs, config->tables, error)
         && check_is_no_workbook (outputs->rejected, error)
         && discard_accepted (outputs, config->tables, error)
         && discard_parts (outputs, config->tables, error);
}

/* The files of the tables before one that fails go again. */
static gboolean
write_uploads (const LgJobOutputs *outputs, LgJob *job, GCancellable *cancellable, GError **error)
{
  const GPtrArray *tables = lg_job_get_config (job)->tables;

  if (lg_job_write_uploads (job, outputs->accepted, cancellable, error))
    return TRUE;
  if (lg_job_get_result (job)->tables->len > 1 && discard_accepted (outputs, tables, NULL))
    discard_parts (outputs, tables, NULL);
  return FALSE;
}

gboolean
lg_job_outputs_write (const LgJobOutputs *outputs, LgJob *job, GCancellable *cancellable,
                      GError **error)
{
  const LgResult *result = lg_job_get_result (job);
  LgExport accepted = outputs->as_sent ? LG_EXPORT_ACCEPTED_AS_SENT : LG_EXPORT_ACCEPTED;

  if (outputs->findings != NULL && !lg_report_write (result, outputs->findings, cancellable, error))
    return FALSE;
  if (outputs->rejected != NULL
      && !lg_job_export (job, NULL, LG_EXPORT_REJECTED, outputs->rejected, cancellable, error))
    return FALSE;
  if (outputs->accepted == NULL)
    return TRUE;
  if (result->status != LG_STATUS_FAILED && result->status != LG_STATUS_SKIPPED)
    return outputs->layout != NULL
               ? write_uploads (outputs, job, cancellable, error)
               : lg_job_export (job, NULL, accepted, outputs->accepted, cancellable, error);
  lg_print_message (LG_STYLE_PLAIN,
                    _ ("“%s” was not written, because the job was stopped or failed."),
                    outputs->accepted);
  return TRUE;
}
