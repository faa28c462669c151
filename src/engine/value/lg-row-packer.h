/* Packing rows that lie in columns, as those of a batch do. */
#pragma once

#include "value/lg-row.h"

#define LG_ROWS_PACKED_TOGETHER 32u

/* Gives the bytes of lg_row_pack() for each of @n_rows rows from @first on, which are at most
 * LG_ROWS_PACKED_TOGETHER. They lie in @buffer, which is grown as needed. */
void lg_rows_pack (LgCell *const *columns, guint n_columns, guint first, guint n_rows,
                   GString *buffer, LgCell *packed);
