#include "print/lg-progress-bar.h"

#include <glib/gi18n-lib.h>

#include "print/lg-terminal.h"

#define QUIET_START (400 * G_TIME_SPAN_MILLISECOND)
#define INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define BAR_WIDTH 20

#define ERASE_LINE "\r\033[K"
/* A line that wrapped could not be erased. */
#define WITHOUT_WRAPPING(text) "\033[?7l" text "\033[?7h"

void
lg_progress_bar_init (LgProgressBar *bar)
{
  *bar = (LgProgressBar){
    .next_drawing =
        lg_terminal_is_capable (stderr) ? g_get_monotonic_time () + QUIET_START : G_MAXINT64,
  };
}

static gboolean
is_due (const LgProgressBar *bar)
{
  return g_get_monotonic_time () >= bar->next_drawing;
}

/* A negative @share is not known. */
static void
draw (LgProgressBar *bar, double share, const char *caption)
{
  g_autoptr (GString) line = g_string_new (NULL);

  if (share >= 0)
    {
      for (int i = 0; i < BAR_WIDTH; i++)
        g_string_append (line, i < (int) (share * BAR_WIDTH) ? "█" : "░");
      g_string_append_printf (line, " %3d%%  ", (int) (share * 100));
    }
  lg_terminal_append (line, lg_cell_from_string (caption));
  fprintf (stderr, ERASE_LINE WITHOUT_WRAPPING ("%s"), line->str);
  bar->next_drawing = g_get_monotonic_time () + INTERVAL;
  bar->visible = TRUE;
}

void
lg_progress_bar_show_share (double share, gpointer bar)
{
  if (is_due (bar))
    draw (bar, share, NULL);
}

static void
show_job (const LgProgress *progress, gpointer bar)
{
  g_autoptr (GString) caption = NULL;
  g_autofree char *count = NULL;

  if (!is_due (bar))
    return;
  caption = g_string_append (g_string_new (_ (lg_stages[progress->stage].label)), "  ");
  count = lg_count_format (progress->rows);
  g_string_append_printf (
      caption, g_dngettext (GETTEXT_PACKAGE, "%s row", "%s rows", progress->rows), count);
  if (progress->table != NULL)
    g_string_append_printf (caption, "  %s", progress->table);
  draw (bar, progress->fraction, caption->str);
}

void
lg_progress_bar_attach (LgProgressBar *bar, LgRequest *request)
{
  lg_progress_bar_init (bar);
  request->progress = show_job;
  request->progress_data = bar;
}

void
lg_progress_bar_clear (LgProgressBar *bar)
{
  if (bar->visible)
    fputs (ERASE_LINE, stderr);
  bar->visible = FALSE;
}
