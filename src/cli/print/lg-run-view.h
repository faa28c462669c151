/* The summary of several jobs on standard output. */
#pragma once

#include "model/results/lg-run-summary.h"

/* What changed in all, then the figures by source and by table. */
void lg_run_summary_print (const LgRunSummary *summary);
