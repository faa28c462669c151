/* Draws a laid-out pipeline with Cairo, for the screen and for export alike. */
#pragma once

#include <gtk/gtk.h>

#include "views/flow/lg-flow-layout.h"

typedef struct
{
  gboolean dark;
  gboolean opaque;        /* paints the background too */
  const LgNode *selected; /* or NULL */
  double seconds;         /* moves the edge into a running stage */
} LgFlowStyle;

void lg_flow_paint (cairo_t *cr, const LgFlowLayout *layout, const LgFlowStyle *style);
