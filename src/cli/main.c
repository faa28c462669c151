#include "config.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <unistd.h>

#include "commands/lg-commands.h"
#include "lg-interrupt.h"
#include "print/lg-terminal.h"
#include "value/lg-language.h"
#include "value/lg-memory.h"

static const LgCommand commands[] = {
  { .name = "init",
    .usage = N_ ("PROJECT"),
    .summary = N_ ("Create a project"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_init },
  { .name = "import",
    .usage = N_ ("PROJECT FILE"),
    .summary = N_ ("Merge tables, rules and sources into a project"),
    .min_arguments = 2,
    .max_arguments = 2,
    .run = lg_command_import },
  { .name = "answer",
    .usage = N_ ("PROJECT [TABLE]"),
    .summary = N_ ("Say how a table reads 03/04/2024 and 1,234"),
    .min_arguments = 1,
    .max_arguments = 2,
    .run = lg_command_answer },
  { .name = "export",
    .usage = N_ ("PROJECT OUT"),
    .summary = N_ ("Write a project’s configuration, or part of it, to a file"),
    .min_arguments = 2,
    .max_arguments = 2,
    .run = lg_command_export },
  { .name = "read",
    .usage = N_ ("FILE"),
    .summary = N_ ("Show a file as Loadgate reads it"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_read },
  { .name = "profile",
    .usage = N_ ("FILE"),
    .summary = N_ ("Show a file’s oddities and columns"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_profile },
  { .name = "suggest",
    .usage = N_ ("FILE"),
    .summary = N_ ("Print a configuration that fits a file"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_suggest },
  { .name = "diff",
    .usage = N_ ("EARLIER LATER"),
    .summary = N_ ("Show what differs between two files"),
    .min_arguments = 2,
    .max_arguments = 2,
    .run = lg_command_diff },
  { .name = "check",
    .usage = N_ ("RULES [[TABLE=]FILE…]"),
    .summary = N_ ("Find the rows that are wrong, and change nothing"),
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .run = lg_command_check },
  { .name = "bind",
    .usage = N_ ("PROJECT [NAME ADDRESS]"),
    .summary = N_ ("Give a database connection its address, or list them"),
    .min_arguments = 1,
    .max_arguments = 3,
    .run = lg_command_bind },
  { .name = "validate",
    .usage = N_ ("PROJECT"),
    .summary = N_ ("Try the set-up of sources on a sample of their rows"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_validate },
  { .name = "run",
    .usage = N_ ("PROJECT [[TABLE=]FILE…]"),
    .summary = N_ ("Test, simulate or load an extract, as a recorded job"),
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .run = lg_command_run },
  { .name = "commit",
    .usage = N_ ("PROJECT JOB"),
    .summary = N_ ("Load exactly what a simulation showed"),
    .min_arguments = 2,
    .max_arguments = 2,
    .run = lg_command_commit },
  { .name = "undo",
    .usage = N_ ("PROJECT JOB"),
    .summary = N_ ("Take back a load"),
    .min_arguments = 2,
    .max_arguments = 2,
    .run = lg_command_undo },
  { .name = "history",
    .usage = N_ ("PROJECT [FILE…]"),
    .summary = N_ ("Learn what is usual from old files, and store no rows"),
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .run = lg_command_history },
  { .name = "report",
    .usage = N_ ("PROJECT JOB OUT"),
    .summary = N_ ("Write a job’s findings to a file"),
    .min_arguments = 3,
    .max_arguments = 3,
    .run = lg_command_report },
  { .name = "copy",
    .usage = N_ ("PROJECT NEW"),
    .summary = N_ ("Write a whole, compact copy of a project"),
    .min_arguments = 2,
    .max_arguments = 2,
    .run = lg_command_copy },
  { .name = "compact",
    .usage = N_ ("PROJECT"),
    .summary = N_ ("Shrink a project, and forget its history if asked"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_compact },
  { .name = "jobs",
    .usage = N_ ("PROJECT"),
    .summary = N_ ("List the recorded jobs, oldest first"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_jobs },
  { .name = "audit",
    .usage = N_ ("PROJECT"),
    .summary = N_ ("List who changed what, oldest first"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_audit },
  { .name = "sql",
    .usage = N_ ("PROJECT QUERY"),
    .summary = N_ ("Query stored rows, simulations and history"),
    .min_arguments = 2,
    .max_arguments = 2,
    .run = lg_command_sql },
  { .name = "compile",
    .usage = N_ ("RULES --dialect NAME"),
    .summary = N_ ("Print the rules as SQL for another database"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_compile },
#ifdef LG_HAVE_API
  { .name = "serve",
    .usage = N_ ("PROJECT"),
    .summary = N_ ("Let schedulers on this machine start jobs over HTTP"),
    .min_arguments = 1,
    .max_arguments = 1,
    .run = lg_command_serve },
#endif
};

/* Schedulers run with LANG=C, in which GLib would turn arguments and messages into ASCII. */
static void
set_up_locale (void)
{
  setlocale (LC_ALL, "");
  if (!g_str_equal (nl_langinfo (CODESET), "UTF-8"))
    setlocale (LC_CTYPE, "C.UTF-8");
  lg_language_init ();
}

/* The engine asks for room before its lists grow, but any other allocation may fail too. GLib would
 * then abort. SQLite takes an unfinished job back when the project is next opened. */
static void
exit_if_out_of_memory (const char *domain, GLogLevelFlags level, const char *message,
                       gpointer words)
{
  if (strstr (message, "failed to allocate") == NULL)
    {
      g_log_default_handler (domain, level, message, NULL);
      return;
    }
  fprintf (stderr, LG_CLI_NAME ": %s\n", (const char *) words);
  _exit (LG_EXIT_ERROR);
}

static void
print_help (void)
{
  lg_print_line (LG_STYLE_PLAIN, _ ("Usage: %s COMMAND [ARGUMENT…] [OPTION…]"), LG_CLI_NAME);
  lg_print_line_end ();
  lg_print_line (LG_STYLE_PLAIN,
                 _ ("Tells which rows of an extract are wrong, and whether it is safe to load."));
  lg_print_line_end ();
  lg_print_line (LG_STYLE_STRONG, _ ("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    lg_print_line (LG_STYLE_PLAIN, "  %-9s%s", commands[i].name, _ (commands[i].summary));
  lg_print_line_end ();
  lg_print_line (LG_STYLE_STRONG, _ ("Exit status:"));
  lg_print_line (LG_STYLE_PLAIN, "  0  %s", _ ("Passed: nothing worse than warnings"));
  lg_print_line (LG_STYLE_PLAIN, "  1  %s", _ ("Finished, but something was left out"));
  lg_print_line (LG_STYLE_PLAIN, "  2  %s", _ ("Could not run"));
  lg_print_line (LG_STYLE_PLAIN, "  3  %s", _ ("Stopped by a guard or a rule; nothing was loaded"));
  lg_print_line_end ();
  lg_print_line (LG_STYLE_PLAIN,
                 _ ("“%s COMMAND --help” lists a command’s options, and --version the version."),
                 LG_CLI_NAME);
}

static int
report_failure (const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      lg_print_message (LG_STYLE_PLAIN, LG_CLI_NAME ": %s",
                        _ ("Cancelled. The work in progress was not saved."));
      return lg_interrupt_get_exit_status ();
    }
  lg_print_message (LG_STYLE_PLAIN, LG_CLI_NAME ": %s", error->message);
  if (g_error_matches (error, LG_CLI_ERROR, LG_CLI_ERROR_USAGE))
    lg_print_message (LG_STYLE_FAINT, _ ("Try “%s --help”."), g_get_prgname ());
  return LG_EXIT_ERROR;
}

static LgExit
run_command (const LgCommand *command, char **argv, GError **error)
{
  g_autofree char *name = g_strconcat (LG_CLI_NAME " ", command->name, NULL);
  g_autoptr (GOptionContext) options = g_option_context_new (_ (command->usage));
  LgCli cli = { .command = command, .argv = g_strdupv (argv), .options = options };
  LgExit status;

  g_set_prgname (name);
  cli.cancellable = lg_interrupt_watch ();
  status = command->run (&cli, error);
  g_strfreev (cli.arguments);
  g_strfreev (cli.argv);
  return status;
}

/* @argv starts at the command's name. */
static LgExit
dispatch (char **argv, GError **error)
{
  const char *name = argv[0];

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_strcmp0 (name, commands[i].name) == 0)
      return run_command (&commands[i], argv, error);

  g_set_prgname (LG_CLI_NAME);
  if (name == NULL)
    lg_cli_misuse (error, _ ("Name a command, such as “check”."));
  else if (g_str_equal (name, "help") && argv[1] != NULL && !g_str_equal (argv[1], "help"))
    return dispatch ((char *[]){ argv[1], (char *) "--help", NULL }, error);
  else if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, name))
    print_help ();
  else if (g_str_equal (name, "--version"))
    lg_print_line (LG_STYLE_PLAIN, LG_CLI_NAME " " LG_VERSION);
  else if (g_str_equal (name, "serve"))
    lg_cli_misuse (error,
                   _ ("This build has no HTTP API. Build it with libsoup 3 and -Dapi=enabled."));
  else
    lg_cli_misuse (error, _ ("There is no command “%s”."), name);
  return *error != NULL ? LG_EXIT_ERROR : LG_EXIT_PASSED;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  LgExit status;

  set_up_locale ();
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, exit_if_out_of_memory,
                     (gpointer) lg_memory_explain_lack ());
  /* Paths are local, so GIO need not load modules or start a session bus for them. */
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  status = dispatch (argv + MIN (argc, 1), &error);
  if (error == NULL && (fflush (stdout) != 0 || ferror (stdout)))
    g_set_error (&error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED, _ ("Cannot write the output: %s."),
                 g_strerror (errno));
  return error != NULL ? report_failure (error) : (int) status;
}
