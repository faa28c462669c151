/* Writing delimited text. */
#pragma once

#include "value/lg-cell.h"

typedef struct
{
  char separator;
  char quote;
  const char *line_end;
  gboolean for_review; /* puts ' before text that a spreadsheet would run; numbers stay numbers */
} LgCsvStyle;

extern const LgCsvStyle lg_csv_exact;
extern const LgCsvStyle lg_csv_review;

void lg_csv_append_row (GString *out, const LgCsvStyle *style, const LgCell *cells, guint n_cells);
void lg_csv_append_header (GString *out, const LgCsvStyle *style, const char *const *headers);
