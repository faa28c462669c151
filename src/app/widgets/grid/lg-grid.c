#include "widgets/grid/lg-grid.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "widgets/grid/lg-grid-columns.h"
#include "widgets/grid/lg-grid-export.h"
#include "widgets/grid/lg-grid-filters.h"
#include "widgets/grid/lg-grid-model.h"
#include "widgets/grid/lg-grid-place.h"
#include "widgets/grid/lg-grid-values.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"

/* A listing, and how it is to be shown. */
typedef struct
{
  LgListing *listing;
  char *search;
  GPtrArray *filters; /* LgValueFilter */
  int sort_column;    /* -1: none */
  gboolean descending;
} Arrangement;

struct _LgGrid
{
  AdwBin parent_instance;

  GtkEditable *search_entry;
  GtkMenuButton *filter_button;
  GMenu *filter_menu;
  GtkBox *filter_bar;
  GtkBox *tools;
  GtkLabel *count_label;
  GtkDropDown *part_choice;
  GMenu *sort_menu;
  LgProgressRow *arranging_row;
  LgProgressRow *exporting_row;
  LgGridPins *pins;
  GtkColumnView *view;
  GtkLabel *empty_label;
  GtkWidget *change_pane;
  GtkLabel *change_label;
  GtkPopover *values; /* made when it is first needed */

  char *label;
  char *empty_text;
  Arrangement wanted;
  LgGridModel *model;
  LgGridColumns columns;
  LgWorker *arranger;
  LgWorker *exporter;
  gboolean rebuilding;
  LgGridPlace place;
  int column_to_reveal; /* once the view has been laid out; -1: none */
};

enum
{
  PROP_LABEL = 1,
};

static guint selection_changed_signal;
static guint row_activated_signal;

G_DEFINE_FINAL_TYPE (LgGrid, lg_grid, ADW_TYPE_BIN)

static void
arrangement_free (gpointer data)
{
  Arrangement *arrangement = data;

  lg_listing_unref (arrangement->listing);
  g_free (arrangement->search);
  g_ptr_array_unref (arrangement->filters);
  g_free (arrangement);
}

LgListing *
lg_grid_get_shown (LgGrid *self)
{
  return self->model != NULL ? lg_grid_model_get_listing (self->model) : NULL;
}

static const char *
get_no_match_text (const Arrangement *wanted)
{
  if (wanted->filters->len == 0)
    return _ ("No row matches the search.");
  return *wanted->search == '\0' ? _ ("No row matches the filters.")
                                 : _ ("No row matches both the search and the filters.");
}

static void
update_count (LgGrid *self)
{
  LgListing *shown = lg_grid_get_shown (self);
  guint32 n_shown = shown != NULL ? lg_listing_get_n_rows (shown) : 0;
  guint32 n_all = shown != NULL ? lg_listing_get_n_rows (self->wanted.listing) : 0;
  g_autofree char *shown_text = lg_count_format (n_shown);
  g_autofree char *all_text = lg_count_format (n_all);
  g_autofree char *count = n_shown == n_all
                               ? g_strdup_printf (ngettext ("%s row", "%s rows", n_all), all_text)
                               : g_strdup_printf (ngettext ("%s of %s row", "%s of %s rows", n_all),
                                                  shown_text, all_text);

  gtk_label_set_text (self->count_label, shown != NULL ? count : "");
  gtk_label_set_text (self->empty_label,
                      n_all > 0 ? get_no_match_text (&self->wanted) : self->empty_text);
  gtk_widget_set_visible (GTK_WIDGET (self->empty_label),
                          n_shown == 0 && !lg_worker_is_busy (self->arranger));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "grid.export", n_shown > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->filter_button), n_all > 0);
}

static void
show_long_changes (LgGrid *self)
{
  g_autoptr (GtkBitset) selected =
      self->model != NULL ? gtk_selection_model_get_selection (GTK_SELECTION_MODEL (self->model))
                          : NULL;
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  if (selected != NULL && !gtk_bitset_is_empty (selected))
    lg_grid_columns_append_long_changes (&self->columns, lg_grid_get_shown (self),
                                         gtk_bitset_get_minimum (selected), text, attributes);
  gtk_label_set_text (self->change_label, text->str);
  gtk_label_set_attributes (self->change_label, attributes);
  gtk_widget_set_visible (self->change_pane, text->len > 0);
}

static void
on_selection_changed (LgGrid *self)
{
  guint32 origin;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "grid.copy",
                                 lg_grid_get_selected (self, &origin));
  show_long_changes (self);
  g_signal_emit (self, selection_changed_signal, 0);
}

