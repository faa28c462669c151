/* A line on standard error that shows how far a long job is. It appears on a terminal only. */
#pragma once

#include "job/lg-job.h"

typedef struct
{
  gint64 next_drawing; /* monotonic time */
  gboolean visible;
} LgProgressBar;

/* Makes @request report to @bar, which must outlive its job. */
void lg_progress_bar_attach (LgProgressBar *bar, LgRequest *request);
void lg_progress_bar_clear (LgProgressBar *bar);
