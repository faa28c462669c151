/* Which other tables a job needs, and the links between them. */
#include "job/run/lg-run-private.h"

#include "store/lg-stored-rows.h"

static void
link_free (gpointer data)
{
  LgLink *link = data;

  g_free (link->parent_ids);
  g_free (link);
}

/* Returns: whether rows of @table need values of @target. With @beside_key: values that, unlike a
 * key, can be changed. */
static gboolean
relies_on (const LgConfig *config, const LgTable *table, const LgTable *target, gboolean beside_key)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      const LgLookup *lookup =
          column->lookup != NULL ? lg_config_find_lookup (config, column->lookup) : NULL;

      if (g_strcmp0 (column->reference_table, target->name) == 0 && column->reference_column != NULL
          && !lg_table_is_key_column (target, column->reference_column))
        return TRUE;
      if (lookup != NULL && g_strcmp0 (lookup->table, target->name) == 0
          && !(beside_key && lg_table_is_key_column (target, lookup->column)))
        return TRUE;
    }
  return !beside_key && lg_table_refers_to (table, target->name, FALSE);
}

/* Returns: whether the job needs the rows of @table because of @load's. */
static gboolean
is_affected (const LgJob *job, const LgLoad *load, const LgTable *table)
{
  gboolean shows_entities = job->result->mode == LG_MODE_SIMULATION;

  return (lg_load_may_lose_rows (load) && relies_on (job->config, table, load->table, FALSE))
         || ((load->extract != NULL || load->related.may_derive) && !job->validating
             && relies_on (job->config, table, load->table, TRUE))
         || (shows_entities && load->related.in_entity
             && lg_table_refers_to (table, load->table->name, TRUE));
}

static void
add_link (LgLoad *child, const LgStep *step, LgLoad *parent)
{
  LgLink *link = g_new0 (LgLink, 1);

  *link = (LgLink){ child, step, parent, lg_load_ensure_index (child, step->columns) };
  if (!lg_columns_equal (step->target_columns, parent->plan->key))
    link->targets = lg_load_ensure_index (parent, step->target_columns);
  if (step == child->plan->parent)
    child->related.parent_link = link;
  if (step->kind == LG_STEP_REFERENCE && step->columns->len == 1 && link->targets == NULL
      && g_strcmp0 (lg_load_get_column_name (child, step->column), child->table->inherit->from) == 0
      && parent->table == lg_config_find_origin (child->job->config, child->table))
    child->related.origin_link = link;
  g_ptr_array_add (child->job->links, link);
}

/* Adds the tables that @load refers to, and those that its changes can reach. */
static gboolean
add_related_loads (LgJob *job, LgLoad *load, gboolean *grew, GError **error)
{
  lg_load_select_steps (load);
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_step (load, i);
      gboolean to_parent = step == load->plan->parent && load->related.in_entity
                           && (job->needs_changes || load->related.may_derive);
      LgLoad *parent;

      if (step->target == NULL || !(load->tallies[i].runs || to_parent || load->related.may_derive))
        continue;
      if ((parent = lg_job_ensure_load (job, step->target, error)) == NULL)
        return FALSE;
      *grew |= to_parent && !parent->related.in_entity;
      parent->related.in_entity |= to_parent;
    }
  for (guint i = 0; i < job->config->tables->len && job->request->project != NULL; i++)
    {
      const LgTable *table = job->config->tables->pdata[i];
      LgLoad *child;
      LgReach reach = lg_load_get_reach (load, table);

      if (reach == LG_REACH_NONE && !is_affected (job, load, table))
        continue;
      if ((child = lg_job_ensure_load (job, table, error)) == NULL)
        return FALSE;
      if (load->related.in_entity && !child->related.in_entity
          && lg_table_refers_to (table, load->table->name, TRUE))
        *grew = child->related.in_entity = TRUE;
      if (reach >= LG_REACH_TABLE && !child->related.may_derive)
        *grew = child->related.may_derive = child->related.in_entity = TRUE;
      if (reach == LG_REACH_BEYOND && !child->related.passes_on)
        *grew = child->related.passes_on = TRUE;
    }
  return TRUE;
}

/* A job that reports no changes still works them out, if a guard or a rule could object to one. */
static gboolean
decide_on_changes (LgLoad *load, GError **error)
{
  LgJob *job = load->job;
  const LgRequest *request = job->request;
  gint64 last_rowid;

  if (job->needs_changes || job->validating || request->only != 0 || request->only_code != NULL
      || load->table->key->len == 0)
    return TRUE;
  last_rowid = lg_stored_rows_get_last_rowid (job->project, load->table->name, error);
  job->needs_changes = last_rowid > 0;
  for (guint i = 0; i < load->n_columns; i++)
    job->needs_changes |= lg_table_get_column (load->table, i)->ordinal;
  return last_rowid >= 0;
}

gboolean
lg_job_link_tables (LgJob *job, GError **error)
{
  job->links = g_ptr_array_new_with_free_func (link_free);
  for (guint i = 0; i < job->n_extracts; i++)
    {
      lg_job_get_load (job, i)->related.in_entity = TRUE;
      if (!decide_on_changes (lg_job_get_load (job, i), error))
        return FALSE;
    }
  for (gboolean grew = TRUE; grew;)
    {
      grew = FALSE;
      for (guint i = 0; i < job->loads->len; i++)
        if (!add_related_loads (job, lg_job_get_load (job, i), &grew, error))
          return FALSE;
    }
  for (guint l = 0; l < job->loads->len; l++)
    {
      LgLoad *load = lg_job_get_load (job, l);

      /* Test mode too must find the records whose side effects are invalid. */
      job->needs_changes |= load->related.may_derive;
      for (guint i = 0; i < load->plan->steps->len; i++)
        {
          const LgStep *step = lg_load_get_step (load, i);

          if (load->related.may_derive && step->kind == LG_STEP_UNIQUE)
            lg_load_ensure_index (load, step->columns);

          LgLoad *parent = step->target != NULL ? lg_job_find_load (job, step->target->name) : NULL;

          if (parent != NULL && step->kind != LG_STEP_PARENT_REJECTED)
            add_link (load, step, parent);
        }
    }
  return TRUE;
}
