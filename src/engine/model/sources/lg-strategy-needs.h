/* What a table must have before a strategy can be used on it. */
#pragma once

#include "model/lg-config.h"
#include "model/sources/lg-policy.h"

typedef enum
{
  LG_NEED_NOTHING,
  LG_NEED_NO_OTHER_TABLE,
  LG_NEED_SINGLE_KEY,
  LG_NEED_CUSTOM_KEYS,
  LG_NEED_LINK,
} LgNeed;

/* Returns: the first need that is not met, in a job with extracts for @n_tables. */
LgNeed lg_policy_find_need (const LgPolicy *policy, const LgTable *table, guint n_tables);

/* Each returns a new sentence. */
char *lg_need_dup_cause (LgNeed need, const LgTable *table);
char *lg_need_dup_remedy (LgNeed need, const LgTable *table);
