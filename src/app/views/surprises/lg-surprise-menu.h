/* A button for how a table's surprises are treated: what is muted, whether they stop the job, and
 * the history that they are judged against. */
#pragma once

#include <adwaita.h>

#define LG_TYPE_SURPRISE_MENU (lg_surprise_menu_get_type ())
G_DECLARE_FINAL_TYPE (LgSurpriseMenu, lg_surprise_menu, LG, SURPRISE_MENU, AdwBin)

/* @source may be NULL. Without a @table of the open project, it hides itself. */
void lg_surprise_menu_set_table (LgSurpriseMenu *self, const char *source, const char *table);
