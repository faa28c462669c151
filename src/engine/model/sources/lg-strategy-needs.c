#include "model/sources/lg-strategy-needs.h"

#include <glib/gi18n-lib.h>

LgNeed
lg_policy_find_need (const LgPolicy *policy, const LgTable *table, guint n_tables)
{
  if (policy->takes_pairs && n_tables > 1)
    return LG_NEED_NO_OTHER_TABLE;
  if (policy->takes_pairs && table->key->len != 1)
    return LG_NEED_SINGLE_KEY;
  if (policy->merges && table->custom_keys == NULL)
    return LG_NEED_CUSTOM_KEYS;
  if ((policy->spares_subscribed || policy->unsubscribes) && table->reference_data->link == NULL)
    return LG_NEED_LINK;
  return LG_NEED_NOTHING;
}

char *
lg_need_dup_cause (LgNeed need, const LgTable *table)
{
  switch (need)
    {
    case LG_NEED_NO_OTHER_TABLE:
      return g_strdup (_ ("A job merges or repoints in one table only."));
    case LG_NEED_SINGLE_KEY:
      return g_strdup_printf (_ ("Pairs name rows by a key of one column, which “%s” lacks."),
                              table->name);
    case LG_NEED_CUSTOM_KEYS:
      return g_strdup_printf (
          _ ("A merge remembers each loser’s key as a custom key, and “%s” keeps none."),
          table->name);
    default:
      return g_strdup_printf (
          _ ("“%s” has no link to reference data, so no row of it is subscribed."), table->name);
    }
}

char *
lg_need_dup_remedy (LgNeed need, const LgTable *table)
{
  switch (need)
    {
    case LG_NEED_NO_OTHER_TABLE:
      return g_strdup (_ ("Run one for each table."));
    case LG_NEED_SINGLE_KEY:
      return g_strdup (_ ("Choose another table, or give this one such a key."));
    case LG_NEED_CUSTOM_KEYS:
      return g_strdup_printf (_ ("Turn on Custom Keys in the Relations tab of “%s”, or set "
                                 "“custom_keys” in its configuration."),
                              table->name);
    default:
      return g_strdup (_ ("Set up Reference Data in its Relations tab, or let the file hold Rows "
                          "to Delete (the strategy “delete”)."));
    }
}
