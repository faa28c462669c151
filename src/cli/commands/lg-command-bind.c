#include "commands/lg-commands.h"

#include "print/lg-row-printer.h"

static gboolean
bind_connection (LgProject *project, const LgConfig *base, LgConfig *config, const char *name,
                 const char *address, GError **error)
{
  LgConnection *connection = lg_config_find_connection (config, name);

  if (!g_utf8_validate (name, -1, NULL) || !g_utf8_validate (address, -1, NULL))
    return lg_cli_misuse (error, _ ("The name and the address must be valid UTF-8."));
  if (connection == NULL)
    g_ptr_array_add (config->connections, connection = lg_connection_new (name, NULL));
  g_free (connection->address);
  connection->address = *address != '\0' ? g_strdup (address) : NULL;
  return lg_project_save_config (project, config, &(LgConfigChange){ .base = base }, error);
}

static void
print_connections (const LgCli *cli, const GPtrArray *connections)
{
  g_autoptr (LgRowPrinter) printer = lg_row_printer_new (
      cli->json ? LG_ROWS_JSON : LG_ROWS_TABLE, (const char *const[]){ "name", "address", NULL });

  for (guint i = 0; i < connections->len; i++)
    {
      const LgConnection *connection = connections->pdata[i];

      lg_row_printer_add (printer, (LgCell[]){ lg_cell_from_string (connection->name),
                                               lg_cell_from_string (connection->address) });
    }
  lg_row_printer_finish (printer);
}

LgExit
lg_command_bind (LgCli *cli, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgConfig) base = NULL;
  g_autoptr (LgConfig) config = NULL;

  if (!lg_cli_parse (
          cli, NULL,
          _ ("ADDRESS is a SQLite file, relative to the project, a URI such as "
             "postgresql://user@host/database,\nor an ODBC address such as odbc:DSN=warehouse, "
             "without a password.\nAn empty one unbinds "
             "the connection. Nothing is connected to."),
          error)
      || (g_strv_length (cli->arguments) == 2
          && !lg_cli_misuse (error, _ ("Give the address after the connection’s name."))))
    return LG_EXIT_ERROR;
  project = lg_cli_open_project (cli, error);
  base = project != NULL ? lg_project_load_config (project, error) : NULL;
  if (base == NULL)
    return LG_EXIT_ERROR;
  config = lg_config_copy (base);
  if (cli->arguments[1] != NULL
      && !bind_connection (project, base, config, cli->arguments[1], cli->arguments[2], error))
    return LG_EXIT_ERROR;
  print_connections (cli, config->connections);
  return LG_EXIT_PASSED;
}
