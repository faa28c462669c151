/* What every command has: its arguments, its exit status, and the way it fails. */
#pragma once

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "model/lg-result.h"
#include "store/lg-project.h"

#define LG_CLI_NAME "loadgate-cli"

typedef enum
{
  LG_EXIT_PASSED = 0,
  LG_EXIT_PARTIAL = 1,
  LG_EXIT_ERROR = 2, /* it could not run; the error says why */
  LG_EXIT_FAILED = 3,
} LgExit;

#define LG_CLI_ERROR (lg_cli_error_quark ())
GQuark lg_cli_error_quark (void);

typedef enum
{
  LG_CLI_ERROR_USAGE, /* followed by a pointer to --help */
  LG_CLI_ERROR_REFUSED,
} LgCliError;

typedef struct _LgCli LgCli;

typedef struct
{
  const char *name;
  const char *usage;   /* marked with N_() */
  const char *summary; /* one line, marked with N_() */
  guint min_arguments;
  guint max_arguments;
  LgExit (*run) (LgCli *cli, GError **error);
} LgCommand;

struct _LgCli
{
  const LgCommand *command;
  GStrv argv; /* from the command's name on */
  GOptionContext *options;
  GCancellable *cancellable; /* by Ctrl-C */

  /* Set by lg_cli_parse(). */
  GStrv arguments; /* what is not a flag */
  gboolean json;
};

/* Parses the command's own @entries (nullable) and those already added to the options. @details
 * (nullable) ends its --help. */
gboolean lg_cli_parse (LgCli *cli, const GOptionEntry *entries, const char *details,
                       GError **error);

/* Each leaves @value as it is if @text is NULL. @flag names the argument in the message. */
gboolean lg_cli_parse_number (const char *flag, const char *text, guint min, guint max,
                              guint *value, GError **error);
gboolean lg_cli_parse_choice (const char *flag, const char *text, const LgChoice *choices,
                              int *value, GError **error);
gboolean lg_cli_parse_threads (const char *text, guint *n_threads, GError **error);
gboolean lg_cli_parse_now (const char *text, gint64 *now, GError **error);

/* Sets bit i of @bits for each of the @names (nullable) that is choice i. */
gboolean lg_cli_parse_bits (const char *flag, GStrv names, const LgChoice *choices, guint *bits,
                            GError **error);

/* Leaves @seconds as it is if @text is NULL. */
gboolean lg_cli_parse_time_limit (const char *text, guint *seconds, GError **error);

/* Flags that several commands have. */
#define LG_THREADS_ENTRY(variable)                                                                 \
  {                                                                                                \
    "threads", 0, 0, G_OPTION_ARG_STRING, (variable), N_ ("Use at most N threads"), N_ ("N")       \
  }
#define LG_TIME_LIMIT_ENTRY(variable)                                                              \
  {                                                                                                \
    "time-limit", 0, 0, G_OPTION_ARG_STRING, (variable),                                           \
        N_ ("Fail a job that takes longer than this, such as 90s, 30m or 2h"), N_ ("TIME")         \
  }
#define LG_NOW_ENTRY(variable)                                                                     \
  {                                                                                                \
    "now", 0, 0, G_OPTION_ARG_STRING, (variable),                                                  \
        N_ ("Set the job’s clock, such as 2024-01-31T09:30:00Z"), N_ ("TIME")                      \
  }
#define LG_OUT_ENTRY(variable)                                                                     \
  {                                                                                                \
    "out", 0, 0, G_OPTION_ARG_FILENAME, (variable),                                                \
        N_ ("Put outbound/ in this folder, not beside the project"), N_ ("DIR")                    \
  }

/* Opens the project that is the first argument, such that Ctrl-C interrupts it. */
LgProject *lg_cli_open_project (LgCli *cli, GError **error);

/* The same for a command whose second argument is a job's number. */
LgProject *lg_cli_open_job (LgCli *cli, gint64 *job, GError **error);

/* Sets a usage error. Returns: FALSE. */
gboolean lg_cli_misuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

LgExit lg_cli_get_exit (LgStatus status);

/* Says that the command's output is at @path. */
void lg_cli_print_written (const LgCli *cli, const char *path);
