/* The guards that every table has, unless it lists its own of the same code. */
#pragma once

#include "model/lg-table.h"

/* Fewer rows than this trip neither, unless they are all the rows of a table. */
#define LG_LEAST_MASS_CHANGE 10

/* A table with fewer rows than this may lose them all. */
#define LG_LEAST_GUARDED_ROWS 5

typedef struct
{
  const char *code;
  const char *name; /* this and the texts below are marked with N_() */
  const char *about;
  const char *message;
  double percent;
  gboolean counts_cleared; /* column by column, of its stored values; otherwise deleted rows */
} LgBuiltInGuard;

/* It ends with a NULL code. */
extern const LgBuiltInGuard lg_built_in_guards[];

/* Returns: (nullable) */
const LgBuiltInGuard *lg_built_in_guard_find (const char *code);

/* Returns: the count that fails a job, given the @total of stored rows or of a column's values. */
gint64 lg_built_in_guard_resolve (const LgBuiltInGuard *built_in, gint64 total);

/* Returns: (transfer full): the nearest that a listed guard of @table comes to it, to be edited. It
 * has no least count, and its percentage is of the rows. */
LgGuard *lg_built_in_guard_dup_listed (const LgBuiltInGuard *built_in, const LgTable *table);

/* Returns: whether @guard is listed only to switch the built-in guard of its code off. */
gboolean lg_guard_only_switches_off (const LgGuard *guard, const LgTable *table);

/* Switches the guard with @code, be it listed or built in. A built-in guard that is switched on
 * again is the built-in one, not the nearest that a listed guard comes to it. */
void lg_table_switch_guard (LgTable *table, const char *code, gboolean enabled);
