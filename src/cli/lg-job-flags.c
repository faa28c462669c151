#include "lg-job-flags.h"

#include "lg-password-prompt.h"
#include "print/lg-progress-bar.h"
#include "print/lg-result-view.h"
#include "report/lg-report.h"

/* In the order of LgOnly's bits. */
static const LgChoice only_choices[] = {
  { .name = "required" }, { .name = "references" }, { .name = "lookups" }, { .name = "sql" }, { 0 },
};

static void
add_entries (LgJobFlags *flags, LgCli *cli)
{
  const GOptionEntry entries[] = {
    { "source", 0, 0, G_OPTION_ARG_STRING, &flags->request->source,
      N_ ("Load as this source does; files given here stand in for its own"), N_ ("NAME") },
    { "strategy", 0, 0, G_OPTION_ARG_STRING, &flags->strategy,
      N_ ("merge (the default), update, delete, replace, delete_local, unsubscribe, bulk_merge or "
          "repoint"),
      N_ ("NAME") },
    { "map", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags->map,
      N_ ("Read a header as a column, or with HEADER= ignore it; repeatable"),
      N_ ("HEADER=COLUMN") },
    { "expect", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags->expected,
      N_ ("The supplier’s figure for a total that asks for one; repeatable"), N_ ("CODE=VALUE") },
    { "override", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags->overrides,
      N_ ("Let this guard or file rule through for this job; repeatable"), N_ ("CODE") },
    { "reason", 0, 0, G_OPTION_ARG_STRING, &flags->request->reason,
      N_ ("Why it is overridden, for the audit log"), N_ ("TEXT") },
    { "comment", 0, 0, G_OPTION_ARG_STRING, &flags->request->comment,
      N_ ("A comment for the first page of its reports"), N_ ("TEXT") },
    { "table", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags->tables,
      N_ ("With no FILE: check only this table’s stored rows; repeatable"), N_ ("NAME") },
    { "only", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags->only,
      N_ ("With no FILE: check only required, references, lookups or sql; repeatable"),
      N_ ("KIND") },
    LG_THREADS_ENTRY (&flags->threads),
    { "full", 0, 0, G_OPTION_ARG_NONE, &flags->request->full,
      N_ ("Make an incremental source extract all its rows"), NULL },
    LG_NOW_ENTRY (&flags->now),
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (cli->options, entries, GETTEXT_PACKAGE);
}

static gboolean
parse_map (GStrv pairs, GPtrArray *map, GError **error)
{
  for (; pairs != NULL && *pairs != NULL; pairs++)
    {
      const char *equals = strrchr (*pairs, '=');
      g_autofree char *header = NULL;

      if (equals == NULL || equals == *pairs)
        return lg_cli_misuse (
            error, _ ("--map takes HEADER=COLUMN, or HEADER= to ignore a header, not “%s”."),
            *pairs);
      header = g_strndup (*pairs, equals - *pairs);
      lg_mappings_set (map, header, equals[1] != '\0' ? equals + 1 : NULL);
    }
  return TRUE;
}

gboolean
lg_job_flags_expect (LgRequest *request, const char *const *pairs, const char *flag, GError **error)
{
  g_autoptr (GHashTable) codes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (; pairs != NULL && *pairs != NULL; pairs++)
    {
      const char *equals = strchr (*pairs, '=');
      g_autofree char *code = NULL;

      if (equals == NULL || equals == *pairs || equals[1] == '\0'
          || !g_utf8_validate (*pairs, -1, NULL))
        return lg_cli_misuse (error, _ ("%s takes CODE=VALUE, such as control=1234.50."), flag);
      code = g_strndup (*pairs, equals - *pairs);
      if (!g_hash_table_add (codes, g_strdup (code)))
        return lg_cli_misuse (error, _ ("%s gives “%s” two figures."), flag, code);
      lg_request_expect (request, code, equals + 1);
    }
  return TRUE;
}

static void
add_names (GPtrArray *array, GStrv names)
{
  for (; names != NULL && *names != NULL; names++)
    g_ptr_array_add (array, g_strdup (*names));
}

/* A file that exists is never taken for TABLE=FILE: folders such as day=2024-01-31 are common. */
static void
add_file (LgJobFlags *flags, const char *argument)
{
  const char *equals = strchr (argument, '=');
  gboolean has_table = equals != NULL && equals != argument && argument[0] != '/'
                       && !g_file_test (argument, G_FILE_TEST_EXISTS);
  g_autofree char *table = has_table ? g_strndup (argument, equals - argument) : NULL;
  const char *path = has_table ? equals + 1 : argument;

  lg_request_add_file (flags->request, table, path);
  g_ptr_array_add (flags->outputs.inputs, g_strdup (path));
  if (has_table)
    g_ptr_array_add (flags->outputs.tables, g_steal_pointer (&table));
}

gboolean
lg_job_flags_lack_extract (const LgJobFlags *flags)
{
  return flags->request->extracts->len == 0 && flags->request->source == NULL;
}

static gboolean
check_combination (const LgJobFlags *flags, GError **error)
{
  const char *reason = flags->request->reason;

  if (flags->overrides != NULL && reason == NULL)
    return lg_cli_misuse (error, _ ("--override needs a --reason, which the audit log keeps."));
  if (flags->overrides == NULL && reason != NULL)
    return lg_cli_misuse (error, _ ("--reason explains an --override, and none is given."));
  if ((flags->tables != NULL || flags->only != NULL) && !lg_job_flags_lack_extract (flags))
    return lg_cli_misuse (
        error,
        _ ("--table and --only are for checking stored rows, without a file or source. To say "
           "which table a file is for, write TABLE=FILE."));
  return TRUE;
}

gboolean
lg_job_flags_parse (LgJobFlags *flags, LgCli *cli, const GOptionEntry *entries, const char *details,
                    GError **error)
{
  LgRequest *request = lg_request_new (LG_JOB_CHECK, NULL);
  int strategy = LG_STRATEGY_DEFAULT;
  guint only = 0;

  flags->request = request;
  lg_password_prompt_enable (TRUE);
  g_option_context_add_main_entries (cli->options, entries, GETTEXT_PACKAGE);
  add_entries (flags, cli);
  lg_job_outputs_add (&flags->outputs, cli);
  lg_read_flags_add (&flags->read, cli);
  if (!lg_cli_parse (cli, NULL, details, error) || !lg_read_flags_finish (&flags->read, error)
      || !lg_cli_parse_choice ("--strategy", flags->strategy, lg_strategies, &strategy, error)
      || !lg_cli_parse_threads (flags->threads, &request->n_threads, error)
      || !lg_cli_parse_now (flags->now, &request->now, error)
      || !lg_job_flags_expect (request, (const char *const *) flags->expected, "--expect", error)
      || !parse_map (flags->map, request->map, error)
      || !lg_cli_parse_bits ("--only", flags->only, only_choices, &only, error))
    return FALSE;

  request->strategy = strategy;
  request->only = only;
  request->layout = g_strdup (flags->outputs.layout);
  request->keeps_evidence = lg_report_shows_evidence (flags->outputs.findings);
  lg_read_settings_overlay (request->read, flags->read.settings);
  add_names (request->overrides, flags->overrides);
  add_names (request->tables, flags->tables);
  g_ptr_array_add (flags->outputs.inputs, g_strdup (cli->arguments[0]));
  for (GStrv argument = cli->arguments + 1; *argument != NULL; argument++)
    add_file (flags, *argument);
  return check_combination (flags, error);
}

void
lg_job_flags_clear (LgJobFlags *flags)
{
  g_clear_pointer (&flags->request, lg_request_free);
  lg_job_outputs_clear (&flags->outputs);
  lg_read_flags_clear (&flags->read);
  g_free (flags->strategy);
  g_free (flags->threads);
  g_free (flags->now);
  g_strfreev (flags->map);
  g_strfreev (flags->expected);
  g_strfreev (flags->overrides);
  g_strfreev (flags->tables);
  g_strfreev (flags->only);
}

static gboolean
check_comment (const LgRequest *request, GError **error)
{
  return request->comment == NULL || request->keeps_evidence || request->kind >= LG_JOB_RUN
         || lg_cli_misuse (error, _ ("A check is not recorded, so --comment needs --findings with "
                                     "a name that ends in .html or .xlsx."));
}

LgExit
lg_job_flags_run (LgJobFlags *flags, LgCli *cli, GError **error)
{
  g_autoptr (LgJob) job = NULL;
  LgProgressBar bar;
  gboolean written;

  if (!check_comment (flags->request, error)
      || !lg_job_outputs_check (&flags->outputs, flags->request, error))
    return LG_EXIT_ERROR;
  lg_progress_bar_attach (&bar, flags->request);
  job = lg_job_run (flags->request, cli->cancellable, error);
  lg_progress_bar_clear (&bar);
  if (job == NULL)
    return LG_EXIT_ERROR;

  /* The job has happened, so its result is printed even if an output cannot be written. */
  written = lg_job_outputs_write (&flags->outputs, job, cli->cancellable, error);
  lg_result_print (cli, lg_job_get_result (job));
  return written ? lg_cli_get_exit (lg_job_get_result (job)->status) : LG_EXIT_ERROR;
}
