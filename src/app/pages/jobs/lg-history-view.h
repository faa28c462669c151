/* The list of a project's jobs, with its filters and a chart for each source. */
#pragma once

#include <adwaita.h>

#include "core/lg-job-log.h"

#define LG_TYPE_HISTORY_VIEW (lg_history_view_get_type ())
G_DECLARE_FINAL_TYPE (LgHistoryView, lg_history_view, LG, HISTORY_VIEW, AdwBin)

/* Called once. @session must outlive the view. */
void lg_history_view_follow (LgHistoryView *self, LgSession *session);

void lg_history_view_scroll_to_newest (LgHistoryView *self);
