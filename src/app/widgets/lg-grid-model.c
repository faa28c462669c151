#include "widgets/lg-grid-model.h"

/* GtkMultiSelection would make an item for every selected row, so the selection is kept here. */
struct _LgGridModel
{
  GObject parent_instance;

  LgListing *listing;
  GtkBitset *selected;
  LgCell *cells; /* of the row last read: cells are asked for row by row */
  guint cells_position;
};

struct _LgGridRow
{
  GObject parent_instance;

  LgGridModel *model;
  guint position;
};

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE (LgGridRow, lg_grid_row, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE_WITH_CODE (LgGridModel, lg_grid_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

LgCell
lg_grid_row_get_cell (LgGridRow *self, guint column)
{
  LgGridModel *model = self->model;

  if (model->cells_position != self->position)
    lg_listing_get_row (model->listing, self->position, model->cells);
  model->cells_position = self->position;
  return model->cells[column];
}

guint32
lg_grid_row_get_origin (LgGridRow *self)
{
  return lg_listing_get_origin (self->model->listing, self->position);
}

static void
lg_grid_row_finalize (GObject *object)
{
  g_clear_object (&LG_GRID_ROW (object)->model);
  G_OBJECT_CLASS (lg_grid_row_parent_class)->finalize (object);
}

static void
lg_grid_row_class_init (LgGridRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_grid_row_finalize;
}

static void
lg_grid_row_init (LgGridRow *self)
{
}

static GType
get_item_type (GListModel *list)
{
  return LG_TYPE_GRID_ROW;
}

static guint
get_n_items (GListModel *list)
{
  return lg_listing_get_n_rows (LG_GRID_MODEL (list)->listing);
}

static gpointer
get_item (GListModel *list, guint position)
{
  LgGridRow *row;

  if (position >= get_n_items (list))
    return NULL;
  row = g_object_new (LG_TYPE_GRID_ROW, NULL);
  row->model = g_object_ref (LG_GRID_MODEL (list));
  row->position = position;
  return row;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (LG_GRID_MODEL (model)->selected, position);
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  return gtk_bitset_copy (LG_GRID_MODEL (model)->selected);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  LgGridModel *self = LG_GRID_MODEL (model);
  g_autoptr (GtkBitset) changes = gtk_bitset_copy (selected);
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, get_n_items (G_LIST_MODEL (self)));
  guint first;

  gtk_bitset_difference (changes, self->selected);
  gtk_bitset_intersect (changes, mask);
  gtk_bitset_intersect (changes, all);
  if (gtk_bitset_is_empty (changes))
    return TRUE;
  gtk_bitset_difference (self->selected, changes);
  first = gtk_bitset_get_minimum (changes);
  gtk_selection_model_selection_changed (model, first,
                                         gtk_bitset_get_maximum (changes) - first + 1);
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->set_selection = set_selection;
}

LgGridModel *
lg_grid_model_new (LgListing *listing)
{
  LgGridModel *self = g_object_new (LG_TYPE_GRID_MODEL, NULL);

  self->listing = lg_listing_ref (listing);
  self->cells = g_new0 (LgCell, lg_listing_get_n_columns (listing));
  return self;
}

LgListing *
lg_grid_model_get_listing (LgGridModel *self)
{
  return self->listing;
}

static void
lg_grid_model_finalize (GObject *object)
{
  LgGridModel *self = LG_GRID_MODEL (object);

  lg_listing_unref (self->listing);
  gtk_bitset_unref (self->selected);
  g_free (self->cells);
  G_OBJECT_CLASS (lg_grid_model_parent_class)->finalize (object);
}

static void
lg_grid_model_class_init (LgGridModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_grid_model_finalize;
}

static void
lg_grid_model_init (LgGridModel *self)
{
  self->selected = gtk_bitset_new_empty ();
  self->cells_position = GTK_INVALID_LIST_POSITION;
}
