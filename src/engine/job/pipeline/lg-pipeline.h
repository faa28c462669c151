/* The graph behind the data-flow view, made from the plan that the runner runs. It owns its fields;
 * arrays are never NULL, and a count or time that is not known is -1. None of this blocks. */
#pragma once

#include "job/lg-job.h"

typedef enum
{
  LG_NODE_SOURCE,
  LG_NODE_INPUT,
  LG_NODE_STAGE,
  LG_NODE_TABLE,
  LG_NODE_REJECTED,
  LG_NODE_GUARD_LOG,
  LG_NODE_SIMULATION, /* the zip */
} LgNodeKind;

typedef enum
{
  LG_NODE_PLANNED,
  LG_NODE_SKIPPED,
  LG_NODE_RUNNING,
  LG_NODE_DONE,
  LG_NODE_STOPPED, /* it failed the job */
} LgNodeState;

typedef enum
{
  LG_EDGE_ROWS,
  LG_EDGE_REJECTED,
  LG_EDGE_OUTPUT,
  LG_EDGE_REFERENCE,
} LgEdgeKind;

extern const LgChoice lg_node_kinds[], lg_node_states[], lg_edge_kinds[];

typedef struct
{
  const char *name; /* in the XML, with value */
  char *value;
  const char *label; /* for people, with text */
  char *text;
} LgNodeSetting;

/* A constraint, rule, check or guard. */
typedef struct
{
  char *code;
  char *name;
  LgCategory category;
  LgImpact impact;
  gboolean enabled;
  gboolean built_in;
  gboolean is_counted;        /* it is among its table's rules */
  const LgRuleResult *result; /* NULL unless the graph is of a job */
} LgNodeStep;

typedef struct
{
  guint index; /* among the nodes */
  LgNodeKind kind;
  LgNodeState state;
  guint branch; /* the position of its input in the job */
  LgStage stage;
  char *table;
  char *name; /* of a source or a table, or a file's path; else NULL */
  char *title;
  char *summary; /* a few words, or NULL */
  gint64 rows_in, rows_out;
  double seconds;
  double fraction;     /* while it is running */
  GPtrArray *settings; /* LgNodeSetting */
  GPtrArray *steps;    /* LgNodeStep */
} LgNode;

typedef struct
{
  LgEdgeKind kind;
  LgNode *from, *to;
  gint64 rows;
  char *columns; /* of a reference */
} LgEdge;

typedef struct
{
  gboolean is_project;
  char *source;
  LgResult *result; /* NULL unless it is of a job */
  GPtrArray *nodes; /* LgNode */
  GPtrArray *edges; /* LgEdge */
} LgPipeline;

/* @config must be valid; @source need not be in it. LG_MODE_DEFAULT is the source's own mode. */
LgPipeline *lg_pipeline_new_for_source (const LgConfig *config, const LgSource *source,
                                        LgMode mode);

/* Its steps are those that the job ran, whatever has become of @config since. */
LgPipeline *lg_pipeline_new_for_job (const LgConfig *config, LgResult *result);
LgPipeline *lg_pipeline_new_for_project (const LgConfig *config);
void lg_pipeline_free (LgPipeline *pipeline);

/* Returns: (transfer full) (nullable): how many rules of each sort @node has, in words. */
char *lg_node_describe_rules (const LgNode *node);

/* Returns: (transfer container) (element-type LgNode): the stages that stopped the job. */
GPtrArray *lg_pipeline_list_stops (const LgPipeline *pipeline);

/* Marks how far a source's job has got; NULL takes the marks away. */
void lg_pipeline_set_progress (LgPipeline *pipeline, const LgProgress *progress);

/* Returns: (transfer full): the graph as an XML document. */
char *lg_pipeline_dup_xml (const LgPipeline *pipeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgPipeline, lg_pipeline_free)
