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
  Sent sent; /* what the map leads from */
} LgKeyedColumn;

void
lg_identity_free (LgIdentity *identity)
{
  g_array_unref (identity->references);
  g_free (identity->holds_ids);
  g_free (identity);
}

/* Deleting a survivor by its loser's key is never what a list of rows means. */
static gboolean
find_retired (LgJob *job, const LgTable *table, LgKeyMap **map, GError **error)
{
  LgStrategy strategy = job->result->strategy;

  *map = NULL;
  if (table->custom_keys == NULL
      || (lg_strategy_lists_keys (strategy) && !lg_strategy_takes_pairs (strategy)))
    return TRUE;
  if ((*map = lg_job_ensure_key_map (job, table, LG_RETIRED_SYSTEM, LG_RETIRED_ITEM, error))
      == NULL)
    return FALSE;
  if ((*map)->n_stored == 0)
    *map = NULL;
  return TRUE;
}

static void
add_map (LgLoad *load, guint column, const LgTable *target, const LgKeyMap *map, Sent sent)
{
  if (map != NULL)
    g_array_append_vals (load->identity->references, &(LgKeyedColumn){ column, target, map, sent },
                         1);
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

  load->identity->holds_ids[column] =
      lg_column_holds_generated_keys (load->job->config, load->table, name);
  if (!load->brought[column] || input->where != NULL)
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
  LgIdentity *identity = load->identity = g_new0 (LgIdentity, 1);

  identity->key = lg_table_get_single_key (load->table);
  identity->generates = lg_table_generates_key (load->table) && lg_load_may_add_rows (load);
  identity->references = g_array_new (FALSE, FALSE, sizeof (LgKeyedColumn));
  identity->holds_ids = g_new0 (guint8, load->n_columns);
  if (!find_retired (job, load->table, &identity->retired, error))
    return FALSE;
  if (custom->name != NULL && !lg_strategy_takes_pairs (job->result->strategy)
      && (identity->own =
              lg_job_ensure_key_map (job, load->table, job->source->system, custom->item, error))
             == NULL)
    return FALSE;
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
redirect (LgWorker *worker, const LgKeyedColumn *reference)
{
  guint column = reference->column;
  LgCell *values = lg_worker_copy_column (worker, worker->rows.values[column]);
  gint n_redirected = 0;

  for (guint row = 0; row < worker->rows.n_rows; row++)
    {
      LgCell survivor = lg_key_map_follow (reference->map, values[row], NULL);

      if (survivor.text != NULL)
        values[row] = survivor;
      n_redirected += survivor.text != NULL;
    }
  worker->rows.values[column] = values;
  if (reference->sent == RETIRED_KEYS)
    g_atomic_int_add (&worker->load->identity->n_redirected, n_redirected);
}

void
lg_worker_redirect (LgWorker *worker)
{
  const GArray *references = worker->load->identity->references;

  for (guint i = 0; i < references->len; i++)
    if (g_array_index (references, LgKeyedColumn, i).sent != CUSTOM_KEYS)
      redirect (worker, &g_array_index (references, LgKeyedColumn, i));
}

void
lg_load_note_redirections (LgLoad *load)
{
  gint n = load->identity != NULL ? g_atomic_int_get (&load->identity->n_redirected) : 0;
  g_autofree char *count = lg_count_format_fixed (n);

  if (n > 0)
    lg_load_add_note (load,
                      g_dngettext (GETTEXT_PACKAGE,
                                   "%s key of a merged row is taken as its survivor’s.",
                                   "%s keys of merged rows are taken as their survivors’.", n),
                      count);
}

static void
resolve_reference (LgWorker *worker, const LgKeyedColumn *reference)
{
  LgValues *rows = &worker->rows;
  LgCell *texts = rows->texts[reference->column] =
      lg_worker_copy_column (worker, rows->texts[reference->column]);
  LgCell *values = rows->values[reference->column] = lg_worker_new_nulls (worker);
  gboolean can_tell = lg_job_explain_partial_view (worker->load->job, reference->target) == NULL;

  /* It is the source's key, so the column's type and rules say nothing about it. */
  rows->problems[reference->column] = NULL;
  for (guint row = 0; row < rows->n_rows; row++)
    {
      const char *text;

      if (texts[row].text == NULL || (worker->flags[row] & LG_ROW_BROKEN))
        continue;
      if ((values[row] = lg_key_map_follow (reference->map, texts[row], NULL)).text != NULL)
        {
          texts[row] = values[row];
          continue;
        }
      text = lg_arena_string (rows->arena, texts[row]);
      lg_worker_ensure_problems (worker, reference->column)[row] = LG_PROBLEM_REPORTED;
      if (can_tell)
        lg_worker_reject (
            worker, LG_STEP_CUSTOM_KEY_UNKNOWN, row, (int) reference->column, text,
            lg_arena_printf (
                rows->arena,
                _ ("No row of “%s” has the custom key “%s”. Mend the key, or load that row first."),
                reference->target->name, text));
    }
}

gboolean
lg_worker_is_at_totals (const LgWorker *worker, guint row)
{
  int label = lg_worker_find_totals_label (worker, row);

  return label >= 0
         && (label == worker->load->side_header || lg_worker_get_side (worker, row).text == NULL);
}

static void
report_conflict (LgWorker *worker, guint row, guint32 id, LgCell owner)
{
  const LgLoad *load = worker->load;
  const LgKeyMap *map = load->identity->own;
  LgArena *arena = worker->rows.arena;
  const char *value = lg_arena_string (arena, lg_worker_get_side (worker, row));

  if (id < map->n_stored)
    lg_worker_reject (worker, LG_STEP_CUSTOM_KEY_TAKEN, row, -1, value,
                      lg_arena_printf (arena,
                                       _ ("The custom key “%s” belongs to the stored row “%s”. "
                                          "Mend the key, or merge the two rows."),
                                       value,
                                       lg_load_format_key (load, load->plan->key, owner, arena)));
  else
    lg_worker_reject (
        worker, LG_STEP_CUSTOM_KEY_CLAIMED, row, -1, value,
        lg_arena_printf (
            arena, _ ("Row %u claims the custom key “%s” for another row. Mend one of the two."),
            g_array_index (map->rows, guint32, id - map->n_stored), value));
}

/* Returns: the record's key. */
static LgCell
follow_custom_key (LgWorker *worker, guint row, LgCell sent)
{
  LgArena *arena = worker->rows.arena;
  LgCell custom = lg_worker_get_side (worker, row);
  LgCell owner = lg_key_map_follow (worker->load->identity->own, custom, &worker->side_ids[row]);

  if (sent.text != NULL && owner.text != NULL && !lg_cell_equal (sent, owner))
    report_conflict (worker, row, worker->side_ids[row], owner);
  else if (sent.text == NULL && owner.text == NULL && custom.text != NULL)
    lg_worker_reject (
        worker, LG_STEP_CUSTOM_KEY_UNKNOWN, row, -1, lg_arena_string (arena, custom),
        lg_arena_printf (arena,
                         _ ("No row has the custom key “%s”, and the record brings no key. "
                            "Mend the custom key, or send the row’s own key with it."),
                         lg_arena_string (arena, custom)));
  return sent.text != NULL ? sent : owner;
}

static void
complete_keys (LgWorker *worker)
{
  const LgLoad *load = worker->load;
  const LgIdentity *identity = load->identity;
  LgValues *rows = &worker->rows;
  LgCell *keys, *texts;

  lg_worker_own_column (worker, identity->key);
  keys = rows->values[identity->key];
  texts = rows->texts[identity->key];

  if (identity->own != NULL)
    worker->side_ids = lg_worker_new_ids (worker);
  for (guint row = 0; row < rows->n_rows; row++)
    {
      if ((worker->flags[row] & LG_ROW_BROKEN) || lg_values_has_problem (rows, identity->key, row)
          || (keys[row].text == NULL && lg_worker_is_at_totals (worker, row)))
        continue;

      /* A source with keys of its own gets no row without one: each load would add it again. */
      if (identity->own != NULL)
        keys[row] = follow_custom_key (worker, row, keys[row]);
      else if (keys[row].text == NULL)
        keys[row] = lg_job_make_temporary_id (load->job, load->table,
                                              worker->batch->first_index + row, rows->arena);
      if (texts[row].text == NULL)
        texts[row] = keys[row];
    }
}

void
lg_worker_identify (LgWorker *worker)
{
  const LgLoad *load = worker->load;
  const LgIdentity *identity = load->identity;

  if (identity == NULL || lg_strategy_takes_pairs (load->job->result->strategy))
    return;
  for (guint i = 0; i < identity->references->len; i++)
    if (g_array_index (identity->references, LgKeyedColumn, i).sent == CUSTOM_KEYS)
      resolve_reference (worker, &g_array_index (identity->references, LgKeyedColumn, i));
  lg_worker_redirect (worker);
  if (load->has_keys && (identity->own != NULL || identity->generates))
    complete_keys (worker);
}
