#include "lg-read-flags.h"

void
lg_read_flags_add (LgReadFlags *flags, LgCli *cli)
{
  LgReadSettings *settings = lg_read_settings_new ();
  const GOptionEntry entries[] = {
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &settings->encoding,
      N_ ("The text’s encoding, such as windows-1252; UTF-8 unless set"), N_ ("NAME") },
    { "separator", 0, 0, G_OPTION_ARG_STRING, &settings->separator,
      N_ ("The text between cells, “tab” or “spaces”; worked out unless set"), N_ ("TEXT") },
    { "quote", 0, 0, G_OPTION_ARG_STRING, &settings->quote,
      N_ ("The character around cells; empty if quotes are data"), N_ ("CHAR") },
    { "escape", 0, 0, G_OPTION_ARG_STRING, &settings->escape,
      N_ ("Whether backslashes escape, as in MySQL’s exports"), "none|backslash" },
    { "widths", 0, 0, G_OPTION_ARG_STRING, &flags->widths,
      N_ ("Cut lines into cells of this many characters each"), N_ ("N,N,…") },
    { "header-row", 0, 0, G_OPTION_ARG_STRING, &flags->header_row,
      N_ ("The row with the headers, or 0 for none; worked out unless set"), N_ ("N") },
    { "header-rows", 0, 0, G_OPTION_ARG_STRING, &flags->header_rows,
      N_ ("Join N rows into the headers"), N_ ("N") },
    { "skip-rows", 0, 0, G_OPTION_ARG_STRING, &flags->skip_rows,
      N_ ("Drop N rows below the header, such as units"), N_ ("N") },
    { "short-rows", 0, 0, G_OPTION_ARG_STRING, &settings->short_rows,
      N_ ("Reject rows that lack their last cells, or take those as empty"), "reject|fill" },
    { "footer-rows", 0, 0, G_OPTION_ARG_STRING, &flags->footer_rows,
      N_ ("Drop the last N rows, such as totals"), N_ ("N") },
    { "sheet", 0, 0, G_OPTION_ARG_STRING, &settings->sheet, N_ ("The sheet of a workbook"),
      N_ ("NAME") },
    { "time-zone", 0, 0, G_OPTION_ARG_STRING, &settings->time_zone,
      N_ ("The zone of date-times that name none; UTC unless set"), N_ ("ZONE") },
    { "verbatim", 0, 0, G_OPTION_ARG_NONE, &flags->verbatim,
      N_ ("Neither trim nor normalise cells"), NULL },
    { "null", 0, 0, G_OPTION_ARG_STRING_ARRAY, &settings->nulls,
      N_ ("Text that means no value; repeatable"), N_ ("TEXT") },
    G_OPTION_ENTRY_NULL,
  };

  flags->settings = settings;
  g_option_context_add_main_entries (cli->options, entries, GETTEXT_PACKAGE);
}

static gboolean
parse_rows (const char *flag, const char *text, int *setting, GError **error)
{
  guint rows = 0;

  if (!lg_cli_parse_number (flag, text, 0, G_MAXINT, &rows, error))
    return FALSE;
  if (text != NULL)
    *setting = (int) rows;
  return TRUE;
}

gboolean
lg_read_flags_finish (LgReadFlags *flags, GError **error)
{
  LgReadSettings *settings = flags->settings;

  if (flags->verbatim)
    settings->verbatim = TRUE;
  if (flags->widths != NULL)
    settings->widths = g_regex_split_simple ("\\s*[,\\s]\\s*", g_strstrip (flags->widths),
                                             G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
  return parse_rows ("--header-row", flags->header_row, &settings->header_row, error)
         && parse_rows ("--header-rows", flags->header_rows, &settings->header_rows, error)
         && parse_rows ("--skip-rows", flags->skip_rows, &settings->skip_rows, error)
         && parse_rows ("--footer-rows", flags->footer_rows, &settings->footer_rows, error)
         && lg_read_settings_validate_shape (settings, error);
}

void
lg_read_flags_clear (LgReadFlags *flags)
{
  g_clear_pointer (&flags->settings, lg_read_settings_free);
  g_free (flags->widths);
  g_free (flags->header_row);
  g_free (flags->header_rows);
  g_free (flags->skip_rows);
  g_free (flags->footer_rows);
}

LgExtract *
lg_cli_open_extract (LgCli *cli, const char *path, const char *member, gboolean is_preview,
                     GError **error)
{
  g_autoptr (LgExtract) extract =
      (is_preview ? lg_extract_open_for_preview : lg_extract_open) (path, cli->cancellable, error);
  const char *const *members = extract != NULL ? lg_extract_get_members (extract) : NULL;
  g_autofree char *names = NULL;

  if (extract == NULL || (members == NULL && member == NULL))
    return g_steal_pointer (&extract);
  if (members == NULL)
    {
      lg_cli_misuse (error, _ ("“%s” is not a zip of several files. Leave out --member."), path);
      return NULL;
    }
  if (member != NULL && g_strv_contains (members, member))
    return lg_extract_open_member (extract, member, cli->cancellable, error);
  names = g_strjoinv (", ", (GStrv) members);
  lg_cli_misuse (error, _ ("“%s” holds several files. With --member, name one of: %s."), path,
                 names);
  return NULL;
}
