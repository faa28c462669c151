/* Dragging from the palette, and among the groups. A drag never leaves the builder, so it is a
 * gesture and not drag-and-drop: Escape and scrolling then work alike on every display system. */
#include "forms/builder/lg-builder-parts.h"
#include "model/describe/lg-describe.h"

#define GROUP_EDGE 7 /* this near a group's top or bottom, a drop goes beside it */
#define LINE_OFFSET 4
#define GHOST_OFFSET 12
#define SCROLL_ZONE 28
#define SCROLL_STEP 10
#define SCROLL_INTERVAL_MS 30

struct _LgDrag
{
  LgBuilder *builder;
  GtkGesture *gesture;
  graphene_point_t start;
  graphene_point_t pointer; /* both in the builder's coordinates */

  char *part;        /* if it began in the palette */
  LgCondition *node; /* owned if it began in the palette */
  GtkWidget *source; /* the card, or the palette's row */

  gboolean is_moving;
  GtkEventController *keys; /* on the window, while it moves */
  guint scroll_source;
  LgPlace place;
};

static GtkWidget *
get_card (LgDrag *drag, gconstpointer node)
{
  return g_hash_table_lookup (drag->builder->cards, node);
}

static graphene_rect_t
get_bounds (LgDrag *drag, gpointer widget)
{
  graphene_rect_t bounds;

  if (!gtk_widget_compute_bounds (widget, GTK_WIDGET (drag->builder), &bounds))
    graphene_rect_init (&bounds, 0, 0, 0, 0);
  return bounds;
}

static LgPlace
find_place_in (LgDrag *drag, LgCondition *group)
{
  LgPlace place = { group, 0 };

  for (guint i = 0; i < group->children->len; i++)
    {
      LgCondition *child = group->children->pdata[i];
      graphene_rect_t box = get_bounds (drag, get_card (drag, child));

      graphene_rect_inset (&box, 0, GROUP_EDGE);
      if (lg_condition_is_group (child) && graphene_rect_contains_point (&box, &drag->pointer))
        return find_place_in (drag, child);
      if (drag->pointer.y > box.origin.y + box.size.height / 2)
        place.index = i + 1;
    }
  return place;
}

static LgPlace
find_place (LgDrag *drag)
{
  LgBuilder *builder = drag->builder;
  graphene_rect_t canvas = get_bounds (drag, builder->scroller);
  LgPlace place = find_place_in (drag, builder->root);

  if (!graphene_rect_contains_point (&canvas, &drag->pointer)
      || !lg_tree_can_enter (builder->root, drag->node, place.group))
    return (LgPlace){ 0 };
  return place;
}

static void
show_place (LgDrag *drag, LgPlace place)
{
  LgBuilder *builder = drag->builder;
  const GPtrArray *siblings = place.group != NULL ? place.group->children : NULL;
  graphene_rect_t body, next_to;
  float y;

  if (drag->place.group != NULL && drag->place.group != place.group)
    gtk_widget_remove_css_class (get_card (drag, drag->place.group), "drop-target");
  drag->place = place;
  gtk_widget_set_visible (builder->drop_line, siblings != NULL);
  gtk_widget_set_opacity (builder->ghost, siblings != NULL ? 1 : 0.6);
  if (siblings == NULL)
    return;

  gtk_widget_add_css_class (get_card (drag, place.group), "drop-target");
  body = get_bounds (drag, lg_card_get_body (LG_CARD (get_card (drag, place.group))));
  y = body.origin.y;
  if (place.index > 0)
    {
      next_to = get_bounds (drag, get_card (drag, siblings->pdata[place.index - 1]));
      y = next_to.origin.y + next_to.size.height + LINE_OFFSET + 1;
    }
  gtk_widget_set_size_request (builder->drop_line, (int) body.size.width, -1);
  gtk_fixed_move (builder->drag_layer, builder->drop_line, body.origin.x, y - LINE_OFFSET);
}

static gboolean
scroll_near_edge (gpointer data)
{
  LgDrag *drag = data;
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (drag->builder->scroller);
  graphene_rect_t box = get_bounds (drag, drag->builder->scroller);
  double before = gtk_adjustment_get_value (scroll);

  if (drag->pointer.x < box.origin.x || drag->pointer.x > box.origin.x + box.size.width)
    return G_SOURCE_CONTINUE;
  if (drag->pointer.y < box.origin.y + SCROLL_ZONE)
    gtk_adjustment_set_value (scroll, before - SCROLL_STEP);
  else if (drag->pointer.y > box.origin.y + box.size.height - SCROLL_ZONE)
    gtk_adjustment_set_value (scroll, before + SCROLL_STEP);
  if (gtk_adjustment_get_value (scroll) != before)
    show_place (drag, find_place (drag));
  return G_SOURCE_CONTINUE;
}

void
lg_drag_cancel (LgDrag *drag)
{
  GtkWidget *builder = GTK_WIDGET (drag->builder);

  if (drag->is_moving)
    {
      show_place (drag, (LgPlace){ 0 });
      gtk_widget_set_visible (drag->builder->ghost, FALSE);
      gtk_widget_remove_css_class (drag->source, "dragged");
      g_source_remove (drag->scroll_source);
      gtk_widget_remove_controller (gtk_event_controller_get_widget (drag->keys), drag->keys);
      gtk_widget_set_cursor (builder, NULL);
    }
  if (drag->part != NULL)
    lg_condition_free (drag->node);
  g_free (drag->part);
  *drag = (LgDrag){ drag->builder, drag->gesture };
}

