#include "model/kinds/lg-kinds-private.h"
#include "model/surprises/lg-delivery-private.h"

#include "value/types/lg-figures.h"

static char *
describe (gconstpointer item)
{
  return g_strdup (_ ("every column that came last time comes again"));
}

static void
finish (LgChecking *checking)
{
  const LgTable *table = checking->judge->table;
  gint64 n_now = 0;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *name = lg_table_get_column (table, i)->name;

      n_now += checking->has_come[i];
      if (!checking->has_come[i] && lg_delivery_find_column (checking->last, name) != NULL)
        checking->report (checking, name, NULL, _ ("The column “%s” came last time, but is gone."),
                          name);
    }
  checking->figure = lg_count_format_fixed (n_now);
  checking->last_figure = lg_count_format_fixed (checking->last->columns->len);
}

const LgKind lg_columns_kept_check = {
  "columns_kept",
  N_ ("Columns kept"),
  N_ ("Each column that came last time must come again."),
  "CheckColumnsKept",
  .flags = LG_KIND_BUILT_IN | LG_KIND_FOR_EXTRACTS | LG_KIND_LOOKS_BACK,
  .describe = describe,
  .finish = finish,
};
