/* The list of the Rules page. A row is a few dozen widgets, so only so many are made. */
#include "config.h"

#include "pages/rules/lg-rule-book.h"

#include <glib/gi18n-lib.h>

#include "core/lg-item.h"
#include "model/lg-entities.h"
#include "pages/rules/lg-rule-dialogs.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define N_FIRST_OFFERS 4
#define COUNT_WIDTH 44
#define SWITCH_WIDTH 48

/* An entry's row, and those of its parts that can change. */
typedef struct
{
  AdwActionRow *row;
  GtkWidget *tag;
  GtkWidget *count_slot;
  GtkWidget *toggle; /* or NULL */
} Row;

static const struct
{
  const char *title;
  const char *about;
} kinds[LG_N_ENTRY_KINDS] = {
  [LG_ENTRY_RULE] = { N_ ("Row Rules"), N_ ("Each judges one row at a time.") },
  [LG_ENTRY_CONSTRAINT] = { N_ ("Column Constraints"),
                            N_ ("These are among the settings of their columns.") },
  [LG_ENTRY_CHECK] = { N_ ("File Rules"),
                       N_ ("Each judges a whole extract, often against its source’s last one.") },
  [LG_ENTRY_GUARD] = { N_ ("Guards"),
                       N_ ("A guard counts changes to stored rows, and stops a job that makes too "
                           "many.") },
  [LG_ENTRY_WAIVER] = { N_ ("Waivers"),
                        N_ ("These are accepted exceptions. To add one, select a finding and "
                            "choose Accept with a Reason.") },
};

const GPtrArray *
lg_rule_book_get_entries (LgRuleBook *book, const LgTable *table)
{
  GPtrArray *entries = g_hash_table_lookup (book->entries, table->name);

  if (entries == NULL)
    {
      entries = lg_table_list_entries (table, g_hash_table_lookup (book->counts, table->name),
                                       g_hash_table_lookup (book->dropped, table->name));
      g_hash_table_insert (book->entries, g_strdup (table->name), entries);
    }
  return entries;
}

const LgEntry *
lg_rule_book_find (LgRuleBook *book, const char *table, guint kind_set, const char *code)
{
  const LgTable *own = lg_config_find_table (lg_edits_get_config (book->page), table);
  const GPtrArray *entries = own != NULL ? lg_rule_book_get_entries (book, own) : NULL;

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const LgEntry *entry = entries->pdata[i];

      if ((kind_set & 1U << entry->kind) != 0 && g_str_equal (entry->code, code))
        return entry;
    }
  return NULL;
}

GVariant *
lg_entry_to_target (const LgEntry *entry)
{
  return g_variant_new (LG_ENTRY_TARGET, entry->table, entry->kind, entry->code);
}

const LgEntry *
lg_rule_book_find_target (LgRuleBook *book, GVariant *target)
{
  const char *table, *code;
  guint kind;

  g_variant_get (target, "(&su&s)", &table, &kind, &code);

  /* A save may be under way, so it is looked for in the configuration as that will be. */
  g_hash_table_remove (book->entries, table);
  return lg_rule_book_find (book, table, 1U << kind, code);
}

static const LgEntry *
find_entry_of (LgRuleBook *book, gpointer inside)
{
  GtkWidget *row = gtk_widget_get_ancestor (inside, ADW_TYPE_ACTION_ROW);

  return lg_rule_book_find_target (book,
                                   gtk_actionable_get_action_target_value (GTK_ACTIONABLE (row)));
}

static void
on_switched (GtkSwitch *toggle, GParamSpec *pspec, LgRuleBook *book)
{
  const LgEntry *entry = find_entry_of (book, toggle);

  if (entry != NULL)
    lg_rule_book_switch (book, entry, gtk_switch_get_active (toggle));
}

