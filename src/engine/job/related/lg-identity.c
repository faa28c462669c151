/* Custom, retired and missing keys become our own before matching. The maps are only read here, so
 * this runs on any thread, and gives the same keys whenever the extract is read again. */
#include "job/related/lg-related-private.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-figures.h"

typedef enum
{
  CUSTOM_KEYS,
  RETIRED_KEYS,
  TEMPORARY_IDS,
} Sent;

typedef struct
{
  guint column;
  const LgTable *target;
  const LgKeyMap *map;
  Sent sent;      /* what the map leads from */
  guint reliance; /* of custom keys: its position */
} LgKeyedColumn;

void
lg_identity_free (LgIdentity *identity)
{
  g_array_unref (identity->references);
  g_free (identity->holds_ids);
  g_array_unref (identity->reliances);
  g_hash_table_unref (identity->merged_keys);
  g_clear_pointer (&identity->subscriptions, lg_subscriptions_free);
  g_free (identity);
}

/* Deleting a survivor by its loser's key is never what a list of rows means. */
static gboolean
find_retired (LgJob *job, const LgTable *table, LgKeyMap **map, GError **error)
{
  const LgPolicy *policy = job->policy;

  *map = NULL;
  if (table->custom_keys == NULL || (policy->lists_keys && !policy->takes_pairs))
    return TRUE;
  if ((*map = lg_job_ensure_key_map (job, table, LG_RETIRED_SYSTEM, LG_RETIRED_ITEM, error))
      == NULL)
    return FALSE;
  if ((*map)->n_stored == 0)
    *map = NULL;
  return TRUE;
}

static void
clear_reliance (gpointer reliance)
{
  g_array_unref (((LgReliance *) reliance)->ids);
}

static void
add_reliance (LgIdentity *identity, guint column, const LgKeyMap *map)
{
  LgReliance reliance = { column, map, g_array_new (FALSE, FALSE, sizeof (guint32)) };

  g_array_append_val (identity->reliances, reliance);
}

static void
add_map (LgLoad *load, guint column, const LgTable *target, const LgKeyMap *map, Sent sent)
{
  LgKeyedColumn keyed = { column, target, map, sent, load->related.identity->reliances->len };

  if (map == NULL)
    return;
  g_array_append_val (load->related.identity->references, keyed);
  if (sent == CUSTOM_KEYS)
    add_reliance (load->related.identity, column, map);
}

static gboolean
add_custom_reference (LgLoad *load, guint column, const LgCustomKey *custom, GError **error)
{
  LgJob *job = load->job;
  const LgTable *target = lg_config_find_table (
      job->config, lg_table_get_column (load->table, column)->reference_table);
  LgKeyMap *map = lg_job_ensure_key_map (job, target, job->source->system, custom->item, error);

  add_map (load, column, target, map, CUSTOM_KEYS);
  return map != NULL;
}

static gboolean
add_column (LgLoad *load, guint column, GError **error)
{
  const char *name = lg_load_get_column_name (load, column);
  const LgInput *input = load->result->input;
  g_autoptr (GPtrArray) targets =
      lg_column_list_keyed_tables (load->job->config, load->table, name);

  load->related.identity->holds_ids[column] =
      lg_column_holds_generated_keys (load->job->config, load->table, name);
  if (!load->binding.brought[column] || input->where != NULL)
    return TRUE;
  for (guint i = 0; i < input->custom_references->len; i++)
    if (g_str_equal (((const LgCustomKey *) input->custom_references->pdata[i])->name, name))
      return add_custom_reference (load, column, input->custom_references->pdata[i], error);
  for (guint i = targets->len; i-- > 0;)
    {
      const LgTable *target = targets->pdata[i];
      LgKeyMap *retired;

      if (!find_retired (load->job, target, &retired, error))
        return FALSE;
      add_map (load, column, target, lg_job_ensure_unused_ids (load->job, target), TEMPORARY_IDS);
      add_map (load, column, target, retired, RETIRED_KEYS);
    }
  return TRUE;
}

gboolean
lg_load_prepare_identity (LgLoad *load, GError **error)
{
  LgJob *job = load->job;
  const LgCustomKey *custom = load->result->input->custom_key;
  LgIdentity *identity = load->related.identity = g_new0 (LgIdentity, 1);

  identity->key = lg_table_get_single_key (load->table);
  identity->generates = lg_table_generates_key (load->table) && lg_load_may_add_rows (load);
  identity->references = g_array_new (FALSE, FALSE, sizeof (LgKeyedColumn));
  identity->holds_ids = g_new0 (guint8, load->n_columns);
  identity->reliances = g_array_new (FALSE, FALSE, sizeof (LgReliance));
  g_array_set_clear_func (identity->reliances, clear_reliance);
  identity->merged_keys = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  if (!find_retired (job, load->table, &identity->retired, error))
    return FALSE;
  if (custom->name != NULL && !job->policy->takes_pairs
      && (identity->own =
              lg_job_ensure_key_map (job, load->table, job->source->system, custom->item, error))
             == NULL)
    return FALSE;
  if (identity->own != NULL)
    add_reliance (identity, identity->key, identity->own);
  for (guint i = 0; i < load->n_columns; i++)
    if (!add_column (load, i, error))
      return FALSE;
  return TRUE;
}

