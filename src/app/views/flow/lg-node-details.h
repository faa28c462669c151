/* What lies behind a node of the data-flow view: its settings, figures and rules, and ways on. */
#pragma once

#include <gtk/gtk.h>

#include "job/pipeline/lg-pipeline.h"

typedef struct
{
  gboolean findings; /* the action flow.open-findings (s) leads somewhere */
  gboolean changes;  /* so does flow.open-changes */
} LgNodeLinks;

/* Returns: (transfer floating): a widget whose buttons use the flow view's actions. */
GtkWidget *lg_node_details_new (const LgPipeline *pipeline, const LgNode *node, LgNodeLinks links);
