#include "commands/lg-commands.h"

#include "model/results/lg-verdict.h"
#include "print/lg-json-output.h"
#include "print/lg-row-printer.h"
#include "print/lg-terminal.h"
#include "store/lg-job-query.h"

/* The project is not locked while a page is printed, which a pager can hold up. */
#define JOBS_PER_PAGE 64

static void
print_as_json (const LgJobRecord *record, gboolean is_first)
{
  JsonNode *node = lg_result_to_json (record->result);
  JsonObject *job = json_node_get_object (node);
  g_autofree char *text = NULL;

  json_object_set_int_member (job, "id", record->result->job);
  json_object_set_boolean_member (job, "undone", record->undone);
  json_object_set_boolean_member (job, "pruned", record->pruned);
  if (record->committed_by != 0)
    json_object_set_int_member (job, "committed_by", record->committed_by);
  else
    json_object_set_null_member (job, "committed_by");
  if (record->run != 0)
    json_object_set_int_member (job, "run", record->run);
  else
    json_object_set_null_member (job, "run");
  text = lg_json_free_to_text (node);
  lg_terminal_write_code (is_first ? "[\n" : ",\n");
  lg_terminal_write_code (text);
}

static const char *
describe_fate (const LgJobRecord *record)
{
  if (record->undone)
    return _ ("undone");
  if (record->committed_by != 0)
    return _ ("committed");
  return record->result->saved ? _ ("loaded") : NULL;
}

static const char *
describe_outcome (const LgJobRecord *record, LgArena *arena)
{
  const char *fate = describe_fate (record);

  if (!lg_result_is_overridden (record->result))
    return fate;
  return fate != NULL ? lg_arena_printf (arena, "%s, %s", fate, _ ("overridden"))
                      : _ ("overridden");
}

static void
add_row (LgRowPrinter *printer, const LgJobRecord *record, LgArena *arena)
{
  const LgResult *result = record->result;
  LgRowCounts rows = lg_result_sum_rows (result);
  const LgCell cells[] = {
    lg_count_cell (arena, result->job, TRUE),
    lg_datetime_from_unix (result->started - result->started % G_USEC_PER_SEC, arena),
    lg_cell_from_string (result->source),
    lg_cell_from_string (result->action == LG_ACTION_LOAD ? lg_modes[result->mode].name
                                                          : lg_actions[result->action].name),
    lg_cell_from_string (lg_result_get_ending (result)->name),
    lg_count_cell (arena, rows.read, TRUE),
    lg_count_cell (arena, rows.rejected, TRUE),
    lg_count_cell (arena, lg_row_counts_all_added (&rows), result->has_changes),
    lg_count_cell (arena, lg_row_counts_all_updated (&rows), result->has_changes),
    lg_count_cell (arena, rows.deleted, result->has_changes),
    lg_cell_from_string (describe_outcome (record, arena)),
    lg_count_cell (arena, record->run, record->run != 0),
  };

  lg_row_printer_add (printer, cells);
}

static LgRowPrinter *
table_new (void)
{
  const char *const titles[] = {
    _ ("Job"),      _ ("Started (UTC)"), _ ("Source"),
    _ ("Mode"),     _ ("Status"),        C_ ("count of rows", "Read"),
    _ ("Rejected"), _ ("Added"),         _ ("Updated"),
    _ ("Deleted"),  _ ("Outcome"),       _ ("Run All"),
    NULL,
  };

  return lg_row_printer_new (LG_ROWS_TABLE, titles);
}

static gboolean
print_jobs (LgCli *cli, LgProject *project, gint64 after, GError **error)
{
  LgJobQuery query = { .after = after, .oldest_first = TRUE, .limit = JOBS_PER_PAGE };
  g_autoptr (LgRowPrinter) printer = table_new ();
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (gboolean more = TRUE; more;)
    {
      g_autoptr (GPtrArray) records = lg_history_find (project, &query, error);

      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        {
          const LgJobRecord *record = records->pdata[i];

          if (cli->json)
            print_as_json (record, query.after == after);
          else
            add_row (printer, record, arena);
          query.after = record->result->job;
          lg_arena_reset (arena);
        }
      more = records->len == JOBS_PER_PAGE;
    }
  if (cli->json)
    lg_terminal_write_code (query.after == after ? "[]\n" : "\n]\n");
  else if (query.after != after)
    lg_row_printer_finish (printer);
  else
    lg_print_line (LG_STYLE_PLAIN, _ ("No job has run yet."));
  return TRUE;
}

LgExit
lg_command_jobs (LgCli *cli, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  int last = G_MAXINT;
  const GOptionEntry entries[] = {
    { "last", 0, 0, G_OPTION_ARG_INT, &last, N_ ("List only the latest N jobs"), N_ ("N") },
    G_OPTION_ENTRY_NULL,
  };
  gint64 next;

  if (!lg_cli_parse (cli, entries, NULL, error)
      || (last < 1 && !lg_cli_misuse (error, _ ("--last takes a number of jobs, from 1 up."))))
    return LG_EXIT_ERROR;
  project = lg_cli_open_project (cli, error);
  next = project != NULL ? lg_history_get_next_id (project, error) : -1;
  return next > 0 && print_jobs (cli, project, MAX (next - 1 - last, 0), error) ? LG_EXIT_PASSED
                                                                                : LG_EXIT_ERROR;
}
