#include "views/changes/lg-changes-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "job/recorded/lg-entity.h"
#include "views/changes/lg-change-list.h"
#include "views/changes/lg-entity-window.h"
#include "views/changes/lg-rejected-rows.h"
#include "widgets/grid/lg-grid-export.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-basics.h"

typedef struct
{
  LgResult *result; /* owns the table, and what the filter points to */
  const LgTableResult *table;
  LgChangeFilter filter;
  gboolean *changed;  /* for each column */
  LgListing *updates; /* of a comparison; or NULL */
} Query;

struct _LgChangesView
{
  AdwBin parent_instance;

  LgChangeList *list;
  GtkLabel *title;
  GtkLabel *note;
  GtkWidget *guard_button;
  GtkCheckButton *changed_only;
  LgProgressRow *listing_row;
  LgProgressRow *exporting_row;
  LgGrid *grid;
  GtkWidget *entity_button;
  GtkLabel *cause;

  LgResult *result;
  const LgTableResult *table;
  LgFileDiff *diff;      /* that the result belongs to; or NULL */
  LgChangeFilter filter; /* of the rows in the grid */
  gboolean *changed;
  LgWorker *worker;
  LgWorker *exporter;
  gboolean is_of_project;
};

G_DEFINE_FINAL_TYPE (LgChangesView, lg_changes_view, ADW_TYPE_BIN)

static void
query_free (gpointer data)
{
  Query *query = data;

  lg_result_unref (query->result);
  lg_listing_unref (query->updates);
  g_free (query->changed);
  g_free (query);
}

static gboolean
lists_updates (const LgChangeFilter *filter)
{
  return !filter->rejected && filter->kind == LG_CHANGE_UPDATED;
}

static void
add_column (GArray *columns, gboolean *added, int column)
{
  if (column < 0 || added[column])
    return;
  added[column] = TRUE;
  g_array_append_val (columns, column);
}

/* The key comes first, then the column that was asked about, then those that change most. */
static GArray *
list_columns (LgChangesView *self)
{
  const LgChangeSet *set = self->table->changes;
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) by_count = lg_changed_columns_sort (self->table);
  g_autofree gboolean *added = g_new0 (gboolean, set->n_columns);
  gboolean all = lists_updates (&self->filter)
                     ? !gtk_check_button_get_active (self->changed_only)
                     : self->filter.kind != LG_CHANGE_ADDED || !set->keys_only;

  for (guint i = 0; i < set->n_key; i++)
    add_column (columns, added, (int) set->key[i]);
  if (self->filter.column != NULL)
    add_column (columns, added, lg_change_set_find_column (set, self->filter.column->column));
  for (guint i = 0; i < by_count->len && !all && lists_updates (&self->filter); i++)
    {
      int column = lg_change_set_find_column (
          set, ((LgColumnChanges *) g_ptr_array_index (by_count, i))->column);

      if (column >= 0 && self->changed[column])
        add_column (columns, added, column);
    }
  for (guint i = 0; i < set->n_columns; i++)
    if (all || self->changed[i])
      add_column (columns, added, (int) i);
  for (guint i = columns->len; self->diff != NULL && lists_updates (&self->filter) && i-- > 0;)
    {
      guint column = g_array_index (columns, guint, i);

      if (self->changed[column] && self->diff->difference_of[column] >= 0)
        g_array_insert_val (columns, i + 1, self->diff->difference_of[column]);
    }
  return columns;
}

static void
choose_columns (LgChangesView *self)
{
  g_autoptr (GArray) columns = NULL;

  if (self->changed == NULL || self->filter.rejected)
    return;
  columns = list_columns (self);
  lg_grid_set_columns (self->grid, (const guint *) (gpointer) columns->data, columns->len);
}

static void
mark_cell (gpointer data, guint32 origin, guint column, LgMark *mark)
{
  LgChangesView *self = data;

  if (self->filter.rejected)
    lg_rejected_rows_mark (self->table, origin, column, mark);
  else if (column < self->table->changes->n_columns)
    lg_change_rows_mark (self->table->changes, origin, column, mark);
}

static LgSession *find_entity_session (LgChangesView *self);
static void show_selection (LgChangesView *self);

static void
empty_grid (LgChangesView *self, const char *text)
{
  lg_grid_set_empty_text (self->grid, text);
  lg_grid_set_listing (self->grid, NULL);
  g_clear_pointer (&self->changed, g_free);
  show_selection (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "changes.export", FALSE);
}

