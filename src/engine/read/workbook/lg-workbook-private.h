/* A workbook is parsed once, a sheet at a time, and kept with its extract. */
#pragma once

#include "read/workbook/lg-number-format-private.h"
#include "read/workbook/lg-xml-private.h"

/* A formula that nothing has calculated is this error. */
#define LG_NO_SAVED_VALUE "#NO_SAVED_VALUE"

/* A number that was converted to 15 digits, and may have had more, is this one. */
#define LG_ROUNDED "#ROUNDED"

/* Added to the number of a packed row. */
#define LG_ROW_IS_HIDDEN (1u << 31)

/* A sheet's row is packed as its number (guint32) and its cells, each followed by its text. */
typedef struct
{
  guint32 size; /* of the text; for a shared string, which has none, its index */
  guint16 column;
  guint8 flags; /* LgCellFlags */
  guint8 is_shared;
} LgPackedCell;

/* Cells of one column that all have the value of the first. */
typedef struct
{
  guint32 first_row;
  guint32 last_row;
  guint16 column;
  guint16 is_unsaved; /* they are not merged, but belong to an array formula without a value */
} LgSpan;

/* The cells of a sheet. */
typedef struct
{
  LgRowList *rows; /* one cell each, a packed row */
  GArray *spans;   /* LgSpan, by column and then by row */
  guint width;
  guint32 n_strings_needed;
  guint32 n_unsaved; /* formulas without a value */
  gboolean has_rounded;
  gboolean has_hidden_rows;
  gboolean is_too_wide; /* it has cells past the limit, which were left out */
  gboolean has_more;    /* only its first rows were parsed */
} LgSheetCells;

typedef struct
{
  char *name;
  char *part;
  gboolean is_hidden;
  LgSheetCells *cells; /* NULL until it is loaded */
} LgSheet;

typedef struct
{
  LgContent *zip;
  GPtrArray *sheets; /* LgSheet; at least one */
  gboolean on_one_thread;
  gboolean is_1904;
  gboolean is_uncalculated;     /* its writer left the formulas to whatever opens it */
  gboolean was_calculated_anew; /* by its converter, so no formula has its saved value */
  GPtrArray *formats;           /* LgNumberFormat */
  GPtrArray *styles;            /* for each, one of the formats or NULL */
  char *strings_part;           /* or NULL */
  LgRowList *strings;           /* NULL until a sheet has been loaded */
  gboolean has_more_strings;    /* only the first were parsed */
  guint32 enough_rows;          /* to load of a sheet; 0: all */
} LgWorkbook;

/* Returns: (transfer full): a workbook without sheets. */
LgWorkbook *lg_workbook_new (LgContent *zip);

typedef LgWorkbook *LgWorkbookOpenFunc (LgContent *content, GCancellable *cancellable,
                                        GError **error);
LgWorkbookOpenFunc lg_workbook_open_xlsx, lg_workbook_open_ods;
LgWorkbookOpenFunc lg_workbook_open_xls, lg_workbook_open_xlsb;

/* Opens the .ods that LibreOffice made of one of Excel's files. */
LgWorkbookOpenFunc lg_workbook_open_converted;

void lg_workbook_free (LgWorkbook *workbook);

/* Parses the sheet and the shared strings, unless that has been done. */
gboolean lg_workbook_load_sheet (LgWorkbook *workbook, LgSheet *sheet, GCancellable *cancellable,
                                 GError **error);

/* Returns: (transfer full): a sheet's first @n_rows rows or some more, without columns past the
 * limit. */
LgSheetCells *lg_workbook_peek_sheet (LgWorkbook *workbook, const LgSheet *sheet, guint32 n_rows,
                                      GCancellable *cancellable, GError **error);
void lg_sheet_cells_free (LgSheetCells *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgSheetCells, lg_sheet_cells_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgWorkbook, lg_workbook_free)
