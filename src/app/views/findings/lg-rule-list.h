/* The rules of a table's result, the gravest first, with counts and the values that they found. It
 * emits "changed" when another row is selected. */
#pragma once

#include <adwaita.h>

#include "model/remedies/lg-value-groups.h"

#define LG_TYPE_RULE_LIST (lg_rule_list_get_type ())
G_DECLARE_FINAL_TYPE (LgRuleList, lg_rule_list, LG, RULE_LIST, AdwBin)

/* @table and @groups (both nullable) must outlive their use here. With @offers_rows there is an
 * entry for all rows. The rule with @code (nullable) is selected if it is listed. Nothing is
 * emitted. */
void lg_rule_list_set_table (LgRuleList *self, const LgTableResult *table,
                             const LgValueGroups *groups, gboolean offers_rows, const char *code);

/* Selects @group, which is one of the selected rule's, if it is listed. Nothing is emitted. */
void lg_rule_list_select_group (LgRuleList *self, const LgValueGroup *group);
void lg_rule_list_select (LgRuleList *self, const char *code);

/* Returns: (nullable): NULL for all findings, and for all rows. */
const LgRuleResult *lg_rule_list_get_rule (LgRuleList *self);
const LgValueGroup *lg_rule_list_get_group (LgRuleList *self); /* NULL unless it is a value */
gboolean lg_rule_list_wants_all_rows (LgRuleList *self);

/* For a table that offers its rows. It emits no signal. */
void lg_rule_list_select_all_rows (LgRuleList *self);
