#include "model/sources/lg-policy.h"

const LgPolicy lg_policies[] = {
  [LG_STRATEGY_DEFAULT] = { .adds_rows = TRUE },
  [LG_STRATEGY_MERGE] = { .adds_rows = TRUE },
  [LG_STRATEGY_UPDATE] = { .adds_rows = FALSE },
  [LG_STRATEGY_DELETE] = { .lists_keys = TRUE, .deletes_listed = TRUE },
  [LG_STRATEGY_REPLACE] = { .adds_rows = TRUE, .deletes_lacking = TRUE },
  [LG_STRATEGY_DELETE_LOCAL] = { .lists_keys = TRUE,
                                 .deletes_listed = TRUE,
                                 .spares_subscribed = TRUE },
  [LG_STRATEGY_UNSUBSCRIBE] = { .lists_keys = TRUE, .unsubscribes = TRUE },
  [LG_STRATEGY_BULK_MERGE] = { .lists_keys = TRUE, .takes_pairs = TRUE, .merges = TRUE },
  [LG_STRATEGY_REPOINT] = { .lists_keys = TRUE, .takes_pairs = TRUE },
};
