/* How many rules a table has. What Loadgate finds by itself, such as a repeated header or an empty
 * key, is no rule; the built-in file rules and guards are, since they can be switched off. */
#pragma once

#include "rules/lg-plan.h"

typedef struct
{
  guint n[LG_CATEGORY_GUARD + 1]; /* by category */
  guint n_off;                    /* of those */
} LgRuleCounts;

/* Returns: whether @info, one of @plan's, is among its table's rules. */
gboolean lg_plan_counts_step (const LgPlan *plan, const LgStepInfo *info);

void lg_rule_counts_add (LgRuleCounts *counts, LgCategory category, gboolean enabled);

/* Returns: (transfer full) (nullable): "4 column constraints · 2 guards"; NULL if there are none.
 */
char *lg_rule_counts_describe (const LgRuleCounts *counts);
