/* What differs between two configurations, for the audit log and for an import's preview. */
#pragma once

#include "model/lg-config.h"

typedef struct
{
  const char
      *object_type; /* settings, lookup, table, column, rule, guard, check, connection or source */
  char *object;     /* its name; TABLE.CODE or TABLE.COLUMN inside a table */
  char *table;      /* or NULL */
  char *name;       /* without the table */
  char *before;     /* JSON; NULL if it is added. A table's omits its listed parts. */
  char *after;      /* JSON; NULL if it is removed */
  char *weakening;  /* a sentence, if the difference lowers protection; else NULL */
} LgDifference;

/* Returns: (transfer full) (element-type LgDifference): with @with_equal, also what is unchanged.
 */
GPtrArray *lg_config_diff (const LgConfig *before, const LgConfig *after, gboolean with_equal);

/* Returns: (transfer full): @before with only the @chosen differences (LgDifference) towards @after
 * made, validated. Leaving out an added table leaves out its parts too. */
LgConfig *lg_config_apply_differences (const LgConfig *before, const LgConfig *after,
                                       const GPtrArray *chosen, GError **error);

#define LG_DIFFERENCE_UNCHANGED "unchanged"

/* Leaves out of @difference's before and after the items that their long lists share, unless that
 * would alter its weakening. Both then have LG_DIFFERENCE_UNCHANGED, which counts those by list. */
void lg_difference_abridge (LgDifference *difference);

/* Returns: (transfer full) (nullable): the weakening of the difference that had this @object_type,
 * @before and @after, as the audit log keeps them. */
char *lg_difference_weigh (const char *object_type, const char *before, const char *after);
