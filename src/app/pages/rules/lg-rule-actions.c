/* What can be done with an entry of the Rules page, and how a table gets new ones. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-editor-argument.h"
#include "core/lg-navigation.h"
#include "forms/lg-column-dialogs.h"
#include "forms/lg-waiver-dialog.h"
#include "forms/lg-xml-dialog.h"
#include "model/lg-built-in-guards.h"
#include "pages/rules/lg-rule-book.h"
#include "pages/rules/lg-rule-dialogs.h"

#define COPY_SUFFIX "_Copy"

static const LgTable *
get_table (const LgRuleBook *book, const char *name)
{
  return lg_config_find_table (lg_edits_get_config (book->page), name);
}

/* Returns: (transfer full): a copy of the configuration. @table is set to that called @name in it.
 */
static LgConfig *
dup_config (const LgRuleBook *book, const char *name, LgTable **table)
{
  LgConfig *config = lg_config_copy (lg_edits_get_config (book->page));

  *table = lg_config_find_table (config, name);
  return config;
}

/* Returns: (transfer full): the table's check with @code, be it listed or built in. */
static LgCheck *
dup_check (const LgTable *table, const char *code)
{
  const LgCheck *listed = lg_table_find_check (table, code);

  return listed != NULL ? lg_check_copy (listed)
                        : lg_check_new (lg_built_in_check_find (code), code);
}

static void
save_with_toast (GtkWidget *page, LgConfig *config, const char *told)
{
  AdwToast *toast = lg_toast (page, "%s", told);

  lg_edits_save (page, config, NULL, NULL);
  if (toast == NULL)
    return;
  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (lg_edits_undo), page,
                           G_CONNECT_SWAPPED);
}

static void
switch_constraint (LgRuleBook *book, const LgEntry *entry, LgTable *table, gboolean enabled)
{
  LgColumn *column = lg_find_column (table, entry->column);
  LgTable *dropped = g_hash_table_lookup (book->dropped, table->name);
  LgColumn *kept;

  if (dropped == NULL)
    g_hash_table_insert (book->dropped, g_strdup (table->name), dropped = lg_table_new (NULL));
  if ((kept = lg_find_column (dropped, column->name)) == NULL)
    g_ptr_array_add (dropped->columns, kept = lg_column_new (column->name, column->type));
  kept->impact = column->impact;
  lg_entry_set_constraint (entry, enabled ? column : kept, enabled ? kept : column);
  if (!enabled)
    lg_entry_set_constraint (entry, column, NULL);
}

void
lg_rule_book_switch (LgRuleBook *book, const LgEntry *entry, gboolean enabled)
{
  LgTable *table;
  g_autoptr (LgConfig) config = dup_config (book, entry->table, &table);

  if (entry->kind == LG_ENTRY_RULE)
    lg_table_find_rule (table, entry->code)->enabled = enabled;
  else if (entry->kind == LG_ENTRY_GUARD)
    lg_table_switch_guard (table, entry->code, enabled);
  else if (entry->kind == LG_ENTRY_CONSTRAINT)
    switch_constraint (book, entry, table, enabled);
  else
    {
      if (lg_table_find_check (table, entry->code) == NULL)
        g_ptr_array_add (table->checks, dup_check (table, entry->code));
      lg_table_find_check (table, entry->code)->enabled = enabled;
    }
  lg_edits_save (book->page, config, NULL, NULL);
}

static void
edit_constraint (LgRuleBook *book, const LgEntry *entry, const LgTable *table)
{
  const LgColumn *column = lg_find_column (table, entry->column);

  if (column == NULL || g_str_has_prefix (entry->code, "country:"))
    lg_navigate (book->page, "tables",
                 g_variant_new_parsed ("{'table': <%s>, 'tab': <'relations'>}", table->name));
  else if (entry->constraint == &lg_lookup_constraint && column->lookup != NULL)
    lg_edit_lookup (book->page, column->lookup);
  else
    lg_edit_column (book->page, table->name, column->name);
}

