/* The forms of the rule editor. Each function is an LgFormFunc whose data is an LgItemDraft. */
#pragma once

#include "core/lg-item.h"
#include "forms/lg-column-values.h"
#include "forms/lg-form.h"

/* The rule or guard being edited, and its surroundings. */
typedef struct
{
  LgItem item;
  LgConfig *config; /* as it was when the editor opened */
  const LgTable *table;
  LgColumnValues *values;
} LgItemDraft;

/* What a rule that has no condition tests. */
void lg_build_definition_form (LgForm *form, gpointer data);
void lg_build_range_form (LgForm *form, gpointer data);
void lg_build_pattern_form (LgForm *form, gpointer data);

/* What happens to the rows that it finds, and how they are reported. */
void lg_build_details_form (LgForm *form, gpointer data);

/* Returns: (nullable): what has yet to be filled in on the form of what @rule tests. */
const char *lg_rule_get_hint (const LgRule *rule);
