/* What a job changes in one table: its added, updated, deleted and rejected rows, beside the
 * changes by column and by transition. In a project it offers to make a guard from them. */
#pragma once

#include <adwaita.h>

#include "exchange/compare/lg-file-diff.h"

#define LG_TYPE_CHANGES_VIEW (lg_changes_view_get_type ())
G_DECLARE_FINAL_TYPE (LgChangesView, lg_changes_view, LG, CHANGES_VIEW, AdwBin)

/* Shows @table, which belongs to @result; both may be NULL. Without the table's rejected rows, it
 * lists the findings that rejected them. */
void lg_changes_view_set_table (LgChangesView *self, LgResult *result, const LgTableResult *table);

/* Shows two files' differences instead, with those of their numbers. */
void lg_changes_view_set_diff (LgChangesView *self, LgFileDiff *diff);

/* Says that its results are of the open project's own tables, so a row's entity can be shown. */
void lg_changes_view_offer_entities (LgChangesView *self);
