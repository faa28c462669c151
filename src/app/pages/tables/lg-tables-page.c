/* The project's tables. Its argument is an a{sv} with `table`, `tab` or both, all strings. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "exchange/formats/lg-rule-xml.h"
#include "forms/lg-table-dialog.h"
#include "forms/lg-xml-dialog.h"
#include "model/lg-entities.h"
#include "pages/tables/lg-data-tab.h"
#include "pages/tables/lg-tabs.h"
#include "views/fixes/lg-fix-dialogs.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-side-list.h"
#include "widgets/lg-table-list.h"
#include "widgets/lg-undo-buttons.h"

#define LG_TYPE_TABLES_PAGE (lg_tables_page_get_type ())
G_DECLARE_FINAL_TYPE (LgTablesPage, lg_tables_page, LG, TABLES_PAGE, LgPage)

struct _LgTablesPage
{
  LgPage parent_instance;

  GtkStack *states;
  GtkListBox *list;
  GtkStack *bodies;
  GtkEditable *search;
  GtkWidget *add_button;
  GtkScrolledWindow *scroller;
  LgForm *form;
  LgDataTab *data_tab;

  GSimpleActionGroup *actions;
  LgShown shown;
  LgConfig *listed; /* whose tables are in the list */
  guint tab;
  gboolean listing;
};

static const struct
{
  const char *id;
  LgFormFunc build; /* NULL for the stored rows */
} tabs[] = {
  { "columns", lg_build_columns_tab },
  { "relations", lg_build_relations_tab },
  { "data", NULL },
};

G_DEFINE_FINAL_TYPE (LgTablesPage, lg_tables_page, LG_TYPE_PAGE)

static void
show_form (LgTablesPage *self)
{
  lg_form_show (self->form,
                lg_shown_get_table (&self->shown) != NULL ? tabs[self->tab].build : NULL,
                &self->shown);
}

static void
show_tab (LgTablesPage *self)
{
  gboolean is_data = tabs[self->tab].build == NULL;

  gtk_stack_set_visible_child_name (self->bodies, is_data ? "data" : "form");
  gtk_widget_set_visible (self->add_button, tabs[self->tab].build == lg_build_columns_tab);
  show_form (self);
  lg_data_tab_show (self->data_tab, is_data ? self->shown.name : NULL);
}

static void
start_afresh (LgTablesPage *self)
{
  g_signal_handlers_block_by_func (self->search, show_form, self);
  gtk_editable_set_text (self->search, "");
  g_signal_handlers_unblock_by_func (self->search, show_form, self);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
set_table (LgTablesPage *self, const char *name)
{
  if (g_strcmp0 (name, self->shown.name) == 0)
    return;
  lg_set_text (&self->shown.name, name);
  lg_page_set_subtitle (LG_PAGE (self), name);
  start_afresh (self);
}

static void
set_tab (LgTablesPage *self, const char *id)
{
  for (guint i = 0; i < G_N_ELEMENTS (tabs); i++)
    if (g_str_equal (id, tabs[i].id) && i != self->tab)
      {
        self->tab = i;
        g_simple_action_set_state (
            G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "tab")),
            g_variant_new_string (id));
        start_afresh (self);
      }
}

static void
change_tab (GSimpleAction *action, GVariant *id, gpointer self)
{
  set_tab (self, g_variant_get_string (id, NULL));
  show_tab (self);
}

static void
on_row_selected (LgTablesPage *self, GtkListBoxRow *row)
{
  if (self->listing || row == NULL)
    return;
  set_table (self, lg_table_row_get_name (row));
  show_tab (self);
}

/* Returns: a table that was just made or renamed; else @wanted, if it is there; else the first. */
static const char *
choose_table (const LgConfig *before, const LgConfig *config, const char *wanted)
{
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);

  for (guint i = 0; before != NULL && i < tables->len; i++)
    if (lg_config_find_table (before, ((LgTable *) tables->pdata[i])->name) == NULL
        && lg_config_get_role (config, tables->pdata[i]) != LG_ROLE_CUSTOM_KEYS)
      return ((LgTable *) tables->pdata[i])->name;
  if (lg_config_find_table (config, wanted) != NULL)
    return wanted;
  return tables->len > 0 ? ((LgTable *) tables->pdata[0])->name : NULL;
}

static void
show_tables (LgTablesPage *self, const char *wanted)
{
  g_autoptr (LgConfig) before = self->listed;

  self->listed = lg_config_ref (lg_page_get_config (self));
  set_table (self, choose_table (wanted == NULL ? before : NULL, self->listed,
                                 wanted != NULL ? wanted : self->shown.name));
  gtk_stack_set_visible_child_name (self->states, self->shown.name != NULL ? "tables" : "empty");
  self->listing = TRUE;
  lg_table_list_show (self->list, self->listed, NULL, self->shown.name);
  self->listing = FALSE;
  show_tab (self);
}