void
lg_rule_book_edit (LgRuleBook *book, const LgEntry *entry)
{
  const LgTable *table = get_table (book, entry->table);
  g_autoptr (LgCheck) check = entry->kind == LG_ENTRY_CHECK ? dup_check (table, entry->code) : NULL;

  if (check != NULL)
    lg_edit_check (book->page, table->name, check);
  else if (entry->kind == LG_ENTRY_CONSTRAINT)
    edit_constraint (book, entry, table);
  else if (entry->kind == LG_ENTRY_WAIVER)
    lg_edit_waiver (book->page, lg_edits_get_config (book->page), table->name,
                    lg_table_find_waiver (table, entry->code), FALSE, save_with_toast);
  else
    {
      lg_set_text (&book->selected_table, table->name);
      lg_set_text (&book->selected, entry->code);
      lg_open_editor (book->page, table->name, "code", entry->code);
    }
}

static void
edit_column (LgRuleBook *book, const LgEntry *entry)
{
  lg_edit_column (book->page, entry->table, entry->column);
}

static void
copy_check (LgRuleBook *book, const LgEntry *entry)
{
  const LgTable *table = get_table (book, entry->table);
  g_autoptr (LgCheck) copy = dup_check (table, entry->code);
  g_autofree char *name = g_strconcat (entry->title, COPY_SUFFIX, NULL);
  g_autofree char *code = lg_table_make_code (table, name);

  lg_set_text (&copy->name, name);
  lg_set_text (&copy->code, code);
  lg_edit_check (book->page, table->name, copy);
}

static void
copy_item (LgRuleBook *book, const LgEntry *entry)
{
  LgTable *table;
  g_autoptr (LgConfig) config = dup_config (book, entry->table, &table);
  g_auto (LgItem) copy = lg_item_copy (lg_item_find (table, entry->code));
  g_autofree char *name = g_strconcat (entry->title, COPY_SUFFIX, NULL);

  lg_item_christen (copy, table, name);
  lg_item_put (copy, table);
  lg_edits_save (book->page, config, NULL, NULL);
  lg_toast (book->page, _ ("Copied as “%s”"), lg_item_get_title (copy));
  lg_open_editor (book->page, table->name, "code", *LG_ITEM_FIELD (copy, code));
}

static void
apply_item (LgRuleBook *book, const LgEntry *entry)
{
  lg_apply_to_columns (book->page, entry->table, entry->code);
}

static void
show_xml (LgRuleBook *book, const LgEntry *entry)
{
  lg_show_item_xml (book->page, lg_item_find (get_table (book, entry->table), entry->code));
}

static void
delete_entry (LgRuleBook *book, const LgEntry *entry)
{
  LgTable *table;
  g_autoptr (LgConfig) config = dup_config (book, entry->table, &table);
  g_autofree char *heading = g_strdup_printf (_ ("Delete “%s”?"), entry->title);

  if (entry->kind == LG_ENTRY_RULE)
    g_ptr_array_remove (table->rules, lg_table_find_rule (table, entry->code));
  else if (entry->kind == LG_ENTRY_GUARD)
    g_ptr_array_remove (table->guards, lg_table_find_guard (table, entry->code));
  else
    g_ptr_array_remove (table->checks, lg_table_find_check (table, entry->code));
  lg_edits_delete (
      book->page, config, heading,
      lg_built_in_guard_find (entry->code) != NULL
          ? _ ("The built-in guard will take its place again.")
          : _ ("Jobs will no longer run it. To keep it for later, switch it off instead."));
}

static void
delete_waiver (LgRuleBook *book, const LgEntry *entry)
{
  LgTable *table;
  g_autoptr (LgConfig) config = dup_config (book, entry->table, &table);

  g_ptr_array_remove (table->waivers, lg_table_find_waiver (table, entry->code));
  save_with_toast (book->page, config, _ ("Waiver deleted"));
}

static void
show_job (LgRuleBook *book, const LgEntry *entry)
{
  lg_show_job (book->page, entry->job);
}

static gboolean
is_item (const LgTable *table, const LgEntry *entry)
{
  return (entry->kind == LG_ENTRY_RULE || entry->kind == LG_ENTRY_GUARD) && !entry->is_built_in;
}

static gboolean
is_own_check (const LgTable *table, const LgEntry *entry)
{
  return entry->kind == LG_ENTRY_CHECK && !entry->is_built_in;
}

static gboolean
is_own (const LgTable *table, const LgEntry *entry)
{
  return is_item (table, entry) || is_own_check (table, entry);
}

static gboolean
is_waiver (const LgTable *table, const LgEntry *entry)
{
  return entry->kind == LG_ENTRY_WAIVER;
}

static gboolean
is_lookup (const LgTable *table, const LgEntry *entry)
{
  return entry->constraint == &lg_lookup_constraint;
}

