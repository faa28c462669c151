/* Signs that a cell's text has come to harm. Each test is quick, allocates nothing, and is false of
 * a null cell. */
#pragma once

#include "value/lg-cell.h"

/* Returns: whether @cell stands for a missing value, as N/A, NULL, #REF!, - and unknown do. */
gboolean lg_cell_is_placeholder (LgCell cell);

/* Returns: whether @cell is a placeholder in some columns and a value in others. NA is also
 * Namibia, and None is an answer. Among numbers or dates, these are placeholders. */
gboolean lg_cell_may_be_placeholder (LgCell cell);

/* Returns: whether @cell has UTF-8 that was read as Windows-1252 or Latin-1, such as Ã©, or a
 * replacement character. */
gboolean lg_cell_is_garbled (LgCell cell);

/* Returns: whether @cell is a long number as a spreadsheet shortens it, such as 4.00638E+12. */
gboolean lg_cell_is_scientific (LgCell cell);

/* Returns: whether @cell has a capital, and no small letter. */
gboolean lg_cell_is_upper_case (LgCell cell);
