/* How a column's settings and its table's read a cell. */
#pragma once

#include "model/lg-table.h"
#include "value/types/lg-spelling.h"

#define LG_MIN_EARLIEST_YEAR 1000
#define LG_MAX_EARLIEST_YEAR 9900

/* The result borrows from @column, and has no time zone. @now is 0 for the real time. */
LgSpelling lg_column_get_spelling (const LgColumn *column, const LgTable *table, gint64 now);

/* Keeps the answer to a cell with several readings. It is the one spelling of @column from now on,
 * and the first such answer also counts where the table's other columns leave a cell open. */
void lg_column_take_reading (LgColumn *column, LgTable *table, const LgReading *reading);

/* None, a point and a comma, for a form or a flag. */
extern const LgChoice lg_decimal_marks[];
int lg_decimal_mark_to_choice (char mark);
char lg_decimal_mark_from_choice (int choice);
