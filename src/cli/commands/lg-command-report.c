#include "commands/lg-commands.h"

#include "lg-terminal.h"
#include "report/lg-report.h"
#include "store/lg-history.h"

static LgJobRecord *
load_job (LgCli *cli, LgDetails details, GError **error)
{
  gint64 job;
  g_autoptr (LgProject) project = lg_cli_open_job (cli, &job, error);
  g_autoptr (LgJobRecord) record = project != NULL ? lg_history_load (project, job, error) : NULL;

  if (record == NULL)
    return NULL;
  if (record->pruned)
    {
      g_set_error (error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED,
                   _ ("The findings of job %s have been pruned, and “jobs” has only its totals. "
                      "Raise the setting “keep_jobs” to keep findings for longer."),
                   cli->arguments[1]);
      return NULL;
    }
  if (!lg_history_load_details (project, record->result, details, error))
    return NULL;
  return g_steal_pointer (&record);
}

static gboolean
check_output (const char *path, const LgResult *result, GError **error)
{
  g_autoptr (GPtrArray) extracts = g_ptr_array_new ();

  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      if (table->path != NULL)
        g_ptr_array_add (extracts, table->path);
    }
  g_ptr_array_add (extracts, NULL);
  return lg_cli_check_output (path, (const char *const *) extracts->pdata, error);
}

LgExit
lg_command_report (LgCli *cli, GError **error)
{
  g_autoptr (LgJobRecord) record = NULL;
  const char *path;

  if (!lg_cli_parse (cli, NULL,
                     _ ("The end of OUT chooses the format: .xlsx, .html, .csv, .jsonl or .xml "
                        "(JUnit)."),
                     error))
    return LG_EXIT_ERROR;
  path = cli->arguments[2];
  if (!lg_report_check_path (path, error))
    return LG_EXIT_ERROR;
  record = load_job (cli, LG_DETAIL_FINDINGS | LG_DETAIL_CHANGES, error);
  if (record == NULL || !check_output (path, record->result, error)
      || !lg_report_write (record->result, path, cli->cancellable, error))
    return LG_EXIT_ERROR;
  lg_cli_print_written (cli, path);
  return LG_EXIT_PASSED;
}
