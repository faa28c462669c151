/* New custom keys. Their claims are gathered before any extract is judged, so that a row can be
 * named by one wherever it stands in the job. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

gboolean
lg_load_may_claim_custom_keys (const LgLoad *load)
{
  return lg_load_has_custom_key (load) && load->binding.side_header >= 0
         && !load->job->policy->lists_keys;
}

void
lg_scanner_claim_custom_keys (LgScanner *scanner, gpointer unused)
{
  const LgBatch *batch = scanner->batch;
  const LgLoad *load = scanner->load;
  const LgIdentity *identity = load->related.identity;

  lg_scanner_redirect (scanner);
  for (guint row = 0; row < batch->n_rows; row++)
    {
      LgCell custom = lg_scanner_get_side (scanner, row);
      LgCell key = scanner->rows.values[identity->key][row];
      guint32 record = batch->first_index + row;
      LgClaim made = { batch->records[row].row > 0 ? batch->records[row].row : record + 1,
                       key.text == NULL };

      if (custom.text == NULL || (scanner->flags[row] & LG_ROW_BROKEN)
          || lg_values_has_problem (&scanner->rows, identity->key, row)
          || lg_key_set_find (identity->own->values, custom) != LG_NO_ID)
        continue;
      if (key.text == NULL && identity->generates)
        key = lg_job_make_temporary_id (load->job, load->table, record, batch->arena);
      if (key.text != NULL)
        lg_key_map_claim (identity->own, custom, key, made);
    }
  lg_job_report (load->job, load, LG_STAGE_MATCH, batch->progress);
}

/* Returns: (transfer full): per value of the load's own map, whether an accepted record brings it
 * without resting on it. */
static guint8 *
find_upheld (const LgLoad *load)
{
  const LgIdentity *identity = load->related.identity;
  guint8 *upheld = g_new0 (guint8, identity->own->key_ids->len);
  const GArray *resting = g_array_index (identity->reliances, LgReliance, 0).ids;

  for (guint32 record = 0; record < load->pass.side_ids->len; record++)
    if (lg_load_get_side_id (load, record) != LG_NO_ID && lg_load_is_accepted (load, record)
        && (record >= resting->len || g_array_index (resting, guint32, record) == LG_NO_ID))
      upheld[lg_load_get_side_id (load, record)] = TRUE;
  return upheld;
}

static gboolean
judge_reliance (LgLoad *load, const LgReliance *reliance, const LgLoad *claimant,
                const guint8 *upheld)
{
  const LgKeyMap *map = reliance->map;
  gboolean changed = FALSE;

  for (guint32 record = 0; record < reliance->ids->len; record++)
    {
      guint32 id = g_array_index (reliance->ids, guint32, record);
      LgFinding finding = { .index = record };

      if (id == LG_NO_ID || upheld[id] || !lg_load_is_accepted (load, record))
        continue;
      finding.column = lg_load_get_column_name (load, reliance->column);
      finding.value = lg_arena_string (load->arena, lg_key_set_get (map->values, id));
      finding.message = lg_arena_printf (
          load->arena,
          _ ("The custom key “%s” is new, and row %u of “%s”, which brings it, is rejected. Fix "
             "that row."),
          finding.value, g_array_index (map->claims, LgClaim, id - map->n_stored).row,
          claimant->table->name);
      lg_load_enforce (load, lg_load_get_step (load, LG_STEP_CUSTOM_KEY_UNKNOWN), &finding);
      changed = TRUE;
    }
  return changed;
}

static gboolean
judge_claims (const LgLoad *claimant)
{
  const LgJob *job = claimant->job;
  g_autofree guint8 *upheld = find_upheld (claimant);
  gboolean changed = FALSE;

  for (guint l = 0; l < job->n_extracts; l++)
    {
      LgLoad *load = lg_job_get_load (job, l);
      const GArray *reliances = load->related.identity->reliances;

      for (guint i = 0; i < reliances->len; i++)
        if (g_array_index (reliances, LgReliance, i).map == claimant->related.identity->own)
          changed |=
              judge_reliance (load, &g_array_index (reliances, LgReliance, i), claimant, upheld);
    }
  return changed;
}

gboolean
lg_job_judge_claims (LgJob *job)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < job->n_extracts; i++)
    {
      const LgLoad *load = lg_job_get_load (job, i);

      if (lg_load_has_custom_key (load) && load->related.identity->own->claims->len > 0)
        changed |= judge_claims (load);
    }
  return changed;
}

const char *
lg_load_get_custom_key (const LgLoad *load, guint32 record)
{
  guint32 id = lg_load_has_custom_key (load) ? lg_load_get_side_id (load, record) : LG_NO_ID;

  return id != LG_NO_ID ? lg_arena_string (load->arena,
                                           lg_key_set_get (load->related.identity->own->values, id))
                        : NULL;
}

void
lg_load_find_named_by_custom_keys (const LgLoad *load, guint8 *named)
{
  for (guint32 record = 0; lg_load_has_custom_key (load) && record < load->pass.rows->len; record++)
    {
      const LgKeyMap *map = load->related.identity->own;
      guint32 id = lg_load_get_side_id (load, record);
      guint32 key = id < map->n_stored ? lg_load_find_key (
                        load, lg_key_map_follow (map, lg_key_set_get (map->values, id), NULL))
                                       : LG_NO_ID;

      if (key < load->n_stored)
        named[key] = TRUE;
    }
}

void
lg_load_add_custom_key (LgLoad *load, guint32 key, const LgCell *parts, const LgBlame *blame,
                        const char *cause)
{
  LgLoad *keys = lg_job_find_load (load->job, load->table->custom_keys);
  g_autofree LgCell *cells = NULL;
  guint32 id;

  /* Without a project there is no table to keep it in. */
  if (keys == NULL)
    return;
  cells = g_new0 (LgCell, keys->n_columns);
  for (guint i = 0; i < keys->plan->key->len; i++)
    cells[lg_columns_get (keys->plan->key, i)] = parts[i];
  cells[keys->plan->parent->column] = lg_load_get_key (load, key);
  id = lg_draft_number_key (keys, cells);

  /* The job may load the table of keys too, and what it says there is meant. */
  if (!lg_draft_stands (keys, id))
    lg_draft_put (keys, id, cells, blame, cause);
}

void
lg_load_remember_custom_keys (LgLoad *load)
{
  const char *system, *cause;

  if (!lg_load_has_custom_key (load))
    return;
  system = load->job->source->system;
  cause = lg_draft_printf (load, _ ("It is the key by which “%s” sent the row."), system);
  for (guint32 record = 0; record < load->pass.rows->len; record++)
    {
      const LgKeyMap *map = load->related.identity->own;
      guint32 id = lg_load_get_side_id (load, record);

      if (id != LG_NO_ID && id >= map->n_stored && lg_load_is_accepted (load, record)
          && lg_load_get_row (load, record)->key != LG_NO_ID)
        lg_load_add_custom_key (
            load, lg_load_get_row (load, record)->key,
            (LgCell[]){ lg_cell_from_string (system),
                        lg_cell_from_string (load->result->input->custom_key->item),
                        lg_key_set_get (map->values, id) },
            lg_blame_new (load, record), cause);
    }
}
