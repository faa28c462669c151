#include "commands/lg-commands.h"

#include "print/lg-json-output.h"
#include "print/lg-row-printer.h"
#include "print/lg-terminal.h"
#include "store/lg-audit.h"

static gboolean
check_date (const char *flag, const char *text, GError **error)
{
  g_autofree char *midnight = g_strconcat (text != NULL ? text : "", "T00:00:00Z", NULL);
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (midnight, NULL);

  /* ISO 8601 also has 20240131 and 2024-W05-3. */
  return text == NULL
         || (time != NULL && g_pattern_match_simple ("*-*-*", text) && strchr (text, 'W') == NULL)
         || lg_cli_misuse (error, _ ("%s takes a date such as 2024-01-31, not “%s”."), flag, text);
}

static void
print_as_json (const GPtrArray *entries)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (guint i = 0; i < entries->len; i++)
    {
      const LgAuditEntry *entry = g_ptr_array_index (entries, i);
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "time", entry->time);
      json_object_set_string_member (object, "user", entry->user);
      json_object_set_string_member (object, "action", entry->action);
      json_object_set_string_member (object, "object_type", entry->object_type);
      json_object_set_string_member (object, "object", entry->object);
      lg_json_set_parsed (object, "before", entry->before);
      lg_json_set_parsed (object, "after", entry->after);
      json_object_set_string_member (object, "reason", entry->reason);
      json_object_set_string_member (object, "weakening", entry->weakening);
      json_array_add_object_element (array, object);
    }
  lg_cli_print_json (json_node_init_array (json_node_alloc (), array));
}

static void
print_as_table (const GPtrArray *entries)
{
  const char *const titles[] = {
    C_ ("moment", "Time"),    _ ("User"), _ ("Action"), _ ("Type"), _ ("Object"), _ ("Reason"),
    _ ("Weakens Protection"), NULL
  };
  g_autoptr (LgRowPrinter) printer = lg_row_printer_new (LG_ROWS_TABLE, titles);

  for (guint i = 0; i < entries->len; i++)
    {
      const LgAuditEntry *entry = g_ptr_array_index (entries, i);
      const LgCell cells[] = {
        lg_cell_from_string (entry->time),      lg_cell_from_string (entry->user),
        lg_cell_from_string (entry->action),    lg_cell_from_string (entry->object_type),
        lg_cell_from_string (entry->object),    lg_cell_from_string (entry->reason),
        lg_cell_from_string (entry->weakening),
      };

      lg_row_printer_add (printer, cells);
    }
  lg_row_printer_finish (printer);
}

static LgExit
print_entries (LgCli *cli, const LgAuditFilter *filter, GError **error)
{
  g_autoptr (LgProject) project = lg_cli_open_project (cli, error);
  g_autoptr (GPtrArray) entries = project != NULL ? lg_audit_list (project, filter, error) : NULL;

  if (entries == NULL)
    return LG_EXIT_ERROR;
  if (cli->json)
    print_as_json (entries);
  else if (entries->len > 0)
    print_as_table (entries);
  else
    lg_print_line (LG_STYLE_PLAIN, _ ("The audit log has no such entries."));
  return LG_EXIT_PASSED;
}

LgExit
lg_command_audit (LgCli *cli, GError **error)
{
  g_autofree char *object_type = NULL;
  g_autofree char *object = NULL;
  g_autofree char *user = NULL;
  g_autofree char *since = NULL;
  g_autofree char *until = NULL;
  gboolean only_weakening = FALSE;
  const GOptionEntry entries[] = {
    { "object-type", 0, 0, G_OPTION_ARG_STRING, &object_type,
      N_ ("Only this type of object, such as rule, guard, source or job"), N_ ("TYPE") },
    { "object", 0, 0, G_OPTION_ARG_STRING, &object,
      N_ ("Only this object; inside a table, TABLE.CODE or TABLE.COLUMN"), N_ ("NAME") },
    { "user", 0, 0, G_OPTION_ARG_STRING, &user, N_ ("Only what this user did"), N_ ("NAME") },
    { "since", 0, 0, G_OPTION_ARG_STRING, &since, N_ ("From this day on, in UTC"), N_ ("DATE") },
    { "until", 0, 0, G_OPTION_ARG_STRING, &until, N_ ("Up to and including this day, in UTC"),
      N_ ("DATE") },
    { "weakening", 0, 0, G_OPTION_ARG_NONE, &only_weakening,
      N_ ("Only imported items that weakened protection"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  if (!lg_cli_parse (cli, entries, _ ("With --json, each entry has the object before and after."),
                     error)
      || !check_date ("--since", since, error) || !check_date ("--until", until, error))
    return LG_EXIT_ERROR;
  return print_entries (cli,
                        &(LgAuditFilter){ .object_type = object_type,
                                          .object = object,
                                          .user = user,
                                          .since = since,
                                          .until = until,
                                          .only_weakening = only_weakening },
                        error);
}
