/* The audit log, newest first, with the selected entry's before and after. */
#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "core/lg-time-text.h"
#include "store/lg-audit.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-difference-view.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-verdict.h"

#define LG_TYPE_AUDIT_PAGE (lg_audit_page_get_type ())
G_DECLARE_FINAL_TYPE (LgAuditPage, lg_audit_page, LG, AUDIT_PAGE, LgPage)

#define ACTION_COLUMN 2

struct _LgAuditPage
{
  LgPage parent_instance;

  GtkStack *stack;
  GtkWidget *content;
  AdwStatusPage *status_page;
  GtkDropDown *type_choice;
  GtkDropDown *user_choice;
  GtkToggleButton *weakening_button;
  GtkEditable *since_entry;
  GtkEditable *until_entry;
  GtkWidget *date_hint;
  LgProgressRow *progress_row;
  LgGrid *grid;
  GtkLabel *title_label;
  GtkLabel *reason_label;
  LgVerdict *warning;
  LgDifferenceView *difference;

  LgWorker *worker;
  GPtrArray *entries; /* LgAuditEntry: the whole log */
  LgListing *listing; /* likewise; a row's origin is its entry's index */
};

G_DEFINE_FINAL_TYPE (LgAuditPage, lg_audit_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (audit, .id = "audit", .title = N_ ("Audit Log"), .section = LG_SECTION_TOOL,
                .get_type = lg_audit_page_get_type, .help = "window-tools.md#audit-log");

static const char *
get_effect (const LgAuditEntry *entry)
{
  static const LgChoice actions[] = {
    { "override", N_ ("Overridden") },
    { "add_history", N_ ("History added") },
    { "forget_history", N_ ("History forgotten") },
    { "commit", N_ ("Committed") },
    { "undo", N_ ("Undone") },
    { "compact", N_ ("Compacted") },
    { NULL },
  };
  int action = lg_choice_find (actions, entry->action);
  gboolean imported = g_str_equal (entry->action, "import");

  if (action >= 0)
    return _ (actions[action].label);
  if (entry->weakening != NULL)
    return _ ("Weakened by import");
  if (entry->before == NULL && entry->after == NULL)
    return entry->action;
  if (entry->before == NULL)
    return imported ? _ ("Added by import") : _ ("Added");
  if (entry->after == NULL)
    return imported ? _ ("Removed by import") : _ ("Removed");
  return imported ? _ ("Changed by import") : _ ("Changed");
}

static void
get_row (gpointer entries, guint32 origin, LgCell *cells)
{
  const LgAuditEntry *entry = g_ptr_array_index ((GPtrArray *) entries, origin);
  const char *texts[] = { entry->time,        entry->user,
                          get_effect (entry), lg_object_type_get_label (entry->object_type),
                          entry->object,      entry->reason };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    cells[i] = lg_cell_from_string (texts[i] != NULL ? texts[i] : "");
}

static void
mark_weakening (gpointer page, guint32 origin, guint column, LgMark *mark)
{
  const LgAuditEntry *entry = LG_AUDIT_PAGE (page)->entries->pdata[origin];

  if (column == ACTION_COLUMN && entry->weakening != NULL)
    *mark = (LgMark){ .kind = LG_MARK_WARNING, .tooltip = g_strdup (entry->weakening) };
}

static char *
dup_circumstances (const LgAuditEntry *entry)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (entry->time, utc);
  g_autofree char *when = lg_time_dup_text (time);
  g_autofree char *reason =
      entry->reason != NULL ? g_strdup_printf (_ ("Reason: %s"), entry->reason) : NULL;

  return g_strjoin (" · ", when, entry->user != NULL ? entry->user : "", reason, NULL);
}

static void
show_selected (LgAuditPage *self)
{
  guint32 origin;
  const LgAuditEntry *entry =
      lg_grid_get_selected (self->grid, &origin) ? self->entries->pdata[origin] : NULL;
  const char *weakening = entry != NULL ? entry->weakening : NULL;
  g_autofree char *title = NULL;
  g_autofree char *reason = NULL;

  if (entry == NULL)
    {
      gtk_label_set_text (self->title_label, _ ("Select an entry to see what it changed"));
      lg_difference_view_set (self->difference, "", NULL, NULL);
    }
  else
    {
      /* Translators: “Guard provider.mass_delete · Changed”. */
      title = g_strdup_printf (_ ("%s %s · %s"), lg_object_type_get_label (entry->object_type),
                               entry->object != NULL ? entry->object : "", get_effect (entry));
      reason = dup_circumstances (entry);
      gtk_label_set_text (self->title_label, title);
      lg_difference_view_set (self->difference, entry->object_type, entry->before, entry->after);
    }
  g_object_set (self->reason_label, "label", reason != NULL ? reason : "", "visible",
                reason != NULL, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->warning), weakening != NULL);
  lg_difference_view_set_weakening (self->difference, weakening != NULL);
  if (weakening != NULL)
    lg_verdict_set_text (self->warning, LG_TONE_WARNING, weakening, NULL);
}

/* Returns: (nullable): the entry's date as the log writes it. */
static char *
dup_date (GtkEditable *entry, gboolean *is_mistyped)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autofree char *midnight = g_strconcat (text, "T00:00:00Z", NULL);
  g_autoptr (GDateTime) date = g_date_time_new_from_iso8601 (midnight, NULL);

  if (date == NULL && *text != '\0')
    {
      gtk_widget_add_css_class (GTK_WIDGET (entry), "error");
      *is_mistyped = TRUE;
    }
  else
    gtk_widget_remove_css_class (GTK_WIDGET (entry), "error");
  return date != NULL ? g_date_time_format (date, "%F") : NULL;
}

