/* What a comparison ignores: case, small differences and columns. It emits "changed". */
#pragma once

#include <adwaita.h>

#include "model/lg-table.h"

#define LG_TYPE_IGNORE_BUTTON (lg_ignore_button_get_type ())
G_DECLARE_FINAL_TYPE (LgIgnoreButton, lg_ignore_button, LG, IGNORE_BUTTON, AdwBin)

/* Offers @table's columns. Those that were ticked stay so. */
void lg_ignore_button_set_table (LgIgnoreButton *self, const LgTable *table);

gboolean lg_ignore_button_get_case (LgIgnoreButton *self);
const char *lg_ignore_button_get_tolerance (LgIgnoreButton *self);
GStrv lg_ignore_button_dup_columns (LgIgnoreButton *self);

/* Returns: (transfer full): the labels of the ticked check buttons in @box. */
GStrv lg_box_dup_ticked (GtkBox *box);

/* Columns are spelt as in the earlier file, which a swap changes. */
gboolean lg_headers_contain (GStrv headers, const char *header);
