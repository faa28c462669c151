/* The sheets that hold a table, and their rows. */
#pragma once

#include "read/lg-header-private.h"
#include "read/workbook/lg-sheet-texts.h"
#include "read/workbook/lg-workbook-private.h"

static inline gboolean
lg_sheet_is_guide (const LgSheet *sheet)
{
  return g_str_has_suffix (sheet->name, LG_GUIDE_SHEET_SUFFIX);
}

/* Makes sheets of @workbook (transfer full) the reader's input; if it is NULL, of the extract's. */
gboolean lg_sheet_open_workbook (LgReader *reader, LgWorkbook *workbook,
                                 const LgReadSettings *settings, GCancellable *cancellable,
                                 GError **error);

/* Some rows of a sheet. The cells belong to a workbook that lives as long as the reader. */
typedef struct
{
  const LgSheetCells *cells;
  LgRowList *strings;
  guint32 first, end; /* indices among the sheet's rows */
  guint32 header_row; /* a cell that is merged from here or above is not repeated below */
  guint *places;      /* (nullable): for each of the sheet's columns, the batch's */
} LgSheetRows;

/* Fills the batch with the rows from index @first up to @end, but for the blank ones. */
void lg_sheet_rows_unpack (const LgSheetRows *rows, guint32 first, guint32 end, LgBatch *batch);

/* Returns: (transfer full): a sample of the rows from the one numbered @first_row on, with merged
 * cells as they are saved. A sampled row's offset is its index. */
GArray *lg_sheet_rows_sample (const LgSheetRows *rows, guint32 first_row);

/* Returns: how many are hidden. If any, @first_row is set to the first one's number. */
guint32 lg_sheet_rows_count_hidden (const LgSheetRows *rows, guint32 *first_row);

/* A sheet that is shown and has cells, but was taken to be about other things. */
typedef struct
{
  const LgSheet *sheet;
  GArray *sample; /* owned */
} LgPassedOver;

/* Returns: (transfer container): the sheets to read, loaded; one unless the settings ask for every
 * sheet. Appends to @passed_over. The workbook's lock must be held. */
GPtrArray *lg_workbook_choose_sheets (LgWorkbook *workbook, LgReader *reader,
                                      const LgReadSettings *settings, const char *const *expected,
                                      GArray *passed_over, GCancellable *cancellable,
                                      GError **error);

/* Returns: (transfer full): the names of @sheets, with @between them. */
char *lg_sheets_dup_names (const GPtrArray *sheets, const char *between);

/* Returns: (transfer full) (nullable): what a header is matched by. */
char *lg_sheet_dup_header_key (const LgSampleRow *header, guint column);

/* Returns: the column whose header has this @key; if none has, the header's extent. */
guint lg_sheet_find_column (const LgSampleRow *header, const char *key);
