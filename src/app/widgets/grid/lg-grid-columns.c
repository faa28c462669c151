#include "widgets/grid/lg-grid-columns.h"

#include "widgets/grid/lg-grid-cell.h"
#include "widgets/grid/lg-grid-change.h"
#include "widgets/grid/lg-grid-filters.h"
#include "widgets/grid/lg-grid-model.h"
#include "widgets/grid/lg-grid-title.h"

#define SAMPLE_ROWS 25
#define MAX_PINNED 5
#define MAX_FITTED_WIDTH 360
#define MAX_CHANGE_WIDTH 440

/* Attached to a view's column. */
typedef struct
{
  LgGridColumns *owner;
  guint index;
  GtkColumnViewColumn *view_column;
  GtkWidget *title;
  gboolean is_number;
  gboolean has_widened; /* for a change that came into view later */
  guint widen_source;
} Column;

static void
column_free (gpointer data)
{
  Column *column = data;

  g_clear_handle_id (&column->widen_source, g_source_remove);
  g_free (column);
}

static Column *
get_column (GtkColumnViewColumn *view_column)
{
  return g_object_get_data (G_OBJECT (view_column), "lg-column");
}

/* Returns: (transfer none) (nullable) */
static GtkColumnViewColumn *
get_view_column (LgGridColumns *columns, guint position)
{
  g_autoptr (GtkColumnViewColumn) view_column =
      g_list_model_get_item (gtk_column_view_get_columns (columns->view), position);

  return view_column;
}

static LgMark
ask_mark (LgGridColumns *columns, guint32 origin, guint column)
{
  LgMark mark = { 0 };

  if (columns->mark != NULL)
    columns->mark (columns->mark_data, origin, column, &mark);
  return mark;
}

static void
widen (gpointer data)
{
  Column *column = data;

  column->widen_source = 0;
  gtk_column_view_column_set_fixed_width (column->view_column, MAX_FITTED_WIDTH);
}

/* In a column that was fitted to short values, a long change would take a great many lines. */
static void
make_room_for_change (Column *column, LgCell value, const LgMark *mark)
{
  int width = gtk_column_view_column_get_fixed_width (column->view_column);

  if (column->has_widened || width >= MAX_FITTED_WIDTH
      || lg_grid_cell_measure (GTK_WIDGET (column->owner->view), value, mark) <= 3 * width)
    return;
  column->has_widened = TRUE;
  column->widen_source = g_idle_add_once (widen, column);
}

static void
on_bind (Column *column, GtkListItem *item)
{
  LgGridRow *row = gtk_list_item_get_item (item);
  LgMark mark = ask_mark (column->owner, lg_grid_row_get_origin (row), column->index);
  LgCell value = lg_grid_row_get_cell (row, column->index);

  if (mark.has_old_value)
    make_room_for_change (column, value, &mark);
  lg_grid_cell_set_place (LG_GRID_CELL (gtk_list_item_get_child (item)),
                          lg_grid_row_get_origin (row), column->index);
  lg_grid_cell_set (LG_GRID_CELL (gtk_list_item_get_child (item)), value, column->is_number, &mark);
}

static void
on_setup (Column *column, GtkListItem *item)
{
  gtk_list_item_set_child (item, lg_grid_cell_new (column->view_column));
}

/* GTK 4.8 does not say which header was clicked. Its sorter does call that column's, though. */
static int
note_compared (gconstpointer a, gconstpointer b, gpointer data)
{
  Column *column = data;

  column->owner->compared = (int) column->index;
  return -1;
}

static void
append_column (LgGridColumns *columns, LgListing *listing, guint index)
{
  const char *title = lg_listing_get_titles (listing)[index];
  Column *column = g_new0 (Column, 1);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) view_column = gtk_column_view_column_new (title, factory);
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (note_compared, column, NULL);
  int width = lg_grid_cell_measure (GTK_WIDGET (columns->view), lg_cell_from_string (title),
                                    &(LgMark){ 0 });

  *column = (Column){ columns, index, view_column };
  g_object_set_data_full (G_OBJECT (view_column), "lg-column", column, column_free);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), column);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), column);
  gtk_column_view_column_set_sorter (view_column, GTK_SORTER (sorter));
  gtk_column_view_column_set_resizable (view_column, TRUE);
  gtk_column_view_column_set_fixed_width (view_column,
                                          MIN (width + LG_GRID_TITLE_ROOM, MAX_FITTED_WIDTH));
  gtk_column_view_append_column (columns->view, view_column);
  /* The header is the view's first child. */
  column->title =
      gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (columns->view)));
  lg_grid_title_set_up (column->title, index, title);
}

