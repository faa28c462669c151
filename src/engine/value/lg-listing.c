#include "value/lg-listing.h"

#include <math.h>

#include "value/lg-memory.h"

#define ROWS_BETWEEN_CANCEL_CHECKS 4096

typedef struct
{
  gboolean is_declared;
  gboolean is_key;
  LgType meant;
} Declaration;

struct _LgListing
{
  LgListing *root; /* owns the fields below `origins`; NULL in the root itself */
  guint32 n_rows;
  guint32 *origins; /* NULL in the root */

  guint n_columns;
  GStrv titles;
  LgType *types;
  Declaration *declarations;
  LgListingRowFunc get_row;
  gpointer data;
  GDestroyNotify destroy;
};

LgListing *
lg_listing_new (const char *const *titles, const LgType *types, guint32 n_rows,
                LgListingRowFunc get_row, gpointer data, GDestroyNotify destroy)
{
  LgListing *listing = g_atomic_rc_box_new0 (LgListing);

  listing->n_rows = n_rows;
  listing->titles = g_strdupv ((GStrv) titles);
  listing->n_columns = g_strv_length (listing->titles);
  listing->types = types != NULL ? g_memdup2 (types, sizeof (LgType) * listing->n_columns) : NULL;
  listing->declarations = g_new0 (Declaration, listing->n_columns);
  listing->get_row = get_row;
  listing->data = data;
  listing->destroy = destroy;
  return listing;
}

LgListing *
lg_listing_new_like (const LgListing *model, LgListingRowFunc get_row, gpointer data,
                     GDestroyNotify destroy)
{
  LgListing *listing = lg_listing_new (lg_listing_get_titles (model), model->types, model->n_rows,
                                       get_row, data, destroy);

  for (guint i = 0; i < listing->n_columns; i++)
    listing->declarations[i] = model->declarations[i];
  return listing;
}

static void
get_listed_row (gpointer rows, guint32 origin, LgCell *cells)
{
  lg_row_list_get (rows, origin, cells);
}

LgListing *
lg_listing_new_for_rows (const char *const *titles, const LgType *types, LgRowList *rows)
{
  return lg_listing_new (titles, types, lg_row_list_get_n_rows (rows), get_listed_row,
                         lg_row_list_ref (rows), (GDestroyNotify) lg_row_list_unref);
}

LgListing *
lg_listing_ref (LgListing *listing)
{
  return g_atomic_rc_box_acquire (listing);
}

static void
clear_listing (gpointer data)
{
  LgListing *listing = data;

  g_free (listing->origins);
  if (listing->root != NULL)
    {
      lg_listing_unref (listing->root);
      return;
    }
  if (listing->destroy != NULL)
    listing->destroy (listing->data);
  g_strfreev (listing->titles);
  g_free (listing->types);
  g_free (listing->declarations);
}

void
lg_listing_unref (LgListing *listing)
{
  if (listing != NULL)
    g_atomic_rc_box_release_full (listing, clear_listing);
}

void
lg_listing_declare_column (LgListing *listing, guint column, LgType meant, gboolean is_key)
{
  listing->declarations[column] = (Declaration){ TRUE, is_key, meant };
}

gboolean
lg_listing_is_key_column (const LgListing *listing, guint column)
{
  return listing->declarations[column].is_key;
}

gboolean
lg_listing_get_meant_type (const LgListing *listing, guint column, LgType *meant)
{
  const Declaration *declaration = &listing->declarations[column];

  *meant =
      declaration->is_declared ? declaration->meant : lg_listing_get_column_type (listing, column);
  return declaration->is_declared || *meant != LG_TYPE_TEXT;
}

guint
lg_listing_get_n_columns (const LgListing *listing)
{
  return listing->n_columns;
}

const char *const *
lg_listing_get_titles (const LgListing *listing)
{
  return (const char *const *) listing->titles;
}

LgType
lg_listing_get_column_type (const LgListing *listing, guint column)
{
  return listing->types != NULL ? listing->types[column] : LG_TYPE_TEXT;
}

guint32
lg_listing_get_n_rows (const LgListing *listing)
{
  return listing->n_rows;
}

guint32
lg_listing_get_origin (const LgListing *listing, guint32 position)
{
  return listing->root != NULL ? listing->origins[position] : position;
}

void
lg_listing_get_row (const LgListing *listing, guint32 position, LgCell *cells)
{
  listing->get_row (listing->data, lg_listing_get_origin (listing, position), cells);
}

LgListing *
lg_listing_select (LgListing *listing, const guint32 *origins, guint32 n_origins)
{
  LgListing *view = g_atomic_rc_box_dup (sizeof *listing, listing);

  view->root = lg_listing_ref (listing->root != NULL ? listing->root : listing);
  view->origins = g_memdup2 (origins, sizeof (guint32) * n_origins);
  view->n_rows = n_origins;
  return view;
}

