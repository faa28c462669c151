#include "model/lg-model-private.h"

#define DEFAULT_KEEP_JOBS 100

static GHashTable *
map_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static GHashTable *
map_copy (GHashTable *map)
{
  GHashTable *copy = map_new ();
  GHashTableIter iter;
  gpointer code, value;

  g_hash_table_iter_init (&iter, map);
  while (g_hash_table_iter_next (&iter, &code, &value))
    g_hash_table_insert (copy, g_strdup (code), g_strdup (value));
  return copy;
}

LgLookup *
lg_lookup_new (const char *name)
{
  LgLookup *lookup = g_new0 (LgLookup, 1);
  lookup->name = g_strdup (name);
  lookup->values = lg_names_new ();
  lookup->map = map_new ();
  return lookup;
}

LgLookup *
lg_lookup_copy (const LgLookup *lookup)
{
  if (lookup == NULL)
    return NULL;
  LgLookup *copy = g_memdup2 (lookup, sizeof *lookup);
  copy->name = g_strdup (lookup->name);
  copy->table = g_strdup (lookup->table);
  copy->column = g_strdup (lookup->column);
  copy->values = lg_names_copy (lookup->values);
  copy->map = map_copy (lookup->map);
  return copy;
}

void
lg_lookup_free (LgLookup *lookup)
{
  if (lookup == NULL)
    return;
  g_free (lookup->name);
  g_free (lookup->table);
  g_free (lookup->column);
  g_ptr_array_unref (lookup->values);
  g_hash_table_unref (lookup->map);
  g_free (lookup);
}

LgConfig *
lg_config_new (void)
{
  LgConfig *config = g_atomic_rc_box_new0 (LgConfig);
  config->guard_adhoc_jobs = TRUE;
  config->keep_jobs = DEFAULT_KEEP_JOBS;
  config->lookups = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_lookup_free);
  config->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_table_free);
  config->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_source_free);
  config->connections = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_connection_free);
  return config;
}

LgConfig *
lg_config_copy (const LgConfig *config)
{
  LgConfig *copy = g_atomic_rc_box_new (LgConfig);
  *copy = *config;
  copy->lookups =
      lg_items_copy (config->lookups, G_CALLBACK (lg_lookup_copy), (GDestroyNotify) lg_lookup_free);
  copy->tables =
      lg_items_copy (config->tables, G_CALLBACK (lg_table_copy), (GDestroyNotify) lg_table_free);
  copy->sources =
      lg_items_copy (config->sources, G_CALLBACK (lg_source_copy), (GDestroyNotify) lg_source_free);
  copy->connections = lg_items_copy (config->connections, G_CALLBACK (lg_connection_copy),
                                     (GDestroyNotify) lg_connection_free);
  return copy;
}

LgConfig *
lg_config_ref (LgConfig *config)
{
  return g_atomic_rc_box_acquire (config);
}

static void
config_clear (gpointer data)
{
  LgConfig *config = data;
  g_ptr_array_unref (config->lookups);
  g_ptr_array_unref (config->tables);
  g_ptr_array_unref (config->sources);
  g_ptr_array_unref (config->connections);
}

void
lg_config_unref (LgConfig *config)
{
  if (config != NULL)
    g_atomic_rc_box_release_full (config, config_clear);
}

LgTable *
lg_config_find_table (const LgConfig *config, const char *name)
{
  return lg_items_find (config->tables, name);
}

LgLookup *
lg_config_find_lookup (const LgConfig *config, const char *name)
{
  return lg_items_find (config->lookups, name);
}

LgSource *
lg_config_find_source (const LgConfig *config, const char *name)
{
  return lg_items_find (config->sources, name);
}

LgConnection *
lg_config_find_connection (const LgConfig *config, const char *name)
{
  return lg_items_find (config->connections, name);
}
