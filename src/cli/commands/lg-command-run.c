#include "commands/lg-commands.h"

#include "job/sources/lg-due.h"
#include "lg-desktop.h"
#include "lg-job-flags.h"
#include "lg-password-prompt.h"
#include "print/lg-json-output.h"
#include "print/lg-progress-bar.h"
#include "print/lg-result-view.h"
#include "print/lg-run-view.h"
#include "report/lg-report.h"

static void
print_all_as_json (const LgRunSummary *summary, LgStatus status)
{
  const GPtrArray *results = summary->results;
  g_autoptr (JsonObject) object = json_object_new ();
  JsonArray *jobs;

  json_object_set_string_member (object, "status", lg_statuses[status].name);
  jobs = lg_json_set_array (object, "jobs");
  for (guint i = 0; i < results->len; i++)
    json_array_add_element (jobs, lg_result_to_json (g_ptr_array_index (results, i)));
  json_object_set_object_member (object, "summary", lg_run_summary_to_json (summary));
  lg_cli_print_object (object);
}

static void
print_all (LgCli *cli, const LgRunSummary *summary)
{
  const GPtrArray *results = summary->results;
  g_autofree char *verdict = lg_run_summary_dup_verdict (summary);

  if (results->len == 0)
    lg_print_line (LG_STYLE_PLAIN, _ ("No source is due."));
  else
    lg_print_line (lg_status_get_style (summary->status), "%s", verdict);
  if (results->len > 1)
    lg_run_summary_print (summary);
  for (guint i = 0; i < results->len; i++)
    {
      const LgResult *result = g_ptr_array_index (results, i);

      lg_print_line_end ();
      lg_print_line (LG_STYLE_STRONG, "══ %s ══", result->source);
      lg_result_print (cli, result);
    }
}

static LgExit
run_all (LgJobFlags *flags, LgCli *cli, gboolean only_due, GError **error)
{
  const char *findings = flags->outputs.findings;
  g_autoptr (GPtrArray) results = NULL;
  g_autoptr (LgRunSummary) summary = NULL;
  LgProgressBar bar;
  LgStatus status;
  gboolean written;

  if (!lg_job_outputs_check (&flags->outputs, flags->request, error))
    return LG_EXIT_ERROR;
  lg_progress_bar_attach (&bar, flags->request);
  lg_password_prompt_enable (!only_due);
  results = (only_due ? lg_job_run_due : lg_job_run_all) (flags->request, &status, cli->cancellable,
                                                          error);
  lg_progress_bar_clear (&bar);
  if (results == NULL)
    {
      if (g_cancellable_is_cancelled (cli->cancellable))
        lg_print_message (
            LG_STYLE_PLAIN,
            _ ("Sources that had finished stay loaded. The “jobs” command lists them."));
      return LG_EXIT_ERROR;
    }
  if (only_due)
    lg_desktop_tell_failures (flags->request->project, results);
  written = findings == NULL || results->len == 0
            || lg_report_write_many ((const LgResult *const *) results->pdata, results->len,
                                     findings, cli->cancellable, error);
  summary = lg_run_summary_new (results);
  if (cli->json)
    print_all_as_json (summary, status);
  else
    print_all (cli, summary);
  return written ? lg_cli_get_exit (status) : LG_EXIT_ERROR;
}

static gboolean
check_combination (const LgJobFlags *flags, gboolean all, gboolean baseline, GError **error)
{
  const LgRequest *request = flags->request;

  if (all && (!lg_job_flags_lack_extract (flags) || flags->tables != NULL || flags->only != NULL))
    return lg_cli_misuse (error,
                          _ ("--all and --due run sources on their own inputs, so they take no "
                             "file, --source, --table or --only."));
  if (all && (flags->outputs.accepted != NULL || flags->outputs.rejected != NULL))
    return lg_cli_misuse (error, _ ("--accepted and --rejected write the rows of one job. Use "
                                    "--source instead of --all or --due."));
  if (baseline && lg_job_flags_lack_extract (flags))
    return lg_cli_misuse (error, _ ("--baseline needs a FILE or a --source, whose extract later "
                                    "ones are compared with."));
  if (baseline && request->mode != LG_MODE_DEFAULT && request->mode != LG_MODE_TEST)
    return lg_cli_misuse (error, _ ("--baseline always runs in test_mode. Leave out --mode."));
  return TRUE;
}

LgExit
lg_command_run (LgCli *cli, GError **error)
{
  g_auto (LgJobFlags) flags = { 0 };
  g_autofree char *mode_name = NULL;
  g_autofree char *out_folder = NULL;
  g_autofree char *time_limit = NULL;
  gboolean all = FALSE;
  gboolean due = FALSE;
  gboolean baseline = FALSE;
  const GOptionEntry entries[] = {
    { "mode", 0, 0, G_OPTION_ARG_STRING, &mode_name,
      N_ ("test_mode, simulation_mode or save_changes; default is the source’s, else test_mode"),
      N_ ("MODE") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_ ("Run every source, parents first"), NULL },
    { "due", 0, 0, G_OPTION_ARG_NONE, &due,
      N_ ("Run the sources whose schedule has come round, parents first"), NULL },
    { "baseline", 0, 0, G_OPTION_ARG_NONE, &baseline,
      N_ ("Store no rows, but make this extract what later ones are compared with"), NULL },
    LG_OUT_ENTRY (&out_folder),
    LG_TIME_LIMIT_ENTRY (&time_limit),
    G_OPTION_ENTRY_NULL,
  };
  int mode = LG_MODE_DEFAULT;

  if (!lg_job_flags_parse (&flags, cli, entries,
                           _ ("With no FILE and no source, the stored rows are checked.\nTABLE= "
                              "may be left out when "
                              "there is one table. A FILE of - is standard input."),
                           error)
      || !lg_cli_parse_choice ("--mode", mode_name, lg_modes, &mode, error)
      || !lg_cli_parse_time_limit (time_limit, &flags.request->time_limit, error))
    return LG_EXIT_ERROR;
  flags.request->kind = baseline ? LG_JOB_BASELINE : LG_JOB_RUN;
  flags.request->project = g_strdup (cli->arguments[0]);
  flags.request->mode = mode;
  flags.request->out_folder = g_steal_pointer (&out_folder);
  if ((all && due && !lg_cli_misuse (error, _ ("Give either --all or --due.")))
      || !check_combination (&flags, all || due, baseline, error))
    return LG_EXIT_ERROR;
  return all || due ? run_all (&flags, cli, due, error) : lg_job_flags_run (&flags, cli, error);
}
