/* Every rule, constraint, file rule, guard and waiver of the project. Its argument is an a{sv}:
 *
 *   table (s)   the table to show; without it, the page stays as it was
 *   code (s)    one of its entries, as findings name it, to select and scroll to
 *   edit (b)    opens that entry too
 *   show (s)    a filter: "rules", "constraints", "checks", "guards", "waivers" or "off"
 *   column (s)  opens Add Rule on this column
 */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "pages/rules/lg-rule-book.h"
#include "pages/rules/lg-rule-dialogs.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-side-list.h"
#include "widgets/lg-table-list.h"
#include "widgets/lg-undo-buttons.h"

#define FIRST_LIMIT 40

#define LG_TYPE_RULES_PAGE (lg_rules_page_get_type ())
G_DECLARE_FINAL_TYPE (LgRulesPage, lg_rules_page, LG, RULES_PAGE, LgPage)

struct _LgRulesPage
{
  LgPage parent_instance;

  GtkStack *states;
  GtkWidget *add_buttons;
  GtkListBox *list;
  GtkEditable *search;
  GtkDropDown *filter;
  GtkScrolledWindow *scroller;
  LgForm *form;

  GSimpleActionGroup *actions;
  LgWorker *counter;
  gint64 counted; /* the latest job that the counts are from */
  LgRuleBook book;
  gboolean is_setting; /* the page, not the user, is changing a control */
  guint reveal_tick;
};

typedef struct
{
  GStrv tables;
  gint64 after;
} Counting;

G_DEFINE_FINAL_TYPE (LgRulesPage, lg_rules_page, LG_TYPE_PAGE)

/* The row has no place until the frame after it was made. */
static gboolean
reveal_selected (GtkWidget *page, GdkFrameClock *clock, gpointer data)
{
  LgRulesPage *self = LG_RULES_PAGE (page);
  GtkWidget *row = self->book.selected_row;
  GtkAdjustment *position = gtk_scrolled_window_get_vadjustment (self->scroller);
  graphene_rect_t bounds;

  if (row != NULL && gtk_widget_get_mapped (row) && gtk_widget_get_height (row) == 0)
    return G_SOURCE_CONTINUE;
  if (row != NULL && gtk_widget_compute_bounds (row, GTK_WIDGET (self->form), &bounds))
    {
      lg_set_scroll_to_focus (row, FALSE);
      gtk_widget_grab_focus (row);
      lg_set_scroll_to_focus (row, TRUE);
      gtk_adjustment_set_value (position,
                                bounds.origin.y - gtk_adjustment_get_page_size (position) / 3);
    }
  self->reveal_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
show_entries (LgRulesPage *self)
{
  gboolean has_table = self->book.table != NULL;

  gtk_widget_set_visible (self->add_buttons, has_table);
  lg_action_map_enable (self->actions, "add-rule", has_table);
  lg_action_map_enable (self->actions, "add-guard", has_table);
  lg_page_set_subtitle (LG_PAGE (self), self->book.table);
  if (!lg_rule_book_update (&self->book))
    lg_form_show (self->form, lg_rule_book_build, &self->book);
}

static void
show_from_top (LgRulesPage *self)
{
  g_strfreev (self->book.search);
  self->book.search = lg_entry_split_search (gtk_editable_get_text (self->search));
  self->book.filter = gtk_drop_down_get_selected (self->filter);
  self->book.limit = FIRST_LIMIT;
  g_clear_pointer (&self->book.selected, g_free);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  if (!self->is_setting)
    show_entries (self);
}

/* The entry tells of a change after a pause, also of one that the page made itself. */
static void
on_search_changed (LgRulesPage *self)
{
  g_auto (GStrv) words = lg_entry_split_search (gtk_editable_get_text (self->search));

  if (!g_strv_equal ((const char *const *) words, (const char *const *) self->book.search))
    show_from_top (self);
}

static void
on_row_selected (LgRulesPage *self, GtkListBoxRow *row)
{
  if (self->is_setting || row == NULL
      || g_strcmp0 (lg_table_row_get_name (row), self->book.table) == 0)
    return;
  lg_set_text (&self->book.table, lg_table_row_get_name (row));
  show_from_top (self);
}

static void
counting_free (gpointer counting)
{
  g_strfreev (((Counting *) counting)->tables);
  g_free (counting);
}

static gpointer
find_last_counts (LgWork *work, gpointer input, GError **error)
{
  const Counting *counting = input;
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_history_find_last_counts (
             project, (const char *const *) counting->tables, counting->after, error)
                         : NULL;
}

static void
on_counted (gpointer owner, gpointer input, gpointer found, const GError *error)
{
  LgRulesPage *self = owner;
  GHashTableIter iter;
  gpointer table, counts;

  if (found == NULL || g_hash_table_size (found) == 0)
    return;
  g_hash_table_iter_init (&iter, found);
  while (g_hash_table_iter_next (&iter, &table, &counts))
    {
      self->counted = MAX (self->counted, ((LgLastCounts *) counts)->job);
      g_hash_table_iter_steal (&iter);
      g_hash_table_replace (self->book.counts, table, counts);
    }
  g_hash_table_remove_all (self->book.entries);
  if (gtk_widget_get_root (owner) != NULL && !lg_rule_book_update (&self->book))
    lg_form_refresh (self->form);
}

static void
start_counting (LgRulesPage *self, const LgConfig *config)
{
  static const LgWorkType type = { find_last_counts, on_counted, counting_free,
                                   (GDestroyNotify) g_hash_table_unref };
  Counting *counting = g_new (Counting, 1);

  *counting = (Counting){ g_new0 (char *, config->tables->len + 1), self->counted };
  for (guint i = 0; i < config->tables->len; i++)
    counting->tables[i] = g_strdup (((LgTable *) config->tables->pdata[i])->name);
  lg_worker_run (self->counter, &type, lg_page_get_project_path (self), counting);
}

static void
show_project (LgRulesPage *self)
{
  const LgConfig *config;

  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  config = lg_edits_get_config (GTK_WIDGET (self));
  if (config->tables->len == 1)
    lg_set_text (&self->book.table, ((LgTable *) config->tables->pdata[0])->name);
  else if (lg_config_find_table (config, self->book.table) == NULL)
    g_clear_pointer (&self->book.table, g_free);
  g_hash_table_remove_all (self->book.entries);
  gtk_stack_set_visible_child_name (self->states, config->tables->len > 0 ? "rules" : "empty");
  self->is_setting = TRUE;
  lg_table_list_show (self->list, config, config->tables->len > 1 ? _ ("All Tables") : NULL,
                      self->book.table);
  self->is_setting = FALSE;
  show_entries (self);
  start_counting (self, config);
}

static void
lg_rules_page_data_changed (LgPage *page)
{
  show_project (LG_RULES_PAGE (page));
}

static guint
find_filter (const char *name)
{
  static const char *const names[] = { "",       "rules",   "constraints", "checks",
                                       "guards", "waivers", "off" };

  G_STATIC_ASSERT (G_N_ELEMENTS (names) == LG_FILTER_SWITCHED_OFF + 1);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_strcmp0 (name, names[i]) == 0)
      return i;
  return LG_FILTER_NONE;
}

