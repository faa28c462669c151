/* The lists of a table's rules and of its guards. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-editor-argument.h"
#include "forms/lg-xml-dialog.h"
#include "model/lg-built-in-guards.h"
#include "pages/tables/lg-table-dialogs.h"
#include "pages/tables/lg-tabs.h"
#include "widgets/lg-controls.h"

#define COPY_SUFFIX "_Copy"
#define N_FIRST_OFFERS 8

static void
fill_menu (GMenu *menu, const LgShown *shown, const char *code)
{
  lg_menu_append_for (menu, _ ("Edit"), "page.edit-item", code);
  lg_menu_append_for (menu, _ ("Copy"), "page.copy-item", code);
  if (lg_find_main_column (lg_shown_get_table (shown), code) != NULL)
    lg_menu_append_for (menu, _ ("Apply to Other Columns…"), "page.apply-item", code);
  lg_menu_append_for (menu, _ ("Show XML"), "page.show-item-xml", code);
  lg_menu_append_for (menu, _ ("Delete…"), "page.delete-item", code);
}

static void
on_switched (GtkSwitch *toggle, GParamSpec *pspec, LgShown *shown)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (shown, &table);
  LgItem item = lg_item_find (table, lg_link_get_target (toggle));

  *LG_ITEM_FIELD (item, enabled) = gtk_switch_get_active (toggle);
  lg_edits_save (shown->page, config, NULL, NULL);
}

static void
add_tag (AdwActionRow *row, const char *text)
{
  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_LABEL, "label", text, "css-classes",
                                                (const char *[]){ "note", NULL }, NULL));
}

static void
add_item (LgForm *form, LgShown *shown, LgItem item)
{
  const char *code = *LG_ITEM_FIELD (item, code), *title = lg_item_get_title (item);
  g_autofree char *summary =
      g_strdelimit (lg_item_describe_in (item, lg_shown_get_table (shown)), "\n", ' ');
  g_autofree char *consequence = lg_item_dup_consequence (item);
  g_autofree char *searched =
      g_strjoin (" ", summary, consequence, code, item.rule != NULL ? item.rule->tag : NULL, NULL);
  g_autofree char *switch_name = g_strdup_printf (_ ("Enable %s"), title);
  AdwActionRow *row;
  GtkWidget *toggle;

  if (!lg_shown_admits (shown, title, searched))
    return;
  row = lg_form_add_link (form, title, summary, "page.edit-item", code);
  add_tag (row, consequence);
  lg_row_add_last_count (row, shown, code);
  toggle = lg_switch_new (switch_name, *LG_ITEM_FIELD (item, enabled));
  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), shown);
  adw_action_row_add_suffix (row, toggle);
  lg_row_add_menu (row, fill_menu, shown);
}

static void
add_first_offers (LgForm *form, const LgTable *table)
{
  g_autoptr (GPtrArray) offers = lg_table_list_offers (table, NULL);

  lg_form_add_group (form, _ ("No Rules Yet"),
                     _ ("Start with one of these. Add Rule has many more."));
  for (guint i = 0; i < N_FIRST_OFFERS; i++)
    {
      const LgOffer *offer = offers->pdata[i];

      lg_row_show_fit (
          lg_form_add_link (form, offer->title, offer->example, "page.take-offer", offer->id),
          offer);
    }
}

void
lg_build_rules_tab (LgForm *form, gpointer data)
{
  LgShown *shown = data;
  const GPtrArray *rules = lg_shown_get_table (shown)->rules;

  if (rules->len == 0)
    {
      add_first_offers (form, lg_shown_get_table (shown));
      return;
    }
  lg_form_add_group (form, NULL, NULL);
  for (guint i = 0; i < rules->len; i++)
    add_item (form, shown, (LgItem){ .rule = rules->pdata[i] });
  lg_shown_end_list (shown, form);
}

static void
add_offers (LgForm *form, const LgTable *table)
{
  g_autoptr (GPtrArray) offers = lg_table_offer_guards (table);

  if (offers->len > 0)
    lg_form_add_group (form, _ ("Ready-Made Guards"),
                       _ ("These suit this table’s columns. Click one to add it."));
  for (guint i = 0; i < offers->len; i++)
    {
      LgItem item = { .guard = offers->pdata[i] };
      g_autofree char *summary = lg_item_describe (item);
      g_autofree char *consequence = lg_item_dup_consequence (item);
      AdwActionRow *row = lg_form_add_link (form, lg_item_get_title (item), summary,
                                            "page.take-guard", item.guard->code);

      add_tag (row, consequence);
      adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("list-add-symbolic"));
    }
}

void
lg_build_guards_tab (LgForm *form, gpointer data)
{
  LgShown *shown = data;
  const LgTable *table = lg_shown_get_table (shown);

  lg_form_add_group (
      form, NULL,
      _ ("A guard counts changes to stored rows, and stops a job that makes too many."));
  for (guint i = 0; i < table->guards->len; i++)
    add_item (form, shown, (LgItem){ .guard = table->guards->pdata[i] });
  for (const LgBuiltInGuard *built_in = lg_built_in_guards; built_in->code != NULL; built_in++)
    if (lg_table_find_guard (table, built_in->code) == NULL
        && lg_shown_admits (shown, _ (built_in->name), _ (built_in->about)))
      adw_action_row_add_suffix (lg_form_add_link (form, _ (built_in->name), _ (built_in->about),
                                                   "page.edit-item", built_in->code),
                                 gtk_image_new_from_icon_name ("go-next-symbolic"));
  lg_shown_end_list (shown, form);
  if (*gtk_editable_get_text (shown->search) == '\0')
    add_offers (form, table);
}

static void
open_editor (GSimpleAction *action, GVariant *value, gpointer data)
{
  const LgShown *shown = data;
  gboolean is_new = g_str_equal (g_action_get_name (G_ACTION (action)), "add-item");

  lg_open_editor (shown->page, shown->name, is_new ? "kind" : "code",
                  g_variant_get_string (value, NULL));
}

static void
show_gallery (GSimpleAction *action, GVariant *column, gpointer data)
{
  const LgShown *shown = data;

  lg_show_gallery (shown->page, lg_shown_get_table (shown),
                   column != NULL ? g_variant_get_string (column, NULL) : NULL);
}

static void
take_offer (GSimpleAction *action, GVariant *id, gpointer data)
{
  const LgShown *shown = data;
  g_autoptr (GPtrArray) offers = lg_table_list_offers (lg_shown_get_table (shown), NULL);

  for (guint i = 0; i < offers->len; i++)
    if (g_str_equal (((LgOffer *) offers->pdata[i])->id, g_variant_get_string (id, NULL)))
      lg_take_offer (shown->page, lg_shown_get_table (shown), offers->pdata[i]);
}

static void
copy_item (GSimpleAction *action, GVariant *code, gpointer data)
{
  const LgShown *shown = data;
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (shown, &table);
  g_auto (LgItem) copy = lg_item_copy (lg_item_find (table, g_variant_get_string (code, NULL)));
  g_autofree char *name = g_strconcat (lg_item_get_title (copy), COPY_SUFFIX, NULL);

  lg_item_christen (copy, table, name);
  lg_item_put (copy, table);
  lg_edits_save (shown->page, config, NULL, NULL);
  lg_toast (shown->page, _ ("Copied as “%s”"), lg_item_get_title (copy));
}

static void
apply_item (GSimpleAction *action, GVariant *code, gpointer data)
{
  const LgShown *shown = data;

  lg_apply_to_columns (shown->page, shown->name, g_variant_get_string (code, NULL));
}

static void
show_xml (GSimpleAction *action, GVariant *code, gpointer data)
{
  const LgShown *shown = data;

  lg_show_item_xml (shown->page,
                    lg_item_find (lg_shown_get_table (shown), g_variant_get_string (code, NULL)));
}

static void
delete_item (GSimpleAction *action, GVariant *code, gpointer data)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (data, &table);
  LgItem item = lg_item_find (table, g_variant_get_string (code, NULL));
  g_autofree char *heading = g_strdup_printf (_ ("Delete “%s”?"), lg_item_get_title (item));

  if (item.rule != NULL)
    g_ptr_array_remove (table->rules, item.rule);
  else
    g_ptr_array_remove (table->guards, item.guard);
  lg_edits_delete (((LgShown *) data)->page, config, heading,
                   _ ("Jobs will no longer run it. To keep it for later, switch it off instead."));
}

static void
take_guard (GSimpleAction *action, GVariant *code, gpointer data)
{
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (data, &table);
  g_autoptr (GPtrArray) offers = lg_table_offer_guards (table);

  for (guint i = 0; i < offers->len; i++)
    if (g_str_equal (((LgGuard *) offers->pdata[i])->code, g_variant_get_string (code, NULL)))
      {
        lg_item_put ((LgItem){ .guard = offers->pdata[i] }, table);
        lg_edits_save (((LgShown *) data)->page, config, NULL, NULL);
      }
}

void
lg_add_item_actions (GActionMap *actions, LgShown *shown)
{
  static const GActionEntry entries[] = {
    { "add-item", open_editor, "s" },     { "edit-item", open_editor, "s" },
    { "copy-item", copy_item, "s" },      { "apply-item", apply_item, "s" },
    { "show-item-xml", show_xml, "s" },   { "delete-item", delete_item, "s" },
    { "take-guard", take_guard, "s" },    { "gallery", show_gallery },
    { "gallery-for", show_gallery, "s" }, { "take-offer", take_offer, "s" },
  };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), shown);
}
