#include "lg-progress-bar.h"

#include <glib/gi18n-lib.h>

#include "lg-terminal.h"

#define QUIET_START (400 * G_TIME_SPAN_MILLISECOND)
#define INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define BAR_WIDTH 20

#define ERASE_LINE "\r\033[K"
/* A line that wrapped could not be erased. */
#define WITHOUT_WRAPPING(text) "\033[?7l" text "\033[?7h"

static void
draw (const LgProgress *progress, gpointer data)
{
  LgProgressBar *bar = data;
  gint64 now = g_get_monotonic_time ();
  g_autoptr (GString) line = NULL;
  g_autofree char *count = NULL;

  if (now < bar->next_drawing)
    return;
  line = g_string_new (NULL);
  if (progress->fraction >= 0)
    {
      for (int i = 0; i < BAR_WIDTH; i++)
        g_string_append (line, i < (int) (progress->fraction * BAR_WIDTH) ? "█" : "░");
      g_string_append_printf (line, " %3d%%  ", (int) (progress->fraction * 100));
    }
  g_string_append_printf (line, "%s  ", _ (lg_stages[progress->stage].label));
  count = lg_count_format (progress->rows);
  g_string_append_printf (line, g_dngettext (GETTEXT_PACKAGE, "%s row", "%s rows", progress->rows),
                          count);
  g_string_append (line, "  ");
  lg_terminal_append (line, lg_cell_from_string (progress->table));
  fprintf (stderr, ERASE_LINE WITHOUT_WRAPPING ("%s"), line->str);
  bar->next_drawing = now + INTERVAL;
  bar->visible = TRUE;
}

void
lg_progress_bar_attach (LgProgressBar *bar, LgRequest *request)
{
  *bar = (LgProgressBar){ .next_drawing = g_get_monotonic_time () + QUIET_START };
  if (!lg_terminal_is_capable (stderr))
    return;
  request->progress = draw;
  request->progress_data = bar;
}

void
lg_progress_bar_clear (LgProgressBar *bar)
{
  if (bar->visible)
    fputs (ERASE_LINE, stderr);
  bar->visible = FALSE;
}