static void
apply_filter (LgAuditPage *self)
{
  if (self->listing == NULL)
    return;

  const char *type = lg_drop_down_get_filter (self->type_choice);
  const char *user = lg_drop_down_get_filter (self->user_choice);
  gboolean is_mistyped = FALSE;
  g_autofree char *since = dup_date (self->since_entry, &is_mistyped);
  g_autofree char *until = dup_date (self->until_entry, &is_mistyped);
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = self->entries->len; i-- > 0;)
    {
      const LgAuditEntry *entry = self->entries->pdata[i];

      if ((type == NULL || g_str_equal (type, lg_object_type_get_label (entry->object_type)))
          && (user == NULL || g_strcmp0 (user, entry->user) == 0)
          && (entry->weakening != NULL || !gtk_toggle_button_get_active (self->weakening_button))
          && (since == NULL || strcmp (entry->time, since) >= 0)
          && (until == NULL || strncmp (entry->time, until, strlen (until)) <= 0))
        g_array_append_val (origins, i);
    }

  g_autoptr (LgListing) shown =
      lg_listing_select (self->listing, (const guint32 *) origins->data, origins->len);
  gtk_widget_set_visible (self->date_hint, is_mistyped);
  lg_grid_set_listing (self->grid, shown);
  if (origins->len > 0)
    lg_grid_select (self->grid, 0);
  show_selected (self);
}

/* The log only grows, so items are only ever added, and the choice stays. */
static void
offer (GtkDropDown *choice, GHashTable *seen, const char *text)
{
  GtkStringList *items = GTK_STRING_LIST (gtk_drop_down_get_model (choice));

  if (text == NULL || !g_hash_table_add (seen, (gpointer) text))
    return;
  for (guint i = 1; gtk_string_list_get_string (items, i) != NULL; i++)
    if (g_str_equal (gtk_string_list_get_string (items, i), text))
      return;
  gtk_string_list_append (items, text);
}

static void
show_entries (LgAuditPage *self, GPtrArray *entries)
{
  const char *titles[] = { _ ("Time (UTC)"), _ ("User"),   _ ("Action"), _ ("Type"),
                           _ ("Object"),     _ ("Reason"), NULL };
  g_autoptr (GHashTable) types = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) users = g_hash_table_new (g_str_hash, g_str_equal);

  g_clear_pointer (&self->listing, lg_listing_unref);
  for (guint i = 0; i < entries->len; i++)
    {
      LgAuditEntry *entry = entries->pdata[i];

      offer (self->type_choice, types, lg_object_type_get_label (entry->object_type));
      offer (self->user_choice, users, entry->user);
      g_strchomp (g_strdelimit (entry->time, "TZ", ' '));
    }
  self->entries = entries;
  self->listing = lg_listing_new (titles, NULL, entries->len, get_row, g_ptr_array_ref (entries),
                                  (GDestroyNotify) g_ptr_array_unref);
  apply_filter (self);
}

static gpointer
load_entries (LgWork *work, gpointer input, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_audit_list (project, NULL, error) : NULL;
}

static void
on_entries_loaded (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgAuditPage *self = owner;
  GPtrArray *entries = result;
  gboolean has_entries = error == NULL && entries->len > 0;

  if (error != NULL)
    lg_status_page_set_error (self->status_page, _ ("The Audit Log Was Not Read"), error);
  else if (!has_entries)
    g_object_set (self->status_page, "icon-name", lg_page_info_audit.icon_name, "title",
                  _ ("Nothing Has Been Changed Yet"), "description",
                  _ ("Every change to tables, rules and sources is recorded here, and so is each "
                     "override, commit and undo."),
                  NULL);
  else if (self->entries == NULL || entries->len != self->entries->len)
    show_entries (self, entries);
  gtk_stack_set_visible_child (self->stack,
                               has_entries ? self->content : GTK_WIDGET (self->status_page));
}

static void
reload (LgPage *page)
{
  static const LgWorkType type = { load_entries, on_entries_loaded, NULL,
                                   (GDestroyNotify) g_ptr_array_unref };

  lg_worker_run (LG_AUDIT_PAGE (page)->worker, &type, lg_page_get_project_path (page), NULL);
}

static void
lg_audit_page_enter (LgPage *page, GVariant *argument)
{
  reload (page);
}

static void
lg_audit_page_dispose (GObject *object)
{
  g_clear_pointer (&LG_AUDIT_PAGE (object)->listing, lg_listing_unref);
  lg_template_dispose (object);
}

static void
lg_audit_page_class_init (LgAuditPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  LG_PAGE_CLASS (klass)->data_changed = reload;
  G_OBJECT_CLASS (klass)->dispose = lg_audit_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_audit_page_enter;

  g_type_ensure (LG_TYPE_DIFFERENCE_VIEW);
  g_type_ensure (LG_TYPE_VERDICT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/audit/lg-audit-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, stack);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, content);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, status_page);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, type_choice);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, user_choice);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, weakening_button);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, warning);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, since_entry);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, until_entry);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, date_hint);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, grid);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, title_label);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, reason_label);
  gtk_widget_class_bind_template_child (widget_class, LgAuditPage, difference);
  gtk_widget_class_bind_template_callback (widget_class, apply_filter);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
}

static void
lg_audit_page_init (LgAuditPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new (self);
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Reading the audit log…"));
  lg_grid_set_mark_func (self->grid, mark_weakening, self);
  lg_grid_set_empty_text (self->grid, _ ("No entries match the filters."));
}
