/* Preloaded into the window by tests/gui/driver.py, to answer its questions about widgets.
 *
 * AT-SPI could answer them, but takes several bus calls for each widget, which was four fifths of
 * the tests' time. Nor can it say when the program has dealt with a click.
 *
 * A request is a line: a verb, a widget's number, and an argument. A reply is its size on a line,
 * then fields that each end in NUL. The size is -1 if the widget is gone. */

#include <gdk/x11/gdkx.h>

#include "lg-probe-widgets.h"

static gboolean is_held;

static void
add_text (GString *reply, const char *text)
{
  g_string_append_len (reply, text, (gssize) strlen (text) + 1);
}

static void
take_text (GString *reply, char *text)
{
  add_text (reply, text);
  g_free (text);
}

static void
add_number (GString *reply, gint64 number)
{
  take_text (reply, g_strdup_printf ("%" G_GINT64_FORMAT, number));
}

static void
list_windows (GtkWidget *unused, const char *argument, GString *reply)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      if (!gtk_widget_get_mapped (window))
        continue;
      add_number (reply, lg_probe_get_number (window));
      add_number (reply,
                  (gint64) gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (window))));
    }
}

static void
add_descendants (GtkWidget *widget, int depth, gboolean into_grids, GString *reply)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (lg_probe_is_presented (child))
      {
        add_number (reply, lg_probe_get_number (child));
        add_number (reply, depth);
        add_text (reply, lg_probe_get_role (child));
        take_text (reply, lg_probe_dup_name (child));
        if (into_grids || !GTK_IS_COLUMN_VIEW (child))
          add_descendants (child, depth + 1, into_grids, reply);
      }
}

static void
list_descendants (GtkWidget *widget, const char *argument, GString *reply)
{
  add_descendants (widget, 0, g_str_equal (argument, "grids"), reply);
}

static void
describe (GtkWidget *widget, const char *argument, GString *reply)
{
  add_text (reply, lg_probe_get_role (widget));
  take_text (reply, lg_probe_dup_name (widget));
  take_text (reply, lg_probe_dup_states (widget));
  take_text (reply, lg_probe_dup_text (widget));
  add_number (reply, lg_probe_get_number (gtk_widget_get_parent (widget)));
  add_number (reply, lg_probe_get_number (GTK_WIDGET (gtk_widget_get_native (widget))));
  add_number (reply, lg_probe_get_number (GTK_WIDGET (gtk_widget_get_root (widget))));
}

static void
locate (GtkWidget *widget, const char *argument, GString *reply)
{
  graphene_rect_t bounds = lg_probe_get_bounds (widget);

  add_number (reply, (gint64) bounds.origin.x);
  add_number (reply, (gint64) bounds.origin.y);
  add_number (reply, (gint64) bounds.size.width);
  add_number (reply, (gint64) bounds.size.height);
}

static void
reveal (GtkWidget *widget, const char *argument, GString *reply)
{
  char *rest;
  float x = (float) g_ascii_strtod (argument, &rest);

  add_number (reply, lg_probe_reveal (widget, x, (float) g_ascii_strtod (rest, NULL)));
}

static void
set_text (GtkWidget *widget, const char *argument, GString *reply)
{
  g_autofree char *text = g_uri_unescape_string (argument, NULL);

  lg_probe_set_text (widget, text);
}

static void
find_icon (GtkWidget *unused, const char *name, GString *reply)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gdk_display_get_default ());
  g_autoptr (GtkIconPaintable) icon =
      gtk_icon_theme_lookup_icon (theme, name, NULL, 16, 1, GTK_TEXT_DIR_LTR, 0);
  g_autoptr (GFile) file = gtk_icon_paintable_get_file (icon);

  take_text (reply, file != NULL ? g_file_get_uri (file) : g_strdup (""));
}

static void
handle_events (void)
{
  GdkDisplay *display = gdk_display_get_default ();
  /* On a loaded machine a moving progress bar always has more to do. */
  gint64 deadline = g_get_monotonic_time () + G_USEC_PER_SEC;

  gdk_display_sync (display);
  while (g_main_context_iteration (NULL, FALSE)
         && (XPending (gdk_x11_display_get_xdisplay (display)) > 0
             || g_get_monotonic_time () < deadline))
    continue;
}

/* Until the next "settle" the program only answers, so nothing moves while a click is aimed. */
static void
hold (GtkWidget *unused, const char *argument, GString *reply)
{
  is_held = TRUE;
}

/* Returns once the input sent so far has been handled, and its effects laid out. */
static void
settle (GtkWidget *unused, const char *argument, GString *reply)
{
  GListModel *windows = gtk_window_get_toplevels ();

  is_held = FALSE;
  handle_events ();
  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
      GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
      gint64 frame;

      if (!gtk_widget_get_mapped (window))
        continue;
      frame = gdk_frame_clock_get_frame_counter (clock);
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
      while (gtk_widget_get_mapped (window) && gdk_frame_clock_get_frame_counter (clock) == frame)
        g_main_context_iteration (NULL, TRUE);
    }
  handle_events ();
}

static const struct
{
  const char *verb;
  void (*answer) (GtkWidget *widget, const char *argument, GString *reply);
} verbs[] = {
  { "windows", list_windows },
  { "descendants", list_descendants },
  { "describe", describe },
  { "locate", locate },
  { "reveal", reveal },
  { "set-text", set_text },
  { "settle", settle },
  { "icon", find_icon },
  { "hold", hold },
};

static gboolean
answer_request (GIOChannel *channel)
{
  g_autoptr (GString) reply = g_string_new (NULL);
  g_autofree char *line = NULL;
  g_autofree char *size = NULL;
  g_auto (GStrv) words = NULL;
  GtkWidget *widget;
  gboolean is_gone;

  if (g_io_channel_read_line (channel, &line, NULL, NULL, NULL) != G_IO_STATUS_NORMAL)
    return FALSE;
  words = g_strsplit (g_strdelimit (line, "\n", '\0'), " ", 3);
  widget = lg_probe_find_widget (g_ascii_strtoull (words[1], NULL, 10));
  is_gone = widget == NULL && !g_str_equal (words[1], "0");
  for (gsize i = 0; i < G_N_ELEMENTS (verbs) && !is_gone; i++)
    if (g_str_equal (verbs[i].verb, words[0]))
      verbs[i].answer (widget, words[2], reply);

  size = g_strdup_printf ("%" G_GSSIZE_FORMAT "\n", is_gone ? -1 : (gssize) reply->len);
  g_string_prepend (reply, size);
  g_io_channel_write_chars (channel, reply->str, (gssize) reply->len, NULL, NULL);
  g_io_channel_flush (channel, NULL);
  return TRUE;
}

static gboolean
on_request (GIOChannel *channel, GIOCondition condition, gpointer data)
{
  while (answer_request (channel))
    if (!is_held)
      return G_SOURCE_CONTINUE;
  return G_SOURCE_REMOVE;
}

__attribute__ ((constructor)) static void
listen_to_driver (void)
{
  const char *descriptor = g_getenv ("LOADGATE_PROBE_FD");
  g_autoptr (GIOChannel) channel = NULL;

  if (descriptor == NULL)
    return;
  channel = g_io_channel_unix_new ((int) g_ascii_strtoll (descriptor, NULL, 10));
  g_io_channel_set_encoding (channel, NULL, NULL);
  /* At the priority of input, so that constant drawing cannot keep it waiting. */
  g_io_add_watch (channel, G_IO_IN | G_IO_HUP, on_request, NULL);
  g_unsetenv ("LOADGATE_PROBE_FD");
  g_unsetenv ("LD_PRELOAD");
}
