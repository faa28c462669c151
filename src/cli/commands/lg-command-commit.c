#include "commands/lg-commands.h"

#include "job/recorded/lg-commit.h"
#include "print/lg-result-view.h"

LgExit
lg_command_commit (LgCli *cli, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgResult) result = NULL;
  gint64 job;

  if (!lg_cli_parse (cli, NULL,
                     _ ("JOB is the latest simulation. It is refused if it failed, or if stored "
                        "rows or the configuration\nhave changed since."),
                     error))
    return LG_EXIT_ERROR;
  project = lg_cli_open_job (cli, &job, error);
  result = project != NULL ? lg_job_commit (project, job, error) : NULL;
  if (result == NULL)
    return LG_EXIT_ERROR;
  lg_result_print (cli, result);
  return lg_cli_get_exit (result->status);
}