LgCell
lg_identity_redirect (const LgIdentity *identity, LgCell key)
{
  LgCell survivor =
      identity->retired != NULL ? lg_key_map_follow (identity->retired, key, NULL) : LG_CELL_NULL;

  return survivor.text != NULL ? survivor : key;
}

static void
note_merged_key (LgScanner *scanner, guint column, guint row, LgCell sent)
{
  LgDetours *detours = scanner->detours;

  if (detours == NULL || !lg_columns_contain (scanner->load->plan->key, column))
    return;
  if (detours->merged_keys == NULL)
    detours->merged_keys = lg_scanner_new_nulls (scanner);
  detours->merged_keys[row] = sent;
}

/* Notes that the custom key with @id gave the row its value in the column of a @reliance. */
static void
note_custom_key (LgScanner *scanner, guint reliance, guint row, guint32 id)
{
  const LgReliance *own =
      &g_array_index (scanner->load->related.identity->reliances, LgReliance, reliance);
  guint32 **claims = &scanner->detours->claims[reliance];

  if (id >= own->map->n_stored)
    {
      if (*claims == NULL)
        *claims = lg_scanner_new_ids (scanner);
      (*claims)[row] = id;
    }
  else if (own->map->merged[id])
    note_merged_key (scanner, own->column, row, lg_key_set_get (own->map->values, id));
}

static void
redirect (LgScanner *scanner, const LgKeyedColumn *reference)
{
  guint column = reference->column;
  LgCell *values = lg_scanner_copy_column (scanner, scanner->rows.values[column]);
  gint n_redirected = 0;

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    {
      LgCell survivor = lg_key_map_follow (reference->map, values[row], NULL);

      if (survivor.text == NULL)
        continue;
      if (reference->sent == RETIRED_KEYS)
        note_merged_key (scanner, column, row, values[row]);
      values[row] = survivor;
      n_redirected++;
    }
  scanner->rows.values[column] = values;
  if (reference->sent == RETIRED_KEYS)
    g_atomic_int_add (&scanner->load->pass.n_redirected, n_redirected);
}

void
lg_scanner_redirect (LgScanner *scanner)
{
  const GArray *references = scanner->load->related.identity->references;

  for (guint i = 0; i < references->len; i++)
    if (g_array_index (references, LgKeyedColumn, i).sent != CUSTOM_KEYS)
      redirect (scanner, &g_array_index (references, LgKeyedColumn, i));
}

void
lg_load_note_redirections (LgLoad *load)
{
  gint n = g_atomic_int_get (&load->pass.n_redirected);
  g_autofree char *count = lg_count_format_fixed (n);

  if (n > 0)
    lg_load_add_note (load,
                      g_dngettext (GETTEXT_PACKAGE,
                                   "%s key of a merged row is taken as its survivor’s.",
                                   "%s keys of merged rows are taken as their survivors’.", n),
                      count);
}

static void
resolve_reference (LgScanner *scanner, const LgKeyedColumn *reference)
{
  LgValues *rows = &scanner->rows;
  LgCell *texts = rows->texts[reference->column] =
      lg_scanner_copy_column (scanner, rows->texts[reference->column]);
  LgCell *values = rows->values[reference->column] = lg_scanner_new_nulls (scanner);
  gboolean can_tell = lg_job_explain_partial_view (scanner->load->job, reference->target) == NULL;

  /* It is the source's key, so the column's type and rules say nothing about it. */
  rows->problems[reference->column] = NULL;
  for (guint row = 0; row < rows->n_rows; row++)
    {
      const char *text;
      guint32 id;

      if (texts[row].text == NULL || (scanner->flags[row] & LG_ROW_BROKEN))
        continue;
      if ((values[row] = lg_key_map_follow (reference->map, texts[row], &id)).text != NULL)
        {
          note_custom_key (scanner, reference->reliance, row, id);
          texts[row] = values[row];
          continue;
        }
      text = lg_arena_string (rows->arena, texts[row]);
      lg_scanner_ensure_problems (scanner, reference->column)[row] = LG_PROBLEM_REPORTED;
      if (can_tell)
        lg_scanner_reject (
            scanner, LG_STEP_CUSTOM_KEY_UNKNOWN, row, (int) reference->column, text,
            lg_arena_printf (
                rows->arena,
                _ ("No row of “%s” has the custom key “%s”. Fix the key, or load that row first."),
                reference->target->name, text));
    }
}

static void
report_conflict (LgScanner *scanner, guint row, guint32 id, LgCell owner)
{
  const LgLoad *load = scanner->load;
  const LgKeyMap *map = load->related.identity->own;
  LgArena *arena = scanner->rows.arena;
  const char *value = lg_arena_string (arena, lg_scanner_get_side (scanner, row));

  if (id < map->n_stored)
    lg_scanner_reject (
        scanner, LG_STEP_CUSTOM_KEY_TAKEN, row, -1, value,
        lg_arena_printf (
            arena,
            _ ("The custom key “%s” belongs to the stored row “%s”. Fix the key, or merge the two "
               "rows."),
            value, lg_load_format_key (load, load->plan->key, owner, arena)));
  else
    lg_scanner_reject (
        scanner, LG_STEP_CUSTOM_KEY_CLAIMED, row, -1, value,
        lg_arena_printf (
            arena, _ ("Row %u claims the custom key “%s” for another row. Fix one of the two."),
            g_array_index (map->claims, LgClaim, id - map->n_stored).row, value));
}

