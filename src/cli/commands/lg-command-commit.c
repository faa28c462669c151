#include "commands/lg-commands.h"

#include "job/recorded/lg-commit.h"
#include "print/lg-json-output.h"
#include "print/lg-result-view.h"
#include "print/lg-run-view.h"

static void
print_commits (LgCli *cli, GPtrArray *commits, const LgResult *asked)
{
  g_autoptr (LgRunSummary) summary = lg_run_summary_new (commits);

  if (commits->len == 1)
    lg_result_print (cli, asked);
  else if (cli->json)
    {
      JsonNode *node = lg_result_to_json (asked);

      json_object_set_object_member (json_node_get_object (node), "summary",
                                     lg_run_summary_to_json (summary));
      lg_cli_print_json (node);
    }
  else
    {
      lg_print_line (lg_status_get_style (summary->status),
                     ngettext ("Run All is committed: the simulation of %u source.",
                               "Run All is committed: the simulations of %u sources.",
                               commits->len),
                     commits->len);
      lg_run_summary_print (summary);
    }
}

LgExit
lg_command_commit (LgCli *cli, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  g_autoptr (GPtrArray) commits = NULL;
  const LgResult *result;
  gint64 job;

  if (!lg_cli_parse (cli, NULL,
                     _ ("JOB is the latest simulation. It is refused if it failed, or if stored "
                        "rows or the configuration\nhave changed since. The simulations of a Run "
                        "All are committed together."),
                     error))
    return LG_EXIT_ERROR;
  project = lg_cli_open_job (cli, &job, error);
  commits = project != NULL ? lg_job_commit_run (project, job, error) : NULL;
  if (commits == NULL)
    return LG_EXIT_ERROR;
  result = lg_commits_find (commits, job);
  print_commits (cli, commits, result);
  return lg_cli_get_exit (result->status);
}
