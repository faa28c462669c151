#include "widgets/grid/lg-grid-model.h"

/* GTK makes widgets for the first 200 rows of a list at once, which for a wide one blocks the main
 * loop for half a second. So the rows are offered in steps until it has those. */
#define CELLS_PER_STEP 400
#define MIN_ROWS_PER_STEP 14
#define ROWS_WITH_WIDGETS 210

/* GtkMultiSelection would make an item for every selected row, so the selection is kept here. */
struct _LgGridModel
{
  GObject parent_instance;

  LgListing *listing;
  guint n_offered;
  guint step_rows;
  guint step_source;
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
  return LG_GRID_MODEL (list)->n_offered;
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

static gboolean
select_all (GtkSelectionModel *model)
{
  lg_grid_model_offer (LG_GRID_MODEL (model), G_MAXUINT);
  return gtk_selection_model_select_range (model, 0, get_n_items (G_LIST_MODEL (model)), FALSE);
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->select_all = select_all;
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->set_selection = set_selection;
}

void
lg_grid_model_offer (LgGridModel *self, guint n_rows)
{
  guint before = self->n_offered, n_all = lg_listing_get_n_rows (self->listing);

  self->n_offered = CLAMP (before >= ROWS_WITH_WIDGETS ? n_all : n_rows, before, n_all);
  if (self->n_offered > before)
    g_list_model_items_changed (G_LIST_MODEL (self), before, 0, self->n_offered - before);
}

static gboolean
offer_more (gpointer data)
{
  LgGridModel *self = data;

  lg_grid_model_offer (self, self->n_offered + self->step_rows);
  if (self->n_offered < lg_listing_get_n_rows (self->listing))
    return G_SOURCE_CONTINUE;
  self->step_source = 0;
  return G_SOURCE_REMOVE;
}

LgGridModel *
lg_grid_model_new (LgListing *listing, guint n_columns_shown)
{
  LgGridModel *self = g_object_new (LG_TYPE_GRID_MODEL, NULL);

  self->listing = lg_listing_ref (listing);
  self->cells = g_new0 (LgCell, lg_listing_get_n_columns (listing));
  self->step_rows = MAX (CELLS_PER_STEP / MAX (n_columns_shown, 1), MIN_ROWS_PER_STEP);
  self->n_offered = MIN (self->step_rows, lg_listing_get_n_rows (listing));
  self->step_source = g_idle_add (offer_more, self);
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

  g_clear_handle_id (&self->step_source, g_source_remove);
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
