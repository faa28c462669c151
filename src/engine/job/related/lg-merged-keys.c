/* After a merge, a supplier may go on sending both rows. The loser's record leads to the survivor,
 * by its retired key or by a custom key that the merge moved, but gives way to the survivor's own.
 */
#include "job/related/lg-draft-private.h"

/* The custom keys that merges moved: a system, an item, a value and the survivor. */
#define MOVED_KEYS_TYPE "a(ssss)"

static char *
dup_state_name (const LgTable *table)
{
  return lg_state_dup_name (table->name, "merged", "");
}

static GVariant *
load_moved_keys (LgJob *job, const LgTable *table, GError **error)
{
  g_autofree char *name = dup_state_name (table);
  g_autoptr (GBytes) bytes = NULL;

  if (!lg_job_load_state (job, name, &bytes, error))
    return NULL;
  return g_variant_ref_sink (
      bytes != NULL ? g_variant_new_from_bytes (G_VARIANT_TYPE (MOVED_KEYS_TYPE), bytes, FALSE)
                    : g_variant_new (MOVED_KEYS_TYPE, NULL));
}

gboolean
lg_key_map_mark_merged (LgKeyMap *map, LgJob *job, const LgTable *table, const char *system,
                        const char *item, GError **error)
{
  g_autoptr (GVariant) moved = load_moved_keys (job, table, error);
  const char *its_system, *its_item, *value, *survivor;
  GVariantIter iterator;
  guint32 id;

  if (moved == NULL)
    return FALSE;
  map->merged = g_new0 (guint8, map->n_stored + 1);
  g_variant_iter_init (&iterator, moved);

  /* A key that has since been given to another row is that row's own. */
  while (g_variant_iter_next (&iterator, "(&s&s&s&s)", &its_system, &its_item, &value, &survivor))
    if (g_strcmp0 (its_system, system) == 0 && g_strcmp0 (its_item, item) == 0
        && lg_cell_equal (lg_key_map_follow (map, lg_cell_from_string (value), &id),
                          lg_cell_from_string (survivor)))
      map->merged[id] = TRUE;
  return TRUE;
}

static void
add_moved_key (GVariantBuilder *builder, const LgLoad *keys, const LgCell *cells)
{
  LgArena *arena = lg_draft_get_arena (keys);
  const char *parts[3];

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    parts[i] = lg_arena_string (arena, cells[lg_columns_get (keys->plan->key, i)]);
  if (!g_str_equal (parts[0], LG_RETIRED_SYSTEM))
    g_variant_builder_add (builder, "(ssss)", parts[0], parts[1], parts[2],
                           lg_arena_string (arena, cells[keys->plan->parent->column]));
}

gboolean
lg_load_remember_moved_keys (LgLoad *load, GError **error)
{
  const LgLoad *keys = lg_job_find_load (load->job, load->table->custom_keys);
  g_autoptr (GVariant) earlier = load_moved_keys (load->job, load->table, error);
  g_autoptr (GVariant) all = NULL;
  g_autofree LgCell *cells = NULL;
  GVariantBuilder builder;

  if (earlier == NULL || keys == NULL)
    return earlier != NULL;
  cells = g_new (LgCell, keys->n_columns);
  g_variant_builder_init (&builder, G_VARIANT_TYPE (MOVED_KEYS_TYPE));
  for (gsize i = 0; i < g_variant_n_children (earlier); i++)
    {
      g_autoptr (GVariant) key = g_variant_get_child_value (earlier, i);

      g_variant_builder_add_value (&builder, key);
    }
  for (guint i = 0; i < lg_draft_list_edits (keys)->len; i++)
    {
      const LgEdit *edit = &g_array_index (lg_draft_list_edits (keys), LgEdit, i);

      if (edit->packed.text == NULL)
        continue;
      lg_draft_get (keys, edit->key, cells);
      add_moved_key (&builder, keys, cells);
    }
  all = g_variant_ref_sink (g_variant_builder_end (&builder));
  g_hash_table_insert (load->job->state, dup_state_name (load->table),
                       g_variant_get_data_as_bytes (all));
  return TRUE;
}

const char *
lg_load_get_merged_key (const LgLoad *load, guint32 record)
{
  return lg_load_has_merged_keys (load)
             ? g_hash_table_lookup (load->related.identity->merged_keys, GUINT_TO_POINTER (record))
             : NULL;
}
