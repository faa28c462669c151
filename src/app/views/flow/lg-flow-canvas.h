/* The drawn graph, for a GtkViewport. A clear button lies over each node, which gives it the
 * keyboard, a tooltip and a name for screen readers.
 *
 * Signal: node-activated (const LgNode *node) */
#pragma once

#include <adwaita.h>

#include "job/pipeline/lg-pipeline.h"

#define LG_TYPE_FLOW_CANVAS (lg_flow_canvas_get_type ())
G_DECLARE_FINAL_TYPE (LgFlowCanvas, lg_flow_canvas, LG, FLOW_CANVAS, GtkWidget)

/* Borrows @pipeline (nullable) until the next call. */
void lg_flow_canvas_set_pipeline (LgFlowCanvas *self, const LgPipeline *pipeline);

/* Follows a change of the nodes' states. */
void lg_flow_canvas_refresh (LgFlowCanvas *self);

/* Outlines @node (nullable). The node that loses the outline to NULL takes the focus. */
void lg_flow_canvas_select (LgFlowCanvas *self, const LgNode *node);

void lg_flow_canvas_zoom_by (LgFlowCanvas *self, double factor);

/* Shows all of it, however small. At first it only shrinks as far as it can be read. */
void lg_flow_canvas_fit (LgFlowCanvas *self);

/* Returns: (transfer full): a recording of the whole graph at 100%, for any thread. */
cairo_surface_t *lg_flow_canvas_record (LgFlowCanvas *self);

/* Scrolls to @node, once the graph is shown. */
void lg_flow_canvas_reveal (LgFlowCanvas *self, const LgNode *node);
