/* Where a pipeline's nodes go, and what is written in them, in pixels at 100%. */
#pragma once

#include "job/pipeline/lg-pipeline.h"
#include "views/flow/lg-flow-text.h"

#define LG_FLOW_TITLE_HEIGHT 28
#define LG_FLOW_TEXT_INSET 30
#define LG_FLOW_END_INSET 10
#define LG_FLOW_MAX_LINES 5
#define LG_FLOW_LABEL_WIDTH 140

/* A line below a node's title: its summary, its count of rules, or one of its steps. */
typedef struct
{
  char *text;
  const LgRuleResult *result; /* of a step with findings; else NULL */
  float top;                  /* within the box */
  float room;                 /* the width at which it wraps */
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
  PangoLayout *text;
  LgFlowBox *boxes; /* one per node */
} LgFlowLayout;

LgFlowLayout *lg_flow_layout_new (const LgPipeline *pipeline, const char *font_family);
void lg_flow_layout_free (LgFlowLayout *layout);

/* Returns: how far the arc of a reference reaches to the right of its tables. */
float lg_flow_layout_get_reach (const LgFlowLayout *layout, const LgEdge *edge);

/* Returns: (transfer full): "3 ms" or "1.2 s". */
char *lg_flow_dup_time (double seconds);
