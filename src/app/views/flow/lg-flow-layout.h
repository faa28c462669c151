/* Where a pipeline's nodes go, and what is written in them, in pixels at 100%. */
#pragma once

#include <graphene.h>

#include "job/pipeline/lg-pipeline.h"

#define LG_FLOW_TITLE_HEIGHT 28
#define LG_FLOW_LINE_HEIGHT 16
#define LG_FLOW_MAX_LINES 4
#define LG_FLOW_LABEL_WIDTH 130

/* A line below a node's title: its summary, or one of its steps. */
typedef struct
{
  char *text;
  const LgRuleResult *result; /* of a step with findings; else NULL */
} LgFlowLine;

typedef struct
{
  graphene_rect_t rect;
  guint n_lines;
  LgFlowLine lines[LG_FLOW_MAX_LINES];
} LgFlowBox;

typedef struct
{
  const LgPipeline *pipeline; /* borrowed */
  float width, height;
  LgFlowBox *boxes; /* one per node */
} LgFlowLayout;

LgFlowLayout *lg_flow_layout_new (const LgPipeline *pipeline);
void lg_flow_layout_free (LgFlowLayout *layout);

/* Returns: how far the arc of a reference reaches to the right of its tables. */
float lg_flow_layout_get_reach (const LgFlowLayout *layout, const LgEdge *edge);

/* Returns: (transfer full): "3 ms" or "1.2 s". */
char *lg_flow_dup_time (double seconds);