static void
create_menu (GtkMenuButton *button, gpointer book)
{
  const LgEntry *entry = find_entry_of (book, button);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (entry != NULL)
    lg_rule_book_fill_menu (book, entry, menu);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

/* Sinks @target (nullable). */
static AdwActionRow *
add_link (LgForm *form, const char *title, const char *subtitle, const char *action,
          GVariant *target)
{
  GtkWidget *row = lg_form_add_row (form, title, subtitle);

  g_object_set (row, "activatable", TRUE, "title-lines", 2, "subtitle-lines", 3, "action-target",
                target, "action-name", action, NULL);
  return ADW_ACTION_ROW (row);
}

static GtkWidget *
add_tag (AdwActionRow *row, const char *text)
{
  GtkWidget *tag = g_object_new (GTK_TYPE_LABEL, "label", text, "justify", GTK_JUSTIFY_RIGHT,
                                 "css-classes", (const char *[]){ "note", NULL }, NULL);

  adw_action_row_add_suffix (row, tag);
  return tag;
}

/* Keeps the parts of all rows in line, whichever of them a row lacks. */
static GtkWidget *
add_slot (AdwActionRow *row, int width)
{
  GtkWidget *slot = g_object_new (ADW_TYPE_BIN, "width-request", width, NULL);

  adw_action_row_add_suffix (row, slot);
  return slot;
}

static GtkWidget *
create_count (const LgEntry *entry)
{
  g_autofree char *number = lg_count_format (entry->count);
  g_autofree char *job = g_strdup_printf ("%" G_GINT64_FORMAT, entry->job);
  g_autofree char *meaning = g_strdup_printf (
      ngettext ("%s finding in job %s", "%s findings in job %s", entry->count), number, job);
  gboolean stands_out = entry->count > 0 && entry->kind != LG_ENTRY_WAIVER;
  GtkWidget *label = lg_badge_new (number);

  g_object_set (label, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_CENTER, "tooltip-text", meaning,
                NULL);
  gtk_widget_add_css_class (label, stands_out ? "found" : "dim-label");
  lg_set_accessible_name (label, meaning);
  return label;
}

static gboolean
is_selected (const LgRuleBook *book, const LgEntry *entry)
{
  return entry->kind != LG_ENTRY_WAIVER && g_strcmp0 (entry->code, book->selected) == 0
         && g_str_equal (entry->table, book->selected_table);
}

static void
update_row (LgRuleBook *book, const Row *row, const LgEntry *entry)
{
  adw_action_row_set_subtitle (row->row, entry->summary);
  gtk_label_set_text (GTK_LABEL (row->tag), entry->consequence);
  adw_bin_set_child (ADW_BIN (row->count_slot), entry->count >= 0 ? create_count (entry) : NULL);
  if (row->toggle == NULL || gtk_switch_get_active (GTK_SWITCH (row->toggle)) == entry->enabled)
    return;
  g_signal_handlers_block_by_func (row->toggle, on_switched, book);
  gtk_switch_set_active (GTK_SWITCH (row->toggle), entry->enabled);
  g_signal_handlers_unblock_by_func (row->toggle, on_switched, book);
}

static void
add_entry (LgForm *form, LgRuleBook *book, const LgEntry *entry)
{
  g_autofree char *switch_name = g_strdup_printf (_ ("Enable %s"), entry->title);
  g_autofree char *menu_name = g_strdup_printf (_ ("Menu for %s"), entry->title);
  AdwActionRow *row =
      add_link (form, entry->title, entry->summary, "page.edit", lg_entry_to_target (entry));
  GtkWidget *menu = lg_icon_menu_new ("view-more-symbolic", menu_name, NULL);
  Row *parts = g_new0 (Row, 1);
  GtkWidget *slot;

  parts->row = row;
  parts->tag = add_tag (row, NULL);
  parts->count_slot = add_slot (row, COUNT_WIDTH);
  slot = add_slot (row, SWITCH_WIDTH);
  if (entry->has_switch)
    {
      parts->toggle = lg_switch_new (switch_name, entry->enabled);
      g_signal_connect (parts->toggle, "notify::active", G_CALLBACK (on_switched), book);
      adw_bin_set_child (ADW_BIN (slot), parts->toggle);
    }
  update_row (book, parts, entry);
  g_ptr_array_add (book->rows, parts);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (menu), create_menu, book, NULL);
  adw_action_row_add_suffix (row, menu);
  if (is_selected (book, entry))
    {
      gtk_widget_add_css_class (GTK_WIDGET (row), "led-to");
      g_set_weak_pointer (&book->selected_row, GTK_WIDGET (row));
    }
}

static gboolean
is_wanted (const LgRuleBook *book, const LgEntry *entry)
{
  return (book->filter == LG_FILTER_SWITCHED_OFF
              ? !entry->enabled
              : book->filter == LG_FILTER_NONE || book->filter == 1 + entry->kind)
         && lg_entry_matches (entry, book->search);
}

static void
add_group_action (LgForm *form, const char *label, const char *action, const char *table)
{
  GtkWidget *button = lg_form_add_group_button (form, label, NULL);

  g_object_set (button, "action-target", g_variant_new_string (table), "action-name", action, NULL);
}

