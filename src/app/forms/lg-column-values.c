#include "forms/lg-column-values.h"

#include "core/lg-worker.h"
#include "read/lg-reader.h"
#include "store/lg-stored-rows.h"

#define MAX_ROWS 10000
#define MAX_CELLS 500000

typedef struct
{
  LgConfig *config;
  const LgTable *table;
  char *extract;
} Sample;

struct _LgColumnValues
{
  GObject parent_instance;

  LgWorker *worker;
  GHashTable *by_column;
};

G_DEFINE_FINAL_TYPE (LgColumnValues, lg_column_values, G_TYPE_OBJECT)

static void
sample_free (gpointer data)
{
  Sample *sample = data;

  lg_config_unref (sample->config);
  g_free (sample->extract);
  g_free (sample);
}

static void
count_value (GHashTable *counts, const char *value)
{
  gsize *count = g_hash_table_lookup (counts, value);

  if (count == NULL)
    {
      count = g_new0 (gsize, 1);
      g_hash_table_insert (counts, g_strdup (value), count);
    }
  ++*count;
}

/* @counts: a column's header key -> its values -> how often each came. */
static void
count_listing (GHashTable *counts, const LgListing *listing, guint first_column)
{
  guint n_columns = lg_listing_get_n_columns (listing);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);
  g_autofree GHashTable **targets = g_new0 (GHashTable *, n_columns);

  for (guint i = first_column; i < n_columns; i++)
    {
      g_autofree char *key = lg_text_dup_header_key (lg_listing_get_titles (listing)[i]);

      targets[i] = g_hash_table_lookup (counts, key);
    }
  for (guint32 row = 0; row < lg_listing_get_n_rows (listing); row++)
    {
      lg_listing_get_row (listing, row, cells);
      for (guint i = 0; i < n_columns; i++)
        if (targets[i] != NULL && cells[i].text != NULL)
          count_value (targets[i], cells[i].text);
    }
}

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer counts)
{
  const char *first = *(char *const *) a, *second = *(char *const *) b;
  const gsize *n_first = g_hash_table_lookup (counts, first);
  const gsize *n_second = g_hash_table_lookup (counts, second);

  if (*n_first != *n_second)
    return *n_first > *n_second ? -1 : 1;
  return strcmp (first, second);
}

static GPtrArray *
rank_values (GHashTable *counts, const LgLookup *lookup)
{
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer value;

  for (guint i = 0; lookup != NULL && i < lookup->values->len; i++)
    count_value (counts, lookup->values->pdata[i]);
  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, &value, NULL))
    g_ptr_array_add (values, g_strdup (value));
  g_ptr_array_sort_with_data (values, compare_counts, counts);
  return values;
}

/* An extract that cannot be read is reported by the preview, which reads it too. */
static LgListing *
list_extract (const Sample *sample, guint32 n_rows, GCancellable *cancellable)
{
  g_autoptr (LgExtract) extract =
      sample->extract != NULL ? lg_extract_open_for_preview (sample->extract, cancellable, NULL)
                              : NULL;
  g_autoptr (LgReader) reader = extract != NULL ? lg_reader_open_for_preview (
                                    extract, sample->table->read, NULL, n_rows, cancellable, NULL)
                                                : NULL;

  return reader != NULL ? lg_reader_list (reader, n_rows, cancellable, NULL) : NULL;
}

static GHashTable *
table_by_name_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static gpointer
collect (LgWork *work, gpointer input, GError **error)
{
  const Sample *sample = input;
  const LgTable *table = sample->table;
  guint32 n_rows = MIN (MAX_ROWS, MAX_CELLS / table->columns->len);
  LgProject *project = lg_work_get_project (work, error);
  g_autoptr (LgListing) stored =
      project != NULL ? lg_stored_rows_list (project, table, n_rows, error) : NULL;
  g_autoptr (LgListing) sent = list_extract (sample, n_rows, lg_work_get_cancellable (work));
  g_autoptr (GHashTable) counts = table_by_name_new ((GDestroyNotify) g_hash_table_unref);
  GHashTable *by_column;

  if (stored == NULL)
    return NULL;
  for (guint i = 0; i < table->columns->len; i++)
    g_hash_table_insert (counts, lg_text_dup_header_key (lg_table_get_column (table, i)->name),
                         table_by_name_new (g_free));
  count_listing (counts, stored, 0);
  if (sent != NULL)
    count_listing (counts, sent, 1);

  by_column = table_by_name_new ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      g_autofree char *key = lg_text_dup_header_key (column->name);

      g_hash_table_insert (by_column, g_strdup (column->name),
                           rank_values (g_hash_table_lookup (counts, key),
                                        lg_config_find_lookup (sample->config, column->lookup)));
    }
  return by_column;
}

static void
on_collected (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgColumnValues *self = owner;

  g_clear_pointer (&self->by_column, g_hash_table_unref);
  self->by_column = result != NULL ? g_hash_table_ref (result) : NULL;
}

void
lg_column_values_load (LgColumnValues *self, const char *project, LgConfig *config,
                       const char *table, const char *extract)
{
  static const LgWorkType collecting = { collect, on_collected, sample_free,
                                         (GDestroyNotify) g_hash_table_unref };
  Sample *sample = g_new (Sample, 1);

  *sample =
      (Sample){ lg_config_ref (config), lg_config_find_table (config, table), g_strdup (extract) };
  g_clear_pointer (&self->by_column, g_hash_table_unref);
  lg_worker_run (self->worker, &collecting, project, sample);
}

const GPtrArray *
lg_column_values_get (LgColumnValues *self, const char *column)
{
  if (self->by_column == NULL || column == NULL)
    return NULL;
  return g_hash_table_lookup (self->by_column, column);
}

static void
lg_column_values_finalize (GObject *object)
{
  g_clear_pointer (&LG_COLUMN_VALUES (object)->by_column, g_hash_table_unref);
  G_OBJECT_CLASS (lg_column_values_parent_class)->finalize (object);
}

static void
lg_column_values_class_init (LgColumnValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_column_values_finalize;
}

static void
lg_column_values_init (LgColumnValues *self)
{
  self->worker = lg_worker_new (self);
}
