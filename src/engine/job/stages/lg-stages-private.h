/* The stages, in their order. Those on an LgScanner see one batch, on any thread. */
#pragma once

#include "job/related/lg-related-private.h"

/* lg-headers.c, lg-header-findings.c */
void lg_load_map_headers (LgLoad *load);
gboolean lg_load_has_no_headers (const LgLoad *load);

/* Returns: whether the extract is a workbook for the supplier, and so only a part of a delivery. */
gboolean lg_load_is_sent_back (const LgLoad *load);
gboolean lg_load_goes_by_position (const LgLoad *load);
void lg_load_judge_headers (LgLoad *load);

/* lg-respell.c: a record's cells, as text that its columns would read the same. */
void lg_load_respell (const LgLoad *load, const LgBatch *batch, guint row, LgCell *cells);

/* lg-recognise.c. The stored rows must have been read. */
gboolean lg_load_lend_recogniser (LgLoad *load, GError **error);

/* lg-cut-off.c */
typedef struct _LgUnended LgUnended;

/* Returns: (transfer full) (nullable): the judged batch's last record, if it may be cut off. */
LgUnended *lg_scanner_dup_unended (const LgScanner *scanner);
void lg_unended_free (LgUnended *unended);

/* Compares the record with the stored rows, once the whole extract has been read. */
gboolean lg_load_judge_unended (const LgLoad *load, const LgUnended *unended, gboolean *is_cut_off,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgUnended, lg_unended_free)

/* lg-stage-transform.c */
gboolean lg_load_prepare_transforms (LgLoad *load, GError **error);
gboolean lg_scanner_transform (LgScanner *scanner, GError **error);
void lg_load_note_transforms (LgLoad *load);

/* lg-stage-update.c */
gboolean lg_load_prepare_acceptance (LgLoad *load, GError **error);
gboolean lg_scanner_update (LgScanner *scanner, GError **error);

/* lg-stage-types.c */
gboolean lg_load_prepare_spellings (LgLoad *load, GError **error);
void lg_scanner_type (LgScanner *scanner);

/* lg-stage-match.c */
gboolean lg_load_read_stored (LgLoad *load, GError **error);
void lg_load_judge_duplicates (LgLoad *load);
void lg_scanner_match (LgScanner *scanner);
gboolean lg_scanner_merge_keys (LgScanner *scanner, GError **error);

/* A record that is neither stored nor added has no values at all for the columns that it lacks.
 * Returns: whether that is so for one of @columns. */
gboolean lg_scanner_lacks_values (const LgScanner *scanner, const GArray *columns, guint row);

/* Where a type finding is only a warning, the stored value takes the place of the cell. */
void lg_scanner_keep_stored_values (LgScanner *scanner);

/* lg-stage-rules.c */
void lg_scanner_judge (LgScanner *scanner);

/* lg-stage-checks.c */
void lg_checks_prepare (LgLoad *load);
gboolean lg_checks_finish (LgLoad *load, GError **error);

/* It sees the batches in order. */
gboolean lg_checks_see (LgScanner *scanner, GError **error);

/* lg-stage-sql-rules.c */
gboolean lg_sql_rules_run (LgJob *job, GError **error);

/* lg-stage-deletions.c */
gboolean lg_load_choose_deletions (LgLoad *load, GError **error);
void lg_load_judge_unreadable_keys (LgLoad *load);

/* lg-stage-references.c */
gboolean lg_job_settle_relations (LgJob *job, GError **error);

/* lg-stage-unique.c. Sets @changed if it rejects a row or removes a value. */
gboolean lg_load_judge_unique (LgLoad *load, gboolean *changed, GError **error);

/* Once nothing more falls. Returns: whether a record gave way to one that fell afterwards, so that
 * the job must be judged again. */
gboolean lg_load_reconsider_unique (LgLoad *load, gboolean for_the_last_time);

/* Records that @record has the value in @index that the row at the index @holder has too.
 * Returns: as lg_load_enforce(). */
gboolean lg_load_record_repeat (LgLoad *load, const LgStep *step, const LgColumnIndex *index,
                                guint32 record, guint32 holder);

/* lg-stage-changes.c */
gboolean lg_load_build_changes (LgLoad *load, GError **error);

/* Adds the changed columns to the result of each table that has its changes. */
void lg_job_count_transitions (LgJob *job);

/* lg-stage-derived.c. A rule may reject what leads to a derived change. */
gboolean lg_load_has_rules_to_judge_again (const LgLoad *load);
gboolean lg_load_judge_derived (LgLoad *load, GError **error);

/* Once the job has settled: gives the findings that rejected nothing, such as warnings. */
void lg_load_record_derived_hits (LgLoad *load);

/* lg-stage-guards.c. What is derived after they have rejected something may be new to them, so they
 * look @again. */
gboolean lg_load_run_guards (LgLoad *load, gboolean again, GError **error);

/* lg-simulation.c */
gboolean lg_job_shows_simulation (const LgJob *job);
gboolean lg_job_gather_simulation (LgJob *job, GError **error);
gboolean lg_job_write_simulation (LgJob *job, const char *folder, GError **error);

/* lg-stage-outcome.c */
gboolean lg_job_write_outcome (LgJob *job, GError **error);
