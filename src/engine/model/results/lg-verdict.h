/* lg_result_dup_verdict() and lg_result_dup_change_summary() for reports, whose counts do not
 * follow the locale. */
#pragma once

#include "model/lg-result.h"

char *lg_result_dup_verdict_fixed (const LgResult *result);
char *lg_result_dup_change_summary_fixed (const LgResult *result);
