/* A table's stored rows, to look at and to add, edit or delete one by one. */
#pragma once

#include <adwaita.h>

#define LG_TYPE_DATA_TAB (lg_data_tab_get_type ())
G_DECLARE_FINAL_TYPE (LgDataTab, lg_data_tab, LG, DATA_TAB, AdwBin)

/* Loads the rows of @table, again if they are shown already. NULL lets go of them. */
void lg_data_tab_show (LgDataTab *self, const char *table);
