/* Maintenance jobs: choosing rows by a condition, sparing subscribed rows, and unsubscribing. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

#include "model/validation/lg-validation-private.h"
#include "store/lg-stored-rows.h"

typedef struct
{
  const LgTable *table;
  const LgPredicate *where;
  LgRowList *keys;
  LgArena *arena;
  gboolean gave_up;
} Choice;

static gboolean
choose_row (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Choice *choice = data;
  const LgTable *table = choice->table;
  LgCell *key = lg_arena_array (choice->arena, LgCell, table->key->len);
  gboolean holds = lg_predicate_holds (choice->where, cells, table->columns->len, choice->arena,
                                       &choice->gave_up);

  for (guint i = 0; (holds || choice->gave_up) && i < table->key->len; i++)
    key[i] = cells[lg_table_find_column (table, table->key->pdata[i])];
  if (choice->gave_up)
    {
      g_autoptr (GString) shown = g_string_new (NULL);

      for (guint i = 0; i < table->key->len; i++)
        g_string_append_printf (shown, "%s%.*s", i > 0 ? ", " : "", (int) key[i].len,
                                key[i].text != NULL ? key[i].text : "");

      g_autofree char *cause = lg_dup_runaway_message (0, shown->str);
      return lg_job_refuse (error, _ ("The condition that chooses rows of “%s”: %s"), table->name,
                            cause);
    }
  if (holds)
    lg_row_list_append (choice->keys, key);
  lg_arena_reset (choice->arena);
  return TRUE;
}

LgExtract *
lg_job_choose_rows (LgJob *job, const LgInput *input, GError **error)
{
  const LgTable *table = lg_config_find_table (job->config, input->table);
  g_autoptr (LgPredicate) where = lg_predicate_compile (input->where, table, job->now, error);
  g_autoptr (LgRowList) keys = lg_row_list_new (MAX (table->key->len, 1));
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree const char **headers = g_new0 (const char *, table->key->len + 1);

  if (where == NULL || !lg_strategy_check_condition (job->result->strategy, error)
      || !lg_table_require_key (table, error))
    return NULL;
  if (!lg_stored_rows_scan (job->project, table, NULL, 0, 0, choose_row,
                            &(Choice){ table, where, keys, arena }, error)
      || !lg_row_list_seal (keys, error))
    return NULL;
  for (guint i = 0; i < table->key->len; i++)
    headers[i] = table->key->pdata[i];
  return lg_extract_new_for_rows (table->name, headers, keys, TRUE);
}

static void
spare_row (LgLoad *load, guint32 stored, const LgCell *link, gpointer unused)
{
  guint32 record = lg_load_get_owner (load, stored);

  if (link->text == NULL || !lg_load_is_accepted (load, record))
    return;
  lg_load_enforce (
      load, lg_load_get_step (load, LG_STEP_KEY_SUBSCRIBED),
      &(LgFinding){ .index = record,
                    .column = load->table->reference_data->link,
                    .value = lg_arena_string (load->arena, *link),
                    .message = lg_arena_printf (
                        load->arena,
                        _ ("It is subscribed to “%s”, so it is not deleted. Unsubscribe it first."),
                        load->table->reference_data->table) });
}

gboolean
lg_load_spare_subscribed (LgLoad *load, GError **error)
{
  guint link = lg_table_find_column (load->table, load->table->reference_data->link);

  return !load->job->policy->spares_subscribed
         || lg_load_scan_stored (load, &link, 1, spare_row, NULL, error);
}

static gboolean
cut_links (LgLoad *load, const LgBlame **blames, const char *cause, GError **error)
{
  int link = lg_table_find_column (load->table, load->table->reference_data->link);
  g_autofree guint8 *wanted = g_new0 (guint8, load->n_stored + 1);
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);

  for (guint32 key = 0; key < load->n_stored && link >= 0; key++)
    wanted[key] = blames[key] != NULL;
  if (!lg_load_fetch_stored (load, wanted, error))
    return FALSE;
  for (guint32 key = 0; key < load->n_stored; key++)
    if (wanted[key])
      {
        lg_draft_get (load, key, cells);
        cells[link] = LG_CELL_NULL;
        lg_draft_put (load, key, cells, blames[key], cause);
      }
  return TRUE;
}

/* @blames has, per stored row, the records that unsubscribe it. */
static gboolean
unsubscribe (LgLoad *load, const LgBlame **blames, const char *cause, GError **error)
{
  if (!cut_links (load, blames, cause, error))
    return FALSE;
  for (guint i = 0; i < load->job->loads->len; i++)
    {
      LgLoad *child = lg_job_get_load (load->job, i);
      LgLink *link = child->related.parent_link;

      if (link == NULL || link->parent != load || child->table->reference_data->table == NULL)
        continue;
      if (!lg_link_resolve (link, TRUE, error))
        return FALSE;

      g_autofree guint32 *parents = lg_link_map_to_keys (link);
      g_autofree const LgBlame **inherited = g_new0 (const LgBlame *, child->n_stored + 1);

      for (guint32 key = 0; key < child->n_stored; key++)
        if (link->values->stored_ids[key] != LG_NO_ID
            && parents[link->values->stored_ids[key]] < load->n_stored)
          inherited[key] = blames[parents[link->values->stored_ids[key]]];
      if (!unsubscribe (child, inherited, _ ("Its parent was unsubscribed."), error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_load_unsubscribe (LgLoad *load, GError **error)
{
  g_autofree const LgBlame **blames = NULL;

  if (!load->job->policy->unsubscribes)
    return TRUE;
  blames = g_new0 (const LgBlame *, load->n_stored + 1);
  for (guint32 key = 0; key < load->n_stored; key++)
    if (lg_load_is_accepted (load, lg_load_get_owner (load, key)))
      blames[key] = lg_blame_new (load, lg_load_get_owner (load, key));
  return unsubscribe (load, blames, _ ("It was unsubscribed."), error);
}
