#include "model/results/lg-listed-columns.h"

void
lg_listing_declare_extract (LgListing *listing, guint first, const LgTableResult *result,
                            const LgTable *table)
{
  for (guint i = 0; i < result->headers->len && first + i < lg_listing_get_n_columns (listing); i++)
    {
      const char *name = ((const LgMapping *) result->headers->pdata[i])->column;
      int column = name != NULL ? lg_table_find_column (table, name) : -1;

      if (column >= 0)
        lg_listing_declare_column (listing, first + i, lg_table_get_column (table, column)->type,
                                   lg_table_is_key_column (table, name));
    }
}