/* Files that are compared have no table to say what their columns are meant to hold. */
static void
declare_columns (const Query *query, LgListing *rows)
{
  const LgChangeSet *set = query->table->changes;

  for (guint i = 0; i < set->n_columns; i++)
    if (query->updates == NULL || lg_change_set_is_key (set, i))
      lg_listing_declare_column (rows, i, set->types[i], lg_change_set_is_key (set, i));
}

static void
get_update (gpointer updates, guint32 origin, LgCell *cells)
{
  lg_listing_get_row (updates, origin, cells);
}

static gpointer
list_in_thread (LgWork *work, gpointer input, GError **error)
{
  Query *query = input;
  GCancellable *cancellable = lg_work_get_cancellable (work);

  if (query->filter.rejected)
    return lg_rejected_rows_list (query->table, cancellable, error);
  query->changed = g_new0 (gboolean, query->table->changes->n_columns);

  g_autoptr (LgListing) rows = lg_change_rows_list (query->table->changes, &query->filter,
                                                    query->changed, cancellable, error);
  if (rows != NULL)
    declare_columns (query, rows);
  if (rows == NULL || query->updates == NULL || !lists_updates (&query->filter))
    return g_steal_pointer (&rows);

  g_autoptr (LgListing) updates =
      lg_listing_new_like (query->updates, get_update, lg_listing_ref (query->updates),
                           (GDestroyNotify) lg_listing_unref);
  g_autofree guint32 *origins = g_new (guint32, lg_listing_get_n_rows (rows));
  for (guint32 i = 0; i < lg_listing_get_n_rows (rows); i++)
    origins[i] = lg_listing_get_origin (rows, i);
  declare_columns (query, updates);
  return lg_listing_select (updates, origins, lg_listing_get_n_rows (rows));
}

static const char *
get_empty_text (const LgChangeFilter *filter)
{
  if (filter->rejected)
    return _ ("No row is rejected.");
  if (filter->kind == LG_CHANGE_ADDED)
    return _ ("No row is added.");
  return filter->kind == LG_CHANGE_UPDATED ? _ ("No row is updated.") : _ ("No row is deleted.");
}

static void
on_listed (gpointer owner, gpointer input, gpointer listing, const GError *error)
{
  LgChangesView *self = owner;
  Query *query = input;
  g_autoptr (LgListing) none = NULL;

  if (error != NULL)
    {
      empty_grid (self, error->message);
      return;
    }
  empty_grid (self, get_empty_text (&query->filter));
  self->filter = query->filter;
  self->changed = g_steal_pointer (&query->changed);
  if (self->filter.rejected)
    lg_rejected_rows_declare (self->table, listing, owner);
  /* The columns are chosen on no rows, or the grid would make every cell twice. */
  none = lg_listing_select (listing, NULL, 0);
  lg_grid_set_listing (self->grid, none);
  choose_columns (self);
  lg_grid_set_listing (self->grid, listing);
  if (find_entity_session (self) != NULL)
    lg_grid_select (self->grid, 0);
  show_selection (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "changes.export",
                                 lg_listing_get_n_rows (listing) > 0);
}

static char *
dup_title (const LgChangeFilter *filter)
{
  g_autofree char *transition = NULL;

  if (filter->rejected)
    return g_strdup (_ ("Rejected Rows"));
  if (filter->kind != LG_CHANGE_UPDATED)
    return g_strdup (filter->kind == LG_CHANGE_ADDED ? _ ("Added Rows") : _ ("Deleted Rows"));
  if (filter->column == NULL)
    return g_strdup (_ ("Updated Rows"));
  if (filter->transition == NULL)
    return g_strdup_printf (_ ("Changes to “%s”"), filter->column->column);
  transition = lg_change_describe (filter->transition->old_value, filter->transition->new_value);
  return g_strdup_printf ("%s: %s", filter->column->column, transition);
}

static char *
dup_note (const LgTableResult *table, const LgChangeFilter *filter)
{
  g_autofree char *count = NULL;

  if (filter->rejected)
    return g_strdup (table->rejected != NULL ? _ ("As they were read. They change nothing.")
                                             : _ ("The findings that keep rows out."));
  if (filter->kind == LG_CHANGE_ADDED)
    return g_strdup (table->changes != NULL && table->changes->keys_only
                         ? _ ("History keeps only the keys of so many rows.")
                         : _ ("Their keys are new."));
  if (filter->kind == LG_CHANGE_DELETED)
    return g_strdup (_ ("With the values that they had."));
  if (filter->column == NULL || filter->transition != NULL)
    return g_strdup (_ ("A changed cell shows old → new."));
  count = lg_count_format (filter->column->n_transitions);
  return g_strdup_printf (
      ngettext ("%s distinct change.", "%s distinct changes.", filter->column->n_transitions),
      count);
}

