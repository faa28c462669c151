/* The guards that a new table starts with. lg_table_offer_guards() lists the ready-made ones. */
#pragma once

#include "model/lg-table.h"

/* Adds the ready-made guards to a new @table if, by its names, it holds master data: it has a key,
 * and its rows are not transactions, of which each delivery brings new ones. A table that is made
 * from a file gets them as suggestions instead, which also weigh the file's rows. */
void lg_table_start_with_guards (LgTable *table);
