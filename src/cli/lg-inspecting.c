#include "lg-inspecting.h"

#include "print/lg-progress-bar.h"
#include "print/lg-terminal.h"

LgInspection *
lg_cli_inspect (LgCli *cli, LgExtract *extract, const LgReadSettings *settings, guint n_threads,
                GError **error)
{
  g_autoptr (LgReader) reader = NULL;
  g_autofree char *skipped = NULL;
  LgProgressBar bar;
  LgInspection *inspection;

  lg_extract_limit_threads (extract, n_threads);
  reader = lg_reader_open (extract, settings, NULL, cli->cancellable, error);
  if (reader == NULL)
    return NULL;
  lg_print_messages (_ ("Note:"), lg_reader_get_layout (reader)->notes);
  lg_progress_bar_init (&bar);
  inspection = lg_inspection_new (reader, settings->time_zone, n_threads, LG_CLI_ODDITY_ROWS,
                                  lg_progress_bar_show_share, &bar, cli->cancellable, error);
  lg_progress_bar_clear (&bar);
  skipped = inspection != NULL ? lg_reader_dup_scan_note (reader) : NULL;
  if (skipped != NULL)
    lg_print_message (LG_STYLE_PLAIN, "%s %s", _ ("Note:"), skipped);
  return inspection;
}
