#include "views/changes/lg-change-rows.h"

#include <glib/gi18n-lib.h>

#include "value/lg-shortened.h"
#include "value/lg-bounded.h"

/* Laying out a value of a megabyte holds the window up for seconds. */
#define MAX_SHOWN_CHARACTERS 200

typedef struct
{
  LgChangeSet *set;
  const LgChangeFilter *filter;
  int column;
  LgCell *old_cells;
  gboolean *changed;
} Sieve;

typedef struct
{
  LgChangeSet *set;
  LgListing *shown;
  GArray *columns;
} Pairs;

int
lg_change_set_find_column (const LgChangeSet *set, const char *name)
{
  for (guint i = 0; i < set->n_columns; i++)
    if (g_str_equal (set->columns[i], name))
      return (int) i;
  return -1;
}

gboolean
lg_change_set_is_key (const LgChangeSet *set, guint column)
{
  for (guint i = 0; i < set->n_key; i++)
    if (set->key[i] == column)
      return TRUE;
  return FALSE;
}

static const LgChange *
get_change (const LgChangeSet *set, guint32 origin)
{
  return &g_array_index (set->changes, LgChange, origin);
}

/* As people see them, like the cells of the set's listing. */
static void
get_values (const LgChangeSet *set, guint32 row, LgCell *cells)
{
  lg_row_list_get (set->rows, row, cells);
  for (guint i = 0; i < set->n_columns; i++)
    if (cells[i].text != NULL)
      cells[i] = lg_value_display (set->types[i], cells[i]);
}

static gboolean
passes (gpointer data, guint32 origin, const LgCell *cells)
{
  Sieve *sieve = data;
  const LgTransition *transition = sieve->filter->transition;
  const LgCell *old_cells = sieve->old_cells;
  int column = sieve->column;

  get_values (sieve->set, get_change (sieve->set, origin)->old_values, sieve->old_cells);
  if (column >= 0 && lg_cell_equal (old_cells[column], cells[column]))
    return FALSE;
  if (transition != NULL
      && (!lg_cell_matches_bounded (old_cells[column], transition->old_value)
          || !lg_cell_matches_bounded (cells[column], transition->new_value)))
    return FALSE;
  for (guint i = 0; i < sieve->set->n_columns; i++)
    sieve->changed[i] = sieve->changed[i] || !lg_cell_equal (old_cells[i], cells[i]);
  return TRUE;
}

LgListing *
lg_change_rows_list (LgChangeSet *set, const LgChangeFilter *filter, gboolean *changed,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (LgListing) of_kind = lg_change_set_to_listing (set, filter->kind);
  g_autofree LgCell *old_cells = g_new (LgCell, set->n_columns);
  Sieve sieve = { set, filter, -1, old_cells };

  if (filter->kind != LG_CHANGE_UPDATED)
    return g_steal_pointer (&of_kind);
  sieve.changed = changed;
  if (filter->column != NULL)
    sieve.column = lg_change_set_find_column (set, filter->column->column);
  return lg_listing_filter (of_kind, passes, &sieve, cancellable, error);
}

void
lg_change_rows_mark (const LgChangeSet *set, guint32 origin, guint column, LgMark *mark)
{
  const LgChange *change = get_change (set, origin);
  g_autofree LgCell *cells = NULL;

  if (set->n_key > 0 && column == set->key[0])
    {
      mark->tooltip = g_strdup (g_ptr_array_index (set->causes, change->cause));
      if (change->kind != LG_CHANGE_UPDATED)
        mark->kind = change->kind == LG_CHANGE_ADDED ? LG_MARK_ADDED : LG_MARK_DELETED;
    }
  if (change->kind != LG_CHANGE_UPDATED)
    return;

  cells = g_new (LgCell, 2 * (gsize) set->n_columns);
  get_values (set, change->old_values, cells);
  get_values (set, change->new_values, cells + set->n_columns);
  if (lg_cell_equal (cells[column], cells[set->n_columns + column]))
    return;
  mark->kind = LG_MARK_CHANGED;
  mark->has_old_value = TRUE;
  mark->old_value = lg_cell_dup_string (cells[column]);
}

static gboolean
is_paired (const LgChangeSet *set, guint column)
{
  return !lg_change_set_is_key (set, column) && column < set->n_columns;
}

static void
get_pairs (gpointer data, guint32 position, LgCell *cells)
{
  const Pairs *pairs = data;
  const LgChangeSet *set = pairs->set;
  const LgChange *change = get_change (set, lg_listing_get_origin (pairs->shown, position));
  g_autofree LgCell *values = g_new (LgCell, 2 * (gsize) set->n_columns);
  g_autofree LgCell *shown = g_new (LgCell, lg_listing_get_n_columns (pairs->shown));

  lg_listing_get_row (pairs->shown, position, shown);
  get_values (set, change->old_values, values);
  get_values (set, change->new_values, values + set->n_columns);
  for (guint i = 0; i < pairs->columns->len; i++)
    {
      guint column = g_array_index (pairs->columns, guint, i);

      if (is_paired (set, column))
        *cells++ = values[column];
      *cells++ = column < set->n_columns ? values[set->n_columns + column] : shown[column];
    }
}

static void
pairs_free (gpointer data)
{
  Pairs *pairs = data;

  lg_change_set_unref (pairs->set);
  lg_listing_unref (pairs->shown);
  g_array_unref (pairs->columns);
  g_free (pairs);
}

LgListing *
lg_change_rows_pair (LgChangeSet *set, LgListing *shown, const GArray *columns)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  g_autofree LgType *types = g_new (LgType, 2 * (gsize) columns->len);
  Pairs *pairs = g_new (Pairs, 1);

  *pairs =
      (Pairs){ lg_change_set_ref (set), lg_listing_ref (shown), g_array_copy ((GArray *) columns) };
  for (guint i = 0; i < columns->len; i++)
    {
      guint column = g_array_index (columns, guint, i);
      const char *name = lg_listing_get_titles (shown)[column];

      types[titles->len] = types[titles->len + 1] = lg_listing_get_column_type (shown, column);
      if (!is_paired (set, column))
        g_ptr_array_add (titles, g_strdup (name));
      else
        {
          g_ptr_array_add (titles, g_strdup_printf (_ ("%s (old)"), name));
          g_ptr_array_add (titles, g_strdup_printf (_ ("%s (new)"), name));
        }
    }
  g_ptr_array_add (titles, NULL);
  return lg_listing_new ((const char *const *) titles->pdata, types, lg_listing_get_n_rows (shown),
                         get_pairs, pairs, pairs_free);
}

static int
compare_columns (gconstpointer a, gconstpointer b)
{
  gint64 first = (*(const LgColumnChanges *const *) a)->changed_cells;
  gint64 second = (*(const LgColumnChanges *const *) b)->changed_cells;

  return (first < second) - (first > second);
}

GPtrArray *
lg_changed_columns_sort (const LgTableResult *table)
{
  GPtrArray *columns = g_ptr_array_new ();

  g_ptr_array_extend (columns, table->changed_columns, NULL, NULL);
  g_ptr_array_sort (columns, compare_columns);
  return columns;
}

char *
lg_change_describe (const char *old_value, const char *new_value)
{
  g_autofree char *before = lg_change_describe_value (old_value);
  g_autofree char *after = lg_change_describe_value (new_value);

  return g_strdup_printf ("%s → %s", before, after);
}

char *
lg_change_describe_value (const char *value)
{
  return lg_dup_shortened (value != NULL ? value : _ ("empty"), MAX_SHOWN_CHARACTERS);
}
