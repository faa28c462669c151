#include "config.h"

#include "pages/sources/schedule/lg-timer.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define CLI_NAME "loadgate-cli"
#define NAME_DIGITS 12

/* Exit status 1 is a load that left rows out, which is no failure of the service. */
#define SERVICE                                                                                    \
  "[Unit]\nDescription=Loadgate: sources that are due\n\n"                                         \
  "[Service]\nType=oneshot\nExecStart=%s\nSuccessExitStatus=1\n"
#define TIMER                                                                                      \
  "[Unit]\nDescription=Loadgate: look for sources that are due\n\n"                                \
  "[Timer]\nOnCalendar=*:0/5\n\n[Install]\nWantedBy=timers.target\n"

/* The command line of this very build: installed beside the window, or in the build folder. */
static char *
dup_cli_path (void)
{
  static const char *const places[] = { "../" CLI_NAME, "../../cli/" CLI_NAME };
  g_autofree char *own = g_file_read_link ("/proc/self/exe", NULL);

  for (gsize i = 0; own != NULL && i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = g_canonicalize_filename (places[i], own);

      if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer (&path);
    }
  return g_strdup (CLI_NAME);
}

static char *
dup_unit_name (const char *project, const char *suffix)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, project, -1);

  return g_strdup_printf ("loadgate-%.*s.%s", NAME_DIGITS, hash, suffix);
}

static char *
dup_unit_path (const char *project, const char *suffix)
{
  g_autofree char *name = dup_unit_name (project, suffix);

  return g_build_filename (g_get_user_config_dir (), "systemd", "user", name, NULL);
}

gboolean
lg_timer_is_available (void)
{
  g_autofree char *systemctl = g_find_program_in_path ("systemctl");

  return systemctl != NULL;
}

gboolean
lg_timer_is_installed (const char *project)
{
  g_autofree char *path = dup_unit_path (project, "timer");

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* systemd expands %-specifiers everywhere, and $variables in all but the program's path. */
static char *
dup_unit_word (const char *word, gboolean is_program)
{
  g_autofree char *escaped = g_strescape (word, NULL);
  GString *quoted = g_string_new (escaped);

  g_string_replace (quoted, "%", "%%", 0);
  if (!is_program)
    g_string_replace (quoted, "$", "$$", 0);
  return g_string_free (g_string_append_c (g_string_prepend_c (quoted, '"'), '"'), FALSE);
}

static gboolean
write_unit (const char *project, const char *suffix, const char *text, GError **error)
{
  g_autofree char *path = dup_unit_path (project, suffix);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents (path, text, -1, error);
}

static void
delete_units (const char *project)
{
  g_autofree char *timer = dup_unit_path (project, "timer");
  g_autofree char *service = dup_unit_path (project, "service");

  g_unlink (timer);
  g_unlink (service);
}

/* With a @project, the @verb is for its timer, and acts at once. */
static gboolean
call_systemctl (const char *verb, const char *project, GError **error)
{
  g_autofree char *unit = project != NULL ? dup_unit_name (project, "timer") : NULL;
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, error,
                        "systemctl", "--user", verb, unit != NULL ? "--now" : NULL, unit, NULL);
  g_autofree char *output = NULL;

  if (process == NULL || !g_subprocess_communicate_utf8 (process, NULL, NULL, &output, NULL, error))
    return FALSE;
  if (!g_subprocess_get_successful (process))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("systemctl says: %s"),
                 g_strstrip (output));
  return g_subprocess_get_successful (process);
}

gboolean
lg_timer_install (const char *project, GError **error)
{
  g_autofree char *cli = dup_cli_path ();
  g_autofree char *program = dup_unit_word (cli, TRUE);
  g_autofree char *argument = dup_unit_word (project, FALSE);
  g_autofree char *command = g_strdup_printf ("%s run %s --due", program, argument);
  g_autofree char *service = g_strdup_printf (SERVICE, command);

  if (write_unit (project, "service", service, error) && write_unit (project, "timer", TIMER, error)
      && call_systemctl ("daemon-reload", NULL, error) && call_systemctl ("enable", project, error))
    return TRUE;
  delete_units (project);
  return FALSE;
}

gboolean
lg_timer_remove (const char *project, GError **error)
{
  if (!call_systemctl ("disable", project, error))
    return FALSE;
  delete_units (project);
  return call_systemctl ("daemon-reload", NULL, error);
}

/* Notifications find the desktop through XDG_RUNTIME_DIR, which cron does not set. */
char *
lg_timer_dup_cron_line (const char *project)
{
  g_autofree char *cli = dup_cli_path ();
  g_autofree char *program =
      g_getenv ("FLATPAK_ID") != NULL
          ? g_strdup ("flatpak run --command=" CLI_NAME " " LG_APPLICATION_ID)
          : g_shell_quote (cli);
  g_autofree char *runtime = g_shell_quote (g_get_user_runtime_dir ());
  g_autofree char *argument = g_shell_quote (project);
  g_autoptr (GString) line = g_string_new (NULL);

  g_string_printf (line, "*/5 * * * * XDG_RUNTIME_DIR=%s %s run %s --due >/dev/null", runtime,
                   program, argument);
  g_string_replace (line, "%", "\\%", 0);
  return g_utf8_make_valid (line->str, -1);
}
