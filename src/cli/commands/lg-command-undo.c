#include "commands/lg-commands.h"

#include "job/recorded/lg-commit.h"
#include "print/lg-json-output.h"
#include "print/lg-run-view.h"
#include "print/lg-terminal.h"

LgExit
lg_command_undo (LgCli *cli, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (GPtrArray) undone = NULL;
  g_autoptr (LgRunSummary) summary = NULL;
  gint64 job;

  if (!lg_cli_parse (cli, NULL,
                     _ ("JOB is the latest load that is not undone. Repeat the command to go "
                        "further back.\nThe loads of a Run All are undone together."),
                     error))
    return LG_EXIT_ERROR;
  project = lg_cli_open_job (cli, &job, error);
  undone = project != NULL ? lg_job_undo_run (project, job, error) : NULL;
  if (undone == NULL)
    return LG_EXIT_ERROR;
  summary = lg_run_summary_new (undone);
  if (!cli->json && undone->len > 1)
    {
      lg_print_line (
          LG_STYLE_GOOD,
          ngettext ("Run All is undone: the load of %u source. This is taken back:",
                    "Run All is undone: the loads of %u sources. This is taken back:", undone->len),
          undone->len);
      lg_run_summary_print (summary);
      return LG_EXIT_PASSED;
    }
  if (!cli->json)
    {
      lg_print_line (LG_STYLE_GOOD, _ ("Job %s is undone: its rows are as they were before it."),
                     cli->arguments[1]);
      return LG_EXIT_PASSED;
    }
  json_object_set_int_member (object, "job", job);
  json_object_set_boolean_member (object, "undone", TRUE);
  if (undone->len > 1)
    json_object_set_object_member (object, "summary", lg_run_summary_to_json (summary));
  lg_cli_print_object (object);
  return LG_EXIT_PASSED;
}
