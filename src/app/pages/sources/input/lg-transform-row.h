/* Edits one transform in place, and checks its SQL as it is typed.
 *
 * Signals: changed (), and remove (), when the user asks for that. */
#pragma once

#include <adwaita.h>

#include "model/lg-table.h"

#define LG_TYPE_TRANSFORM_ROW (lg_transform_row_get_type ())
G_DECLARE_FINAL_TYPE (LgTransformRow, lg_transform_row, LG, TRANSFORM_ROW, GtkBox)

/* All three must outlive the row. */
GtkWidget *lg_transform_row_new (const char *project, const LgTable *table, LgTransform *transform);
LgTransform *lg_transform_row_get_transform (LgTransformRow *self);
