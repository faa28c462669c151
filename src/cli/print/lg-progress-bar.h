/* A line on standard error that shows how far long work is. It appears on a terminal only. */
#pragma once

#include "job/lg-job.h"

typedef struct
{
  gint64 next_drawing; /* monotonic time */
  gboolean visible;
} LgProgressBar;

void lg_progress_bar_init (LgProgressBar *bar);

/* Initialises @bar, and makes @request report to it. */
void lg_progress_bar_attach (LgProgressBar *bar, LgRequest *request);

/* For work that is not a job. @share is from 0 to 1. */
void lg_progress_bar_show_share (double share, gpointer bar);
void lg_progress_bar_clear (LgProgressBar *bar);
