#include "lg-job-outputs.h"

#include <glob.h>

#include "lg-terminal.h"
#include "report/lg-output.h"
#include "report/lg-report.h"
#include "store/lg-project.h"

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
    { "rejected", 0, 0, G_OPTION_ARG_FILENAME, &outputs->rejected,
      N_ ("Write the rejected rows as written, to be mended and loaded again"), N_ ("OUT") },
    G_OPTION_ENTRY_NULL,
  };

  outputs->inputs = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_option_context_add_main_entries (cli->options, entries, GETTEXT_PACKAGE);
}

void
lg_job_outputs_clear (LgJobOutputs *outputs)
{
  g_clear_pointer (&outputs->inputs, g_ptr_array_unref);
  g_free (outputs->findings);
  g_free (outputs->accepted);
  g_free (outputs->rejected);
}

static void
protect_source_files (GPtrArray *inputs, const LgSource *source, const char *folder)
{
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = g_ptr_array_index (source->inputs, i);
      g_autofree char *pattern = NULL;
      glob_t matches = { 0 };

      if (input->file == NULL)
        continue;
      pattern = g_canonicalize_filename (input->file, folder);
      g_ptr_array_add (inputs, g_strdup (pattern));
      if (glob (pattern, GLOB_NOSORT, NULL, &matches) == 0)
        for (gsize m = 0; m < matches.gl_pathc; m++)
          g_ptr_array_add (inputs, g_strdup (matches.gl_pathv[m]));
      globfree (&matches);
    }
}

/* A job without files or a source may be a run of all sources. */
static void
protect_sources (GPtrArray *inputs, const LgRequest *request, const LgConfig *config)
{
  g_autofree char *rules = g_canonicalize_filename (g_ptr_array_index (inputs, 0), NULL);
  g_autofree char *folder = g_path_get_dirname (rules);

  for (guint i = 0; i < config->sources->len; i++)
    {
      const LgSource *source = g_ptr_array_index (config->sources, i);

      if (request->source != NULL ? g_str_equal (source->name, request->source)
                                  : request->extracts->len == 0)
        protect_source_files (inputs, source, folder);
    }
}

/* Rows of several tables go to NAME.TABLE.csv, and mended rows come back under those names. */
static gboolean
check_rows_path (const char *path, const LgConfig *config, const char *const *inputs,
                 GError **error)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *stem =
      dot != NULL && strchr (dot, '/') == NULL ? g_strndup (path, dot - path) : g_strdup (path);

  if (dot != NULL && g_ascii_strcasecmp (dot, ".xlsx") == 0)
    return lg_cli_misuse (error,
                          _ ("Rows are written as CSV, so “%s” would not open. End the name with "
                             ".csv, or make a workbook of rejected rows with “report --supplier”."),
                          path);
  for (guint i = 0; config->tables->len > 1 && i < config->tables->len; i++)
    {
      const LgTable *table = g_ptr_array_index (config->tables, i);
      g_autofree char *name = lg_output_dup_safe_name (table->name);
      g_autofree char *own = g_strconcat (stem, ".", name, ".csv", NULL);

      if (g_file_test (own, G_FILE_TEST_EXISTS) && !lg_cli_check_output (own, inputs, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_job_outputs_check (LgJobOutputs *outputs, const LgRequest *request, GError **error)
{
  const char *const paths[] = { outputs->findings, outputs->accepted, outputs->rejected };
  g_autoptr (LgConfig) config = NULL;
  const char *const *inputs;

  if (outputs->as_sent && outputs->accepted == NULL)
    return lg_cli_misuse (error,
                          _ ("--as-sent shapes the rows of --accepted, which is not given."));
  if (outputs->findings == NULL && outputs->accepted == NULL && outputs->rejected == NULL)
    return TRUE;
  config = lg_request_load_config (request, error);
  if (config == NULL)
    return FALSE;
  protect_sources (outputs->inputs, request, config);
  inputs = (const char *const *) outputs->inputs->pdata;

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      if (paths[i] == NULL)
        continue;
      if (!lg_cli_check_output (paths[i], inputs, error)
          || !(paths[i] == outputs->findings ? lg_report_check_path (paths[i], error)
                                             : check_rows_path (paths[i], config, inputs, error)))
        return FALSE;
      for (gsize other = 0; other < i; other++)
        if (paths[other] != NULL && lg_cli_is_same_file (paths[i], paths[other]))
          return lg_cli_misuse (error, _ ("Two outputs are named “%s”. Give each its own name."),
                                paths[i]);
    }
  return TRUE;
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
    return lg_job_export (job, NULL, accepted, outputs->accepted, cancellable, error);
  lg_print_message (LG_STYLE_PLAIN, _ ("“%s” was not written, because the job failed."),
                    outputs->accepted);
  return TRUE;
}
