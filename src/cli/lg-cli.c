#include "lg-cli.h"

#include "print/lg-json-output.h"
#include "print/lg-terminal.h"

#define MAX_THREADS 4096

G_DEFINE_QUARK (lg_cli_error, lg_cli_error)

gboolean
lg_cli_misuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (LG_CLI_ERROR, LG_CLI_ERROR_USAGE, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
lg_cli_parse (LgCli *cli, const GOptionEntry *entries, const char *details, GError **error)
{
  const LgCommand *command = cli->command;
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &cli->json, N_ ("Print JSON, for scripts"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->arguments, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GError) cause = NULL;
  guint n_arguments;

  if (entries != NULL)
    g_option_context_add_main_entries (cli->options, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (cli->options, common, GETTEXT_PACKAGE);
  g_option_context_set_summary (cli->options, _ (command->summary));
  g_option_context_set_description (cli->options, details);
  if (!g_option_context_parse_strv (cli->options, &cli->argv, &cause))
    return lg_cli_misuse (error, "%s", cause->message);

  n_arguments = cli->arguments != NULL ? g_strv_length (cli->arguments) : 0;
  if (n_arguments < command->min_arguments)
    return lg_cli_misuse (error, _ ("An argument is missing: “%s” takes %s."), command->name,
                          _ (command->usage));
  if (n_arguments > command->max_arguments)
    return lg_cli_misuse (error, _ ("“%s” is one argument too many: “%s” takes %s."),
                          cli->arguments[command->max_arguments], command->name,
                          _ (command->usage));
  return TRUE;
}

gboolean
lg_cli_parse_number (const char *flag, const char *text, guint min, guint max, guint *value,
                     GError **error)
{
  guint64 number;

  if (text == NULL)
    return TRUE;
  if (!g_ascii_string_to_unsigned (text, 10, min, max, &number, NULL))
    return lg_cli_misuse (error, _ ("%s takes a whole number from %u to %u, not “%s”."), flag, min,
                          max, text);
  *value = (guint) number;
  return TRUE;
}

gboolean
lg_cli_parse_choice (const char *flag, const char *text, const LgChoice *choices, int *value,
                     GError **error)
{
  g_autofree char *names = NULL;

  if (text == NULL)
    return TRUE;
  *value = lg_choice_find (choices, text);
  if (*value >= 0)
    return TRUE;
  names = lg_choice_dup_names (choices);
  return lg_cli_misuse (error, _ ("%s cannot be “%s”. Choose one of: %s."), flag, text, names);
}

gboolean
lg_cli_parse_bits (const char *flag, GStrv names, const LgChoice *choices, guint *bits,
                   GError **error)
{
  for (; names != NULL && *names != NULL; names++)
    {
      int bit = 0;

      if (!lg_cli_parse_choice (flag, *names, choices, &bit, error))
        return FALSE;
      *bits |= 1U << bit;
    }
  return TRUE;
}

gboolean
lg_cli_parse_threads (const char *text, guint *n_threads, GError **error)
{
  return lg_cli_parse_number ("--threads", text, 1, MAX_THREADS, n_threads, error);
}

gboolean
lg_cli_parse_time_limit (const char *text, guint *seconds, GError **error)
{
  char *unit = NULL;
  guint64 count, factor;

  if (text == NULL)
    return TRUE;
  count = g_ascii_strtoull (text, &unit, 10);
  factor = g_str_equal (unit, "h") ? 3600 : g_str_equal (unit, "m") ? 60 : g_str_equal (unit, "s");
  if (factor == 0 || count == 0 || count > G_MAXUINT / factor)
    return lg_cli_misuse (error, _ ("--time-limit takes a time such as 90s, 30m or 2h, not “%s”."),
                          text);
  *seconds = (guint) (count * factor);
  return TRUE;
}

gboolean
lg_cli_parse_now (const char *text, gint64 *now, GError **error)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) time = NULL;
  g_autofree char *whole = NULL;

  if (text == NULL)
    return TRUE;
  whole = g_strconcat (text, strpbrk (text, "Tt ") != NULL ? "" : "T00:00:00", NULL);
  time = g_date_time_new_from_iso8601 (whole, utc);
  if (time == NULL)
    return lg_cli_misuse (error, _ ("--now takes a time such as 2024-01-31T09:30:00Z, not “%s”."),
                          text);
  *now = g_date_time_to_unix (time) * G_USEC_PER_SEC + g_date_time_get_microsecond (time);
  /* To a request, 0 means the real time. */
  *now += *now == 0;
  return TRUE;
}

LgProject *
lg_cli_open_project (LgCli *cli, GError **error)
{
  LgProject *project = lg_project_open (cli->arguments[0], error);

  if (project != NULL)
    lg_project_set_cancellable (project, cli->cancellable);
  return project;
}

LgProject *
lg_cli_open_job (LgCli *cli, gint64 *job, GError **error)
{
  if (g_ascii_string_to_signed (cli->arguments[1], 10, 1, G_MAXINT64, job, NULL))
    return lg_cli_open_project (cli, error);
  lg_cli_misuse (error, _ ("“%s” is not a job’s number. The “jobs” command lists them."),
                 cli->arguments[1]);
  return NULL;
}

LgExit
lg_cli_get_exit (LgStatus status)
{
  if (status == LG_STATUS_PASSED)
    return LG_EXIT_PASSED;
  return status == LG_STATUS_FAILED ? LG_EXIT_FAILED : LG_EXIT_PARTIAL;
}

void
lg_cli_print_written (const LgCli *cli, const char *path)
{
  g_autoptr (JsonObject) object = json_object_new ();

  if (!cli->json)
    {
      lg_print_line (LG_STYLE_PLAIN, _ ("Wrote “%s”."), path);
      return;
    }
  json_object_set_string_member (object, "file", path);
  lg_cli_print_object (object);
}
