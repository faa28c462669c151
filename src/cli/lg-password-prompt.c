#include "lg-password-prompt.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <termios.h>
#include <unistd.h>

#include "print/lg-terminal.h"
#include "read/database/lg-database.h"

#define CHECK_CANCEL_MS 100

/* Not getpass(): signals go to another thread here, so Ctrl-C would not end it. */
static char *
read_line (int terminal, GCancellable *cancellable)
{
  GPollFD input = { .fd = terminal, .events = G_IO_IN };
  char line[4096];
  gssize length;

  while (g_poll (&input, 1, CHECK_CANCEL_MS) <= 0)
    if (g_cancellable_is_cancelled (cancellable))
      return NULL;
  length = read (terminal, line, sizeof line);
  return length > 1 && line[length - 1] == '\n' ? g_strndup (line, length - 1) : NULL;
}

/* Standard input may be an extract, so the answer is read from the terminal itself. */
static char *
ask (const LgConnection *connection, const char *refusal, GCancellable *cancellable, gpointer data)
{
  int terminal = isatty (STDERR_FILENO) ? open ("/dev/tty", O_RDONLY | O_CLOEXEC) : -1;
  struct termios normal, quiet;
  char *password = NULL;

  if (terminal >= 0 && tcgetattr (terminal, &normal) == 0)
    {
      quiet = normal;
      quiet.c_lflag &= ~(tcflag_t) ECHO;
      tcsetattr (terminal, TCSAFLUSH, &quiet);
      if (refusal != NULL)
        lg_print_message (LG_STYLE_WARNING, "%s", refusal);
      lg_print_message (LG_STYLE_PLAIN, _ ("Password for “%s” at %s:"), connection->name,
                        connection->address);
      password = read_line (terminal, cancellable);
      tcsetattr (terminal, TCSAFLUSH, &normal);
    }
  if (terminal >= 0)
    close (terminal);
  return password;
}

void
lg_password_prompt_enable (gboolean enabled)
{
  lg_database_set_password_func (enabled ? ask : NULL, NULL);
}
