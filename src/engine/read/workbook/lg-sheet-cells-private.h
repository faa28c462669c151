/* What the parser of any kind of workbook fills a sheet's cells with. Errors are set in @xml. */
#pragma once

#include "read/workbook/lg-workbook-private.h"

/* Numbered from 1. */
typedef struct
{
  guint32 first_column, first_row;
  guint32 last_column, last_row;
} LgRange;

/* Returns: all zeros unless the ref attribute is like A1:B2. */
LgRange lg_attributes_get_range (LgAttributes attributes);

LgSheetCells *lg_sheet_cells_new (void);
void lg_sheet_cells_merge (LgSheetCells *cells, LgRange range, LgXml *xml);

/* Counts a formula without a value. Unless it fills an @array, that has a last row of 0. */
void lg_sheet_cells_add_unsaved (LgSheetCells *cells, LgRange array, LgXml *xml);

void lg_sheet_fail_long_row (guint32 number, LgXml *xml);

/* Appends a cell to @row, which starts with room for its @number. */
static inline void
lg_sheet_cells_pack (LgSheetCells *cells, GString *row, LgPackedCell packed, const char *text,
                     guint32 number, LgXml *xml)
{
  cells->width = MAX (cells->width, packed.column + 1u);
  g_string_append_len (row, (const char *) &packed, sizeof packed);
  if (!packed.is_shared)
    g_string_append_len (row, text, packed.size);
  if (row->len > LG_MAX_RECORD_SIZE + sizeof packed * LG_MAX_COLUMNS)
    lg_sheet_fail_long_row (number, xml);
}

/* Returns: how many rows there now are. */
guint32 lg_sheet_cells_add_row (LgSheetCells *cells, GString *row, guint32 number,
                                gboolean is_hidden);

/* Makes the cells readable. */
gboolean lg_sheet_cells_seal (LgSheetCells *cells, GError **error);

/* Gives the first rows of an .xlsx sheet their merged cells, without parsing the other rows. */
gboolean lg_sheet_cells_read_merges (LgSheetCells *cells, LgContent *zip, const char *part,
                                     GCancellable *cancellable, GError **error);
