/* A table's columns, and the project's lookups. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "model/describe/lg-describe.h"
#include "model/fixes/lg-fix.h"
#include "forms/lg-column-dialogs.h"
#include "pages/tables/lg-tabs.h"
#include "widgets/lg-controls.h"

static void
fill_column_menu (GMenu *menu, const LgShown *shown, const char *name)
{
  const LgTable *table = lg_shown_get_table (shown);
  int index = lg_table_find_column (table, name);

  lg_menu_append_for (menu, _ ("Edit or Rename…"), "page.edit-column", name);
  lg_menu_append_for (menu, _ ("Add Rule…"), "page.add-rule", name);
  if (index > 0)
    lg_menu_append_for (menu, _ ("Move Up"), "page.raise-column", name);
  if (index + 1 < (int) table->columns->len)
    lg_menu_append_for (menu, _ ("Move Down"), "page.raise-column",
                        lg_table_get_column (table, (guint) index + 1)->name);
  lg_menu_append_for (menu, _ ("Delete…"), "page.delete-column", name);
}

static void
fill_lookup_menu (GMenu *menu, const LgShown *shown, const char *name)
{
  lg_menu_append_for (menu, _ ("Edit or Rename…"), "page.edit-lookup", name);
  lg_menu_append_for (menu, _ ("Delete…"), "page.delete-lookup", name);
}

static char *
describe_lookup (const LgLookup *lookup)
{
  GString *text = g_string_new (NULL);

  if (lookup->table != NULL)
    g_string_printf (text, _ ("The values of “%s” in table “%s”"), lookup->column, lookup->table);
  for (guint i = 0; i < lookup->values->len && text->len < 300; i++)
    g_string_append_printf (text, i > 0 ? ", %s" : "%s", (char *) lookup->values->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
add_lookups (LgForm *form, LgShown *shown)
{
  const GPtrArray *lookups = lg_edits_get_config (shown->page)->lookups;

  lg_form_add_group (form, _ ("Lists"),
                     _ ("Lists of allowed values, which any table’s columns can use."));
  gtk_actionable_set_action_name (
      GTK_ACTIONABLE (lg_form_add_group_button (form, _ ("Add _List"), NULL)), "page.add-lookup");
  for (guint i = 0; i < lookups->len; i++)
    {
      const LgLookup *lookup = lookups->pdata[i];
      g_autofree char *summary = describe_lookup (lookup);

      if (lg_shown_admits (shown, lookup->name, summary))
        lg_row_add_menu (
            lg_form_add_link (form, lookup->name, summary, "page.edit-lookup", lookup->name),
            fill_lookup_menu, shown);
    }
  lg_shown_end_list (shown, form);
}

void
lg_build_columns_tab (LgForm *form, gpointer data)
{
  LgShown *shown = data;
  const LgTable *table = lg_shown_get_table (shown);

  lg_form_add_group (form, NULL,
                     table->key->len == 0
                         ? _ ("This table has no key, so it can be checked but not loaded.")
                         : NULL);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      g_autofree char *summary = lg_column_describe (table, column);
      AdwActionRow *row;

      if (!lg_shown_admits (shown, column->name, summary))
        continue;
      row = lg_form_add_link (form, column->name, summary, "page.edit-column", column->name);
      if (lg_table_is_key_column (table, column->name))
        adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name",
                                                      "dialog-password-symbolic", "tooltip-text",
                                                      _ ("Part of the Key"), NULL));
      lg_row_add_menu (row, fill_column_menu, shown);
    }
  lg_shown_end_list (shown, form);
  add_lookups (form, shown);
}

static const char *
get_name (GVariant *parameter)
{
  return parameter != NULL ? g_variant_get_string (parameter, NULL) : NULL;
}

static void
edit_column (GSimpleAction *action, GVariant *name, gpointer data)
{
  const LgShown *shown = data;

  lg_edit_column (shown->page, shown->name, get_name (name));
}

static void
edit_lookup (GSimpleAction *action, GVariant *name, gpointer data)
{
  lg_edit_lookup (((LgShown *) data)->page, get_name (name));
}

static void
add_rule (GSimpleAction *action, GVariant *name, gpointer data)
{
  const LgShown *shown = data;

  lg_navigate (shown->page, "rules",
               g_variant_new_parsed ("{'table': <%s>, 'column': %v}", shown->name, name));
}

static void
raise_column (GSimpleAction *action, GVariant *name, gpointer data)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (data, &table);
  int index = lg_table_find_column (table, get_name (name));

  g_ptr_array_insert (table->columns, index - 1,
                      g_ptr_array_steal_index (table->columns, (guint) index));
  lg_edits_save (((LgShown *) data)->page, config, NULL, NULL);
}

static void
remove_name (GPtrArray *names, const char *name)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (names, name, g_str_equal, &index))
    g_ptr_array_remove_index (names, index);
}

/* Anything else that uses the column makes the engine refuse, and name that place. */
static void
delete_column (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *name = get_name (parameter);
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (data, &table);
  g_autofree char *heading = g_strdup_printf (_ ("Delete Column “%s”?"), name);

  for (guint i = 0; i < table->rules->len; i++)
    remove_name (((LgRule *) table->rules->pdata[i])->context, name);
  lg_table_forget_fixes_of (table, name);
  g_ptr_array_remove_index (table->columns, (guint) lg_table_find_column (table, name));
  lg_edits_delete (((LgShown *) data)->page, config, heading, _ ("It holds no stored values."));
}

static void
delete_lookup (GSimpleAction *action, GVariant *name, gpointer data)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (data, &table);
  g_autofree char *heading = g_strdup_printf (_ ("Delete List “%s”?"), get_name (name));

  g_ptr_array_remove (config->lookups, lg_config_find_lookup (config, get_name (name)));
  lg_edits_delete (((LgShown *) data)->page, config, heading, _ ("No column uses it."));
}

void
lg_add_column_actions (GActionMap *actions, LgShown *shown)
{
  static const GActionEntry entries[] = {
    { "add-column", edit_column },           { "edit-column", edit_column, "s" },
    { "raise-column", raise_column, "s" },   { "delete-column", delete_column, "s" },
    { "add-lookup", edit_lookup },           { "edit-lookup", edit_lookup, "s" },
    { "delete-lookup", delete_lookup, "s" }, { "add-rule", add_rule, "s" },
  };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), shown);
}
