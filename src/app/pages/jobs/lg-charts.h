/* Small drawings of jobs' figures. Each returns a floating widget. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-result.h"

/* A guard's count as a bar, with a mark at its threshold. */
GtkWidget *lg_threshold_bar_new (const LgRuleResult *guard);

/* Rows read and findings for the latest of @results (LgResult), which are oldest first. */
GtkWidget *lg_trend_chart_new (const char *title, const GPtrArray *results);