/* Some findings have a code of their own, KIND:SUBJECT, though they come from another entry. */
static const LgEntry *
find_cause (LgRuleBook *book, const char *table, const char *code)
{
  const guint kinds = ~(1U << LG_ENTRY_WAIVER);
  const LgEntry *entry = lg_rule_book_find (book, table, kinds, code);
  const char *subject = strchr (code, ':');
  g_autofree char *reference = g_strconcat ("reference", subject, NULL);

  if (entry != NULL || subject == NULL)
    return entry;
  return lg_rule_book_find (book, table, kinds,
                            g_str_has_prefix (code, "parent_rejected:") ? reference : subject + 1);
}

static void
lg_rules_page_enter (LgPage *page, GVariant *argument)
{
  LgRulesPage *self = LG_RULES_PAGE (page);
  g_auto (GVariantDict) asked = G_VARIANT_DICT_INIT (argument);
  g_autofree char *name = NULL, *code = NULL, *filter = NULL, *column = NULL;
  const LgEntry *entry = NULL;
  const LgTable *table;
  gboolean edits = FALSE, returns;

  g_variant_dict_lookup (&asked, "table", "s", &name);
  g_variant_dict_lookup (&asked, "code", "s", &code);
  g_variant_dict_lookup (&asked, "edit", "b", &edits);
  g_variant_dict_lookup (&asked, "show", "s", &filter);
  g_variant_dict_lookup (&asked, "column", "s", &column);
  table = lg_config_find_table (lg_edits_get_config (GTK_WIDGET (self)), name);
  g_hash_table_remove_all (self->book.dropped);
  g_hash_table_remove_all (self->book.entries);

  /* The way back from the editor finds the list as it was left. */
  returns = code != NULL && !edits && g_strcmp0 (code, self->book.selected) == 0
            && g_strcmp0 (name, self->book.selected_table) == 0;
  g_clear_pointer (&self->book.selected, g_free);
  lg_set_text (&self->book.selected_table, name);
  if ((table != NULL || filter != NULL) && !returns)
    {
      self->is_setting = TRUE;
      lg_set_text (&self->book.table, name);
      gtk_editable_set_text (self->search, "");
      gtk_drop_down_set_selected (self->filter, find_filter (filter));
      show_from_top (self);
      self->is_setting = FALSE;
    }
  if (table != NULL && code != NULL && (entry = find_cause (&self->book, name, code)) != NULL)
    self->book.selected = g_strdup (entry->code);
  show_project (self);
  if (entry != NULL && self->reveal_tick == 0)
    self->reveal_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_selected, NULL, NULL);
  if (entry != NULL && edits)
    lg_rule_book_edit (&self->book, find_cause (&self->book, name, code));
  else if (table != NULL && column != NULL)
    lg_show_gallery (GTK_WIDGET (self), table, column);
}

