#include "read/workbook/lg-sheet-names.h"

#include "read/lg-extract-private.h"

GStrv
lg_extract_dup_visible_sheets (LgExtract *extract)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&extract->workbook_mutex);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; extract->workbook != NULL && i < extract->workbook->sheets->len; i++)
    {
      const LgSheet *sheet = extract->workbook->sheets->pdata[i];

      if (!sheet->is_hidden)
        g_strv_builder_add (names, sheet->name);
    }
  return g_strv_builder_end (names);
}
