/* Charts of one figure over deliveries. The pointer shows each value, and a screen reader all. */
#pragma once

#include <gtk/gtk.h>

#include "model/surprises/lg-surprise.h"

typedef enum
{
  LG_CHART_SMALL, /* for the end of a row */
  LG_CHART_LARGE, /* as wide as it may be, with labelled axes */
} LgChartSize;

/* Returns: (transfer floating): a line through the past and its range, with today marked. */
GtkWidget *lg_surprise_chart_new (const LgSurprise *surprise, LgChartSize size);

/* Returns: (transfer floating): a bar for each of @figures, of which there is at least one. They
 * are copied. @css_class colours the last. */
GtkWidget *lg_series_bars_new (const char *title, LgUnit unit, const LgPastFigure *figures,
                               guint n_figures, LgChartSize size, const char *css_class);
