/* Where the user is in a grid: the cell that they clicked, and what to return to when its rows are
 * replaced by newer ones. */
#pragma once

#include "widgets/grid/lg-grid-model.h"
#include "widgets/grid/lg-grid-pins.h"

typedef struct
{
  GtkColumnView *view;
  LgGridPins *pins;
  guint32 clicked_origin;
  int clicked_column; /* -1: none */

  gboolean is_kept;
  guint position; /* of the selected row, or GTK_INVALID_LIST_POSITION */
  double top;
  gboolean had_focus;
  guint n_frames_left; /* of restoring it */
} LgGridPlace;

void lg_grid_place_init (LgGridPlace *place, GtkColumnView *view, LgGridPins *pins);
void lg_grid_place_keep (LgGridPlace *place);
void lg_grid_place_forget (LgGridPlace *place);

/* Once the view has its new @model. It does nothing unless a place is kept. */
void lg_grid_place_restore (LgGridPlace *place, LgGridModel *model);
