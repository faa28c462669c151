#include "value/lg-listing-values.h"

#include "value/lg-cell-traits.h"

#define SAMPLE_ROWS 100
#define MIN_PERCENT_OF_NUMBERS 80
#define MAX_NUMBER_BYTES 48

LgValueFilter *
lg_value_filter_new (guint column)
{
  LgValueFilter *filter = g_new0 (LgValueFilter, 1);

  filter->column = column;
  filter->values = g_ptr_array_new_with_free_func (g_free);
  return filter;
}

LgValueFilter *
lg_value_filter_copy (const LgValueFilter *filter)
{
  LgValueFilter *copy = lg_value_filter_new (filter->column);

  copy->excludes = filter->excludes;
  for (guint i = 0; i < filter->values->len; i++)
    g_ptr_array_add (copy->values, g_strdup (filter->values->pdata[i]));
  return copy;
}

void
lg_value_filter_free (LgValueFilter *filter)
{
  g_ptr_array_unref (filter->values);
  g_free (filter);
}

static int
find_value (const LgValueFilter *filter, const char *value)
{
  for (guint i = 0; i < filter->values->len; i++)
    if (g_strcmp0 (filter->values->pdata[i], value) == 0)
      return (int) i;
  return -1;
}

gboolean
lg_value_filter_has (const LgValueFilter *filter, const char *value)
{
  return find_value (filter, value) >= 0;
}

void
lg_value_filter_set_has (LgValueFilter *filter, const char *value, gboolean has)
{
  int index = find_value (filter, value);

  if (has && index < 0)
    g_ptr_array_add (filter->values, g_strdup (value));
  else if (!has && index >= 0)
    g_ptr_array_remove_index (filter->values, (guint) index);
}

static gboolean
passes_filters (gpointer data, guint32 origin, const LgCell *cells)
{
  const GPtrArray *filters = data;

  for (guint i = 0; i < filters->len; i++)
    {
      const LgValueFilter *filter = filters->pdata[i];

      if (lg_value_filter_has (filter, cells[filter->column].text) == filter->excludes)
        return FALSE;
    }
  return TRUE;
}

LgListing *
lg_listing_filter_values (LgListing *listing, const GPtrArray *filters, GCancellable *cancellable,
                          GError **error)
{
  if (filters->len == 0)
    return lg_listing_ref (listing);
  return lg_listing_filter (listing, passes_filters, (gpointer) filters, cancellable, error);
}

typedef struct
{
  const LgValueFilter *chosen;
  LgCell search; /* folded */
  LgArena *scratch;
  GHashTable *counts; /* the listing's own texts -> how often */
  guint32 n_nulls;
  const char *sought; /* the first value that equals the search */
  gboolean has_overflowed;
  gboolean is_recounting;
} Counting;

static gboolean
is_found (Counting *counting, LgCell value)
{
  LgCell folded;

  if (counting->search.len == 0)
    return TRUE;
  if (value.text == NULL)
    return FALSE;
  lg_arena_reset (counting->scratch);
  folded = lg_text_fold (value, counting->scratch);
  return memmem (folded.text, folded.len, counting->search.text, counting->search.len) != NULL;
}

/* Takes one from every count, and drops the values that had no more (Misra and Gries). */
static void
make_room (GHashTable *counts)
{
  GHashTableIter iter;
  gpointer count;

  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, NULL, &count))
    if (GPOINTER_TO_UINT (count) <= 1)
      g_hash_table_iter_remove (&iter);
    else
      g_hash_table_iter_replace (&iter, GUINT_TO_POINTER (GPOINTER_TO_UINT (count) - 1));
}

static gboolean
count_row (gpointer data, guint32 origin, const LgCell *cells)
{
  Counting *counting = data;
  LgCell cell = cells[counting->chosen->column];
  gpointer count = NULL;

  if (cell.text == NULL)
    {
      counting->n_nulls++;
      return FALSE;
    }
  if (!g_hash_table_lookup_extended (counting->counts, cell.text, NULL, &count))
    {
      if (!is_found (counting, cell))
        return FALSE;
      if (counting->sought == NULL && cell.len > 0 && cell.len == counting->search.len)
        counting->sought = cell.text;
      if (g_hash_table_size (counting->counts) >= LG_MAX_COUNTED_VALUES)
        {
          counting->has_overflowed = TRUE;
          if (!counting->is_recounting)
            make_room (counting->counts);
          return FALSE;
        }
    }
  g_hash_table_insert (counting->counts, (gpointer) cell.text,
                       GUINT_TO_POINTER (GPOINTER_TO_UINT (count) + 1));
  return FALSE;
}

