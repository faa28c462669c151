/* A table's constraints, rules, checks and guards as one frozen list of steps. The runner runs this
 * list and the data-flow view draws it. */
#pragma once

#include "model/lg-config.h"

typedef struct _LgPlan LgPlan;

typedef struct
{
  char *code;
  char *name; /* for people */
  char *tag;
  LgCategory category;
  LgStage stage;
  LgImpact impact;
  gboolean enabled;
  gboolean built_in;    /* every table has it without listing it */
  gboolean situational; /* built in, but only related records and some sources meet it */
} LgStepInfo;

/* Literals such as ${Now.DateUtc} are taken at @now, in microseconds since 1970. @config must be
 * valid and must not change while the plan lives.
 * Returns: (transfer full): a plan that any thread may read, or NULL with @error set. */
LgPlan *lg_plan_compile (const LgConfig *config, const LgTable *table, gint64 now, GError **error);
void lg_plan_free (LgPlan *plan);

/* Adds the steps that find what the table's layout of this @name (nullable) cannot write exactly.
 * Call it before the plan is used. */
void lg_plan_add_layout (LgPlan *plan, const char *name);

/* Returns: (transfer none) (element-type LgStepInfo) */
const GPtrArray *lg_plan_list_steps (const LgPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgPlan, lg_plan_free)
