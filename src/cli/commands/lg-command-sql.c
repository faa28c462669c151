#include "commands/lg-commands.h"

#include "print/lg-row-printer.h"
#include "store/lg-console.h"

typedef struct
{
  LgRowFormat format;
  LgRowPrinter *printer;
} Query;

static gboolean
print_row (const char *const *columns, const LgCell *cells, gpointer data, GError **error)
{
  Query *query = data;

  if (cells == NULL)
    query->printer = lg_row_printer_new (query->format, columns);
  else
    lg_row_printer_add (query->printer, cells);
  return TRUE;
}

LgExit
lg_command_sql (LgCli *cli, GError **error)
{
  gboolean csv = FALSE;
  const GOptionEntry entries[] = {
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgProject) project = NULL;
  Query query = { 0 };
  gboolean ran;

  if (!lg_cli_parse (
          cli, entries,
          _ ("QUERY is one SQLite statement that only reads. It sees the stored tables, "
             "the last simulation’s\nTABLE__s tables, and the views lg_jobs, "
             "lg_findings, lg_changes, lg_figures and lg_audit.\nPut -- before a query that starts "
             "with a comment."),
          error)
      || !lg_row_format_choose (cli->json, csv, &query.format, error))
    return LG_EXIT_ERROR;
  project = lg_cli_open_project (cli, error);
  ran = project != NULL && lg_console_run (project, cli->arguments[1], print_row, &query, error);
  if (ran)
    lg_row_printer_finish (query.printer);
  g_clear_pointer (&query.printer, lg_row_printer_free);
  return ran ? LG_EXIT_PASSED : LG_EXIT_ERROR;
}
