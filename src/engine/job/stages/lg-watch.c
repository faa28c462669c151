#include "job/stages/lg-watch-private.h"

/* @ids, if given, turns a value into the id that its rows are listed by. */
static void
list_rows (LgRowsById *rows, guint32 n_ids, const guint32 *values, guint32 n_rows,
           const guint32 *ids)
{
  rows->first = lg_ids_new (n_ids);
  rows->next = lg_ids_new (n_rows);
  for (guint32 row = 0; row < n_rows; row++)
    {
      guint32 id = values[row] != LG_NO_ID && ids != NULL ? ids[values[row]] : values[row];

      if (id == LG_NO_ID)
        continue;
      rows->next[row] = rows->first[id];
      rows->first[id] = row;
    }
}

static void
clear_rows (LgRowsById *rows)
{
  g_free (rows->first);
  g_free (rows->next);
}

static const guint32 *
get_sent_values (const LgColumnIndex *index)
{
  return (const guint32 *) (gpointer) index->row_ids->data;
}

static guint32
count_parent_ids (const LgLink *link)
{
  return link->targets != NULL ? lg_key_set_get_size (link->targets->values)
                               : link->parent->pass.owners->len;
}

static void
add_stored_child (LgWatch *watch, guint32 stored)
{
  if (watch->link->child->pass.fates[stored] == LG_STORED_GOES_WITH_PARENT)
    lg_agenda_add (&watch->agendas[LG_SWEEP_RESTORE], stored);
  lg_agenda_add (&watch->agendas[LG_SWEEP_CASCADE], stored);
  lg_agenda_add (&watch->agendas[LG_SWEEP_HOLD_BACK], stored);
}

static void
add_children (LgWatch *watch, guint32 id)
{
  const LgLink *link = watch->link;
  LgRowsById *rows = &watch->stored_children;

  if (lg_agenda_has_begun (&watch->agendas[LG_SWEEP_CASCADE])
      || lg_agenda_has_begun (&watch->agendas[LG_SWEEP_HOLD_BACK]))
    {
      if (rows->first == NULL)
        list_rows (rows, count_parent_ids (link), link->values->stored_ids, link->child->n_stored,
                   link->parent_ids);
      for (guint32 row = rows->first[id]; row != LG_NO_ID; row = rows->next[row])
        add_stored_child (watch, row);
    }
  if (!lg_agenda_has_begun (&watch->agendas[LG_SWEEP_JUDGE]))
    return;
  rows = &watch->sent_children;
  if (rows->first == NULL)
    list_rows (rows, count_parent_ids (link), get_sent_values (link->values),
               link->child->pass.rows->len, link->parent_ids);
  for (guint32 row = rows->first[id]; row != LG_NO_ID; row = rows->next[row])
    lg_agenda_add (&watch->agendas[LG_SWEEP_JUDGE], row);
}

static void
note_parent (LgWatch *watch, guint32 key, guint32 record)
{
  const LgLoad *parent = watch->link->parent;
  const LgColumnIndex *targets = watch->link->targets;
  guint32 owner = key != LG_NO_ID ? lg_load_get_owner (parent, key) : LG_NO_ID;

  if (targets == NULL)
    {
      if (key != LG_NO_ID)
        add_children (watch, key);
      return;
    }
  if (key < parent->n_stored)
    lg_agenda_add (&watch->stale, targets->stored_ids[key]);
  if (owner != LG_NO_ID)
    lg_agenda_add (&watch->stale, lg_column_index_get (targets, owner));
  if (record != LG_NO_ID)
    lg_agenda_add (&watch->stale, lg_column_index_get (targets, record));
}

void
lg_watches_note (GPtrArray *watches, const LgLoad *load, guint32 key, guint32 record)
{
  for (guint i = 0; i < watches->len; i++)
    {
      LgWatch *watch = watches->pdata[i];

      if (watch->link->child == load && key < load->n_stored)
        add_stored_child (watch, key);
      if (watch->link->parent == load)
        note_parent (watch, key, record);
    }
}

static LgPresence
get_standing_of_record (const LgLoad *parent, guint32 record)
{
  const LgJob *job = parent->job;

  if (record == LG_NO_ID || job->policy->lists_keys)
    return LG_VALUE_MISSING;

  /* A stored row that breaks a rule is still stored. */
  return job->validating || lg_load_is_accepted (parent, record) ? LG_VALUE_PRESENT
                                                                 : LG_VALUE_REJECTED;
}

