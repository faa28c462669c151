/* Reading an extract as its fixes leave it. */
#pragma once

#include "read/lg-reader.h"

/* Makes later scans give the cells of @fixed wherever they differ from those of @sent. Both are
 * listings of this extract, as from lg_reader_list(), and must outlive @reader's scans. */
void lg_reader_lay_over (LgReader *reader, const LgListing *sent, const LgListing *fixed);

/* Returns: @batch, which has one row, fixed in place or as a copy in its arena. */
typedef LgBatch *(*LgFixBatchFunc) (LgBatch *batch, gpointer data);

/* Lets a row of totals that the rows do not agree with as sent be compared with them as fixed. The
 * scans still give the cells as sent. */
void lg_reader_sum_as_fixed (LgReader *reader, LgFixBatchFunc func, gpointer data);

/* For the search for asides: fixes @cells, a row as wide as the input. */
void lg_reader_fix_row (const LgReader *reader, guint32 number, LgCell *cells, LgArena *arena);

/* For the scan. */
void lg_reader_apply_overlay (const LgReader *reader, LgBatch *batch);
