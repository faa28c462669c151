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

static void
add_fault (JsonBuilder *builder, const LgFault *fault, const char *query)
{
  guint line, column;

  json_builder_begin_object (builder);
  lg_json_add_text (builder, "code", fault->code);
  lg_json_add_text (builder, "message", fault->message);
  lg_json_add_texts (builder, "steps", fault->steps);
  if (fault->offset >= 0)
    {
      lg_fault_locate (fault, query, &line, &column);
      lg_json_add_number (builder, "line", line);
      lg_json_add_number (builder, "column", column);
    }
  json_builder_end_object (builder);
}

/* Without the row number, as `read --json` has it. */
static void
add_sample (JsonBuilder *builder, const LgListing *sample)
{
  guint n_columns = lg_listing_get_n_columns (sample);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);

  json_builder_begin_object (json_builder_set_member_name (builder, "sample"));
  json_builder_begin_array (json_builder_set_member_name (builder, "columns"));
  for (guint i = 1; i < n_columns; i++)
    json_builder_add_string_value (builder, lg_listing_get_titles (sample)[i]);
  json_builder_begin_array (
      json_builder_set_member_name (json_builder_end_array (builder), "rows"));
  for (guint32 row = 0; row < lg_listing_get_n_rows (sample); row++)
    {
      lg_listing_get_row (sample, row, cells);
      json_builder_begin_array (builder);
      for (guint i = 1; i < n_columns; i++)
        if (cells[i].text != NULL)
          json_builder_add_string_value (builder, cells[i].text);
        else
          json_builder_add_null_value (builder);
      json_builder_end_array (builder);
    }
  json_builder_end_object (json_builder_end_array (builder));
}

static void
add_status (JsonBuilder *builder, gboolean passed)
{
  lg_json_add_text (builder, "status",
                    lg_statuses[passed ? LG_STATUS_PASSED : LG_STATUS_FAILED].name);
}

static void
add_validation (JsonBuilder *builder, const LgSource *source, const LgValidation *validation)
{
  json_builder_begin_object (builder);
  lg_json_add_text (builder, "source", source->name);
  add_status (builder, validation->n_faults == 0);
  json_builder_begin_array (json_builder_set_member_name (builder, "inputs"));
  for (guint i = 0; i < validation->inputs->len; i++)
    {
      const LgInputValidation *input = validation->inputs->pdata[i];

      json_builder_begin_object (builder);
      lg_json_add_text (builder, "table", input->table);
      json_builder_begin_array (json_builder_set_member_name (builder, "faults"));
      for (guint f = 0; f < input->faults->len; f++)
        add_fault (builder, input->faults->pdata[f], ((LgInput *) source->inputs->pdata[i])->query);
      json_builder_end_array (builder);
      if (input->sample != NULL)
        add_sample (builder, input->sample);
      json_builder_end_object (builder);
    }
  json_builder_end_object (json_builder_end_array (builder));
}

static LgExit
validate_sources (LgCli *cli, LgRequest *request, const LgConfig *config, const char *only,
                  GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  gboolean passed = TRUE;

  json_builder_begin_array (
      json_builder_set_member_name (json_builder_begin_object (builder), "sources"));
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
        add_validation (builder, source, validation);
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
  add_status (json_builder_end_array (builder), passed);
  if (cli->json)
    lg_cli_print_built (json_builder_end_object (builder));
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

  if (!lg_cli_parse (cli, entries,
                     _ ("Each fault comes with the steps that mend it, and the exit status is then "
                        "3.\nA valid source shows its first rows."),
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
