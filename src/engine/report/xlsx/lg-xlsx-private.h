/* Writes an .xlsx workbook, a row at a time. It never writes a formula in a cell. */
#pragma once

#include "report/lg-sink-private.h"
#include "value/types/lg-type.h"

#define LG_XLSX_MAX_ROWS 1048576

typedef enum
{
  LG_LOOK_PLAIN,
  LG_LOOK_HEADER,
  LG_LOOK_TITLE,
  LG_LOOK_STRONG,
  LG_LOOK_BAD,
  LG_LOOK_WARNING,
  LG_LOOK_WRAPPED,
  LG_N_LOOKS
} LgXlsxLook;

/* A canonical number or date of its type becomes one in the sheet, if the sheet can hold it
 * exactly. Everything else is text. */
typedef struct
{
  LgCell value;
  LgType type;
  LgXlsxLook look;
} LgXlsxCell;

typedef enum
{
  LG_XLSX_FORMAT_GENERAL,
  LG_XLSX_FORMAT_TEXT,
  LG_XLSX_FORMAT_DATE,
  LG_XLSX_FORMAT_INTEGER,
  LG_XLSX_N_FORMATS
} LgXlsxFormat;

/* What may be typed below a title, in the format's own words. */
typedef struct
{
  const char *type;        /* NULL: anything */
  const char *comparison;  /* NULL: between */
  const char *formulas[2]; /* (nullable) */
  const char *message;     /* shown beside the cell, and when it is refused */
} LgXlsxValidation;

typedef struct
{
  const char *name; /* made fit and distinct */
  guint n_columns;
  const char *const *titles;   /* (nullable): a frozen row with filters */
  const guint *widths;         /* in characters */
  guint rows_above;            /* blank ones, before the titles */
  gboolean typed_as_text;      /* what is typed into an empty cell stays text, as 00417 must */
  const LgXlsxFormat *formats; /* (nullable): instead of that, one for each column */
  const LgXlsxValidation *validations; /* (nullable): likewise */
  gboolean fits_page;                  /* it prints across one page's width */
} LgXlsxSheet;

typedef struct _LgXlsx LgXlsx;

/* @zip is an LG_SINK_ZIP, which the caller finishes. After @max_rows, a sheet goes on in another.
 */
LgXlsx *lg_xlsx_new (LgSink *zip, guint max_rows);
void lg_xlsx_free (LgXlsx *workbook);

/* What @sheet points to must stay valid while rows are added. */
gboolean lg_xlsx_start_sheet (LgXlsx *workbook, const LgXlsxSheet *sheet, GError **error);
gboolean lg_xlsx_add_row (LgXlsx *workbook, const LgXlsxCell *cells, guint n_cells, GError **error);
gboolean lg_xlsx_finish (LgXlsx *workbook, GError **error);

/* Returns: whether a cell holds all of @text. A longer one is cut, and says so at its end. */
gboolean lg_xlsx_text_fits (LgCell text);

void lg_xlsx_append_column_name (GString *out, guint column); /* 0 is A */

/* Widens @width, within reason, to show @text. */
void lg_xlsx_fit_width (guint *width, LgCell text);

/* The parts around the sheets. */
typedef struct
{
  char *name;
  char *filter; /* its range, as $A$1:$C$9; or NULL */
} LgXlsxEntry;

gboolean lg_xlsx_write_parts (LgSink *zip, const GArray *entries, GError **error);

static inline guint
lg_xlsx_get_style (LgXlsxLook look, LgXlsxFormat format)
{
  return look * LG_XLSX_N_FORMATS + format;
}

#define LG_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define LG_SHEET_NAMESPACE "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgXlsx, lg_xlsx_free)
