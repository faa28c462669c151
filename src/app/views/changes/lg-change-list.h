/* The list beside the changed rows: their kinds, columns and transitions, with counts. It emits
 * "changed" when the user selects another entry. */
#pragma once

#include "views/changes/lg-change-rows.h"

#define LG_TYPE_CHANGE_LIST (lg_change_list_get_type ())
G_DECLARE_FINAL_TYPE (LgChangeList, lg_change_list, LG, CHANGE_LIST, AdwBin)

/* @table (nullable) must outlive its use here. Selects the entry that matters most, and emits
 * nothing. */
void lg_change_list_set_table (LgChangeList *self, const LgTableResult *table);

/* Returns: (nullable): the selected entry. */
const LgChangeFilter *lg_change_list_get_filter (LgChangeList *self);
