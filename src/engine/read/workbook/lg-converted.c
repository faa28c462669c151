/* The formats that LibreOffice converts. What it makes of them is read as any .ods file is. */
#include "read/workbook/lg-libreoffice-private.h"
#include "read/workbook/lg-sheet-private.h"

#include <glib/gi18n-lib.h>

#define MAX_MINUTES 10

/* Of the compound file that an .xls is. Sectors are numbered from the one after its header. */
#define SECTOR_SHIFT_AT 30
#define FIRST_LIST_AT 68
#define TABLES_AT 76
#define TABLES_IN_HEADER 109

static LgWorkbook *
open_with_filter (const LgContent *content, const char *filter, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (LgContent) ods =
      lg_libreoffice_convert (content, filter, MAX_MINUTES, cancellable, error);

  return ods != NULL ? lg_workbook_open_converted (ods, cancellable, error) : NULL;
}

static guint64
read_word (const LgContent *content, guint64 offset)
{
  guint32 word;

  return lg_content_read (content, offset, &word, sizeof word, NULL) ? GUINT32_FROM_LE (word)
                                                                     : G_MAXUINT32;
}

/* LibreOffice reads as much as there is of a file whose last sector leads on to another. */
static gboolean
is_cut_off (const LgContent *content)
{
  guint64 size = (read_word (content, SECTOR_SHIFT_AT) & 0xFFFF) == 12 ? 4096 : 512;
  guint64 per_sector = size / 4, n_sectors = (content->size - 1) / size;
  guint64 table, list = TABLES_AT, n_listed = TABLES_IN_HEADER, next_list = FIRST_LIST_AT;

  if (n_sectors == 0)
    return TRUE;
  for (table = (n_sectors - 1) / per_sector; table >= n_listed; n_listed = per_sector - 1)
    {
      table -= n_listed;
      list = (read_word (content, next_list) + 1) * size;
      next_list = list + size - 4;
    }
  table = (read_word (content, list + 4 * table) + 1) * size;
  return read_word (content, table + 4 * ((n_sectors - 1) % per_sector)) == n_sectors;
}

LgWorkbook *
lg_workbook_open_xls (LgContent *content, GCancellable *cancellable, GError **error)
{
  if (!is_cut_off (content))
    return open_with_filter (content, "MS Excel 97", cancellable, error);
  lg_fail_damaged (error, content->name, _ ("its end is missing"));
  return NULL;
}

LgWorkbook *
lg_workbook_open_xlsb (LgContent *content, GCancellable *cancellable, GError **error)
{
  return open_with_filter (content, "Calc MS Excel 2007 Binary", cancellable, error);
}

LgFormatOpenFunc lg_markup_open;

/* Its workbook depends on the encoding setting, so the reader keeps it and not the extract. */
gboolean
lg_markup_open (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
                GError **error)
{
  const char *filter = NULL;
  g_autoptr (LgContent) copy =
      lg_markup_copy (reader->extract->content, settings->encoding, &filter, cancellable, error);
  LgWorkbook *workbook = copy != NULL ? open_with_filter (copy, filter, cancellable, error) : NULL;

  return workbook != NULL
         && lg_sheet_open_workbook (reader, workbook, settings, cancellable, error);
}
