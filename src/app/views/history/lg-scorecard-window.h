/* How a source has done over time: rejected rows, findings by rule, and surprises. */
#pragma once

#include <gtk/gtk.h>

void lg_scorecard_window_show (GtkWidget *from, const char *source);
