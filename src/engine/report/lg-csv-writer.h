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

/* A file for review starts with this, or Excel would not read it as UTF-8. */
#define LG_CSV_BOM "\xef\xbb\xbf"

/* Null is an empty cell, and empty text is "". With a quote of 0, cells are written as they are. */
void lg_csv_append_row (GString *out, const LgCsvStyle *style, const LgCell *cells, guint n_cells);
void lg_csv_append_header (GString *out, const LgCsvStyle *style, const char *const *headers);

/* Returns: the value that was written for review as @cell. */
LgCell lg_csv_unprotect (LgCell cell);
