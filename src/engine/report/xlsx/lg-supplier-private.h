/* The sheets around the rows in the workbook for the supplier. Their names mark them as guides,
 * which no job reads. */
#pragma once

#include "model/lg-result.h"
#include "report/xlsx/lg-xlsx-private.h"

/* Returns: whether @column is @named (nullable), or one of several that are joined by +. */
gboolean lg_supplier_column_is_named (const char *column, const char *named);

/* Returns: (nullable): what the supplier calls the first column that is @named, if it was sent. */
const char *lg_supplier_find_header (const LgTableResult *table, const char *named);

/* Returns: (transfer full): the finding's message, with the supplier's headers for our columns. */
char *lg_supplier_dup_message (const LgTableResult *table, const LgFinding *finding);

typedef struct
{
  const LgResult *result;
  const LgTableResult *table; /* as reports show it */
  const char *rows_sheet;
  gboolean has_reasons; /* beside the rows; otherwise they are listed with the warnings */
} LgSupplierGuides;

gboolean lg_supplier_write_cover (LgXlsx *workbook, const LgSupplierGuides *guides, GError **error);

/* Lists the findings that are not beside a rejected row. Without any it adds no sheet. */
gboolean lg_supplier_write_warnings (LgXlsx *workbook, const LgSupplierGuides *guides,
                                     GError **error);
