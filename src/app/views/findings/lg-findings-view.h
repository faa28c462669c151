/* One table's findings: its broken rules, with counts, beside a grid and a detail pane.
 *
 * Signals:
 *   rule-selected ()                             lg_findings_view_get_rule() may differ now
 *   fixed (LgConfig *config, const char *told)  see lg_findings_view_set_config() */
#pragma once

#include <adwaita.h>

#include "model/lg-config.h"
#include "model/lg-result.h"
#include "widgets/grid/lg-grid.h"

#define LG_TYPE_FINDINGS_VIEW (lg_findings_view_get_type ())
G_DECLARE_FINAL_TYPE (LgFindingsView, lg_findings_view, LG, FINDINGS_VIEW, AdwBin)

GtkWidget *lg_findings_view_new (void);

/* Shows @table, which belongs to @result; both may be NULL. With @rows, from lg_job_list_rows(),
 * the grid has the rows as read with their bad cells marked. Without, it lists the findings. */
void lg_findings_view_set_table (LgFindingsView *self, LgResult *result, const LgTableResult *table,
                                 LgListing *rows);

/* Says what the tables that follow were checked with. The view then offers remedies, and emits
 * "fixed" with a changed copy, to be kept and checked with, and a sentence that tells of it.
 * Without, it saves those that need no rows in the open project. */
void lg_findings_view_set_config (LgFindingsView *self, LgConfig *config);

/* That configuration is out of date: the remedies are off until the next is set. */
void lg_findings_view_outdate_config (LgFindingsView *self);

/* Before a table is set whose rows have fixes: @sent (nullable) are those rows without them. */
void lg_findings_view_set_sent (LgFindingsView *self, LgListing *sent);

/* Before a new result for the same file is set: the user stays where they are in it. */
void lg_findings_view_keep_place (LgFindingsView *self);

/* Returns: whether the grid has rows of the extract, and not findings. */
gboolean lg_findings_view_lists_rows (LgFindingsView *self);
LgGrid *lg_findings_view_get_grid (LgFindingsView *self);

/* Keeps only the findings at these positions of the table's list in the grid, until the next
 * table is set; NULL for all. */
void lg_findings_view_set_subset (LgFindingsView *self, GtkBitset *positions);

/* Adds a control to the bar above the grid. */
void lg_findings_view_add_tool (LgFindingsView *self, GtkWidget *tool);

/* Adds the sections of @tools to the Fix menu, below the remedies for the selected row. */
void lg_findings_view_set_fix_tools (LgFindingsView *self, GMenuModel *tools);

/* @code is NULL for all findings. */
void lg_findings_view_select_rule (LgFindingsView *self, const char *code);

/* Returns: (nullable): the code of the selected rule. */
const char *lg_findings_view_get_rule (LgFindingsView *self);