static void
add_more (LgForm *form)
{
  adw_action_row_add_suffix (add_link (form, _ ("Show More"), NULL, "page.show-more", NULL),
                             gtk_image_new_from_icon_name ("pan-down-symbolic"));
}

static void
add_first_offers (LgForm *form, const LgTable *table)
{
  g_autoptr (GPtrArray) offers = lg_table_list_offers (table, NULL);

  lg_form_add_group (form, _ ("No Row Rules Yet"),
                     _ ("Start with one of these. Add Rule has many more."));
  for (guint i = 0; i < N_FIRST_OFFERS; i++)
    {
      const LgOffer *offer = offers->pdata[i];
      AdwActionRow *row = add_link (form, offer->title, offer->example, "page.take-offer",
                                    g_variant_new_string (offer->id));

      lg_row_show_fit (row, offer);
      adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("list-add-symbolic"));
    }
}

static void
build_guard_offers (LgForm *form, gpointer data)
{
  const LgRuleBook *book = data;
  g_autoptr (GPtrArray) offers =
      lg_table_offer_guards (lg_config_find_table (lg_edits_get_config (book->page), book->table));

  gtk_widget_set_visible (GTK_WIDGET (form), offers->len > 0);
  if (offers->len > 0)
    lg_form_add_group (form, _ ("Ready-Made Guards"),
                       _ ("These suit this table’s columns. Click one to add it."));
  for (guint i = 0; i < MIN (offers->len, book->limit); i++)
    {
      LgItem item = { .guard = offers->pdata[i] };
      g_autofree char *summary = lg_item_describe (item);
      g_autofree char *consequence = lg_item_dup_consequence (item);
      AdwActionRow *row = add_link (form, lg_item_get_title (item), summary, "page.take-guard",
                                    g_variant_new_string (item.guard->code));

      add_tag (row, consequence);
      adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("list-add-symbolic"));
    }
  if (offers->len > book->limit)
    add_more (form);
}

/* Returns: whether it added anything. */
static gboolean
add_kind (LgForm *form, LgRuleBook *book, const LgTable *table, LgEntryKind kind)
{
  const GPtrArray *entries = lg_rule_book_get_entries (book, table);
  gboolean is_whole =
      book->search[0] == NULL && (book->filter == LG_FILTER_NONE || book->filter == 1 + kind);
  guint n_wanted = 0, n_added = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      const LgEntry *entry = entries->pdata[i];

      if (entry->kind != kind || !is_wanted (book, entry))
        continue;
      if (n_wanted++ == 0)
        lg_form_add_group (form, _ (kinds[kind].title), _ (kinds[kind].about));
      if (n_wanted <= book->limit || is_selected (book, entry))
        {
          add_entry (form, book, entry);
          n_added++;
        }
    }
  if (n_added < n_wanted)
    add_more (form);
  if (!is_whole)
    return n_added > 0;
  if (kind == LG_ENTRY_RULE && n_added == 0)
    add_first_offers (form, table);
  else if (n_added == 0)
    {
      lg_form_add_group (form, _ (kinds[kind].title), _ (kinds[kind].about));
      lg_form_add_note (form, _ ("This table has none."));
    }
  if (kind == LG_ENTRY_CHECK)
    add_group_action (form, _ ("For Each _Column…"), "page.column-checks", table->name);
  if (kind == LG_ENTRY_GUARD)
    {
      /* They have a form of their own, since a constraint's switch can change them. */
      book->offers = g_object_new (LG_TYPE_FORM, NULL);
      gtk_box_append (GTK_BOX (form), GTK_WIDGET (book->offers));
      lg_form_show (book->offers, build_guard_offers, book);
    }
  return TRUE;
}

static void
add_table_heading (LgForm *form, const LgTable *table)
{
  g_autofree char *name = g_strdup_printf (_ ("Add Rule to %s"), table->name);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (_ ("Add Rule")),
                                    "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set (button, "action-target", g_variant_new_string (table->name), "action-name",
                "page.add-rule-to", NULL);
  lg_set_accessible_name (button, name);
  adw_preferences_group_set_header_suffix (
      lg_form_add_group (form, table->name, table->description), button);
}

