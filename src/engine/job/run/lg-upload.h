/* The rows of a job that has ended, in a layout. The layout need not be one that the job knew. */
#pragma once

#include "job/lg-job.h"
#include "model/layouts/lg-upload-layout.h"

#define LG_UPLOAD_PREVIEW_ROWS 200
#define LG_UPLOAD_MAX_FINDINGS 10000

typedef struct
{
  gint64 n_rows;       /* that can be written */
  gint64 n_unwritable; /* rows with a value that cannot */
  gint64 n_shortened;  /* values that are rounded or cut, as the layout allows */
  guint n_files;
} LgUploadCounts;

typedef struct
{
  LgUploadCounts counts;
  LgListing *rows;     /* the first ones, also those that cannot be written */
  GPtrArray *losses;   /* for each of their cells, row by row: a message, or NULL */
  GByteArray *allowed; /* likewise: whether the layout allows that loss */
  char *text;          /* the start of the file; NULL for a workbook */
  LgListing *findings; /* the first ones: row, column and message */
} LgUploadPreview;

/* Returns: (transfer none): what the job ran with. */
const LgConfig *lg_job_get_config (LgJob *job);

/* Returns: (transfer full): a layout to start from, with the columns that the job gives. */
LgUploadLayout *lg_job_suggest_layout (LgJob *job, const char *table, const char *name);

/* Looks at the first @max_rows of the extract, or with 0 at all, and writes nothing. */
LgUploadPreview *lg_job_preview_upload (LgJob *job, const char *table, const LgUploadLayout *layout,
                                        guint32 max_rows, GCancellable *cancellable,
                                        GError **error);
void lg_upload_preview_free (LgUploadPreview *preview);

/* Writes the upload to @path or, if it is split, to NAME.1.csv and so on. A row that cannot be
 * written fails it, unless @leave_out is set. @counts is nullable. */
gboolean lg_job_write_upload (LgJob *job, const char *table, const LgUploadLayout *layout,
                              const char *path, gboolean leave_out, LgUploadCounts *counts,
                              GCancellable *cancellable, GError **error);

/* The same for each table of a job that was given a layout; several go to NAME.TABLE.csv. */
gboolean lg_job_write_uploads (LgJob *job, const char *path, GCancellable *cancellable,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgUploadPreview, lg_upload_preview_free)
