#include "sources/input/lg-column-choice.h"

GListModel *
lg_column_choice_new (const LgTable *table, const char *const *first)
{
  GtkStringList *names = gtk_string_list_new (first);

  for (guint i = 0; i < table->columns->len; i++)
    gtk_string_list_append (names, lg_table_get_column (table, i)->name);
  return G_LIST_MODEL (names);
}