/* Always a new model: told that items have changed, GTK looks through all of them. */
static void
show_rows (LgGrid *self, LgListing *shown)
{
  g_autoptr (LgGridModel) before = g_steal_pointer (&self->model);

  if (before != NULL)
    g_signal_handlers_disconnect_by_data (before, self);
  gtk_column_view_set_model (self->view, NULL);
  if (shown != NULL)
    {
      self->model =
          lg_grid_model_new (shown, MIN (self->columns.chosen->len, LG_GRID_PART_COLUMNS));
      g_signal_connect_swapped (self->model, "selection-changed", G_CALLBACK (on_selection_changed),
                                self);
      lg_grid_columns_fit (&self->columns, shown);
      gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (self->model));
      lg_grid_place_restore (&self->place, self->model);
    }
  update_count (self);
  on_selection_changed (self);
}

static gpointer
arrange_in_thread (LgWork *work, gpointer input, GError **error)
{
  Arrangement *wanted = input;
  GCancellable *cancellable = lg_work_get_cancellable (work);
  g_autoptr (LgListing) kept =
      lg_listing_filter_values (wanted->listing, wanted->filters, cancellable, error);
  g_autoptr (LgListing) found =
      kept != NULL ? lg_listing_search (kept, wanted->search, cancellable, error) : NULL;

  if (found == NULL || wanted->sort_column < 0)
    return g_steal_pointer (&found);
  return lg_listing_sort (found, wanted->sort_column, wanted->descending, cancellable, error);
}

static void
show_filters (LgGrid *self)
{
  gboolean had_focus = lg_release_focus (GTK_WIDGET (self->filter_bar));

  lg_grid_filters_show (self->wanted.filters, self->wanted.listing, self->filter_bar);
  lg_grid_columns_show_filters (&self->columns, self->wanted.filters);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->filter_button));
}

static void
close_values (LgGrid *self)
{
  if (self->values != NULL)
    gtk_popover_popdown (self->values);
}

/* It leaves the rows as they are shown. */
static void
forget_arrangement (LgGrid *self)
{
  self->wanted.sort_column = -1;
  *self->wanted.search = '\0';
  gtk_editable_set_text (self->search_entry, "");
  close_values (self);
  g_ptr_array_set_size (self->wanted.filters, 0);
  show_filters (self);
}

static void
on_arranged (gpointer owner, gpointer input, gpointer shown, const GError *error)
{
  LgGrid *self = owner;

  if (error == NULL)
    {
      show_rows (self, shown);
      return;
    }
  /* The controls must not claim a search, a filter or an order that the rows do not have. */
  lg_show_error (owner, _ ("Could Not Arrange the Rows"), error);
  forget_arrangement (self);
  lg_grid_columns_set_order (&self->columns, -1, FALSE);
  lg_worker_abandon (self->arranger);
  show_rows (self, self->wanted.listing);
}

/* Returns: whether the rows are shown already. */
static gboolean
arrange (LgGrid *self)
{
  static const LgWorkType type = { arrange_in_thread, on_arranged, arrangement_free,
                                   (GDestroyNotify) lg_listing_unref };
  Arrangement *input;

  if (self->wanted.listing == NULL
      || (*self->wanted.search == '\0' && self->wanted.filters->len == 0
          && self->wanted.sort_column < 0))
    {
      lg_worker_abandon (self->arranger);
      show_rows (self, self->wanted.listing);
      return TRUE;
    }
  input = g_memdup2 (&self->wanted, sizeof self->wanted);
  input->listing = lg_listing_ref (input->listing);
  input->search = g_strdup (input->search);
  input->filters = lg_grid_filters_copy (input->filters, -1);
  lg_worker_run (self->arranger, &type, NULL, input);
  return FALSE;
}

static void
on_search_changed (LgGrid *self)
{
  g_autofree char *search = g_strstrip (g_strdup (gtk_editable_get_text (self->search_entry)));

  if (g_str_equal (search, self->wanted.search))
    return;
  g_free (self->wanted.search);
  self->wanted.search = g_steal_pointer (&search);
  arrange (self);
}

static void
on_order_changed (LgGrid *self)
{
  if (self->rebuilding)
    return;
  self->wanted.sort_column = lg_grid_columns_get_order (&self->columns, &self->wanted.descending);
  arrange (self);
}

static void
append_column_item (GMenu *menu, const char *action_name, const char *title, int column)
{
  g_autoptr (GString) label = g_string_new (title);
  g_autofree char *action = g_strdup_printf ("%s(%d)", action_name, column);

  g_string_replace (label, "_", "__", 0);
  g_menu_append (menu, label->str, action);
}

