/* Which tables a job's changes can reach, and the order in which derived changes are worked out. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

#include "model/sources/lg-strategy-needs.h"

static gboolean
check_strategy (const LgLoad *load, GError **error)
{
  LgNeed need = lg_policy_find_need (load->job->policy, load->table, load->job->n_extracts);
  g_autofree char *cause = NULL;
  g_autofree char *remedy = NULL;

  if (need == LG_NEED_NOTHING)
    return TRUE;
  cause = lg_need_dup_cause (need, load->table);
  remedy = lg_need_dup_remedy (need, load->table);
  return lg_job_refuse (error, "%s %s", cause, remedy);
}

gboolean
lg_job_prepare_related (LgJob *job, GError **error)
{
  const LgPolicy *policy = job->policy;

  /* A rule's preview must be quick, and no rule sees a derived change. */
  job->derives = !job->validating && (job->request->only_code == NULL || job->result->has_changes);
  for (guint i = 0; i < job->n_extracts && !job->validating; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);

      if (!check_strategy (load, error) || !lg_load_prepare_identity (load, error)
          || !lg_load_prepare_download (load, error))
        return FALSE;
      load->related.passes_on =
          job->derives
          && (load->related.download != NULL || policy->unsubscribes || policy->takes_pairs);
      load->related.may_derive =
          load->related.passes_on || (job->derives && load->table->inherit->from != NULL);
    }
  return TRUE;
}

LgReach
lg_load_get_reach (const LgLoad *load, const LgTable *table)
{
  const LgJob *job = load->job;
  gboolean takes_pairs = job->policy->takes_pairs;
  LgReach reach;

  if (!job->derives || table->key->len == 0 || (load->extract == NULL && !load->related.may_derive))
    return LG_REACH_NONE;
  if (load->related.passes_on && takes_pairs
      && (reach = lg_repointing_get_reach (job->config, load->table, table)) != LG_REACH_NONE)
    return reach;
  if (load->related.passes_on && !takes_pairs && table->reference_data->table != NULL
      && lg_config_find_parent (job->config, table) == load->table)
    return LG_REACH_BEYOND;
  if (lg_config_find_origin (job->config, table) == load->table
      || (g_strcmp0 (load->table->custom_keys, table->name) == 0 && lg_load_has_custom_key (load)))
    return LG_REACH_TABLE;
  return LG_REACH_NONE;
}

/* Origins come before their copies. Only a table's own rows can form a cycle. */
static gboolean
inherit_in_order (LgLoad *load, GPtrArray *done, GError **error)
{
  if (load->related.origin_link == NULL || !load->related.may_derive
      || g_ptr_array_find (done, load, NULL))
    return TRUE;
  g_ptr_array_add (done, load);
  return inherit_in_order (load->related.origin_link->parent, done, error)
         && lg_load_inherit (load, error);
}

static gboolean
may_derive (const LgJob *job)
{
  for (guint i = 0; i < job->loads->len; i++)
    if (lg_job_get_load (job, i)->related.may_derive)
      return TRUE;
  return FALSE;
}

gboolean
lg_job_derive (LgJob *job, GError **error)
{
  g_autoptr (GPtrArray) done = g_ptr_array_new ();
  gsize n_fallen;

  if (!may_derive (job))
    return TRUE;
  n_fallen = lg_job_count_fallen (job);

  /* Tables that are only referred to need drafts too: edits are judged against them. */
  for (guint i = 0; i < job->loads->len; i++)
    lg_draft_begin (lg_job_get_load (job, i));
  for (guint i = 0; i < job->n_extracts; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);

      if (!lg_load_derive_from_pairs (load, error) || !lg_load_unsubscribe (load, error)
          || !lg_load_download_sub_objects (load, error))
        return FALSE;
      lg_load_remember_custom_keys (load);
    }
  for (guint i = 0; i < job->loads->len; i++)
    if (!inherit_in_order (lg_job_get_load (job, i), done, error))
      return FALSE;

  /* Edits whose records have just been rejected could make others look wrong. */
  for (guint i = 0; i < job->loads->len; i++)
    if (lg_draft_list_edits (lg_job_get_load (job, i))->len > 0
        && lg_job_count_fallen (job) == n_fallen
        && !lg_load_judge_edits (lg_job_get_load (job, i), error))
      return FALSE;
  for (guint i = 0; i < job->loads->len; i++)
    if (!lg_draft_finish (lg_job_get_load (job, i), error))
      return FALSE;
  return !g_cancellable_set_error_if_cancelled (job->cancellable, error);
}