/* Returns: the record's key. */
static LgCell
follow_custom_key (LgScanner *scanner, guint row, LgCell sent)
{
  LgArena *arena = scanner->rows.arena;
  LgCell custom = lg_scanner_get_side (scanner, row);
  const LgKeyMap *map = scanner->load->related.identity->own;
  LgCell owner = lg_key_map_follow (map, custom, &scanner->side_ids[row]);
  guint32 id = scanner->side_ids[row];

  /* A temporary id that was made up for the custom key is as good as the record's own. */
  if (sent.text == NULL && owner.text != NULL
      && (id < map->n_stored || !g_array_index (map->claims, LgClaim, id - map->n_stored).makes_up))
    note_custom_key (scanner, 0, row, id);
  if (sent.text != NULL && owner.text != NULL && !lg_cell_equal (sent, owner))
    report_conflict (scanner, row, scanner->side_ids[row], owner);
  else if (sent.text == NULL && owner.text == NULL && custom.text != NULL)
    lg_scanner_reject (
        scanner, LG_STEP_CUSTOM_KEY_UNKNOWN, row, -1, lg_arena_string (arena, custom),
        lg_arena_printf (
            arena,
            _ ("No row has the custom key “%s”, and this one brings no key. Fix the custom key, or "
               "send the row’s own key with it."),
            lg_arena_string (arena, custom)));
  return sent.text != NULL ? sent : owner;
}

static void
complete_keys (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  const LgIdentity *identity = load->related.identity;
  LgValues *rows = &scanner->rows;
  LgCell *keys, *texts;

  lg_scanner_own_column (scanner, identity->key);
  keys = rows->values[identity->key];
  texts = rows->texts[identity->key];

  if (identity->own != NULL)
    scanner->side_ids = lg_scanner_new_ids (scanner);
  for (guint row = 0; row < rows->n_rows; row++)
    {
      if ((scanner->flags[row] & LG_ROW_BROKEN) || lg_values_has_problem (rows, identity->key, row))
        continue;

      /* A source with keys of its own gets no row without one: each load would add it again. */
      if (identity->own != NULL)
        keys[row] = follow_custom_key (scanner, row, keys[row]);
      else if (keys[row].text == NULL)
        {
          keys[row] = lg_job_make_temporary_id (load->job, load->table,
                                                scanner->batch->first_index + row, rows->arena);
          scanner->detours->n_blank_keys++;
        }
      if (texts[row].text == NULL)
        texts[row] = keys[row];
    }
}

void
lg_scanner_identify (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  const LgIdentity *identity = load->related.identity;

  if (identity == NULL || load->job->policy->takes_pairs)
    return;
  scanner->detours = lg_arena_array (scanner->rows.arena, LgDetours, 1);
  *scanner->detours = (LgDetours){ .claims = lg_arena_array (scanner->rows.arena, guint32 *,
                                                             identity->reliances->len + 1) };
  memset (scanner->detours->claims, 0, sizeof (guint32 *) * identity->reliances->len);
  for (guint i = 0; i < identity->references->len; i++)
    if (g_array_index (identity->references, LgKeyedColumn, i).sent == CUSTOM_KEYS)
      resolve_reference (scanner, &g_array_index (identity->references, LgKeyedColumn, i));
  lg_scanner_redirect (scanner);
  if (load->binding.has_keys && (identity->own != NULL || identity->generates))
    complete_keys (scanner);
}

void
lg_scanner_merge_detours (LgScanner *scanner)
{
  LgLoad *load = scanner->load;
  const LgDetours *detours = scanner->detours;
  guint32 first = load->pass.rows->len, n_rows = scanner->rows.n_rows;

  if (detours == NULL)
    return;

  /* A full list may lack a stored row only because that row's key was left blank. */
  load->pass.n_unreadable_keys += detours->n_blank_keys;
  if (first == 0)
    g_hash_table_remove_all (load->related.identity->merged_keys);
  for (guint row = 0; detours->merged_keys != NULL && row < n_rows; row++)
    if (detours->merged_keys[row].text != NULL)
      g_hash_table_insert (
          load->related.identity->merged_keys, GUINT_TO_POINTER (first + row),
          g_strndup (detours->merged_keys[row].text, detours->merged_keys[row].len));
  for (guint i = 0; i < load->related.identity->reliances->len; i++)
    {
      const LgReliance *reliance =
          &g_array_index (load->related.identity->reliances, LgReliance, i);

      if (reliance->map->claims->len > 0)
        g_array_append_vals (
            g_array_set_size (reliance->ids, first),
            detours->claims[i] != NULL ? detours->claims[i] : lg_scanner_new_ids (scanner), n_rows);
    }
}
