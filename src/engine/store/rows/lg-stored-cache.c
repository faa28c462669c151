#include "store/lg-stored-cache.h"

#include "store/lg-schema-private.h"

typedef struct
{
  char *stamp; /* the project, its version and the table's shape */
  LgRowIndex *index;
  GBytes *columns; /* of the values; NULL if there are none */
  LgRowList *values;
} Entry;

struct _LgStoredCache
{
  GMutex lock;
  GHashTable *entries; /* a table's name -> Entry */
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_free (entry->stamp);
  lg_row_index_free (entry->index);
  g_clear_pointer (&entry->columns, g_bytes_unref);
  g_clear_pointer (&entry->values, lg_row_list_unref);
  g_free (entry);
}

LgStoredCache *
lg_stored_cache_new (void)
{
  LgStoredCache *cache = g_atomic_rc_box_new0 (LgStoredCache);

  g_mutex_init (&cache->lock);
  cache->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, entry_free);
  return cache;
}

LgStoredCache *
lg_stored_cache_ref (LgStoredCache *cache)
{
  return g_atomic_rc_box_acquire (cache);
}

static void
clear_cache (gpointer data)
{
  LgStoredCache *cache = data;

  g_hash_table_unref (cache->entries);
  g_mutex_clear (&cache->lock);
}

void
lg_stored_cache_unref (LgStoredCache *cache)
{
  g_atomic_rc_box_release_full (cache, clear_cache);
}

LgRowIndex *
lg_stored_cache_load_index (LgStoredCache *cache, LgProject *project, const LgTable *table,
                            GError **error)
{
  g_autofree char *version = lg_project_dup_version (project, error);
  g_autofree char *shape = lg_schema_dup_shape (table);
  g_autofree char *stamp = NULL;
  g_autoptr (GMutexLocker) locker = NULL;
  LgRowIndex *index;
  Entry *entry;

  if (version == NULL)
    return NULL;
  stamp = g_strjoin ("\n", version, shape, lg_project_get_path (project), NULL);
  /* Held while loading, so that a second preview waits for the index and does not load its own. */
  locker = g_mutex_locker_new (&cache->lock);
  entry = g_hash_table_lookup (cache->entries, table->name);
  if (entry != NULL && g_str_equal (entry->stamp, stamp))
    return lg_row_index_share (entry->index);

  g_hash_table_remove (cache->entries, table->name);
  index = lg_row_index_load (project, table, error);
  if (index == NULL)
    return NULL;
  entry = g_new (Entry, 1);
  *entry = (Entry){ g_steal_pointer (&stamp), lg_row_index_share (index) };
  g_hash_table_insert (cache->entries, g_strdup (table->name), entry);
  return index;
}

static gboolean
has_index (gpointer name, gpointer entry, gpointer index)
{
  return ((const Entry *) entry)->index == index;
}

static GBytes *
pack_columns (const GArray *columns)
{
  return g_bytes_new (columns->data, columns->len * sizeof (guint));
}

void
lg_stored_cache_keep_values (LgStoredCache *cache, const LgRowIndex *index, const GArray *columns,
                             LgRowList *values)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  Entry *entry = g_hash_table_find (cache->entries, has_index, (gpointer) index);

  if (entry == NULL)
    return;
  g_clear_pointer (&entry->columns, g_bytes_unref);
  g_clear_pointer (&entry->values, lg_row_list_unref);
  entry->columns = pack_columns (columns);
  entry->values = lg_row_list_ref (values);
}

LgRowList *
lg_stored_cache_find_values (LgStoredCache *cache, const LgRowIndex *index, const GArray *columns)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  g_autoptr (GBytes) wanted = pack_columns (columns);
  const Entry *entry = g_hash_table_find (cache->entries, has_index, (gpointer) index);

  if (entry == NULL || entry->columns == NULL || !g_bytes_equal (entry->columns, wanted))
    return NULL;
  return lg_row_list_ref (entry->values);
}
