/* Making a project and its output files smaller. */
#pragma once

#include "store/lg-project.h"

typedef struct
{
  gboolean forgets_history; /* of all jobs, with their output files; see docs/project-file.md */
  gboolean removes_outputs; /* all of pruned jobs; else only the zips of those never committed */
  const char *reason;       /* for the audit log, or NULL */
  void (*report) (double fraction, const char *text, gpointer data); /* or NULL */
  gpointer report_data;
} LgCompacting;

typedef struct
{
  gint64 size_before; /* of the project file, in bytes */
  gint64 size_after;
  gint64 n_forgotten_jobs;
  gint64 n_removed_files;
  gint64 removed_size;
  GPtrArray *left; /* if it forgot: the paths of backups and files in outbound/ that are still
                    * there, and may hold old values */
} LgCompaction;

/* Each step is whole or not done, and a second call finishes what a first one did not.
 * Returns: (transfer full) */
LgCompaction *lg_project_compact (LgProject *project, const LgCompacting *options, GError **error);
void lg_compaction_free (LgCompaction *compaction);

/* Returns: (transfer full): what was done, in lines of whole sentences. */
char *lg_compaction_describe (const LgCompaction *compaction);

/* Returns: the bytes of the project file. */
gint64 lg_project_measure (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgCompaction, lg_compaction_free)
