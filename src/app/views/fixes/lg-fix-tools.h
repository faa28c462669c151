/* The ways into fixing, above a check's grid: the Fix menu, the list's button, and the keys. */
#pragma once

#include "views/check/lg-check-view.h"
#include "views/findings/lg-findings-view.h"

void lg_fix_tools_attach (LgCheckView *view, LgFindingsView *findings);
