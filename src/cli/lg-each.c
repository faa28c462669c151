#include "lg-each.h"

#include "exchange/many/lg-file-list.h"
#include "exchange/many/lg-file-table.h"
#include "lg-output-paths.h"
#include "print/lg-json-output.h"
#include "print/lg-progress-bar.h"
#include "print/lg-result-view.h"
#include "print/lg-row-printer.h"
#include "report/lg-output.h"
#include "report/lg-report.h"

typedef struct
{
  LgCli *cli;
  const char *findings;
  GPtrArray *inputs; /* what no report may replace */
  LgProgressBar bar;
} Printing;

/* out.csv becomes out.march.xlsx.csv. */
static char *
dup_report_path (const char *findings, const char *name)
{
  g_autofree char *safe = lg_output_dup_safe_name (name);
  const char *ending = strrchr (findings, '.');

  return g_strdup_printf ("%.*s.%s%s", (int) (ending - findings), findings, safe, ending);
}

static gboolean
show_file (const LgFileCheck *check, gpointer data, GError **error)
{
  Printing *printing = data;
  const LgResult *result = check->result;
  g_autofree char *report = NULL;

  if (!printing->cli->json
      && (result->status != LG_STATUS_PASSED || result->has_changes
          || lg_result_count_warnings (result) > 0 || lg_result_count_surprises (result) > 0))
    {
      lg_progress_bar_clear (&printing->bar);
      lg_print_line (LG_STYLE_STRONG, "══ %s ══", check->name);
      lg_result_print (printing->cli, result);
      lg_print_line_end ();
    }
  if (printing->findings == NULL)
    return TRUE;
  report = dup_report_path (printing->findings, check->name);
  if (!lg_cli_check_output (report, printing->inputs, error))
    return FALSE;
  g_ptr_array_add (printing->inputs, g_strdup (report));
  return lg_report_write (result, report, printing->cli->cancellable, error);
}

static void
print_as_json (const GPtrArray *checks, LgStatus status)
{
  g_autoptr (JsonObject) object = json_object_new ();
  JsonArray *jobs;

  json_object_set_string_member (object, "status", lg_statuses[status].name);
  jobs = lg_json_set_array (object, "jobs");
  for (guint i = 0; i < checks->len; i++)
    {
      const LgFileCheck *check = checks->pdata[i];
      JsonNode *job = lg_result_to_json (check->result);

      json_object_set_string_member (json_node_get_object (job), "file", check->path);
      json_array_add_element (jobs, job);
    }
  lg_cli_print_object (object);
}

static void
print_table (const GPtrArray *checks, LgStatus status)
{
  g_autoptr (LgListing) table = lg_file_checks_list (checks);
  g_autoptr (LgRowPrinter) printer =
      lg_row_printer_new (LG_ROWS_TABLE, lg_listing_get_titles (table));
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (table));
  g_autofree char *verdict = lg_file_checks_dup_verdict (checks);

  for (guint32 row = 0; row < lg_listing_get_n_rows (table); row++)
    {
      lg_listing_get_row (table, row, cells);
      for (guint i = 0; i < lg_listing_get_n_columns (table); i++)
        if (lg_type_is_number (lg_listing_get_column_type (table, i)))
          cells[i].flags |= LG_CELL_NATIVE;
      lg_row_printer_add (printer, cells);
    }
  lg_row_printer_finish (printer);
  lg_print_line_end ();
  lg_print_line (lg_status_get_style (status), "%s", verdict);
}

static gboolean
check_combination (const LgJobFlags *flags, GError **error)
{
  const LgJobOutputs *outputs = &flags->outputs;

  if (flags->request->extracts->len == 0)
    return lg_cli_misuse (error, _ ("--each needs a file or a folder after the rules."));
  if (outputs->accepted != NULL || outputs->rejected != NULL || outputs->as_sent
      || flags->request->expected->len > 0)
    return lg_cli_misuse (error, _ ("--accepted, --rejected and --expect are for one file. Leave "
                                    "them out, or leave out --each."));
  for (guint i = 0; i < outputs->tables->len; i++)
    if (outputs->tables->len != flags->request->extracts->len
        || !g_str_equal (outputs->tables->pdata[i], outputs->tables->pdata[0]))
      return lg_cli_misuse (error,
                            _ ("With --each, put the same TABLE= before every file, or none."));
  return outputs->findings == NULL || lg_report_check_path (outputs->findings, error);
}

LgExit
lg_cli_check_each (LgCli *cli, LgJobFlags *flags, GError **error)
{
  LgRequest *request = flags->request;
  Printing printing = { cli, flags->outputs.findings, flags->outputs.inputs };
  g_autoptr (GPtrArray) named = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autoptr (GPtrArray) paths = NULL;
  g_autoptr (GPtrArray) checks = NULL;
  g_autofree char *note = NULL;
  LgStatus status;

  if (!check_combination (flags, error))
    return LG_EXIT_ERROR;
  /* The first input is the rules. */
  for (guint i = 1; i < printing.inputs->len; i++)
    g_ptr_array_add (named, printing.inputs->pdata[i]);
  paths = lg_list_extracts ((const char *const *) named->pdata, request->project, &note, error);
  if (paths == NULL)
    return LG_EXIT_ERROR;
  if (note != NULL)
    lg_print_message (LG_STYLE_PLAIN, "%s %s", _ ("Note:"), note);
  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add (printing.inputs, g_strdup (paths->pdata[i]));

  g_ptr_array_set_size (request->extracts, 0);
  request->asks_later = TRUE;
  lg_progress_bar_attach (&printing.bar, request);
  checks = lg_check_each (request,
                          flags->outputs.tables->len > 0 ? flags->outputs.tables->pdata[0] : NULL,
                          paths, show_file, &printing, cli->cancellable, error);
  lg_progress_bar_clear (&printing.bar);
  if (checks == NULL)
    return LG_EXIT_ERROR;
  status = lg_file_checks_get_status (checks);
  (cli->json ? print_as_json : print_table) (checks, status);
  return lg_cli_get_exit (status);
}
