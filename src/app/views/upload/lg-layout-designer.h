/* The dialog that designs a layout for the rows of a check, and saves it with their table.
 *
 * Signal: kept (LgUploadLayout *layout, gboolean exports, gboolean leaves_out), as it closes after
 * saving. @layout is NULL if it was deleted. @leaves_out: the user has seen rows that do not fit,
 * and wants the others. */
#pragma once

#include "model/layouts/lg-upload-layout.h"
#include "views/check/lg-check-view.h"

#define LG_TYPE_LAYOUT_DESIGNER (lg_layout_designer_get_type ())
G_DECLARE_FINAL_TYPE (LgLayoutDesigner, lg_layout_designer, LG, LAYOUT_DESIGNER, AdwWindow)

/* Edits a copy of the saved @layout, or with NULL a new one.
 * Returns: (transfer none): the dialog, which is showing. */
LgLayoutDesigner *lg_layout_designer_show (LgCheckView *view, LgCheckRun *run, const char *table,
                                           const LgUploadLayout *layout);

/* Returns: (transfer none): the configuration that holds the layouts for @run: its project's as it
 * is now, or else its own. */
const LgConfig *lg_layouts_get_config (LgCheckView *view, const LgCheckRun *run);
