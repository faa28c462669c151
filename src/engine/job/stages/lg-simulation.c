/* A simulation's output: the __s tables and the zip. Each changed row is shown with the rest of its
 * entity: its parent, and that parent's sub-objects. */
#include "job/stages/lg-stages-private.h"

#include "report/lg-outbound.h"
#include "store/lg-history.h"
#include "store/lg-simulation-tables.h"

gboolean
lg_job_shows_simulation (const LgJob *job)
{
  return job->result->mode == LG_MODE_SIMULATION && job->failed_at >= LG_STAGE_GUARDS;
}

typedef struct
{
  LgJob *job;
  guint8 **shown; /* per load: a flag for each key */
} Entities;

static guint8 *
get_shown (const Entities *entities, const LgLoad *load)
{
  guint index = 0;

  g_ptr_array_find (entities->job->loads, load, &index);
  return entities->shown[index];
}

static gboolean
show (guint8 *shown, guint32 key)
{
  if (key == LG_NO_ID || shown[key])
    return FALSE;
  shown[key] = TRUE;
  return TRUE;
}

/* Shows the parents of shown rows, and the sub-objects of shown parents.
 * Returns: whether anything was added. */
static gboolean
spread (const Entities *entities, const LgLink *link)
{
  const LgLoad *child = link->child;
  guint8 *children = get_shown (entities, child), *parents = get_shown (entities, link->parent);
  g_autofree guint32 *parent_keys = lg_link_map_to_keys (link);
  gboolean grew = FALSE;

  for (guint32 key = 0; key < child->pass.owners->len; key++)
    {
      guint32 before = key < child->n_stored ? link->values->stored_ids[key] : LG_NO_ID;
      guint32 after = lg_column_index_get_final (link->values, child, key);

      if (children[key] && before != LG_NO_ID)
        grew |= show (parents, parent_keys[before]);
      if (after == LG_NO_ID || parent_keys[after] == LG_NO_ID)
        continue;
      if (children[key])
        grew |= show (parents, parent_keys[after]);
      else if (parents[parent_keys[after]])
        grew |= show (children, key);
    }
  return grew;
}

static gboolean
complete_entities (const Entities *entities, GError **error)
{
  const LgJob *job = entities->job;

  for (guint i = 0; i < job->loads->len; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);
      const GArray *changes = load->changes->changes;

      for (guint c = 0; c < changes->len; c++)
        show (entities->shown[i],
              lg_load_get_key_id (load, g_array_index (changes, LgChange, c).index));
      if (load->related.parent_link != NULL
          && !lg_link_resolve (load->related.parent_link, TRUE, error))
        return FALSE;
    }
  for (gboolean grew = TRUE; grew;)
    {
      grew = FALSE;
      for (guint i = 0; i < job->loads->len; i++)
        if (lg_job_get_load (job, i)->related.parent_link != NULL)
          grew |= spread (entities, lg_job_get_load (job, i)->related.parent_link);
    }
  return TRUE;
}

static void
add_member (GArray *members, const LgLoad *load, gboolean deleted, GArray *rows)
{
  LgOutboundRows member = { load->table, deleted, load->changes->rows, g_array_ref (rows) };

  if (rows->len > 0)
    g_array_append_val (members, member);
  else
    g_array_unref (rows);
}

static gboolean
list_members (LgLoad *load, guint8 *shown, GArray *members, GError **error)
{
  const GArray *changes = load->changes->changes;
  g_autoptr (GArray) standing = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) deleted = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < changes->len; i++)
    {
      const LgChange *change = &g_array_index (changes, LgChange, i);

      if (change->kind == LG_CHANGE_DELETED)
        g_array_append_val (deleted, change->old_values);
      else
        g_array_append_val (standing, change->new_values);
      shown[lg_load_get_key_id (load, change->index)] = FALSE;
    }
  if (!lg_load_fetch_stored (load, shown, error))
    return FALSE;
  for (guint32 stored = 0; stored < load->n_stored; stored++)
    if (shown[stored])
      g_array_append_val (standing, load->pass.old_values[stored]);
  add_member (members, load, FALSE, standing);
  add_member (members, load, TRUE, deleted);
  return TRUE;
}

