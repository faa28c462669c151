#include "views/flow/lg-flow-canvas.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "views/flow/lg-flow-painter.h"
#include "widgets/lg-basics.h"

#define MIN_SCALE 0.05
#define MIN_READABLE_SCALE 0.8
#define MAX_FITTED_SCALE 1.25
#define MAX_SCALE 3.0

struct _LgFlowCanvas
{
  GtkWidget parent_instance;

  LgFlowLayout *layout;
  GPtrArray *buttons; /* one per node */
  const LgNode *selected;
  double min_scale, max_scale; /* equal once the user has zoomed */
  double scale;
  graphene_point_t origin;
  const LgNode *wanted; /* to be scrolled to, once the graph has its size */
  guint revealing;
  guint tick;
};

G_DEFINE_FINAL_TYPE (LgFlowCanvas, lg_flow_canvas, GTK_TYPE_WIDGET)

static guint node_activated_signal;

static GtkAdjustment *
get_adjustment (LgFlowCanvas *self, GtkOrientation orientation)
{
  GtkScrollable *viewport = GTK_SCROLLABLE (gtk_widget_get_parent (GTK_WIDGET (self)));

  return orientation == GTK_ORIENTATION_HORIZONTAL ? gtk_scrollable_get_hadjustment (viewport)
                                                   : gtk_scrollable_get_vadjustment (viewport);
}

static LgFlowStyle
get_style (void)
{
  return (LgFlowStyle){ .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()) };
}

static const char *
get_font_family (LgFlowCanvas *self)
{
  PangoContext *context = gtk_widget_get_pango_context (GTK_WIDGET (self));

  return pango_font_description_get_family (pango_context_get_font_description (context));
}

static void
on_button_clicked (GtkWidget *button, LgNode *node)
{
  g_signal_emit (gtk_widget_get_parent (button), node_activated_signal, 0, node);
}

static void
name_button (LgFlowCanvas *self, const LgNode *node)
{
  GtkWidget *button = self->buttons->pdata[node->index];
  const char *explanation = node->kind == LG_NODE_STAGE ? lg_stages[node->stage].explanation
                                                        : lg_node_kinds[node->kind].explanation;
  g_autoptr (GString) name = g_string_new (node->title);

  if (self->layout->pipeline->is_project)
    g_string_append_printf (name, ", %s", _ (lg_node_kinds[node->kind].label));
  else
    g_string_append_printf (name, ", %s, %s", node->table, _ (lg_node_states[node->state].label));
  lg_set_accessible_name (button, name->str);
  gtk_widget_set_tooltip_text (button, _ (explanation));
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_draw (widget);
  return G_SOURCE_CONTINUE;
}

