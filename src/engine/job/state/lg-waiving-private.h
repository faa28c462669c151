/* What waivers do to a load's findings. */
#pragma once

#include "job/state/lg-job-private.h"
#include "rules/lg-waiver-index-private.h"

/* Returns: @ruling with @cover (nullable), and without an impact if that holds. */
LgRuling lg_ruling_under_cover (LgRuling ruling, const LgCover *cover);

/* For a finding made after the scan. Returns: as lg_step_find_cover(). */
const LgCover *lg_load_find_cover (const LgLoad *load, const LgStep *step,
                                   const LgFinding *finding);

/* Names the waiver in @finding, or says in its message that it has ended. */
void lg_load_show_cover (LgLoad *load, LgFinding *finding, const LgCover *cover);

/* Once the findings are sealed: counts the waived ones, by waiver and by rule. */
void lg_load_count_waived (LgLoad *load);