static void
build_part (LgGrid *self)
{
  GArray *chosen = self->columns.chosen;
  guint first = self->columns.part * LG_GRID_PART_COLUMNS;

  self->rebuilding = TRUE;
  lg_grid_columns_build (&self->columns, self->wanted.listing);
  lg_grid_columns_set_order (&self->columns, self->wanted.sort_column, self->wanted.descending);
  lg_grid_columns_show_filters (&self->columns, self->wanted.filters);
  lg_grid_pins_set_n_columns (self->pins, self->columns.n_pinned);
  gtk_drop_down_set_selected (self->part_choice, self->columns.part);
  self->rebuilding = FALSE;

  g_menu_remove_all (self->sort_menu);
  g_menu_remove_all (self->filter_menu);
  append_column_item (self->sort_menu, "grid.sort", _ ("Original Order"), -1);
  for (guint i = 0; i < MIN (first + LG_GRID_PART_COLUMNS, chosen->len); i++)
    if (i >= first || i < self->columns.n_pinned)
      {
        guint column = g_array_index (chosen, guint, i);
        const char *title = lg_listing_get_titles (self->wanted.listing)[column];

        append_column_item (self->sort_menu, "grid.sort", title, (int) column);
        append_column_item (self->filter_menu, "grid.filter", title, (int) column);
      }
  if (self->model != NULL)
    {
      lg_grid_columns_fit (&self->columns, lg_grid_get_shown (self));
      gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (self->model));
    }
}

static void
on_part_chosen (LgGrid *self)
{
  if (self->rebuilding)
    return;
  self->columns.part = gtk_drop_down_get_selected (self->part_choice);
  build_part (self);
}

void
lg_grid_set_columns (LgGrid *self, const guint *columns, guint n_columns)
{
  g_autoptr (GtkStringList) parts = gtk_string_list_new (NULL);
  guint n_parts;

  lg_grid_columns_choose (&self->columns, self->wanted.listing, columns, n_columns);
  n_parts = lg_grid_columns_count_parts (&self->columns);
  for (guint i = 0; i < n_parts; i++)
    gtk_string_list_take (
        parts, g_strdup_printf (_ ("Columns %u–%u"), i * LG_GRID_PART_COLUMNS + 1,
                                MIN ((i + 1) * LG_GRID_PART_COLUMNS, self->columns.chosen->len)));
  self->rebuilding = TRUE;
  gtk_drop_down_set_model (self->part_choice, G_LIST_MODEL (parts));
  gtk_widget_set_visible (GTK_WIDGET (self->part_choice), n_parts > 1);
  build_part (self);
}

static gboolean
have_same_columns (LgListing *a, LgListing *b)
{
  if (a == NULL || b == NULL
      || !g_strv_equal (lg_listing_get_titles (a), lg_listing_get_titles (b)))
    return FALSE;
  for (guint i = 0; i < lg_listing_get_n_columns (a); i++)
    if (lg_listing_get_column_type (a, i) != lg_listing_get_column_type (b, i)
        || lg_listing_is_key_column (a, i) != lg_listing_is_key_column (b, i))
      return FALSE;
  return TRUE;
}

void
lg_grid_set_listing (LgGrid *self, LgListing *listing)
{
  g_autoptr (LgListing) before = self->wanted.listing;

  self->wanted.listing = listing != NULL ? lg_listing_ref (listing) : NULL;
  self->column_to_reveal = -1;
  show_rows (self, NULL);
  if (!have_same_columns (before, listing))
    {
      forget_arrangement (self);
      lg_grid_place_forget (&self->place);
      lg_grid_set_columns (self, NULL, 0);
    }
  else
    {
      close_values (self);
      lg_grid_columns_align (&self->columns, listing);
    }
  if (!arrange (self))
    update_count (self);
}

static gboolean
scroll_to_column (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LgGrid *self = LG_GRID (widget);
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view));
  int left, right;

  if (self->column_to_reveal < 0
      || !lg_grid_columns_locate (&self->columns, self->column_to_reveal, &left, &right))
    return G_SOURCE_REMOVE;
  if (gtk_adjustment_get_upper (across) < right && gtk_widget_get_mapped (widget))
    return G_SOURCE_CONTINUE;
  gtk_adjustment_set_value (across, MIN (left - lg_grid_pins_get_width (self->pins),
                                         right - gtk_adjustment_get_page_size (across)));
  self->column_to_reveal = -1;
  return G_SOURCE_REMOVE;
}

