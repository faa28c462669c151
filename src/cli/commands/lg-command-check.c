#include "commands/lg-commands.h"

#include "exchange/formats/lg-import.h"
#include "exchange/sql/lg-in-database.h"
#include "lg-each.h"
#include "lg-job-flags.h"
#include "print/lg-result-view.h"
#include "print/lg-terminal.h"

static gboolean
set_rules (LgJobFlags *flags, const char *path, GError **error)
{
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);

  if (lg_project_sniff (path))
    {
      flags->request->project = g_strdup (path);
      return TRUE;
    }
  flags->request->config = lg_import_read (path, NULL, FALSE, left_out, error);
  if (flags->request->config == NULL)
    {
      lg_job_outputs_give_up (&flags->outputs, flags->request);
      return FALSE;
    }
  lg_print_messages (_ ("Not carried over:"), left_out);
  return !lg_job_flags_lack_extract (flags)
         || lg_cli_misuse (
             error, _ ("“%s” holds rules but no stored rows. Name a file to check after it."),
             path);
}

static LgExit
check_in_database (LgCli *cli, const LgJobFlags *flags, GError **error)
{
  const LgRequest *request = flags->request;
  g_autoptr (LgResult) result = NULL;

  if (request->source == NULL || request->extracts->len > 0)
    lg_cli_misuse (error,
                   _ ("--in-database takes a --source with PostgreSQL queries, and no files."));
  else if (request->layout != NULL)
    lg_cli_misuse (error,
                   _ ("--in-database brings back no rows, so it does not go with --layout."));
  else if (request->kind != LG_JOB_CHECK || request->max_rows > 0 || request->overrides->len > 0
           || request->expected->len > 0 || flags->outputs.findings != NULL
           || flags->outputs.accepted != NULL || flags->outputs.rejected != NULL)
    lg_cli_misuse (
        error,
        _ ("--in-database brings back only counts and examples, so it does not go "
           "with --changes, --rows, --expect, --override, --findings, --accepted or --rejected."));
  else
    result = lg_check_in_database (request, cli->cancellable, error);
  if (result == NULL)
    return LG_EXIT_ERROR;
  lg_result_print (cli, result);
  return lg_cli_get_exit (result->status);
}

LgExit
lg_command_check (LgCli *cli, GError **error)
{
  g_auto (LgJobFlags) flags = { 0 };
  g_autofree char *rows = NULL;
  gboolean changes = FALSE, in_database = FALSE, each = FALSE;
  const GOptionEntry entries[] = {
    { "changes", 0, 0, G_OPTION_ARG_NONE, &changes, N_ ("Also say what a load would change"),
      NULL },
    { "rows", 0, 0, G_OPTION_ARG_STRING, &rows, N_ ("Preview only the first N rows"), N_ ("N") },
    { "each", 0, 0, G_OPTION_ARG_NONE, &each,
      N_ ("Check each FILE by itself, or each file in a folder, and sum them up in a table"),
      NULL },
    { "in-database", 0, 0, G_OPTION_ARG_NONE, &in_database,
      N_ ("Run the rules on the PostgreSQL server that the source queries"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  if (!lg_job_flags_parse (
          &flags, cli, entries,
          _ ("RULES is a project, or any file that “import” takes. With no FILE, a "
             "project’s stored rows are checked.\nTABLE= may be left out when "
             "there is one table. A FILE of - is standard input."),
          error)
      || !lg_cli_parse_number ("--rows", rows, 1, G_MAXINT, &flags.request->max_rows, error)
      || !set_rules (&flags, cli->arguments[0], error))
    return LG_EXIT_ERROR;
  flags.request->kind = changes ? LG_JOB_DRY_RUN : LG_JOB_CHECK;
  if (each && !in_database)
    return lg_cli_check_each (cli, &flags, error);
  return in_database ? check_in_database (cli, &flags, error)
                     : lg_job_flags_run (&flags, cli, error);
}
