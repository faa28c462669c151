/* The cells in which two rows of a list differ. */
#pragma once

#include "value/lg-row-list.h"

typedef struct
{
  guint column;
  LgCell old_value;
  LgCell new_value;
} LgCellChange;

/* Fills @changes, which has room for one for each cell of a row, in the order of the columns.
 * Returns: how many there are. */
guint lg_row_list_diff (LgRowList *list, guint32 old_row, guint32 new_row, LgCellChange *changes);
