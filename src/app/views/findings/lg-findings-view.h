/* One table's findings: its rules by tag, with counts, beside a grid and a detail pane.
 *
 * Signal: rule-selected (), after which lg_findings_view_get_rule() differs. */
#pragma once

#include <adwaita.h>

#include "model/lg-result.h"

#define LG_TYPE_FINDINGS_VIEW (lg_findings_view_get_type ())
G_DECLARE_FINAL_TYPE (LgFindingsView, lg_findings_view, LG, FINDINGS_VIEW, AdwBin)

GtkWidget *lg_findings_view_new (void);

/* Shows @table, which belongs to @result; both may be NULL. With @rows, from lg_job_list_rows(),
 * the grid has the rows as read with their bad cells marked. Without, it lists the findings. */
void lg_findings_view_set_table (LgFindingsView *self, LgResult *result, const LgTableResult *table,
                                 LgListing *rows);

/* Keeps only the findings at these positions of the table's list in the grid, until the next
 * table is set; NULL for all. */
void lg_findings_view_set_subset (LgFindingsView *self, GtkBitset *positions);

/* Adds a control to the bar above the grid. */
void lg_findings_view_add_tool (LgFindingsView *self, GtkWidget *tool);

/* @code is NULL for all findings. */
void lg_findings_view_select_rule (LgFindingsView *self, const char *code);

/* Returns: (nullable): the code of the selected rule. */
const char *lg_findings_view_get_rule (LgFindingsView *self);
