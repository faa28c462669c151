#include "job/related/lg-related-private.h"

#include "store/lg-stored-rows.h"

void
lg_key_map_free (LgKeyMap *map)
{
  lg_key_set_free (map->values);
  lg_key_set_free (map->keys);
  g_array_unref (map->key_ids);
  g_array_unref (map->claims);
  g_free (map->merged);
  g_free (map);
}

static void
add (LgKeyMap *map, LgCell value, LgCell key)
{
  if (key.text != NULL && lg_key_set_add (map->values, value) == map->key_ids->len)
    g_array_append_vals (map->key_ids, &(guint32){ lg_key_set_add (map->keys, key) }, 1);
}

void
lg_key_map_claim (LgKeyMap *map, LgCell value, LgCell key, LgClaim claim)
{
  add (map, value, key);
  g_array_append_val (map->claims, claim);
}

LgCell
lg_key_map_follow (const LgKeyMap *map, LgCell value, guint32 *id)
{
  guint32 found = lg_key_set_find (map->values, value);

  if (id != NULL)
    *id = found;
  return found != LG_NO_ID
             ? lg_key_set_get (map->keys, g_array_index (map->key_ids, guint32, found))
             : LG_CELL_NULL;
}

/* The key's index leads straight to one system's keys, however many the others have. */
static gboolean
read_stored (LgKeyMap *map, LgProject *project, const LgTable *keys, const char *system,
             const char *item, GError **error)
{
  LgType type = lg_table_get_column (keys, lg_table_find_column (keys, keys->parent))->type;
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (sqlite3_stmt) query = lg_sql_prepare (
      project, error, "SELECT \"%w\", \"%w\" FROM main.\"%w\" WHERE \"%w\" = %Q AND \"%w\" = %Q",
      keys->key->pdata[2], keys->parent, keys->name, keys->key->pdata[0], system,
      keys->key->pdata[1], item);
  int status;

  if (query == NULL)
    return FALSE;
  while ((status = sqlite3_step (query)) == SQLITE_ROW)
    {
      add (map, lg_sql_get_value (query, 0, LG_TYPE_TEXT, arena),
           lg_sql_get_value (query, 1, type, arena));
      lg_arena_reset (arena);
    }
  map->n_stored = map->key_ids->len;
  return status == SQLITE_DONE || lg_sql_fail (project, error);
}

static LgKeyMap *
key_map_new (void)
{
  LgKeyMap *map = g_new0 (LgKeyMap, 1);

  map->values = lg_key_set_new (0);
  map->keys = lg_key_set_new (0);
  map->key_ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  map->claims = g_array_new (FALSE, FALSE, sizeof (LgClaim));
  return map;
}

LgKeyMap *
lg_key_map_load (LgProject *project, const LgConfig *config, const LgTable *table,
                 const char *system, const char *item, GError **error)
{
  const LgTable *keys = lg_config_find_table (config, table->custom_keys);
  g_autoptr (LgKeyMap) map = key_map_new ();
  gint64 last_rowid = keys != NULL ? lg_stored_rows_get_last_rowid (project, keys->name, error) : 0;

  if (last_rowid < 0 || (last_rowid > 0 && !read_stored (map, project, keys, system, item, error)))
    return NULL;
  return g_steal_pointer (&map);
}

static LgKeyMap *
find_shared (LgJob *job, const char *name)
{
  if (job->key_maps == NULL)
    job->key_maps =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) lg_key_map_free);
  return g_hash_table_lookup (job->key_maps, name);
}

LgKeyMap *
lg_job_ensure_key_map (LgJob *job, const LgTable *table, const char *system, const char *item,
                       GError **error)
{
  g_autofree char *name = lg_state_dup_name (table->name, system, item);
  LgKeyMap *map = find_shared (job, name);

  if (map != NULL
      || (map = lg_key_map_load (job->project, job->config, table, system, item, error)) == NULL)
    return map;
  g_hash_table_insert (job->key_maps, g_steal_pointer (&name), map);
  return map->n_stored == 0 || lg_key_map_mark_merged (map, job, table, system, item, error) ? map
                                                                                             : NULL;
}

static void
add_unused_ids (LgKeyMap *map, LgJob *job, const LgTable *table, LgChangeSet *pending)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree LgCell *cells = g_new (LgCell, pending->n_columns);
  guint key = pending->key[0];

  for (guint i = 0; i < pending->changes->len; i++)
    {
      const LgChange *change = &g_array_index (pending->changes, LgChange, i);

      if (change->kind != LG_CHANGE_ADDED)
        continue;
      lg_row_list_get (pending->rows, change->new_values, cells);
      if (!lg_id_is_temporary (pending->types[key], cells[key]))
        continue;
      add (map, cells[key], lg_job_make_temporary_id (job, table, 0, arena));
      job->first_temporary_id = ++job->run_all->n_temporary_ids;
      lg_arena_reset (arena);
    }
}

LgKeyMap *
lg_job_ensure_unused_ids (LgJob *job, const LgTable *table)
{
  LgKeyMap *map;

  if (job->run_all == NULL || job->result->mode == LG_MODE_SAVE || !lg_table_generates_key (table))
    return NULL;
  if ((map = find_shared (job, table->name)) == NULL)
    {
      g_hash_table_insert (job->key_maps, g_strdup (table->name), map = key_map_new ());
      for (guint i = 0; i < job->run_all->pending->len; i++)
        if (g_str_equal (((LgChangeSet *) job->run_all->pending->pdata[i])->table, table->name))
          add_unused_ids (map, job, table, job->run_all->pending->pdata[i]);
    }
  return map->key_ids->len > 0 ? map : NULL;
}
