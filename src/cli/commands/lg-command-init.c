#include "commands/lg-commands.h"

#include "exchange/example/lg-example.h"
#include "print/lg-json-output.h"
#include "print/lg-terminal.h"

static gboolean
create (LgCli *cli, gboolean example, GError **error)
{
  g_autoptr (LgProject) project = NULL;

  if (example)
    return lg_example_create (cli->arguments[0], cli->cancellable, error);
  project = lg_project_create (cli->arguments[0], error);
  return project != NULL;
}

static void
print_next_step (const char *path, const char *extract)
{
  g_autofree char *project = g_shell_quote (path);
  g_autofree char *file = extract != NULL ? g_shell_quote (extract) : NULL;

  lg_print_line (LG_STYLE_GOOD, _ ("Created “%s”."), path);
  if (extract != NULL)
    {
      lg_print_line (LG_STYLE_PLAIN, _ ("To check the next day’s extract against its rows:"));
      lg_print_line (LG_STYLE_PLAIN, "  " LG_CLI_NAME " check %s provider=%s --changes", project,
                     file);
    }
  else
    lg_print_line (LG_STYLE_PLAIN, _ ("It has no tables yet. The “suggest” command proposes them "
                                      "from an extract, and “import” adds them."));
}

LgExit
lg_command_init (LgCli *cli, GError **error)
{
  gboolean example = FALSE;
  const GOptionEntry entries[] = {
    { "example", 0, 0, G_OPTION_ARG_NONE, &example,
      N_ ("Fill it with made-up data, and put extracts to try beside it"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (JsonObject) object = json_object_new ();
  g_autofree char *extract = NULL;

  if (!lg_cli_parse (cli, entries, NULL, error) || !create (cli, example, error))
    return LG_EXIT_ERROR;
  if (example)
    extract = lg_example_dup_extract_path (cli->arguments[0]);
  if (!cli->json)
    {
      print_next_step (cli->arguments[0], extract);
      return LG_EXIT_PASSED;
    }
  json_object_set_string_member (object, "project", cli->arguments[0]);
  json_object_set_string_member (object, "extract", extract);
  lg_cli_print_object (object);
  return LG_EXIT_PASSED;
}