LgListing *
lg_listing_filter (LgListing *listing, LgListingFilterFunc keep, gpointer data,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree LgCell *cells = g_new (LgCell, listing->n_columns + 1);

  for (guint32 position = 0; position < listing->n_rows; position++)
    {
      guint32 origin = lg_listing_get_origin (listing, position);

      if (position % ROWS_BETWEEN_CANCEL_CHECKS == 0
          && g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      listing->get_row (listing->data, origin, cells);
      if (!keep (data, origin, cells))
        continue;
      if (!lg_memory_check_growth (kept, error))
        return NULL;
      g_array_append_val (kept, origin);
    }
  return lg_listing_select (listing, (const guint32 *) (gpointer) kept->data, kept->len);
}

typedef struct
{
  LgCell wanted;
  guint n_columns;
  LgArena *arena;
} Search;

static gboolean
row_has_text (gpointer data, guint32 origin, const LgCell *cells)
{
  Search *search = data;

  lg_arena_reset (search->arena);
  for (guint column = 0; column < search->n_columns; column++)
    if (cells[column].text != NULL)
      {
        LgCell text = lg_text_fold (cells[column], search->arena);

        if (memmem (text.text, text.len, search->wanted.text, search->wanted.len) != NULL)
          return TRUE;
      }
  return FALSE;
}

LgListing *
lg_listing_search (LgListing *listing, const char *text, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgArena) lasting = lg_arena_new ();
  g_autoptr (LgArena) scratch = lg_arena_new ();
  Search search = { lg_text_fold (lg_cell_from_string (text), lasting), listing->n_columns,
                    scratch };

  if (*text == '\0')
    return lg_listing_ref (listing);
  return lg_listing_filter (listing, row_has_text, &search, cancellable, error);
}

typedef struct
{
  LgCell cell;
  double number; /* NAN unless the cell reads as one */
  guint32 origin;
} SortItem;

typedef struct
{
  guint column;
  LgType type;
  int direction;
  GArray *items;
  LgArena *arena;
} Sort;

/* Rows as read have no types yet, but people still expect 9 before 10. */
static gboolean
collect_sort_item (gpointer data, guint32 origin, const LgCell *cells)
{
  Sort *sort = data;
  SortItem item = { cells[sort->column], NAN, origin };

  if (item.cell.len > 0 && (sort->type == LG_TYPE_TEXT || lg_type_is_number (sort->type)))
    {
      char *end;
      double number = g_ascii_strtod (item.cell.text, &end);

      if (*end == '\0' && g_ascii_isdigit (end[-1]))
        item.number = number;
      else
        item.cell = lg_text_fold (item.cell, sort->arena);
    }
  g_array_append_val (sort->items, item);
  return FALSE;
}

static int
compare_sort_items (gconstpointer first, gconstpointer second, gpointer data)
{
  const SortItem *a = first, *b = second;
  const Sort *sort = data;
  gboolean a_is_text = isnan (a->number) != 0, b_is_text = isnan (b->number) != 0;

  if (a->cell.text == NULL || b->cell.text == NULL)
    return (a->cell.text == NULL) - (b->cell.text == NULL);
  if (a_is_text != b_is_text)
    return (a_is_text - b_is_text) * sort->direction;
  if (!a_is_text && a->number != b->number)
    return a->number < b->number ? -sort->direction : sort->direction;
  return lg_value_compare (a_is_text ? LG_TYPE_TEXT : sort->type, a->cell, b->cell)
         * sort->direction;
}

LgListing *
lg_listing_sort (LgListing *listing, guint column, gboolean descending, GCancellable *cancellable,
                 GError **error)
{
  /* The array's size is rounded up, and sorting needs more beside it. */
  if (!lg_memory_check_room (3 * sizeof (SortItem) * listing->n_rows, error))
    return NULL;

  g_autoptr (GArray) items = g_array_sized_new (FALSE, FALSE, sizeof (SortItem), listing->n_rows);
  g_autoptr (LgArena) arena = lg_arena_new ();
  Sort sort = { column, lg_listing_get_column_type (listing, column), descending ? -1 : 1, items,
                arena };
  g_autoptr (LgListing) none =
      lg_listing_filter (listing, collect_sort_item, &sort, cancellable, error);
  g_autofree guint32 *origins = NULL;

  if (none == NULL)
    return NULL;
  g_array_sort_with_data (items, compare_sort_items, &sort);
  origins = g_new (guint32, items->len);
  for (guint i = 0; i < items->len; i++)
    origins[i] = g_array_index (items, SortItem, i).origin;
  return lg_listing_select (listing, origins, items->len);
}
