/* The items of an import, to tick, beside the selected one's before and after. It emits "changed"
 * when the ticks do. */
#pragma once

#include <adwaita.h>

#include "model/lg-config-diff.h"

#define LG_TYPE_IMPORT_LIST (lg_import_list_get_type ())
G_DECLARE_FINAL_TYPE (LgImportList, lg_import_list, LG, IMPORT_LIST, AdwBin)

/* Keeps @differences (LgDifference, with the equal ones). @left_out has a sentence for each thing
 * that could not be carried over. With @keeps_ticks, what was unticked stays so. */
void lg_import_list_set (LgImportList *self, GPtrArray *differences, const GPtrArray *left_out,
                         gboolean keeps_ticks);

/* Returns: (transfer container) (element-type LgDifference) */
GPtrArray *lg_import_list_dup_ticked (LgImportList *self);

/* Items that weaken protection start unticked. */
guint lg_import_list_count_unticked_weakening (LgImportList *self);
void lg_import_list_tick_weakening (LgImportList *self);
