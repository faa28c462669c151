#include "commands/lg-commands.h"

#include "job/recorded/lg-commit.h"
#include "print/lg-json-output.h"
#include "print/lg-terminal.h"

LgExit
lg_command_undo (LgCli *cli, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  g_autoptr (JsonObject) object = json_object_new ();
  gint64 job;

  if (!lg_cli_parse (
          cli, NULL,
          _ ("JOB is the latest load that is not undone. Repeat the command to go further back."),
          error))
    return LG_EXIT_ERROR;
  project = lg_cli_open_job (cli, &job, error);
  if (project == NULL || !lg_job_undo (project, job, error))
    return LG_EXIT_ERROR;
  if (!cli->json)
    {
      lg_print_line (LG_STYLE_GOOD, _ ("Job %s is undone: its rows are as they were before it."),
                     cli->arguments[1]);
      return LG_EXIT_PASSED;
    }
  json_object_set_int_member (object, "job", job);
  json_object_set_boolean_member (object, "undone", TRUE);
  lg_cli_print_object (object);
  return LG_EXIT_PASSED;
}
