#include "pages/sources/input/lg-column-choice.h"

GListModel *
lg_column_choice_new (const LgTable *table, const char *const *first, const char *chosen,
                      guint *position)
{
  GtkStringList *names = gtk_string_list_new (first);
  int index = lg_table_find_column (table, chosen);

  if (chosen != NULL)
    *position = g_list_model_get_n_items (G_LIST_MODEL (names))
                + (index >= 0 ? (guint) index : table->columns->len);
  for (guint i = 0; i < table->columns->len; i++)
    gtk_string_list_append (names, lg_table_get_column (table, i)->name);
  if (chosen != NULL && index < 0)
    gtk_string_list_append (names, chosen);
  return G_LIST_MODEL (names);
}
