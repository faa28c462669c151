/* References, judged on the data as it would stand. A row that falls can take others with it, so
 * they are judged in rounds until nothing more falls. After the first, a round visits only the rows
 * that rest on one whose fate has changed. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "job/stages/lg-watch-private.h"

#define VISITS_BETWEEN_CANCEL_CHECKS 1024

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

/* Returns: the stored row whose deletion or new value would leave the child's @stored row referring
 * to nothing; or LG_NO_ID. */
static guint32
find_lost_parent (const LgWatch *watch, guint32 stored)
{
  const LgLink *link = watch->link;
  guint32 value = link->values->stored_ids[stored];
  guint32 key = lg_watch_get_parent (watch, value);

  if (key >= link->parent->n_stored || lg_load_is_going (link->child, stored)
      || lg_watch_get_standing (watch, value) == LG_VALUE_PRESENT
      || lg_column_index_get_standing (link->values, link->child, stored) != value)
    return LG_NO_ID;
  return key;
}

static gboolean
can_go_with_parent (const LgLink *link, guint32 stored)
{
  return link == link->child->related.parent_link
         && link->child->pass.fates[stored] != LG_STORED_HELD_BACK
         && !is_held (link->child, stored);
}

/* Each of the next four visits one of the child's rows, and says whether it changed a fate. */

static gboolean
restore_sub_object (GPtrArray *watches, const LgWatch *watch, guint32 stored)
{
  LgLoad *child = watch->link->child;

  if (child->pass.fates[stored] != LG_STORED_GOES_WITH_PARENT)
    return FALSE;
  child->pass.fates[stored] = LG_STORED_STAYS;
  lg_watches_note (watches, child, stored, LG_NO_ID);
  return TRUE;
}

static gboolean
delete_sub_object (GPtrArray *watches, const LgWatch *watch, guint32 stored)
{
  const LgLink *link = watch->link;
  guint32 key = find_lost_parent (watch, stored);

  if (key == LG_NO_ID || !lg_load_is_going (link->parent, key) || !can_go_with_parent (link, stored)
      || lg_load_get_successor (link->child, stored) != LG_NO_ID)
    return FALSE;

  /* Noted afterwards, it would be restored again. */
  lg_watches_note (watches, link->child, stored, LG_NO_ID);
  link->child->pass.fates[stored] = LG_STORED_GOES_WITH_PARENT;
  return TRUE;
}

static gboolean
keep_parent (GPtrArray *watches, const LgWatch *watch, guint32 stored)
{
  const LgLink *link = watch->link;
  guint32 key = find_lost_parent (watch, stored);
  gboolean is_going = key != LG_NO_ID && lg_load_is_going (link->parent, key);

  if (is_going && !can_go_with_parent (link, stored))
    hold_back (link, key, stored);
  else if (key != LG_NO_ID && !is_going && lg_load_get_successor (link->parent, key) != LG_NO_ID)
    refuse_new_value (link, lg_load_get_successor (link->parent, key), stored);
  else
    return FALSE;
  lg_watches_note (watches, link->parent, key, LG_NO_ID);
  return TRUE;
}

static gboolean
judge_record (GPtrArray *watches, const LgWatch *watch, guint32 record)
{
  const LgLink *link = watch->link;
  LgLoad *child = link->child;
  const LgStep *step = link->step;
  LgTally *tally = &child->tallies[step->index];
  guint32 value = lg_column_index_get (link->values, record);
  LgPresence standing;

  if (value == LG_NO_ID || !lg_load_is_accepted (child, record)
      || (standing = lg_watch_get_standing (watch, value)) == LG_VALUE_PRESENT)
    return FALSE;
  if (tally->reported == NULL)
    tally->reported = g_new0 (guint8, child->pass.rows->len + 1);
  if (tally->reported[record])
    return FALSE;
  tally->reported[record] = TRUE;
  if (standing == LG_VALUE_REJECTED && step->kind == LG_STEP_REFERENCE)
    step = lg_load_get_step (child, step->index + 1);

  LgFinding finding = {
    .index = record,
    .value = lg_load_format_key (child, step->columns, lg_key_set_get (link->values->values, value),
                                 child->arena),
  };
  if (link->targets == NULL && link->parent_ids[value] < link->parent->n_stored)
    finding.message =
        lg_arena_printf (child->arena, _ ("This job deletes “%s” from the table “%s”."),
                         finding.value, link->parent->table->name);
  else if (link->parent->n_stored == 0 && link->parent->pass.rows->len == 0)
    finding.message = lg_arena_printf (
        child->arena, _ ("“%s” is not in the table “%s”, which is empty. Load that table first."),
        finding.value, link->parent->table->name);
  if (!lg_load_enforce (child, step, &finding))
    return FALSE;
  lg_watches_note (watches, child, lg_load_get_row (child, record)->key, record);
  return TRUE;
}

