/* Reports. The extension of @path chooses the format. */
#pragma once

#include "model/lg-result.h"
#include "report/lg-output.h"

/* Refuses a path that lg_report_write() has no format for, before any long work. */
gboolean lg_report_check_path (const char *path, GError **error);

/* Returns: whether a report at @path (nullable) has its files' SHA-256 and the user's comment. */
gboolean lg_report_shows_evidence (const char *path);

/* A job's findings as .jsonl, .csv, .xlsx, .html or .xml (JUnit). */
gboolean lg_report_write (const LgResult *result, const char *path, GCancellable *cancellable,
                          GError **error);

/* The same for jobs that ran together, in one file. */
gboolean lg_report_write_many (const LgResult *const *results, guint n_results, const char *path,
                               GCancellable *cancellable, GError **error);

/* Appends @finding as the JSON object that is a line of a .jsonl report. */
void lg_report_append_finding_json (GString *out, const LgFinding *finding);

/* Any listing, for review, as .csv or .xlsx. */
gboolean lg_report_write_listing (const char *project, LgListing *listing, const char *title,
                                  const char *path, GCancellable *cancellable, GError **error);

/* The workbook for the supplier: a covering sheet; the rejected rows of @result's @table as sent,
 * with bad cells coloured, and their numbers and reasons in two last columns; and the warnings. A
 * later job reads only the rows. Needs its findings and rejected rows. */
gboolean lg_report_write_for_supplier (const LgResult *result, const LgTableResult *table,
                                       const char *path, GCancellable *cancellable, GError **error);

/* Returns: whether that workbook would have anything to say about @table. */
gboolean lg_report_has_news_for_supplier (const LgTableResult *table);

/* The headers of those two columns. They are never translated, so that they are known again. */
#define LG_ROW_HEADER "loadgate_row"
#define LG_REASONS_HEADER "loadgate_reasons"
