/* The Export button of a check view. */
#pragma once

#include "views/check/lg-check-view.h"

#define LG_TYPE_CHECK_EXPORT (lg_check_export_get_type ())
G_DECLARE_FINAL_TYPE (LgCheckExport, lg_check_export, LG, CHECK_EXPORT, AdwBin)

void lg_check_export_set_view (LgCheckExport *self, LgCheckView *view);

/* Exports in the usual layout, or opens the designer if there is none. */
void lg_check_export_start_upload (LgCheckExport *self);