static gboolean
has_main_column (const LgTable *table, const LgEntry *entry)
{
  return is_item (table, entry) && lg_find_main_column (table, entry->code) != NULL;
}

static gboolean
has_count (const LgTable *table, const LgEntry *entry)
{
  return entry->count >= 0;
}

typedef struct
{
  const char *name;
  const char *label;
  void (*run) (LgRuleBook *book, const LgEntry *entry);
  gboolean (*suits) (const LgTable *table, const LgEntry *entry); /* NULL for all */
} Command;

static const Command commands[] = {
  { "edit", N_ ("Edit…"), lg_rule_book_edit },
  { "edit-column", N_ ("Edit Its Column…"), edit_column, is_lookup },
  { "copy-item", N_ ("Copy"), copy_item, is_item },
  { "copy-check", N_ ("Copy"), copy_check, is_own_check },
  { "apply", N_ ("Apply to Other Columns…"), apply_item, has_main_column },
  { "show-job", N_ ("Show Its Last Job"), show_job, has_count },
  { "show-xml", N_ ("Show XML"), show_xml, is_item },
  { "delete", N_ ("Delete…"), delete_entry, is_own },
  { "delete-waiver", N_ ("Delete"), delete_waiver, is_waiver },
};

void
lg_rule_book_fill_menu (LgRuleBook *book, const LgEntry *entry, GMenu *menu)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (commands[i].suits == NULL || commands[i].suits (get_table (book, entry->table), entry))
      {
        g_autofree char *action = g_strconcat ("page.", commands[i].name, NULL);
        g_autoptr (GMenuItem) item = g_menu_item_new (_ (commands[i].label), NULL);

        g_menu_item_set_action_and_target_value (item, action, lg_entry_to_target (entry));
        g_menu_append_item (menu, item);
      }
}

static void
run_command (GAction *action, GVariant *target, gpointer book)
{
  const LgEntry *entry = lg_rule_book_find_target (book, target);

  for (gsize i = 0; entry != NULL && i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].name, g_action_get_name (action)))
      {
        commands[i].run (book, entry);
        return;
      }
}

static void
add_rule (GSimpleAction *action, GVariant *table, gpointer data)
{
  const LgRuleBook *book = data;

  lg_show_gallery (
      book->page,
      get_table (book, table != NULL ? g_variant_get_string (table, NULL) : book->table), NULL);
}

static void
add_guard (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const LgRuleBook *book = data;

  lg_open_editor (book->page, book->table, "kind", "guard");
}

static void
edit_column_checks (GSimpleAction *action, GVariant *table, gpointer data)
{
  lg_edit_column_checks (((LgRuleBook *) data)->page, g_variant_get_string (table, NULL));
}

static void
take_offer (GSimpleAction *action, GVariant *id, gpointer data)
{
  const LgRuleBook *book = data;
  g_autoptr (GPtrArray) offers = lg_table_list_offers (get_table (book, book->table), NULL);

  for (guint i = 0; i < offers->len; i++)
    if (g_str_equal (((LgOffer *) offers->pdata[i])->id, g_variant_get_string (id, NULL)))
      lg_take_offer (book->page, get_table (book, book->table), offers->pdata[i]);
}

static void
take_guard (GSimpleAction *action, GVariant *code, gpointer data)
{
  const LgRuleBook *book = data;
  LgTable *table;
  g_autoptr (LgConfig) config = dup_config (book, book->table, &table);
  g_autoptr (GPtrArray) offers = lg_table_offer_guards (table);

  for (guint i = 0; i < offers->len; i++)
    if (g_str_equal (((LgGuard *) offers->pdata[i])->code, g_variant_get_string (code, NULL)))
      {
        lg_item_put ((LgItem){ .guard = offers->pdata[i] }, table);
        lg_edits_save (book->page, config, NULL, NULL);
      }
}

void
lg_rule_book_add_actions (LgRuleBook *book, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "add-rule", add_rule },          { "add-rule-to", add_rule, "s" },
    { "add-guard", add_guard },        { "column-checks", edit_column_checks, "s" },
    { "take-offer", take_offer, "s" }, { "take-guard", take_guard, "s" },
  };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), book);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GSimpleAction) action =
          g_simple_action_new (commands[i].name, G_VARIANT_TYPE (LG_ENTRY_TARGET));

      g_signal_connect (action, "activate", G_CALLBACK (run_command), book);
      g_action_map_add_action (actions, G_ACTION (action));
    }
}
