/* The columns of a layout: a list to put in order, and a form for the selected one.
 *
 * Signal: changed (), after each edit of the layout. */
#pragma once

#include <adwaita.h>

#include "model/layouts/lg-upload-layout.h"

#define LG_TYPE_LAYOUT_COLUMNS (lg_layout_columns_get_type ())
G_DECLARE_FINAL_TYPE (LgLayoutColumns, lg_layout_columns, LG, LAYOUT_COLUMNS, AdwBin)

/* Edits @layout in place. Both must last until the next call. */
void lg_layout_columns_edit (LgLayoutColumns *self, LgUploadLayout *layout, const LgTable *table);

/* Returns: (nullable): what is wrong with text that was typed. */
const char *lg_layout_columns_get_problem (LgLayoutColumns *self);
