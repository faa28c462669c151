/* The lists of fields that a result's JSON has also make and free its structs. */
#pragma once

#include "model/lg-record-private.h"
#include "model/lg-result.h"

LG_DECLARE_RECORD (LgGroupCount, lg_group_count)
LG_DECLARE_RECORD (LgRuleResult, lg_rule_result)
LG_DECLARE_RECORD (LgFixResult, lg_fix_result)
LG_DECLARE_RECORD (LgTransition, lg_transition)
LG_DECLARE_RECORD (LgColumnChanges, lg_column_changes)
LG_DECLARE_RECORD (LgAmbiguity, lg_ambiguity)
extern const LgRecordType lg_table_result_record, lg_result_record;
