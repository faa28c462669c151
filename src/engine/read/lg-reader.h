/* An extract with its settings applied: headers, then batches of records. */
#pragma once

#include "model/sources/lg-source.h"
#include "read/lg-extract.h"
#include "read/lg-format.h"
#include "value/lg-batch.h"
#include "value/lg-listing.h"

typedef struct _LgDialect LgDialect; /* lg-dialect.h */

/* What was set or worked out. */
typedef struct
{
  const LgFormat *format;
  guint n_columns; /* 0 for a file with nothing in it */
  GStrv headers;   /* trimmed; may repeat if a table is known. A column without one is called
                      column_N. */
  GStrv headers_as_written;
  guint header_row;         /* 0: there is none */
  const LgDialect *dialect; /* of delimited text; NULL otherwise */
  const char *first_lines;  /* the start of delimited text, as it is written; NULL otherwise */
  const char *line_end;     /* of delimited text; "\n" otherwise */
  gboolean has_bom;
  gboolean has_decimal_commas; /* in some column of the first rows */
  char *last_cell_example;     /* (nullable): how the first rows spell the last column */
  char *sheet;                 /* of a workbook */
  GStrv sheets;
  gboolean has_twin_sheets; /* others have its columns, so a table must name the one to read */
  gboolean is_in_doubt;     /* a note gives a second reading of the header or the columns */
  GPtrArray *notes; /* sentences about what was worked out, unless it is the plainest case */
} LgLayout;

typedef struct _LgReader LgReader;

/* Finds the layout. @expected (nullable) are column names, which help to find the header row. */
LgReader *lg_reader_open (LgExtract *extract, const LgReadSettings *settings,
                          const char *const *expected, GCancellable *cancellable, GError **error);

/* The same for scans of at most @n_rows rows, or with 0 of all. It unpacks little more than those.
 */
LgReader *lg_reader_open_for_preview (LgExtract *extract, const LgReadSettings *settings,
                                      const char *const *expected, guint32 n_rows,
                                      GCancellable *cancellable, GError **error);
void lg_reader_free (LgReader *reader);
const LgLayout *lg_reader_get_layout (const LgReader *reader);

typedef enum
{
  LG_RECOGNISED_NOTHING,
  LG_RECOGNISED_MISFIT, /* the cells are not of the table's types */
  LG_RECOGNISED_KEY,    /* they have the key of a stored row */
} LgRecognition;

/* @cells are one for each of the layout's columns. Called on several threads at once. */
typedef LgRecognition (*LgRecogniseFunc) (const LgCell *cells, LgArena *arena, gpointer data);

/* Lets later scans ask the table whether lines in a quoted cell are its records. Fails if a row
 * that was skipped above the header is one. */
gboolean lg_reader_set_recogniser (LgReader *reader, LgRecogniseFunc func, gpointer data,
                                   GError **error);

/* Makes later scans give the record that was LG_RECORD_UNENDED as a broken one. */
void lg_reader_set_cut_off (LgReader *reader);

/* @worker is below n_threads. Returning FALSE ends the scan with that error. */
typedef gboolean (*LgBatchFunc) (LgBatch *batch, guint worker, gpointer data, GError **error);

typedef struct
{
  guint n_threads;     /* at most; 0 counts as 1 */
  guint32 max_rows;    /* 0: all */
  gboolean as_written; /* no trimming, normalising or nulls strings */
  LgBatchFunc work;    /* (nullable): called on several batches at once */
  LgBatchFunc merge;   /* (nullable): called after work, by the same worker, in the extract's order
                          and one batch at a time */
  gpointer data;
} LgScan;

/* Reads all records from the start. Batches are never empty, and their text is valid UTF-8. The
 * records, and the error if there is one, never depend on the number of threads. */
gboolean lg_reader_scan (LgReader *reader, const LgScan *scan, GCancellable *cancellable,
                         GError **error);

/* Returns: (transfer full) (nullable): sentences about the rows that the latest scan skipped. */
char *lg_reader_dup_scan_note (LgReader *reader);

/* Returns: how many rows of totals were skipped, as they agree with the rows that they sum. */
guint lg_reader_count_agreeing_totals (LgReader *reader);

/* A row that “footer_rows” dropped, though it looks like a record. */
typedef struct
{
  guint32 row;
  char *text; /* its first cells */
} LgDroppedRecord;

/* Returns: (transfer full) (element-type LgDroppedRecord): those of the latest scan. */
GArray *lg_reader_ref_dropped_records (LgReader *reader);

/* Returns: (transfer full): a sentence that names it. */
char *lg_dropped_record_dup_message (const LgDroppedRecord *record);

/* Returns: (transfer full): the first @max_rows records (0: all), broken ones too, with the row
 * number in a column before the extract's own. A row's origin is the record's index. */
LgListing *lg_reader_list (LgReader *reader, guint32 max_rows, GCancellable *cancellable,
                           GError **error);

/* Returns: (transfer full): what is wrong with a broken record, and how to mend it. */
char *lg_record_dup_message (const LgRecord *record, const LgLayout *layout);

/* The same for a row of a scan's batch, with the figures if it is a row of totals. */
char *lg_reader_dup_fault (LgReader *reader, const LgBatch *batch, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgReader, lg_reader_free)
