/* Bringing the stored tables in line with a new configuration. */
#pragma once

#include "store/lg-project-private.h"

/* Needs the caller's write transaction, which must be rolled back if it fails. */
gboolean lg_reshape_tables (LgProject *project, const LgConfig *before, const LgConfig *after,
                            const LgConfigChange *change, GError **error);

/* Copies the rows of @before to the empty table @name, converted to the columns of @after.
 * @origins gives the index in @before of each of those, or -1. Unless it @may_rewrite, a
 * conversion that loses part of a value is refused. */
gboolean lg_reshape_copy_rows (LgProject *project, const LgTable *before, const LgTable *after,
                               const int *origins, const char *name, gboolean may_rewrite,
                               GError **error);

/* lg-add-ons.c */

/* Returns: (transfer full): the indexes and triggers that other programs have added to @table. */
GPtrArray *lg_add_ons_list (LgProject *project, const char *table, GError **error);

/* Refuses if one of @add_ons has the @name of a table or column that is to go, or to be renamed. */
gboolean lg_add_ons_check_unused (const GPtrArray *add_ons, const char *name, GError **error);
gboolean lg_add_ons_restore (LgProject *project, const GPtrArray *add_ons, GError **error);
