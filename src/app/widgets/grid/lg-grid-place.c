#include "widgets/grid/lg-grid-place.h"

#include "widgets/grid/lg-grid-cell.h"

/* New rows have their heights after one frame, and their widgets after scrolling to them. */
#define N_RESTORING_FRAMES 3
#define ROWS_BELOW 200

static void
on_pressed (LgGridPlace *place, int n_presses, double x, double y)
{
  GtkWidget *picked = lg_grid_pins_pick (place->pins, x, y);

  place->clicked_column = -1;
  if (picked != NULL && LG_IS_GRID_CELL (picked))
    place->clicked_column =
        (int) lg_grid_cell_get_place (LG_GRID_CELL (picked), &place->clicked_origin);
}

void
lg_grid_place_init (LgGridPlace *place, GtkColumnView *view, LgGridPins *pins)
{
  GtkGesture *click = gtk_gesture_click_new ();

  *place = (LgGridPlace){ view, pins, .clicked_column = -1 };
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), place);
  gtk_widget_add_controller (GTK_WIDGET (view), GTK_EVENT_CONTROLLER (click));
}

static GtkAdjustment *
get_adjustment (const LgGridPlace *place)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (place->view));
}

void
lg_grid_place_keep (LgGridPlace *place)
{
  GtkSelectionModel *model = gtk_column_view_get_model (place->view);
  g_autoptr (GtkBitset) selected = model != NULL ? gtk_selection_model_get_selection (model) : NULL;
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (place->view));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (selected == NULL || place->n_frames_left > 0)
    {
      place->is_kept |= place->n_frames_left > 0;
      return;
    }
  place->is_kept = TRUE;
  place->position = gtk_bitset_get_minimum (selected);
  place->top = gtk_adjustment_get_value (get_adjustment (place));
  place->had_focus = focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (place->view));
}

void
lg_grid_place_forget (LgGridPlace *place)
{
  place->is_kept = FALSE;
  place->clicked_column = -1;
}

/* The list is the view's last child. */
static void
focus_selected_row (const LgGridPlace *place)
{
  for (GtkWidget *row =
           gtk_widget_get_first_child (gtk_widget_get_last_child (GTK_WIDGET (place->view)));
       row != NULL; row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED)
      gtk_widget_grab_focus (row);
}

static gboolean
on_frame (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  LgGridPlace *place = data;

  gtk_adjustment_set_value (get_adjustment (place), place->top);
  if (--place->n_frames_left > 0)
    return G_SOURCE_CONTINUE;
  if (place->had_focus)
    focus_selected_row (place);
  return G_SOURCE_REMOVE;
}

void
lg_grid_place_restore (LgGridPlace *place, LgGridModel *model)
{
  guint32 n_rows = lg_listing_get_n_rows (lg_grid_model_get_listing (model));

  if (!place->is_kept)
    return;
  place->is_kept = FALSE;
  if (n_rows > 0 && place->position != GTK_INVALID_LIST_POSITION)
    {
      guint position = MIN (place->position, n_rows - 1);

      lg_grid_model_offer (model, MIN (position + ROWS_BELOW, n_rows));
      gtk_selection_model_select_item (GTK_SELECTION_MODEL (model), position, TRUE);
    }
  if (place->n_frames_left == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (place->view), on_frame, place, NULL);
  place->n_frames_left = N_RESTORING_FRAMES;
}
