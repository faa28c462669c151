#include "commands/lg-commands.h"

#include "lg-output-paths.h"
#include "report/lg-report.h"
#include "store/lg-history.h"

static LgResult *
load_job (LgCli *cli, LgDetails details, GError **error)
{
  gint64 job;
  g_autoptr (LgProject) project = lg_cli_open_job (cli, &job, error);

  return project != NULL ? lg_history_load_result (project, job, details, error) : NULL;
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
  return lg_cli_check_output (path, extracts, error);
}

/* Without a @name, it is the only table that has rejected rows. */
static const LgTableResult *
choose_table (const LgResult *result, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  const LgTableResult *chosen = NULL;
  guint n_candidates = 0;

  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", table->name);
      if (name != NULL ? g_str_equal (table->name, name)
                       : table->rows.rejected > 0 || result->tables->len == 1)
        {
          chosen = table;
          n_candidates++;
        }
    }
  if (n_candidates == 1)
    return chosen;
  lg_cli_misuse (error,
                 _ ("A workbook for the supplier has one table. With --table, name one of: %s."),
                 names->str);
  return NULL;
}

static gboolean
write_for_supplier (LgCli *cli, const LgResult *result, const char *name, GError **error)
{
  const LgTableResult *table = choose_table (result, name, error);

  return table != NULL
         && lg_report_write_for_supplier (result, table, cli->arguments[2], cli->cancellable,
                                          error);
}

LgExit
lg_command_report (LgCli *cli, GError **error)
{
  gboolean supplier = FALSE;
  g_autofree char *table = NULL;
  g_autofree char *comment = NULL;
  const GOptionEntry entries[] = {
    { "comment", 0, 0, G_OPTION_ARG_STRING, &comment,
      N_ ("A comment for the first page, in place of the job’s own"), N_ ("TEXT") },
    { "supplier", 0, 0, G_OPTION_ARG_NONE, &supplier,
      N_ ("Write a workbook of the rejected rows as sent, to be fixed and loaded again"), NULL },
    { "table", 0, 0, G_OPTION_ARG_STRING, &table,
      N_ ("With --supplier: the table, if several have rejected rows"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgResult) result = NULL;
  const char *path;

  if (!lg_cli_parse (cli, entries,
                     _ ("The end of OUT chooses the format: .xlsx, .html, .csv, .jsonl or .xml "
                        "(JUnit)."),
                     error))
    return LG_EXIT_ERROR;
  path = cli->arguments[2];
  if (table != NULL && !supplier)
    {
      lg_cli_misuse (error, _ ("--table chooses the rows for --supplier, which is not given."));
      return LG_EXIT_ERROR;
    }
  if (comment != NULL && (supplier || !lg_report_shows_evidence (path)))
    {
      lg_cli_misuse (error, _ ("Only an .html or .xlsx report has room for --comment, and the "
                               "workbook for the supplier has none."));
      return LG_EXIT_ERROR;
    }
  if (!lg_report_check_path (path, error))
    return LG_EXIT_ERROR;
  result = load_job (cli, LG_DETAIL_FINDINGS | (supplier ? LG_DETAIL_REJECTED : LG_DETAIL_CHANGES),
                     error);
  if (result != NULL && comment != NULL)
    {
      g_free (result->comment);
      result->comment = g_steal_pointer (&comment);
    }
  if (result == NULL || !check_output (path, result, error)
      || !(supplier ? write_for_supplier (cli, result, table, error)
                    : lg_report_write (result, path, cli->cancellable, error)))
    return LG_EXIT_ERROR;
  lg_cli_print_written (cli, path);
  return LG_EXIT_PASSED;
}
