/* The list of a project's pages. */
#pragma once

#include "core/lg-page.h"

#define LG_TYPE_SIDEBAR (lg_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (LgSidebar, lg_sidebar, LG, SIDEBAR, AdwBin)

/* For a page that has no row, the one that led to it stays selected. */
void lg_sidebar_select (LgSidebar *self, const LgPageInfo *page);