/* Returns: whether any fate changed; FALSE once the job is cancelled. */
static gboolean
sweep_links (LgJob *job, GPtrArray *watches, LgSweep sweep)
{
  static gboolean (*const visits[LG_N_SWEEPS]) (GPtrArray *, const LgWatch *, guint32) = {
    [LG_SWEEP_RESTORE] = restore_sub_object,
    [LG_SWEEP_CASCADE] = delete_sub_object,
    [LG_SWEEP_HOLD_BACK] = keep_parent,
    [LG_SWEEP_JUDGE] = judge_record,
  };
  gboolean changed = FALSE;

  for (guint i = 0; i < watches->len && !g_cancellable_is_cancelled (job->cancellable); i++)
    {
      LgWatch *watch = watches->pdata[i];

      lg_watch_refresh (watch);
      for (guint32 row; lg_agenda_take (&watch->agendas[sweep], &row);)
        {
          changed |= visits[sweep](watches, watch, row);
          if (++job->effort.n_visits % VISITS_BETWEEN_CANCEL_CHECKS == 0
              && g_cancellable_is_cancelled (job->cancellable))
            return FALSE;
        }
    }
  return changed;
}

/* Sub-objects go with their parent. Any other row that refers to it holds its deletion back. */
static void
settle_deletions (LgJob *job, GPtrArray *watches)
{
  do
    for (LgSweep sweep = LG_SWEEP_RESTORE; sweep <= LG_SWEEP_CASCADE; sweep++)
      while (sweep_links (job, watches, sweep))
        continue;
  while (sweep_links (job, watches, LG_SWEEP_HOLD_BACK));
}

static gboolean
apply_removals (LgLoad *load, GPtrArray *watches, GError **error)
{
  for (guint i = 0; i < load->pass.removals->len; i++)
    {
      guint32 record = g_array_index (load->pass.removals, LgRemoval, i).index;

      lg_watches_note (watches, load, lg_load_get_row (load, record)->key, record);
    }
  return load->pass.removals->len == 0 || lg_load_apply_removals (load, error);
}

/* Sets @changed if it ends early, because a finding has rejected a whole table. */
static gboolean
settle_references (LgJob *job, gboolean *changed, GError **error)
{
  g_autoptr (GPtrArray) watches = lg_watches_new (job, error);

  if (watches == NULL)
    return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    {
      lg_load_apply_wide_impacts (lg_job_get_load (job, i));
      if (!lg_load_apply_removals (lg_job_get_load (job, i), error))
        return FALSE;
    }
  settle_deletions (job, watches);
  while (sweep_links (job, watches, LG_SWEEP_JUDGE))
    {
      for (guint i = 0; i < job->n_extracts; i++)
        {
          LgLoad *load = lg_job_get_load (job, i);
          gboolean was_removed = load->pass.table_removed;

          lg_load_apply_wide_impacts (load);
          *changed |= load->pass.table_removed != was_removed;
          if (!apply_removals (load, watches, error))
            return FALSE;
        }
      if (*changed)
        break;
      settle_deletions (job, watches);
    }
  return !g_cancellable_set_error_if_cancelled (job->cancellable, error);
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
  for (gboolean changed = TRUE; changed;)
    {
      changed = FALSE;
      if (!settle_references (job, &changed, error))
        return FALSE;
      changed = changed || lg_job_judge_claims (job);
      if (!changed && !judge_unique_columns (job, &changed, error))
        return FALSE;
    }
  return TRUE;
}
