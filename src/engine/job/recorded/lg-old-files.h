/* Old files as history: later extracts are compared with their figures, and none of their rows is
 * stored. They count as earlier than every job, and checks such as row_count ignore them. */
#pragma once

#include "job/lg-job.h"
#include "store/lg-project.h"

typedef struct _LgOldFiles LgOldFiles;

/* Reads each file that was added to @request, oldest first, with its project, source and settings.
 * It blocks, and changes nothing. The fraction of its progress is of all the files.
 * Returns: (transfer full): NULL if it is cancelled, or if a file cannot be read or does not fit.
 */
LgOldFiles *lg_old_files_read (const LgRequest *request, GCancellable *cancellable, GError **error);
void lg_old_files_free (LgOldFiles *files);

/* Returns: how many deliveries the files were: a zip may hold one for each of several tables. */
guint lg_old_files_count (const LgOldFiles *files);

/* Keeps them, all or none, for @source or, if that is NULL, for jobs without one. */
gboolean lg_old_files_keep (const LgOldFiles *files, LgProject *project, const char *source,
                            GError **error);

/* Gives a new @source, as old files, the deliveries that its tables had without a source. Its files
 * are then judged as they were before it had a name. */
gboolean lg_old_files_inherit (LgProject *project, const char *source, GError **error);

/* The same for a source that was not made from a checked file, and so may bring something else. It
 * inherits only for the tables to which no other source delivers. */
gboolean lg_old_files_inherit_if_first (LgProject *project, const char *source, guint *n_inherited,
                                        GError **error);

/* Takes back all that were kept for @source (nullable), in every table. */
gboolean lg_old_files_forget (LgProject *project, const char *source, gint64 *n_forgotten,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgOldFiles, lg_old_files_free)