static void
remove_columns (LgGridColumns *columns)
{
  GtkColumnViewColumn *view_column;

  gtk_column_view_set_model (columns->view, NULL);
  gtk_column_view_sort_by_column (columns->view, NULL, GTK_SORT_ASCENDING);
  while ((view_column = get_view_column (columns, 0)) != NULL)
    gtk_column_view_remove_column (columns->view, view_column);
}

void
lg_grid_columns_build (LgGridColumns *columns, LgListing *listing)
{
  guint first = columns->part * LG_GRID_PART_COLUMNS;
  guint end = MIN (first + LG_GRID_PART_COLUMNS, columns->chosen->len);

  remove_columns (columns);
  for (guint i = 0; first > 0 && i < columns->n_pinned; i++)
    append_column (columns, listing, g_array_index (columns->chosen, guint, i));
  for (guint i = first; i < end; i++)
    append_column (columns, listing, g_array_index (columns->chosen, guint, i));
  lg_grid_columns_align (columns, listing);
}

void
lg_grid_columns_align (LgGridColumns *columns, LgListing *listing)
{
  GtkColumnViewColumn *view_column;

  for (guint i = 0; (view_column = get_view_column (columns, i)) != NULL; i++)
    {
      Column *column = get_column (view_column);

      column->is_number = lg_listing_holds_numbers (listing, column->index);
      lg_grid_title_align (column->title, column->is_number);
      gtk_column_view_column_set_expand (
          view_column, !column->is_number && get_view_column (columns, i + 1) == NULL);
    }
}

void
lg_grid_columns_show_filters (LgGridColumns *columns, const GPtrArray *filters)
{
  GtkColumnViewColumn *view_column;

  for (guint i = 0; (view_column = get_view_column (columns, i)) != NULL; i++)
    lg_grid_title_set_filtered (get_column (view_column)->title,
                                lg_grid_filters_find (filters, get_column (view_column)->index)
                                    != NULL);
}

GtkWidget *
lg_grid_columns_find_title (LgGridColumns *columns, guint column)
{
  GtkColumnViewColumn *view_column;

  for (guint i = 0; (view_column = get_view_column (columns, i)) != NULL; i++)
    if (get_column (view_column)->index == column)
      return get_column (view_column)->title;
  return NULL;
}

void
lg_grid_columns_append_long_changes (LgGridColumns *columns, LgListing *listing, guint32 position,
                                     GString *text, PangoAttrList *attributes)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (listing));

  lg_listing_get_row (listing, position, cells);
  for (guint i = 0; i < columns->chosen->len; i++)
    {
      guint column = g_array_index (columns->chosen, guint, i);
      LgMark mark = ask_mark (columns, lg_listing_get_origin (listing, position), column);

      if (mark.has_old_value
          && (lg_grid_value_is_longer (mark.old_value, LG_CHANGE_CHARACTERS_IN_CELL)
              || lg_grid_value_is_longer (cells[column].text, LG_CHANGE_CHARACTERS_IN_CELL)))
        lg_grid_append_titled_change (text, attributes, lg_listing_get_titles (listing)[column],
                                      mark.old_value, cells[column].text);
      g_free (mark.tooltip);
      g_free (mark.old_value);
    }
}

static void
fit_row (LgGridColumns *columns, const LgCell *cells, guint32 origin)
{
  GtkColumnViewColumn *view_column;

  for (guint i = 0; (view_column = get_view_column (columns, i)) != NULL; i++)
    {
      guint index = get_column (view_column)->index;
      LgMark mark = ask_mark (columns, origin, index);
      int width = lg_grid_cell_measure (GTK_WIDGET (columns->view), cells[index], &mark);

      width = MIN (width, mark.has_old_value ? MAX_CHANGE_WIDTH : MAX_FITTED_WIDTH);
      if (width > gtk_column_view_column_get_fixed_width (view_column))
        gtk_column_view_column_set_fixed_width (view_column, width);
      g_free (mark.tooltip);
      g_free (mark.old_value);
    }
}

