#include "widgets/grid/lg-grid-pins.h"

#include "widgets/grid/lg-grid-cell.h"
#include "widgets/grid/lg-grid-title.h"

#define SHADOW_WIDTH 6
#define SHADOW_ALPHA 0.2F

struct _LgGridPins
{
  AdwBin parent_instance;

  guint n_columns;
  gboolean has_taken_press;
};

enum
{
  PROP_COVERED_WIDTH = 1,
};

G_DEFINE_FINAL_TYPE (LgGridPins, lg_grid_pins, ADW_TYPE_BIN)

static GtkScrolledWindow *
get_scroller (LgGridPins *self)
{
  return GTK_SCROLLED_WINDOW (adw_bin_get_child (ADW_BIN (self)));
}

/* Its first child is the header, and its last the list of rows. */
static GtkWidget *
get_view (LgGridPins *self)
{
  return gtk_scrolled_window_get_child (get_scroller (self));
}

static graphene_rect_t
get_bounds (GtkWidget *widget, GtkWidget *within)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (widget, within, &bounds) ? bounds : *graphene_rect_zero ();
}

/* As it was last laid out. */
static float
get_scrolled (LgGridPins *self)
{
  return -get_bounds (gtk_widget_get_first_child (get_view (self)), get_view (self)).origin.x;
}

int
lg_grid_pins_get_width (LgGridPins *self)
{
  GtkWidget *header = gtk_widget_get_first_child (get_view (self));
  GtkWidget *title = gtk_widget_get_first_child (header);
  int width = 0;

  for (guint i = 0; i < self->n_columns && title != NULL;
       i++, title = gtk_widget_get_next_sibling (title))
    {
      graphene_rect_t bounds = get_bounds (title, header);
      int right = (int) (bounds.origin.x + bounds.size.width);

      if (right <= gtk_widget_get_width (get_view (self)) / 2)
        width = right;
    }
  return width;
}

static int
get_covered_width (LgGridPins *self)
{
  return get_scrolled (self) >= 1 ? lg_grid_pins_get_width (self) : 0;
}

void
lg_grid_pins_set_n_columns (LgGridPins *self, guint n_columns)
{
  self->n_columns = n_columns;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

GtkWidget *
lg_grid_pins_pick (LgGridPins *self, double x, double y)
{
  GtkWidget *view = get_view (self);
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (picked == NULL || !gtk_widget_is_ancestor (picked, view) || x >= get_covered_width (self))
    return picked;
  while (gtk_widget_get_parent (picked) != view)
    picked = gtk_widget_get_parent (picked);
  return gtk_widget_pick (picked, x, y - get_bounds (picked, GTK_WIDGET (self)).origin.y,
                          GTK_PICK_DEFAULT);
}

GdkRectangle
lg_grid_pins_reveal_title (LgGridPins *self, GtkWidget *title)
{
  GtkAdjustment *across = gtk_scrolled_window_get_hadjustment (get_scroller (self));
  graphene_rect_t bounds = get_bounds (title, gtk_widget_get_parent (title));
  GdkRectangle seen = { (int) bounds.origin.x, 0, (int) bounds.size.width,
                        (int) bounds.size.height };
  int pinned = lg_grid_pins_get_width (self);

  if (seen.x >= pinned)
    {
      gtk_adjustment_clamp_page (across, seen.x - pinned, seen.x + seen.width);
      seen.x -= (int) gtk_adjustment_get_value (across);
    }
  seen.width = MIN (seen.width, gtk_widget_get_width (GTK_WIDGET (self)) - seen.x);
  return seen;
}

static void
draw_shadow (GtkWidget *view, GtkSnapshot *snapshot, float x)
{
  GskColorStop stops[2] = { { 0 }, { 1 } };

  gtk_style_context_get_color (gtk_widget_get_style_context (view), &stops[0].color);
  stops[1].color = stops[0].color;
  stops[0].color.alpha = SHADOW_ALPHA;
  stops[1].color.alpha = 0;
  gtk_snapshot_append_linear_gradient (
      snapshot, &GRAPHENE_RECT_INIT (x, 0, SHADOW_WIDTH, gtk_widget_get_height (view)),
      &GRAPHENE_POINT_INIT (x, 0), &GRAPHENE_POINT_INIT (x + SHADOW_WIDTH, 0), stops,
      G_N_ELEMENTS (stops));
}

static void
lg_grid_pins_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LgGridPins *self = LG_GRID_PINS (widget);
  GtkWidget *scroller = GTK_WIDGET (get_scroller (self));
  GtkWidget *view = get_view (self);
  int width = get_covered_width (self), height = gtk_widget_get_height (view);

  gtk_widget_snapshot_child (widget, scroller, snapshot);
  if (width == 0)
    return;
  draw_shadow (view, snapshot, (float) width);
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  gtk_snapshot_render_background (snapshot, gtk_widget_get_style_context (view), 0, 0, width,
                                  height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (get_scrolled (self), 0));
  gtk_widget_snapshot_child (view, gtk_widget_get_first_child (view), snapshot);
  gtk_widget_snapshot_child (view, gtk_widget_get_last_child (view), snapshot);
  gtk_snapshot_restore (snapshot);
  gtk_widget_snapshot_child (scroller, gtk_scrolled_window_get_hscrollbar (get_scroller (self)),
                             snapshot);
  gtk_snapshot_pop (snapshot);
}

static gboolean
lg_grid_pins_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  GtkWidget *picked = keyboard ? NULL : lg_grid_pins_pick (LG_GRID_PINS (widget), x, y);

  if (picked == NULL)
    return FALSE;
  return LG_IS_GRID_CELL (picked) ? lg_grid_cell_fill_tooltip (LG_GRID_CELL (picked), tooltip)
                                  : lg_grid_title_fill_tooltip (picked, tooltip);
}

/* GTK would sort by the title beneath a pinned one, and by one whose filter button is pressed. */
static void
on_pressed (LgGridPins *self, int n_presses, double x, double y, GtkGesture *click)
{
  GtkWidget *picked = lg_grid_pins_pick (self, x, y);

  self->has_taken_press =
      picked != NULL
      && gtk_widget_is_ancestor (picked, gtk_widget_get_first_child (get_view (self)))
      && (x < get_covered_width (self)
          || gtk_widget_get_ancestor (picked, GTK_TYPE_BUTTON) != NULL);
  if (self->has_taken_press)
    gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_released (LgGridPins *self, int n_presses, double x, double y)
{
  GtkWidget *picked = self->has_taken_press ? lg_grid_pins_pick (self, x, y) : NULL;

  if (picked != NULL)
    lg_grid_title_click (picked);
}

static void
lg_grid_pins_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_int (value, get_covered_width (LG_GRID_PINS (object)));
}

static void
lg_grid_pins_class_init (LgGridPinsClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = lg_grid_pins_get_property;
  GTK_WIDGET_CLASS (klass)->snapshot = lg_grid_pins_snapshot;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lg_grid_pins_query_tooltip;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_COVERED_WIDTH,
                                   g_param_spec_int ("covered-width", NULL, NULL, 0, G_MAXINT, 0,
                                                     G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void
lg_grid_pins_init (LgGridPins *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}
