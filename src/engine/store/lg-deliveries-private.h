/* The deliveries that a project keeps, for each table and source. A NULL source stands for the jobs
 * that have none. Calls that write need the caller's write transaction. */
#pragma once

#include "model/surprises/lg-delivery-private.h"
#include "store/lg-project.h"

/* Returns: (transfer full) (element-type LgDelivery): the latest of those in effect, oldest first.
 * Old files come before all jobs. Only the last has marks and totals. */
GPtrArray *lg_deliveries_load (LgProject *project, const char *table, const char *source,
                               GError **error);

/* A simulation's is not @in_effect until it is committed. An old file takes the place of one with
 * the same name and rows. */
gboolean lg_deliveries_save (LgProject *project, const char *table, const char *source,
                             const LgDelivery *delivery, gboolean in_effect, GError **error);
gboolean lg_deliveries_forget_old_files (LgProject *project, const char *table, const char *source,
                                         gint64 *n_forgotten, GError **error);

/* Copies what @table has from jobs without a source to @source, as old files. */
gboolean lg_deliveries_hand_down (LgProject *project, const char *table, const char *source,
                                  guint *n_copied, GError **error);

/* These keep them in step with jobs and tables, as the like functions for state do. */
gboolean lg_deliveries_adopt (LgProject *project, gint64 simulation, gint64 job, GError **error);
gboolean lg_deliveries_undo (LgProject *project, gint64 job, GError **error);
gboolean lg_deliveries_prune (LgProject *project, GError **error);
gboolean lg_deliveries_rename_table (LgProject *project, const char *from, const char *to,
                                     GError **error);
gboolean lg_deliveries_follow_columns (LgProject *project, const LgTable *before,
                                       const LgTable *after, const int *origins, GError **error);
