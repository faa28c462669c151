/* Most rows keep a rule, and for a condition of plain arithmetic and comparisons that can be told
 * from a batch's cells, exactly and without SQLite. A sieve decides no finding: whatever it cannot
 * clear, as when a number outgrows 64 bits, is left to the SQL. */
#pragma once

#include "model/lg-table.h"
#include "value/lg-arena.h"

typedef struct _LgSieve LgSieve;

/* Returns: (nullable): NULL if @condition has more in it than a sieve knows. */
LgSieve *lg_sieve_new (const LgTable *table, const char *condition);
void lg_sieve_free (LgSieve *sieve);

/* Sets @suspects for each row of which the condition may be true or, with @takes_unknown, null.
 * @columns holds canonical values. */
void lg_sieve_sift (const LgSieve *sieve, LgCell *const *columns, guint n_rows,
                    gboolean takes_unknown, guint8 *suspects);
