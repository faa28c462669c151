/* References, judged on the data as it would stand. A row that falls can take others with it, so
 * they are judged in rounds until nothing more falls. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  MISSING,
  REJECTED,
  PRESENT,
} Standing;

static Standing
get_standing_of_record (const LgLoad *parent, guint32 record)
{
  const LgJob *job = parent->job;

  if (record == LG_NO_ID || job->policy->lists_keys)
    return MISSING;

  /* A stored row that breaks a rule is still stored. */
  return job->validating || lg_load_is_accepted (parent, record) ? PRESENT : REJECTED;
}

/* Only links to columns other than the key need this table. */
static void
work_out_standing (LgLink *link)
{
  const LgLoad *parent = link->parent;

  if (link->targets == NULL)
    return;
  g_free (link->standing);
  link->standing = g_new0 (guint8, lg_key_set_get_size (link->targets->values) + 1);
  for (guint32 stored = 0; stored < parent->n_stored; stored++)
    {
      guint32 value = lg_column_index_get_standing (link->targets, parent, stored);

      if (value != LG_NO_ID && !lg_load_is_going (parent, stored))
        link->standing[value] = PRESENT;
    }
  for (guint32 record = 0; record < parent->pass.rows->len; record++)
    {
      guint32 value = lg_column_index_get (link->targets, record);

      if (value != LG_NO_ID)
        link->standing[value] =
            MAX (link->standing[value], get_standing_of_record (parent, record));
    }
}

static Standing
get_standing (const LgLink *link, guint32 value)
{
  const LgLoad *parent = link->parent;
  guint32 id = link->parent_ids[value];

  if (id == LG_NO_ID)
    return MISSING;
  if (link->targets != NULL)
    return link->standing[id];
  if (id < parent->n_stored)
    return lg_load_is_going (parent, id) ? MISSING : PRESENT;
  return get_standing_of_record (parent, lg_load_get_owner (parent, id));
}

static gboolean
is_held (const LgLoad *load, guint32 stored)
{
  return load->pass.held != NULL && load->pass.held[stored];
}

static void
hold_back (const LgLink *link, guint32 stored, guint32 child_stored)
{
  LgLoad *parent = link->parent;
  const LgLoad *child = link->child;
  guint32 owner = lg_load_get_owner (parent, stored);
  gboolean is_listed =
      lg_load_is_accepted (parent, owner) && parent->pass.fates[stored] == LG_STORED_GOES;
  const char *user = lg_load_format_key (child, child->plan->key,
                                         lg_load_get_key (child, child_stored), parent->arena);
  LgFinding finding = {
    .index = is_listed ? owner : lg_load_index_of_stored (parent, stored),
    .message = lg_arena_printf (
        parent->arena,
        link == child->related.parent_link && is_held (child, child_stored)
            ? _ ("It is not deleted, because another source holds its sub-object “%s” of “%s”.")
            : _ ("It is not deleted, because the row “%s” of “%s” refers to it."),
        user, child->table->name),
  };

  lg_load_record (parent, lg_load_get_step (parent, LG_STEP_KEY_REFERENCED), &finding);
  if (is_listed)
    lg_load_reject (parent, owner);
  parent->pass.fates[stored] = LG_STORED_HELD_BACK;
}

static void
refuse_new_value (const LgLink *link, guint32 record, guint32 child_stored)
{
  LgLoad *parent = link->parent;
  const LgLoad *child = link->child;
  const char *user = lg_load_format_key (child, child->plan->key,
                                         lg_load_get_key (child, child_stored), parent->arena);
  LgFinding finding = {
    .index = record,
    .column = lg_load_get_column_name (parent, lg_columns_get (link->targets->columns, 0)),
    .message = lg_arena_printf (
        parent->arena,
        _ ("It cannot change, because the row “%s” of “%s” refers to its stored value."), user,
        child->table->name),
  };

  lg_load_enforce (parent, lg_load_get_step (parent, LG_STEP_KEY_REFERENCED), &finding);
}

/* Visits the stored rows that would be left referring to a deleted row or a changed value.
 * Sub-objects go with it if @cascading; otherwise the deletion is held back. Returns: whether any
 * fate changed. */