/* Returns: (nullable): the table as the open project has it. */
static const LgTable *
find_guardable_table (LgChangesView *self)
{
  const LgChangeFilter *filter = lg_change_list_get_filter (self->list);
  LgSession *session = lg_find_session (GTK_WIDGET (self));
  const LgTable *table;

  if (session == NULL || self->diff != NULL || filter == NULL || filter->rejected)
    return NULL;
  table = lg_config_find_table (lg_session_get_config (session), self->table->name);
  if (table == NULL || filter->kind == LG_CHANGE_DELETED)
    return table;
  return filter->column != NULL && lg_table_find_column (table, filter->column->column) >= 0 ? table
                                                                                             : NULL;
}

/* Returns: (nullable): the selected row's change. */
static const LgChange *
get_selected_change (LgChangesView *self, guint32 *position)
{
  return self->changed != NULL && lg_grid_get_selected (self->grid, position)
             ? &g_array_index (self->table->changes->changes, LgChange, *position)
             : NULL;
}

/* Returns: (nullable): the project in which the rows' entities can be shown. */
static LgSession *
find_entity_session (LgChangesView *self)
{
  LgSession *session = self->is_of_project ? lg_find_session (GTK_WIDGET (self)) : NULL;

  return session != NULL && self->changed != NULL
                 && lg_entity_can_gather (lg_session_get_config (session), self->table)
             ? session
             : NULL;
}

static void
show_selection (LgChangesView *self)
{
  guint32 position;
  const LgChange *change = get_selected_change (self, &position);
  const char *cause = change != NULL ? self->table->changes->causes->pdata[change->cause] : NULL;

  gtk_label_set_text (self->cause, cause);
  gtk_widget_set_visible (GTK_WIDGET (self->cause), cause != NULL);
  gtk_widget_set_visible (self->entity_button, find_entity_session (self) != NULL);
  gtk_widget_set_sensitive (self->entity_button, change != NULL);
}

static void
show_entity (LgChangesView *self)
{
  LgSession *session = find_entity_session (self);
  guint32 position;

  if (session != NULL && get_selected_change (self, &position) != NULL)
    lg_show_entity (GTK_WIDGET (self), session, self->result, self->table, position);
}

static void
offer_guard (LgChangesView *self)
{
  gtk_widget_set_visible (self->guard_button, find_guardable_table (self) != NULL);
}

static void
make_guard (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgChangesView *self = LG_CHANGES_VIEW (widget);
  const LgChangeFilter *filter = lg_change_list_get_filter (self->list);
  const LgTransition *transition = filter->transition;
  GVariantDict guard;

  g_variant_dict_init (&guard, NULL);
  g_variant_dict_insert (&guard, "table", "s", self->table->name);
  g_variant_dict_insert (&guard, "kind", "s", "guard");
  if (filter->column != NULL)
    g_variant_dict_insert (&guard, "column", "s", filter->column->column);
  else
    g_variant_dict_insert (&guard, "deleted", "b", TRUE);
  if (transition != NULL)
    {
      g_variant_dict_insert (&guard, "old", "s",
                             transition->old_value != NULL ? transition->old_value : "");
      g_variant_dict_insert (&guard, "new", "s",
                             transition->new_value != NULL ? transition->new_value : "");
    }
  if (self->table->path != NULL)
    g_variant_dict_insert (&guard, "file", "^ay", self->table->path);
  lg_navigate (widget, "editor", g_variant_dict_end (&guard));
}

static void
show_entry (LgChangesView *self)
{
  static const LgWorkType type = { list_in_thread, on_listed, query_free,
                                   (GDestroyNotify) lg_listing_unref };
  const LgChangeFilter *filter = lg_change_list_get_filter (self->list);
  g_autofree char *title = filter != NULL ? dup_title (filter) : NULL;
  g_autofree char *note = filter != NULL ? dup_note (self->table, filter) : NULL;
  Query *query;

  lg_worker_abandon (self->worker);
  empty_grid (self, "");
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->note, note);
  gtk_widget_set_visible (GTK_WIDGET (self->changed_only),
                          filter != NULL && lists_updates (filter));
  offer_guard (self);
  if (filter == NULL)
    return;
  if (!filter->rejected && !self->result->has_changes)
    empty_grid (self,
                _ ("A test does not work out what would change. Simulate the job to see it."));
  else if (filter->rejected ? self->table->findings == NULL : self->table->changes == NULL)
    empty_grid (self, _ ("These rows are not kept with this job."));
  else
    {
      query = g_new (Query, 1);
      *query = (Query){ lg_result_ref (self->result), self->table, *filter };
      query->updates = self->diff != NULL ? lg_listing_ref (self->diff->updates) : NULL;
      lg_worker_run (self->worker, &type, NULL, query);
    }
}

