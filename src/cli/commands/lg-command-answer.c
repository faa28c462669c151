#include "commands/lg-commands.h"

#include "model/lg-column-spelling.h"
#include "print/lg-json-output.h"
#include "print/lg-terminal.h"

/* Returns: (nullable): the table with this name or, without one, the only table. */
static LgTable *
find_table (const LgConfig *config, const char *name, GError **error)
{
  LgTable *table = name != NULL               ? lg_config_find_table (config, name)
                   : config->tables->len == 1 ? config->tables->pdata[0]
                                              : NULL;

  if (table == NULL && name != NULL)
    lg_cli_misuse (error, _ ("The project has no table “%s”."), name);
  else if (table == NULL)
    lg_cli_misuse (error, _ ("Name the table that the answer is for, after the project."));
  return table;
}

static void
print_answers (const LgCli *cli, const LgTable *table)
{
  const LgChoice *order = &lg_date_orders[table->date_order];
  const LgChoice *mark = &lg_decimal_marks[lg_decimal_mark_to_choice (table->decimal_mark)];
  g_autoptr (JsonObject) object = json_object_new ();

  if (!cli->json)
    {
      lg_print_line (LG_STYLE_STRONG, _ ("Cells with two readings in “%s”"), table->name);
      lg_print_line (LG_STYLE_PLAIN, _ ("Dates: %s"), _ (order->label));
      lg_print_line (LG_STYLE_PLAIN, _ ("Numbers: %s"), _ (mark->label));
      return;
    }
  json_object_set_string_member (object, "table", table->name);
  json_object_set_string_member (object, "date_order", order->name);
  json_object_set_string_member (object, "decimal_mark",
                                 table->decimal_mark != 0 ? mark->name : NULL);
  lg_cli_print_object (object);
}

LgExit
lg_command_answer (LgCli *cli, GError **error)
{
  g_autofree char *order_name = NULL;
  g_autofree char *mark_name = NULL;
  const GOptionEntry entries[] = {
    { "date-order", 0, 0, G_OPTION_ARG_STRING, &order_name,
      N_ ("How to read 03/04/2024: day_first, month_first or ask"), N_ ("ORDER") },
    { "decimal-mark", 0, 0, G_OPTION_ARG_STRING, &mark_name,
      N_ ("The decimal mark of 1,234 and 1.234: “.”, “,” or ask"), N_ ("MARK") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgConfig) base = NULL;
  g_autoptr (LgConfig) config = NULL;
  LgTable *table;
  int order, mark;

  if (!lg_cli_parse (
          cli, entries,
          _ ("The answers count in every later job, where a column’s own cells leave "
             "the reading open.\nWithout a flag, it shows the answers that the table has."),
          error))
    return LG_EXIT_ERROR;
  project = lg_cli_open_project (cli, error);
  base = project != NULL ? lg_project_load_config (project, error) : NULL;
  config = base != NULL ? lg_config_copy (base) : NULL;
  table = config != NULL ? find_table (config, cli->arguments[1], error) : NULL;
  if (table == NULL)
    return LG_EXIT_ERROR;

  order = (int) table->date_order;
  mark = lg_decimal_mark_to_choice (table->decimal_mark);
  if (!lg_cli_parse_choice ("--date-order", order_name, lg_date_orders, &order, error)
      || !lg_cli_parse_choice ("--decimal-mark", mark_name, lg_decimal_marks, &mark, error))
    return LG_EXIT_ERROR;
  table->date_order = (LgDateOrder) order;
  table->decimal_mark = lg_decimal_mark_from_choice (mark);
  if ((order_name != NULL || mark_name != NULL)
      && !lg_project_save_config (project, config, &(LgConfigChange){ .base = base }, error))
    return LG_EXIT_ERROR;
  print_answers (cli, table);
  return LG_EXIT_PASSED;
}
