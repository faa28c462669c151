/* The choice of a job's outcome, as rows with radio buttons. It emits "changed" when the user
 * chooses. */
#pragma once

#include <adwaita.h>

#include "model/lg-enums.h"

#define LG_TYPE_OUTCOME_LIST (lg_outcome_list_get_type ())
G_DECLARE_FINAL_TYPE (LgOutcomeList, lg_outcome_list, LG, OUTCOME_LIST, AdwBin)

/* LG_MODE_DEFAULT, which leaves it to each source, is only offered once it has been set. */
void lg_outcome_list_set_mode (LgOutcomeList *self, LgMode mode);
LgMode lg_outcome_list_get_mode (LgOutcomeList *self);