/* Starts at nought with the values that are known already, and those that must be listed. */
static gboolean
count_rows (Counting *counting, LgListing *listing, GCancellable *cancellable, GError **error)
{
  const GPtrArray *chosen = counting->chosen->values;
  g_autoptr (LgListing) none = NULL;
  GHashTableIter iter;

  counting->n_nulls = 0;
  g_hash_table_iter_init (&iter, counting->counts);
  while (g_hash_table_iter_next (&iter, NULL, NULL))
    g_hash_table_iter_replace (&iter, NULL);
  for (guint i = 0; i < chosen->len; i++)
    if (chosen->pdata[i] != NULL && is_found (counting, lg_cell_from_string (chosen->pdata[i])))
      g_hash_table_insert (counting->counts, chosen->pdata[i], NULL);
  if (counting->sought != NULL)
    g_hash_table_insert (counting->counts, (gpointer) counting->sought, NULL);
  none = lg_listing_filter (listing, count_row, counting, cancellable, error);
  return none != NULL;
}

static gboolean
is_leading (const Counting *counting, const char *value)
{
  return value == NULL || (counting->search.len > 0 && strlen (value) == counting->search.len);
}

static int
compare_counts (gconstpointer first, gconstpointer second, gpointer counting)
{
  const LgValueCount *a = first, *b = second;
  int order = is_leading (counting, b->value) - is_leading (counting, a->value);

  if (order != 0)
    return order;
  if (a->count != b->count)
    return a->count > b->count ? -1 : 1;
  /* 9 comes before 10. */
  return strverscmp (a->value != NULL ? a->value : "", b->value != NULL ? b->value : "");
}

static LgValueCounts *
list_counts (Counting *counting, guint max_values)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (LgValueCount));
  LgValueCounts *listed = g_new (LgValueCounts, 1);
  LgValueCount nulls = { NULL, counting->n_nulls };
  GHashTableIter iter;
  gpointer value, count;

  g_hash_table_iter_init (&iter, counting->counts);
  while (g_hash_table_iter_next (&iter, &value, &count))
    g_array_append_vals (all, &(LgValueCount){ value, GPOINTER_TO_UINT (count) }, 1);
  if (counting->search.len == 0
      && (nulls.count > 0 || lg_value_filter_has (counting->chosen, NULL)))
    g_array_append_val (all, nulls);
  g_array_sort_with_data (all, compare_counts, counting);

  listed->counts = g_array_new (FALSE, FALSE, sizeof (LgValueCount));
  for (guint i = 0; i < all->len; i++)
    {
      const LgValueCount *one = &g_array_index (all, LgValueCount, i);

      if (i < max_values || lg_value_filter_has (counting->chosen, one->value))
        g_array_append_vals (listed->counts, one, 1);
    }
  listed->has_more = counting->has_overflowed || listed->counts->len < all->len;
  return listed;
}

LgValueCounts *
lg_listing_count_values (LgListing *listing, const LgValueFilter *chosen, const char *search,
                         guint max_values, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgArena) lasting = lg_arena_new ();
  g_autoptr (LgArena) scratch = lg_arena_new ();
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  Counting counting = { chosen, lg_text_fold (lg_cell_from_string (search), lasting), scratch,
                        counts };

  if (!count_rows (&counting, listing, cancellable, error))
    return NULL;
  /* Making room has kept the common values, but not their counts. */
  counting.is_recounting = counting.has_overflowed;
  if (counting.is_recounting && !count_rows (&counting, listing, cancellable, error))
    return NULL;
  return list_counts (&counting, max_values);
}

void
lg_value_counts_free (LgValueCounts *counts)
{
  g_array_unref (counts->counts);
  g_free (counts);
}

/* As people write them: -1,234.50, (12), 1.234,5 €, 7%. Not 007, 31.01.2024 or 617-555. */
static gboolean
looks_like_number (const char *text)
{
  static GRegex *number;

  if (g_once_init_enter (&number))
    g_once_init_leave (
        &number,
        g_regex_new ("^[-+−(\\h\\p{Sc}]*"
                     "(?:(?:0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:[,.'’\\h][0-9]{3})+)(?:[.,][0-9]+)?"
                     "|\\.[0-9]+)(?:[eE][-+][0-9]+)?[-)%\\h\\p{Sc}]*$",
                     G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL));
  return g_regex_match (number, text, G_REGEX_MATCH_DEFAULT, NULL);
}

gboolean
lg_listing_holds_numbers (const LgListing *listing, guint column)
{
  guint32 n_rows = lg_listing_get_n_rows (listing), n_samples = MIN (n_rows, SAMPLE_ROWS);
  g_autofree LgCell *cells = NULL;
  guint n_values = 0, n_numbers = 0;
  LgType type;

  if (lg_listing_get_meant_type (listing, column, &type))
    return lg_type_is_number (type);
  cells = g_new (LgCell, lg_listing_get_n_columns (listing));
  for (guint64 i = 0; i < n_samples; i++)
    {
      LgCell cell;

      lg_listing_get_row (listing, (guint32) (i * n_rows / n_samples), cells);
      cell = cells[column];
      if (cell.len == 0 || lg_cell_is_placeholder (cell) || lg_cell_may_be_placeholder (cell))
        continue;
      n_values++;
      if (cell.len <= MAX_NUMBER_BYTES && looks_like_number (cell.text))
        n_numbers++;
    }
  return n_numbers > 0 && n_numbers * 100 >= n_values * MIN_PERCENT_OF_NUMBERS;
}
