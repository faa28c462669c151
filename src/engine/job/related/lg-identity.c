/* Custom, retired and missing keys become our own before matching. The maps are only read here, so
 * this runs on any thread, and gives the same keys whenever the extract is read again. */
#include "job/related/lg-related-private.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-figures.h"

typedef struct
{
  guint column;
  const LgTable *target;
  const LgKeyMap *map;
  gboolean is_custom; /* else the map is of retired keys */
} LgKeyedColumn;

void
lg_identity_free (LgIdentity *identity)
{
  g_array_unref (identity->references);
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

static gboolean
add_reference (LgLoad *load, guint index, GError **error)
{
  const LgColumn *column = lg_table_get_column (load->table, index);
  const LgTable *target = lg_config_find_table (load->job->config, column->reference_table);
  const GPtrArray *listed = load->result->input->custom_references;
  const LgCustomKey *custom = NULL;
  LgKeyMap *map = NULL;

  if (target == NULL || !load->brought[index]
      || (column->reference_column != NULL
          && !lg_table_is_key_column (target, column->reference_column)))
    return TRUE;
  for (guint i = 0; i < listed->len; i++)
    if (g_str_equal (((const LgCustomKey *) listed->pdata[i])->name, column->name))
      custom = listed->pdata[i];
  if (custom != NULL ? (map = lg_job_ensure_key_map (load->job, target, load->job->source->system,
                                                     custom->item, error))
                           == NULL
                     : !find_retired (load->job, target, &map, error))
    return FALSE;
  if (map != NULL)
    g_array_append_vals (load->identity->references,
                         &(LgKeyedColumn){ index, target, map, custom != NULL }, 1);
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
  if (!find_retired (job, load->table, &identity->retired, error))
    return FALSE;
  if (custom->name != NULL && !lg_strategy_takes_pairs (job->result->strategy)
      && (identity->own =
              lg_job_ensure_key_map (job, load->table, job->source->system, custom->item, error))
             == NULL)
    return FALSE;
  for (guint i = 0; i < load->n_columns; i++)
    if (!add_reference (load, i, error))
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
redirect (LgWorker *worker, guint column, const LgKeyMap *retired)
{
  LgCell *values = lg_worker_copy_column (worker, worker->rows.values[column]);
  gint n_redirected = 0;

  for (guint row = 0; row < worker->rows.n_rows; row++)
    {
      LgCell survivor = lg_key_map_follow (retired, values[row], NULL);

      if (survivor.text != NULL)
        values[row] = survivor;
      n_redirected += survivor.text != NULL;
    }
  worker->rows.values[column] = values;
  g_atomic_int_add (&worker->load->identity->n_redirected, n_redirected);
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
  const LgCell *sent = rows->texts[reference->column];
  LgCell *values = rows->values[reference->column] = lg_worker_new_nulls (worker);

  /* It is the source's key, so the column's type says nothing about it. */
  rows->problems[reference->column] = NULL;
  for (guint row = 0; row < rows->n_rows; row++)
    {
      const char *text;

      if (sent[row].text == NULL || (worker->flags[row] & LG_ROW_BROKEN)
          || (values[row] = lg_key_map_follow (reference->map, sent[row], NULL)).text != NULL)
        continue;
      text = lg_arena_string (rows->arena, sent[row]);
      lg_worker_ensure_problems (worker, reference->column)[row] = LG_PROBLEM_REPORTED;
      lg_worker_reject (worker, LG_STEP_CUSTOM_KEY_UNKNOWN, row, (int) reference->column, text,
                        lg_arena_printf (rows->arena, _ ("No row of “%s” has the custom key “%s”."),
                                         reference->target->name, text));
    }
}

gboolean
lg_worker_is_at_totals (const LgWorker *worker, guint row)
{
  const LgBatch *batch = worker->batch;
  int label = 0;

  if (!(batch->records[row].flags & LG_RECORD_LABELLED_TOTAL))
    return FALSE;
  while (label + 1 < (int) batch->n_columns && lg_batch_column (batch, label)[row].text == NULL)
    label++;
  return label == worker->load->side_header || lg_worker_get_side (worker, row).text == NULL;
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
        lg_arena_printf (arena, _ ("Row %u claims the custom key “%s” for another row."),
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
        lg_arena_printf (arena, _ ("No row has the custom key “%s”, and the record brings no key."),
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
        keys[row] = lg_load_make_temporary_id (load, worker->batch->first_index + row, rows->arena);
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
    {
      const LgKeyedColumn *reference = &g_array_index (identity->references, LgKeyedColumn, i);

      if (reference->is_custom)
        resolve_reference (worker, reference);
      else
        redirect (worker, reference->column, reference->map);
    }
  if (identity->retired != NULL)
    redirect (worker, identity->key, identity->retired);
  if (load->has_keys && (identity->own != NULL || identity->generates))
    complete_keys (worker);
}