void
lg_flow_canvas_refresh (LgFlowCanvas *self)
{
  gboolean is_running = FALSE, animates;

  for (guint i = 0; i < self->buttons->len; i++)
    {
      const LgNode *node = self->layout->pipeline->nodes->pdata[i];

      name_button (self, node);
      is_running |= node->state == LG_NODE_RUNNING;
    }
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-enable-animations", &animates,
                NULL);
  if (is_running && animates && self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
  else if (!is_running && self->tick != 0)
    {
      gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
      self->tick = 0;
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
set_scales (LgFlowCanvas *self, double min_scale, double max_scale)
{
  self->min_scale = min_scale;
  self->max_scale = max_scale;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
lg_flow_canvas_set_pipeline (LgFlowCanvas *self, const LgPipeline *pipeline)
{
  g_ptr_array_set_size (self->buttons, 0);
  g_clear_pointer (&self->layout, lg_flow_layout_free);
  self->selected = self->wanted = NULL;
  g_clear_handle_id (&self->revealing, g_source_remove);
  if (pipeline != NULL)
    self->layout = lg_flow_layout_new (pipeline, get_font_family (self));
  for (guint i = 0; pipeline != NULL && i < pipeline->nodes->len; i++)
    {
      GtkWidget *button = gtk_button_new ();

      g_signal_connect (button, "clicked", G_CALLBACK (on_button_clicked),
                        pipeline->nodes->pdata[i]);
      gtk_widget_set_parent (button, GTK_WIDGET (self));
      g_ptr_array_add (self->buttons, button);
    }
  set_scales (self, MIN_READABLE_SCALE, MAX_FITTED_SCALE);
  lg_flow_canvas_refresh (self);
}

void
lg_flow_canvas_select (LgFlowCanvas *self, const LgNode *node)
{
  if (node == NULL && self->selected != NULL)
    gtk_widget_grab_focus (self->buttons->pdata[self->selected->index]);
  self->selected = node;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lg_flow_canvas_reveal (LgFlowCanvas *self, const LgNode *node)
{
  self->wanted = node;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

/* Centres what is not wholly in view. */
static void
bring_into_view (GtkAdjustment *adjustment, double start, double size)
{
  double value = gtk_adjustment_get_value (adjustment);
  double page = gtk_adjustment_get_page_size (adjustment);

  if (start < value || start + size > value + page)
    gtk_adjustment_set_value (adjustment, start - MAX (page - size, 0) / 2);
}

static void
reveal_wanted (gpointer data)
{
  LgFlowCanvas *self = data;
  const LgNode *node = g_steal_pointer (&self->wanted);
  graphene_rect_t place;

  self->revealing = 0;
  if (node == NULL || !gtk_widget_compute_bounds (self->buttons->pdata[node->index], data, &place))
    return;
  bring_into_view (get_adjustment (self, GTK_ORIENTATION_HORIZONTAL), place.origin.x,
                   place.size.width);
  bring_into_view (get_adjustment (self, GTK_ORIENTATION_VERTICAL), place.origin.y,
                   place.size.height);
}

/* Scrolls so that the middle of the view stays where it is. */
static void
keep_middle (GtkAdjustment *adjustment, double origin, double factor, double size)
{
  double page = gtk_adjustment_get_page_size (adjustment);
  double middle = gtk_adjustment_get_value (adjustment) + page / 2 - origin;

  gtk_adjustment_set_upper (adjustment, MAX (size, page));
  gtk_adjustment_set_value (adjustment, middle * factor - page / 2);
}

void
lg_flow_canvas_zoom_by (LgFlowCanvas *self, double factor)
{
  double scale = CLAMP (self->scale * factor, MIN_SCALE, MAX_SCALE);

  if (self->layout == NULL)
    return;
  keep_middle (get_adjustment (self, GTK_ORIENTATION_HORIZONTAL), self->origin.x,
               scale / self->scale, self->layout->width * scale);
  keep_middle (get_adjustment (self, GTK_ORIENTATION_VERTICAL), self->origin.y, scale / self->scale,
               self->layout->height * scale);
  self->scale = scale;
  set_scales (self, scale, scale);
}

void
lg_flow_canvas_fit (LgFlowCanvas *self)
{
  set_scales (self, MIN_SCALE, MAX_FITTED_SCALE);
}

cairo_surface_t *
lg_flow_canvas_record (LgFlowCanvas *self)
{
  cairo_rectangle_t extents = { 0, 0, ceilf (self->layout->width), ceilf (self->layout->height) };
  cairo_surface_t *recording = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, &extents);
  cairo_t *cr = cairo_create (recording);
  LgFlowStyle style = get_style ();

  style.opaque = TRUE;
  lg_flow_paint (cr, self->layout, &style);
  cairo_destroy (cr);
  return recording;
}

static void
lg_flow_canvas_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  LgFlowCanvas *self = LG_FLOW_CANVAS (widget);

  if (self->layout != NULL)
    *minimum = *natural =
        (int) (self->min_scale
               * (orientation == GTK_ORIENTATION_HORIZONTAL ? self->layout->width
                                                            : self->layout->height));
}

static void
lg_flow_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LgFlowCanvas *self = LG_FLOW_CANVAS (widget);
  const LgFlowLayout *layout = self->layout;

  if (layout == NULL)
    return;

  double scale = CLAMP (MIN (width / layout->width, height / layout->height), self->min_scale,
                        self->max_scale);
  self->scale = scale;
  self->origin = GRAPHENE_POINT_INIT (round ((width - layout->width * scale) / 2),
                                      round ((height - layout->height * scale) / 2));
  for (guint i = 0; i < self->buttons->len; i++)
    {
      const graphene_rect_t *rect = &layout->boxes[i].rect;
      GtkAllocation place = { lround (self->origin.x + rect->origin.x * scale),
                              lround (self->origin.y + rect->origin.y * scale),
                              lround (rect->size.width * scale),
                              lround (rect->size.height * scale) };

      /* GTK insists that a child is measured before it is placed. */
      gtk_widget_get_preferred_size (self->buttons->pdata[i], NULL, NULL);
      gtk_widget_size_allocate (self->buttons->pdata[i], &place, -1);
    }

  /* The viewport is being laid out now, and would miss a scroll. */
  if (self->wanted != NULL && self->revealing == 0)
    self->revealing = g_idle_add_once (reveal_wanted, self);
}

static void
lg_flow_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LgFlowCanvas *self = LG_FLOW_CANVAS (widget);
  LgFlowStyle style = get_style ();
  graphene_rect_t visible;
  cairo_t *cr;

  /* Only what is in view: all of a zoomed graph can exceed the largest texture. */
  if (self->layout == NULL
      || !gtk_widget_compute_bounds (gtk_widget_get_parent (widget), widget, &visible))
    return;
  style.selected = self->selected;
  style.seconds = self->tick != 0 ? (double) g_get_monotonic_time () / G_USEC_PER_SEC : 0;
  cr = gtk_snapshot_append_cairo (snapshot, &visible);
  cairo_translate (cr, self->origin.x, self->origin.y);
  cairo_scale (cr, self->scale, self->scale);
  lg_flow_paint (cr, self->layout, &style);
  cairo_destroy (cr);
  GTK_WIDGET_CLASS (lg_flow_canvas_parent_class)->snapshot (widget, snapshot);
}

static void
lg_flow_canvas_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (lg_flow_canvas_parent_class)->map (widget);
  for (GtkOrientation way = GTK_ORIENTATION_HORIZONTAL; way <= GTK_ORIENTATION_VERTICAL; way++)
    {
      GtkAdjustment *adjustment = get_adjustment (LG_FLOW_CANVAS (widget), way);

      g_signal_handlers_disconnect_by_data (adjustment, widget);
      g_signal_connect_object (adjustment, "notify", G_CALLBACK (gtk_widget_queue_draw), widget,
                               G_CONNECT_SWAPPED);
    }
}

