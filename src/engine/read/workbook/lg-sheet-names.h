/* The sheets of a workbook that people see. */
#pragma once

#include "read/lg-extract.h"

/* Returns: (transfer full): their names; none unless a reader has opened @extract as a workbook. */
GStrv lg_extract_dup_visible_sheets (LgExtract *extract);
