/* Fixes on their way to another project. Those that name a row hold data, and stay at home. */
#include "exchange/formats/lg-formats-private.h"

#include <glib/gi18n-lib.h>

#include "model/fixes/lg-fix.h"

void
lg_config_leave_out_row_fixes (LgConfig *config, GPtrArray *left_out)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      LgTable *table = config->tables->pdata[t];
      guint n_dropped = table->fixes->len;

      for (guint i = table->fixes->len; i-- > 0;)
        if (lg_fix_names_row (table->fixes->pdata[i]))
          g_ptr_array_remove_index (table->fixes, i);
      n_dropped -= table->fixes->len;
      if (n_dropped > 0)
        lg_leave_out (
            left_out,
            dngettext (GETTEXT_PACKAGE, "%u fix of “%s” names a row, and so stays in this project.",
                       "%u fixes of “%s” name rows, and so stay in this project.", n_dropped),
            n_dropped, table->name);
    }
}

void
lg_config_keep_row_fixes (LgConfig *merged, const LgConfig *base)
{
  for (guint t = 0; t < merged->tables->len; t++)
    {
      LgTable *table = merged->tables->pdata[t];
      const LgTable *own = lg_config_find_table (base, table->name);

      for (guint i = 0; own != NULL && i < own->fixes->len; i++)
        {
          const LgFix *fix = own->fixes->pdata[i];

          if (lg_fix_names_row (fix) && lg_table_find_fix (table, fix->code) == NULL)
            g_ptr_array_insert (table->fixes, (int) MIN (i, table->fixes->len), lg_fix_copy (fix));
        }
    }
}