static gboolean
on_scroll (LgFlowCanvas *self, double dx, double dy, GtkEventController *controller)
{
  if (!(gtk_event_controller_get_current_event_state (controller) & GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;
  lg_flow_canvas_zoom_by (self, pow (1.1, -CLAMP (dy, -1, 1)));
  return GDK_EVENT_STOP;
}

/* The offsets are within the canvas, which has itself moved with each earlier step. */
static void
on_drag (LgFlowCanvas *self, double dx, double dy)
{
  GtkAdjustment *across = get_adjustment (self, GTK_ORIENTATION_HORIZONTAL);
  GtkAdjustment *down = get_adjustment (self, GTK_ORIENTATION_VERTICAL);

  gtk_adjustment_set_value (across, gtk_adjustment_get_value (across) - dx);
  gtk_adjustment_set_value (down, gtk_adjustment_get_value (down) - dy);
}

static void
lg_flow_canvas_dispose (GObject *object)
{
  LgFlowCanvas *self = LG_FLOW_CANVAS (object);

  g_clear_handle_id (&self->revealing, g_source_remove);
  g_clear_pointer (&self->buttons, g_ptr_array_unref);
  g_clear_pointer (&self->layout, lg_flow_layout_free);
  G_OBJECT_CLASS (lg_flow_canvas_parent_class)->dispose (object);
}

static void
lg_flow_canvas_class_init (LgFlowCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_flow_canvas_dispose;
  widget_class->measure = lg_flow_canvas_measure;
  widget_class->size_allocate = lg_flow_canvas_size_allocate;
  widget_class->snapshot = lg_flow_canvas_snapshot;
  widget_class->map = lg_flow_canvas_map;
  gtk_widget_class_set_css_name (widget_class, "flowcanvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  node_activated_signal = g_signal_new ("node-activated", LG_TYPE_FLOW_CANVAS, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
lg_flow_canvas_init (LgFlowCanvas *self)
{
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->buttons = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_widget_unparent);
  self->scale = 1;
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
