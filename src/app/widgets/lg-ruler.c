#include "widgets/lg-ruler.h"

#include <glib/gi18n-lib.h>

#include "model/sources/lg-read-settings.h"

#define MAX_LINES 14u
#define MAX_SHOWN_LENGTH 3000u
#define MARGIN 12
#define TICK 9

struct _LgRuler
{
  GtkWidget parent_instance;

  GPtrArray *lines;
  guint length;   /* of the longest line, in characters, whether it is shown or not */
  GArray *breaks; /* guint: how many characters are before each column but the first, in order */
  guint end;      /* of the last column */
  guint cursor;   /* where the space bar acts */
  guint pointed;  /* where a click would, or 0 */
};

/* In pixels. */
typedef struct
{
  float character;
  float line;
  float scale;
} Sizes;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgRuler, lg_ruler, GTK_TYPE_WIDGET)

static guint
get_shown_length (LgRuler *self)
{
  return MIN (self->length, MAX_SHOWN_LENGTH);
}

static Sizes
get_sizes (LgRuler *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0000000000");
  int width, height;

  pango_layout_get_size (layout, &width, &height);
  return (Sizes){ (float) width / PANGO_SCALE / 10, (float) PANGO_PIXELS (height) + 4,
                  (float) PANGO_PIXELS (height) + TICK + 6 };
}

static float
get_x (Sizes sizes, guint place)
{
  return MARGIN + sizes.character * (float) place;
}

/* Returns: the index of the first break at or after @place. */
static guint
find_break (LgRuler *self, guint place)
{
  guint i = 0;

  while (i < self->breaks->len && g_array_index (self->breaks, guint, i) < place)
    i++;
  return i;
}

static gboolean
has_break (LgRuler *self, guint place)
{
  guint i = find_break (self, place);

  return i < self->breaks->len && g_array_index (self->breaks, guint, i) == place;
}

static int
get_last_place (LgRuler *self)
{
  return MAX ((int) get_shown_length (self) - 1, 1);
}

static void
move_cursor (LgRuler *self, int place)
{
  int last = get_last_place (self);
  g_autofree char *text = NULL;

  self->cursor = CLAMP (place, 1, last);
  text = g_strdup_printf (has_break (self, self->cursor) ? _ ("A column begins after character %u")
                                                         : _ ("After character %u"),
                          self->cursor);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 1.0,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, (double) last,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double) self->cursor,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
toggle_break (LgRuler *self)
{
  guint i = find_break (self, self->cursor);

  if (self->cursor >= self->length)
    return;
  if (has_break (self, self->cursor))
    g_array_remove_index (self->breaks, i);
  else
    g_array_insert_val (self->breaks, i, self->cursor);
  self->end = MAX (self->end, self->length);
  move_cursor (self, (int) self->cursor);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_motion (LgRuler *self, double x, double y)
{
  int place = (int) ((x - MARGIN) / get_sizes (self).character + 0.5);

  self->pointed = place > 0 && place <= get_last_place (self) ? place : 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_pressed (LgRuler *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  on_motion (self, x, y);
  if (self->pointed == 0)
    return;
  self->cursor = self->pointed;
  toggle_break (self);
}

static void
show_cursor (LgRuler *self)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_SCROLLED_WINDOW);
  double x = get_x (get_sizes (self), self->cursor);

  if (scroller != NULL)
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (scroller)),
                               x - 4 * MARGIN, x + 4 * MARGIN);
}

static gboolean
on_step (GtkWidget *widget, GVariant *step, gpointer data)
{
  LgRuler *self = LG_RULER (widget);

  move_cursor (self, (int) self->cursor + g_variant_get_int32 (step));
  show_cursor (self);
  return TRUE;
}

static gboolean
on_toggle (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  toggle_break (LG_RULER (widget));
  return TRUE;
}

void
lg_ruler_set_text (LgRuler *self, const char *text)
{
  g_ptr_array_set_size (self->lines, 0);
  self->length = 0;
  while (*text != '\0')
    {
      gsize size = strcspn (text, "\r\n");
      guint length = g_utf8_strlen (text, (gssize) size);

      /* A tab counts as one character, so it must not be drawn wider. */
      if (size > 0 && self->lines->len < MAX_LINES)
        g_ptr_array_add (
            self->lines,
            g_strdelimit (g_utf8_substring (text, 0, MIN (length, MAX_SHOWN_LENGTH)), "\t", ' '));
      self->length = MAX (self->length, length);
      text += size + strspn (text + size, "\r\n");
    }
  move_cursor (self, 1);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
lg_ruler_set_widths (LgRuler *self, const char *const *widths)
{
  g_array_set_size (self->breaks, 0);
  self->end = 0;
  for (; widths != NULL && *widths != NULL; widths++)
    {
      if (self->end > 0)
        g_array_append_val (self->breaks, self->end);
      self->end += lg_width_parse (*widths);
    }
  move_cursor (self, (int) self->cursor);
}

GStrv
lg_ruler_dup_widths (LgRuler *self)
{
  guint n_breaks = self->breaks->len;
  GStrv widths = n_breaks > 0 ? g_new0 (char *, n_breaks + 2) : NULL;

  for (guint i = 0, start = 0; widths != NULL && i <= n_breaks; i++)
    {
      guint end = i < n_breaks ? g_array_index (self->breaks, guint, i) : self->end;

      widths[i] = g_strdup_printf ("%u", end - start);
      start = end;
    }
  return widths;
}

static void
fill (GtkSnapshot *snapshot, GdkRGBA color, float alpha, float x, float y, float width,
      float height)
{
  color.alpha *= alpha;
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT ((int) x, y, width, height));
}

