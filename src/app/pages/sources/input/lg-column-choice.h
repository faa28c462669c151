/* Lists of a table's columns, for drop-downs. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-table.h"

/* Returns: (transfer full): the entries of @first (nullable), then the columns' names. Unless
 * @chosen is NULL, @position is set to its place; one that the table lacks is listed last, so that
 * it can be seen and changed. */
GListModel *lg_column_choice_new (const LgTable *table, const char *const *first,
                                  const char *chosen, guint *position);