/* Tables beyond the limit are not even described. */
static gboolean
add_all_tables (LgForm *form, LgRuleBook *book, const LgConfig *config)
{
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);
  guint n_added = 0;

  for (guint t = 0; t < tables->len; t++)
    {
      const GPtrArray *entries = lg_rule_book_get_entries (book, tables->pdata[t]);
      guint n_before = n_added;

      for (guint i = 0; i < entries->len; i++)
        {
          if (!is_wanted (book, entries->pdata[i]))
            continue;
          if (n_added == book->limit)
            {
              lg_form_add_group (form, NULL, NULL);
              add_more (form);
              return TRUE;
            }
          if (n_added++ == n_before)
            add_table_heading (form, tables->pdata[t]);
          add_entry (form, book, entries->pdata[i]);
        }
    }
  return n_added > 0;
}

/* Returns: (transfer container) (element-type LgEntry): those that the search and the filter let
 * through; of all tables, only until there are more than can be shown. */
static GPtrArray *
list_wanted (LgRuleBook *book)
{
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (lg_edits_get_config (book->page));
  GPtrArray *wanted = g_ptr_array_new ();

  for (guint t = 0; t < tables->len && wanted->len <= book->limit; t++)
    {
      const LgTable *table = tables->pdata[t];
      const GPtrArray *entries = book->table == NULL || g_str_equal (book->table, table->name)
                                     ? lg_rule_book_get_entries (book, table)
                                     : NULL;

      for (guint i = 0; entries != NULL && i < entries->len; i++)
        if (is_wanted (book, entries->pdata[i]))
          g_ptr_array_add (wanted, entries->pdata[i]);
    }
  return wanted;
}

static char *
dup_shape (LgRuleBook *book)
{
  const LgConfig *config = lg_edits_get_config (book->page);
  const LgTable *table = lg_config_find_table (config, book->table);
  g_autoptr (GPtrArray) wanted = list_wanted (book);
  g_autofree char *search = g_strjoinv (" ", book->search);
  GString *shape = g_string_new (book->table);

  g_string_append_printf (shape, "\n%s\n%u %u %u", search, book->filter, book->limit,
                          config->tables->len);
  for (guint i = 0; table != NULL && i < table->columns->len; i++)
    g_string_append_printf (shape, "\n%s %d", lg_table_get_column (table, i)->name,
                            lg_table_get_column (table, i)->type);
  for (guint i = 0; i < wanted->len; i++)
    {
      const LgEntry *entry = wanted->pdata[i];
      const char *about = lg_config_find_table (config, entry->table)->description;

      g_string_append_printf (shape, "\n%s\n%s\n%s\n%s\n%d %d %d", entry->table,
                              about != NULL ? about : "", entry->code, entry->title, entry->kind,
                              entry->has_switch, is_selected (book, entry));
    }
  return g_string_free (shape, FALSE);
}

gboolean
lg_rule_book_update (LgRuleBook *book)
{
  g_autofree char *shape = dup_shape (book);

  if (g_strcmp0 (shape, book->shape) != 0)
    return FALSE;
  for (guint i = 0; i < book->rows->len; i++)
    {
      const Row *row = book->rows->pdata[i];
      const char *table, *code;
      guint kind;

      g_variant_get (gtk_actionable_get_action_target_value (GTK_ACTIONABLE (row->row)), "(&su&s)",
                     &table, &kind, &code);
      update_row (book, row, lg_rule_book_find (book, table, 1U << kind, code));
    }
  if (book->offers != NULL)
    lg_form_refresh (book->offers);
  return TRUE;
}

void
lg_rule_book_build (LgForm *form, gpointer data)
{
  LgRuleBook *book = data;
  const LgConfig *config = lg_edits_get_config (book->page);
  const LgTable *table = lg_config_find_table (config, book->table);
  gboolean has_rows;

  g_free (book->shape);
  book->shape = dup_shape (book);
  book->offers = NULL;
  g_ptr_array_set_size (book->rows, 0);
  has_rows = table == NULL && add_all_tables (form, book, config);
  for (LgEntryKind kind = 0; table != NULL && kind < LG_N_ENTRY_KINDS; kind++)
    has_rows |= add_kind (form, book, table, kind);
  if (!has_rows)
    lg_form_add_note (form, book->search[0] != NULL ? _ ("Nothing here matches the search.")
                            : book->filter == LG_FILTER_SWITCHED_OFF
                                ? _ ("Nothing here is switched off.")
                                : _ ("No table has any."));
  if (table != NULL && book->search[0] != NULL && config->tables->len > 1)
    {
      lg_form_add_group (form, NULL, NULL);
      adw_action_row_add_suffix (
          add_link (form, _ ("Search All Tables"), NULL, "page.all-tables", NULL),
          gtk_image_new_from_icon_name ("go-next-symbolic"));
    }
}
