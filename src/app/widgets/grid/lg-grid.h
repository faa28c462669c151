/* A lazy grid over an LgListing, with search, filters, sorting, copying and export. The listing's
 * key columns stay in view.
 *
 * Signals:
 *   selection-changed ()
 *   row-activated (guint origin)     a double click, or Enter
 *
 * Property "label": its accessible name, and the name that an export suggests. */
#pragma once

#include <adwaita.h>

#include "model/lg-enums.h"
#include "value/lg-listing.h"

#define LG_TYPE_GRID (lg_grid_get_type ())
G_DECLARE_FINAL_TYPE (LgGrid, lg_grid, LG, GRID, AdwBin)

/* Each has a colour and an icon. */
typedef enum
{
  LG_MARK_NONE,
  LG_MARK_WARNING,
  LG_MARK_VALUE_REMOVED,
  LG_MARK_ERROR,
  LG_MARK_CHANGED,
  LG_MARK_ADDED,
  LG_MARK_DELETED,
} LgMarkKind;

LgMarkKind lg_mark_kind_for_impact (LgImpact impact);

/* It comes zeroed; the grid frees its strings. */
typedef struct
{
  LgMarkKind kind;
  char *tooltip;
  gboolean has_old_value; /* shows "old → new" */
  char *old_value;        /* NULL for null */
} LgMark;

/* Called on the main thread for each cell that comes into view, so it must be quick. @column is
 * the listing's. */
typedef void (*LgMarkFunc) (gpointer data, guint32 origin, guint column, LgMark *mark);

/* Shows @listing (nullable). The search, the filters and the order stay if it has the same columns
 * as the one before, so show NULL first where the rows are of another file or table.
 * Rows of the listing before it are gone when this returns. */
void lg_grid_set_listing (LgGrid *self, LgListing *listing);

/* Returns: (transfer none) (nullable): the rows as shown, searched, filtered and sorted. */
LgListing *lg_grid_get_shown (LgGrid *self);

/* Shows only these columns of the current listing; NULL for all. A listing with other titles
 * resets it. */
void lg_grid_set_columns (LgGrid *self, const guint *columns, guint n_columns);

/* Scrolls sideways to the listing's @column. */
void lg_grid_reveal_column (LgGrid *self, guint column);

/* Set it before the listing. */
void lg_grid_set_mark_func (LgGrid *self, LgMarkFunc func, gpointer data);

/* What it says when the listing has no rows. */
void lg_grid_set_empty_text (LgGrid *self, const char *text);

/* Adds a control to the bar that holds the search field. */
void lg_grid_add_tool (LgGrid *self, GtkWidget *tool);

/* Returns: whether a row is selected; @origin is that of the first one. */
gboolean lg_grid_get_selected (LgGrid *self, guint32 *origin);

/* Selects the row at @position among those shown, and scrolls to it. */
void lg_grid_select (LgGrid *self, guint32 position);

/* Returns: the listing's column that was last clicked, if that was in the row @origin; else -1. */
int lg_grid_get_clicked_column (LgGrid *self, guint32 origin);

/* The next listing is shown as this one is: scrolled as far, with the same position selected. */
void lg_grid_keep_place (LgGrid *self);
