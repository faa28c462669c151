/* The rows of the table of formats, and finding a file's. */
#pragma once

#include "read/lg-archive-private.h"
#include "read/lg-reader.h"
#include "read/workbook/lg-workbook-private.h"

/* Sets the reader's input and layout. */
typedef gboolean LgFormatOpenFunc (LgReader *reader, const LgReadSettings *settings,
                                   GCancellable *cancellable, GError **error);

/* @head is the file's first bytes. */
typedef gboolean LgFormatSniffFunc (const GString *head);

typedef struct
{
  const char *bytes;
  gsize size;
  gsize offset;
} LgMagic;

typedef struct
{
  LgFormat format;

  /* It is recognised in one of these ways. */
  LgMagic magic[4];
  LgFormatSniffFunc *sniff_bytes;
  const char *members[2];        /* it is a zip with one of these files */
  LgFormatSniffFunc *sniff_text; /* once decoded, or by its ending; it opens with an LgText */

  LgFormatOpenFunc *open;
  LgWorkbookOpenFunc *open_workbook; /* for lg_sheet_open() */
  const char *refusal;               /* in place of open: what it is, and what to do */
  gboolean needs_libreoffice;        /* with which it is not refused */
} LgFormatRow;

const LgFormatRow *lg_format_find_row (const char *name);

/* Both fail for a format that is refused. They leave @row NULL for text and for a packed file. */
gboolean lg_content_identify (const LgContent *content, LgPacking *packing, const LgFormatRow **row,
                              GError **error);
gboolean lg_zip_identify (const char *name, GPtrArray *members, const LgFormatRow **row,
                          GError **error);
const LgFormatRow *lg_text_identify (const char *name, const GString *head);
