/* Records the Check page's checks in the project's history.
 *
 * Every fix checks the file again, and history must not fill with those. So a file's first check is
 * recorded at once, and of the later ones only that which the user stays with: by exporting from
 * it, or by going on to another file or page. Saving makes a job of its own. */
#pragma once

#include "core/lg-page.h"
#include "pages/check/lg-check-saving.h"

#define LG_TYPE_CHECK_RECORDER (lg_check_recorder_get_type ())
G_DECLARE_FINAL_TYPE (LgCheckRecorder, lg_check_recorder, LG, CHECK_RECORDER, GObject)

/* What it has begun to record goes on after @page, its project or its window has closed. */
void lg_check_recorder_attach (LgPage *page, LgCheckView *view, LgCheckSaving *saving);
