#include "commands/lg-commands.h"

#include "exchange/suggest/lg-suggest.h"
#include "exchange/suggest/sheets/lg-suggest-sheets.h"
#include "lg-inspecting.h"
#include "lg-read-flags.h"
#include "model/lg-config-json.h"
#include "print/lg-json-output.h"
#include "print/lg-progress-bar.h"
#include "print/lg-terminal.h"

static void
print_doubts (const LgProfile *profile)
{
  g_autofree char *n_broken = lg_count_format (profile->n_broken);

  if (profile->n_broken > 0)
    lg_print_message (
        LG_STYLE_PLAIN,
        g_dngettext (GETTEXT_PACKAGE, "Note: %s broken row or row of totals was left out.",
                     "Note: %s broken rows or rows of totals were left out.", profile->n_broken),
        n_broken);
  for (guint i = 0; i < profile->n_columns; i++)
    {
      const LgColumnProfile *column = &profile->columns[i];
      g_autofree char *message = NULL;

      if (column->two_readings == NULL)
        continue;
      message = lg_spelling_dup_message (&(LgSpelling){ .type = column->type },
                                         lg_type_is_number (column->type) ? LG_PROBLEM_DECIMAL_MARK
                                                                          : LG_PROBLEM_DAY_OR_MONTH,
                                         lg_cell_from_string (column->two_readings));
      lg_print_message (LG_STYLE_PLAIN, _ ("Warning: column “%s”: %s"), column->name, message);
    }
}

static LgExit
print_config (const LgInspection *inspection, const char *table, const LgReadSettings *settings,
              GError **error)
{
  g_autoptr (GPtrArray) suggestions = lg_suggest (inspection);
  g_autoptr (LgConfig) config =
      lg_suggest_build_config (inspection, suggestions, table, settings, error);

  if (config == NULL)
    return LG_EXIT_ERROR;
  lg_cli_print_json (lg_config_to_json (config));
  print_doubts (inspection->profile);
  if (inspection->oddities->len > 0)
    {
      g_autofree char *verdict = lg_inspection_dup_verdict (inspection);

      lg_print_message (LG_STYLE_PLAIN, _ ("Note: %s. The command “profile” lists them."), verdict);
    }
  return LG_EXIT_PASSED;
}

static LgExit
print_sheets (LgCli *cli, LgExtract *extract, const LgReadSettings *settings, guint n_threads,
              GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LgConfig) config = NULL;
  LgProgressBar bar;
  LgSheetsRequest request = { settings, NULL, NULL, n_threads, lg_progress_bar_show_share, &bar };

  lg_extract_limit_threads (extract, n_threads);
  lg_progress_bar_init (&bar);
  config = lg_suggest_sheets (extract, &request, notes, cli->cancellable, error);
  lg_progress_bar_clear (&bar);
  if (config == NULL)
    return LG_EXIT_ERROR;
  lg_cli_print_json (lg_config_to_json (config));
  lg_print_messages (_ ("Note:"), notes);
  return LG_EXIT_PASSED;
}

LgExit
lg_command_suggest (LgCli *cli, GError **error)
{
  g_auto (LgReadFlags) read = { 0 };
  g_autofree char *table = NULL;
  g_autofree char *member = NULL;
  g_autofree char *threads = NULL;
  gboolean each_sheet = FALSE;
  const GOptionEntry entries[] = {
    { "table", 0, 0, G_OPTION_ARG_STRING, &table,
      N_ ("The table’s name; made from the file’s unless set"), N_ ("NAME") },
    { "each-sheet", 0, 0, G_OPTION_ARG_NONE, &each_sheet,
      N_ ("Make a table of each sheet, with the references between them"), NULL },
    LG_MEMBER_ENTRY (&member),
    LG_THREADS_ENTRY (&threads),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgExtract) extract = NULL;
  g_autoptr (LgInspection) inspection = NULL;
  guint n_threads = g_get_num_processors ();

  lg_read_flags_add (&read, cli);
  if (!lg_cli_parse (cli, entries,
                     _ ("The configuration is printed as JSON, which “import” and “check” take. "
                        "Only its key and types reject rows; its other rules warn."),
                     error)
      || !lg_read_flags_finish (&read, error) || !lg_cli_parse_threads (threads, &n_threads, error))
    return LG_EXIT_ERROR;
  if (each_sheet && (table != NULL || read.settings->sheet != NULL)
      && !lg_cli_misuse (error, _ ("--each-sheet names the tables after their sheets. Leave out "
                                   "--table and --sheet.")))
    return LG_EXIT_ERROR;
  extract = lg_cli_open_extract (cli, cli->arguments[0], member, FALSE, error);
  if (each_sheet && extract != NULL)
    return print_sheets (cli, extract, read.settings, n_threads, error);
  inspection =
      extract != NULL ? lg_cli_inspect (cli, extract, read.settings, n_threads, error) : NULL;
  if (inspection == NULL)
    return LG_EXIT_ERROR;
  if (table == NULL)
    table = lg_suggest_table_name (member != NULL ? member : lg_extract_get_name (extract));
  return print_config (inspection, table, read.settings, error);
}