void
lg_grid_reveal_column (LgGrid *self, guint column)
{
  int part = lg_grid_columns_find_part (&self->columns, column);

  if (part < 0)
    return;
  gtk_drop_down_set_selected (self->part_choice, part);
  self->column_to_reveal = (int) column;
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_column, NULL, NULL);
}

void
lg_grid_set_mark_func (LgGrid *self, LgMarkFunc func, gpointer data)
{
  self->columns.mark = func;
  self->columns.mark_data = data;
}

void
lg_grid_set_empty_text (LgGrid *self, const char *text)
{
  g_free (self->empty_text);
  self->empty_text = g_strdup (text);
  update_count (self);
}

void
lg_grid_add_tool (LgGrid *self, GtkWidget *tool)
{
  gtk_box_append (self->tools, tool);
}

gboolean
lg_grid_get_selected (LgGrid *self, guint32 *origin)
{
  g_autoptr (GtkBitset) selected =
      self->model != NULL ? gtk_selection_model_get_selection (GTK_SELECTION_MODEL (self->model))
                          : NULL;

  if (selected == NULL || gtk_bitset_is_empty (selected))
    return FALSE;
  *origin = lg_listing_get_origin (lg_grid_get_shown (self), gtk_bitset_get_minimum (selected));
  return TRUE;
}

void
lg_grid_select (LgGrid *self, guint32 position)
{
  if (self->model == NULL || position >= lg_listing_get_n_rows (lg_grid_get_shown (self)))
    return;
  lg_grid_model_offer (self->model, position + 1);
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->model), position, TRUE);
  /* The list inside the view has the action; it is the view's last child. */
  if (position > 0)
    gtk_widget_activate_action (gtk_widget_get_last_child (GTK_WIDGET (self->view)),
                                "list.scroll-to-item", "u", position);
}

int
lg_grid_get_clicked_column (LgGrid *self, guint32 origin)
{
  return self->place.clicked_origin == origin ? self->place.clicked_column : -1;
}

void
lg_grid_keep_place (LgGrid *self)
{
  lg_grid_place_keep (&self->place);
}

static void
on_row_activated (LgGrid *self, guint position)
{
  g_signal_emit (self, row_activated_signal, 0,
                 lg_listing_get_origin (lg_grid_get_shown (self), position));
}

static void
on_search_stopped (LgGrid *self)
{
  gtk_editable_set_text (self->search_entry, "");
}

static void
focus_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (LG_GRID (widget)->search_entry));
}

static void
choose_filter (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkMenuButton *button = LG_GRID (widget)->filter_button;

  if (gtk_widget_grab_focus (GTK_WIDGET (button)))
    gtk_menu_button_popup (button);
}

static void
on_filter_changed (LgGrid *self, const LgValueFilter *filter)
{
  lg_grid_filters_set (self->wanted.filters, filter);
  show_filters (self);
  arrange (self);
}

static void
open_filter (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgGrid *self = LG_GRID (widget);
  guint column = (guint) g_variant_get_int32 (parameter);
  GtkWidget *title = lg_grid_columns_find_title (&self->columns, column);
  GdkRectangle place;
  graphene_rect_t rows;

  if (title == NULL)
    return;
  if (self->values == NULL)
    {
      self->values = g_object_new (LG_TYPE_GRID_VALUES, NULL);
      gtk_widget_set_parent (GTK_WIDGET (self->values), widget);
      g_signal_connect_swapped (self->values, "filter-changed", G_CALLBACK (on_filter_changed),
                                self);
    }
  place = lg_grid_pins_reveal_title (self->pins, title);
  if (gtk_widget_compute_bounds (GTK_WIDGET (self->pins), widget, &rows))
    place.y += (int) rows.origin.y;
  gtk_popover_set_pointing_to (self->values, &place);
  lg_grid_values_open (LG_GRID_VALUES (self->values), self->wanted.listing, column,
                       self->wanted.search, self->wanted.filters);
}

/* The column -1 stands for all. */
static void
clear_filter (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgGrid *self = LG_GRID (widget);
  GPtrArray *filters = self->wanted.filters;
  int column = g_variant_get_int32 (parameter);

  if (column < 0)
    g_ptr_array_set_size (filters, 0);
  else
    g_ptr_array_remove (filters, lg_grid_filters_find (filters, (guint) column));
  show_filters (self);
  arrange (self);
}

/* Choosing the same column again turns the order round, as a click on its header does. */
static void
sort_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgGrid *self = LG_GRID (widget);
  int column = g_variant_get_int32 (parameter);

  lg_grid_columns_set_order (&self->columns, column,
                             column == self->wanted.sort_column && !self->wanted.descending);
}

