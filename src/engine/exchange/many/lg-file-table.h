/* The one table that sums up many files' checks. @checks holds LgFileCheck. */
#pragma once

#include "exchange/many/lg-file-checks.h"

/* Its first columns. The sums follow, and then what each file was checked as. */
typedef enum
{
  LG_FILE_COLUMN_NUMBER,
  LG_FILE_COLUMN_NAME,
  LG_FILE_COLUMN_VERDICT,
  LG_FILE_COLUMN_ROWS,
  LG_FILE_COLUMN_REJECTED,
  LG_FILE_COLUMN_WARNINGS,
  LG_FILE_COLUMN_SURPRISES,
} LgFileColumn;

/* Returns: (transfer full): a row for each check, whose origin is its index. */
LgListing *lg_file_checks_list (const GPtrArray *checks);

/* Returns: the worst. */
LgStatus lg_file_checks_get_status (const GPtrArray *checks);

/* Returns: (transfer full): "Files passed: 10, partial: 1, failed: 1.", and any surprises. */
char *lg_file_checks_dup_verdict (const GPtrArray *checks);
