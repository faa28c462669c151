#include "commands/lg-commands.h"

#include "job/validate/lg-validation.h"
#include "lg-password-prompt.h"
#include "print/lg-json-output.h"
#include "print/lg-row-printer.h"
#include "print/lg-terminal.h"

#define ROWS_SHOWN 10

static void
print_place (const LgFault *fault, const char *query)
{
  g_auto (GStrv) lines = g_strsplit (query, "\n", -1);
  g_autoptr (GString) before = g_string_new (NULL);
  const char *text;
  guint line, column, width;

  lg_fault_locate (fault, query, &line, &column);
  text = g_strchomp (g_strdelimit (lines[line - 1], "\t", ' '));
  column = MIN (column, g_utf8_strlen (text, -1) + 1);
  width = lg_terminal_append (before,
                              (LgCell){ text, g_utf8_offset_to_pointer (text, column - 1) - text });
  lg_print_line (LG_STYLE_PLAIN, "  %4u | %s", line, text);
  lg_print_line (LG_STYLE_BAD, "       | %*s^", (int) width, "");
}

static void
print_fault (const LgFault *fault, const LgInput *input)
{
  lg_print_line (LG_STYLE_BAD, "%s: %s", input->table, fault->message);
  if (fault->offset >= 0)
    print_place (fault, input->query);
  for (guint i = 0; i < fault->steps->len; i++)
    lg_print_line (LG_STYLE_PLAIN, "  %u. %s", i + 1, (const char *) fault->steps->pdata[i]);
}

static void
print_sample (const LgInputValidation *input)
{
  g_autoptr (LgRowPrinter) printer =
      lg_row_printer_new (LG_ROWS_TABLE, lg_listing_get_titles (input->sample));
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (input->sample));

  lg_print_line (LG_STYLE_STRONG, _ ("The first rows for “%s” (%s):"), input->table,
                 input->extract);
  for (guint32 row = 0; row < MIN (lg_listing_get_n_rows (input->sample), ROWS_SHOWN); row++)
    {
      lg_listing_get_row (input->sample, row, cells);
      lg_row_printer_add (printer, cells);
    }
  lg_row_printer_finish (printer);
}

static void
print_validation (const LgSource *source, const LgValidation *validation)
{
  g_autofree char *verdict = lg_validation_dup_verdict (validation);

  lg_print_line (validation->n_faults == 0 ? LG_STYLE_GOOD : LG_STYLE_BAD, "%s: %s", source->name,
                 verdict);
  for (guint i = 0; i < validation->inputs->len; i++)
    {
      const LgInputValidation *input = validation->inputs->pdata[i];

      for (guint f = 0; f < input->faults->len; f++)
        {
          lg_print_line_end ();
          print_fault (input->faults->pdata[f], source->inputs->pdata[i]);
        }
      if (validation->n_faults > 0 || input->sample == NULL)
        continue;
      lg_print_line_end ();
      print_sample (input);
    }
}

static JsonObject *
describe_fault (const LgFault *fault, const char *query)
{
  JsonObject *object = json_object_new ();
  guint line, column;

  json_object_set_string_member (object, "code", fault->code);
  json_object_set_string_member (object, "message", fault->message);
  lg_json_set_texts (object, "steps", fault->steps);
  if (fault->offset >= 0)
    {
      lg_fault_locate (fault, query, &line, &column);
      json_object_set_int_member (object, "line", line);
      json_object_set_int_member (object, "column", column);
    }
  return object;
}

/* Without the row number, as `read --json` has it. */
static JsonObject *
describe_sample (const LgListing *sample)
{
  guint n_columns = lg_listing_get_n_columns (sample);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  JsonObject *object = json_object_new ();
  JsonArray *columns = lg_json_set_array (object, "columns");
  JsonArray *rows = lg_json_set_array (object, "rows");

  for (guint i = 1; i < n_columns; i++)
    json_array_add_string_element (columns, lg_listing_get_titles (sample)[i]);
  for (guint32 row = 0; row < lg_listing_get_n_rows (sample); row++)
    {
      JsonArray *values = json_array_new ();

      lg_listing_get_row (sample, row, cells);
      for (guint i = 1; i < n_columns; i++)
        json_array_add_string_element (values, cells[i].text);
      json_array_add_array_element (rows, values);
    }
  return object;
}