static void
lg_tables_page_data_changed (LgPage *page)
{
  show_tables (LG_TABLES_PAGE (page), NULL);
}

static void
lg_tables_page_enter (LgPage *page, GVariant *argument)
{
  LgTablesPage *self = LG_TABLES_PAGE (page);
  const char *name = NULL, *tab = NULL;

  if (self->listed == NULL)
    {
      lg_page_add_undo_buttons (page, G_ACTION_MAP (self->actions));
      g_signal_connect_object (lg_session_get_edits (lg_page_get_session (page)), "refused",
                               G_CALLBACK (show_form), self, G_CONNECT_SWAPPED);
    }
  if (argument != NULL)
    {
      g_variant_lookup (argument, "table", "&s", &name);
      g_variant_lookup (argument, "tab", "&s", &tab);
    }
  if (tab != NULL)
    set_tab (self, tab);
  show_tables (self, name);
}

static void
new_table (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lg_edit_table (self, NULL);
}

static void
on_example_chosen (gpointer self, const char *path)
{
  lg_navigate (self, "new-table", g_variant_new_bytestring (path));
}

static void
new_table_from_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lg_choose_file (self, _ ("Choose an Extract"), LG_FILES_EXTRACTS, on_example_chosen, self);
}

static void
new_table_from_target (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lg_navigate (self, "packages", g_variant_new_string ("target"));
}

static void
edit_table (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lg_edit_table (self, LG_TABLES_PAGE (self)->shown.name);
}

static void
show_xml (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const LgTable *table = lg_shown_get_table (&LG_TABLES_PAGE (self)->shown);
  g_autofree char *xml = lg_table_to_xml (table);

  lg_show_xml (self, table->name, xml);
}

static void
delete_table (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (&LG_TABLES_PAGE (self)->shown, &table);
  g_autofree char *heading = g_strdup_printf (_ ("Delete Table “%s”?"), table->name);

  g_ptr_array_remove (config->tables, table);
  lg_edits_delete (self, config, heading,
                   _ ("Its rules and guards go with it. It holds no stored rows."));
}

static void
list_fixes (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lg_fix_list_dialog_show (self, LG_TABLES_PAGE (self)->shown.name, NULL);
}

static void
show_rules (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  lg_navigate (self, "rules",
               g_variant_new_parsed ("{'table': <%s>}", LG_TABLES_PAGE (self)->shown.name));
}

static void
lg_tables_page_dispose (GObject *object)
{
  LgTablesPage *self = LG_TABLES_PAGE (object);

  self->listing = TRUE;
  g_clear_object (&self->actions);
  g_clear_pointer (&self->listed, lg_config_unref);
  g_clear_pointer (&self->shown.name, g_free);
  lg_template_dispose (object);
}

static void
lg_tables_page_class_init (LgTablesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_tables_page_dispose;
  LG_PAGE_CLASS (klass)->data_changed = lg_tables_page_data_changed;
  LG_PAGE_CLASS (klass)->enter = lg_tables_page_enter;

  g_type_ensure (LG_TYPE_DATA_TAB);
  g_type_ensure (LG_TYPE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/tables/lg-tables-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgTablesPage, states);
  gtk_widget_class_bind_template_child (widget_class, LgTablesPage, list);
  gtk_widget_class_bind_template_child (widget_class, LgTablesPage, bodies);
  gtk_widget_class_bind_template_child (widget_class, LgTablesPage, search);
  gtk_widget_class_bind_template_child (widget_class, LgTablesPage, add_button);
  gtk_widget_class_bind_template_child (widget_class, LgTablesPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, LgTablesPage, form);
  gtk_widget_class_bind_template_child (widget_class, LgTablesPage, data_tab);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, show_form);
}

static void
lg_tables_page_init (LgTablesPage *self)
{
  static const GActionEntry entries[] = {
    { "tab", NULL, "s", "'columns'", change_tab },
    { "new-table", new_table },
    { "new-table-from-file", new_table_from_file },
    { "new-table-from-target", new_table_from_target },
    { "edit-table", edit_table },
    { "rules", show_rules },
    { "fixes", list_fixes },
    { "show-xml", show_xml },
    { "delete-table", delete_table },
  };
  GActionMap *actions;

  gtk_widget_init_template (GTK_WIDGET (self));
  lg_side_list_init (self->list);
  self->shown.page = GTK_WIDGET (self);
  self->shown.search = self->search;

  self->actions = g_simple_action_group_new ();
  actions = G_ACTION_MAP (self->actions);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  lg_add_column_actions (actions, &self->shown);
  lg_add_relation_actions (actions, &self->shown);
  lg_page_set_actions (LG_PAGE (self), G_ACTION_GROUP (actions));
}

LG_DEFINE_PAGE (tables, .id = "tables", .title = N_ ("Tables"), .icon_name = "view-grid-symbolic",
                .section = LG_SECTION_SET_UP, .position = 10, .get_type = lg_tables_page_get_type,
                .help = "editor.md#the-tables-page");
