/* How a table's rows depend on other rows: each setting in a sentence, leading to its dialog. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"
#include "pages/tables/lg-tabs.h"
#include "pages/tables/relations/lg-relation-dialogs.h"
#include "widgets/lg-controls.h"

static const struct
{
  const char *id;
  const char *title;
  const char *if_unset;
  char *(*describe) (const LgConfig *config, const LgTable *table);
  void (*edit) (GtkWidget *parent, const char *table);
} relations[] = {
  { "parent", N_ ("Parent"), N_ ("Make these rows belong to the rows of another table."),
    lg_table_describe_parent, lg_edit_parent },
  { "references", N_ ("References of Several Columns"),
    N_ ("Refer to a table whose key has several columns."), lg_table_describe_references,
    lg_edit_references },
  { "inheritance", N_ ("Inheritance"), N_ ("Let columns follow those of another row."),
    lg_table_describe_inheritance, lg_edit_inheritance },
  { "reference-data", N_ ("Reference Data"), N_ ("Complete new rows from a directory."),
    lg_table_describe_reference_data, lg_edit_reference_data },
  { "countries", N_ ("Columns by Country"), N_ ("Keep a column to the rows of some countries."),
    lg_table_describe_countries, lg_edit_countries },
};

static void
keep_custom_keys (const LgShown *shown)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (shown, &table);

  lg_config_keep_custom_keys (config, table);
  lg_edits_save (shown->page, config, NULL, NULL);
}

static void
drop_custom_keys (const LgShown *shown)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (shown, &table);
  g_autofree char *body =
      g_strdup_printf (_ ("The table “%s” is deleted. It holds no keys."), table->custom_keys);

  g_ptr_array_remove (config->tables, lg_config_find_table (config, table->custom_keys));
  g_clear_pointer (&table->custom_keys, g_free);
  lg_edits_delete (shown->page, config, _ ("Stop Keeping Custom Keys?"), body);
}

static void
on_custom_keys_switched (GtkWidget *toggle, GParamSpec *pspec, const LgShown *shown)
{
  /* The switch shows the configuration again, since the question may be cancelled. */
  lg_form_queue_rebuild (LG_FORM (gtk_widget_get_ancestor (toggle, LG_TYPE_FORM)));
  if (lg_shown_get_table (shown)->custom_keys == NULL)
    keep_custom_keys (shown);
  else
    drop_custom_keys (shown);
}

static void
add_custom_keys (LgForm *form, LgShown *shown, const LgTable *table)
{
  const char *title = _ ("Custom Keys");
  gboolean has_single_key = lg_table_get_single_key (table) >= 0;
  g_autofree char *summary =
      table->custom_keys != NULL
          ? g_strdup_printf (_ ("What other systems call these rows, and the keys of merged "
                                "duplicates, are kept in “%s”."),
                             table->custom_keys)
          : g_strdup (has_single_key ? _ ("Remember what other systems call these rows, so that "
                                          "sources can match by their own keys. Merging needs it.")
                                     : _ ("They need the table to have a key of one column."));
  GtkWidget *row, *toggle;

  if (!lg_shown_admits (shown, title, summary))
    return;
  row = lg_form_add_row (form, title, summary);
  toggle = lg_switch_new (title, table->custom_keys != NULL);
  g_object_set (row, "activatable-widget", toggle, "focusable", FALSE, "sensitive", has_single_key,
                NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), toggle);
  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_custom_keys_switched), shown);
}

void
lg_build_relations_tab (LgForm *form, gpointer data)
{
  LgShown *shown = data;
  const LgConfig *config = lg_edits_get_config (shown->page);
  const LgTable *table = lg_shown_get_table (shown);

  for (gsize i = 0; i < G_N_ELEMENTS (relations); i++)
    {
      g_autofree char *setting = relations[i].describe (config, table);
      const char *summary = setting != NULL ? setting : _ (relations[i].if_unset);

      if (lg_shown_admits (shown, _ (relations[i].title), summary))
        adw_action_row_add_suffix (
            lg_form_add_link (form, _ (relations[i].title), summary, "page.edit-relation",
                              relations[i].id),
            g_object_new (GTK_TYPE_LABEL, "label", setting != NULL ? _ ("In use") : _ ("Set up…"),
                          "css-classes",
                          (const char *[]){ setting != NULL ? "accent" : "dim-label", NULL },
                          NULL));
    }
  add_custom_keys (form, shown, table);
  lg_form_add_note (
      form,
      _ ("Lists of values, generated values, ordinals and references of one column are set on "
         "each column."));
  lg_shown_end_list (shown, form);
}

static void
edit_relation (GSimpleAction *action, GVariant *id, gpointer data)
{
  const LgShown *shown = data;

  for (gsize i = 0; i < G_N_ELEMENTS (relations); i++)
    if (g_str_equal (relations[i].id, g_variant_get_string (id, NULL)))
      relations[i].edit (shown->page, shown->name);
}

void
lg_add_relation_actions (GActionMap *actions, LgShown *shown)
{
  static const GActionEntry entries[] = { { "edit-relation", edit_relation, "s" } };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), shown);
}
