/* What each rule found when its table was last judged. */
#pragma once

#include "store/lg-project.h"

typedef struct
{
  gint64 job;
  GHashTable *findings; /* code -> gint64, of whatever ran in that job */
  GHashTable *waived;   /* a waiver's code -> gint64 */
} LgLastCounts;

void lg_last_counts_free (LgLastCounts *counts);

/* Looks, among the jobs after the job @after, for the latest that judged each of @tables. An edit
 * by hand judges one row, so it does not count.
 * Returns: (transfer full): name -> LgLastCounts, for the tables that have such a job. */
GHashTable *lg_history_find_last_counts (LgProject *project, const char *const *tables,
                                         gint64 after, GError **error);