/* A value belongs to the last accepted record that has it, or else to the last stored row. */
static LgPresence
work_out_standing (const LgWatch *watch, guint32 target, guint32 *key)
{
  const LgLoad *parent = watch->link->parent;
  const LgColumnIndex *targets = watch->link->targets;
  const LgRowsById *sent = &watch->sent_holders, *stored = &watch->stored_holders;
  LgPresence standing = LG_VALUE_MISSING;

  for (guint32 row = sent->first[target]; row != LG_NO_ID; row = sent->next[row])
    if (lg_column_index_get (targets, row) == target)
      {
        standing = MAX (standing, get_standing_of_record (parent, row));
        *key = lg_load_get_row (parent, row)->key;
        if (standing == LG_VALUE_PRESENT && lg_load_is_accepted (parent, row))
          return standing;
      }
  *key = stored->first[target];
  for (guint32 row = *key; row != LG_NO_ID; row = stored->next[row])
    if (!lg_load_is_going (parent, row)
        && lg_column_index_get_standing (targets, parent, row) == target)
      return LG_VALUE_PRESENT;
  return standing;
}

void
lg_watch_refresh (LgWatch *watch)
{
  for (guint32 target; lg_agenda_take (&watch->stale, &target);)
    {
      LgPresence before = watch->standing[target];

      watch->standing[target] = work_out_standing (watch, target, &watch->keys[target]);
      if (before != LG_VALUE_PRESENT || watch->standing[target] != LG_VALUE_PRESENT)
        add_children (watch, target);
    }
}

LgPresence
lg_watch_get_standing (const LgWatch *watch, guint32 value)
{
  const LgLoad *parent = watch->link->parent;
  guint32 id = watch->link->parent_ids[value];

  if (id == LG_NO_ID)
    return LG_VALUE_MISSING;
  if (watch->link->targets != NULL)
    return watch->standing[id];
  if (id < parent->n_stored)
    return lg_load_is_going (parent, id) ? LG_VALUE_MISSING : LG_VALUE_PRESENT;
  return get_standing_of_record (parent, lg_load_get_owner (parent, id));
}

guint32
lg_watch_get_parent (const LgWatch *watch, guint32 value)
{
  guint32 id = value != LG_NO_ID ? watch->link->parent_ids[value] : LG_NO_ID;

  return id != LG_NO_ID && watch->link->targets != NULL ? watch->keys[id] : id;
}

static gboolean
is_judged (const LgLink *link)
{
  return link->child->tallies[link->step->index].runs;
}

static gboolean
can_strand_rows (const LgLink *link)
{
  gboolean may_change = link->targets != NULL && link->parent->extract != NULL;

  return may_change || lg_load_may_lose_rows (link->parent);
}

static LgWatch *
watch_new (LgLink *link)
{
  const LgLoad *child = link->child, *parent = link->parent;
  guint32 n_stored = can_strand_rows (link) ? child->n_stored : 0;
  guint32 n_sub_objects = link == child->related.parent_link ? n_stored : 0;
  guint32 n_targets = link->targets != NULL ? count_parent_ids (link) : 0;
  LgWatch *watch = g_new0 (LgWatch, 1);

  watch->link = link;
  lg_agenda_init (&watch->agendas[LG_SWEEP_RESTORE], n_sub_objects);
  lg_agenda_init (&watch->agendas[LG_SWEEP_CASCADE], n_sub_objects);
  lg_agenda_init (&watch->agendas[LG_SWEEP_HOLD_BACK], n_stored);
  lg_agenda_init (&watch->agendas[LG_SWEEP_JUDGE], is_judged (link) ? child->pass.rows->len : 0);
  lg_agenda_init (&watch->stale, n_targets);
  if (link->targets == NULL)
    return watch;
  watch->standing = g_new0 (guint8, n_targets + 1);
  watch->keys = lg_ids_new (n_targets);
  list_rows (&watch->stored_holders, n_targets, link->targets->stored_ids, parent->n_stored, NULL);
  list_rows (&watch->sent_holders, n_targets, get_sent_values (link->targets),
             parent->pass.rows->len, NULL);
  return watch;
}

static void
watch_free (gpointer data)
{
  LgWatch *watch = data;

  for (LgSweep sweep = 0; sweep < LG_N_SWEEPS; sweep++)
    lg_agenda_clear (&watch->agendas[sweep]);
  lg_agenda_clear (&watch->stale);
  clear_rows (&watch->stored_children);
  clear_rows (&watch->sent_children);
  clear_rows (&watch->stored_holders);
  clear_rows (&watch->sent_holders);
  g_free (watch->standing);
  g_free (watch->keys);
  g_free (watch);
}

GPtrArray *
lg_watches_new (LgJob *job, GError **error)
{
  g_autoptr (GPtrArray) links = g_ptr_array_new ();
  GPtrArray *watches;

  /* Links share indexes, which may grow until the last is resolved. */
  for (guint i = 0; i < job->links->len; i++)
    {
      LgLink *link = job->links->pdata[i];

      if (!is_judged (link) && !can_strand_rows (link))
        continue;
      if (!lg_link_resolve (link, can_strand_rows (link), error))
        return NULL;
      g_ptr_array_add (links, link);
    }
  watches = g_ptr_array_new_with_free_func (watch_free);
  for (guint i = 0; i < links->len; i++)
    g_ptr_array_add (watches, watch_new (links->pdata[i]));
  return watches;
}
