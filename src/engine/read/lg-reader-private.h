/* A format cuts its extract into parts. A scan prepares several parts at once, and then takes their
 * records in order. */
#pragma once

#include "read/lg-extract-private.h"
#include "read/lg-reader.h"

/* Where a record starts. */
typedef struct
{
  guint64 offset;
  guint32 row;
  guint32 line;
} LgPosition;

/* One thread's share of a scan. */
typedef struct
{
  LgBatch *batch; /* as wide as the reader's width */
  gboolean trim;
  guint64 part;
  gpointer state; /* the format's own */

  /* Set by the format, about the batch: */
  gboolean is_normal;  /* it needs no normalising */
  gboolean has_more;   /* the part has further records, so take() must be called again */
  gboolean ends_input; /* certainly nothing follows */
} LgCursor;

typedef struct
{
  /* Called from several threads at once. */
  void (*prepare) (gconstpointer input, LgCursor *cursor);

  /* (nullable): called in order, one at a time. Leaves the records from @position on in the batch,
   * and moves it past them. */
  gboolean (*take) (gconstpointer input, LgCursor *cursor, LgPosition *position, GError **error);

  /* (nullable): called in order too, once the batch has its first_index. */
  void (*numbered) (gpointer input, const LgCursor *cursor);
  GDestroyNotify free_state; /* (nullable) */
  GDestroyNotify free_input;
} LgInputClass;

typedef struct _LgSampleRow LgSampleRow;
typedef struct _LgRepeats LgRepeats;
typedef struct _LgShape LgShape;
typedef struct _LgAsides LgAsides;

struct _LgReader
{
  LgExtract *extract;
  guint32 enough_rows; /* for a preview; 0: all are wanted */
  gboolean has_only_start;
  const char *name;
  LgLayout layout;
  gboolean verbatim;
  GStrv nulls;
  guint footer_rows;
  gboolean fills_short_rows;
  guint32 last_skipped_row;    /* where “skip_rows” reaches beyond the sample */
  const char *const *expected; /* only while it is being opened */
  const LgSampleRow *header;   /* (nullable): the reader holds its sample */
  LgRepeats *repeats;          /* (nullable) */
  gint n_repeats;              /* atomic: how many rows the latest scan dropped */
  LgShape *shape;              /* NULL if every row is a record */
  GMutex mutex;                /* for the next two */
  LgAsides *asides;            /* NULL until a scan has met one */
  GArray *dropped_records;     /* LgDroppedRecord, of the latest scan */
  LgRecogniseFunc recognise;   /* (nullable) */
  gpointer recognise_data;
  gboolean is_cut_off;
  const LgListing *sent; /* (nullable): these two are for lg-overlay.h */
  const LgListing *fixed;
  LgBatch *(*fix) (LgBatch *batch, gpointer data); /* (nullable): likewise */
  gpointer fix_data;

  const LgInputClass *input_class;
  gpointer input;
  guint64 n_parts;
  LgPosition start;
  guint width;  /* of the input, with the empty columns that the layout leaves out */
  guint *kept;  /* for each of the layout's columns, the input's; NULL if they are the same */
  gint counted; /* atomic: 1 + the number of records, once that is known */
};

/* Returns: how many rows of this width make a batch that stays in the processor's cache. */
static inline guint
lg_batch_rows_for_width (guint width)
{
  return CLAMP (32768 / MAX (width, 1), 64, 4096);
}

/* A scan of all the input's columns, as they are written. Remembers the number of records. */
gboolean lg_reader_survey (LgReader *reader, LgBatchFunc merge, gpointer data,
                           GCancellable *cancellable, GError **error);

/* Gives @func every row that is not blank and repeats no header, trimmed and in order. A batch may
 * be empty. @repeated_header_row is the last such header of this sheet so far, or 0. */
typedef gboolean (*LgLookFunc) (const LgCursor *cursor, guint32 repeated_header_row, gpointer data,
                                GError **error);
gboolean lg_reader_look_through (LgReader *reader, LgLookFunc func, gpointer data,
                                 GCancellable *cancellable, GError **error);

/* Whether @cells, one for each of the input's columns, have the key of a stored row. */
gboolean lg_reader_has_stored (const LgReader *reader, const LgCell *cells, LgArena *arena);

/* Returns: (transfer full): an empty array of LgDroppedRecord. */
GArray *lg_dropped_records_new (void);

/* @cells are one for each of the input's columns, and are moved about. */
LgRecognition lg_reader_recognise (const LgReader *reader, LgCell *cells, LgArena *arena);

void lg_reader_add_note (LgReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Names the columns, one for each of the input's. An empty header is given a name. */
void lg_reader_set_headers (LgReader *reader, const char *const *as_written);

/* A list keeps no flags, so a query's row ends in one more cell, which says which are native. */
void lg_query_rows_append (LgRowList *rows, const LgCell *cells, LgArena *arena);

/* Decodes the text, and opens it in the format that it turns out to have. */
LgFormatOpenFunc lg_text_open;

/* Returns: (transfer full) (nullable): a sentence about what scans have met of a text's dialect. */
char *lg_text_dup_scan_note (const LgReader *reader);

/* Opens a reader on as much of @extract as is unpacked, and on @enough_rows (0: all) of a sheet. */
LgReader *lg_reader_open_on_start (LgExtract *extract, const LgReadSettings *settings,
                                   const char *const *expected, guint32 enough_rows,
                                   GCancellable *cancellable, GError **error);
