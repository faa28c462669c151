#include "commands/lg-commands.h"

LgExit
lg_command_copy (LgCli *cli, GError **error)
{
  g_autoptr (LgProject) project = NULL;

  if (!lg_cli_parse (cli, NULL, _ ("The project may be in use meanwhile. NEW must not exist yet."),
                     error))
    return LG_EXIT_ERROR;

  const char *path = cli->arguments[1];
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *name = g_filename_display_name (path);

      lg_fail (error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED,
               _ ("“%s” already exists. Choose another name."), name);
      return LG_EXIT_ERROR;
    }
  project = lg_cli_open_project (cli, error);
  if (project == NULL || !lg_project_save_copy (project, path, error))
    return LG_EXIT_ERROR;
  lg_cli_print_written (cli, path);
  return LG_EXIT_PASSED;
}
