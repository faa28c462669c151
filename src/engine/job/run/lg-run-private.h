/* The runner: it puts the stages in order, and is the only layer that calls them all. */
#pragma once

#include "job/stages/lg-stages-private.h"

/* lg-job.c */
LgJob *lg_job_run_within (const LgRequest *request, LgRunAll *run_all, GCancellable *cancellable,
                          GError **error);

/* Leaves the connection and the configuration of a job that is over to the next. The job keeps only
 * its result. */
void lg_job_pass_project_on (LgJob *job, LgRunAll *run_all);
void lg_run_all_clear (LgRunAll *run_all);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgRunAll, lg_run_all_clear)

/* Returns: (transfer full): a job whose extracts can be read. It judges and records nothing. */
LgJob *lg_job_open (const LgRequest *request, GCancellable *cancellable, GError **error);

/* lg-settings.c */
gboolean lg_job_settle_request (LgJob *job, GError **error);
gboolean lg_job_check_overrides (const LgJob *job, GError **error);
gboolean lg_job_is_overridden (const LgJob *job, const LgLoad *load, const LgStep *step);

/* Each refuses a job that does not find what its request expects, inside the job's transaction. */
gboolean lg_job_check_version (const LgJob *job, GError **error);
gboolean lg_job_check_stamps (const LgJob *job, GError **error);

/* lg-inputs.c: makes a load for each extract. */
gboolean lg_job_open_inputs (LgJob *job, GError **error);

/* Gives the tables of @result, which is the job's or a copy of it, their files' SHA-256. */
gboolean lg_job_note_sha256 (LgJob *job, LgResult *result, GCancellable *cancellable,
                             GError **error);

/* lg-linking.c: adds a load for each related table that the job needs, and links them. */
gboolean lg_job_link_tables (LgJob *job, GError **error);

/* lg-load-lifetime.c. Returns: the table's load; a new one, without an extract, if the job has
 * none. */
LgLoad *lg_job_ensure_load (LgJob *job, const LgTable *table, GError **error);
void lg_load_free (LgLoad *load);

/* Forgets what an earlier pass has found, but for the findings that removed a column. */
gboolean lg_load_begin_pass (LgLoad *load, GError **error);

/* Frees what only matching needed, to make room for the change set. */
void lg_load_end_matching (LgLoad *load);

/* lg-selection.c: decides which steps run, and says why the others do not. */
void lg_load_select_steps (LgLoad *load);
gboolean lg_load_would_run (const LgLoad *load, const LgStep *step);

/* lg-sampled-rows.c: gives a guard's preview an index of only the stored rows that it needs, if it
 * can do without the others. */
gboolean lg_load_sample_stored (LgLoad *load, GError **error);

/* lg-outside-values.c */
gboolean lg_job_gather_outside_values (LgJob *job, GError **error);

/* lg-batch-steps.c */

/* Runs the transform and types stages on @batch. */
gboolean lg_scanner_read_values (LgScanner *scanner, LgBatch *batch, GError **error);

/* Runs those and the match stage, which leaves the rows as the rules see them. */
gboolean lg_scanner_prepare (LgScanner *scanner, LgBatch *batch, GError **error);

/* Reads the extract before it is judged. @func sees each batch's typed values, in order. */
typedef void (*LgScannerFunc) (LgScanner *scanner, gpointer data);
gboolean lg_load_read_ahead (LgLoad *load, LgScannerFunc func, gpointer data, GError **error);

/* Reads the extract of a job that has ended, with the rows as the rules saw them. @see (nullable)
 * is given several batches at once, and then @merge each in order. */
gboolean lg_load_read_again (LgLoad *load, LgScannerFunc see, LgScannerFunc merge, gpointer data,
                             GCancellable *cancellable, GError **error);

/* lg-scan.c: one pass through the stages that see each batch. */
gboolean lg_load_scan (LgLoad *load, GError **error);

/* lg-tally.c, lg-transitions.c */
gboolean lg_job_tally (LgJob *job, GError **error);

/* lg-rejected-rows.c */
void lg_load_keep_rejected (LgLoad *load, const LgBatch *batch);
gboolean lg_load_list_rejected (LgLoad *load, GError **error);

/* lg-export.c */
gboolean lg_job_check_paths_differ (LgJob *job, const char *path, GError **error);

/* lg-upload.c */

/* Refuses a layout that a table lacks, and has the job work out the changes if a layout needs them.
 */
gboolean lg_job_check_layout (LgJob *job, GError **error);

/* lg-own-rows.c */
void lg_load_mark_export (const LgLoad *load, LgExport what, const char *path);

/* Before the extract is opened: takes back the settings that its rows have been through. */
void lg_load_adapt_to_own_rows (LgLoad *load);

/* lg-job-rows.c. Refuses a table that has no extract in the job. */
LgLoad *lg_job_find_extract (LgJob *job, const char *table, GError **error);

/* lg-reservations.c. @sources are in the order in which they run.
 * Returns: (transfer full): the values that they must not generate, for LgRunAll. */
GHashTable *lg_sources_reserve_values (const GPtrArray *sources, const LgRequest *request,
                                       const LgConfig *config, GCancellable *cancellable);