void
lg_grid_columns_fit (LgGridColumns *columns, LgListing *listing)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (listing));
  guint32 n_rows = lg_listing_get_n_rows (listing);
  guint32 n_samples = MIN (n_rows, SAMPLE_ROWS);

  for (guint32 i = 0; i < n_samples; i++)
    {
      /* The last row has the longest row number. */
      guint32 position = i + 1 < n_samples ? i : n_rows - 1;

      lg_listing_get_row (listing, position, cells);
      fit_row (columns, cells, lg_listing_get_origin (listing, position));
    }
}

static void
pin_keys (LgGridColumns *columns, LgListing *listing)
{
  for (guint i = 0; i < columns->chosen->len && columns->n_pinned < MAX_PINNED; i++)
    {
      guint column = g_array_index (columns->chosen, guint, i);

      if (!lg_listing_is_key_column (listing, column))
        continue;
      g_array_remove_index (columns->chosen, i);
      g_array_insert_val (columns->chosen, columns->n_pinned++, column);
    }
}

void
lg_grid_columns_choose (LgGridColumns *columns, LgListing *listing, const guint *chosen,
                        guint n_chosen)
{
  columns->part = 0;
  g_array_set_size (columns->chosen, 0);
  if (chosen != NULL)
    g_array_append_vals (columns->chosen, chosen, n_chosen);
  else if (listing != NULL)
    for (guint i = 0; i < lg_listing_get_n_columns (listing); i++)
      g_array_append_val (columns->chosen, i);
  columns->n_pinned = 0;
  if (columns->chosen->len > 0 && (chosen == NULL || lg_listing_is_key_column (listing, chosen[0])))
    pin_keys (columns, listing);
  /* Without a key, the first column is the best guess at what names a row. */
  columns->n_pinned = MAX (columns->n_pinned, MIN (columns->chosen->len, 1));
}

guint
lg_grid_columns_count_parts (const LgGridColumns *columns)
{
  return (columns->chosen->len + LG_GRID_PART_COLUMNS - 1) / LG_GRID_PART_COLUMNS;
}

int
lg_grid_columns_find_part (const LgGridColumns *columns, guint column)
{
  for (guint i = 0; i < columns->chosen->len; i++)
    if (g_array_index (columns->chosen, guint, i) == column)
      return (int) (i / LG_GRID_PART_COLUMNS);
  return -1;
}

gboolean
lg_grid_columns_locate (LgGridColumns *columns, guint column, int *left, int *right)
{
  GtkColumnViewColumn *view_column;

  *right = 0;
  for (guint i = 0; (view_column = get_view_column (columns, i)) != NULL; i++)
    {
      *left = *right;
      *right += gtk_column_view_column_get_fixed_width (view_column);
      if (get_column (view_column)->index == column)
        return TRUE;
    }
  return FALSE;
}

int
lg_grid_columns_get_order (LgGridColumns *columns, gboolean *descending)
{
  GtkSorter *sorter = gtk_column_view_get_sorter (columns->view);

  columns->compared = -1;
  *descending = gtk_sorter_compare (sorter, sorter, columns->view) == GTK_ORDERING_LARGER;
  return columns->compared;
}

void
lg_grid_columns_set_order (LgGridColumns *columns, int column, gboolean descending)
{
  GtkColumnViewColumn *view_column;

  for (guint i = 0; (view_column = get_view_column (columns, i)) != NULL; i++)
    if ((int) get_column (view_column)->index == column)
      break;
  gtk_column_view_sort_by_column (columns->view, view_column,
                                  descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

void
lg_grid_columns_init (LgGridColumns *columns, GtkColumnView *view)
{
  columns->view = view;
  columns->chosen = g_array_new (FALSE, FALSE, sizeof (guint));
}

void
lg_grid_columns_clear (LgGridColumns *columns)
{
  remove_columns (columns);
  g_clear_pointer (&columns->chosen, g_array_unref);
}