static gboolean
follow_deletions (LgLink *link, gboolean cascading)
{
  LgLoad *child = link->child, *parent = link->parent;
  g_autofree guint32 *parent_keys = lg_link_map_to_keys (link);
  gboolean changed = FALSE;

  work_out_standing (link);
  for (guint32 stored = 0; stored < child->n_stored; stored++)
    {
      guint32 value = link->values->stored_ids[stored];
      guint32 key = value != LG_NO_ID ? parent_keys[value] : LG_NO_ID;

      if (key >= parent->n_stored || lg_load_is_going (child, stored)
          || get_standing (link, value) == PRESENT
          || lg_column_index_get_standing (link->values, child, stored) != value)
        continue;
      if (!lg_load_is_going (parent, key))
        {
          if (cascading || lg_load_get_successor (parent, key) == LG_NO_ID)
            continue;
          refuse_new_value (link, lg_load_get_successor (parent, key), stored);
          changed = TRUE;
        }
      else if (link != child->related.parent_link
               || child->pass.fates[stored] == LG_STORED_HELD_BACK || is_held (child, stored))
        {
          if (!cascading)
            hold_back (link, key, stored);
          changed |= !cascading;
        }
      else if (cascading && lg_load_get_successor (child, stored) == LG_NO_ID)
        {
          child->pass.fates[stored] = LG_STORED_GOES_WITH_PARENT;
          changed = TRUE;
        }
    }
  return changed;
}

static gboolean
can_strand_rows (const LgLink *link)
{
  gboolean may_change = link->targets != NULL && link->parent->extract != NULL;

  return may_change || lg_load_may_lose_rows (link->parent);
}

static gboolean
follow_all_deletions (LgJob *job, gboolean cascading)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < job->links->len; i++)
    if (can_strand_rows (job->links->pdata[i]))
      changed |= follow_deletions (job->links->pdata[i], cascading);
  return changed;
}

static void
settle_deletions (LgJob *job)
{
  do
    {
      for (guint i = 0; i < job->loads->len; i++)
        {
          LgLoad *load = lg_job_get_load (job, i);

          for (guint32 stored = 0; load->related.parent_link != NULL && stored < load->n_stored;
               stored++)
            if (load->pass.fates[stored] == LG_STORED_GOES_WITH_PARENT)
              load->pass.fates[stored] = LG_STORED_STAYS;
        }
      while (follow_all_deletions (job, TRUE))
        continue;
    }
  while (follow_all_deletions (job, FALSE));
}

static gboolean
judge_link (LgLink *link)
{
  LgLoad *child = link->child;
  LgTally *tally = &child->tallies[link->step->index];
  gboolean changed = FALSE;

  if (tally->reported == NULL)
    tally->reported = g_new0 (guint8, child->pass.rows->len + 1);
  work_out_standing (link);
  for (guint32 record = 0; record < child->pass.rows->len; record++)
    {
      guint32 value = lg_column_index_get (link->values, record);
      const LgStep *step = link->step;
      LgFinding finding = { .index = record };
      Standing standing;

      if (value == LG_NO_ID || !lg_load_is_accepted (child, record) || tally->reported[record])
        continue;
      standing = get_standing (link, value);
      if (standing == PRESENT)
        continue;
      if (standing == REJECTED && step->kind == LG_STEP_REFERENCE)
        step = lg_load_get_step (child, step->index + 1);
      tally->reported[record] = TRUE;
      finding.value = lg_load_format_key (
          child, step->columns, lg_key_set_get (link->values->values, value), child->arena);
      if (link->targets == NULL && link->parent_ids[value] < link->parent->n_stored)
        finding.message =
            lg_arena_printf (child->arena, _ ("This job deletes “%s” from the table “%s”."),
                             finding.value, link->parent->table->name);
      else if (link->parent->n_stored == 0 && link->parent->pass.rows->len == 0)
        finding.message = lg_arena_printf (
            child->arena,
            _ ("“%s” is not in the table “%s”, which is empty. Load that table first."),
            finding.value, link->parent->table->name);
      changed |= lg_load_enforce (child, step, &finding);
    }
  return changed;
}

static gboolean
is_judged (const LgLink *link)
{
  return link->child->tallies[link->step->index].runs;
}

static gboolean
judge_references (LgJob *job)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < job->links->len; i++)
    if (is_judged (job->links->pdata[i]))
      changed |= judge_link (job->links->pdata[i]);
  return changed;
}

static gboolean
judge_unique_columns (LgJob *job, gboolean *changed, GError **error)
{
  for (guint l = 0; l < job->n_extracts; l++)
    if (!lg_load_judge_unique (lg_job_get_load (job, l), changed, error))
      return FALSE;
  return TRUE;
}

gboolean
lg_job_settle_relations (LgJob *job, GError **error)
{
  for (guint i = 0; i < job->links->len; i++)
    {
      LgLink *link = job->links->pdata[i];

      if ((is_judged (link) || can_strand_rows (link))
          && !lg_link_resolve (link, can_strand_rows (link), error))
        return FALSE;
    }
  for (gboolean changed = TRUE; changed;)
    {
      for (guint i = 0; i < job->n_extracts; i++)
        {
          lg_load_apply_wide_impacts (lg_job_get_load (job, i));
          if (!lg_load_apply_removals (lg_job_get_load (job, i), error))
            return FALSE;
        }
      settle_deletions (job);
      changed = judge_references (job) || lg_job_judge_claims (job);
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error)
          || (!changed && !judge_unique_columns (job, &changed, error)))
        return FALSE;
    }
  return TRUE;
}
