#include "commands/lg-commands.h"

#include "print/lg-json-output.h"
#include "print/lg-row-printer.h"
#include "print/lg-terminal.h"
#include "store/lg-history.h"

static void
print_as_json (const GPtrArray *records)
{
  g_autoptr (JsonArray) jobs = json_array_new ();

  for (guint i = 0; i < records->len; i++)
    {
      const LgJobRecord *record = g_ptr_array_index (records, i);
      JsonNode *node = lg_result_to_json (record->result);
      JsonObject *job = json_node_get_object (node);

      json_object_set_int_member (job, "id", record->result->job);
      json_object_set_boolean_member (job, "undone", record->undone);
      json_object_set_boolean_member (job, "pruned", record->pruned);
      if (record->committed_by != 0)
        json_object_set_int_member (job, "committed_by", record->committed_by);
      else
        json_object_set_null_member (job, "committed_by");
      json_array_add_element (jobs, node);
    }
  lg_cli_print_json (json_node_init_array (json_node_alloc (), jobs));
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

static LgCell
count_cell (LgArena *arena, gint64 count, gboolean known)
{
  LgCell cell = known ? lg_number_from_int64 (count, arena) : LG_CELL_NULL;

  cell.flags = LG_CELL_NATIVE;
  return cell;
}

static void
add_row (LgRowPrinter *printer, const LgJobRecord *record, LgArena *arena)
{
  const LgResult *result = record->result;
  LgRowCounts rows = lg_result_sum_rows (result);
  const LgCell cells[] = {
    count_cell (arena, result->job, TRUE),
    lg_datetime_from_unix (result->started - result->started % G_USEC_PER_SEC, arena),
    lg_cell_from_string (result->source),
    lg_cell_from_string (result->action == LG_ACTION_LOAD ? lg_modes[result->mode].name
                                                          : lg_actions[result->action].name),
    lg_cell_from_string (lg_statuses[result->status].name),
    count_cell (arena, rows.read, TRUE),
    count_cell (arena, rows.rejected, TRUE),
    count_cell (arena, rows.added, result->has_changes),
    count_cell (arena, rows.updated, result->has_changes),
    count_cell (arena, rows.deleted, result->has_changes),
    lg_cell_from_string (describe_fate (record)),
  };

  lg_row_printer_add (printer, cells);
}

static void
print_as_table (const GPtrArray *records)
{
  const char *const titles[] = {
    _ ("Job"),      _ ("Started (UTC)"), _ ("Source"),
    _ ("Mode"),     _ ("Status"),        C_ ("count of rows", "Read"),
    _ ("Rejected"), _ ("Added"),         _ ("Updated"),
    _ ("Deleted"),  _ ("Outcome"),       NULL,
  };
  g_autoptr (LgRowPrinter) printer = lg_row_printer_new (LG_ROWS_TABLE, titles);
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint i = 0; i < records->len; i++)
    add_row (printer, g_ptr_array_index (records, i), arena);
  lg_row_printer_finish (printer);
}

LgExit
lg_command_jobs (LgCli *cli, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  g_autoptr (GPtrArray) records = NULL;

  if (!lg_cli_parse (cli, NULL, NULL, error))
    return LG_EXIT_ERROR;
  project = lg_cli_open_project (cli, error);
  records = project != NULL ? lg_history_list (project, error) : NULL;
  if (records == NULL)
    return LG_EXIT_ERROR;
  if (cli->json)
    print_as_json (records);
  else if (records->len > 0)
    print_as_table (records);
  else
    lg_print_line (LG_STYLE_PLAIN, _ ("No job has run yet."));
  return LG_EXIT_PASSED;
}
