/* What the builders of a graph share. */
#pragma once

#include "job/pipeline/lg-pipeline.h"
#include "model/lg-entities.h"
#include "rules/lg-rule-counts.h"

LgPipeline *lg_pipeline_new (void);
LgNode *lg_pipeline_add_node (LgPipeline *pipeline, LgNodeKind kind, const char *table,
                              const char *title);
LgEdge *lg_pipeline_add_edge (LgPipeline *pipeline, LgEdgeKind kind, LgNode *from, LgNode *to,
                              gint64 rows);

/* Does nothing for a NULL @value. @text is @value for people, if that differs. */
void lg_node_add_setting (LgNode *node, const char *name, const char *label, const char *value,
                          const char *text);
LgNodeStep *lg_node_add_step (LgNode *node, const LgStepInfo *info, gboolean is_counted);

/* Gives @node the settings of a whole job, and a summary of them. Defaults are resolved. */
void lg_node_describe_job (LgNode *node, const char *source, const char *system, LgMode mode,
                           LgStrategy strategy, gboolean guards_on);

/* Returns: (transfer full) (nullable): NULL if @config has no such table. */
LgPlan *lg_pipeline_compile (const LgConfig *config, const char *name);

/* Each describes a branch's @stages: with the expressions, custom keys, download and condition of
 * @input, whose @table may be gone; with the tables that it can change besides its own rows; and
 * with what a job did derive. */
void lg_stages_describe_input (LgNode *const *stages, const LgInput *input, const LgTable *table);
void lg_stages_foresee_derived (LgNode *const *stages, const LgConfig *config, LgStrategy strategy,
                                const LgInput *input);
void lg_stages_count_derived (LgNode *const *stages, const LgRowCounts *rows);
