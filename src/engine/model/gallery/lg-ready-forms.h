/* Everyday rules that are one shape of a more general kind. Nothing marks them in the
 * configuration: they are known by that shape, however they were made. */
#pragma once

#include "model/kinds/lg-kinds.h"

typedef enum
{
  LG_READY_NONE,
  LG_READY_REQUIRED_WHEN,   /* `row`: invalid when one term holds, and its column is null */
  LG_READY_DATE_ORDER,      /* `range`: its column is the earlier one, and its maximum the later */
  LG_READY_OTHER_SHEET,     /* `listed`, in the extract's own workbook */
  LG_READY_UNIQUE_IN_GROUP, /* `no_duplicates`: its first column, within the others */
} LgReadyForm;

LgReadyForm lg_rule_get_ready_form (const LgRule *rule, const LgTable *table);
LgReadyForm lg_check_get_ready_form (const LgCheck *check);

/* Returns: translated: the name of its form, or else of its kind. */
const char *lg_check_get_label (const LgCheck *check);

/* Each returns a rule without a code. @column is required when @other equals @value. */
LgRule *lg_required_when_new (const char *column, const char *other, const char *value);
LgRule *lg_date_order_new (const char *earlier, const char *later);

/* Returns: (transfer none): the term that says when, to read or to edit. */
LgCondition *lg_required_when_get_term (const LgRule *rule);

/* To call after the rule's column was changed. */
void lg_required_when_follow_column (LgRule *rule);

/* Returns: (transfer full) (nullable): @rule in the words of its form, if it has one. */
char *lg_ready_form_describe (const LgRule *rule, const LgTable *table);

/* Returns: whether the check may have the impact remove_row, beside fail_job and warning. */
gboolean lg_check_can_reject (const LgCheck *check);
