/* A file's oddities, beside the rows of the one that is selected. */
#pragma once

#include <adwaita.h>

#include "exchange/suggest/inspect/lg-inspection.h"

#define LG_TYPE_ODDITIES_VIEW (lg_oddities_view_get_type ())
G_DECLARE_FINAL_TYPE (LgOdditiesView, lg_oddities_view, LG, ODDITIES_VIEW, AdwBin)

/* @inspection is NULL while there is none yet. */
void lg_oddities_view_show (LgOdditiesView *self, LgInspection *inspection);