static void
draw_layout (GtkSnapshot *snapshot, PangoLayout *layout, GdkRGBA color, float x, float y)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

/* Beyond ASCII a font's characters differ in width, so each is put in its own place. */
static void
draw_line (GtkSnapshot *snapshot, PangoLayout *layout, GdkRGBA color, Sizes sizes, const char *line,
           float y)
{
  for (guint place = 0; *line != '\0';)
    {
      const char *end = line;

      while (g_ascii_isprint (*end))
        end++;
      if (end == line)
        end = g_utf8_next_char (line);
      pango_layout_set_text (layout, line, (int) (end - line));
      draw_layout (snapshot, layout, color, get_x (sizes, place), y);
      place += g_utf8_strlen (line, end - line);
      line = end;
    }
}

static void
draw_scale (LgRuler *self, GtkSnapshot *snapshot, PangoLayout *layout, GdkRGBA color, Sizes sizes)
{
  float width = (float) gtk_widget_get_width (GTK_WIDGET (self));

  fill (snapshot, color, 0.06f, 0, 0, width, sizes.scale);
  color.alpha *= 0.7f;
  for (guint place = 0; get_x (sizes, place) < width; place++)
    {
      float tick = place % 5 == 0 ? TICK : TICK / 2;
      char number[12];
      int n_digits;

      fill (snapshot, color, 1, get_x (sizes, place), sizes.scale - tick, 1, tick);
      if (place % 10 != 0)
        continue;
      n_digits = g_snprintf (number, sizeof number, "%u", place);
      pango_layout_set_text (layout, number, -1);
      draw_layout (snapshot, layout, color,
                   get_x (sizes, place) - sizes.character * (float) n_digits / 2, 4);
    }
}

static void
lg_ruler_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LgRuler *self = LG_RULER (widget);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  float height = (float) gtk_widget_get_height (widget);
  Sizes sizes = get_sizes (self);
  GdkRGBA color, accent;

  gtk_style_context_get_color (style, &color);
  accent = color;
  gtk_style_context_lookup_color (style, "accent_color", &accent);
  draw_scale (self, snapshot, layout, color, sizes);
  for (guint i = 0; i < self->breaks->len; i++)
    {
      float x = get_x (sizes, g_array_index (self->breaks, guint, i));
      guint end =
          i + 1 < self->breaks->len ? g_array_index (self->breaks, guint, i + 1) : self->end;

      if (i % 2 == 0)
        fill (snapshot, accent, 0.12f, x, sizes.scale, get_x (sizes, end) - x,
              height - sizes.scale);
      fill (snapshot, accent, 1, x - 1, sizes.scale - TICK, 2, height);
    }
  for (guint i = 0; i < self->lines->len; i++)
    draw_line (snapshot, layout, color, sizes, self->lines->pdata[i],
               sizes.scale + 6 + sizes.line * (float) i);
  if (self->pointed > 0 && (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_PRELIGHT))
    fill (snapshot, accent, 0.6f, get_x (sizes, self->pointed), sizes.scale, 1, height);
  if (!gtk_widget_has_focus (widget))
    return;
  fill (snapshot, color, 0.5f, get_x (sizes, self->cursor), sizes.scale, 1, height);
  fill (snapshot, color, 1, get_x (sizes, self->cursor) - 3, sizes.scale - TICK, 7, TICK);
}

static void
lg_ruler_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  LgRuler *self = LG_RULER (widget);
  Sizes sizes = get_sizes (self);

  *minimum = *natural = MARGIN
                        + (int) (orientation == GTK_ORIENTATION_HORIZONTAL
                                     ? get_x (sizes, get_shown_length (self))
                                     : sizes.scale + sizes.line * (float) self->lines->len);
}

static void
lg_ruler_state_flags_changed (GtkWidget *widget, GtkStateFlags before)
{
  GTK_WIDGET_CLASS (lg_ruler_parent_class)->state_flags_changed (widget, before);
  gtk_widget_queue_draw (widget);
}

static void
lg_ruler_finalize (GObject *object)
{
  g_ptr_array_unref (LG_RULER (object)->lines);
  g_array_unref (LG_RULER (object)->breaks);
  G_OBJECT_CLASS (lg_ruler_parent_class)->finalize (object);
}

static void
lg_ruler_class_init (LgRulerClass *klass)
{
  static const struct
  {
    guint key;
    int step;
  } steps[] = {
    { GDK_KEY_Left, -1 },
    { GDK_KEY_Right, 1 },
    { GDK_KEY_Page_Up, -10 },
    { GDK_KEY_Page_Down, 10 },
    { GDK_KEY_Home, -(int) MAX_SHOWN_LENGTH },
    { GDK_KEY_End, MAX_SHOWN_LENGTH },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lg_ruler_finalize;
  widget_class->snapshot = lg_ruler_snapshot;
  widget_class->measure = lg_ruler_measure;
  widget_class->state_flags_changed = lg_ruler_state_flags_changed;
  changed_signal = g_signal_new ("changed", LG_TYPE_RULER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    gtk_widget_class_add_binding (widget_class, steps[i].key, 0, on_step, "i", steps[i].step);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_space, 0, on_toggle, NULL);
}

static void
lg_ruler_init (LgRuler *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->lines = g_ptr_array_new_with_free_func (g_free);
  self->breaks = g_array_new (FALSE, FALSE, sizeof (guint));
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_direction (widget, GTK_TEXT_DIR_LTR);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (widget, "monospace");
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
}
