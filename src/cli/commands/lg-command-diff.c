#include "commands/lg-commands.h"

#include "exchange/compare/lg-compare.h"
#include "lg-read-flags.h"
#include "print/lg-diff-view.h"
#include "print/lg-progress-bar.h"

/* Returns: (transfer full): the suggested key, unless part of it is @ignored. */
static GStrv
suggest_key (const LgFilePair *pair, GStrv ignored)
{
  const GPtrArray *suggested = lg_file_pair_get_table (pair)->key;
  g_autoptr (GStrvBuilder) key = g_strv_builder_new ();

  for (guint i = 0; i < suggested->len; i++)
    {
      for (GStrv name = ignored; name != NULL && *name != NULL; name++)
        if (lg_text_is_same_header (*name, suggested->pdata[i]))
          return g_new0 (char *, 1);
      g_strv_builder_add (key, suggested->pdata[i]);
    }
  return g_strv_builder_end (key);
}

LgExit
lg_command_diff (LgCli *cli, GError **error)
{
  g_auto (LgReadFlags) read = { 0 };
  g_auto (GStrv) key = NULL;
  g_auto (GStrv) ignored = NULL;
  g_autofree char *tolerance = NULL;
  gboolean ignores_case = FALSE, csv = FALSE;
  const GOptionEntry entries[] = {
    { "key", 0, 0, G_OPTION_ARG_STRING_ARRAY, &key,
      N_ ("Match rows by this column; repeatable. Without it, a key is worked out"),
      N_ ("COLUMN") },
    { "ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &ignored,
      N_ ("Do not compare this column; repeatable"), N_ ("COLUMN") },
    { "ignore-case", 0, 0, G_OPTION_ARG_NONE, &ignores_case,
      N_ ("Take upper and lower case as the same, also in keys"), NULL },
    { "tolerance", 0, 0, G_OPTION_ARG_STRING, &tolerance,
      N_ ("Take numbers as the same if they differ by no more than this"), N_ ("NUMBER") },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print every difference as CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgRequest) watch = lg_request_new (LG_JOB_DRY_RUN, NULL);
  g_autoptr (LgFilePair) pair = NULL;
  g_autoptr (LgFileDiff) comparison = NULL;
  LgRowFormat format;
  LgProgressBar bar;

  lg_read_flags_add (&read, cli);
  if (!lg_cli_parse (cli, entries,
                     _ ("It exits with 0 if the files hold the same rows, and with 1 if not."),
                     error)
      || !lg_read_flags_finish (&read, error)
      || !lg_row_format_choose (cli->json, csv, &format, error)
      || (pair = lg_file_pair_new ((const char *const *) cli->arguments,
                                   (LgReadSettings *[]){ read.settings, read.settings },
                                   cli->cancellable, error))
             == NULL)
    return LG_EXIT_ERROR;
  if (key == NULL)
    key = suggest_key (pair, ignored);

  const LgCompareOptions options = { (const char *const *) key, (const char *const *) ignored,
                                     tolerance, ignores_case };
  lg_progress_bar_attach (&bar, watch);
  comparison = lg_file_pair_compare (pair, &options, watch, cli->cancellable, error);
  lg_progress_bar_clear (&bar);
  if (comparison == NULL)
    return LG_EXIT_ERROR;
  lg_file_diff_print (comparison, key, format);
  return comparison->is_same ? LG_EXIT_PASSED : LG_EXIT_PARTIAL;
}