static void
clear_member (gpointer member)
{
  g_array_unref (((LgOutboundRows *) member)->rows);
}

gboolean
lg_job_gather_simulation (LgJob *job, GError **error)
{
  g_autoptr (GPtrArray) shown = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (LgOutboundRows));

  if (!lg_job_shows_simulation (job))
    return TRUE;
  g_array_set_clear_func (members, clear_member);
  for (guint i = 0; i < job->loads->len; i++)
    g_ptr_array_add (shown, g_new0 (guint8, lg_job_get_load (job, i)->pass.owners->len + 1));
  if (!complete_entities (&(Entities){ job, (guint8 **) shown->pdata }, error))
    return FALSE;
  for (guint i = 0; i < job->loads->len; i++)
    if (!list_members (lg_job_get_load (job, i), shown->pdata[i], members, error))
      return FALSE;
  job->simulated = g_steal_pointer (&members);
  return TRUE;
}

/* The sources of a Run All share the tables, which show what committing them all would save. */
static gboolean
write_tables (LgJob *job, const GArray *members, GError **error)
{
  gboolean follows_others = job->run_all != NULL && job->run_all->simulated;

  if (members->len == 0)
    return TRUE;
  if (!follows_others && !lg_simulation_tables_clear (job->project, error))
    return FALSE;
  if (job->run_all != NULL)
    job->run_all->simulated = TRUE;
  for (guint i = 0; i < members->len && job->result->status != LG_STATUS_SKIPPED; i++)
    {
      const LgOutboundRows *member = &g_array_index (members, LgOutboundRows, i);
      const guint32 *rows = &g_array_index (member->rows, guint32, 0);

      /* A table that only loses rows still gets its __s table, so that queries on it run. */
      if (!lg_simulation_tables_write (job->project, job->result, member->table, member->values,
                                       rows, member->deleted ? 0 : member->rows->len, error)
          || (member->deleted && follows_others
              && !lg_simulation_tables_remove (job->project, member->table, member->values, rows,
                                               member->rows->len, error)))
        return FALSE;
    }
  return TRUE;
}

typedef struct
{
  LgJob *job;
  const char *folder;
  const GArray *members;
  GError *error;
  gint is_counted; /* atomic */
} Zip;

/* It falls to the thread that has done its writing first. */
static void
count_transitions_once (Zip *zip)
{
  if (g_atomic_int_compare_and_exchange (&zip->is_counted, FALSE, TRUE))
    lg_job_count_transitions (zip->job);
}

static gpointer
write_zip (gpointer data)
{
  Zip *zip = data;
  char *path = lg_outbound_write_simulation (zip->folder, zip->job->result,
                                             (const LgOutboundRows *) (gpointer) zip->members->data,
                                             zip->members->len, zip->job->cancellable, &zip->error);

  if (path != NULL)
    count_transitions_once (zip);
  return path;
}

gboolean
lg_job_write_simulation (LgJob *job, const char *folder, GError **error)
{
  Zip zip = { job, folder, job->simulated, NULL, FALSE };
  GThread *thread = job->n_threads > 1 ? g_thread_new ("zip", write_zip, &zip) : NULL;
  gboolean written = write_tables (job, job->simulated, error)
                     && lg_history_record_details (job->project, job->result, error);

  if (written)
    count_transitions_once (&zip);
  job->result->simulation_file = thread != NULL ? g_thread_join (thread) : write_zip (&zip);
  if (written && zip.error != NULL)
    {
      g_propagate_error (error, zip.error);
      return FALSE;
    }
  g_clear_error (&zip.error);
  return written;
}
