/* An input's transforms, to add, edit and remove in place.
 *
 * Signal: changed () */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-table.h"

#define LG_TYPE_TRANSFORM_LIST (lg_transform_list_get_type ())
G_DECLARE_FINAL_TYPE (LgTransformList, lg_transform_list, LG, TRANSFORM_LIST, GtkBox)

/* All three must outlive their use here. @transforms holds LgTransform. */
void lg_transform_list_edit (LgTransformList *self, const char *project, const LgTable *table,
                             GPtrArray *transforms);