static void
set_status (JsonObject *object, gboolean passed)
{
  json_object_set_string_member (object, "status",
                                 lg_statuses[passed ? LG_STATUS_PASSED : LG_STATUS_FAILED].name);
}

static JsonObject *
describe_input (const LgInputValidation *outcome, const LgInput *input)
{
  JsonObject *object = json_object_new ();
  JsonArray *faults;

  json_object_set_string_member (object, "table", outcome->table);
  faults = lg_json_set_array (object, "faults");
  for (guint i = 0; i < outcome->faults->len; i++)
    json_array_add_object_element (faults,
                                   describe_fault (outcome->faults->pdata[i], input->query));
  if (outcome->sample != NULL)
    json_object_set_object_member (object, "sample", describe_sample (outcome->sample));
  return object;
}

static JsonObject *
describe_validation (const LgSource *source, const LgValidation *validation)
{
  JsonObject *object = json_object_new ();
  JsonArray *inputs;

  json_object_set_string_member (object, "source", source->name);
  set_status (object, validation->n_faults == 0);
  inputs = lg_json_set_array (object, "inputs");
  for (guint i = 0; i < validation->inputs->len; i++)
    json_array_add_object_element (
        inputs, describe_input (validation->inputs->pdata[i], source->inputs->pdata[i]));
  return object;
}

static LgExit
validate_sources (LgCli *cli, LgRequest *request, const LgConfig *config, const char *only,
                  GError **error)
{
  g_autoptr (JsonObject) object = json_object_new ();
  JsonArray *sources = lg_json_set_array (object, "sources");
  gboolean passed = TRUE;

  for (guint i = 0; i < config->sources->len; i++)
    {
      const LgSource *source = config->sources->pdata[i];
      g_autoptr (LgValidation) validation = NULL;

      if (only != NULL && !g_str_equal (only, source->name))
        continue;
      if (request->source != NULL && !cli->json)
        lg_print_line_end ();
      g_free (request->source);
      request->source = g_strdup (source->name);
      if ((validation = lg_source_validate (request, cli->cancellable, error)) == NULL)
        return LG_EXIT_ERROR;
      passed &= validation->n_faults == 0;
      if (cli->json)
        json_array_add_object_element (sources, describe_validation (source, validation));
      else
        print_validation (source, validation);
    }
  if (request->source == NULL)
    {
      g_set_error (error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED,
                   only != NULL ? _ ("There is no source “%s”.") : _ ("%s has no sources."),
                   only != NULL ? only : cli->arguments[0]);
      return LG_EXIT_ERROR;
    }
  set_status (object, passed);
  if (cli->json)
    lg_cli_print_object (object);
  return passed ? LG_EXIT_PASSED : LG_EXIT_FAILED;
}

LgExit
lg_command_validate (LgCli *cli, GError **error)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, NULL);
  g_autoptr (LgProject) project = NULL;
  g_autofree char *source = NULL;
  g_autofree char *rows = NULL;
  g_autofree char *now = NULL;
  const GOptionEntry entries[] = {
    { "source", 0, 0, G_OPTION_ARG_STRING, &source, N_ ("Only this source"), N_ ("NAME") },
    { "rows", 0, 0, G_OPTION_ARG_STRING, &rows, N_ ("Sample N rows of each input, not 1,000"),
      N_ ("N") },
    LG_NOW_ENTRY (&now),
    G_OPTION_ENTRY_NULL,
  };

  if (!lg_cli_parse (
          cli, entries,
          _ ("Each fault comes with the steps that fix it, and the exit status is then 3.\nA valid "
             "source shows its first rows."),
          error)
      || !lg_cli_parse_number ("--rows", rows, 1, G_MAXINT, &request->max_rows, error)
      || !lg_cli_parse_now (now, &request->now, error)
      || (project = lg_cli_open_project (cli, error)) == NULL
      || (request->config = lg_project_load_config (project, error)) == NULL)
    return LG_EXIT_ERROR;
  request->project = g_strdup (cli->arguments[0]);
  lg_password_prompt_enable (TRUE);
  return validate_sources (cli, request, request->config, source, error);
}
