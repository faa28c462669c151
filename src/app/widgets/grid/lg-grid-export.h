/* Taking rows out of a grid. @worker belongs to the grid, which tells the user how it went. */
#pragma once

#include <gtk/gtk.h>

#include "core/lg-worker.h"

/* Copies the rows at @positions, with their titles, as a spreadsheet pastes them. */
void lg_grid_copy_rows (LgWorker *worker, LgListing *listing, GtkBitset *positions);
void lg_grid_export_rows (LgWorker *worker, LgListing *listing, const char *title,
                          const char *path);
