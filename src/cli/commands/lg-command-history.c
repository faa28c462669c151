#include "commands/lg-commands.h"

#include "job/recorded/lg-old-files.h"
#include "lg-read-flags.h"
#include "print/lg-json-output.h"
#include "print/lg-progress-bar.h"
#include "print/lg-terminal.h"

static LgExit
print_counts (const LgCli *cli, gint64 n_added, gint64 n_forgotten)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autofree char *count = lg_count_format (n_added + n_forgotten);

  json_object_set_int_member (object, "added", n_added);
  json_object_set_int_member (object, "forgotten", n_forgotten);
  if (cli->json)
    lg_cli_print_object (object);
  else if (n_added > 0)
    lg_print_line (
        LG_STYLE_GOOD,
        g_dngettext (GETTEXT_PACKAGE, "%s file is now part of what is usual. No row was stored.",
                     "%s files are now part of what is usual. No row was stored.", n_added),
        count);
  else
    lg_print_line (LG_STYLE_GOOD,
                   g_dngettext (GETTEXT_PACKAGE, "%s old file was forgotten.",
                                "%s old files were forgotten.", n_forgotten),
                   count);
  return LG_EXIT_PASSED;
}

static LgExit
add_files (LgCli *cli, LgProject *project, LgRequest *request, GError **error)
{
  g_autoptr (LgOldFiles) files = NULL;
  LgProgressBar bar;

  lg_progress_bar_attach (&bar, request);
  files = lg_old_files_read (request, cli->cancellable, error);
  lg_progress_bar_clear (&bar);
  if (files == NULL || !lg_old_files_keep (files, project, request->source, error))
    return LG_EXIT_ERROR;
  return print_counts (cli, lg_old_files_count (files), 0);
}

LgExit
lg_command_history (LgCli *cli, GError **error)
{
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, NULL);
  g_auto (LgReadFlags) read = { 0 };
  g_autofree char *table = NULL;
  g_autofree char *threads = NULL;
  gboolean forget = FALSE;
  const GOptionEntry entries[] = {
    { "source", 0, 0, G_OPTION_ARG_STRING, &request->source,
      N_ ("The source that sent the files; without it, they count for jobs without a source"),
      N_ ("NAME") },
    { "table", 0, 0, G_OPTION_ARG_STRING, &table,
      N_ ("The table that the files are for, if there are several"), N_ ("NAME") },
    { "forget", 0, 0, G_OPTION_ARG_NONE, &forget, N_ ("Take back the files that were given"),
      NULL },
    LG_THREADS_ENTRY (&threads),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgProject) project = NULL;
  gint64 n_forgotten;

  lg_read_flags_add (&read, cli);
  if (!lg_cli_parse (cli, entries,
                     _ ("Name the oldest FILE first. Later extracts are compared with their "
                        "figures, and no row is stored."),
                     error)
      || !lg_read_flags_finish (&read, error)
      || !lg_cli_parse_threads (threads, &request->n_threads, error)
      || (forget != (cli->arguments[1] == NULL)
          && !lg_cli_misuse (error, _ ("Give either files or --forget.")))
      || (forget && table != NULL
          && !lg_cli_misuse (error, _ ("--forget is for all tables. Leave out --table.")))
      || (project = lg_cli_open_project (cli, error)) == NULL)
    return LG_EXIT_ERROR;
  if (forget)
    return lg_old_files_forget (project, request->source, &n_forgotten, error)
               ? print_counts (cli, 0, n_forgotten)
               : LG_EXIT_ERROR;
  request->project = g_strdup (cli->arguments[0]);
  lg_read_settings_overlay (request->read, read.settings);
  for (GStrv path = cli->arguments + 1; *path != NULL; path++)
    lg_request_add_file (request, table, *path);
  return add_files (cli, project, request, error);
}