/* Other keys are swallowed, since they could change the tree under the drag. */
static gboolean
on_key_pressed (LgDrag *drag, guint key)
{
  if (key == GDK_KEY_Escape)
    lg_drag_cancel (drag);
  return GDK_EVENT_STOP;
}

static void
start_moving (LgDrag *drag)
{
  GtkWidget *builder = GTK_WIDGET (drag->builder);
  g_autofree char *summary = NULL;
  const char *label;
  int width;

  if (drag->part != NULL)
    lg_palette_get_part (drag->source, &label);
  else
    label = summary = lg_condition_describe (drag->node);
  gtk_label_set_text (GTK_LABEL (drag->builder->ghost), label);
  gtk_widget_set_visible (drag->builder->ghost, TRUE);
  /* The layer gives it its least width, which is that of an ellipsis. */
  gtk_widget_set_size_request (drag->builder->ghost, -1, -1);
  gtk_widget_measure (drag->builder->ghost, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL,
                      NULL);
  gtk_widget_set_size_request (drag->builder->ghost, width, -1);
  gtk_widget_add_css_class (drag->source, "dragged");
  gtk_widget_set_cursor_from_name (builder, "grabbing");

  drag->is_moving = TRUE;
  drag->scroll_source = g_timeout_add (SCROLL_INTERVAL_MS, scroll_near_edge, drag);
  drag->keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (drag->keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drag->keys, "key-pressed", G_CALLBACK (on_key_pressed), drag);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (builder)), drag->keys);
  gtk_gesture_set_state (drag->gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

/* A card is dragged by any part of it that is not a control. */
static GtkWidget *
find_source (LgBuilder *builder, double x, double y)
{
  for (GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (builder), x, y, GTK_PICK_DEFAULT);
       widget != NULL && widget != GTK_WIDGET (builder); widget = gtk_widget_get_parent (widget))
    {
      if (LG_IS_CARD (widget) || lg_palette_get_part (widget, NULL) != NULL)
        return widget;
      if (GTK_IS_BUTTON (widget) || GTK_IS_EDITABLE (widget))
        break;
    }
  return NULL;
}

static void
on_begin (LgDrag *drag, double x, double y)
{
  LgBuilder *builder = drag->builder;
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (drag->gesture));
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (builder));

  lg_drag_cancel (drag);
  /* Presses in a card's menus come here too. */
  if (gdk_event_get_surface (event) != gtk_native_get_surface (native))
    return;
  drag->source = find_source (builder, x, y);
  drag->start = GRAPHENE_POINT_INIT (x, y);
  if (LG_IS_CARD (drag->source))
    {
      gtk_widget_grab_focus (drag->source);
      drag->node = lg_card_get_node (LG_CARD (drag->source));
    }
  else if (drag->source != NULL)
    {
      drag->part = g_strdup (lg_palette_get_part (drag->source, NULL));
      drag->node = lg_tree_new_part (drag->part, builder->table, builder->for_guard);
    }
}

static void
on_update (LgDrag *drag, double dx, double dy)
{
  LgBuilder *builder = drag->builder;

  if (drag->node == NULL || drag->node == builder->root)
    return;
  if (!drag->is_moving
      && !gtk_drag_check_threshold (GTK_WIDGET (builder), 0, 0, (int) dx, (int) dy))
    return;
  if (!drag->is_moving)
    start_moving (drag);
  drag->pointer = GRAPHENE_POINT_INIT (drag->start.x + dx, drag->start.y + dy);
  gtk_fixed_move (builder->drag_layer, builder->ghost, drag->pointer.x + GHOST_OFFSET,
                  drag->pointer.y + GHOST_OFFSET);
  show_place (drag, find_place (drag));
}

static void
on_end (LgDrag *drag)
{
  if (drag->place.group != NULL && drag->part != NULL)
    lg_builder_add (drag->builder, drag->part, drag->place);
  else if (drag->place.group != NULL)
    lg_builder_put (drag->builder, drag->node, drag->place);
  lg_drag_cancel (drag);
}

LgDrag *
lg_drag_new (LgBuilder *builder)
{
  LgDrag *drag = g_new0 (LgDrag, 1);

  drag->builder = builder;
  drag->gesture = gtk_gesture_drag_new ();
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drag->gesture),
                                              GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drag->gesture, "drag-begin", G_CALLBACK (on_begin), drag);
  g_signal_connect_swapped (drag->gesture, "drag-update", G_CALLBACK (on_update), drag);
  g_signal_connect_swapped (drag->gesture, "drag-end", G_CALLBACK (on_end), drag);
  g_signal_connect_swapped (drag->gesture, "cancel", G_CALLBACK (lg_drag_cancel), drag);
  gtk_widget_add_controller (GTK_WIDGET (builder), GTK_EVENT_CONTROLLER (drag->gesture));
  return drag;
}

void
lg_drag_free (LgDrag *drag)
{
  g_signal_handlers_disconnect_by_data (drag->gesture, drag);
  g_free (drag);
}
