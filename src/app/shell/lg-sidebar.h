/* The list of a project's pages. */
#pragma once

#include "core/lg-page.h"

#define LG_TYPE_SIDEBAR (lg_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (LgSidebar, lg_sidebar, LG, SIDEBAR, AdwBin)

/* Marks @page or, if it has no row, the place that it belongs to. */
void lg_sidebar_mark (LgSidebar *self, const LgPageInfo *page);
