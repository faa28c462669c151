/* The parts of compacting. */
#pragma once

#include "store/lg-project-private.h"

/* Prunes every job, and clears all else that history has of the values in rows and extracts. It
 * needs the caller's write transaction. */
gboolean lg_history_forget (LgProject *project, gint64 *n_jobs, GError **error);

/* Returns: (transfer full) (element-type filename): the files that pruned jobs of this project
 * wrote, and that are still there. Unless @all, only the zips of simulations never committed. */
GPtrArray *lg_history_list_old_outputs (LgProject *project, gboolean all, GError **error);

/* Returns: (transfer full) (element-type filename): the project's backups, and what lies in the
 * outbound/ beside it. */
GPtrArray *lg_project_list_neighbours (LgProject *project);
