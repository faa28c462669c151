/* The dialogs that make fixes, and the one that lists them. */
#pragma once

#include "views/fixes/lg-fix-target.h"

/* For the row @origin of the target's listings. @column (nullable) is the one to start with. */
void lg_cell_dialog_show (LgFixTarget *target, guint32 origin, const char *column);

/* For a fix of @kind, any but that of values, on a whole column. */
void lg_column_fix_dialog_show (LgFixTarget *target, const LgKind *kind, const char *column);

/* Without a @column it starts with the one that has most variants. */
void lg_variants_dialog_show (LgFixTarget *target, const char *column);

/* Lists the fixes of @table. If @parent is an LgCheckView, @result has their counts in its file;
 * otherwise that is NULL. */
void lg_fix_list_dialog_show (GtkWidget *parent, const char *table, const LgTableResult *result);
