/* What the report formats share. */
#pragma once

#include "report/lg-report.h"
#include "report/lg-sink-private.h"

/* The jobs of one report. */
typedef struct
{
  const LgResult *const *results;
  guint n_results;
} LgReportJobs;

/* Returns: (transfer full): @result as reports show it, with files named without their folders. It
 * borrows from @result, and is freed with lg_report_view_free(). */
LgResult *lg_report_view_new (const LgResult *result);
void lg_report_view_free (gpointer view);

/* Returns: (transfer full) (nullable): the name of the table's extract, without its folder. */
char *lg_report_dup_file_name (const LgTableResult *table);

typedef gboolean (*LgReportWriter) (LgSink *sink, const LgReportJobs *jobs, GError **error);

gboolean lg_report_write_jsonl (LgSink *sink, const LgReportJobs *jobs, GError **error);
gboolean lg_report_write_csv (LgSink *sink, const LgReportJobs *jobs, GError **error);
gboolean lg_report_write_workbook (LgSink *zip, const LgReportJobs *jobs, GError **error);
gboolean lg_report_write_html (LgSink *sink, const LgReportJobs *jobs, GError **error);
gboolean lg_report_write_junit (LgSink *sink, const LgReportJobs *jobs, GError **error);

gboolean lg_report_has_extension (const char *path, const char *extension);

/* Sets @error, naming the @extensions that would do. Returns: FALSE. */
gboolean lg_report_refuse_extension (const char *path, const char *extensions, GError **error);

/* Returns: (transfer full): a width for each column in a sheet, judged by the first rows. */
guint *lg_report_dup_widths (const LgListing *listing);

typedef gboolean (*LgFindingFunc) (const LgFinding *finding, gpointer data, GError **error);

/* Visits every finding, table by table and in row order, until @func fails. */
gboolean lg_report_each_finding (const LgReportJobs *jobs, LgFindingFunc func, gpointer data,
                                 GError **error);
