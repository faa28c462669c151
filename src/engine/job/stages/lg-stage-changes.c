/* From the fates of records and stored rows to a change set. It is built afresh if guards reject
 * anything, so nothing here changes those fates. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "model/results/lg-transitions.h"
#include "store/lg-stored-rows.h"
#include "value/lg-byte-count.h"

#define CHANGE_FLAGS (LG_ROW_CHANGED | LG_ROW_REJECTED)

static gboolean
list_incoming (LgLoad *load, guint8 *wanted, GError **error)
{
  gint64 last_rowid = lg_stored_rows_get_last_rowid (load->job->project, load->table->name, error);
  GArray *changes = load->changes->changes;
  const guint8 *flags = (const guint8 *) load->pass.flags->data;
  guint32 n_changes = lg_count_bytes (flags, load->pass.rows->len, CHANGE_FLAGS, LG_ROW_CHANGED);

  if (last_rowid < 0)
    return FALSE;
  g_array_set_size (changes, n_changes);
  lg_memory_expect_random_reads (changes->data, sizeof (LgChange) * n_changes);

  /* Without a branch, and with the look-ups left to a loop in which their waits overlap. */
  for (guint32 index = 0, i = 0; i < n_changes;
       i += (flags[index++] & CHANGE_FLAGS) == LG_ROW_CHANGED)
    g_array_index (changes, LgChange, i).index = index;
  for (guint32 i = 0; i < n_changes; i++)
    {
      LgChange *change = &g_array_index (changes, LgChange, i);
      const LgRow *row = lg_load_get_row (load, change->index);

      *change = (LgChange){ 0, change->index, row->values, LG_NO_ID, 0, LG_CHANGE_ADDED };
      if (row->key < load->n_stored)
        {
          change->kind = LG_CHANGE_UPDATED;
          change->rowid = load->stored->rowids[row->key];
          wanted[row->key] = TRUE;
        }
      else
        change->rowid = ++last_rowid;
    }
  return TRUE;
}

static void
list_deleted (LgLoad *load, guint8 *wanted)
{
  LgChangeSet *set = load->changes;
  guint with_parent = 0;

  if (lg_count_bytes (load->pass.fates, load->n_stored, 0xFF, LG_STORED_STAYS) == load->n_stored)
    return;
  for (guint32 stored = 0; stored < load->n_stored; stored++)
    {
      guint32 owner;
      LgChange change = { 0, 0, LG_NO_ID, LG_NO_ID, 0, LG_CHANGE_DELETED };

      if (G_LIKELY (!lg_load_is_going (load, stored)))
        continue;
      owner = lg_load_get_owner (load, stored);
      change.rowid = load->stored->rowids[stored];
      change.index =
          lg_load_is_accepted (load, owner) ? owner : lg_load_index_of_stored (load, stored);
      if (load->pass.fates[stored] == LG_STORED_GOES_WITH_PARENT && with_parent == 0)
        {
          with_parent = set->causes->len;
          g_ptr_array_add (set->causes, g_strdup_printf (_ ("Its parent in “%s” is deleted."),
                                                         load->plan->parent->target->name));
        }
      if (load->pass.fates[stored] == LG_STORED_GOES_WITH_PARENT)
        change.cause = with_parent;
      wanted[stored] = TRUE;
      g_array_append_val (set->changes, change);
    }
}

gboolean
lg_load_build_changes (LgLoad *load, GError **error)
{
  g_autofree guint8 *wanted = g_new0 (guint8, load->n_stored + 1);
  GArray *changes = load->changes->changes;

  g_array_set_size (changes, 0);
  g_ptr_array_set_size (load->changes->causes, 1);
  if (load->table->key->len == 0)
    return TRUE;
  if (!load->job->policy->lists_keys && !list_incoming (load, wanted, error))
    return FALSE;
  list_deleted (load, wanted);
  if (!lg_load_fetch_stored (load, wanted, error))
    return FALSE;
  for (guint i = 0; i < changes->len; i++)
    {
      LgChange *change = &g_array_index (changes, LgChange, i);

      if (change->kind != LG_CHANGE_ADDED)
        change->old_values = load->pass.old_values[lg_load_get_key_id (load, change->index)];
    }
  return TRUE;
}

void
lg_job_count_transitions (LgJob *job)
{
  for (guint i = 0; i < job->loads->len; i++)
    {
      const LgLoad *load = lg_job_get_load (job, i);

      if (load->result != NULL && load->result->changes != NULL)
        lg_table_result_count_transitions (load->result, load->changes, load->pass.rows->len,
                                           job->cancellable);
    }
}
