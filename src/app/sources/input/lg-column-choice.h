/* Lists of a table's columns, for drop-downs. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-table.h"

/* Returns: (transfer full): the entries of @first (nullable), then the columns' names. */
GListModel *lg_column_choice_new (const LgTable *table, const char *const *first);
