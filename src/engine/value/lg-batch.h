/* Some consecutive records of an extract, by column. Cells point into the reader's buffer or the
 * batch's arena, and are valid until the batch is reused. */
#pragma once

#include "value/lg-arena.h"

typedef enum
{
  LG_RECORD_EXTRA_CELLS = 1 << 0,
  LG_RECORD_MISSING_CELLS = 1 << 1,
  LG_RECORD_BAD_QUOTE = 1 << 2,
  LG_RECORD_BAD_JSON = 1 << 3,
  LG_RECORD_LABELLED_TOTAL = 1 << 4, /* totals or a count that the rows do not agree with */
  LG_RECORD_UNENDED = 1 << 5,        /* no line end or quote shows that its last cell is whole */
  LG_RECORD_CUT_OFF = 1 << 6,        /* and that cell is known not to be */
  LG_RECORD_BROKEN = LG_RECORD_EXTRA_CELLS | LG_RECORD_MISSING_CELLS | LG_RECORD_BAD_QUOTE
                     | LG_RECORD_BAD_JSON | LG_RECORD_LABELLED_TOTAL | LG_RECORD_CUT_OFF,
} LgRecordFlags;

typedef struct
{
  LgCell text;     /* as written, without its line end; null for workbooks and rows in memory */
  guint32 row;     /* as a spreadsheet would number it; 0 where that does not apply */
  guint32 line;    /* the physical line where it starts; 0 where that does not apply */
  guint32 n_cells; /* how many it came with */
  guint32 flags;   /* LgRecordFlags. A broken record still has the cells that could be read. */
} LgRecord;

typedef struct
{
  guint n_columns;
  guint n_rows;
  guint capacity;
  guint32 first_index; /* how many records the extract has before this batch */
  double progress;     /* the share of the extract read after it, from 0 to 1 */
  LgCell *cells;       /* a column's cells are adjacent: see lg_batch_column() */
  LgRecord *records;
  LgArena *arena;
} LgBatch;

LgBatch *lg_batch_new (guint n_columns);
void lg_batch_free (LgBatch *batch);
void lg_batch_reset (LgBatch *batch);

/* Makes room for @n_rows in all, keeping the rows it has. Moves the cells and records. */
void lg_batch_reserve (LgBatch *batch, guint n_rows);

static inline LgCell *
lg_batch_column (const LgBatch *batch, guint column)
{
  return batch->cells + (gsize) column * batch->capacity;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgBatch, lg_batch_free)
