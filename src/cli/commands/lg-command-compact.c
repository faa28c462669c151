#include "commands/lg-commands.h"

#include "print/lg-json-output.h"
#include "print/lg-progress-bar.h"
#include "print/lg-terminal.h"
#include "store/lg-compact.h"

static void
show_progress (double fraction, const char *text, gpointer bar)
{
  lg_progress_bar_show_share (fraction, bar);
}

static void
print_as_json (const LgCompaction *done)
{
  g_autoptr (JsonObject) object = json_object_new ();
  JsonArray *left = json_array_new ();

  for (guint i = 0; i < done->left->len; i++)
    {
      g_autofree char *path = g_filename_display_name (done->left->pdata[i]);

      json_array_add_string_element (left, path);
    }
  json_object_set_int_member (object, "bytes_before", done->size_before);
  json_object_set_int_member (object, "bytes_after", done->size_after);
  json_object_set_int_member (object, "forgotten_jobs", done->n_forgotten_jobs);
  json_object_set_int_member (object, "removed_files", done->n_removed_files);
  json_object_set_int_member (object, "removed_bytes", done->removed_size);
  json_object_set_array_member (object, "left", left);
  lg_cli_print_object (object);
}

static void
print_as_text (const LgCompaction *done)
{
  g_autofree char *text = lg_compaction_describe (done);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    lg_print_line (i == 0 ? LG_STYLE_GOOD : LG_STYLE_PLAIN, "%s", lines[i]);
}

LgExit
lg_command_compact (LgCli *cli, GError **error)
{
  LgProgressBar bar;
  LgCompacting options = { .report = show_progress, .report_data = &bar };
  g_autofree char *reason = NULL;
  const GOptionEntry entries[] = {
    { "outputs", 0, 0, G_OPTION_ARG_NONE, &options.removes_outputs,
      N_ ("Remove all output files of pruned jobs, guard logs too"), NULL },
    { "forget-history", 0, 0, G_OPTION_ARG_NONE, &options.forgets_history,
      N_ ("Erase old values from all jobs, and remove their output files; none can then be undone "
          "or committed"),
      NULL },
    { "reason", 0, 0, G_OPTION_ARG_STRING, &reason, N_ ("Why, for the audit log"), N_ ("TEXT") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgCompaction) done = NULL;

  if (!lg_cli_parse (cli, entries,
                     _ ("Stored rows and rules stay as they are. The zips of pruned simulations "
                        "that were never committed are removed."),
                     error)
      || (project = lg_cli_open_project (cli, error)) == NULL)
    return LG_EXIT_ERROR;
  options.reason = reason;
  lg_progress_bar_init (&bar);
  done = lg_project_compact (project, &options, error);
  lg_progress_bar_clear (&bar);
  if (done == NULL)
    return LG_EXIT_ERROR;
  (cli->json ? print_as_json : print_as_text) (done);
  return LG_EXIT_PASSED;
}
