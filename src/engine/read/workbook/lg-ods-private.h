/* The styles and cells of an OpenDocument spreadsheet. */
#pragma once

#include "read/workbook/lg-workbook-private.h"

typedef struct _LgOdsStyles LgOdsStyles;

LgOdsStyles *lg_ods_styles_new (void);
void lg_ods_styles_free (LgOdsStyles *styles);

/* These take every element that is outside the document's body. */
void lg_ods_styles_start (LgOdsStyles *styles, LgXml *xml, const char *name,
                          LgAttributes attributes);
void lg_ods_styles_end (LgOdsStyles *styles, LgXml *xml, const char *name);

/* What a cell's style says about its number. */
typedef struct
{
  LgNumberFormat *format; /* (nullable) */
  gboolean is_boolean;
  gboolean has_words; /* it may show some number as a text */
} LgOdsStyle;

/* Returns: (nullable): the cell style that the attribute names; NULL without the attribute. */
const LgOdsStyle *lg_ods_styles_find (LgOdsStyles *styles, LgAttributes attributes,
                                      const char *attribute);

gboolean lg_ods_styles_hide_sheet (const LgOdsStyles *styles, LgAttributes attributes);

typedef enum
{
  LG_ODS_UNTYPED,
  LG_ODS_TEXT,
  LG_ODS_NUMBER,
  LG_ODS_DATE,
  LG_ODS_TIME,
  LG_ODS_BOOLEAN,
  LG_ODS_ERROR,
} LgOdsType;

typedef struct
{
  LgOdsType type;
  const LgOdsStyle *style; /* (nullable) */
  gboolean has_formula;    /* other than a bare TRUE() or FALSE() */
  guint n_paragraphs;
  GString *value; /* as it is saved */
  GString *shown;
} LgOdsCell;

/* Takes the type and value from the attributes of a cell. */
void lg_ods_cell_start (LgOdsCell *cell, LgAttributes attributes);

/* Rewrites the value as that of the same cell in an .xlsx file is read. @is_excels says that it
 * was converted from one of Excel's files. Returns: its LgCellFlags. */
guint8 lg_ods_cell_spell (LgOdsCell *cell, gboolean is_1904, gboolean is_excels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgOdsStyles, lg_ods_styles_free)
