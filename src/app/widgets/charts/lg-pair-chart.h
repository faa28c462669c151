/* Charts of this time, in the accent colour, beside last time, in grey. */
#pragma once

#include <gtk/gtk.h>

#include "job/run/lg-delivery-profile.h"

/* Each returns (transfer floating) a widget. */

/* @bars holds at least one LgSharePair, and is referenced. */
GtkWidget *lg_histogram_new (const char *column, GArray *bars);

/* Two level bars, whose @lengths are from 0 to 1, or NaN. Give the figures beside it. */
GtkWidget *lg_bar_pair_new (const double *lengths);

/* A sample of @time's colour, before @text. */
GtkWidget *lg_time_legend_new (LgTime time, const char *text);