static void
show_more (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LgRulesPage *self = data;

  self->book.limit *= 2;
  lg_form_queue_rebuild (self->form);
}

static void
show_all_tables (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LgRulesPage *self = data;

  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
lg_rules_page_constructed (GObject *object)
{
  LgRulesPage *self = LG_RULES_PAGE (object);

  G_OBJECT_CLASS (lg_rules_page_parent_class)->constructed (object);
  lg_page_add_undo_buttons (LG_PAGE (self), G_ACTION_MAP (self->actions));
  g_signal_connect_object (lg_session_get_edits (lg_page_get_session (LG_PAGE (self))), "refused",
                           G_CALLBACK (show_project), self, G_CONNECT_SWAPPED);
}

static void
lg_rules_page_dispose (GObject *object)
{
  LgRulesPage *self = LG_RULES_PAGE (object);

  self->is_setting = TRUE;
  g_clear_weak_pointer (&self->book.selected_row);
  g_clear_object (&self->actions);
  lg_template_dispose (object);
}

static void
lg_rules_page_finalize (GObject *object)
{
  LgRuleBook *book = &LG_RULES_PAGE (object)->book;

  g_free (book->table);
  g_free (book->selected_table);
  g_free (book->selected);
  g_free (book->shape);
  g_ptr_array_unref (book->rows);
  g_strfreev (book->search);
  g_hash_table_unref (book->counts);
  g_hash_table_unref (book->dropped);
  g_hash_table_unref (book->entries);
  G_OBJECT_CLASS (lg_rules_page_parent_class)->finalize (object);
}

static void
lg_rules_page_class_init (LgRulesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_rules_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_rules_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = lg_rules_page_finalize;
  LG_PAGE_CLASS (klass)->data_changed = lg_rules_page_data_changed;
  LG_PAGE_CLASS (klass)->enter = lg_rules_page_enter;

  g_type_ensure (LG_TYPE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/rules/lg-rules-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgRulesPage, states);
  gtk_widget_class_bind_template_child (widget_class, LgRulesPage, add_buttons);
  gtk_widget_class_bind_template_child (widget_class, LgRulesPage, list);
  gtk_widget_class_bind_template_child (widget_class, LgRulesPage, search);
  gtk_widget_class_bind_template_child (widget_class, LgRulesPage, filter);
  gtk_widget_class_bind_template_child (widget_class, LgRulesPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, LgRulesPage, form);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
}

static GHashTable *
create_table_map (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static void
lg_rules_page_init (LgRulesPage *self)
{
  static const GActionEntry entries[] = {
    { "show-more", show_more },
    { "all-tables", show_all_tables },
  };

  self->book = (LgRuleBook){ .page = GTK_WIDGET (self),
                             .search = g_new0 (char *, 1),
                             .limit = FIRST_LIMIT,
                             .rows = g_ptr_array_new_with_free_func (g_free),
                             .counts = create_table_map ((GDestroyNotify) lg_last_counts_free),
                             .dropped = create_table_map ((GDestroyNotify) lg_table_free),
                             .entries = create_table_map ((GDestroyNotify) g_ptr_array_unref) };
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_side_list_init (self->list);
  g_signal_connect_swapped (self->filter, "notify::selected", G_CALLBACK (show_from_top), self);
  self->counter = lg_worker_new (self);
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  lg_rule_book_add_actions (&self->book, G_ACTION_MAP (self->actions));
  lg_page_set_actions (LG_PAGE (self), G_ACTION_GROUP (self->actions));
}

LG_DEFINE_PAGE (rules, .id = "rules", .title = N_ ("Rules"), .icon_name = "emblem-ok-symbolic",
                .section = LG_SECTION_SET_UP, .position = 5, .get_type = lg_rules_page_get_type,
                .help = "editor.md#the-rules-page");
