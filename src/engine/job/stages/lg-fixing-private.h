/* A table's fixes within a job. They come before the transforms. */
#pragma once

#include "job/state/lg-scanner-private.h"
#include "model/fixes/lg-fixer.h"

/* Once the headers are mapped. Stored rows, and rows that we wrote, get no fixer. */
void lg_load_prepare_fixes (LgLoad *load);

/* Returns: @batch as the load's fixer leaves it. */
LgBatch *lg_scanner_fix (LgScanner *scanner, LgBatch *batch);

/* Adds the batch's counts to the result. */
void lg_scanner_count_fixes (const LgScanner *scanner);
void lg_load_reset_fix_counts (LgLoad *load);
void lg_load_note_fixes (LgLoad *load);
