/* Finding the waiver that covers a finding. */
#pragma once

#include "model/waivers/lg-waiver.h"
#include "rules/lg-plan-private.h"

struct _LgCover
{
  const LgWaiver *waiver;
  gboolean has_ended;
};

/* Gives each step its waivers. */
void lg_plan_index_waivers (LgPlan *plan);

/* @key is packed, @text is the cell as the finding shows it, and @value its canonical value. Each
 * may be null. Any thread may ask.
 * Returns: (nullable): the narrowest waiver in force, or else one that has ended. */
const LgCover *lg_step_find_cover (const LgStep *step, LgCell key, LgCell text, LgCell value);

/* @cover may be NULL. */
static inline gboolean
lg_cover_holds (const LgCover *cover)
{
  return cover != NULL && !cover->has_ended;
}
