/* A side list of a project's tables: main ones first, then those that belong to them. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-config.h"

/* Lists the tables of @config, after a row with the title @all (nullable), and selects the one
 * called @selected; that first row if it is NULL. Rows that would be the same are kept. */
void lg_table_list_show (GtkListBox *list, const LgConfig *config, const char *all,
                         const char *selected);

/* Returns: (nullable): the name of the row's table. */
const char *lg_table_row_get_name (GtkListBoxRow *row);