static void
show_table (LgChangesView *self, LgResult *result, const LgTableResult *table, LgFileDiff *diff)
{
  G_GNUC_UNUSED g_autoptr (LgResult) before = self->result;

  empty_grid (self, "");
  self->result = result != NULL ? lg_result_ref (result) : NULL;
  self->table = table;
  g_clear_pointer (&self->diff, lg_file_diff_unref);
  self->diff = diff != NULL ? lg_file_diff_ref (diff) : NULL;
  lg_change_list_set_table (self->list, table);
  show_entry (self);
}

void
lg_changes_view_set_table (LgChangesView *self, LgResult *result, const LgTableResult *table)
{
  show_table (self, result, table, NULL);
}

void
lg_changes_view_set_diff (LgChangesView *self, LgFileDiff *diff)
{
  show_table (self, diff->result, lg_file_diff_get_table (diff), diff);
}

void
lg_changes_view_offer_entities (LgChangesView *self)
{
  self->is_of_project = TRUE;
}

static void
on_export_path_chosen (gpointer owner, const char *path)
{
  LgChangesView *self = owner;
  LgListing *shown = lg_grid_get_shown (self->grid);
  g_autoptr (GArray) columns = NULL;
  g_autoptr (LgListing) pairs = NULL;

  if (shown == NULL)
    return;
  if (lists_updates (&self->filter))
    {
      columns = list_columns (self);
      shown = pairs = lg_change_rows_pair (self->table->changes, shown, columns);
    }
  lg_grid_export_rows (self->exporter, shown, self->table->name, path);
}

static void
export_rows (GtkWidget *widget, const char *action, GVariant *extension)
{
  LgChangesView *self = LG_CHANGES_VIEW (widget);
  g_autofree char *name =
      g_strdup_printf ("%s-%s%s", self->table->name,
                       self->filter.rejected ? "rejected" : lg_change_kinds[self->filter.kind].name,
                       g_variant_get_string (extension, NULL));

  lg_choose_save_path (widget, _ ("Export Changes"), name, on_export_path_chosen, self);
}

static void
lg_changes_view_dispose (GObject *object)
{
  LgChangesView *self = LG_CHANGES_VIEW (object);

  if (self->grid != NULL)
    lg_changes_view_set_table (self, NULL, NULL);
  lg_template_dispose (object);
}

static void
lg_changes_view_class_init (LgChangesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_changes_view_dispose;
  g_type_ensure (LG_TYPE_CHANGE_LIST);
  gtk_widget_class_set_css_name (widget_class, "changesview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-changes-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, list);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, title);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, note);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, guard_button);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, changed_only);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, listing_row);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, exporting_row);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, grid);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, entity_button);
  gtk_widget_class_bind_template_child (widget_class, LgChangesView, cause);
  gtk_widget_class_bind_template_callback (widget_class, show_selection);
  gtk_widget_class_bind_template_callback (widget_class, show_entity);
  gtk_widget_class_bind_template_callback (widget_class, show_entry);
  gtk_widget_class_bind_template_callback (widget_class, offer_guard);
  gtk_widget_class_bind_template_callback (widget_class, choose_columns);
  gtk_widget_class_install_action (widget_class, "changes.make-guard", NULL, make_guard);
  gtk_widget_class_install_action (widget_class, "changes.export", "s", export_rows);
}

static void
lg_changes_view_init (LgChangesView *self)
{
  self->worker = lg_worker_new (self);
  self->exporter = lg_worker_new_queue (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_grid_add_tool (self->grid, GTK_WIDGET (self->changed_only));
  lg_grid_set_mark_func (self->grid, mark_cell, self);
  lg_progress_row_watch (self->listing_row, self->worker, _ ("Finding the rows…"));
  lg_progress_row_watch (self->exporting_row, self->exporter, _ ("Exporting…"));
}
