/* A workbook's cells as they stand, with no header, footer or choice of sheet worked out. */
#pragma once

#include "read/lg-extract.h"

/* The end of the name of a sheet that explains a template, and so holds none of its rows. */
#define LG_GUIDE_SHEET_SUFFIX " (Loadgate)"

typedef struct
{
  guint32 number;
  GStrv cells; /* one for each of the sheet's columns; "" if it is empty */
} LgTextRow;

typedef struct
{
  char *name; /* NULL for a text file, which is one sheet */
  guint width;
  GArray *rows; /* LgTextRow, without the blank ones */
} LgSheetText;

/* Returns: (transfer full) (element-type LgSheetText): every sheet, hidden ones too, or
 * @only_guides. Fails if they have more than a few million cells. */
GPtrArray *lg_extract_list_sheet_texts (LgExtract *extract, gboolean only_guides, GError **error);
