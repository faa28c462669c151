/* What a dialog that makes fixes works on: one table of the check that was shown when it opened. */
#pragma once

#include "forms/lg-form-dialog.h"
#include "model/fixes/lg-fix.h"
#include "views/check/lg-amending.h"

/* It does not change, so workers may read all but the view. */
typedef struct
{
  LgCheckView *view; /* borrowed: it outlives the dialog, which is modal */
  LgCheckRun *run;
  const LgTableResult *result;
  LgListing *sent; /* the rows as read, */
  LgListing *rows; /* and with the fixes so far */
  LgConfig *config;
  const LgTable *table;
} LgFixTarget;

/* @table is an index in the result of @run, which @view shows.
 * Returns: NULL if that table has no extract, or is gone. */
LgFixTarget *lg_fix_target_new (LgCheckView *view, LgCheckRun *run, guint table);
LgFixTarget *lg_fix_target_ref (LgFixTarget *target);
void lg_fix_target_unref (LgFixTarget *target);

/* Returns: (transfer container): the names of the columns that the extract has, in its order.
 * @types is a set of 1 << LgType; 0 for all. */
GPtrArray *lg_fix_target_list_columns (const LgFixTarget *target, guint types);

/* Returns: the column of the listings that holds the table's @column; 0 if none. */
guint lg_fix_target_find_column (const LgFixTarget *target, const char *column);

/* Adds copies of @fixes to the table, and closes @dialog; or says there why not. @n_cells is how
 * many they will change. */
void lg_fix_target_add (const LgFixTarget *target, LgFormDialog *dialog, LgFix *const *fixes,
                        guint n_fixes, gint64 n_cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgFixTarget, lg_fix_target_unref)