static void
copy_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgGrid *self = LG_GRID (widget);
  g_autoptr (GtkBitset) selected =
      gtk_selection_model_get_selection (GTK_SELECTION_MODEL (self->model));

  lg_progress_row_watch (self->exporting_row, self->exporter, _ ("Copying…"));
  lg_grid_copy_rows (self->exporter, lg_grid_get_shown (self), selected);
}

static void
on_export_path_chosen (gpointer owner, const char *path)
{
  LgGrid *self = owner;

  if (self->model == NULL)
    return;
  lg_progress_row_watch (self->exporting_row, self->exporter, _ ("Exporting…"));
  lg_grid_export_rows (self->exporter, lg_grid_get_shown (self), self->label, path);
}

static void
export_rows (GtkWidget *widget, const char *action, GVariant *extension)
{
  g_autofree char *name =
      g_strconcat (LG_GRID (widget)->label, g_variant_get_string (extension, NULL), NULL);

  lg_choose_save_path (widget, _ ("Export Rows"), name, on_export_path_chosen, widget);
}

static void
lg_grid_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LgGrid *self = LG_GRID (object);

  g_free (self->label);
  self->label =
      g_value_get_string (value) != NULL ? g_value_dup_string (value) : g_strdup (_ ("Rows"));
  lg_set_accessible_name (self->view, self->label);
}

static void
lg_grid_dispose (GObject *object)
{
  LgGrid *self = LG_GRID (object);

  if (self->values != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->values)));
  if (self->view != NULL)
    {
      self->rebuilding = TRUE;
      lg_grid_columns_clear (&self->columns);
    }
  if (self->model != NULL)
    g_signal_handlers_disconnect_by_data (self->model, self);
  g_clear_object (&self->model);
  g_clear_pointer (&self->wanted.listing, lg_listing_unref);
  g_clear_pointer (&self->wanted.search, g_free);
  g_clear_pointer (&self->wanted.filters, g_ptr_array_unref);
  g_clear_pointer (&self->label, g_free);
  g_clear_pointer (&self->empty_text, g_free);
  lg_template_dispose (object);
}

static void
lg_grid_class_init (LgGridClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = lg_grid_dispose;
  object_class->set_property = lg_grid_set_property;
  g_object_class_install_property (
      object_class, PROP_LABEL,
      g_param_spec_string ("label", NULL, NULL, NULL,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));
  selection_changed_signal = g_signal_new ("selection-changed", LG_TYPE_GRID, G_SIGNAL_RUN_LAST, 0,
                                           NULL, NULL, NULL, G_TYPE_NONE, 0);
  row_activated_signal = g_signal_new ("row-activated", LG_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  g_type_ensure (LG_TYPE_GRID_PINS);
  gtk_widget_class_set_css_name (widget_class, "datagrid");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/widgets/lg-grid.ui");
  gtk_widget_class_bind_template_child (widget_class, LgGrid, search_entry);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, filter_button);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, filter_menu);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, filter_bar);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, tools);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, count_label);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, part_choice);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, sort_menu);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, arranging_row);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, exporting_row);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, view);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, pins);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, empty_label);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, change_pane);
  gtk_widget_class_bind_template_child (widget_class, LgGrid, change_label);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_part_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);

  gtk_widget_class_install_action (widget_class, "grid.search", NULL, focus_search);
  gtk_widget_class_install_action (widget_class, "grid.choose-filter", NULL, choose_filter);
  gtk_widget_class_install_action (widget_class, "grid.filter", "i", open_filter);
  gtk_widget_class_install_action (widget_class, "grid.clear-filter", "i", clear_filter);
  gtk_widget_class_install_action (widget_class, "grid.sort", "i", sort_rows);
  gtk_widget_class_install_action (widget_class, "grid.copy", NULL, copy_rows);
  gtk_widget_class_install_action (widget_class, "grid.export", "s", export_rows);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "grid.copy",
                                       NULL);
}

static void
lg_grid_init (LgGrid *self)
{
  self->wanted = (Arrangement){ .search = g_strdup (""),
                                .filters = lg_grid_filters_new (),
                                .sort_column = -1 };
  self->column_to_reveal = -1;
  self->empty_text = g_strdup (_ ("There are no rows."));
  self->arranger = lg_worker_new (self);
  self->exporter = lg_worker_new_queue (self);

  gtk_widget_init_template (GTK_WIDGET (self));
  lg_grid_columns_init (&self->columns, self->view);
  lg_grid_place_init (&self->place, self->view, self->pins);
  lg_progress_row_watch (self->arranging_row, self->arranger, _ ("Arranging rows…"));
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_order_changed), self, G_CONNECT_SWAPPED);
  show_rows (self, NULL);
}
