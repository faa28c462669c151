/* Prints rows to standard output as they come. Cells with LG_CELL_NATIVE are numbers. */
#pragma once

#include "value/lg-arena.h"
#include "value/lg-cell.h"

typedef enum
{
  LG_ROWS_TABLE,
  LG_ROWS_CSV,
  LG_ROWS_JSON, /* {"columns": [..], "rows": [[..]]} */
} LgRowFormat;

typedef struct _LgRowPrinter LgRowPrinter;

/* Picks the format from the two flags, which exclude each other. */
gboolean lg_row_format_choose (gboolean json, gboolean csv, LgRowFormat *format, GError **error);

/* Returns: a number, or null unless it is @known. */
LgCell lg_count_cell (LgArena *arena, gint64 count, gboolean known);

LgRowPrinter *lg_row_printer_new (LgRowFormat format, const char *const *titles);
void lg_row_printer_add (LgRowPrinter *printer, const LgCell *cells);

/* Prints what is held back. Without this, a short result prints nothing at all. */
void lg_row_printer_finish (LgRowPrinter *printer);
void lg_row_printer_free (LgRowPrinter *printer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRowPrinter, lg_row_printer_free)
