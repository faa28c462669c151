/* What jobs need of a source: its files, its queries and its schedule. */
#pragma once

#include "job/state/lg-job-private.h"
#include "read/database/lg-database.h"

/* lg-input-file.c. Returns: (transfer full): the input's file, or the newest that its glob matches.
 */
char *lg_job_find_input_file (const LgJob *job, const LgInput *input, GError **error);

/* lg-queries.c */

typedef struct
{
  LgExtract *extract; /* NULL for an input that is a file */
  char *note;         /* or NULL */
} LgQueried;

/* Runs the queries of the job's source, all before any is judged.
 * Returns: (transfer full) (element-type LgQueried): one for each of its inputs. */
GArray *lg_job_run_queries (LgJob *job, GError **error);

/* Returns: (transfer full): what results call the extract of a query input. */
char *lg_input_dup_query_name (const LgInput *input);

/* lg-increment.c: sets @queried to the rows updated since the source's last saved job. */
gboolean lg_job_extract_increment (LgJob *job, const LgInput *input, LgDatabase *database,
                                   LgQueried *queried, GError **error);

/* Once its rows are judged, notes for the next job where an incremental source has got to. */
void lg_load_leave_marks (const LgLoad *load);

/* Returns: how many of the job's rows came only because they were rejected before. */
gint64 lg_job_count_retried (const LgJob *job);

/* lg-due.c. These do nothing unless @request is for a scheduled run. Both need a write transaction,
 * which is what keeps two processes from making the same run. */
gboolean lg_due_check_not_run (LgProject *project, const LgRequest *request, GError **error);
gboolean lg_due_note_run (LgProject *project, const LgRequest *request, const LgResult *result,
                          GError **error);
