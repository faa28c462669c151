/* Tying a fix to one row of an extract. */
#pragma once

#include "model/fixes/lg-fix.h"
#include "value/lg-listing.h"

/* Makes @fix one of the row @origin of @sent, from lg_job_list_rows(), whose @headers (LgMapping)
 * give its columns. The row is known by its key if it has one that no other row has, and else by
 * its content. It visits every row. */
void lg_fix_name_row (LgFix *fix, const LgTable *table, const GPtrArray *headers,
                      const LgListing *sent, guint32 origin);

void lg_fix_name_row_by_content (LgFix *fix, const GPtrArray *headers, const LgListing *sent,
                                 guint32 origin);

/* Returns: the listing's column that holds the table's @column; 0, the row number's, if none. */
guint lg_headers_find_listed (const GPtrArray *headers, const char *column);
