#include "config.h"

#include "widgets/lg-table-list.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-side-list.h"

const char *
lg_table_row_get_name (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "table");
}

/* Returns: (transfer full): all that the rows show. */
static char *
dup_contents (const LgConfig *config, const GPtrArray *tables)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tables->len; i++)
    {
      const LgTable *table = tables->pdata[i];
      const LgTable *parent = lg_config_find_parent (config, table);

      g_string_append_printf (
          text, "%s\n%u\n%s\n%s\n", table->name, (guint) lg_config_get_role (config, table),
          parent != NULL ? parent->name : "", table->description != NULL ? table->description : "");
    }
  return g_string_free (text, FALSE);
}

static void
add_table (GtkListBox *list, const LgConfig *config, const LgTable *table)
{
  static const char *const headings[] = {
    [LG_ROLE_SUB_OBJECT] = N_ ("Sub-Objects"),
    [LG_ROLE_RELATIONSHIP] = N_ ("Relationships"),
    [LG_ROLE_CUSTOM_KEYS] = N_ ("Custom Keys"),
  };
  LgRole role = lg_config_get_role (config, table);
  g_autofree char *note =
      role == LG_ROLE_SUB_OBJECT || role == LG_ROLE_RELATIONSHIP
          ? g_strdup_printf (_ ("of %s"), lg_config_find_parent (config, table)->name)
          : NULL;
  GtkListBoxRow *row =
      lg_side_list_add (list, role != LG_ROLE_MAIN ? _ (headings[role]) : NULL, table->name, note);

  gtk_widget_set_tooltip_text (GTK_WIDGET (row), table->description);
  g_object_set_data_full (G_OBJECT (row), "table", g_strdup (table->name), g_free);
}

void
lg_table_list_show (GtkListBox *list, const LgConfig *config, const char *all, const char *selected)
{
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);
  char *contents = dup_contents (config, tables);
  GtkListBoxRow *row;

  if (g_strcmp0 (contents, g_object_get_data (G_OBJECT (list), "contents")) != 0)
    {
      lg_list_box_clear (list);
      if (all != NULL)
        lg_side_list_add (list, NULL, all, NULL);
      for (guint i = 0; i < tables->len; i++)
        add_table (list, config, tables->pdata[i]);
    }
  g_object_set_data_full (G_OBJECT (list), "contents", contents, g_free);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (list, i)) != NULL; i++)
    if (g_strcmp0 (lg_table_row_get_name (row), selected) == 0)
      gtk_list_box_select_row (list, row);
}
