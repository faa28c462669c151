/* What each strategy does, by name. Code asks this, and never which strategy it is. */
#pragma once

#include "model/lg-enums.h"

typedef struct
{
  gboolean adds_rows;       /* otherwise an unknown key is rejected */
  gboolean deletes_lacking; /* the extract is the full list */
  gboolean lists_keys;      /* the extract only says which stored rows are meant, without values */
  gboolean deletes_listed;
  gboolean spares_subscribed; /* from that deletion */
  gboolean unsubscribes;
  gboolean takes_pairs; /* references to a pair's first row go to its second */
  gboolean merges;      /* and so do its values and sub-objects, and it is deleted */
} LgPolicy;

/* By LgStrategy. */
extern const LgPolicy lg_policies[];
