/* A row for each header of a file, to say which column it feeds. It emits "changed" when the user
 * has changed the map. */
#pragma once

#include <adwaita.h>

#include "model/lg-result.h"

#define LG_TYPE_MAPPING_LIST (lg_mapping_list_get_type ())
G_DECLARE_FINAL_TYPE (LgMappingList, lg_mapping_list, LG, MAPPING_LIST, AdwBin)

/* Edits @map (LgMapping) in place. @seen (nullable) is how the file's headers match without it.
 * @table and @map must outlive their use here. */
void lg_mapping_list_edit (LgMappingList *self, const LgTable *table, GPtrArray *map,
                           const LgTableResult *seen);
