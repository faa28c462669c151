/* A workbook is parsed once, a sheet at a time, and kept with its extract. */
#pragma once

#include "read/workbook/lg-xml-private.h"

/* What a cell's number format makes of its number. */
typedef enum
{
  LG_NUMBER_PLAIN,
  LG_NUMBER_DATE,
  LG_NUMBER_TIME,
  LG_NUMBER_DURATION,
} LgNumberKind;

LgNumberKind lg_number_kind_for_builtin (gint64 id);
LgNumberKind lg_number_kind_for_format (const char *code);

/* Rewrites a cell's saved number in plain or ISO spelling. Returns: FALSE if it is no number. */
gboolean lg_workbook_spell_number (GString *text, LgNumberKind kind, gboolean is_1904);

/* A sheet's row is packed as its number (guint32) and its cells, each followed by its text. */
typedef struct
{
  guint32 size; /* of the text; for a shared string, which has none, its index */
  guint16 column;
  guint8 flags; /* LgCellFlags */
  guint8 is_shared;
} LgPackedCell;

typedef struct
{
  char *name;
  char *part;
  gboolean is_hidden;

  LgRowList *rows; /* one cell each, a packed row; NULL until parsed */
  guint width;
  guint32 n_strings_needed;
  guint32 n_unsaved; /* formulas without a value */
} LgSheet;

typedef struct
{
  LgContent *zip;
  GPtrArray *sheets; /* LgSheet; at least one */
  gboolean on_one_thread;
  gboolean is_1904;
  GByteArray *styles; /* an LgNumberKind for each */
  char *strings_part; /* or NULL */
  LgRowList *strings; /* NULL until a sheet has been loaded */
} LgWorkbook;

LgWorkbook *lg_workbook_open (LgContent *zip, GCancellable *cancellable, GError **error);
void lg_workbook_free (LgWorkbook *workbook);

/* Parses the sheet and the shared strings, unless that has been done. */
gboolean lg_workbook_load_sheet (LgWorkbook *workbook, LgSheet *sheet, GCancellable *cancellable,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgWorkbook, lg_workbook_free)
