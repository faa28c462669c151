/* The check that lets surprises fail the job, or mutes some. */
#pragma once

#include "model/kinds/lg-kinds.h"

extern const LgKind lg_surprises_check;

typedef struct
{
  LgCheck check;
  GPtrArray *mute_columns;
  GPtrArray *mute_kinds;
} LgSurprisesCheck;
