/* Recorded jobs. Calls that write need the caller's write transaction. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

typedef struct
{
  LgResult *result; /* without findings, changes or rejected rows */
  char *version;    /* lg_project_dup_version() as the job left it */
  gboolean undone;
  gboolean pruned;
  gint64 committed_by; /* the job that saved this simulation; else 0 */
  gint64 run;          /* the first job of the Run All of several sources that it is part of or
                        * commits; else 0 */
} LgJobRecord;

void lg_job_record_free (LgJobRecord *record);

/* Returns: the id that the next recorded job must have, or -1. */
gint64 lg_history_get_next_id (LgProject *project, GError **error);

/* Returns: the latest job that is not a recorded check, 0 if there is none, or -1. */
gint64 lg_history_get_last_run (LgProject *project, GError **error);

/* Returns: the recorded check with this @fingerprint that is not pruned, 0 if there is none, or -1.
 */
gint64 lg_history_find_check (LgProject *project, const char *fingerprint, GError **error);

/* Records @result with its findings, changes and rejected rows. Then prunes all but the last
 * @keep_jobs jobs, as many saves with the rest of their runs, and what is yet to be committed. */
gboolean lg_history_record (LgProject *project, const LgResult *result, guint keep_jobs,
                            GError **error);

/* Does the slowest part of that in advance, once @result has its number and its final changes,
 * findings and rejected rows. */
gboolean lg_history_record_details (LgProject *project, const LgResult *result, GError **error);
gboolean lg_history_mark_undone (LgProject *project, gint64 job, GError **error);

/* store/lg-job-query.h finds jobs by other things than their number. */
LgJobRecord *lg_history_load (LgProject *project, gint64 job, GError **error);

typedef enum
{
  LG_DETAIL_FINDINGS = 1 << 0,
  LG_DETAIL_CHANGES = 1 << 1,
  LG_DETAIL_REJECTED = 1 << 2,
  LG_DETAIL_ALL = (1 << 3) - 1,
} LgDetails;

/* Fills in those fields of @result's tables. */
gboolean lg_history_load_details (LgProject *project, LgResult *result, LgDetails details,
                                  GError **error);

/* Returns: (transfer full): @job's result with those details. A job that has been pruned would seem
 * to have no findings, so it is LG_STORE_ERROR_NOT_FOUND, like one that never was. */
LgResult *lg_history_load_result (LgProject *project, gint64 job, LgDetails details,
                                  GError **error);

/* Makes sure that the rows which the saved @job changed in @table are as it left them, and refuses
 * by naming those that are not. Gives @changes, the job's own, the rowids that the rows have now.
 */
gboolean lg_history_match_stored_rows (LgProject *project, gint64 job, const LgTable *table,
                                       LgChangeSet *changes, GError **error);

/* State is what jobs leave for later ones, by name: which rows a source holds, counters,
 * marks. The value in effect is that of the latest job which has been put in effect and
 * not undone, so undoing a job brings back the one before. Pruning never drops it. State whose
 * name is a table's, then LG_STATE_SEPARATOR, then anything, is renamed and removed with the table.
 */
#define LG_STATE_SEPARATOR "\x1f"

/* State named by a table, this and a column is also renamed and removed with the column. */
#define LG_STATE_COUNTER "counter"

/* Sets @value to NULL if there is none. */
gboolean lg_state_load (LgProject *project, const char *name, GBytes **value, GError **error);

/* Returns: (transfer full): the names with @prefix that any job has left a value for. */
GPtrArray *lg_state_list_names (LgProject *project, const char *prefix, GError **error);

gboolean lg_state_save (LgProject *project, gint64 job, const char *name, GBytes *value,
                        gboolean in_effect, GError **error);

/* Puts all that @simulation saved in effect, as the state of @job. */
gboolean lg_state_adopt (LgProject *project, gint64 simulation, gint64 job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgJobRecord, lg_job_record_free)
