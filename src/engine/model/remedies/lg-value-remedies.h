/* What can be done about a value that has findings. */
#pragma once

#include "model/remedies/lg-value-groups.h"
#include "model/waivers/lg-waiver.h"

typedef enum
{
  LG_VALUE_REPLACE,
  LG_VALUE_ADD_TO_LIST,
  LG_VALUE_TREAT_AS_EMPTY,
  LG_VALUE_WAIVE,
  LG_N_VALUE_REMEDIES
} LgValueRemedy;

gboolean lg_value_remedy_fits (LgValueRemedy remedy, const LgConfig *config, const LgTable *table,
                               const LgValueGroup *group);

/* Adds a fix that makes the group's cells into @to; NULL empties them. */
void lg_value_group_replace (const LgValueGroup *group, LgTable *table, const char *to);

/* Returns: the lookup of @config that now has the group's value. */
const LgLookup *lg_value_group_add_to_list (const LgValueGroup *group, LgConfig *config,
                                            const LgTable *table);

/* Returns: (transfer full) (nullable): a waiver without code or reason, with @finding's key and its
 * value as far as it has them; NULL if the finding cannot be waived. */
LgWaiver *lg_waiver_draft (const LgTable *table, const LgFinding *finding);

/* These two carry what the user has accepted over to a configuration of one table that is suggested
 * anew. The first leaves in @edited's lists only what was added to the @suggested ones. The second
 * adds those values, and the waivers, to @config. */
void lg_config_forget_suggested_values (LgConfig *edited, const LgConfig *suggested);
void lg_config_keep_acceptances (LgConfig *config, const LgConfig *earlier);

/* lg-replacements.c */

typedef struct
{
  char *value;
  gint64 count;     /* of the extract's cells that have it, and no finding */
  gboolean is_near; /* it is probably what was meant */
} LgReplacement;

/* Offers values from the column's lookup and from its cells in @rows that have no finding, or for a
 * number what the value may be a slip for. It visits every row.
 * Returns: (transfer full) (element-type LgReplacement): the likeliest first; NULL if cancelled. */
GPtrArray *lg_value_group_list_replacements (const LgValueGroup *group, const LgConfig *config,
                                             const LgTableResult *result, const LgListing *rows,
                                             GCancellable *cancellable, GError **error);
