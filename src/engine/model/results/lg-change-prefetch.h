/* Old rows are kept in the table's order and changes in the extract's, so going through the changes
 * would wait for memory at each row. */
#pragma once

#include "model/lg-change-set.h"

/* Asks for the rows of a change that comes a little after the one at @position. */
void lg_change_set_prefetch (const LgChangeSet *set, guint position);
